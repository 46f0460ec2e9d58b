"""The best use of a budget: exactly, for weighted goals, or step by step with none."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tracker.model import amounts, bounds
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.text import quoted
from tracker.model.wishes import Target, Want
from tracker.planning.checks import Check
from tracker.planning.dependencies import Aim
from tracker.planning.odds import check_for, dice_of, mechanic_of, odds, read_check
from tracker.planning.search import best_wants, first_want
from tracker.rules.breach import NEEDS_CHILD
from tracker.rules.notation import want_text
from tracker.rules.quote import SHORT, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import read_wants

MOST_WEIGHT = 1_000
_GOAL = re.compile(
    r"(.*\)|[^@*]*) ?(?:@ ?([+-]?[0-9]{1,9}))? ?(?:\* ?([+-]?[0-9]{0,9}\.?[0-9]{1,9}))?"
)


class GoalLine(NamedTuple):
    text: str
    before: Fraction
    after: Fraction


class Advice(NamedTuple):
    wants: list[str]
    cost: int
    pool: str
    before: Fraction
    """The weighted mean chance, as `after` is."""
    after: Fraction
    lines: list[GoalLine]


class NextStep(NamedTuple):
    item: Item
    want: str
    cost: int
    pool: str
    before: Fraction
    """For a trait, the mean over the skills that it is rolled with, as `after` is."""
    after: Fraction
    gain: Fraction
    """The chance gained for each whole point."""


def advise(sheet: Sheet, goals: Sequence[str], budget: int | None = None) -> Advice:
    """`budget` is of the pool that pays for the first goal's skill; by default, its balance."""
    aims = _read_aims(sheet, goals)
    if sheet.hero.retired:
        raise Refusal(
            "retired", f"{sheet.hero.name} is {sheet.hero.status}. Return them to play first."
        )
    pool = sheet.rules.tariff(aims[0].check.skill, sheet.hero.creating).pool
    if budget is not None and amounts.bounded(budget) < 0:
        raise Refusal("bad-amount", "A budget cannot be negative. Name 0 or more.")
    steps = best_wants(sheet, aims, pool, max(0, sheet.balance(pool)) if budget is None else budget)
    wants = [want_text(sheet.rules, want, sheet) for want in _gathered(sheet, steps)]
    bought = quote(sheet, read_wants(sheet, wants).wants).accepted(SHORT)
    lines = [
        GoalLine(text, odds(sheet, check).chance, odds(bought.after, check).chance)
        for text, check, _ in aims
    ]
    weights = [aim.weight for aim in aims]
    return Advice(
        wants=wants,
        cost=bought.cost,
        pool=pool,
        before=_mean([line.before for line in lines], weights),
        after=_mean([line.after for line in lines], weights),
        lines=lines,
    )


def next_steps(sheet: Sheet) -> list[NextStep]:
    """Each next step that the rules price and allow, affordable or not, at the usual difficulty."""
    steps = []
    for item, checks in _prospects(sheet):
        want = first_want(sheet, item)
        bought = quote(sheet, [want])
        if not checks or bought.problems_besides(SHORT):
            continue
        before = _mean_chance(sheet, checks)
        after = _mean_chance(bought.after, checks)
        step = NextStep(
            item=item,
            want=want_text(sheet.rules, want, sheet),
            cost=bought.cost,
            pool=bought.pool,
            before=before,
            after=after,
            gain=(after - before) * amounts.POINT / max(bought.cost, 1),
        )
        steps.append(step)
    return sorted(steps, key=lambda step: (-step.gain, step.cost))


def _mean_chance(sheet: Sheet, checks: Sequence[Check]) -> Fraction:
    return _mean([odds(sheet, check).chance for check in checks], [1] * len(checks))


def _mean(chances: Sequence[Fraction], weights: Sequence[Fraction | int]) -> Fraction:
    return sum(
        (chance * weight for chance, weight in zip(chances, weights, strict=True)), Fraction(0)
    ) / sum(weights)


def _read_aims(sheet: Sheet, goals: Sequence[str]) -> list[Aim]:
    if not goals:
        raise Misuse("There is no goal to advise on. Name a skill.")
    bounds.at_most(len(goals), bounds.GOALS, "goals")
    aims = [_read_aim(sheet, text) for text in goals]
    named = {aim.check.skill.id for aim in aims if aim.check.speciality}
    for skill in (aim.check.skill for aim in aims if aim.check.skill.id not in named):
        for problem in quote(sheet, [first_want(sheet, skill)]).problems:
            if problem.code == NEEDS_CHILD:
                raise Refusal(problem.code, f"{problem.message} Name one in the goal.")
    return aims


def _read_aim(sheet: Sheet, text: str) -> Aim:
    bounds.at_most(len(text), bounds.WANT, "characters in a goal")
    text = " ".join(text.split())
    if not (match := _GOAL.fullmatch(text)) or not match[1]:
        raise Misuse(
            f"{quoted(text)} is not a goal. Write SKILL, SKILL@NUMBER or SKILL@NUMBER*WEIGHT."
        )
    if not 0 < (weight := Fraction(match[3] or 1)) <= MOST_WEIGHT:
        raise Refusal(
            "out-of-range", f"A goal's weight must be more than 0, and {MOST_WEIGHT:,} at most."
        )
    check = read_check(sheet, match[1])
    check = mechanic_of(sheet).at(check, int(match[2])) if match[2] else check
    odds(sheet, check)  # refuses a difficulty that is out of range, before the search begins
    return Aim(text, check, weight)


def _gathered(sheet: Sheet, steps: Sequence[Want]) -> list[Want]:
    """One want for each skill, unless the order of the steps makes them possible or cheap."""
    families: dict[str, list[Want]] = {}
    for want in steps:
        families.setdefault(want[0].item.id, []).append(want)
    whole = [_as_one(wants) for wants in families.values()]
    in_order = [_as_one(list(run)) for _, run in groupby(steps, lambda want: want[-1].item.id)]
    tidy = quote(sheet, whole)
    if tidy.problems_besides(SHORT) or tidy.cost != quote(sheet, in_order).cost:
        return in_order
    return whole


def _as_one(wants: Sequence[Want]) -> Want:
    levels: dict[Item, int] = {}
    for item, level in (target for want in wants for target in want):
        levels[item] = max(level, levels.get(item, level))
    return tuple(Target(item, level) for item, level in levels.items())


def _prospects(sheet: Sheet) -> Iterator[tuple[Item, list[Check]]]:
    """Each thing that could be raised, with the checks that it bears on."""
    rules = sheet.rules
    dice = dice_of(sheet)
    mechanic = mechanic_of(sheet)
    skills = {
        item.id: item for item in (*sheet.held, *rules.items.values()) if item.kind == dice.skill
    }
    checks = [check for skill in skills.values() if (check := check_for(sheet, skill))]
    known = [check for check in checks if sheet.level(check.skill.id) is not None]
    yield from ((check.skill, [check]) for check in checks)
    for check in known:
        children = {
            child.id: child
            for child in (*sheet.held.children(check.skill.id), *rules.choices(check.skill))
        }
        specialities = (child for child in children.values() if child.kind == dice.speciality)
        yield from ((child, [check._replace(speciality=child)]) for child in specialities)
    for trait in (item for item, _ in rules.kit if item.kind != dice.skill):
        # A skill with no trait of its own can be rolled with any that the GM calls for.
        called = (
            check if check.skill.trait else check._replace(trait=trait.id)
            for check in known or checks
        )
        yield trait, [check for check in called if trait in mechanic.traits(sheet, check)]
