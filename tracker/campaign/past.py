"""The campaign as it was: after an action, or at a point in the story."""

from collections.abc import Collection, Iterator
from functools import cached_property

from tracker.campaign.snapshot import Snapshot
from tracker.model import payloads
from tracker.model.arcs import Arc, PlannedArc, Session
from tracker.model.entries import Entry, Filing
from tracker.model.errors import Misuse
from tracker.model.heroes import Hero
from tracker.model.kinds import HOLDING_KINDS, STEP_KINDS, EntryKind
from tracker.store.ledger import Ledger, UpTo

_ARRIVAL = (EntryKind.HERO, EntryKind.KIT)


def snapshot_at(
    now: Snapshot, arc: str | None, session: int | None, action: int | None
) -> Snapshot:
    if sum(moment is not None for moment in (arc, session, action)) > 1:
        raise Misuse("Choose one moment: an arc, a game session or an action.")
    if action is not None:
        return Snapshot(Ledger(now.ledger.save, now.action(action)), f"action {action}")
    if session is not None:
        return PastSnapshot(now, now.session(session).filing, f"game session {session}")
    if arc is not None:
        found = now.arc(arc)
        return PastSnapshot(now, now.end_of(found.id), f"arc {found.number}, {found.title}")
    return now


class PastSnapshot(Snapshot):
    """What stands today and is filed at a point in the story, or earlier."""

    def __init__(self, now: Snapshot, point: Filing, past: str) -> None:
        self._now = now
        self._point = now.place(point)
        sessions = (each.id for each in now.sessions_in(point.arc) if self._includes(each.filing))
        upto = UpTo(
            arcs=[arc for arc in (0, *now.arcs) if now.place(Filing(arc)).arc < self._point.arc],
            arc=point.arc,
            sessions=[0, *sessions],
        )
        super().__init__(Ledger(now.ledger.save, now.head, upto), past)

    def _includes(self, filing: Filing) -> bool:
        return self._now.place(filing) <= self._point

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        """As amended, since an amendment can file an entry elsewhere."""
        entries = self._now.settled(self._now.standing(of_kinds, hero))
        return [entry for entry in entries if self._had_happened(entry)]

    def _had_happened(self, entry: Entry) -> bool:
        # Whoever has dealings in an arc was there, even if it was put before their joining.
        return self._includes(entry.filing) or (
            entry.kind in _ARRIVAL and entry.hero in self._dealt
        )

    @cached_property
    def _dealt(self) -> set[int]:
        return {row.hero for row in self.ledger.sums()}

    def holding_entries(self, hero: int) -> list[Entry]:
        entries = self.standing(HOLDING_KINDS, hero)
        ids = {entry.id for entry in entries}
        # A refund of something that is filed later has nothing to take back yet.
        return [
            entry
            for entry in entries
            if entry.kind != EntryKind.REFUND or entry.read(payloads.Step).returns in ids
        ]

    def read_all_sheets(self) -> None:
        """Each is read on its own, to be filtered."""

    def _last_steps(self) -> dict[str, list[int]]:
        steps = self.standing(STEP_KINDS)
        last = {(entry.hero, entry.read(payloads.Step).item): entry.payload for entry in steps}
        heroes: dict[str, list[int]] = {}
        for (hero, _), payload in last.items():
            heroes.setdefault(payload, []).append(hero)
        return heroes

    def history(self, hero: Hero) -> list[Entry]:
        return [entry for entry in self._now.history(hero) if self._had_happened(entry)]

    def whole_history(self, arc: int | None = None) -> Iterator[Entry]:
        return filter(self._had_happened, self._now.whole_history(arc))

    def steps_under(self, arc: int, heroes: Collection[int]) -> list[Entry]:
        return list(filter(self._had_happened, self._now.steps_under(arc, heroes)))

    @cached_property
    def arcs(self) -> dict[int, Arc]:
        return {key: arc for key, arc in self._now.arcs.items() if self._includes(Filing(key))}

    @cached_property
    def planned_arcs(self) -> dict[int, PlannedArc]:
        return {}

    @cached_property
    def sessions(self) -> dict[int, Session]:
        played = self._now.sessions
        return {key: session for key, session in played.items() if self._includes(session.filing)}
