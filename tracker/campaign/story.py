"""Arcs, game sessions, and the campaign's own cover."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tracker.campaign import awards
from tracker.campaign.heroes import changed_fields
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import dates, payloads
from tracker.model.entries import Filing
from tracker.model.errors import Refusal
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.story import Arc, Hero, Session
from tracker.model.text import clean_name, listing, match_key, optional_name


@dataclass(frozen=True)
class SessionAdded:
    session: int


def start_arc(pending: PendingAction, title: str) -> None:
    pending.begin(ActionKind.ARC)
    if still_open := pending.snapshot.open_arc:
        raise Refusal(
            "arc-open",
            f"{still_open.title} is still open, and one arc runs at a time. Close it first.",
        )
    title = _free_title(pending.snapshot, title)
    pending.next_row()
    open_arc(pending, title)
    pending.lines.append(f"Arc {len(pending.snapshot.arcs) + 1} begins: {title}.")


def open_arc(pending: PendingAction, title: str) -> int:
    pending.filing = Filing(pending.next_id)
    return pending.add(EntryKind.ARC, payloads.NewArc(title=title)).id


def _free_title(snapshot: Snapshot, title: str, own: int = 0) -> str:
    title = clean_name(title, "title")
    for arc in snapshot.arcs.values():
        if match_key(arc.title) == match_key(title) and arc.id != own:
            raise Refusal(
                "name-taken",
                f"Arc {arc.number} is already called {arc.title}. Choose another title.",
            )
    return title


def arc_to_close(snapshot: Snapshot) -> Arc:
    if snapshot.open_arc is None:
        raise Refusal("no-open-arc", "No arc is open, so none can close. Start one first.")
    return snapshot.open_arc


def close_arc(pending: PendingAction, shares: awards.Shares | None = None) -> awards.Awarded | None:
    pending.begin(ActionKind.ARC_CLOSE)
    arc = arc_to_close(pending.snapshot)
    pending.lines.append(f"Arc {arc.number} ends: {arc.title}.")
    awarded = None
    if shares:
        awarded = awards.award(pending, shares, awards.whole_arc(pending.snapshot, arc))
        _tell_attendance(pending, arc)
    pending.add_row(EntryKind.ARC_CLOSE, payloads.ArcClose(arc=arc.id))
    return awarded


def _tell_attendance(pending: PendingAction, arc: Arc) -> None:
    snapshot = pending.snapshot
    if sessions := snapshot.sessions_in(arc.id):
        counts = (
            f"{hero.name} {attended(snapshot, hero, sessions)} of {len(sessions)}"
            for hero in snapshot.heroes.values()
            if hero.played(arc.id, arc.end)
        )
        pending.lines.append(f"Attendance: {listing(counts, most=40)}.")


def attended(snapshot: Snapshot, hero: Hero, sessions: Sequence[Session]) -> int:
    """How many of these game sessions the hero was at. One who joined during it was there."""
    return sum(
        hero.id not in session.absent
        and hero.played(session.id, awards.session_end(snapshot, session))
        for session in sessions
    )


def rename_arc(pending: PendingAction, old: str, new: str) -> None:
    pending.begin(ActionKind.ARC_EDIT)
    arc = pending.snapshot.arc(old)
    title = _free_title(pending.snapshot, new, arc.id)
    if title == arc.title:
        raise Refusal("no-change", f"The arc is already called {title}.")
    pending.add_row(EntryKind.ARC_EDIT, payloads.ArcEdit(arc=arc.id, title=title))
    pending.lines.append(f"Arc {arc.number} is now {title}.")


def add_session(
    pending: PendingAction, title: str = "", absent: Sequence[str] = ()
) -> SessionAdded:
    pending.begin(ActionKind.SESSION)
    snapshot = pending.snapshot
    number = max((session.number for session in snapshot.sessions.values()), default=0) + 1
    away = sorted(_ids(pending, absent))
    pending.next_row()
    open_session(pending, number, optional_name(title, "title"), away)
    pending.lines.append(f"Game session {number} is added.{_absence_text(pending, away)}")
    if snapshot.latest_arc and not snapshot.open_arc:
        pending.notices.append(
            f"No arc is open, so it is filed under {snapshot.latest_arc.title}. "
            "If it begins a new arc, undo and start that."
        )
    return SessionAdded(number)


def open_session(
    pending: PendingAction, number: int, title: str = "", absent: Sequence[int] = ()
) -> int:
    pending.filing = Filing(pending.filing.arc, pending.next_id)
    new = payloads.NewSession(number=number, title=title, absent=list(absent))
    return pending.add(EntryKind.SESSION, new).id


def edit_session(
    pending: PendingAction,
    number: int,
    *,
    title: str | None = None,
    date: str = "",
    absent: Sequence[str] = (),
    present: Sequence[str] = (),
) -> None:
    pending.begin(ActionKind.SESSION_EDIT)
    session = pending.snapshot.session(number)
    away = sorted({*session.absent, *_ids(pending, absent)} - _ids(pending, present))
    title = session.title if title is None else optional_name(title, "title")
    day = dates.parse(date) if date else session.date
    edit = payloads.SessionEdit(
        session=session.id,
        title=None if title == session.title else title,
        date=None if day == session.date else day,
        absent=None if tuple(away) == session.absent else away,
    )
    if edit == payloads.SessionEdit(session=session.id):
        raise Refusal(
            "no-change",
            f"That changes nothing about game session {number}. Give a title, date or absence.",
        )
    pending.next_row()
    pending.add(EntryKind.SESSION_EDIT, edit, filing=session.filing)
    pending.lines.append(f"Game session {number} is updated.{_absence_text(pending, away)}")


def _ids(pending: PendingAction, names: Sequence[str]) -> set[int]:
    return {pending.hero(name).id for name in names}


def _absence_text(pending: PendingAction, absent: Sequence[int]) -> str:
    return f" Absent: {listing(map(pending.snapshot.hero_name, absent))}." if absent else ""


def edit_campaign(
    pending: PendingAction, title: str | None = None, fields: Mapping[str, str] | None = None
) -> None:
    pending.begin(ActionKind.CAMPAIGN)
    cover = pending.snapshot.cover
    title = cover.title if title is None else clean_name(title, "title")
    change = payloads.Cover(
        title=None if title == cover.title else title,
        fields=changed_fields(pending.rules, fields or {}, cover.fields, campaign=True),
    )
    if change == payloads.Cover():
        raise Refusal(
            "no-change", "That changes nothing about the campaign. Give a new title or field."
        )
    pending.add_row(EntryKind.CAMPAIGN, change)
    pending.lines.append(f"{title} is updated.")
