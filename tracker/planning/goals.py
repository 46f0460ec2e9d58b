"""A hero's goals, priced in order by the quote."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tracker.model.holdings import Step
from tracker.model.wishes import Goal, Target, Want
from tracker.rules import notation
from tracker.rules.quote import ALREADY_HELD, SHORT, Quote, Terms, fulfilled, quote
from tracker.rules.sheet import Sheet

PASSES_WITH_TIME = (SHORT, "per-arc")
"""Problems that a goal may have and still be reached."""


class Planned(NamedTuple):
    number: int
    goal: Goal
    text: str
    steps: Sequence[Step]
    """Less those that an earlier goal already takes."""
    costs: dict[str, int]
    running: int
    short: int
    arcs_to_go: int | None
    impossible: str


class Plan(NamedTuple):
    goals: list[Planned]
    pool: str
    cost: int
    short: int
    arcs_to_go: int | None
    pace: Fraction | None
    after: Sheet


def unmet(sheet: Sheet, goals: Sequence[Goal]) -> list[Goal]:
    return [goal for goal in goals if not fulfilled(sheet, goal.want)]


def arcs_to_go(short: int, pace: Fraction | None) -> int | None:
    if pace is None or (short and pace <= 0):
        return None
    return math.ceil(short / pace) if short else 0


def plan(sheet: Sheet, goals: Sequence[Goal], pace: Fraction | None) -> Plan:
    goals = unmet(sheet, goals)
    # In creation a plan is counted in the budget that its first goal draws on, which no arc adds to.
    pool = (
        quote_goal(sheet, goals[0]).pool if goals and sheet.hero.creating else sheet.rules.main_pool
    )
    pace = pace if pool == sheet.rules.main_pool else None
    after, running, short, lines = sheet, 0, 0, list[Planned]()
    for number, goal in enumerate(goals, 1):
        priced = quote_goal(after, goal)
        problems = priced.problems_besides(ALREADY_HELD, *PASSES_WITH_TIME)
        steps, costs = ([], {}) if problems else (priced.steps, priced.costs)
        after = after if problems else priced.after
        running += costs.get(pool, 0)
        short = max(0, running - sheet.balance(pool))
        text, why = notation.want_text(sheet.rules, goal.want), problems[0].why if problems else ""
        lines.append(
            Planned(number, goal, text, steps, costs, running, short, arcs_to_go(short, pace), why)
        )
    return Plan(lines, pool, running, short, arcs_to_go(short, pace), pace, after)


def quote_goal(sheet: Sheet, goal: Goal) -> Quote:
    return quote(sheet, [goal.want], Terms(price=goal.price, pay=goal.pay))


def affordable_part(sheet: Sheet, goal: Goal) -> Quote | None:
    """As many of a goal's steps as can be bought now. A goal with a named price is bought whole or not at all."""
    whole = quote_goal(sheet, goal)
    for count in range(len(whole.steps), 0, -1):
        part = quote_goal(
            sheet, goal._replace(want=_first_steps(sheet, goal.want, whole.steps, count))
        )
        if not part.problems:
            return part
        if goal.price is not None:
            break
    return None


def _first_steps(sheet: Sheet, want: Want, steps: Sequence[Step], count: int) -> Want:
    included = [
        step
        for step in steps[count:]
        if sheet.rules.kind(step.item.kind).included and not step.cost
    ]
    reached = {step.item.id: step.after for step in (*steps[:count], *included)}
    levels = (
        (target.item, reached.get(target.item.id, sheet.level(target.item.id))) for target in want
    )
    return tuple(Target(item, level) for item, level in levels if level is not None)
