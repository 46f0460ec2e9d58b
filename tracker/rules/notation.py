"""Items, steps and wants in the words of a character sheet."""

from collections.abc import Mapping, Sequence

from tracker.model import amounts
from tracker.model.holdings import Item, Step, costs_of
from tracker.model.text import listing
from tracker.model.wishes import Want
from tracker.rules.formulas import Number
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet


def is_single(rules: Ruleset, item: Item) -> bool:
    """Whether the item is simply held or not, so that its level goes without saying."""
    kind = rules.kind(item.kind)
    return kind.max == str(kind.first)


def number_text(value: Number) -> str:
    """A formula's result as a sheet shows it: 3.5, and never 7/2."""
    return amounts.shown(round(value * amounts.POINT))


def level_text(rules: Ruleset, item: Item, level: int) -> str:
    return f"d{level}" if rules.kind(item.kind).dice else str(level)


def at_level(rules: Ruleset, item: Item, level: int | None) -> str:
    """The item alone: `Driving 3`, `Street Mods*`, `Dexterity d10`."""
    kind, name = rules.kind(item.kind), rules.name(item)
    if level is None or (level == kind.first and (item.parent or is_single(rules, item))):
        return name
    if kind.star:
        return name + "*"
    return f"{name} x{level}" if kind.stacks else f"{name} {level_text(rules, item, level)}"


def in_full(rules: Ruleset, item: Item, level: int | None, sheet: Sheet | None = None) -> str:
    """The item as a want would name it, under its parent if it has one."""
    if not item.parent:
        return at_level(rules, item, level)
    parent = sheet.item(item.parent) if sheet else rules.items.get(item.parent)
    return f"{parent.name if parent else item.parent.replace('-', ' ').title()} ({at_level(rules, item, level)})"


def step_text(rules: Ruleset, step: Step, sheet: Sheet | None = None) -> str:
    return in_full(rules, step.item, step.before if step.how == "refund" else step.after, sheet)


def want_text(rules: Ruleset, want: Want) -> str:
    """A want as `buy` takes it back."""
    (item, level), *others = want
    if others and others[0].item.id == rules.dice_counts.get(item.id):
        head = f"{rules.name(item)} {others.pop(0).level}d{level}"
    elif others and level == rules.kind(item.kind).first:
        head = rules.name(item)
    else:
        head = at_level(rules, item, level)
    return head + (f" ({', '.join(at_level(rules, *child) for child in others)})" if others else "")


def held_level(sheet: Sheet, item: Item) -> str:
    """`2d10`, `4`, or `10 (7+3)` where bonuses add to what was bought."""
    level, rules = sheet.level(item.id), sheet.rules
    if level is None or is_single(rules, item):
        return ""
    if counter := rules.dice_counts.get(item.id):
        return f"{sheet.total(counter)}d{sheet.total(item.id)}"
    bonus = sheet.total(item.id) - level
    return f"{level + bonus} ({level}{bonus:+})" if bonus else str(level)


def level_name(sheet: Sheet, item: Item) -> str:
    level = sheet.level(item.id)
    return "" if level is None else sheet.rules.kind(item.kind).levels.get(level, "")


def held_children(sheet: Sheet, item: Item) -> str:
    return ", ".join(
        at_level(sheet.rules, child, sheet.level(child.id))
        for child in sheet.held.children(item.id)
    )


def held_groups(sheet: Sheet) -> dict[str, list[Item]]:
    """The lines of a sheet under their headings: by kind, and by section where items have one."""
    rules, groups = sheet.rules, dict[str, list[Item]]()
    counters, order = (
        set(rules.dice_counts.values()),
        {key: place for place, key in enumerate(rules.items)},
    )
    for kind in dict.fromkeys([*rules.book.kinds, *sheet.held.kinds]):
        items = [
            item
            for key in sheet.held.kinds.get(kind, ())
            if key not in counters and (item := sheet.item(key))
        ]
        if rules.kind(kind).start is None:
            items.sort(key=lambda item: (item.section, item.name.casefold()))
        else:
            items.sort(key=lambda item: order.get(item.id, len(order)))
        for item in items:
            if not item.parent:
                heading = rules.kind_plural(kind).capitalize() + (
                    f": {item.section}" if item.section else ""
                )
                groups.setdefault(heading, []).append(item)
    return groups


def priced(rules: Ruleset, amount: int, pool: str = "") -> str:
    return f"{amounts.shown(amount)} {rules.pool_name(pool or rules.main_pool, abs(amount) == amounts.POINT)}"


def shortfall(name: str, has: int, needs: int) -> str:
    return f"{name} has {amounts.shown(has)} ({amounts.shown(needs - has)} short)"


def costs_text(rules: Ruleset, costs: Mapping[str, int]) -> str:
    return listing(priced(rules, cost, pool) for pool, cost in costs.items()) or priced(rules, 0)


def steps_phrase(sheet: Sheet, steps: Sequence[Step]) -> str:
    """Such as "buys Driving 3 for 7 XP". The steps are all bought, all granted or all refunded."""
    rules, how = sheet.rules, steps[0].how
    finals = {step.item.id: step for step in steps}.values()
    costs = costs_of(steps)
    gains = (
        bool(costs)
        and all(cost <= 0 for cost in costs.values())
        and (how == "refund" or any(costs.values()))
    )
    price = costs_text(rules, {pool: -cost if gains else cost for pool, cost in costs.items()})
    if how == "refund":
        gone = (in_full(rules, step.item, None, sheet) for step in finals if step.after is None)
        whole = {step.item.id for step in finals if step.after is None}
        lowered = (step_text(rules, s, sheet) for s in steps if s.item.id not in whole)
        return f"gives up {listing([*gone, *lowered], most=6)}" + (
            f" {'for' if gains else 'and repays'} {price}" if costs else ""
        )
    what = listing(_grouped(sheet, list(finals)), most=8)
    return (
        f"is granted {what}"
        if how == "grant"
        else f"takes {what} and gains {price}"
        if gains
        else f"buys {what} for {price}"
    )


def _grouped(sheet: Sheet, finals: Sequence[Step]) -> list[str]:
    """Children go in brackets after their parent, as on a sheet."""
    families: dict[str, list[Step]] = {}
    for step in finals:
        families.setdefault(step.item.family, []).append(step)
    texts = []
    for family, steps in families.items():
        heads = [
            at_level(sheet.rules, step.item, step.after) for step in steps if not step.item.parent
        ]
        children = ", ".join(
            at_level(sheet.rules, step.item, step.after) for step in steps if step.item.parent
        )
        parent = sheet.item(family)
        head = heads[0] if heads else parent.name if parent else family.replace("-", " ").title()
        texts.append(f"{head} ({children})" if children else head)
    return texts
