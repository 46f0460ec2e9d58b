"""The campaign as an undo would leave it."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot, of_kind
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.kinds import HERO_KINDS, HOLDING_KINDS, Bucket, EntryKind


class Conflict(NamedTuple):
    why: str
    blockers: Sequence[Entry] = ()
    """What would have to go too. With none, no cascade can help."""
    debt: bool = False
    """Whether an override would let it stand as a debt."""
    owed_before: bool = False
    """A debt that is no deeper than it was before the action, and so is not new."""
    account: tuple[int, str] | None = None
    """For a balance that falls short, its hero and pool."""


class HypotheticalSnapshot(Snapshot):
    """With some entries gone and others back."""

    def __init__(
        self, now: Snapshot, gone: dict[int, Entry], back: dict[int, Entry], undone: int
    ) -> None:
        super().__init__(now.ledger)
        self.now = now
        self.gone = gone
        self.back = back
        self.undone = undone

    def also_without(self, entries: Iterable[Entry]) -> "HypotheticalSnapshot":
        gone = self.gone | {entry.id: entry for entry in entries}
        return HypotheticalSnapshot(self.now, gone, self.back, self.undone)

    @cached_property
    def earlier(self) -> Snapshot:
        """As it was just before the action that is being undone."""
        return self.now.at(action=self.undone - 1)

    def going(self, *kinds: EntryKind) -> list[Entry]:
        return of_kind(self.gone.values(), *kinds)

    def flipping(self, *kinds: EntryKind) -> list[Entry]:
        """What goes and what comes back."""
        return self.going(*kinds) + of_kind(self.back.values(), *kinds)

    @cached_property
    def sheet_changes(self) -> list[Entry]:
        return self.flipping(*HOLDING_KINDS, *HERO_KINDS, EntryKind.AMEND)

    @cached_property
    def heroes_changed(self) -> dict[int, Hero]:
        """Those whose sheets change, or what the rules allow them, and not only their points."""
        touched = {entry.hero for entry in self.sheet_changes}
        if self.rules.reads_points:
            touched |= self.changes.keys()
        return {key: hero for key, hero in self.heroes.items() if key in touched}

    @cached_property
    def changes(self) -> dict[int, dict[str, int]]:
        """For each hero touched, how each pool moves."""
        changes: dict[int, dict[str, int]] = {}
        for sign, entries in ((-1, self.gone), (1, self.back)):
            for entry in entries.values():
                pools = changes.setdefault(entry.hero, {})
                pools[entry.pool] = pools.get(entry.pool, 0) + sign * entry.amount
        return changes

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        back = [
            entry
            for entry in self.back.values()
            if entry.kind in of_kinds and hero in (None, entry.hero)
        ]
        return sorted(self.staying(self.now.standing(of_kinds, hero)) + back)

    def staying(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.id not in self.gone]

    def balances(self, hero: int) -> dict[str, int]:
        balances = self.now.balances(hero)
        for pool, change in self.changes.get(hero, {}).items():
            balances[pool] = balances.get(pool, 0) + change
        return balances

    def earnings(self, hero: int) -> dict[str, int]:
        earned = self.now.earnings(hero)
        if not self.rules.reads_points:
            return earned
        for sign, entries in ((-1, self.gone), (1, self.back)):
            for entry in entries.values():
                if entry.hero == hero and entry.bucket != Bucket.SPENT:
                    earned[entry.pool] = earned.get(entry.pool, 0) + sign * entry.amount
        return earned
