"""What came of an arc or a game session: who was there, what they earned, and how they grew."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from tracker.campaign.occasions import attended
from tracker.campaign.snapshot import Snapshot, Totals
from tracker.campaign.summaries import summary
from tracker.model import amounts
from tracker.model.arcs import Session
from tracker.model.entries import Filing
from tracker.model.heroes import Hero
from tracker.model.holdings import Step, step_of
from tracker.model.kinds import EntryKind
from tracker.rules import notation
from tracker.rules.ruleset import Ruleset

SHARES = 120
"""The most shares of awards that are described for one arc or game session."""


@dataclass(frozen=True)
class Gain:
    """What one hero made of one arc."""

    hero: int
    name: str
    earned: Decimal
    spent: Decimal
    attended: int
    sessions: int
    growth: list[str]
    """Such as "Driving 3 → 4". What was built in creation is left out."""


@dataclass(frozen=True)
class AwardLine:
    text: str
    note: str


def present_at(snapshot: Snapshot, session: Session) -> list[Hero]:
    return [hero for hero in snapshot.heroes.values() if attended(snapshot, hero, [session])]


def gains(snapshot: Snapshot, arc: int, heroes: Sequence[Hero]) -> list[Gain]:
    """For each of them who had a part in the arc; or with 0, in the time before the first."""
    ids = [hero.id for hero in heroes]
    totals = snapshot.gains_in(arc, ids)
    sessions = snapshot.sessions_in(arc)
    grown = growth_in(snapshot, arc, ids)

    def took_part(hero: Hero) -> bool:
        if hero.id in totals or hero.id in grown or arc not in snapshot.arcs:
            return True
        return hero.played(arc, snapshot.arcs[arc].end)

    return [
        Gain(
            hero=hero.id,
            name=hero.name,
            earned=amounts.points(totals.get(hero.id, Totals()).earned),
            spent=amounts.points(totals.get(hero.id, Totals()).spent),
            attended=attended(snapshot, hero, sessions),
            sessions=len(sessions),
            growth=grown.get(hero.id, []),
        )
        for hero in filter(took_part, heroes)
    ]


def growth_in(snapshot: Snapshot, arc: int, heroes: Sequence[int]) -> dict[int, list[str]]:
    """For each of them who took a step in the arc, in the order given."""
    steps: dict[int, list[Step]] = {}
    for entry in snapshot.steps_under(arc, heroes):
        steps.setdefault(entry.hero, []).append(step_of(entry))
    return {hero: _growth(snapshot.rules, steps[hero]) for hero in heroes if hero in steps}


def _growth(rules: Ruleset, steps: Iterable[Step]) -> list[str]:
    """For each item, the whole of its change."""
    changes: dict[str, Step] = {}
    for step in steps:
        if not step.creation:
            first = changes.get(step.item.id, step)
            changes[step.item.id] = first._replace(
                after=step.after, shown=first.shown[:1] + step.shown[1:]
            )
    return [_change(rules, step) for step in changes.values() if step.before != step.after]


def _change(rules: Ruleset, step: Step) -> str:
    item = step.item
    if step.after is None:
        return f"gave up {notation.in_full(rules, item, None)}"
    if step.before is None:
        return f"new {notation.step_text(rules, step._replace(how=EntryKind.BUY))}"
    if item.parent:
        return notation.step_text(rules, step._replace(how=EntryKind.BUY))
    was = notation.at_level(rules, item, step.before, step)
    return f"{was} → {notation.level_text(rules, item, step.after, step)}"


def awards_under(snapshot: Snapshot, filing: Filing) -> list[AwardLine]:
    """For the GM: the latest awards of an arc, or of one of its game sessions."""
    found = snapshot.ledger.awards_filed(snapshot.heroes, snapshot.rules.book.pools, filing, SHARES)
    shares = [
        entry
        for entry in snapshot.settled(found)
        if entry.kind == EntryKind.AWARD and filing in (entry.filing, Filing(entry.arc))
    ]
    runs = [list(run) for _, run in groupby(shares, lambda entry: entry.action)]
    return [AwardLine(text=summary(snapshot, run), note=run[0].note) for run in runs]
