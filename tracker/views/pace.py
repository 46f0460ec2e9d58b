"""Who is behind, why, and where each will be some arcs from now."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, islice

from tracker.campaign.occasions import in_play_at
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, bounds
from tracker.model.errors import Misuse
from tracker.model.heroes import Hero
from tracker.model.kinds import Status
from tracker.model.results import IF_GIVEN, NOT_IN_JSON
from tracker.model.text import counted, listing
from tracker.planning.forecast import coming_awards
from tracker.rules.ruleset import Ruleset
from tracker.views.levels import progress

ARCS_AHEAD = 5
CHARTED = 12
"""How many of the latest arcs the chart shows."""


@dataclass(frozen=True)
class HeroPace:
    """The figures are of the main pool."""

    name: str
    earned: Decimal
    behind: Decimal
    """How much less that is than the most that anyone has earned."""
    per_arc: Decimal | None
    """The mean of the last three closed arcs that they were in, if there are any."""
    attended: int
    sessions: int
    """The game sessions for which they were in play."""
    arcs_missed: int
    """The arcs in which they had no part."""
    forecast: Decimal
    """What they will have earned in all."""
    forecast_level: int | None = field(metadata=IF_GIVEN)
    why: str
    """What accounts for being behind."""
    chart: list[Decimal] = field(metadata=NOT_IN_JSON)
    """What they had earned, or will have, at the end of each arc of the chart."""
    id: int = field(metadata=NOT_IN_JSON)

    @property
    def per_arc_text(self) -> str:
        return "–" if self.per_arc is None else f"{self.per_arc:,}"

    @property
    def forecast_text(self) -> str:
        if self.forecast_level is None:
            return f"{self.forecast:,}"
        return f"{self.forecast:,} (level {self.forecast_level})"


@dataclass(frozen=True)
class PaceView:
    arcs: int
    """How far the forecast looks ahead. An open arc is the first of them."""
    heroes: list[HeroPace]
    pool: str = field(metadata=NOT_IN_JSON)
    chart_arcs: list[int] = field(metadata=NOT_IN_JSON)
    """The numbers of the arcs in the chart. The last `arcs` of them are the forecast."""
    planned: list[str] = field(metadata=NOT_IN_JSON)
    """Each coming arc whose expected award is counted, with that award."""

    @property
    def caveat(self) -> str:
        planned = listing(self.planned, most=3)
        return f"The forecast counts the award planned for {planned}." if planned else ""


def pace_view(snapshot: Snapshot, arcs: int = ARCS_AHEAD) -> PaceView:
    """For the GM: it tells of planned arcs."""
    if not 0 <= arcs <= bounds.ARCS_AHEAD:
        raise Misuse(f"A forecast looks from 0 to {bounds.ARCS_AHEAD} arcs ahead.")
    heroes = [hero for hero in snapshot.heroes.values() if hero.status == Status.ACTIVE]
    snapshot.read_all_sums()
    snapshot.read_earnings([hero.id for hero in heroes])
    leader = max(heroes, key=lambda hero: snapshot.totals(hero).earned, default=None)
    closed = [arc.id for arc in snapshot.arcs.values() if arc.closed]
    charted = closed[-CHARTED:]
    return PaceView(
        arcs=arcs,
        heroes=[_hero_pace(snapshot, hero, leader or hero, charted, arcs) for hero in heroes],
        pool=snapshot.rules.pool_name(snapshot.rules.main_pool),
        chart_arcs=list(range(len(closed) - len(charted) + 1, len(closed) + arcs + 1)),
        planned=[
            f"{arc.title} ({amounts.shown(arc.award)})"
            for arc in snapshot.coming_arcs[:arcs]
            if arc.award
        ],
    )


def _hero_pace(
    snapshot: Snapshot, hero: Hero, leader: Hero, charted: list[int], arcs: int
) -> HeroPace:
    earned = snapshot.totals(hero).earned
    most = snapshot.totals(leader).earned
    pace = snapshot.pace(hero)
    in_play = [it for it in snapshot.sessions.values() if in_play_at(snapshot, hero, it)]
    absences = Counter(session.arc for session in in_play if hero.id in session.absent)
    by_arc = snapshot.earned_by_arc(hero)
    missed = {
        arc.id
        for arc in snapshot.arcs.values()
        if arc.id not in by_arc and not hero.played(arc.id, arc.end)
    }
    awards = islice(coming_awards(pace, snapshot.expected_awards), arcs)
    ahead = list(accumulate(awards, initial=Fraction(earned)))
    so_far = _running_totals(snapshot, hero, earned, charted)
    return HeroPace(
        name=hero.name,
        earned=amounts.points(earned),
        behind=amounts.points(most - earned),
        per_arc=None if pace is None else amounts.points(round(pace)),
        attended=len(in_play) - absences.total(),
        sessions=len(in_play),
        arcs_missed=len(missed),
        forecast=amounts.points(round(ahead[-1])),
        forecast_level=_level(snapshot.rules, round(ahead[-1])),
        why=_why(snapshot, hero, leader, missed, absences) if earned < most else "",
        chart=[amounts.points(total) for total in (*so_far, *map(round, ahead[1:]))],
        id=hero.id,
    )


def _level(rules: Ruleset, earned: int) -> int | None:
    way = progress(rules, earned) if rules.level_pool == rules.main_pool else None
    return way.level if way else None


def _running_totals(snapshot: Snapshot, hero: Hero, earned: int, charted: list[int]) -> list[int]:
    """Worked back from today. Before the hero had any part, it is nothing."""
    by_arc = snapshot.earned_by_arc(hero)
    total = earned - (by_arc.get(snapshot.open_arc.id, 0) if snapshot.open_arc else 0)
    totals = []
    for arc in reversed(charted):
        had_joined = arc in by_arc or hero.played(0, snapshot.arcs[arc].end)
        totals.append(total if had_joined else 0)
        total -= by_arc.get(arc, 0)
    return totals[::-1]


def _why(
    snapshot: Snapshot, hero: Hero, leader: Hero, missed: set[int], absences: Counter[int]
) -> str:
    """Only what cost the hero points, arc by arc beside the leader. The largest cause is first."""
    own = snapshot.earned_by_arc(hero)
    lost = {arc: most - own.get(arc, 0) for arc, most in snapshot.earned_by_arc(leader).items()}
    away = [arc for arc in absences if lost.get(arc, 0) > 0]
    to_absence = sum(lost[arc] for arc in away)
    to_awards = sum(gap for arc, gap in lost.items() if arc not in missed and arc not in away)
    # What is left is the arcs that they missed, less whatever they were given to start with.
    behind = snapshot.totals(leader).earned - snapshot.totals(hero).earned
    to_start = behind - to_absence - to_awards
    late = f"not in play for {counted(len(missed), 'arc')}" if missed else "a smaller start"
    causes = {
        late: to_start,
        f"absent from {counted(sum(absences[arc] for arc in away), 'session')}": to_absence,
        "smaller awards": to_awards,
    }
    return listing(cause for cause, cost in Counter(causes).most_common() if cost > 0)
