"""The story: its arcs, game sessions and threads, and what was written of each."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, payloads
from tracker.model.arcs import Arc, PlannedArc, Session
from tracker.model.entries import Entry
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import match_key
from tracker.views.audience import GM, Audience
from tracker.views.threads import ThreadView, thread_views


class ArcStatus(StrEnum):
    PLANNED = "planned"
    OPEN = "open"
    CLOSED = "closed"


@dataclass(frozen=True)
class ArcView:
    arc: int
    """Its place in the story."""
    title: str
    date: str
    sessions: int
    open: bool
    status: ArcStatus
    summary: str
    prep: str
    award: Decimal | None
    """What its plan expects it to give."""
    notes: list[str]
    id: int = field(metadata=NOT_IN_JSON)

    @property
    def label(self) -> str:
        if self.status == ArcStatus.PLANNED:
            return f"Planned: {self.title}"
        return f"Arc {self.arc}: {self.title}"


def is_planned(part: object) -> bool:
    return isinstance(part, ArcView) and part.status == ArcStatus.PLANNED


@dataclass(frozen=True)
class SessionView:
    session: int
    title: str
    date: str
    arc: str | None
    absent: list[str]
    summary: str
    prep: str
    notes: list[str]
    label: str = field(metadata=NOT_IN_JSON)
    id: int = field(metadata=NOT_IN_JSON)
    arc_id: int = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class StoryView:
    arcs: list[ArcView]
    sessions: list[SessionView]
    threads: list[ThreadView]

    @property
    def written_up(self) -> list[ArcView]:
        """The arcs that have a summary, or a game session that has."""
        with_sessions = {session.arc_id for session in self.sessions if session.summary}
        return [arc for arc in self.arcs if arc.summary or arc.id in with_sessions]

    def in_order(self) -> list[ArcView | SessionView]:
        """Each arc, followed by its game sessions."""
        by_arc: dict[int, list[SessionView]] = {}
        for session in self.sessions:
            by_arc.setdefault(session.arc_id, []).append(session)
        parts: list[ArcView | SessionView] = [*by_arc.get(0, ())]
        for arc in self.arcs:
            parts += [arc, *by_arc.get(arc.id, ())]
        return parts


def story_view(snapshot: Snapshot, audience: Audience = GM, search: str = "") -> StoryView:
    """A search keeps what has all of its words, and the arc of any game session that does."""
    story = StoryView(
        arcs=arc_views(snapshot, audience),
        sessions=session_views(snapshot, audience),
        threads=thread_views(snapshot, audience, closed=True),
    )
    return _narrowed(story, search) if search.strip() else story


def _narrowed(story: StoryView, search: str) -> StoryView:
    words = [match_key(word) for word in search.split()]

    def found(*texts: str) -> bool:
        whole = "\n".join(map(match_key, texts))
        return all(word in whole for word in words)

    sessions = [it for it in story.sessions if found(it.label, it.summary, it.prep, *it.notes)]
    with_sessions = {session.arc_id for session in sessions}
    return StoryView(
        arcs=[
            arc
            for arc in story.arcs
            if arc.id in with_sessions or found(arc.label, arc.summary, arc.prep, *arc.notes)
        ],
        sessions=sessions,
        threads=[
            thread
            for thread in story.threads
            if found(thread.title, thread.summary, *thread.heroes, *(n.text for n in thread.notes))
        ],
    )


def arc_label(snapshot: Snapshot, arc: int) -> str:
    if found := snapshot.arcs.get(arc):
        return f"Arc {found.number}: {found.title}"
    return "Before the first arc" if snapshot.arcs else "So far"


def arc_views(snapshot: Snapshot, audience: Audience = GM) -> list[ArcView]:
    notes = _notes(snapshot, audience)
    arcs = snapshot.all_arcs if audience.is_gm else list(snapshot.arcs.values())
    return [
        ArcView(
            arc=number,
            title=arc.title,
            date=arc.date if isinstance(arc, Arc) else "",
            sessions=len(snapshot.sessions_in(arc.id)),
            open=_status(arc) == ArcStatus.OPEN,
            status=_status(arc),
            summary=arc.summary,
            prep=audience.gm_only(arc.prep),
            award=amounts.points(arc.award) if arc.award and audience.is_gm else None,
            notes=notes.get(arc.id, []),
            id=arc.id,
        )
        for number, arc in enumerate(arcs, 1)
    ]


def _status(arc: Arc | PlannedArc) -> ArcStatus:
    if isinstance(arc, PlannedArc):
        return ArcStatus.PLANNED
    return ArcStatus.CLOSED if arc.closed else ArcStatus.OPEN


def session_views(snapshot: Snapshot, audience: Audience = GM) -> list[SessionView]:
    notes = _notes(snapshot, audience)
    return [
        _session_view(snapshot, audience, session, notes.get(session.id, []))
        for session in snapshot.sessions.values()
    ]


def _session_view(
    snapshot: Snapshot, audience: Audience, session: Session, notes: list[str]
) -> SessionView:
    return SessionView(
        session=session.number,
        title=session.title,
        date=session.date,
        arc=snapshot.arc_title(session.arc) or None,
        absent=[snapshot.hero_name(hero) for hero in session.absent if audience.sees_hero(hero)],
        summary=session.summary,
        prep=audience.gm_only(session.prep),
        notes=notes,
        label=session.label,
        id=session.id,
        arc_id=session.arc,
    )


def _notes(snapshot: Snapshot, audience: Audience) -> dict[int, list[str]]:
    """By arc or game session, the notes of the actions that made and edited it."""
    notes: dict[int, list[str]] = {}
    for entry in snapshot.story_entries:
        if entry.note and (note := audience.redacted(entry).note):
            listed = notes.setdefault(_subject(entry), [])
            if note not in listed:
                listed.append(note)
    return notes


def _subject(entry: Entry) -> int:
    match entry.facts:
        case payloads.ArcEdit(arc=subject) | payloads.SessionEdit(session=subject):
            return subject
    return entry.id
