"""Pools that turn into others, such as five beats into one XP; and back, if they are lost."""

import math

from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import of_kind
from tracker.model.amounts import POINT
from tracker.model.entries import Filing
from tracker.model.kinds import Bucket, EntryKind
from tracker.rules.notation import priced


def convert(pending: PendingAction, filing: Filing) -> None:
    """Turns whole lots of whatever this action raised into what they make, and so on upward."""
    pools = pending.rules.book.pools
    raised = [key for key, change in pending.moved.items() if change > 0]
    for hero, pool in raised:
        rule = pools[pool].converts if pool in pools else None
        if rule is None:
            continue
        lots = pending.balance(hero, pool) // (rule.rate * POINT)
        if lots > 0:
            _exchange(pending, hero, filing, source=pool, to=rule.to, rate=rule.rate, lots=lots)
            raised.append((hero, rule.to))


def convert_back(pending: PendingAction, filing: Filing) -> None:
    """Where points are taken back that had been turned into others, those others go instead."""
    lowered = [key for key, change in pending.moved.items() if change < 0]
    for hero, pool in lowered:
        if pending.balance(hero, pool) >= 0:
            continue
        for (to, rate), made in reversed(_lots_made(pending, hero, pool).items()):
            needed = math.ceil(-pending.balance(hero, pool) / (rate * POINT))
            lots = min(made, needed)
            if lots > 0:
                _exchange(pending, hero, filing, source=pool, to=to, rate=rate, lots=-lots)
                lowered.append((hero, to))


def _lots_made(pending: PendingAction, hero: int, pool: str) -> dict[tuple[str, int], int]:
    """By the pool made and the rate of the day, oldest first."""
    earlier = pending.snapshot.standing((EntryKind.CONVERT,), hero)
    new = [entry for entry in of_kind(pending.entries, EntryKind.CONVERT) if entry.hero == hero]
    legs = earlier + new
    made: dict[tuple[str, int], int] = {}
    for source, product in zip(legs[::2], legs[1::2], strict=False):
        if source.pool == pool:
            key = (product.pool, -source.amount // product.amount)
            made[key] = made.get(key, 0) + product.amount // POINT
    return made


def _exchange(
    pending: PendingAction, hero: int, filing: Filing, *, source: str, to: str, rate: int, lots: int
) -> None:
    """A row of two entries, the source's first. With `lots` below zero it runs backward."""
    made = lots * POINT
    pending.next_row()
    for pool, amount in ((source, -made * rate), (to, made)):
        pending.add(
            EntryKind.CONVERT,
            hero=hero,
            pool=pool,
            bucket=Bucket.CONVERTED,
            amount=amount,
            filing=filing,
        )
    raw = priced(pending.rules, abs(made) * rate, source)
    product = priced(pending.rules, abs(made), to)
    turned = f"{raw} into {product}" if lots > 0 else f"{product} back into {raw}"
    pending.lines.append(f"{pending.heroes[hero].name} turns {turned}.")
