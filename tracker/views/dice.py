"""A hero's chances, and what would better them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.results import NOT_IN_JSON, SPREAD
from tracker.model.text import match_key
from tracker.planning import advice, odds
from tracker.planning.advice import GoalLine
from tracker.planning.checks import Check, PoolCheck, UnderCheck
from tracker.rules import notation
from tracker.rules.sheet import Sheet
from tracker.views.skills import skills_view

LARGEST_PARTY = 24
"""More heroes than this never share a table, so what all of them lack says little."""


@dataclass(frozen=True)
class Column:
    against: str
    chance: Fraction


@dataclass(frozen=True)
class OddsView:
    chance: Fraction
    exact: str
    details: PoolCheck | UnderCheck = field(metadata=SPREAD)
    notes: list[str]
    table: list[Column]
    """From the easiest to the hardest."""
    heading: str = field(metadata=NOT_IN_JSON)
    against: str = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class AdviceView:
    wants: list[str]
    cost: Decimal
    before: Fraction
    """The weighted mean chance, as `after` is."""
    after: Fraction
    price: str = field(metadata=NOT_IN_JSON)
    goals: list[GoalLine] = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class NextStepView:
    want: str
    cost: Decimal
    before: Fraction
    after: Fraction
    gain: Fraction
    """The chance gained for each point."""
    price: str = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class BestBuy:
    """Next steps that are as good as one another."""

    steps: list[NextStepView]
    why: str

    @property
    def text(self) -> str:
        first, *others = self.steps
        return f"{first.want}, or {len(others)} more" if others else first.want


def odds_view(sheet: Sheet, check: Check) -> OddsView:
    found = odds.odds(sheet, check)
    rolled = f"{sheet.hero.name}, {check.skill.name}: {found.label}, {found.against}"
    return OddsView(
        chance=found.chance,
        exact=odds.exact(found.chance),
        details=found.details,
        notes=found.notes,
        table=[Column(row.against, row.chance) for row in odds.odds_table(sheet, check)],
        heading=f"{rolled}: {odds.percent(found.chance)}",
        against=found.against,
    )


def advice_view(sheet: Sheet, goals: Sequence[str], budget: int | None) -> AdviceView:
    best = advice.advise(sheet, goals, budget)
    return AdviceView(
        wants=best.wants,
        cost=amounts.points(best.cost),
        before=best.before,
        after=best.after,
        price=notation.priced(sheet.rules, best.cost, best.pool),
        goals=best.lines,
    )


def next_step_views(sheet: Sheet, budget: int | None = None) -> list[NextStepView]:
    steps = advice.next_steps(sheet)
    return [_step_view(sheet, step) for step in steps if budget is None or step.cost <= budget]


def _step_view(sheet: Sheet, step: advice.NextStep) -> NextStepView:
    return NextStepView(
        want=step.want,
        cost=amounts.points(step.cost),
        before=step.before,
        after=step.after,
        gain=step.gain,
        price=notation.priced(sheet.rules, step.cost, step.pool),
    )


def useful_steps(sheet: Sheet) -> list[advice.NextStep]:
    """The next steps that better a roll, by their gain for each point."""
    try:
        return [step for step in advice.next_steps(sheet) if step.gain > 0]
    except Refusal:  # the game has no dice, or a roll cannot be worked out
        return []


def best_buys(snapshot: Snapshot, hero: Hero, most: int = 6, search: str = "") -> list[BestBuy]:
    """What the hero already uses comes first, then what no one in the party has."""
    sheet = snapshot.sheet(hero)
    steps = [step for step in useful_steps(sheet) if match_key(search) in match_key(step.want)]
    if not steps:
        return []
    is_one_party = sum(not other.retired for other in snapshot.heroes.values()) <= LARGEST_PARTY
    gaps = set(skills_view(snapshot).gaps if is_one_party else ())
    used = []
    lacking = []
    others = []
    for step in steps:
        if sheet.level(step.item.family) is not None:
            used.append(step)
        elif step.item.name in gaps:
            lacking.append(step)
        else:
            others.append(step)
    fresh = _folded(sheet, lacking, "no one has it") + _folded(sheet, others, "")
    # A long list of what is used must not crowd out all that the party lacks.
    known = _folded(sheet, used, "")[: most - min(len(fresh), most // 3)]
    return (known + fresh)[:most]


def _folded(sheet: Sheet, steps: list[advice.NextStep], why: str) -> list[BestBuy]:
    ties = groupby(steps, lambda step: (step.cost, step.pool, step.before, step.after))
    return [BestBuy([_step_view(sheet, step) for step in run], why) for _, run in ties]
