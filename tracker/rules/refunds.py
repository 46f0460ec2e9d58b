"""Giving steps back: each returns its stored price to its own pool."""

from tracker.model import amounts
from tracker.model.holdings import Item, Step
from tracker.model.kinds import Waiver
from tracker.rules import limits, notation
from tracker.rules.quote import Quote, Terms
from tracker.rules.sheet import Sheet


def refund(
    sheet: Sheet, item: Item, terms: Terms, to: int | None = None, everything: bool = False
) -> Quote:
    """One step of `item`, or down `to` a level, or `everything` with its children."""
    result = Quote(sheet.copy())
    doing, stack = (
        f"give up {notation.in_full(sheet.rules, item, None, sheet)}",
        sheet.held.stacks.get(item.id, ()),
    )
    paid = [step for step in stack if step.how != "kit"]
    levels = [step.before for step in paid]
    if not stack:
        result.refuse("not-held", doing, f"{sheet.hero.name} does not have it")
    elif sheet.hero.retired:
        result.refuse(
            "retired",
            doing,
            f"{sheet.hero.name} is {sheet.hero.status}",
            "Return them to play first.",
        )
    elif not paid:
        result.refuse(
            "free-level", doing, "every hero has that for nothing, and free levels refund nothing"
        )
    elif to is not None and to not in levels:
        reach = ", ".join(
            notation.level_text(sheet.rules, item, level)
            for level in dict.fromkeys(levels)
            if level is not None
        )
        remedy = f"It can go back to {reach}." if reach else "Give up all of it instead."
        result.refuse("bad-level", doing, f"it cannot go back to {to}", remedy)
    else:
        leaving = (
            paid if everything else paid[-1:] if to is None else paid[-1 - levels[::-1].index(to) :]
        )
        for step in reversed(leaving):
            if step.before is None:
                _give_up_children(result, item, everything, doing, terms)
            _give_back(result, step, doing, terms)
        _settle(result, sheet, doing, terms)
    return result


def step_back(sheet: Sheet, last: Step) -> Step:
    """The refund of an item's last step."""
    source = last
    if (
        last.before is None
        and sheet.rules.kind(last.item.kind).included
        and not _is_past(sheet, last)
    ):
        siblings = (
            sheet.held.stacks[child.id][-1]
            for child in sheet.held.children(last.item.parent, last.item.kind)
        )
        source = max(
            (step for step in siblings if step.cost), key=lambda step: step.entry, default=last
        )
    cost, pool = (0, "") if _is_past(sheet, source) else (-source.cost, source.pool)
    return Step(
        last.item,
        last.after,
        last.before,
        "refund",
        pool,
        cost,
        sheet.hero.creating,
        source.entry,
        arc=sheet.arc,
    )


def _is_past(sheet: Sheet, step: Step) -> bool:
    """Whether creation has closed on a step. One that gave points which the hero still has can always be repaid."""
    return (
        step.creation
        and not sheet.hero.creating
        and not (step.cost < 0 and step.pool in sheet.pools())
    )


def _give_back(result: Quote, last: Step, doing: str, terms: Terms) -> None:
    sheet = result.after
    if _is_past(sheet, last):
        breach = limits.Breach(
            "creation", last.item.id, "it dates from creation, which is over, and returns nothing"
        )
        result.judge(len(result.steps), breach, doing, terms.override)
    result.steps.append(step_back(sheet, last))
    sheet.apply(result.steps[-1])


def _give_up_children(
    result: Quote, parent: Item, everything: bool, doing: str, terms: Terms
) -> None:
    sheet = result.after
    children = sheet.held.children(parent.id)
    only_included = len(children) == 1 and sheet.rules.kind(children[0].kind).included
    if children and not everything and not only_included:
        why = f"it still has {notation.held_children(sheet, parent)}"
        result.refuse("has-children", doing, why, "Give those up first, or all of it with --all.")
    for child in reversed(children):
        while stack := sheet.held.stacks.get(child.id):
            _give_back(result, stack[-1], doing, terms)


def _settle(result: Quote, before: Sheet, doing: str, terms: Terms) -> None:
    for breach in limits.new_breaches(before, result.after):
        if breach.whole_hero:
            result.notices.append(f"{limits.flag(result.after, breach)}. What is held stays.")
        else:
            leaves = breach._replace(
                code="leaves", why=f"that would leave {limits.flag(result.after, breach)}"
            )
            result.judge(len(result.steps) - 1, leaves, doing, terms.override)
    if terms.price is not None:
        amounts.bounded(terms.price)
        pools = {step.pool for step in result.steps if step.pool} or {before.rules.main_pool}
        if not terms.override:
            result.refuse(
                "own-price",
                doing,
                "a refund returns what was paid",
                "Another sum needs an override.",
            )
        elif terms.price < 0 or len(pools) > 1:
            result.refuse("bad-amount", doing, "a refund's price is 0 or more, in one pool")
        else:
            repays = sum(step.cost for step in result.steps) > 0
            result.steps[:] = [step._replace(pool=next(iter(pools))) for step in result.steps]
            result.reprice(range(len(result.steps)), terms.price if repays else -terms.price)
            for place in range(len(result.steps)):
                result.waived.setdefault(place, []).append(Waiver.SPECIAL_PRICE)
    result.check_funds(before, doing)
