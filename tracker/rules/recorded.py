"""What the rules say of a step that has already been taken, for a check or an import."""

from tracker.model.holdings import Step
from tracker.model.kinds import EntryKind
from tracker.rules import limits, picks
from tracker.rules.breach import Breach
from tracker.rules.prices import price_of
from tracker.rules.refunds import step_back
from tracker.rules.sheet import Sheet


def price_due(sheet: Sheet, step: Step) -> tuple[str, int]:
    """The pool and the price. Where the GM names the price, whatever was paid is right."""
    if step.how == EntryKind.REFUND:
        refund = step_back(sheet, sheet.held.stacks[step.item.id][-1], step.returns)
        return refund.pool, refund.cost
    if step.how == EntryKind.GRANT or sheet.rules.kind(step.item.kind).granted:
        return "", 0
    pool, price = price_of(sheet, step.item, step.before, step.after or 0, step.pool)
    return pool, step.cost if price is None else price


def breaches_of(sheet: Sheet, step: Step) -> list[Breach]:
    """What the rules would not allow of a purchase or a grant, its price aside."""
    found = list(limits.step_breaches(sheet, step))
    if picks.lacks_pick(sheet, step):
        found.append(Breach(picks.UNEARNED, step.item.id, "its pick had not arrived"))
    return found


def is_in_turn(sheet: Sheet, step: Step) -> bool:
    """Whether it starts from the sheet as it is, and the hero could take a step at all."""
    follows = sheet.level(step.item.id) == step.before and step.creation == sheet.hero.creating
    return follows and not sheet.hero.retired


def is_one_step(sheet: Sheet, step: Step) -> bool:
    """Of a purchase or a grant: it skips no level, and has what it belongs to."""
    parent = step.item.parent
    if step.after is None or (parent and parent not in sheet.held.stacks):
        return False
    kind = sheet.rules.kind(step.item.kind)
    if step.before is None:
        return step.after == kind.first
    return abs(step.after - step.before) == kind.stride
