"""What one hero earned in each of the latest arcs."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.heroes import Hero


@dataclass(frozen=True)
class ArcEarnings:
    arc: str
    earned: Decimal
    share: Fraction
    """Of the most that any of these arcs gave."""


def latest_earnings(snapshot: Snapshot, hero: Hero, most_arcs: int) -> list[ArcEarnings]:
    by_arc = snapshot.earned_by_arc(hero)
    titles = {0: "No arc"} if by_arc.get(0) else {}
    titles |= {arc.id: f"{arc.number} {arc.title}" for arc in snapshot.arcs.values()}
    latest = {arc: by_arc.get(arc, 0) for arc in list(titles)[-most_arcs:]}
    best = max([1, *latest.values()])
    return [
        ArcEarnings(arc=titles[arc], earned=amounts.points(earned), share=Fraction(earned, best))
        for arc, earned in latest.items()
    ]
