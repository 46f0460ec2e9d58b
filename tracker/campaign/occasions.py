"""When in the story something happened, and who was there."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model.arcs import Arc, Session
from tracker.model.entries import Filing
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.kinds import Status


class Occasion(NamedTuple):
    """What an award is for."""

    filing: Filing
    left_out: Mapping[int, str]
    """Those whom it passes over unless they are named, each with the reason."""


def filing_of(snapshot: Snapshot, arc: str | None = None, session: int | None = None) -> Filing:
    """A game session, or the end of an arc, if one is named; otherwise now."""
    chosen = None if arc is None else snapshot.arc(arc)
    if session is None:
        return snapshot.end_of(chosen.id) if chosen else snapshot.filing
    played = snapshot.session(session)
    if chosen and chosen.id != played.arc:
        raise Refusal(
            "wrong-arc",
            f"Game session {session} is not in {chosen.title}. Name only one of the two.",
        )
    return played.filing


def file_under(pending: PendingAction, hero: str, arc: str | None, session: int | None) -> None:
    """Files what the hero does in this action. It is still judged as things stand today."""
    if arc is not None or session is not None:
        pending.filing = filing_of(pending.snapshot, arc, session)
        check_joined(pending.snapshot, pending.hero(hero), pending.filing)


def check_joined(snapshot: Snapshot, hero: Hero, filing: Filing) -> None:
    if filing == snapshot.filing:
        return
    # An arc that was added late is older than the ledger, and so than anyone's joining it.
    if filing.arc in snapshot.arcs and snapshot.arcs[filing.arc].added_late:
        return
    [joined] = snapshot.settled(snapshot.ledger.fetch([hero.id]))
    if snapshot.place(filing) < snapshot.place(joined.filing) and max(filing) < hero.id:
        raise Refusal(
            "not-joined",
            f"{hero.name} had not joined by then. File it under a later arc or game session.",
        )


def occasion(snapshot: Snapshot, arc: str | None = None, session: int | None = None) -> Occasion:
    filing = filing_of(snapshot, arc, session)
    if session is not None:
        played = snapshot.session(session)
        return _now(snapshot) if is_under_way(snapshot, played) else _earlier(snapshot, played)
    if arc is not None and snapshot.arcs[filing.arc].closed:
        return whole_arc(snapshot, snapshot.arcs[filing.arc])
    return _now(snapshot)


def is_under_way(snapshot: Snapshot, session: Session) -> bool:
    return session.filing == snapshot.filing and _sessions_run_on(snapshot)


def _sessions_run_on(snapshot: Snapshot) -> bool:
    """Whether the latest game session is still the present one."""
    return bool(snapshot.open_arc or not snapshot.arcs)


def _now(snapshot: Snapshot) -> Occasion:
    latest = snapshot.sessions.get(snapshot.filing.session)
    left_out = _absentees(latest) if latest and _sessions_run_on(snapshot) else {}
    for hero in snapshot.heroes.values():
        if hero.status != Status.ACTIVE:
            left_out[hero.id] = _why_not_in_play(hero)
    return Occasion(snapshot.filing, left_out)


def _earlier(snapshot: Snapshot, played: Session) -> Occasion:
    left_out = _absentees(played)
    for hero in snapshot.heroes.values():
        if not in_play_at(snapshot, hero, played):
            left_out[hero.id] = "not in play then"
    return Occasion(played.filing, left_out)


def _absentees(session: Session) -> dict[int, str]:
    return dict.fromkeys(session.absent, f"absent from session {session.number}")


def whole_arc(snapshot: Snapshot, arc: Arc) -> Occasion:
    away = [hero for hero in snapshot.heroes.values() if not hero.played(arc.id, arc.end)]
    return Occasion(snapshot.end_of(arc.id), {hero.id: _why_not_in_play(hero) for hero in away})


def _why_not_in_play(hero: Hero) -> str:
    if hero.status == Status.ACTIVE:
        return "not in play in that arc"
    return "still in creation" if hero.creating else hero.status.value


def in_play_at(snapshot: Snapshot, hero: Hero, session: Session) -> bool:
    """One who joined during a game session was in play for it."""
    return hero.played(session.id, snapshot.session_ends[session.id])


def attended(snapshot: Snapshot, hero: Hero, sessions: Sequence[Session]) -> int:
    """How many of these game sessions the hero was at."""
    return sum(
        hero.id not in session.absent and in_play_at(snapshot, hero, session)
        for session in sessions
    )
