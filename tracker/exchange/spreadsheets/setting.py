"""The heroes, arcs and game sessions that rows rest on: found in the campaign, or made."""

import re
from collections.abc import Callable, Mapping, Sequence

from tracker.campaign import heroes
from tracker.campaign.pending import PendingAction
from tracker.campaign.story import arcs, sessions
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import Findings, means
from tracker.exchange.spreadsheets.records import Row, SessionFacts, SessionKey
from tracker.exchange.spreadsheets.spellings import session_label
from tracker.model import payloads
from tracker.model.arcs import Arc, Session
from tracker.model.entries import Filing
from tracker.model.heroes import Hero
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_text, counted, joined, listing, match_key

Enrol = Callable[[PendingAction, Row], Hero]
_NEW_ARCS = "new arcs"


def _enrol_in_play(pending: PendingAction, row: Row) -> Hero:
    return heroes.enrol(pending, row.hero, row.player)


class Setting:
    """Everything is made in story order before any row is written, however the rows interleave."""

    def __init__(
        self,
        pending: PendingAction,
        context: Context,
        findings: Findings,
        enrol: Enrol = _enrol_in_play,
    ) -> None:
        self.heroes = dict(context.hero_ids)
        self.filings: dict[SessionKey, Filing] = {}
        self._pending = pending
        self._snapshot = snapshot = pending.snapshot
        self._context = context
        self._findings = findings
        self._enrol = enrol
        self._open = snapshot.open_arc.id if snapshot.open_arc else 0
        self._numbered = {session.number: session for session in snapshot.sessions.values()}
        self._titled = {(it.arc, match_key(it.title)): it for it in snapshot.sessions.values()}
        self._highest = max(self._numbered, default=0)
        self._last_sessions = {it.arc: it.id for it in snapshot.sessions.values()}
        self._new_heroes: list[str] = []
        self._new_arcs: list[str] = []
        self._new_sessions = 0

    def make(
        self, rows: Sequence[Row], facts: Mapping[SessionKey, SessionFacts], titles: Sequence[str]
    ) -> None:
        """`titles` are those of all the file's arcs in their order, also where no row is new."""
        firsts: dict[SessionKey, dict[str, Row]] = {}
        for row in rows:
            firsts.setdefault((row.arc, row.session), {}).setdefault(row.hero, row)
        by_arc: dict[str, list[SessionKey]] = {}
        for occasion in sorted(firsts, key=lambda occasion: bool(occasion[0])):
            by_arc.setdefault(match_key(occasion[0]), []).append(occasion)
        entrances = {row.hero: row for row in reversed(rows)} if facts else {}
        meta = self._pending.meta
        for occasions in by_arc.values():
            opening = [row for occasion in occasions for row in firsts[occasion].values()]
            self._pending.meta = meta._replace(date=opening[0].date)
            arc, is_past = self._arc(opening, titles)
            for occasion in _in_order(occasions):
                first = next(iter(firsts[occasion].values()))
                told = facts.get(occasion, SessionFacts())
                self._pending.meta = meta._replace(date=first.date)
                self._pending.filing = Filing(arc, self._last_sessions.get(arc, 0))
                absentees = [entrances[name] for name in told.absent if name in entrances]
                if any(match_key(row.hero) not in self.heroes for row in absentees):
                    # Only a hero who has joined can be absent.
                    self._bring_in([*firsts[occasion].values(), *absentees])
                self._pending.filing = self.filings[occasion] = self._filing(first, arc, told)
                self._bring_in(list(firsts[occasion].values()))
            if is_past:
                self._close(arc)
        self._pending.meta = meta

    def news(self) -> list[str]:
        made = []
        if self._new_heroes:
            count = counted(len(self._new_heroes), "hero", "heroes")
            made.append(f"{count} ({listing(self._new_heroes)})")
        if self._new_arcs:
            made.append(f"{counted(len(self._new_arcs), 'arc')} ({listing(self._new_arcs)})")
        if self._new_sessions:
            made.append(counted(self._new_sessions, "game session"))
        return [f"New to the campaign: {listing(made)}."] if made else []

    def _bring_in(self, rows: Sequence[Row]) -> None:
        for row in rows:
            if match_key(row.hero) not in self.heroes:
                self.heroes[match_key(row.hero)] = self._enrol(self._pending, row).id
                self._new_heroes.append(row.hero)

    # Arcs

    def _arc(self, rows: Sequence[Row], titles: Sequence[str]) -> tuple[int, bool]:
        """Its id, and whether it has just been put before another, and so must be closed."""
        title = rows[0].arc
        if not title:
            return self._arc_for_the_rest(rows), False
        if known := self._context.arc_ids.get(match_key(title)):
            return known, False
        self._new_arcs.append(title)
        if later := self._arc_after(rows, titles):
            self._findings.notice("arcs", f"{title} goes before {later.title}, as an earlier arc.")
            return arcs.open_arc(self._pending, title, before=later.id), True
        if running := self._snapshot.arcs.get(self._open):
            self._findings.notice("arcs", f"{running.title} is closed, as one arc runs at a time.")
        if self._open:
            self._close(self._open)
        self._open = arcs.open_arc(self._pending, title)
        return self._open, False

    def _arc_for_the_rest(self, rows: Sequence[Row]) -> int:
        """Rows that name no arc go under the present one, unless they are older than the first."""
        first = next(iter(self._snapshot.arcs.values()), None)
        if first and all("" < row.date < first.date for row in rows):
            said = f"The rows with no arc are older than {first.title}, and go before it."
            self._findings.notice("arcs", said)
            return 0
        return self._snapshot.filing.arc

    def _arc_after(self, rows: Sequence[Row], titles: Sequence[str]) -> Arc | None:
        """The campaign's arc that a new one comes before: by the file's order, then by date."""
        story = self._snapshot.arcs
        if not story or (self._open and self._open not in story):
            return None
        keys = [match_key(title) for title in titles]
        place = keys.index(match_key(rows[0].arc))
        named = [story.get(self._context.arc_ids.get(key, 0)) for key in keys]
        if later := next(filter(None, named[place:]), None):
            return later
        earlier = max((arc.number for arc in filter(None, named)), default=0)
        following = [arc for arc in story.values() if arc.number > earlier]
        if began := next((row.date for row in rows if row.date), ""):
            return next((arc for arc in following if arc.date > began), None)
        return self._ask_which_came_first(rows[0], following)

    def _ask_which_came_first(self, row: Row, following: Sequence[Arc]) -> Arc | None:
        """With no dates, a log goes on from the last one. An arc begun by hand may be later."""
        imports = self._snapshot.ledger.actions_of_kind(ActionKind.IMPORT)
        by_hand = (
            arc for arc in following if not any(it.first <= arc.id <= it.last for it in imports)
        )
        arc = next(by_hand, None)
        if arc is None or self._context.glossary.says(_NEW_ARCS, "after"):
            return None
        if not self._context.glossary.says(_NEW_ARCS, "before"):
            answers = [
                means(_NEW_ARCS, "before", "they came before it"),
                means(_NEW_ARCS, "after", "they come after the campaign's own arcs"),
            ]
            said = f"the file's new arcs have no dates. Were they played before {arc.title}?"
            self._findings.ask(row.tab, row.line, said, answers)
        return arc

    def _close(self, arc: int) -> None:
        filing = Filing(arc, self._last_sessions.get(arc, 0))
        self._pending.add(EntryKind.ARC_CLOSE, payloads.ArcClose(arc=arc), filing=filing)

    # Game sessions

    def _filing(self, row: Row, arc: int, told: SessionFacts) -> Filing:
        if not row.session:
            return self._snapshot.end_of(arc)
        same = self._session_of(row, arc)
        if same is None:
            return self._open_session(arc, *self._label(row, arc), told).filing
        if same.id in self._snapshot.sessions:
            self._add_to(same, told)
        return same.filing

    def _label(self, row: Row, arc: int) -> tuple[int | None, str]:
        """The number, if the game session can have the one that the file gives, and the title."""
        number, title = session_label(row.session)
        if number in self._numbered and row.arc and self._numbered[number].arc != arc:
            # The file counts afresh in each arc.
            return None, title or f"{row.arc[:100]} {number}"
        return number, title

    def _session_of(self, row: Row, arc: int) -> Session | None:
        number, title = self._label(row, arc)
        if number is None:
            return self._titled.get((arc, match_key(title)))
        return self._numbered.get(number)

    def _absent(self, told: SessionFacts) -> set[int]:
        away = {*told.absent, *told.blank} - set(told.present)
        return {self.heroes[key] for key in map(match_key, away) if key in self.heroes}

    def _texts(self, told: SessionFacts) -> tuple[str, str]:
        """The summary and the prep."""
        if self._pending.meta.private:
            return "", joined("\n", told.summary, told.prep)
        return told.summary, told.prep

    def _open_session(
        self, arc: int, number: int | None, title: str, told: SessionFacts
    ) -> Session:
        number = self._highest + 1 if number is None else number
        summary, prep = self._texts(told)
        absent = sorted(self._absent(told))
        key = sessions.open_session(
            self._pending, number, title, absent, summary=summary, prep=prep
        )
        made = Session(id=key, number=number, arc=arc, title=title, date="", absent=())
        self._numbered[number] = made
        self._titled[arc, match_key(title)] = made
        self._last_sessions[arc] = key
        self._highest = max(self._highest, number)
        self._new_sessions += 1
        return made

    def _add_to(self, session: Session, told: SessionFacts) -> None:
        absent = self._absent(told).union(session.absent)
        more = None if len(absent) == len(session.absent) else sorted(absent)
        self._edit(session, told, *self._texts(told), absent=more)

    def update_notes(self, rows: Sequence[Row], facts: Mapping[SessionKey, SessionFacts]) -> None:
        """For game sessions with no new row: a note that was since added, or made private."""
        occasions = {(row.arc, row.session): row for row in rows} if facts else {}
        for occasion, row in occasions.items():
            arc = self._context.arc_ids.get(match_key(row.arc), self._snapshot.filing.arc)
            session = self._session_of(row, arc)
            if session is None or occasion in self.filings or occasion not in facts:
                continue
            told = facts[occasion]
            summary, prep = self._texts(told)
            # What the GM has written since is left alone.
            if self._edit(
                session, told, "" if session.summary else summary, "" if session.prep else prep
            ):
                said = f"The note of {session.label} is brought up to date."
                self._findings.notice("notes", said)

    def _edit(
        self,
        session: Session,
        told: SessionFacts,
        summary: str,
        prep: str,
        absent: list[int] | None = None,
    ) -> bool:
        """Adds to the texts, and moves what is now private to the prep. Gives whether it wrote."""
        public, _ = self._texts(told)
        secrets = [*told.withheld, told.summary]
        new_summary = session.summary
        new_prep = _extended(session.prep, prep)
        for secret in secrets:
            if secret in public or secret not in new_summary:
                continue
            rest = re.sub(rf"(?m)^{re.escape(secret)}$", "", new_summary).strip()
            if secret in rest and secret not in session.prep:
                said = f"The summary of {session.label} has words that are now marked private."
                self._findings.notice("notes", f"{said} Players can read it until you edit it.")
            new_summary = rest
            new_prep = _extended(new_prep, secret)
        new_summary = _extended(new_summary, summary)
        edit = payloads.SessionEdit(
            session=session.id,
            absent=absent,
            summary=None if new_summary == session.summary else new_summary,
            prep=None if new_prep == session.prep else new_prep,
        )
        is_a_change = edit != payloads.SessionEdit(session=session.id)
        if is_a_change:
            self._pending.add(EntryKind.SESSION_EDIT, edit, filing=session.filing)
        return is_a_change


def _extended(held: str, more: str) -> str:
    return held if more in held else clean_text(joined("\n\n", held, more), "note")


def _in_order(occasions: list[SessionKey]) -> list[SessionKey]:
    """By number, where every game session has one; otherwise as they came."""
    numbers = {it: session_label(it[1])[0] if it[1] else -1 for it in occasions}
    if None in numbers.values():
        return occasions
    return sorted(occasions, key=lambda occasion: numbers[occasion] or 0)
