"""Items, steps and wants in the words of a character sheet."""

from collections.abc import Mapping, Sequence

from tracker.model import amounts
from tracker.model.holdings import Item, Step, costs_of, last_steps
from tracker.model.kinds import EntryKind
from tracker.model.text import listing
from tracker.model.wishes import Want
from tracker.rules import written
from tracker.rules.formulas import Number
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

Seen = Sheet | Step | None
"""Where a level is read, for a kind whose sheet shows another number than the one bought."""


def is_single(rules: Ruleset, item: Item) -> bool:
    """Whether the item is simply held or not, so that its level goes without saying."""
    kind = rules.kind(item.kind)
    return kind.max == str(kind.first)


def number_text(value: Number) -> str:
    """A formula's result as a sheet shows it: 3.5, and never 7/2."""
    return amounts.shown(round(value * amounts.POINT))


def derived_texts(sheet: Sheet) -> dict[str, str]:
    rules = sheet.rules
    styles = {rules.derived_name(key): rule.written for key, rule in rules.book.derived.items()}
    return {
        name: written.write(style, int(value)) if (style := styles[name]) else number_text(value)
        for name, value in sheet.derived().items()
    }


def level_text(rules: Ruleset, item: Item, level: int, seen: Seen = None) -> str:
    kind = rules.kind(item.kind)
    if kind.shows and seen:
        level = seen.shown_level(item, level)
    return written.write(kind.style, level)


def at_level(rules: Ruleset, item: Item, level: int | None, seen: Seen = None) -> str:
    """The item alone: `Driving 3`, `Street Mods*`, `Dexterity d10`."""
    kind = rules.kind(item.kind)
    name = rules.name(item)
    goes_unsaid = is_single(rules, item) or (item.parent and not kind.shows)
    if level is None or (level == kind.first and goes_unsaid):
        return name
    if kind.star:
        return name + "*"
    if kind.stacks:
        return f"{name} x{level}"
    return f"{name} {level_text(rules, item, level, seen)}"


def in_full(rules: Ruleset, item: Item, level: int | None, sheet: Sheet | None = None) -> str:
    """The item as a want would name it, under its parent if it has one."""
    return _under_parent(rules, item, at_level(rules, item, level, sheet), sheet)


def step_text(rules: Ruleset, step: Step, sheet: Sheet | None = None) -> str:
    level = step.before if step.how == EntryKind.REFUND else step.after
    return _under_parent(rules, step.item, at_level(rules, step.item, level, step), sheet)


def _under_parent(rules: Ruleset, item: Item, text: str, sheet: Sheet | None) -> str:
    return f"{_name_of(rules, item.parent, sheet)} ({text})" if item.parent else text


def _name_of(rules: Ruleset, key: str, sheet: Sheet | None) -> str:
    item = sheet.item(key) if sheet else rules.items.get(key)
    return item.name if item else key.replace("-", " ").title()


def want_text(rules: Ruleset, want: Want, sheet: Sheet | None = None) -> str:
    """A want as a purchase takes it back."""
    (item, level), *others = want
    if others and others[0].item.id == rules.dice_counts.get(item.id):
        head = f"{rules.name(item)} {others.pop(0).level}d{level}"
    elif others and level == rules.kind(item.kind).first:
        head = rules.name(item)
    else:
        head = at_level(rules, item, level, sheet)
    children = ", ".join(at_level(rules, child.item, child.level, sheet) for child in others)
    return f"{head} ({children})" if children else head


# What a hero holds


def held_level(sheet: Sheet, item: Item) -> str:
    """`2d10`, `4`, or `10 (7+3)` where bonuses add to what was bought."""
    rules = sheet.rules
    level = sheet.level(item.id)
    if level is None or is_single(rules, item):
        return ""
    total = sheet.total(item.id)
    if counter := rules.dice_counts.get(item.id):
        return f"{sheet.total(counter)}d{total}"
    kind = rules.kind(item.kind)
    if total == level or kind.shows or kind.written:
        return level_text(rules, item, total, sheet)
    return f"{total} ({level}{total - level:+})"


def level_name(sheet: Sheet, item: Item) -> str:
    level = sheet.level(item.id)
    return "" if level is None else sheet.rules.kind(item.kind).levels.get(level, "")


def held_children(sheet: Sheet, item: Item) -> str:
    return ", ".join(
        at_level(sheet.rules, child, sheet.level(child.id), sheet)
        for child in sheet.held.children(item.id)
    )


def held_groups(sheet: Sheet) -> dict[str, list[Item]]:
    """The lines of a sheet under their headings: by kind, and by section where items have one."""
    rules = sheet.rules
    counters = set(rules.dice_counts.values())
    order = {key: place for place, key in enumerate(rules.items)}
    groups: dict[str, list[Item]] = {}
    for kind in dict.fromkeys([*rules.book.kinds, *sheet.held.kinds]):
        held = (sheet.item(key) for key in sheet.held.ids(kind) if key not in counters)
        items = [item for item in held if item and not item.parent]
        if rules.kind(kind).start is None:
            items.sort(key=lambda item: (item.section, item.name.casefold()))
        else:
            items.sort(key=lambda item: order.get(item.id, len(order)))
        plural = rules.kind_plural(kind).capitalize()
        for item in items:
            heading = f"{plural}: {item.section}" if item.section else plural
            groups.setdefault(heading, []).append(item)
    return groups


# Points


def priced(rules: Ruleset, amount: int, pool: str = "") -> str:
    name = rules.pool_name(pool or rules.main_pool, one=abs(amount) == amounts.POINT)
    return f"{amounts.shown(amount)} {name}"


def floor_text(rules: Ruleset, pool: str) -> str:
    return f"{rules.pool_name(pool)} cannot fall below {amounts.shown(rules.floor(pool))}"


def shortfall(name: str, has: int, needs: int) -> str:
    return f"{name} has {amounts.shown(has)} ({amounts.shown(needs - has)} short)"


def costs_text(rules: Ruleset, costs: Mapping[str, int]) -> str:
    return listing(priced(rules, cost, pool) for pool, cost in costs.items()) or priced(rules, 0)


# Several steps


def steps_phrase(sheet: Sheet, steps: Sequence[Step]) -> str:
    """Such as "buys Driving 3 for 7 XP". The steps are all bought, all granted or all refunded."""
    if steps[0].how == EntryKind.REFUND:
        return _refund_phrase(sheet, steps)
    what = listing(_grouped(sheet, last_steps(steps)), most=8)
    if steps[0].how == EntryKind.GRANT:
        return f"is granted {what}"
    costs = costs_of(steps)
    if any(costs.values()) and all(cost <= 0 for cost in costs.values()):
        return f"takes {what} and gains {costs_text(sheet.rules, _negated(costs))}"
    return f"buys {what} for {costs_text(sheet.rules, costs)}"


def _refund_phrase(sheet: Sheet, steps: Sequence[Step]) -> str:
    rules = sheet.rules
    gone = {step.item.id: step.item for step in last_steps(steps) if step.after is None}
    names = [in_full(rules, item, None, sheet) for item in gone.values()]
    names += [step_text(rules, step, sheet) for step in steps if step.item.id not in gone]
    phrase = f"gives up {listing(names, most=6)}"
    costs = costs_of(steps)
    if not costs:
        return phrase
    if all(cost <= 0 for cost in costs.values()):
        return f"{phrase} for {costs_text(rules, _negated(costs))}"
    return f"{phrase} and repays {costs_text(rules, costs)}"


def _negated(costs: Mapping[str, int]) -> dict[str, int]:
    return {pool: -cost for pool, cost in costs.items()}


def _grouped(sheet: Sheet, finals: Sequence[Step]) -> list[str]:
    """Children go in brackets after their parent, as on a sheet."""
    heads: dict[str, str] = {}
    children: dict[str, list[str]] = {}
    for step in finals:
        text = at_level(sheet.rules, step.item, step.after, step)
        under = children.setdefault(step.item.family, [])
        if step.item.parent:
            under.append(text)
        else:
            heads[step.item.id] = text
    texts = []
    for family, under in children.items():
        head = heads.get(family) or _name_of(sheet.rules, family, sheet)
        texts.append(f"{head} ({', '.join(under)})" if under else head)
    return texts
