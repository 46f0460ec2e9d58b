"""Threads, with their notes and how long each has been left alone."""

from bisect import bisect_right
from dataclasses import dataclass, field

from tracker.campaign.snapshot import Place, Snapshot
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import counted
from tracker.model.threads import Thread, ThreadNote
from tracker.views.audience import GM, Audience


@dataclass(frozen=True)
class NoteView:
    text: str
    date: str
    session: int | None
    private: bool
    arc_id: int = field(metadata=NOT_IN_JSON)

    @property
    def when(self) -> str:
        return self.date if self.session is None else f"Session {self.session}"


@dataclass(frozen=True)
class ThreadView:
    title: str
    open: bool
    private: bool
    heroes: list[str]
    summary: str
    notes: list[NoteView]
    idle: int
    """Game sessions played since it was opened, or since its last note."""
    id: int = field(metadata=NOT_IN_JSON)
    arc_id: int = field(metadata=NOT_IN_JSON)
    """The arc in which it was opened."""
    closed_in: int | None = field(metadata=NOT_IN_JSON)

    @property
    def age(self) -> str:
        if not self.open:
            return "closed"
        return f"{counted(self.idle, 'session')} ago" if self.idle else "this session"


def thread_views(
    snapshot: Snapshot, audience: Audience = GM, closed: bool = False
) -> list[ThreadView]:
    """The open threads; and with `closed`, the rest after them."""
    played = [snapshot.place(session.filing) for session in snapshot.sessions.values()]
    views = [
        _view(snapshot, audience, thread, played)
        for thread in snapshot.threads.values()
        if audience.sees_secret(thread.private) and (closed or thread.closed_at is None)
    ]
    return sorted(views, key=lambda view: not view.open)


def _view(
    snapshot: Snapshot, audience: Audience, thread: Thread, played: list[Place]
) -> ThreadView:
    notes = [note for note in thread.notes if audience.sees_secret(note.private)]
    notes.sort(key=lambda note: snapshot.place(note.filing))
    touched = max(map(snapshot.place, (thread.filing, *(note.filing for note in notes))))
    return ThreadView(
        title=thread.title,
        open=thread.closed_at is None,
        private=thread.private,
        heroes=[snapshot.heroes[hero].name for hero in thread.heroes if hero in snapshot.heroes],
        summary=thread.summary,
        notes=[_note(snapshot, note) for note in notes],
        idle=len(played) - bisect_right(played, touched),
        id=thread.id,
        arc_id=thread.filing.arc,
        closed_in=thread.closed_at.arc if thread.closed_at else None,
    )


def _note(snapshot: Snapshot, note: ThreadNote) -> NoteView:
    session = snapshot.sessions.get(note.filing.session)
    return NoteView(
        text=note.text,
        date=note.date,
        session=session.number if session else None,
        private=note.private,
        arc_id=note.filing.arc,
    )
