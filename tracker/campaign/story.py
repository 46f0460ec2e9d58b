"""Arcs, game sessions, and the campaign's own cover."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.campaign import awards
from tracker.campaign.heroes import read_fields
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import dates
from tracker.model.entries import Filing
from tracker.model.errors import Refusal
from tracker.model.story import Arc, Hero, Session
from tracker.model.text import clean_name, listing, match_key


def start_arc(pending: PendingAction, title: str) -> None:
    pending.begin("arc")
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
    return pending.add("arc", {"title": title}).id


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


def close_arc(pending: PendingAction, shares: awards.Shares | None = None) -> None:
    pending.begin("arc-close")
    snapshot, arc = pending.snapshot, arc_to_close(pending.snapshot)
    pending.lines.append(f"Arc {arc.number} ends: {arc.title}.")
    if shares:
        awards.award(pending, shares, awards.whole_arc(snapshot, arc))
        if sessions := snapshot.sessions_in(arc.id):
            present = [hero for hero in snapshot.heroes.values() if hero.played(arc.id, arc.end)]
            counts = (
                f"{hero.name} {attended(snapshot, hero, sessions)} of {len(sessions)}"
                for hero in present
            )
            pending.lines.append(f"Attendance: {listing(counts, most=40)}.")
    pending.next_row()
    pending.add("arc-close", {"arc": arc.id})


def attended(snapshot: Snapshot, hero: Hero, sessions: Sequence[Session]) -> int:
    """How many of one arc's game sessions the hero was at. One who joined during a session counts as there."""
    ends = [later.id for later in sessions[1:]] + [
        snapshot.arcs[s.arc].end if s.arc else snapshot.head.last + 1 for s in sessions[-1:]
    ]
    return sum(
        hero.id not in s.absent and hero.played(s.id, end)
        for s, end in zip(sessions, ends, strict=True)
    )


def rename_arc(pending: PendingAction, old: str, new: str) -> None:
    pending.begin("arc-edit")
    arc = pending.snapshot.arc(old)
    if (title := _free_title(pending.snapshot, new, arc.id)) == arc.title:
        raise Refusal("no-change", f"The arc is already called {title}.")
    pending.next_row()
    pending.add("arc-edit", {"arc": arc.id, "title": title})
    pending.lines.append(f"Arc {arc.number} is now {title}.")


def add_session(pending: PendingAction, title: str = "", absent: Sequence[str] = ()) -> None:
    pending.begin("session")
    number = max((session.number for session in pending.snapshot.sessions.values()), default=0) + 1
    away = _absentees(pending, absent)
    pending.next_row()
    open_session(pending, number, title.strip() and clean_name(title, "title"), away)
    pending.lines.append(f"Game session {number} is added.{_absence_text(pending, away)}")
    pending.data["session"] = number
    if (arc := pending.snapshot.latest_arc) and arc.closed:
        pending.notices.append(
            f"No arc is open, so it is filed under {arc.title}. If it begins a new arc, undo and start that."
        )


def open_session(
    pending: PendingAction, number: int, title: str = "", absent: Sequence[int] = ()
) -> int:
    pending.filing = Filing(pending.filing.arc, pending.next_id)
    return pending.add("session", {"number": number, "title": title, "absent": list(absent)}).id


def edit_session(
    pending: PendingAction,
    number: int,
    *,
    title: str | None = None,
    date: str = "",
    absent: Sequence[str] = (),
    present: Sequence[str] = (),
) -> None:
    pending.begin("session-edit")
    session = pending.snapshot.session(number)
    away = sorted({*session.absent, *_absentees(pending, absent)} - {*_absentees(pending, present)})
    asked: dict[str, Any] = {
        "title": session.title if title is None else title.strip() and clean_name(title, "title"),
        "date": dates.parse(date) if date else session.date,
        "absent": tuple(away),
    }
    if not (
        changes := {key: value for key, value in asked.items() if value != getattr(session, key)}
    ):
        raise Refusal(
            "no-change",
            f"That changes nothing about game session {number}. Give a title, date or absence.",
        )
    pending.next_row()
    pending.add("session-edit", {"session": session.id, **changes}, filing=session.filing)
    pending.lines.append(f"Game session {number} is updated.{_absence_text(pending, away)}")


def _absentees(pending: PendingAction, names: Sequence[str]) -> list[int]:
    return sorted({pending.hero(name).id for name in names})


def _absence_text(pending: PendingAction, absent: Sequence[int]) -> str:
    return f" Absent: {listing(map(pending.snapshot.hero_name, absent))}." if absent else ""


def edit_campaign(
    pending: PendingAction, title: str | None = None, fields: Mapping[str, str] | None = None
) -> None:
    pending.begin("campaign")
    cover, facts = pending.snapshot.cover, dict[str, Any]()
    if title is not None and (title := clean_name(title, "title")) != cover.title:
        facts["title"] = title
    typed = read_fields(pending.rules, fields or {}, campaign=True)
    if changed := {key: text for key, text in typed.items() if text != cover.fields.get(key, "")}:
        facts["fields"] = changed
    if not facts:
        raise Refusal(
            "no-change", "That changes nothing about the campaign. Give a new title or field."
        )
    pending.next_row()
    pending.add("campaign", facts)
    pending.lines.append(f"{facts.get('title', cover.title)} is updated.")
