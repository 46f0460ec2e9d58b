"""A hero's goals: what they cost, and how far off they are."""

from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign import plans
from tracker.campaign.purchases import PricedStep, priced_step
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.heroes import Hero
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import counted
from tracker.model.wishes import Goal
from tracker.planning.goals import Plan, Planned, unmet
from tracker.rules import notation
from tracker.rules.sheet import Sheet
from tracker.views.audience import GM, Audience


@dataclass(frozen=True)
class PlanStep(PricedStep):
    running: Decimal
    """The cost of the plan up to and with this step."""


@dataclass(frozen=True)
class GoalView:
    goal: int
    """Its place in the order."""
    want: str
    cost: Decimal
    arcs_to_go: int | None
    impossible: str | None
    price: str = field(metadata=NOT_IN_JSON)
    """What it costs of every pool, in words."""
    running: str = field(metadata=NOT_IN_JSON)
    """What it costs with the goals above it, if anything."""
    when: str = field(metadata=NOT_IN_JSON)
    """Such as "now", or "5 short, 2 arcs"."""
    steps: list[PricedStep] = field(metadata=NOT_IN_JSON)
    stored: Goal = field(metadata=NOT_IN_JSON, repr=False)


@dataclass(frozen=True)
class PlanView:
    cost: Decimal
    short: Decimal
    arcs_to_go: int | None
    steps: list[PlanStep]
    goals: list[GoalView]
    shorts: dict[str, Decimal]
    """By pool. `cost` and `short` are of the main pool, or in creation of the first budget used."""
    hero: str = field(metadata=NOT_IN_JSON)
    outlook: str = field(metadata=NOT_IN_JSON)
    pace: Decimal | None = field(metadata=NOT_IN_JSON)
    """What the hero earns in an arc."""
    after: Sheet = field(metadata=NOT_IN_JSON, repr=False, compare=False)
    """The sheet with every goal met."""


def plan_view(snapshot: Snapshot, hero: Hero, audience: Audience = GM) -> PlanView:
    """Only the GM's counts the awards of planned arcs, which would give those arcs away."""
    plan = plans.plan_of(snapshot, hero, foresee=audience.is_gm)
    return PlanView(
        cost=amounts.points(plan.cost),
        short=amounts.points(plan.short),
        arcs_to_go=plan.arcs_to_go,
        steps=_steps(plan),
        goals=[_goal(plan, line) for line in plan.goals],
        shorts={pool: amounts.points(short) for pool, short in plan.shorts.items()},
        hero=hero.name,
        outlook=plans.outlook(plan),
        pace=None if plan.pace is None else amounts.points(round(plan.pace)),
        after=plan.after,
    )


def next_goal(snapshot: Snapshot, hero: Hero) -> str:
    """The first goal that is not met, without pricing anything."""
    goals = snapshot.goals(hero)
    if not goals:
        return ""
    sheet = snapshot.sheet(hero)
    waiting = unmet(sheet, goals)
    return notation.want_text(snapshot.rules, waiting[0].want, sheet) if waiting else ""


def _steps(plan: Plan) -> list[PlanStep]:
    steps = []
    running = 0
    for line in plan.goals:
        for step in line.steps:
            if step.pool == plan.pool:
                running += step.cost
            priced = priced_step(plan.after, step)
            steps.append(PlanStep(**vars(priced), running=amounts.points(running)))
    return steps


def _goal(plan: Plan, line: Planned) -> GoalView:
    rules = plan.after.rules
    return GoalView(
        goal=line.number,
        want=line.text,
        cost=amounts.points(line.costs.get(plan.pool, 0)),
        arcs_to_go=line.arcs_to_go,
        impossible=line.impossible or None,
        price=notation.costs_text(rules, line.costs) if line.steps else "",
        running=notation.priced(rules, line.running, plan.pool) if line.running else "",
        when=_when(plan, line),
        steps=[priced_step(plan.after, step) for step in line.steps],
        stored=line.goal,
    )


def _when(plan: Plan, line: Planned) -> str:
    if line.impossible:
        return "impossible"
    if not line.shorts:
        return f"not yet: {line.held_up}" if line.held_up else "now"
    short = plans.shorts_text(plan, line)
    return f"{short}, {counted(line.arcs_to_go, 'arc')}" if line.arcs_to_go else short
