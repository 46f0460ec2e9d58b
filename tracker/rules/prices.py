"""What the rules charge for one step."""

from collections.abc import Mapping
from fractions import Fraction

from tracker.model.amounts import POINT
from tracker.model.holdings import Item
from tracker.model.text import match_key
from tracker.rules.schema import ASK
from tracker.rules.sheet import Sheet


def comes_included(sheet: Sheet, item: Item) -> bool:
    """Whether this is the first child of a kind that comes with its parent."""
    return sheet.rules.kind(item.kind).included and not sheet.held.children(item.parent, item.kind)


def price_of(
    sheet: Sheet, item: Item, before: int | None, after: int, pay: str = ""
) -> tuple[str, int | None]:
    """The pool that pays and the price, which is None where the GM must name it."""
    kind, tariff = sheet.rules.kind(item.kind), sheet.rules.tariff(item, sheet.hero.creating)
    current = kind.first - kind.stride if before is None else before
    if before is None and comes_included(sheet, item):
        return tariff.pool, 0
    if before is not None and before < after <= (sheet.held.start(item.id) or 0):
        # Climbing back costs what stepping down gave, or lowering and raising would make points out of nothing.
        down = [
            step
            for step in sheet.held.stacks[item.id]
            if (step.before, step.after) == (after, before)
        ]
        if down and down[-1].cost and down[-1].pool in sheet.pools():
            return down[-1].pool, -down[-1].cost
    if pay in kind.also and after > current:
        return pay, sheet.amount(kind.also[pay], item, new=after, current=current)
    bands = (
        tariff.lower
        if after < current
        else tariff.learn
        if before is None and tariff.learn
        else tariff.price
    )
    source = _band(bands, after) if bands else ASK
    if source == ASK:
        return tariff.pool, None
    price = sheet.amount(source, item, new=after, current=current)
    if kind.gives and after > current:
        return tariff.pool, -abs(price)
    return tariff.pool, _modified(
        sheet, item, price, after, current
    ) if price > 0 and sheet.rules.modifiers else price


def _band(bands: Mapping[int, str], level: int) -> str:
    if len(bands) == 1:
        return next(iter(bands.values()))
    return bands[max([start for start in bands if start <= level] or [min(bands)])]


def _modified(sheet: Sheet, item: Item, price: int, new: int, current: int) -> int:
    for key in sheet.rules.modifiers:
        rule = sheet.rules.book.modifiers[key]
        if (rule.kinds and item.kind not in rule.kinds) or (
            rule.tag and match_key(rule.tag) not in sheet.tags(item)
        ):
            continue
        if not rule.when or sheet.value(rule.when, item, new=new, current=current):
            changed = sheet.amount(
                rule.price, item, new=new, current=current, price=Fraction(price, POINT)
            )
            # A floor stops a discount; it never raises a price that was already below it.
            price = max(
                changed, min(price, sheet.amount(rule.floor, item, new=new, current=current))
            )
    return price
