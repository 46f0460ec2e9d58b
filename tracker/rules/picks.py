"""Picks: an allowance that arrives in batches. A batch is named by its level."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tracker.model.holdings import Step
from tracker.rules import levels
from tracker.rules.sheet import Sheet

_LOOK_AHEAD = 40
"""Batches still to come that are tried for a step that no present one can pay."""


def picked_steps(sheet: Sheet) -> Iterator[Step]:
    return (step for stack in sheet.held.stacks.values() for step in stack if step.pick is not None)


def needs_pick(sheet: Sheet, step: Step) -> bool:
    rule = sheet.rules.book.pools.get(step.pool)
    return bool(rule and rule.picks) and step.rises


def left_in_batches(sheet: Sheet, pool: str, up_to: int | None = None) -> dict[int, int]:
    left = Counter(sheet.batches(pool, up_to))
    for step in picked_steps(sheet):
        if step.pool == pool and step.pick is not None and step.pick in left:
            left[step.pick] -= step.cost
    return dict(left)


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
    for at, left in left_in_batches(sheet, step.pool, up_to).items():
        if left >= step.cost and at >= max(earlier, default=at):
            yield at


def unearned_steps(sheet: Sheet) -> list[Step]:
    """Those paid from a batch that the hero does not have, as after a fall in level."""
    pools = sheet.rules.book.pools
    batches = {key: sheet.batches(key) for key, pool in pools.items() if pool.picks}
    if not batches:
        return []
    steps = (step for step in picked_steps(sheet) if step.pool in batches)
    return [step for step in steps if step.pick not in batches[step.pool]]
