"""Whether a rulebook's levels, picks and standing rules hang together."""

from itertools import pairwise

from tracker.model.text import quoted
from tracker.rules import levels
from tracker.rules.faults import Faults, KeyPath
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import OWN, Kind, Levels, Pool


def check_levels(rules: Ruleset, faults: Faults) -> None:
    book = rules.book
    if book.level:
        _levels(rules, faults, book.level)
    for key, pool in book.pools.items():
        _pool(rules, faults, ("pools", key), pool)
    for key, kind in book.kinds.items():
        _kind(rules, faults, ("kinds", key), kind)
    for key, rule in book.standing.items():
        faults.known(("standing", key, "kinds"), rule.kinds, book.kinds, "kind")
        if rule.by != OWN and not rule.kinds:
            faults.add(("standing", key, "by"), "this sorts items into columns, so it needs kinds.")
    for key, derived in book.derived.items():
        if isinstance(derived.value, dict) != bool(derived.of) and not faults.dropped:
            why = 'a table of values and "of", which says what to look up in it, go together.'
            faults.add(("derived", key), why)


def _levels(rules: Ruleset, faults: Faults, rule: Levels) -> None:
    pools = rules.book.pools
    faults.known(("level", "pool"), [rules.level_pool], pools, "pool")
    if rules.level_pool in pools and pools[rules.level_pool].is_allowance:
        faults.add(("level", "pool"), "nothing is earned in an allowance, so it gives no levels.")
    if bool(rule.at) == bool(rule.every) and faults.dropped.isdisjoint(("at", "every")):
        why = 'this needs either "at", a list of thresholds, or "every", the points for each level.'
        faults.add(("level",), why)
    if rule.at and rule.at[0]:
        faults.add(
            ("level", "at"), "the first threshold is that of the first level, and must be 0."
        )
    for lower, higher in pairwise(rule.at):
        if higher <= lower:
            faults.add(("level", "at"), f"thresholds must rise, and {higher:,} follows {lower:,}.")
    if rule.most is not None and not 0 <= rule.most - rule.first <= levels.HIGHEST:
        why = f"this must be from the first level to {levels.HIGHEST:,} above it."
        faults.add(("level", "most"), why)
    if "level" in (*rules.by_identifier, *rules.book.settings, *rules.figure_rows):
        faults.add(("level",), 'something else in these rules has the key "level". Rename it.')


def _pool(rules: Ruleset, faults: Faults, path: KeyPath, pool: Pool) -> None:
    if pool.picks and not rules.book.level and "level" not in faults.dropped:
        faults.add((*path, "picks"), "picks arrive with levels. Add a [level] table.")
    if pool.picks and (pool.allowance or pool.creation):
        faults.add((*path, "picks"), "a pool of picks has no allowance, and lasts into play.")
    if pool.different and not pool.picks and "picks" not in faults.dropped:
        faults.add((*path, "different"), "only a pool of picks can have this.")
    if pool.total and (pool.is_allowance or pool.converts):
        faults.add((*path, "total"), "a running total is no allowance, and does not convert.")
    if pool.floor and path[1] == rules.main_pool:
        faults.add((*path, "floor"), "the first pool is the main one, which has no floor.")


def _kind(rules: Ruleset, faults: Faults, path: KeyPath, kind: Kind) -> None:
    paying = kind.pool or rules.main_pool
    pool = rules.book.pools.get(paying)
    if pool and pool.total and not kind.granted:
        why = f"{quoted(paying)} is a running total, and is never spent. Name another pool."
        faults.add((*path, "pool"), why)
    if pool and kind.once_per and not pool.picks:
        faults.add((*path, "once_per"), "only a kind that is paid for with picks can have this.")
    if kind.dice and (kind.shows or kind.written):
        faults.add((*path, "dice"), "a kind with dice already has its own notation.")
