"""The one place that prices and judges a purchase."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.model import amounts, bounds
from tracker.model.errors import Field, Remedy
from tracker.model.holdings import Item, Step, last_steps
from tracker.model.kinds import EntryKind, Waiver
from tracker.model.text import listing
from tracker.model.wishes import Target, Want
from tracker.rules import levels, limits, notation, picks
from tracker.rules.breach import Breach
from tracker.rules.prices import comes_included, gives_points, price_of
from tracker.rules.quote_result import (
    ALREADY_HELD,
    NEEDS_PRICE,
    NOT_YET,
    SHORT,
    Problem,
    Quote,
    Terms,
    gain_a_level,
)
from tracker.rules.sheet import Sheet, level_after

__all__ = [
    "ALREADY_HELD",
    "NEEDS_PRICE",
    "NOT_YET",
    "SHORT",
    "Problem",
    "Quote",
    "Terms",
    "fulfilled",
    "met",
    "next_want",
    "quote",
    "short_of",
]


class _Move(NamedTuple):
    item: Item
    before: int | None
    after: int


class _Pricing(NamedTuple):
    """The places in `steps` of those that the GM must price, and of those that the rules do."""

    named: list[int]
    listed: list[int]


def quote(sheet: Sheet, wants: Sequence[Want], terms: Terms | None = None) -> Quote:
    terms = terms or Terms()
    if terms.pay:
        terms = terms._replace(pay=sheet.rules.find_pool(terms.pay))
    result = Quote(sheet.copy())
    pricing = _Pricing(named=[], listed=[])
    held = []
    for want in wants:
        if fulfilled(result.after, want):
            held.append(want)
        elif want[0].item.id == levels.LEVEL.id:
            _not_yet(result, want[0].level)
        else:
            _reach(result, sheet, want, terms, pricing)
    for want in held:
        _already_held(result, want)
    if result.steps:
        _settle(result, sheet, terms, pricing)
    return result


def _not_yet(result: Quote, level: int) -> None:
    sheet = result.after
    result.wait_for(level)
    why = f"it is earned, and takes {notation.priced(sheet.rules, *short_of(sheet, level))} more"
    result.refuse(NOT_YET, f"buy {sheet.rules.level_name} {level}", why, "Make it a goal.")


def short_of(sheet: Sheet, level: int) -> tuple[int, str]:
    """What is still to be earned for a level, and in which pool."""
    rule = sheet.rules.book.level
    pool = sheet.rules.level_pool
    needed = levels.threshold(rule, min(level, levels.highest(rule))) if rule else 0
    return max(0, needed - sheet.earned.get(pool, 0)), pool


def _reach(result: Quote, before: Sheet, want: Want, terms: Terms, pricing: _Pricing) -> None:
    first = len(result.steps)
    for move in _moves(result, want):
        _take_step(result, move, terms, pricing)
    head = want[0].item
    if before.level(head.id) is None:
        for breach in limits.missing_children(result.after, head):
            result.judge(first, breach, f"learn {before.rules.name(head)}", terms.override)


def _take_step(result: Quote, move: _Move, terms: Terms, pricing: _Pricing) -> None:
    sheet = result.after
    place = len(result.steps)
    item, before, after = move
    pool = ""
    price: int | None = 0
    if not (terms.free or sheet.rules.kind(item.kind).granted):
        pool, price = price_of(sheet, item, before, after, terms.pay)
        if price is None:
            pricing.named.append(place)
        elif not (before is None and comes_included(sheet, item)):
            pricing.listed.append(place)
    step = Step(
        item=item,
        before=before,
        after=after,
        how=EntryKind.GRANT if terms.free else EntryKind.BUY,
        pool=pool,
        cost=price or 0,
        creation=sheet.hero.creating,
        arc=sheet.arc,
    )
    if picks.needs_pick(sheet, step):
        step = _with_pick(result, step, terms.override)
    for breach in limits.step_breaches(sheet, step):
        result.judge(place, breach, _doing(sheet, [step]), terms.override)
    result.take(step)


def _with_pick(result: Quote, step: Step, override: str) -> Step:
    """The step, paid from the earliest batch that makes it legal."""
    sheet = result.after

    def breach_at(level: int) -> Breach | None:
        return next(limits.step_breaches(sheet, step._replace(pick=level)), None)

    present = picks.present_batches(sheet, step)
    for level in present:
        if not breach_at(level):
            return step._replace(pick=level)
    coming = [] if present and override else picks.coming_batches(sheet, step)
    for level in coming:
        if not breach_at(level):
            _wait_for_pick(result, step, level, breach_at(present[-1]) if present else None)
            return step._replace(pick=level)
    if not present and not coming:
        one = sheet.rules.pool_name(step.pool, one=True)
        result.refuse("no-pick", _doing(sheet, [step]), f"no {one} is left that could pay for it")
    # Whatever it breaks there is then judged as for any step.
    return step._replace(pick=next(iter(present + coming), None))


def _wait_for_pick(result: Quote, step: Step, level: int, breach: Breach | None) -> None:
    rules = result.after.rules
    one = rules.pool_name(step.pool, one=True)
    why = f"the next {one} that can pay for it comes with {rules.level_name} {level}"
    if result.needs_level is None:
        advice = gain_a_level(rules)
        reason = f"{breach.why}, and {why}" if breach else why
        result.refuse(SHORT, _doing(result.after, [step]), reason, f"{advice}, or make it a goal.")
    result.wait_for(level)


def met(sheet: Sheet, target: Target) -> bool:
    """A level below the free one is a wish to go down, so only that very level meets it."""
    if target.item.id == levels.LEVEL.id:
        return sheet.hero_level >= target.level
    level = sheet.level(target.item.id)
    start = sheet.held.start(target.item.id)
    if level is None:
        return False
    if start is not None and target.level < start:
        return level == target.level
    return level >= target.level


def fulfilled(sheet: Sheet, want: Want) -> bool:
    return all(met(sheet, target) for target in want)


def next_want(sheet: Sheet, item: Item) -> Want:
    """The want for one more level of an item, a child with its parent."""
    target = Target(item, level_after(sheet.rules, item, sheet.level(item.id)))
    parent = sheet.item(item.parent) if item.parent else None
    if parent is None:
        return (target,)
    level = sheet.level(parent.id)
    return (Target(parent, sheet.rules.kind(parent.kind).first if level is None else level), target)


def _moves(result: Quote, want: Want) -> Iterator[_Move]:
    """Each move in turn. The caller takes one before it asks for the next."""
    sheet = result.after
    rules = sheet.rules
    for target in _in_order(sheet, want):
        item = rules.items.get(target.item.id, target.item)
        if met(sheet, target):
            continue
        if why := _out_of_reach(sheet, item, target.level):
            wanted = notation.in_full(rules, item, target.level, sheet)
            result.refuse("out-of-reach", f"have {wanted}", why)
            return
        while not met(sheet, target):
            before = sheet.level(item.id)
            if before is not None and target.level < before:
                yield _Move(item, before, before - rules.kind(item.kind).stride)
            else:
                yield _Move(item, before, level_after(rules, item, before))


def _in_order(sheet: Sheet, want: Want) -> Sequence[Target]:
    """A gift that lifts a cap comes before the levels that need it."""
    head, *others = want
    gifts = [target for target in others if sheet.rules.kind(target.item.kind).granted]
    if not gifts:
        return want
    if sheet.level(head.item.id) is None:
        learn = Target(head.item, sheet.rules.kind(head.item.kind).first)
        return (learn, *gifts, *want)
    return (*gifts, *want)


def _out_of_reach(sheet: Sheet, item: Item, goal: int) -> str | None:
    rules = sheet.rules
    level = sheet.level(item.id)
    kind = rules.kind(item.kind)
    offered = item.id in rules.items or item.parent or kind.open
    if item.kind not in rules.book.kinds or not offered:
        return "the rules no longer offer it"
    distance = abs(goal - (kind.first if level is None else level))
    if distance // kind.stride > bounds.STEPS or abs(goal) > bounds.LEVEL:
        return f"a want takes {bounds.STEPS} steps at most, and levels stop at {bounds.LEVEL:,}"
    if distance % kind.stride:
        return "the rules no longer have that level"
    if level is not None and goal < level:
        if not rules.tariff(item, sheet.hero.creating).lower:
            return "it is already higher, and the rules do not lower it"
        if level > (sheet.held.start(item.id) or 0):
            return "it has been raised, and those steps must be refunded before it is lowered"
    return None


def _doing(sheet: Sheet, steps: Sequence[Step]) -> str:
    rules = sheet.rules
    last = steps[-1]
    if len(finals := last_steps(steps)) > 1:
        return "buy " + listing((notation.step_text(rules, step, sheet) for step in finals), most=4)
    if last.item.parent or last.after is None or last.before is None:
        return f"take {notation.in_full(rules, last.item, last.after, sheet)}"
    level = notation.level_text(rules, last.item, last.after, sheet)
    return f"{'raise' if last.rises else 'lower'} {rules.name(last.item)} to {level}"


def _already_held(result: Quote, want: Want) -> None:
    """It is passed over if there is anything else to buy."""
    sheet = result.after
    item = want[-1].item if want[-1].item.parent else want[0].item
    level = sheet.hero_level if item.id == levels.LEVEL.id else sheet.level(item.id)
    has = notation.in_full(sheet.rules, item, level, sheet)
    why = f"{sheet.hero.name} already has {has}"
    if result.steps:
        result.notices.append(f"{why}, so that is passed over.")
        return
    kind = sheet.rules.kind(item.kind)
    if item.id == levels.LEVEL.id:
        advice = "Name a higher one."
    elif kind.star and sheet.level(item.id) == kind.first:
        advice = "To extend it, add a star."
    elif item.parent or notation.is_single(sheet.rules, item):
        advice = "Name another."
    else:
        advice = "Name a higher level, or refund to go lower."
    wanted = notation.want_text(sheet.rules, want, sheet)
    result.refuse(ALREADY_HELD, f"take {wanted}", why, advice)


def _settle(result: Quote, before: Sheet, terms: Terms, pricing: _Pricing) -> None:
    """What can be judged only of the whole purchase: its price, and whether it can be paid."""
    rules = before.rules
    doing = _doing(result.after, result.steps)
    if before.hero.retired:
        result.problems.clear()
        result.refuse_retired(doing)
    if terms.pay and not any(step.pool == terms.pay for step in result.steps):
        why = f"{rules.pool_name(terms.pay)} cannot pay for it"
        result.refuse("wrong-pool", doing, why, "Use its usual pool.")
    if terms.part_price is not None and (terms.price is not None or not pricing.named):
        why = f"no part of it is left for the {rules.book.gm} to price"
        result.refuse("own-price", doing, why, Remedy(Field.PART_PRICE, "Leave out"))
    if terms.price is not None:
        _name_price(result, doing, terms.price, terms.override, pricing)
    elif pricing.named and terms.part_price is not None:
        _name_price(result, doing, terms.part_price, "", pricing._replace(listed=[]))
    elif pricing.named and pricing.listed:
        steps = {result.steps[place].item.id: result.steps[place] for place in pricing.named}
        part = listing(notation.step_text(rules, step, result.after) for step in steps.values())
        why = f"the {rules.book.gm} names the price of {part}"
        result.refuse(NEEDS_PRICE, doing, why, Remedy(Field.PART_PRICE, "Give that with"))
    elif pricing.named:
        why = f"the {rules.book.gm} names its price"
        result.refuse(NEEDS_PRICE, doing, why, Remedy(Field.PRICE, "Give one with"))
    for breach in limits.new_standing_breaches(before, result.after):
        result.judge_leaving(breach, doing, terms.override)
    result.check_funds(before, doing)
    _mention_unused(result, terms.pay)


def _mention_unused(result: Quote, paying: str) -> None:
    sheet = result.after
    kinds = (sheet.rules.kind(step.item.kind) for step in result.steps if step.cost > 0)
    for pool in dict.fromkeys(pool for kind in kinds for pool in kind.also):
        if pool != paying and sheet.balance(pool) > 0:
            unused = notation.priced(sheet.rules, sheet.balance(pool), pool)
            result.notices.append(
                f"{sheet.hero.name} has {unused} unused. To spend them, pay with {pool}."
            )


def _name_price(result: Quote, doing: str, price: int, override: str, pricing: _Pricing) -> None:
    rules = result.after.rules
    amounts.bounded(price)
    places = sorted(pricing.named + pricing.listed)
    steps = [result.steps[place] for place in places]
    gives = {gives_points(rules, step) for step in steps}
    if len({step.pool for step in steps}) != 1 or len(gives) > 1:
        why = "one price cannot cover these steps"
        result.refuse("mixed-price", doing, why, "Buy them one at a time.")
        return
    if price < 0 and not any(gives):
        result.refuse("bad-amount", doing, "a price cannot be negative", "Name 0 or more.")
        return
    whole = -abs(price) if any(gives) else price
    usual = sum(step.cost for step in steps)
    if whole == usual and not pricing.named:
        return
    result.reprice(places, whole)
    if not pricing.listed:
        return
    for place in places:
        result.waived.setdefault(place, []).append(Waiver.SPECIAL_PRICE)
    if not override:
        own = notation.priced(rules, usual, steps[0].pool)
        what = "part of it" if pricing.named else f"it, {own}"
        remedy = Remedy(Field.OVERRIDE, "A special price needs", ", with the reason.")
        result.refuse("own-price", doing, f"the rules have their own price for {what}", remedy)
