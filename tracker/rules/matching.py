"""Making a sheet match a paper one: levels go up or down, and no points move."""

from collections.abc import Sequence

from tracker.model.holdings import Item, Step
from tracker.model.kinds import EntryKind, Waiver
from tracker.model.wishes import Target, Want
from tracker.rules import limits, notation
from tracker.rules.quote import Quote, Terms, fulfilled, quote
from tracker.rules.sheet import Sheet


def matched(sheet: Sheet, wants: Sequence[Want], without: Sequence[Item], override: str) -> Quote:
    """What goes down goes first, so that it makes room for what goes up."""
    result = Quote(sheet.copy())
    if sheet.hero.retired:
        result.refuse_retired("be set to match")
        return result
    _check_agreement(result, wants, without)
    for item in without:
        _take_off(result, item)
    for want in wants:
        for target in want:
            _step_back_to(result, target)
    _grant(result, [want for want in wants if not fulfilled(result.after, want)], override)
    if not result.problems:
        _judge_what_is_left(result, sheet, override)
    for place in range(len(result.steps)):
        result.waived.setdefault(place, []).append(Waiver.MATCHED)
    return result


def _check_agreement(result: Quote, wants: Sequence[Want], without: Sequence[Item]) -> None:
    levels: dict[str, int | None] = {item.id: None for item in without}
    for want in wants:
        for item, level in want:
            if levels.setdefault(item.id, level) != level:
                why = f"{result.after.rules.name(item)} is given twice, and differently"
                result.refuse("bad-want", "be set to match", why)


def _take_off(result: Quote, item: Item) -> None:
    sheet = result.after
    doing = f"go without {notation.in_full(sheet.rules, item, None, sheet)}"
    if sheet.held.start(item.id) is not None:
        result.refuse("free-level", doing, "every hero has it", "Give it a level instead.")
        return
    for leaving in (*reversed(sheet.held.children(item.id)), item):
        while stack := sheet.held.stacks.get(leaving.id):
            _drop_step(result, stack[-1])


def _step_back_to(result: Quote, target: Target) -> None:
    """Drops the steps that led away from the level, then goes below the free one if it must."""
    sheet = result.after
    item = target.item
    while stack := sheet.held.stacks.get(item.id):
        last = stack[-1]
        if last.after is None or last.before is None:
            break
        if abs(last.before - target.level) >= abs(last.after - target.level):
            break
        _drop_step(result, last)
    level = sheet.level(item.id)
    stride = sheet.rules.kind(item.kind).stride
    if level is not None:
        for before in range(level, target.level, -stride):
            _add(result, Step(item, before=before, after=before - stride, how=EntryKind.GRANT))


def _drop_step(result: Quote, last: Step) -> None:
    back = Step(
        last.item, before=last.after, after=last.before, how=EntryKind.REFUND, returns=last.entry
    )
    _add(result, back)


def _add(result: Quote, step: Step) -> None:
    result.take(step._replace(creation=result.after.hero.creating, arc=result.after.arc))


def _grant(result: Quote, wants: Sequence[Want], override: str) -> None:
    granted = quote(result.after, wants, Terms(free=True, override=override))
    for place, codes in granted.waived.items():
        result.waived[len(result.steps) + place] = codes
    result.steps += granted.steps
    result.problems += granted.problems
    result.notices += granted.notices
    result.after = granted.after


def _judge_what_is_left(result: Quote, before: Sheet, override: str) -> None:
    waived = {code for codes in result.waived.values() for code in codes}
    for breach in limits.new_breaches(before, result.after):
        if breach.code not in waived:
            result.judge_leaving(breach, "be set to match", override)
