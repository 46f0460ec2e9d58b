"""Game sessions: adding one, and correcting or writing it up afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.campaign.pending import PendingAction
from tracker.model import dates, payloads
from tracker.model.entries import Filing
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import ActionKind, EntryKind, Status
from tracker.model.text import clean_text, listing, new_text, optional_name


@dataclass(frozen=True)
class SessionAdded:
    session: int


def add_session(
    pending: PendingAction,
    title: str = "",
    absent: Sequence[str] = (),
    *,
    present: Sequence[str] = (),
    summary: str = "",
    prep: str = "",
) -> SessionAdded:
    """If any hero is named as `present`, everyone else in play is absent."""
    pending.begin(ActionKind.SESSION)
    snapshot = pending.snapshot
    number = max((session.number for session in snapshot.sessions.values()), default=0) + 1
    playing = [hero.id for hero in snapshot.heroes.values() if hero.status == Status.ACTIVE]
    away = _absentees(pending, playing if present else (), absent, present)
    pending.next_row()
    open_session(pending, number, optional_name(title, "title"), away, summary=summary, prep=prep)
    pending.lines.append(f"Game session {number} is added.{_absence_text(pending, away)}")
    if snapshot.latest_arc and not snapshot.open_arc:
        pending.notices.append(
            f"No arc is open, so it is filed under {snapshot.latest_arc.title}. "
            "If it begins a new arc, undo and start that."
        )
    return SessionAdded(number)


def open_session(
    pending: PendingAction,
    number: int,
    title: str = "",
    absent: Sequence[int] = (),
    *,
    summary: str = "",
    prep: str = "",
) -> int:
    new = payloads.NewSession(
        number=number,
        title=title,
        absent=list(absent),
        summary=clean_text(summary, "summary"),
        prep=clean_text(prep, "prep"),
    )
    pending.filing = Filing(pending.filing.arc, pending.next_id)
    return pending.add(EntryKind.SESSION, new).id


def edit_session(
    pending: PendingAction,
    number: int,
    *,
    title: str | None = None,
    date: str = "",
    absent: Sequence[str] = (),
    present: Sequence[str] = (),
    summary: str | None = None,
    prep: str | None = None,
) -> None:
    """None leaves a thing as it is. A note alone is change enough."""
    pending.begin(ActionKind.SESSION_EDIT)
    session = pending.snapshot.session(number)
    away = _absentees(pending, session.absent, absent, present)
    title = session.title if title is None else optional_name(title, "title")
    day = dates.parse(date) if date else session.date
    edit = payloads.SessionEdit(
        session=session.id,
        title=None if title == session.title else title,
        date=None if day == session.date else day,
        absent=None if tuple(away) == session.absent else away,
        summary=new_text(summary, session.summary, "summary"),
        prep=new_text(prep, session.prep, "prep"),
    )
    if edit == payloads.SessionEdit(session=session.id) and not pending.meta.note:
        raise Refusal(
            "no-change",
            f"That changes nothing about game session {number}. "
            "Give a title, date, absence, summary or prep.",
        )
    pending.next_row()
    pending.add(EntryKind.SESSION_EDIT, edit, filing=session.filing)
    absences = "" if edit.absent is None else _absence_text(pending, away)
    pending.lines.append(f"Game session {number} is updated.{absences}")


def _absentees(
    pending: PendingAction, so_far: Sequence[int], absent: Sequence[str], present: Sequence[str]
) -> list[int]:
    away = pending.hero_ids(absent)
    there = pending.hero_ids(present)
    for hero in away & there:
        raise Misuse(f"{pending.heroes[hero].name} is both present and absent. Choose one.")
    return sorted({*so_far, *away} - there)


def _absence_text(pending: PendingAction, absent: Sequence[int]) -> str:
    return f" Absent: {listing(map(pending.snapshot.hero_name, absent))}." if absent else ""
