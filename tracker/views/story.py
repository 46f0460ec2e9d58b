"""The story: arcs, their game sessions, and what came of each."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from tracker.campaign.snapshot import Snapshot, Totals
from tracker.campaign.story import attended
from tracker.campaign.summaries import summary
from tracker.model import amounts
from tracker.model.entries import Filing
from tracker.model.results import NOT_IN_JSON
from tracker.model.story import Arc, Hero, Session
from tracker.views.audience import GM, Audience

SHARES = 120
"""The most shares of awards that are described for one arc or game session."""


@dataclass(frozen=True)
class ArcView:
    arc: int
    title: str
    date: str
    sessions: int
    open: bool
    id: int = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class SessionView:
    session: int
    title: str
    date: str
    arc: str | None
    absent: list[str]
    label: str = field(metadata=NOT_IN_JSON)
    id: int = field(metadata=NOT_IN_JSON)
    arc_id: int = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class Gain:
    """What one hero made of one arc."""

    hero: int
    name: str
    earned: Decimal
    spent: Decimal
    attended: int
    sessions: int


@dataclass(frozen=True)
class AwardLine:
    text: str
    note: str


def arc_label(snapshot: Snapshot, arc: int) -> str:
    if found := snapshot.arcs.get(arc):
        return f"Arc {found.number}: {found.title}"
    return "Before the first arc" if snapshot.arcs else "So far"


def arc_views(snapshot: Snapshot) -> list[ArcView]:
    return [
        ArcView(
            arc=arc.number,
            title=arc.title,
            date=arc.date,
            sessions=len(snapshot.sessions_in(arc.id)),
            open=not arc.closed,
            id=arc.id,
        )
        for arc in snapshot.arcs.values()
    ]


def session_views(snapshot: Snapshot, audience: Audience = GM) -> list[SessionView]:
    return [session_view(snapshot, session, audience) for session in snapshot.sessions.values()]


def session_view(snapshot: Snapshot, session: Session, audience: Audience = GM) -> SessionView:
    return SessionView(
        session=session.number,
        title=session.title,
        date=session.date,
        arc=snapshot.arc_title(session.arc) or None,
        absent=[snapshot.hero_name(hero) for hero in session.absent if audience.sees_hero(hero)],
        label=session.label,
        id=session.id,
        arc_id=session.arc,
    )


def present_at(snapshot: Snapshot, session: Session) -> list[Hero]:
    return [hero for hero in snapshot.heroes.values() if attended(snapshot, hero, [session])]


def gains(snapshot: Snapshot, arc: Arc | None, audience: Audience = GM) -> list[Gain]:
    """For each hero who had a part in the arc; or with None, in the time before the first."""
    key = arc.id if arc else 0
    totals = snapshot.gains_in(key)
    sessions = snapshot.sessions_in(key)
    return [
        Gain(
            hero=hero.id,
            name=hero.name,
            earned=amounts.points(totals.get(hero.id, Totals()).earned),
            spent=amounts.points(totals.get(hero.id, Totals()).spent),
            attended=attended(snapshot, hero, sessions),
            sessions=len(sessions),
        )
        for hero in audience.heroes(snapshot)
        if hero.id in totals or arc is None or hero.played(arc.id, arc.end)
    ]


def awards_under(snapshot: Snapshot, filing: Filing) -> list[AwardLine]:
    """For the GM: the latest awards of an arc, or of one of its game sessions."""
    found = snapshot.ledger.awards_filed(snapshot.heroes, snapshot.rules.book.pools, filing, SHARES)
    runs = [list(run) for _, run in groupby(snapshot.settled(found), lambda entry: entry.action)]
    return [AwardLine(text=summary(snapshot, shares), note=shares[0].note) for shares in runs]
