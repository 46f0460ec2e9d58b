"""What the rules forbid: asked of one step before it is taken, and of a whole sheet as it stands."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.holdings import Item, Step
from tracker.model.text import listing
from tracker.rules import notation
from tracker.rules.schema import Limit
from tracker.rules.sheet import Sheet


class Breach(NamedTuple):
    code: str
    item: str
    """The item at fault, or for a limit on the whole hero, the limit."""
    why: str
    by: int = 1

    @property
    def whole_hero(self) -> bool:
        return self.code == "limit"


def cap(sheet: Sheet, item: Item) -> int | None:
    source = sheet.rules.tariff(item, sheet.hero.creating).max
    return None if source is None else math.floor(sheet.value(source, item))


def room(sheet: Sheet, limit: Limit) -> int | None:
    """The slots left under a limit on the whole hero, or None while it is not enforced."""
    if limit.when and not sheet.value(limit.when):
        return None
    return math.floor(sheet.value(limit.most)) - sheet.count(limit.kinds)


def step_breaches(sheet: Sheet, step: Step) -> Iterator[Breach]:
    """What taking this step would break. `sheet` is as it stands before it."""
    item, kind = step.item, sheet.rules.kind(step.item.kind)
    if step.after is None or not step.rises:
        return
    fills = int(step.before is None or kind.stacks)
    yield from _item_breaches(sheet, item, step.after, fills)
    for target, size in item.effects:
        if size > 0 and (raised := sheet.item(target)):
            yield from _past_cap(sheet, raised, sheet.total(target) + size)
    if fills:
        for key, limit in sheet.rules.book.limits.items():
            if item.kind in limit.kinds:
                yield from _past_limit(sheet, key, limit, 1)
    if step.how != "buy":
        return
    if kind.granted:
        yield Breach("granted", item.id, f"only the {sheet.rules.book.gm} gives that, with a grant")
    if kind.per_arc and not sheet.hero.creating:
        earlier = sheet.held.stacks.get(item.id, ())
        raises = sum(
            s.how == "buy" and s.rises and s.arc == sheet.arc and not s.creation for s in earlier
        )
        if raises >= (most := sheet.value(kind.per_arc, item)):
            yield Breach(
                "per-arc",
                item.id,
                f"it can be raised {'once' if most == 1 else f'{most} times'} an arc",
            )


def missing_children(sheet: Sheet, item: Item) -> Iterator[Breach]:
    rules = sheet.rules
    for kind in rules.needed_children(item):
        if item.id in sheet.held.stacks and not sheet.held.children(item.id, kind):
            names = [child.name for child in rules.choices(item, kind)]
            example = f'as in "{rules.name(item)} ({names[0] if names else "its name"})"'
            options = (
                f" ({listing(names, 'or')})" if names and not rules.is_open(item, kind) else ""
            )
            yield Breach(
                "needs-child",
                item.id,
                f"it needs a first {rules.kind_name(kind)}{options}, {example}",
            )


def sheet_breaches(sheet: Sheet) -> Iterator[Breach]:
    """Where a sheet stands outside the rules, by an override or because the rules changed."""
    for item in sheet.held:
        last = sheet.held.stacks[item.id][-1]
        if last.after is not None and last.how != "kit":
            yield from _item_breaches(sheet, item, last.after, 0)
            yield from missing_children(sheet, item)
        elif sheet.held.bonuses.get(item.id):
            yield from _past_cap(sheet, item, sheet.total(item.id))
    for key, limit in sheet.rules.book.limits.items():
        yield from _past_limit(sheet, key, limit, 0)


def new_breaches(before: Sheet, after: Sheet) -> list[Breach]:
    known = {(breach.code, breach.item): breach.by for breach in sheet_breaches(before)}
    return [
        breach
        for breach in sheet_breaches(after)
        if breach.by > known.get((breach.code, breach.item), 0)
    ]


def flag(sheet: Sheet, breach: Breach) -> str:
    item = None if breach.whole_hero else sheet.item(breach.item)
    subject = (
        notation.in_full(sheet.rules, item, sheet.level(item.id), sheet) if item else "Over a limit"
    )
    return f"{subject}: {breach.why}"


def flags(sheet: Sheet) -> list[str]:
    """What a sheet says of itself when it is outside the rules."""
    said = [flag(sheet, breach) for breach in sheet_breaches(sheet)]
    debts = ((pool, left) for pool, left in sheet.pools().items() if left < 0)
    return said + [
        f"In debt by {notation.priced(sheet.rules, -left, pool)}" for pool, left in debts
    ]


def _item_breaches(sheet: Sheet, item: Item, level: int, fills: int) -> Iterator[Breach]:
    rules = sheet.rules
    yield from _past_cap(sheet, item, level + sheet.held.bonuses.get(item.id, 0))
    entry, kind = rules.gates(item)
    for gate in (entry, kind):
        if gate.requires and not sheet.value(gate.requires, item, new=level):
            yield Breach("requires", item.id, gate.why or f"it requires {gate.requires}")
    if slots := rules.kind(item.kind).slots:
        most = math.floor(sheet.value(slots, item))
        if (over := sheet.count((item.kind,), item.parent) + fills - most) > 0:
            parent = sheet.item(item.parent)
            holder = (
                notation.at_level(rules, parent, sheet.level(parent.id))
                if parent
                else sheet.hero.name
            )
            noun = rules.kind_name(item.kind) if most == 1 else rules.kind_plural(item.kind)
            yield Breach("slots", item.id, f"{holder} allows {most or 'no'} {noun}", over)


def _past_cap(sheet: Sheet, item: Item, total: int) -> Iterator[Breach]:
    most = cap(sheet, item)
    if most is not None and total > most:
        rules = sheet.rules
        when = " in creation" if sheet.hero.creating and rules.kind(item.kind).creation.max else ""
        when += ", bonuses included" if sheet.held.bonuses.get(item.id) else ""
        why = f"{rules.name(item)} stops at {notation.level_text(rules, item, most)}{when}"
        yield Breach("cap", item.id, why, total - most)


def _past_limit(sheet: Sheet, key: str, limit: Limit, fills: int) -> Iterator[Breach]:
    left = room(sheet, limit)
    if left is not None and left < fills:
        used, rules = sheet.count(limit.kinds), sheet.rules
        kinds = (
            listing(map(rules.kind_name, limit.kinds), "or")
            if used + left == 1
            else listing(map(rules.kind_plural, limit.kinds))
        )
        why = f"{limit.name or 'the limit'} allows {max(0, used + left)} {kinds}, and {sheet.hero.name} has {used}"
        yield Breach("limit", key, why, fills - left)
