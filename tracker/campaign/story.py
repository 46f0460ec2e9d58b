"""Arcs, game sessions, and the campaign's own cover."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.campaign import awards
from tracker.campaign.books import Books
from tracker.campaign.heroes import read_fields
from tracker.campaign.pen import Pen
from tracker.model import dates
from tracker.model.entries import Filing
from tracker.model.errors import Refusal
from tracker.model.story import Arc, Hero, Session
from tracker.model.text import clean_name, folded, listing


def start_arc(pen: Pen, title: str) -> None:
    pen.begin("arc")
    if still_open := pen.books.open_arc:
        raise Refusal("arc-open", f"{still_open.title} is still open, and one arc runs at a time. Close it first.")
    title = _free_title(pen.books, title)
    pen.next_row()
    open_arc(pen, title)
    pen.lines.append(f"Arc {len(pen.books.arcs) + 1} begins: {title}.")


def open_arc(pen: Pen, title: str) -> int:
    pen.filing = Filing(pen.next_id)
    return pen.add("arc", {"title": title}).id


def _free_title(books: Books, title: str, own: int = 0) -> str:
    title = clean_name(title, "title")
    for arc in books.arcs.values():
        if folded(arc.title) == folded(title) and arc.id != own:
            raise Refusal("name-taken", f"Arc {arc.number} is already called {arc.title}. Choose another title.")
    return title


def arc_to_close(books: Books) -> Arc:
    if books.open_arc is None:
        raise Refusal("no-open-arc", "No arc is open, so none can close. Start one first.")
    return books.open_arc


def close_arc(pen: Pen, shares: awards.Shares | None = None) -> None:
    pen.begin("arc-close")
    books, arc = pen.books, arc_to_close(pen.books)
    pen.lines.append(f"Arc {arc.number} ends: {arc.title}.")
    if shares:
        awards.award(pen, shares, awards.whole_arc(books, arc))
        if sessions := books.sessions_in(arc.id):
            present = [hero for hero in books.heroes.values() if hero.played(arc.id, arc.end)]
            counts = (f"{hero.name} {attended(books, hero, sessions)} of {len(sessions)}" for hero in present)
            pen.lines.append(f"Attendance: {listing(counts, most=40)}.")
    pen.next_row()
    pen.add("arc-close", {"arc": arc.id})


def attended(books: Books, hero: Hero, sessions: Sequence[Session]) -> int:
    """How many of one arc's game sessions the hero was at. One who joined during a session counts as there."""
    ends = [later.id for later in sessions[1:]] + [
        books.arcs[s.arc].end if s.arc else books.head.last + 1 for s in sessions[-1:]
    ]
    return sum(hero.id not in s.absent and hero.played(s.id, end) for s, end in zip(sessions, ends, strict=True))


def rename_arc(pen: Pen, old: str, new: str) -> None:
    pen.begin("arc-edit")
    arc = pen.books.arc(old)
    if (title := _free_title(pen.books, new, arc.id)) == arc.title:
        raise Refusal("no-change", f"The arc is already called {title}.")
    pen.next_row()
    pen.add("arc-edit", {"arc": arc.id, "title": title})
    pen.lines.append(f"Arc {arc.number} is now {title}.")


def add_session(pen: Pen, title: str = "", absent: Sequence[str] = ()) -> None:
    pen.begin("session")
    number = max((session.number for session in pen.books.sessions.values()), default=0) + 1
    away = _absentees(pen, absent)
    pen.next_row()
    open_session(pen, number, title.strip() and clean_name(title, "title"), away)
    pen.lines.append(f"Game session {number} is added.{_absence_text(pen, away)}")
    pen.data["session"] = number
    if (arc := pen.books.latest_arc) and arc.closed:
        pen.notices.append(
            f"No arc is open, so it is filed under {arc.title}. If it begins a new arc, undo and start that."
        )


def open_session(pen: Pen, number: int, title: str = "", absent: Sequence[int] = ()) -> int:
    pen.filing = Filing(pen.filing.arc, pen.next_id)
    return pen.add("session", {"number": number, "title": title, "absent": list(absent)}).id


def edit_session(
    pen: Pen,
    number: int,
    *,
    title: str | None = None,
    date: str = "",
    absent: Sequence[str] = (),
    present: Sequence[str] = (),
) -> None:
    pen.begin("session-edit")
    session = pen.books.session(number)
    away = sorted({*session.absent, *_absentees(pen, absent)} - {*_absentees(pen, present)})
    asked: dict[str, Any] = {
        "title": session.title if title is None else title.strip() and clean_name(title, "title"),
        "date": dates.parse(date) if date else session.date,
        "absent": tuple(away),
    }
    if not (changes := {key: value for key, value in asked.items() if value != getattr(session, key)}):
        raise Refusal("no-change", f"That changes nothing about game session {number}. Give a title, date or absence.")
    pen.next_row()
    pen.add("session-edit", {"session": session.id, **changes}, filing=session.filing)
    pen.lines.append(f"Game session {number} is updated.{_absence_text(pen, away)}")


def _absentees(pen: Pen, names: Sequence[str]) -> list[int]:
    return sorted({pen.hero(name).id for name in names})


def _absence_text(pen: Pen, absent: Sequence[int]) -> str:
    return f" Absent: {listing(map(pen.books.hero_name, absent))}." if absent else ""


def edit_campaign(pen: Pen, title: str | None = None, fields: Mapping[str, str] | None = None) -> None:
    pen.begin("campaign")
    cover, facts = pen.books.cover, dict[str, Any]()
    if title is not None and (title := clean_name(title, "title")) != cover.title:
        facts["title"] = title
    typed = read_fields(pen.rules, fields or {}, campaign=True)
    if changed := {key: text for key, text in typed.items() if text != cover.fields.get(key, "")}:
        facts["fields"] = changed
    if not facts:
        raise Refusal("no-change", "That changes nothing about the campaign. Give a new title or field.")
    pen.next_row()
    pen.add("campaign", facts)
    pen.lines.append(f"{facts.get('title', cover.title)} is updated.")
