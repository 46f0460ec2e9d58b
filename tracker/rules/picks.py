"""Picks: an allowance that arrives in batches. A batch is named by its level."""

from collections.abc import Iterator
from itertools import islice

from tracker.model.holdings import Step
from tracker.rules import levels
from tracker.rules.sheet import Sheet

UNEARNED = "pick"
"""The code of a step whose pick the hero does not have."""
_LOOK_AHEAD = 40
"""Batches still to come that are tried for a step that no present one can pay."""


def picked_steps(sheet: Sheet) -> Iterator[Step]:
    return (step for stack in sheet.held.stacks.values() for step in stack if step.pick is not None)


def needs_pick(sheet: Sheet, step: Step) -> bool:
    rule = sheet.rules.book.pools.get(step.pool)
    return bool(rule and rule.picks) and step.rises


def lacks_pick(sheet: Sheet, step: Step) -> bool:
    return needs_pick(sheet, step) and step.pick not in sheet.batches(step.pool)


def _share_out(sheet: Sheet, pool: str, up_to: int | None) -> tuple[dict[int, int], list[Step]]:
    """What is left of each batch, and the steps that none can pay for.

    A step whose own batch has gone, as with a change of class, takes the next that has room.
    """
    left = sheet.batches(pool, up_to)
    orphans = []
    for step in picked_steps(sheet):
        if step.pool == pool and step.pick is not None and step.pick in left:
            left[step.pick] -= step.cost
        elif step.pool == pool:
            orphans.append(step)
    unpaid = []
    for step in orphans:
        later = [at for at, room in left.items() if at > (step.pick or 0) and room >= step.cost]
        if later:
            left[later[0]] -= step.cost
        else:
            unpaid.append(step)
    return left, unpaid


def present_batches(sheet: Sheet, step: Step) -> list[int]:
    """Those that have arrived and could pay for the step, the earliest first."""
    return list(_with_room(sheet, step, sheet.hero_level))


def coming_batches(sheet: Sheet, step: Step) -> list[int]:
    rule = sheet.rules.book.level
    ahead = _with_room(sheet, step, levels.highest(rule)) if rule else ()
    return list(islice((at for at in ahead if at > sheet.hero_level), _LOOK_AHEAD))


def _with_room(sheet: Sheet, step: Step, up_to: int) -> Iterator[int]:
    """No step is dated before the one that it builds on."""
    earlier = [it.pick for it in sheet.held.stacks.get(step.item.id, ()) if it.pick is not None]
    batches, _ = _share_out(sheet, step.pool, up_to)
    for at, left in batches.items():
        if left >= step.cost and at >= max(earlier, default=at):
            yield at


def unearned_steps(sheet: Sheet) -> list[Step]:
    """Those paid from a batch that the hero does not have, as after a fall in level."""
    pools = (key for key, pool in sheet.rules.book.pools.items() if pool.picks)
    return [step for pool in pools for step in _share_out(sheet, pool, None)[1]]
