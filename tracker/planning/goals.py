"""A hero's goals, priced in order by the quote."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tracker.model.holdings import Step
from tracker.model.wishes import Goal, Request, Target, Want
from tracker.planning.forecast import Expected, arcs_to_earn
from tracker.rules import notation
from tracker.rules.breach import PER_ARC, STANDING
from tracker.rules.limits import new_standing_breaches
from tracker.rules.quote import (
    ALREADY_HELD,
    NOT_YET,
    SHORT,
    Quote,
    Terms,
    fulfilled,
    quote,
    short_of,
)
from tracker.rules.sheet import Sheet

PASSES_WITH_TIME = (SHORT, NOT_YET, STANDING, PER_ARC)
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
    shorts: dict[str, int]
    """What is missing of each pool, for this goal and those before it."""
    arcs_to_go: int | None
    impossible: str
    needs_level: int | None
    held_up: str
    """What it waits for besides points, such as the next arc."""
    waits_on_others: bool
    """Whether that is a standing rule, which other goals may satisfy."""


class Plan(NamedTuple):
    goals: list[Planned]
    pool: str
    cost: int
    short: int
    shorts: dict[str, int]
    arcs_to_go: int | None
    pace: Fraction | None
    after: Sheet


def unmet(sheet: Sheet, goals: Sequence[Goal]) -> list[Goal]:
    return [goal for goal in goals if not fulfilled(sheet, goal.want)]


def plan(
    sheet: Sheet, goals: Sequence[Goal], pace: Fraction | None, expected: Expected = ()
) -> Plan:
    """`expected` is what the coming arcs are planned to give."""
    goals = unmet(sheet, goals)
    pool = _counted_in(sheet, goals)
    if pool != sheet.rules.main_pool:
        pace = None
        expected = ()

    def arcs_to_go(shorts: dict[str, int]) -> int | None:
        """Only the main pool comes at a known pace."""
        return None if shorts.keys() - {pool} else arcs_to_earn(shorts.get(pool, 0), pace, expected)

    after = sheet
    spent: Counter[str] = Counter()
    shorts: dict[str, int] = {}
    level: int | None = None
    lines = []
    for number, goal in enumerate(goals, 1):
        priced = quote_goal(after, goal)
        problems = priced.problems_besides(ALREADY_HELD, *PASSES_WITH_TIME)
        if problems:
            priced = Quote(after)
        after = priced.after
        waits = {problem.code: problem.why for problem in priced.problems}
        spent.update(priced.costs)
        if priced.needs_level is not None:
            level = max(priced.needs_level, level or priced.needs_level)
        shorts = _shorts(sheet, spent, level)
        line = Planned(
            number=number,
            goal=goal,
            text=notation.want_text(sheet.rules, goal.want, after),
            steps=priced.steps,
            costs=priced.costs,
            running=spent[pool],
            short=shorts.get(pool, 0),
            shorts=shorts,
            arcs_to_go=arcs_to_go(shorts),
            impossible=problems[0].why if problems else "",
            needs_level=level,
            held_up=waits.get(PER_ARC) or waits.get(STANDING, ""),
            waits_on_others=STANDING in waits and PER_ARC not in waits,
        )
        lines.append(line)
    return Plan(
        goals=[_in_the_end(line, sheet, after) for line in lines],
        pool=pool,
        cost=spent[pool],
        short=shorts.get(pool, 0),
        shorts=shorts,
        arcs_to_go=arcs_to_go(shorts),
        pace=pace,
        after=after,
    )


def _in_the_end(line: Planned, before: Sheet, after: Sheet) -> Planned:
    """A standing rule holds a goal up only if the goals after it do not put that right."""
    if line.waits_on_others and not breaks_standing(before, after):
        return line._replace(held_up="")
    return line


def breaks_standing(before: Sheet, after: Sheet) -> str:
    broken = new_standing_breaches(before, after)
    return broken[0].why if broken else ""


def _counted_in(sheet: Sheet, goals: Sequence[Goal]) -> str:
    """In creation, the budget that the first goal draws on, which no arc adds to."""
    if goals and sheet.hero.creating:
        return quote_goal(sheet, goals[0]).pool
    return sheet.rules.main_pool


def _shorts(sheet: Sheet, spent: Counter[str], level: int | None) -> dict[str, int]:
    """Picks come with levels, so they are missed as the points that the level takes."""
    rules = sheet.rules
    shorts = {
        pool: cost + rules.floor(pool) - sheet.balance(pool)
        for pool, cost in spent.items()
        if cost > 0 and not (level is not None and rules.book.pools[pool].picks)
    }
    if level is not None:
        missing, pool = short_of(sheet, level)
        shorts[pool] = max(missing, shorts.get(pool, 0))
    return {pool: short for pool, short in shorts.items() if short > 0}


def named_price(sheet: Sheet, wish: Goal | Request) -> int | None:
    """It was for the whole of the wish, so it is void once a step towards that has been taken."""
    wants = [wish.want] if isinstance(wish, Goal) else wish.wants
    partly_met = any(
        step.entry > wish.id and (step.after or 0) <= target.level
        for want in wants
        for target in want
        for step in sheet.held.stacks.get(target.item.id, ())
    )
    return None if partly_met else wish.price


def terms_of(sheet: Sheet, wish: Goal | Request) -> Terms:
    return Terms(price=named_price(sheet, wish), pay=wish.pay)


def quote_goal(sheet: Sheet, goal: Goal) -> Quote:
    return quote(sheet, [goal.want], terms_of(sheet, goal))


def affordable_part(sheet: Sheet, goal: Goal) -> Quote | None:
    """As many of a goal's steps as can be bought now. One with a named price is all or nothing.

    Standing rules are left for the caller, who may buy other goals with it.
    """
    whole = quote_goal(sheet, goal)
    for count in range(len(whole.steps), 0, -1):
        want = _first_steps(sheet, goal.want, whole.steps, count)
        part = quote_goal(sheet, goal._replace(want=want))
        if not part.problems_besides(STANDING):
            return part
        if named_price(sheet, goal) is not None:
            break
    return None


def _first_steps(sheet: Sheet, want: Want, steps: Sequence[Step], count: int) -> Want:
    free = [it for it in steps[count:] if sheet.rules.kind(it.item.kind).included and not it.cost]
    reached = {step.item.id: step.after for step in (*steps[:count], *free)}
    levels = ((item, reached.get(item.id, sheet.level(item.id))) for item, _ in want)
    return tuple(Target(item, level) for item, level in levels if level is not None)
