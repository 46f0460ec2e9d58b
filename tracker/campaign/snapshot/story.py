"""The part of a snapshot that is the story: arcs, game sessions and threads, in their order."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tracker.campaign.snapshot.setting import SettingSnapshot
from tracker.model import kinds, payloads
from tracker.model.arcs import Arc, Arcs, PlannedArc, Session, fold_arcs, fold_sessions
from tracker.model.entries import STILL, Entry, Filing
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.text import match_key, pick
from tracker.model.threads import Thread, fold_threads


class Place(NamedTuple):
    """A filing's place in the story. Places sort in story order."""

    arc: int
    session: int


class StorySnapshot(SettingSnapshot):
    @cached_property
    def story_entries(self) -> list[Entry]:
        """Those of the arcs and the game sessions, as amended."""
        return self.settled(self.standing((*kinds.ARC_KINDS, *kinds.SESSION_KINDS)))

    @cached_property
    def _arcs(self) -> Arcs:
        return fold_arcs(self.story_entries)

    @cached_property
    def arcs(self) -> dict[int, Arc]:
        """Those that have begun, in story order."""
        return self._arcs.begun

    @cached_property
    def planned_arcs(self) -> dict[int, PlannedArc]:
        return self._arcs.planned

    @property
    def all_arcs(self) -> list[Arc | PlannedArc]:
        return [*self.arcs.values(), *self.planned_arcs.values()]

    @cached_property
    def sessions(self) -> dict[int, Session]:
        """In story order."""
        return fold_sessions(self.story_entries, self.arcs)

    @cached_property
    def threads(self) -> dict[int, Thread]:
        return fold_threads(self.settled(self.standing(kinds.THREAD_KINDS)))

    def place(self, filing: Filing) -> Place:
        """What is filed under an arc and no game session comes before its first."""
        arc = self.arcs.get(filing.arc)
        session = self.sessions.get(filing.session)
        return Place(arc=arc.number if arc else 0, session=session.number if session else -1)

    @cached_property
    def open_arc(self) -> Arc | None:
        return next((arc for arc in self.arcs.values() if not arc.closed), None)

    @property
    def latest_arc(self) -> Arc | None:
        """The open arc, or else the last in the story."""
        return self.open_arc or next(reversed(self.arcs.values()), None)

    @property
    def coming_arcs(self) -> list[Arc | PlannedArc]:
        """The open arc, and each planned arc after it."""
        return [arc for arc in (self.open_arc, *self.planned_arcs.values()) if arc]

    @property
    def expected_awards(self) -> list[int | None]:
        return [arc.award for arc in self.coming_arcs]

    def sessions_in(self, arc: int) -> list[Session]:
        return self._sessions_by_arc.get(arc, [])

    @cached_property
    def _sessions_by_arc(self) -> dict[int, list[Session]]:
        by_arc: dict[int, list[Session]] = {}
        for session in self.sessions.values():
            by_arc.setdefault(session.arc, []).append(session)
        return by_arc

    @cached_property
    def session_ends(self) -> dict[int, int]:
        """For each game session, the entry that ended it: the next, or the close of its arc."""
        ends: dict[int, int] = {}
        for arc, sessions in self._sessions_by_arc.items():
            close = self.arcs[arc].end if arc in self.arcs else min(self.arcs, default=STILL)
            ids = sorted(session.id for session in sessions)
            for own, following in pairwise([*ids, close]):
                # One that was added after its arc closed has no end yet.
                ends[own] = following if following > own else STILL
        return ends

    def end_of(self, arc: int) -> Filing:
        sessions = self.sessions_in(arc)
        return Filing(arc, sessions[-1].id if sessions else 0)

    @cached_property
    def filing(self) -> Filing:
        """Where a new entry goes."""
        return self.end_of(self.latest_arc.id if self.latest_arc else 0)

    def any_arc(self, title: str) -> Arc | PlannedArc:
        """By its title, or else by its number."""
        arcs = self.all_arcs
        if not any(match_key(arc.title) == match_key(title) for arc in arcs):
            for number, arc in enumerate(arcs, 1):
                if str(number) == title.strip():
                    return arc
        return pick(title, arcs, lambda arc: [arc.title], "arc")

    def arc(self, title: str) -> Arc:
        found = self.any_arc(title)
        if isinstance(found, PlannedArc):
            raise Refusal("only-planned", f"{found.title} is only planned. Start it first.")
        return found

    def planned_arc(self, title: str) -> PlannedArc | None:
        plans = self.planned_arcs.values()
        return next((arc for arc in plans if match_key(arc.title) == match_key(title)), None)

    def arc_title(self, arc: int) -> str:
        if found := self.arcs.get(arc) or self.planned_arcs.get(arc):
            return found.title
        gone = self._facts_of(arc)
        return gone.title if isinstance(gone, payloads.NewArc | payloads.ArcPlan) else ""

    def thread(self, title: str) -> Thread:
        return pick(title, self.threads.values(), lambda thread: [thread.title], "thread")

    def thread_title(self, thread: int) -> str:
        if thread in self.threads:
            return self.threads[thread].title
        gone = self._facts_of(thread)
        return gone.title if isinstance(gone, payloads.NewThread) else ""

    def session(self, number: int) -> Session:
        for session in self.sessions.values():
            if session.number == number:
                return session
        numbers = [session.number for session in self.sessions.values()]
        latest = f"The latest is {max(numbers)}." if numbers else "There are none yet."
        raise Refusal("unknown-session", f"There is no game session {number}. {latest}")

    def history(self, hero: Hero) -> list[Entry]:
        """All that stands of one hero's, as amended and in story order."""
        entries = self.settled(self.ledger.standing((), hero.id))
        own = (entry for entry in entries if entry.hero == hero.id)
        return sorted(own, key=lambda entry: self.place(entry.filing))

    def whole_history(self, arc: int | None = None) -> Iterator[Entry]:
        """Every hero's entries that stand, as amended and in story order; or those of one arc."""
        corrected = self.settled(self.ledger.amendments(1, self.head.last))
        as_amended = {entry.id: entry for entry in corrected}
        filed = self.ledger.ids_by_filing(arc)
        for filing, ids in filed.items():
            filed[filing] = [key for key in ids if key not in as_amended]
        for entry in corrected:
            if entry.hero and arc in (None, entry.arc):
                filed.setdefault(entry.filing, []).append(entry.id)
        order = (key for filing in sorted(filed, key=self.place) for key in sorted(filed[filing]))
        for entry in self.ledger.standing_in_order(order):
            if entry.amends is None:
                yield as_amended.get(entry.id, entry)
