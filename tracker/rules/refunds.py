"""Giving steps back: each returns its stored price to its own pool."""

from collections.abc import Sequence

from tracker.model import amounts
from tracker.model.errors import Field, Remedy
from tracker.model.holdings import Item, Step
from tracker.model.kinds import EntryKind, Waiver
from tracker.rules import limits, notation
from tracker.rules.breach import Breach
from tracker.rules.quote import Quote, Terms
from tracker.rules.sheet import Sheet


def refund(
    sheet: Sheet, item: Item, terms: Terms, to: int | None = None, everything: bool = False
) -> Quote:
    """One step of `item`, or down `to` a level, or `everything` with its children."""
    result = Quote(sheet.copy())
    doing = f"give up {notation.in_full(sheet.rules, item, None, sheet)}"
    stack = sheet.held.stacks.get(item.id, ())
    paid = [step for step in stack if step.how != EntryKind.KIT]
    reach = {sheet.shown_level(item, it.before): it.before for it in paid if it.before is not None}
    if not stack:
        result.refuse("not-held", doing, f"{sheet.hero.name} does not have it")
    elif sheet.hero.retired:
        result.refuse_retired(doing)
    elif not paid:
        why = "every hero has that for nothing, and free levels refund nothing"
        result.refuse("free-level", doing, why)
    elif to is not None and to not in reach:
        result.refuse("bad-level", doing, f"it cannot go back to {to}", _reach(sheet, paid))
    else:
        for step in reversed(
            paid if everything else _down_to(paid, None if to is None else reach[to])
        ):
            if step.before is None:
                _give_up_children(result, item, everything, doing, terms)
            _give_back(result, step, doing, terms)
        _settle(result, sheet, doing, terms)
    return result


def _reach(sheet: Sheet, paid: Sequence[Step]) -> str:
    levels = dict.fromkeys(
        notation.level_text(sheet.rules, step.item, step.before, sheet)
        for step in paid
        if step.before is not None
    )
    return f"It can go back to {', '.join(levels)}." if levels else "Give up all of it instead."


def _down_to(paid: list[Step], level: int | None) -> list[Step]:
    """The steps since the item last stood at this level. With none, the last step."""
    if level is None:
        return paid[-1:]
    first = max(place for place, step in enumerate(paid) if step.before == level)
    return paid[first:]


def step_back(sheet: Sheet, last: Step, returns: int = 0) -> Step:
    """The refund of an item's last step. One that is recorded says whose price it `returns`."""
    source = _whose_price(sheet, last, returns)
    lost = _is_past(sheet, source)
    return Step(
        item=last.item,
        before=last.after,
        after=last.before,
        how=EntryKind.REFUND,
        pool="" if lost else source.pool,
        cost=0 if lost else -source.cost,
        creation=sheet.hero.creating,
        returns=source.entry,
        arc=sheet.arc,
    )


def _whose_price(sheet: Sheet, last: Step, returns: int) -> Step:
    """Where some of a kind are free, giving up any of them returns the latest price paid."""
    item = last.item
    free = sheet.rules.kind(item.kind).free_count
    if last.before is not None or not free or _is_past(sheet, last):
        return last
    tops = [sheet.held.stacks[key][-1] for key in sheet.held.ids(item.kind, item.parent)]
    paid = [step for step in tops if step.cost]
    latest = max(paid, key=lambda step: step.entry, default=last)
    # A gift on top of those that were paid for frees none of them.
    is_extra = last.how == EntryKind.GRANT and len(tops) - len(paid) > free
    return last if is_extra and returns != latest.entry else latest


def _is_past(sheet: Sheet, step: Step) -> bool:
    """Whether creation has closed on a step. One that gave lasting points can always be repaid."""
    gave_points = step.cost < 0 and step.pool in sheet.pools()
    return step.creation and not sheet.hero.creating and not gave_points


def _give_back(result: Quote, last: Step, doing: str, terms: Terms) -> None:
    if _is_past(result.after, last):
        why = "it dates from creation, which is over, and returns nothing"
        breach = Breach("creation", last.item.id, why)
        result.judge(len(result.steps), breach, doing, terms.override)
    result.take(step_back(result.after, last))


def _give_up_children(
    result: Quote, parent: Item, everything: bool, doing: str, terms: Terms
) -> None:
    sheet = result.after
    children = sheet.held.children(parent.id)
    only_included = len(children) == 1 and sheet.rules.kind(children[0].kind).included
    if children and not everything and not only_included:
        why = f"it still has {notation.held_children(sheet, parent)}"
        remedy = Remedy(Field.EVERYTHING, "Give those up first, or all of it with")
        result.refuse("has-children", doing, why, remedy)
    for child in reversed(children):
        while stack := sheet.held.stacks.get(child.id):
            _give_back(result, stack[-1], doing, terms)


def _settle(result: Quote, before: Sheet, doing: str, terms: Terms) -> None:
    for breach in limits.new_breaches(before, result.after):
        result.judge_leaving(breach, doing, terms.override)
    if terms.price is not None:
        _name_price(result, doing, terms.price, terms.override)
    result.check_funds(before, doing)


def _name_price(result: Quote, doing: str, price: int, override: str) -> None:
    amounts.bounded(price)
    pools = {step.pool for step in result.steps if step.pool} or {result.after.rules.main_pool}
    if not override:
        remedy = Remedy(Field.OVERRIDE, "Another sum needs")
        result.refuse("own-price", doing, "a refund returns what was paid", remedy)
        return
    if price < 0 or len(pools) > 1:
        result.refuse("bad-amount", doing, "a refund's price is 0 or more, in one pool")
        return
    [pool] = pools
    repays = sum(step.cost for step in result.steps) > 0
    result.steps[:] = [step._replace(pool=pool) for step in result.steps]
    places = range(len(result.steps))
    result.reprice(places, price if repays else -price)
    for place in places:
        result.waived.setdefault(place, []).append(Waiver.SPECIAL_PRICE)
