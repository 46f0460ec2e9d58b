"""The heroes, arcs and game sessions that rows rest on: found in the campaign, or made."""

from collections.abc import Mapping, Sequence

from tracker.campaign import heroes, story
from tracker.campaign.pending import PendingAction
from tracker.exchange.spreadsheets.known import hero_ids
from tracker.exchange.spreadsheets.records import Findings, Row, remark
from tracker.exchange.spreadsheets.spellings import session_label
from tracker.model.arcs import Session
from tracker.model.entries import Filing
from tracker.model.payloads import ArcClose
from tracker.model.text import counted, listing, match_key, near

Place = tuple[str, str]
"""An arc and a game session, as the file spells them."""


class Setting:
    """Everything is made in story order before any row is written, however the rows interleave."""

    def __init__(
        self, pending: PendingAction, absences: Mapping[Place, list[str]], findings: Findings
    ) -> None:
        self.pending, self.absences, self.findings = pending, absences, findings
        snapshot, self._meta = pending.snapshot, pending.meta
        self.heroes = hero_ids(snapshot)
        self.filings: dict[Place, Filing] = {}
        self._arcs = {
            match_key(title): arc.id
            for arc in snapshot.arcs.values()
            for title in arc.former_titles
        }
        self._arcs |= {match_key(arc.title): arc.id for arc in snapshot.arcs.values()} | {
            "": snapshot.filing.arc
        }
        self._open = snapshot.open_arc.id if snapshot.open_arc else 0
        self._numbered = {session.number: session for session in snapshot.sessions.values()}
        self._titled = {(s.arc, match_key(s.title)): s for s in snapshot.sessions.values()}
        self._highest = max(self._numbered, default=0)
        self._made: dict[str, list[str]] = {"hero": [], "arc": [], "game session": []}

    def make(self, rows: Sequence[Row]) -> None:
        places: dict[Place, dict[str, Row]] = {}
        for row in rows:
            places.setdefault((row.arc, row.session), {}).setdefault(row.hero, row)
        arcs: dict[str, list[Place]] = {"": []}
        for place in places:
            arcs.setdefault(match_key(place[0]), []).append(place)
        for within in arcs.values():
            for place in _in_order(within):
                first = next(iter(places[place].values()))
                self.pending.meta = self._meta._replace(date=first.date)
                self.pending.filing = self.filings[place] = self._filing(first)
                for row in places[place].values():
                    self._enrol(row)
        if (last := next(reversed(arcs))) and self._arcs[last] != self._open and self._made["arc"]:
            self._close()
        self.pending.meta = self._meta

    def news(self) -> list[str]:
        heroes_, arcs, sessions = self._made.values()
        made = (
            [f"{counted(len(heroes_), 'hero', 'heroes')} ({listing(heroes_)})"] if heroes_ else []
        )
        made += [f"{counted(len(arcs), 'arc')} ({listing(arcs)})"] if arcs else []
        made += [counted(len(sessions), "game session")] if sessions else []
        return [f"New to the campaign: {listing(made)}."] if made else []

    def _enrol(self, row: Row) -> None:
        if (key := match_key(row.hero)) in self.heroes:
            return
        others = self.pending.heroes.values()
        if len(others) < 50 and (alike := near(row.hero, (hero.name for hero in others), 0.85)):
            if not any(letter.isdigit() for letter in row.hero):
                said = (
                    f"{row.hero} is taken for a new hero, though the name is very like {alike[0]}."
                )
                self.findings.notice("names", remark(row, said))
        self.heroes[key] = heroes.enrol(self.pending, row.hero, row.player).id
        self._made["hero"].append(row.hero)

    def _filing(self, row: Row) -> Filing:
        if (arc := self._arcs.get(match_key(row.arc))) is None:
            self._close()
            arc = self._open = self._arcs[match_key(row.arc)] = story.open_arc(
                self.pending, row.arc
            )
            self._made["arc"].append(row.arc)
        return self._session(row, arc).filing if row.session else self.pending.snapshot.end_of(arc)

    def _close(self) -> None:
        snapshot = self.pending.snapshot
        if self._open:
            latest = max((s.id for s in self._numbered.values() if s.arc == self._open), default=0)
            self.pending.add(
                "arc-close", ArcClose(arc=self._open), filing=Filing(self._open, latest)
            )
        if self._open in snapshot.arcs:
            self.findings.notice(
                "arcs", f"{snapshot.arcs[self._open].title} is closed, as one arc runs at a time."
            )
        self._open = 0

    def _session(self, row: Row, arc: int) -> Session:
        number, title = session_label(row.session)
        if number is not None and (same := self._numbered.get(number)):
            if same.arc == arc or not row.arc:
                return same
            number, title = (
                None,
                title or f"{row.arc[:100]} {number}",
            )  # the file counts afresh in each arc
        if number is None and (same := self._titled.get((arc, match_key(title)))):
            return same
        number = self._highest + 1 if number is None else number
        away = (
            self.heroes.get(match_key(name))
            for name in self.absences.get((row.arc, row.session), ())
        )
        self.pending.filing = Filing(arc)
        made = Session(
            story.open_session(self.pending, number, title, sorted(filter(None, away))),
            number,
            arc,
            title,
            "",
            (),
        )
        self._numbered[number] = self._titled[arc, match_key(title)] = made
        self._highest = max(self._highest, number)
        self._made["game session"].append(row.session)
        return made


def _in_order(places: list[Place]) -> list[Place]:
    """By number, where every game session has one; otherwise as they came."""
    numbers = {place: session_label(place[1])[0] if place[1] else -1 for place in places}
    return (
        places
        if None in numbers.values()
        else sorted(places, key=lambda place: numbers[place] or 0)
    )
