"""What a quote is asked on, and what it answers: steps, their prices, and what is in the way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.model import amounts
from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.holdings import Step, costs_of
from tracker.model.kinds import EntryKind
from tracker.model.text import joined
from tracker.rules import limits, notation
from tracker.rules.breach import NEEDS_CHILD, STANDING, Breach
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

SHORT = "too-little"
NEEDS_PRICE = "needs-price"
ALREADY_HELD = "already-held"
NOT_YET = "not-yet"
"""A level, which is earned and never bought."""
_MOST_PROBLEMS_SAID = 3
_NO_WAIVER_ADVISED = (NEEDS_CHILD, "granted")
"""Breaches whose own message already says the better way."""


class Terms(NamedTuple):
    price: int | None = None
    """The whole price, as the GM names it."""
    override: str = ""
    pay: str = ""
    free: bool = False
    part_price: int | None = None
    """The price of only those steps that the rules leave to the GM."""


class Problem(NamedTuple):
    code: str
    why: str
    """A clause that can stand alone beside a dimmed line."""
    message: str
    remedies: tuple[Remedy, ...] = ()


@dataclass
class Quote:
    after: Sheet
    """The sheet as the steps would leave it."""
    steps: list[Step] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    waived: dict[int, list[str]] = field(default_factory=dict)
    """By place in `steps`, the rules that the override set aside."""
    notices: list[str] = field(default_factory=list)
    needs_level: int | None = None
    """The level to reach first, where that is what stands in the way."""

    @property
    def costs(self) -> dict[str, int]:
        return costs_of(self.steps)

    @property
    def pool(self) -> str:
        """The pool that pays; the main one, where it is among several."""
        costs = self.costs
        main = self.after.rules.main_pool
        return main if main in costs or not costs else next(iter(costs))

    @property
    def cost(self) -> int:
        return self.costs.get(self.pool, 0)

    @property
    def needs_price(self) -> bool:
        return any(problem.code == NEEDS_PRICE for problem in self.problems)

    def problems_besides(self, *excused: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.code not in excused]

    def accepted(self, *excused: str) -> "Quote":
        if problems := self.problems_besides(*excused)[:_MOST_PROBLEMS_SAID]:
            message = " ".join(dict.fromkeys(problem.message for problem in problems))
            remedies = dict.fromkeys(remedy for it in problems for remedy in it.remedies)
            raise Refusal(problems[0].code, message, *remedies)
        return self

    def take(self, step: Step) -> None:
        if self.after.rules.kind(step.item.kind).shows:
            moved = (level for level in (step.before, step.after) if level is not None)
            shown = [self.after.shown_level(step.item, level) for level in moved]
            step = step._replace(shown=(shown[0], shown[-1]))
        self.steps.append(step)
        self.after.apply(step)

    def wait_for(self, level: int) -> None:
        self.needs_level = level if self.needs_level is None else max(level, self.needs_level)

    def refuse(self, code: str, doing: str, why: str, advice: str | Remedy = "") -> None:
        message = f"{self.after.hero.name} cannot {doing}: {why}."
        if isinstance(advice, Remedy):
            self.problems.append(Problem(code, why, message, (advice,)))
        else:
            self.problems.append(Problem(code, why, joined(" ", message, advice)))

    def refuse_retired(self, doing: str) -> None:
        hero = self.after.hero
        self.refuse("retired", doing, f"{hero.name} is {hero.status}", "Return them to play first.")

    def judge(self, place: int, breach: Breach, doing: str, override: str) -> None:
        if override:
            self.waived.setdefault(place, []).append(breach.code)
            self.notices.append(f"Waived: {breach.why}.")
        elif any(problem.why == breach.why for problem in self.problems):
            return
        elif breach.code in _NO_WAIVER_ADVISED:
            self.refuse(breach.code, doing, breach.why)
        else:
            waive = Remedy(Field.OVERRIDE, f"The {self.after.rules.book.gm} can waive this with")
            self.refuse(breach.code, doing, breach.why, waive)

    def judge_leaving(self, breach: Breach, doing: str, override: str) -> None:
        """Of what stays on the sheet, and is outside the rules once the steps are taken."""
        flag = limits.flag(self.after, breach)
        if breach.whole_hero:
            self.notices.append(f"{flag}. What is held stays.")
        elif breach.code == STANDING:
            self.judge(len(self.steps) - 1, breach, doing, override)
        else:
            leaves = breach._replace(code="leaves", why=f"that would leave {flag}")
            self.judge(len(self.steps) - 1, leaves, doing, override)

    def reprice(self, places: Sequence[int], whole: int) -> None:
        for place, cost in zip(places, amounts.spread(whole, len(places)), strict=True):
            step = self.steps[place]
            self.after.sums[step.pool] = self.after.sums.get(step.pool, 0) + step.cost - cost
            self.steps[place] = step._replace(cost=cost)

    def check_funds(self, before: Sheet, doing: str) -> None:
        rules = before.rules
        costs = self.costs
        for pool, rule in self.after.pool_rules().items():
            # Only an allowance changes without being paid from.
            if pool not in costs and not rule.is_allowance:
                continue
            left = self.after.balance(pool)
            floor = rules.floor(pool)
            if left >= floor or left >= before.balance(pool):
                continue
            if self.needs_level is not None and rule.picks:
                continue
            cost = costs.get(pool, 0)
            if floor:
                why = notation.floor_text(rules, pool)
            elif cost > 0:
                has = notation.shortfall(before.hero.name, left + cost, cost)
                why = f"it costs {notation.priced(rules, cost, pool)} and {has}"
            else:
                why = f"it would leave {rules.pool_name(pool)} {amounts.shown(-left)} short"
            self.refuse(SHORT, doing, why, self._how_to_afford(before, pool))

    def _how_to_afford(self, sheet: Sheet, pool: str) -> str:
        rule = sheet.rules.book.pools[pool]
        if rule.creation and sheet.rules.rank_rows and not sheet.hero.ranks:
            return "Give the hero their ranks first."
        if rule.picks:
            return gain_a_level(sheet.rules) + " first."
        if rule.allowance:
            return "Free some first."
        if self.steps[0].how == EntryKind.REFUND:
            return "Earn more first."
        return "Earn more first, or make it a goal."


def gain_a_level(rules: Ruleset) -> str:
    return f"Gain {'an' if rules.level_name[0] in 'aeiou' else 'a'} {rules.level_name}"
