"""Arcs, planned arcs and game sessions, folded from the entries that stand.

The id of each is that of the entry that brought it in. Its place in the story is another fact.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from tracker.model import payloads
from tracker.model.entries import STILL, Entry, Filing

T = TypeVar("T")


class Arc(NamedTuple):
    id: int
    number: int
    """Its place in the story."""
    title: str
    date: str
    end: int = STILL
    former_titles: tuple[str, ...] = ()
    summary: str = ""
    prep: str = ""
    award: int | None = None
    """What its plan expected it to give."""
    added_late: bool = False
    """Whether it was played before the arcs that were already there."""

    @property
    def closed(self) -> bool:
        return self.end != STILL


class PlannedArc(NamedTuple):
    """It is a type of its own so that nothing can be filed under it, or shown by mistake."""

    id: int
    title: str
    summary: str = ""
    prep: str = ""
    award: int | None = None


class Arcs(NamedTuple):
    """Each in story order, by id."""

    begun: dict[int, Arc]
    planned: dict[int, PlannedArc]


class Session(NamedTuple):
    id: int
    number: int
    arc: int
    title: str
    date: str
    absent: tuple[int, ...]
    summary: str = ""
    prep: str = ""

    @property
    def filing(self) -> Filing:
        return Filing(self.arc, self.id)

    @property
    def label(self) -> str:
        return f"Session {self.short_label}"

    @property
    def short_label(self) -> str:
        return f"{self.number}: {self.title}" if self.title else str(self.number)


def fold_arcs(entries: Iterable[Entry]) -> Arcs:
    begun: dict[int, Arc] = {}
    planned: dict[int, PlannedArc] = {}
    for entry in entries:
        match entry.facts:
            case payloads.NewArc() as new:
                begun[entry.id] = _new_arc(entry, new, planned.pop(new.plan, None))
                begun = _moved(begun, entry.id, new.before) if new.before else begun
            case payloads.ArcClose(arc=key) if key in begun:
                begun[key] = begun[key]._replace(end=entry.id)
            case payloads.ArcPlan() as plan:
                planned[entry.id] = PlannedArc(
                    entry.id, plan.title, prep=plan.prep, award=plan.award
                )
            case payloads.ArcDrop(arc=key):
                planned.pop(key, None)
            case payloads.ArcEdit() as edit if edit.arc in begun:
                begun[edit.arc] = _arc_after(begun[edit.arc], edit)
                begun = _moved(begun, edit.arc, edit.before)
            case payloads.ArcEdit() as edit if edit.arc in planned:
                planned[edit.arc] = _edited(planned[edit.arc], edit)
                planned = _moved(planned, edit.arc, edit.before)
    numbered = {arc.id: arc._replace(number=number) for number, arc in enumerate(begun.values(), 1)}
    return Arcs(begun=numbered, planned=planned)


def _new_arc(entry: Entry, new: payloads.NewArc, plan: PlannedArc | None) -> Arc:
    plan = plan or PlannedArc(id=0, title="")
    return Arc(
        id=entry.id,
        number=0,
        title=new.title,
        date=entry.date,
        summary=plan.summary,
        prep=plan.prep,
        award=plan.award,
        added_late=bool(new.before),
    )


def _arc_after(arc: Arc, edit: payloads.ArcEdit) -> Arc:
    if edit.title is not None:
        arc = arc._replace(former_titles=(*arc.former_titles, arc.title))
    return _edited(arc, edit)


AnyArc = TypeVar("AnyArc", Arc, PlannedArc)


def _edited(arc: AnyArc, edit: payloads.ArcEdit) -> AnyArc:
    return arc._replace(
        title=kept_unless(edit.title, arc.title),
        summary=kept_unless(edit.summary, arc.summary),
        prep=kept_unless(edit.prep, arc.prep),
        award=kept_unless(edit.award, arc.award) or None,
    )


def kept_unless(new: T | None, old: T) -> T:
    return old if new is None else new


def _moved(arcs: dict[int, T], key: int, before: int | None) -> dict[int, T]:
    """It goes last if `before` is not among them, and stays where it is if that is None."""
    if before is None:
        return arcs
    order = [other for other in arcs if other != key]
    order.insert(order.index(before) if before in order else len(order), key)
    return {each: arcs[each] for each in order}


def fold_sessions(entries: Iterable[Entry], arcs: Mapping[int, Arc]) -> dict[int, Session]:
    """In story order: by arc, and within an arc by number."""
    sessions: dict[int, Session] = {}
    for entry in entries:
        match entry.facts:
            case payloads.NewSession() as new:
                sessions[entry.id] = _new_session(entry, new)
            case payloads.SessionEdit() as edit if edit.session in sessions:
                sessions[edit.session] = _session_after(sessions[edit.session], edit)

    def place(session: Session) -> tuple[int, int]:
        return arcs[session.arc].number if session.arc in arcs else 0, session.number

    return {session.id: session for session in sorted(sessions.values(), key=place)}


def _new_session(entry: Entry, new: payloads.NewSession) -> Session:
    return Session(
        id=entry.id,
        number=new.number,
        arc=entry.arc,
        title=new.title,
        date=entry.date,
        absent=tuple(new.absent),
        summary=new.summary,
        prep=new.prep,
    )


def _session_after(session: Session, edit: payloads.SessionEdit) -> Session:
    return session._replace(
        title=kept_unless(edit.title, session.title),
        date=kept_unless(edit.date, session.date),
        absent=session.absent if edit.absent is None else tuple(edit.absent),
        summary=kept_unless(edit.summary, session.summary),
        prep=kept_unless(edit.prep, session.prep),
    )
