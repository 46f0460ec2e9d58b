"""What the rules charge for one step."""

from fractions import Fraction

from tracker.model.amounts import POINT
from tracker.model.holdings import Item, Step
from tracker.model.text import match_key
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import ASK, Modifier, band
from tracker.rules.sheet import Sheet


def comes_included(sheet: Sheet, item: Item) -> bool:
    """Whether a new item is among the first few of its kind, which cost nothing."""
    free = sheet.rules.kind(item.kind).free_count
    return free > 0 and len(sheet.held.ids(item.kind, item.parent)) < free


def gives_points(rules: Ruleset, step: Step) -> bool:
    """Whether a price that is named for it is gained, and not paid."""
    return rules.kind(step.item.kind).gives or not step.rises or step.cost < 0


def price_of(
    sheet: Sheet, item: Item, before: int | None, after: int, pay: str = ""
) -> tuple[str, int | None]:
    """The pool that pays and the price, which is None where the GM must name it."""
    kind = sheet.rules.kind(item.kind)
    tariff = sheet.rules.tariff(item, sheet.hero.creating)
    current = kind.first - kind.stride if before is None else before
    if before is None and comes_included(sheet, item):
        return tariff.pool, 0
    if down := _step_down_from(sheet, item, before, after):
        # Climbing back costs what stepping down gave, or points could be made out of nothing.
        return down.pool, -down.cost
    if pay in kind.also and after > current:
        return pay, sheet.amount(kind.also[pay], item, new=after, current=current)
    if after < current:
        bands = tariff.lower
    elif before is None and tariff.learn:
        bands = tariff.learn
    else:
        bands = tariff.price
    source = band(bands, after) if bands else ASK
    if source == ASK:
        return tariff.pool, None
    price = sheet.amount(source, item, new=after, current=current)
    if kind.gives and after > current:
        return tariff.pool, -abs(price)
    if price > 0:
        price = _modified(sheet, item, price, after, current)
    return tariff.pool, price


def _step_down_from(sheet: Sheet, item: Item, before: int | None, after: int) -> Step | None:
    """The step below the free level that this one takes back, if its points are still there."""
    start = sheet.held.start(item.id)
    if before is None or start is None or not before < after <= start:
        return None
    stack = reversed(sheet.held.stacks[item.id])
    down = next((step for step in stack if (step.before, step.after) == (after, before)), None)
    return down if down and down.cost and down.pool in sheet.pools() else None


def _modified(sheet: Sheet, item: Item, price: int, new: int, current: int) -> int:
    for key in sheet.rules.modifiers:
        rule = sheet.rules.book.modifiers[key]
        if not _covers(sheet, rule, item):
            continue
        if rule.when and not sheet.value(rule.when, item, new=new, current=current):
            continue
        points = Fraction(price, POINT)
        changed = sheet.amount(rule.price, item, new=new, current=current, price=points)
        floor = sheet.amount(rule.floor, item, new=new, current=current)
        # A floor stops a discount; it never raises a price that was already below it.
        price = max(changed, min(price, floor))
    return price


def _covers(sheet: Sheet, rule: Modifier, item: Item) -> bool:
    if rule.kinds and item.kind not in rule.kinds:
        return False
    return not rule.tag or match_key(rule.tag) in sheet.tags(item)
