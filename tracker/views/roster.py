"""The heroes who can be ticked: for an award, or as present at a game session."""

from dataclasses import dataclass

from tracker.campaign import occasions
from tracker.campaign.snapshot import Snapshot
from tracker.model.arcs import Arc, Session
from tracker.model.heroes import Hero
from tracker.model.kinds import Status
from tracker.model.text import counted


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    player: str
    left_out: str = ""
    """Why they are not counted in unless someone says so."""
    can_join: bool = True
    """False for one who is not in play."""


def award_roster(snapshot: Snapshot, occasion: occasions.Occasion) -> list[Member]:
    """A retired hero is listed only for a time when they were in play."""
    left_out = occasion.left_out
    return [
        Member(
            id=hero.id,
            name=hero.name,
            player=hero.player,
            left_out=left_out.get(hero.id, ""),
            can_join=hero.status == Status.ACTIVE or hero.id not in left_out,
        )
        for hero in snapshot.heroes.values()
        if not (hero.retired and hero.id in left_out)
    ]


def session_roster(snapshot: Snapshot, session: Session | None = None) -> list[Member]:
    """Those in play at a game session; or with none, at the next."""
    absent = session.absent if session else ()

    def is_in_play(hero: Hero) -> bool:
        if session is None:
            return hero.status == Status.ACTIVE
        return occasions.in_play_at(snapshot, hero, session)

    return [
        Member(
            id=hero.id,
            name=hero.name,
            player=hero.player,
            left_out="absent" if hero.id in absent else "",
        )
        for hero in snapshot.heroes.values()
        if is_in_play(hero) or hero.id in absent
    ]


def attendance(snapshot: Snapshot, hero: int, arc: Arc) -> str:
    sessions = snapshot.sessions_in(arc.id)
    if not sessions:
        return ""
    attended = occasions.attended(snapshot, snapshot.heroes[hero], sessions)
    return f"at {attended} of {counted(len(sessions), 'session')}"
