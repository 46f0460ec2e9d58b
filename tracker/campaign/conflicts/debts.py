"""Balances that an undo would take below zero, and the spends that would have to go with it."""

from collections import Counter
from collections.abc import Iterator

from tracker.campaign.conflicts.hypothetical import Conflict, HypotheticalSnapshot
from tracker.campaign.conflicts.sheets import creation_end
from tracker.campaign.snapshot import Snapshot, of_kind
from tracker.model import amounts, payloads
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.kinds import Bucket, EntryKind


def debts(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    if len(then.changes) > 2:
        then.now.read_all_sums()
    for key in then.changes:
        if hero := then.heroes.get(key):
            yield from _debts_of(then, hero)


def _debts_of(then: HypotheticalSnapshot, hero: Hero) -> Iterator[Conflict]:
    allowances = _allowances_at_stake(then, hero)
    before = _balances(then.now, hero, allowances)
    for pool, left in _balances(then, hero, allowances).items():
        had = before.get(pool, 0)
        if left < min(then.rules.floor(pool), had):
            yield _debt(then, hero, pool, had, left)._replace(account=(hero.id, pool))


def _allowances_at_stake(then: HypotheticalSnapshot, hero: Hero) -> list[str]:
    """A creation budget still counts after creation, for whatever dates from then."""
    pools = then.rules.book.pools
    sheet_changes = hero.id in then.heroes_changed
    at_stake = []
    for key, pool in pools.items():
        if not pool.is_allowance:
            continue
        resized = sheet_changes and (not pool.creation or _creation_changes(then, hero))
        if resized or key in then.changes[hero.id]:
            at_stake.append(key)
    return at_stake


def _creation_changes(then: HypotheticalSnapshot, hero: Hero) -> bool:
    finished = creation_end(then, hero)
    return any(entry.hero == hero.id and entry.id < finished for entry in then.sheet_changes)


def _balances(snapshot: Snapshot, hero: Hero, allowances: list[str]) -> dict[str, int]:
    if hero.id not in snapshot.heroes:
        return {}
    pools = snapshot.rules.book.pools
    balances = {
        pool: left
        for pool, left in snapshot.balances(hero.id).items()
        if pool in pools and not pools[pool].is_allowance
    }
    for pool in allowances:
        balances[pool] = snapshot.sheet(snapshot.heroes[hero.id]).balance(pool)
    return balances


def _debt(then: HypotheticalSnapshot, hero: Hero, pool: str, had: int, left: int) -> Conflict:
    why = f"{hero.name} would have {amounts.shown(left)} {then.rules.pool_name(pool)}"
    in_pool = [
        entry for entry in then.staying(then.now.standing((), hero.id)) if entry.pool == pool
    ]
    missing = min(then.rules.floor(pool), had) - left
    # What the lost points were turned into goes first. No override keeps it.
    if conversions := _newest_conversions(in_pool, missing):
        return Conflict(why, conversions)
    for entry in then.back.values():
        comes_back_here = (entry.hero, entry.pool) == (hero.id, pool)
        if comes_back_here and entry.bucket == Bucket.SPENT and entry.amount < 0:
            return Conflict(why)
    return Conflict(
        why,
        blockers=_newest_spends(in_pool, missing),
        debt=not then.rules.book.pools[pool].is_allowance,
        owed_before=had < 0 and left >= then.earlier.balances(hero.id).get(pool, 0),
    )


def _newest_conversions(entries: list[Entry], missing: int) -> list[Entry]:
    taken = []
    for entry in reversed(of_kind(entries, EntryKind.CONVERT)):
        if entry.amount < 0 < missing:
            taken.append(entry)
            missing += entry.amount
    return taken


def _newest_spends(entries: list[Entry], missing: int) -> list[Entry]:
    """Enough to cover what is missing, each counted as its amendments and refunds left it."""
    corrections: Counter[int] = Counter()
    for entry in entries:
        if entry.amends:
            corrections[entry.amends] += entry.amount
        elif entry.kind == EntryKind.REFUND:
            corrections[entry.read(payloads.Step).returns] += entry.amount
    spends = [
        entry
        for entry in entries
        if entry.bucket == Bucket.SPENT and entry.amount < 0 and not entry.amends
    ]
    taken = []
    for entry in reversed(spends):
        if missing > 0:
            taken.append(entry)
            missing += entry.amount + corrections[entry.id]
    return taken
