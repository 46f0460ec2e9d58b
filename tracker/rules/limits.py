"""What the rules forbid: asked of one step before it is taken, and of a whole sheet."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tracker.model.holdings import Item, Step
from tracker.model.kinds import EntryKind
from tracker.model.text import listing
from tracker.rules import levels, notation, picks
from tracker.rules.breach import LIMIT, NEEDS_CHILD, PER_ARC, STANDING, Breach
from tracker.rules.formulas import formula
from tracker.rules.schema import Limit
from tracker.rules.sheet import Sheet
from tracker.rules.standing import standing_breaches


def cap(sheet: Sheet, item: Item) -> int | None:
    source = sheet.rules.tariff(item, sheet.hero.creating).max
    return None if source is None else math.floor(sheet.value(source, item))


def room(sheet: Sheet, limit: Limit) -> int | None:
    """The slots left under a limit on the whole hero, or None while it is not enforced."""
    if limit.when and not sheet.value(limit.when):
        return None
    return math.floor(sheet.value(limit.most)) - sheet.count(limit.kinds)


def unset_settings(sheet: Sheet) -> list[str]:
    """The settings at 0 that keep a limit from being enforced on what this hero holds."""
    book = sheet.rules.book
    return [
        name
        for limit in book.limits.values()
        if limit.when and sheet.count(limit.kinds) and room(sheet, limit) is None
        for name, _ in formula(limit.when).inputs
        if book.settings.get(name) == "0"
    ]


# One step


def step_breaches(sheet: Sheet, step: Step) -> Iterator[Breach]:
    """What taking this step would break. `sheet` is as it stands before it."""
    if step.after is None or not step.rises:
        return
    item = step.item
    if step.pick is not None:
        sheet = replace(sheet, as_of=step.pick)
        yield from _pick_breaches(sheet, step)
    fills = int(step.before is None or sheet.rules.kind(item.kind).stacks)
    yield from _item_breaches(sheet, item, step.after, fills)
    for target, size in item.effects:
        if size > 0 and (raised := sheet.item(target)):
            yield from _past_cap(sheet, raised, sheet.total(target) + size)
    if fills:
        for key, limit in sheet.rules.book.limits.items():
            if item.kind in limit.kinds:
                yield from _past_limit(sheet, key, limit, 1)
    if step.how == EntryKind.BUY:
        yield from _purchase_breaches(sheet, item, step.after)


def _purchase_breaches(sheet: Sheet, item: Item, level: int) -> Iterator[Breach]:
    """What binds a purchase, and neither a grant nor the sheet afterwards."""
    kind = sheet.rules.kind(item.kind)
    if kind.granted:
        yield Breach("granted", item.id, f"only the {sheet.rules.book.gm} gives that, with a grant")
    for part in sheet.rules.gates(item):
        if part.gate and not sheet.value(part.gate, item, new=level, current=level - kind.stride):
            yield Breach("gate", item.id, part.why or f"it can be bought only when {part.gate}")
    if kind.per_arc and not sheet.hero.creating:
        most = sheet.value(kind.per_arc, item)
        if _raises_this_arc(sheet, item) >= most:
            often = "once" if most == 1 else f"{most} times"
            yield Breach(PER_ARC, item.id, f"it can be raised {often} an arc")


def _raises_this_arc(sheet: Sheet, item: Item) -> int:
    return sum(
        step.how == EntryKind.BUY and step.rises and step.arc == sheet.arc and not step.creation
        for step in sheet.held.stacks.get(item.id, ())
    )


def _pick_breaches(sheet: Sheet, step: Step) -> Iterator[Breach]:
    rules = sheet.rules
    item = step.item
    pool = rules.book.pools.get(step.pool)
    when = f"{rules.level_name} {sheet.hero_level}"
    own = sheet.held.stacks.get(item.id, ())
    if pool and pool.different and any((it.pool, it.pick) == (step.pool, step.pick) for it in own):
        why = f"what comes with {when} must go to different things"
        yield Breach("different", item.id, why)
    if stage := rules.kind(item.kind).once_per:
        alike = (it for it in picks.picked_steps(sheet) if it.item.kind == item.kind)
        used = {sheet.value(stage, level=it.pick or 0) for it in alike}
        if sheet.value(stage) in used:
            why = f"one {rules.kind_name(item.kind)} has already been raised in the stage of {when}"
            yield Breach("once-per", item.id, rules.kind(item.kind).why or why)


def missing_children(sheet: Sheet, item: Item) -> Iterator[Breach]:
    rules = sheet.rules
    for kind in rules.needed_children(item):
        if item.id not in sheet.held.stacks or sheet.held.children(item.id, kind):
            continue
        names = [child.name for child in rules.choices(item, kind)]
        needed = rules.kind_name(kind)
        if names and not rules.is_open(item, kind):
            needed += f" ({listing(names, 'or')})"
        example = f"{rules.name(item)} ({names[0] if names else 'its name'})"
        yield Breach(NEEDS_CHILD, item.id, f'it needs a first {needed}, as in "{example}"')


# A whole sheet


def sheet_breaches(sheet: Sheet) -> Iterator[Breach]:
    """Where a sheet stands outside the rules, by an override or because the rules changed."""
    for item in sheet.held:
        last = sheet.held.stacks[item.id][-1]
        if last.after is not None and last.how != EntryKind.KIT:
            yield from _item_breaches(sheet, item, last.after, 0)
            yield from missing_children(sheet, item)
        elif sheet.held.bonuses.get(item.id):
            yield from _past_cap(sheet, item, sheet.total(item.id))
    for key, limit in sheet.rules.book.limits.items():
        yield from _past_limit(sheet, key, limit, 0)
    for step in picks.unearned_steps(sheet):
        one = sheet.rules.pool_name(step.pool, one=True)
        why = f"the {one} that paid for it is gone ({sheet.rules.level_name} {step.pick})"
        yield Breach(picks.UNEARNED, step.item.id, why)
    yield from standing_breaches(sheet)


def new_breaches(before: Sheet, after: Sheet) -> list[Breach]:
    return _worsened(sheet_breaches(before), sheet_breaches(after))


def new_standing_breaches(before: Sheet, after: Sheet) -> list[Breach]:
    return _worsened(standing_breaches(before), standing_breaches(after))


def _worsened(before: Iterable[Breach], after: Iterable[Breach]) -> list[Breach]:
    known = {(breach.code, breach.item): breach.by for breach in before}
    return [breach for breach in after if breach.by > known.get((breach.code, breach.item), 0)]


def flag(sheet: Sheet, breach: Breach) -> str:
    if breach.code == STANDING:
        return f"Outside a rule: {breach.why}"
    item = None if breach.whole_hero else sheet.item(breach.item)
    if item is None:
        return f"Over a limit: {breach.why}"
    return f"{notation.in_full(sheet.rules, item, sheet.level(item.id), sheet)}: {breach.why}"


def left_with(sheet: Sheet, breach: Breach) -> str:
    """The end of a sentence that begins "That would leave Sid"."""
    if breach.code == STANDING:
        return f"outside a rule: {breach.why}"
    return f"with {flag(sheet, breach)}"


def flags(sheet: Sheet) -> list[str]:
    """What a sheet says of itself when it is outside the rules."""
    said = list(dict.fromkeys(flag(sheet, breach) for breach in sheet_breaches(sheet)))
    for pool, left in sheet.pools().items():
        if left < 0 and not (said and sheet.rules.book.pools[pool].picks):
            said.append(f"In debt by {notation.priced(sheet.rules, -left, pool)}")
    return said


def _item_breaches(sheet: Sheet, item: Item, level: int, fills: int) -> Iterator[Breach]:
    yield from _past_cap(sheet, item, level + sheet.held.bonuses.get(item.id, 0))
    for part in sheet.rules.gates(item):
        if part.requires and not sheet.value(part.requires, item, new=level):
            yield Breach("requires", item.id, part.why or f"it requires {part.requires}")
    if slots := sheet.rules.kind(item.kind).slots:
        yield from _past_slots(sheet, item, math.floor(sheet.value(slots, item)), fills)


def _past_slots(sheet: Sheet, item: Item, most: int, fills: int) -> Iterator[Breach]:
    rules = sheet.rules
    over = sheet.count((item.kind,), item.parent) + fills - most
    if over <= 0:
        return
    holder = sheet.hero.name
    if parent := sheet.item(item.parent):
        holder = notation.at_level(rules, parent, sheet.level(parent.id), sheet)
    noun = rules.kind_name(item.kind) if most == 1 else rules.kind_plural(item.kind)
    yield Breach("slots", item.id, f"{holder} allows {most or 'no'} {noun}", over)


def _past_cap(sheet: Sheet, item: Item, total: int) -> Iterator[Breach]:
    most = cap(sheet, item)
    if most is None or total <= most:
        return
    rules = sheet.rules
    why = f"{rules.name(item)} stops at {notation.level_text(rules, item, most, sheet)}"
    if sheet.hero.creating and rules.kind(item.kind).creation.max:
        why += " in creation"
    elif sheet.as_of is not None and _rises_with_level(sheet, item, most):
        why += f" at {rules.level_name} {sheet.as_of}"
    if sheet.held.bonuses.get(item.id):
        why += ", bonuses included"
    yield Breach("cap", item.id, why, total - most)


def _rises_with_level(sheet: Sheet, item: Item, most: int) -> bool:
    rule = sheet.rules.book.level
    return rule is not None and cap(replace(sheet, as_of=levels.highest(rule)), item) != most


def _past_limit(sheet: Sheet, key: str, limit: Limit, fills: int) -> Iterator[Breach]:
    left = room(sheet, limit)
    if left is None or left >= fills:
        return
    rules = sheet.rules
    used = sheet.count(limit.kinds)
    most = max(0, used + left)
    if most == 1:
        kinds = listing(map(rules.kind_name, limit.kinds), "or")
    else:
        kinds = listing(map(rules.kind_plural, limit.kinds))
    why = f"{limit.name or 'the limit'} allows {most} {kinds}, and {sheet.hero.name} has {used}"
    yield Breach(LIMIT, key, why, fills - left)
