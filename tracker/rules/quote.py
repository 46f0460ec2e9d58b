"""The one place that prices and judges a purchase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.model import amounts, bounds
from tracker.model.errors import Refusal
from tracker.model.holdings import Item, Step, costs_of
from tracker.model.kinds import Waiver
from tracker.model.text import listing
from tracker.model.wishes import Target, Want
from tracker.rules import limits, notation
from tracker.rules.prices import comes_included, price_of
from tracker.rules.sheet import Sheet, level_after

SHORT, NEEDS_PRICE, ALREADY_HELD = "too-little", "needs-price", "already-held"


class Terms(NamedTuple):
    price: int | None = None
    """The whole price, as the GM names it."""
    override: str = ""
    pay: str = ""
    free: bool = False


class Problem(NamedTuple):
    code: str
    why: str
    """A clause that can stand alone beside a dimmed line."""
    message: str


@dataclass
class Quote:
    after: Sheet
    """The sheet as the steps would leave it."""
    steps: list[Step] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    waived: dict[int, list[str]] = field(default_factory=dict)
    """By place in `steps`, the rules that the override set aside."""
    notices: list[str] = field(default_factory=list)

    @property
    def costs(self) -> dict[str, int]:
        return costs_of(self.steps)

    @property
    def pool(self) -> str:
        """The pool that pays; the main one, where it is among several."""
        costs, main = self.costs, self.after.rules.main_pool
        return main if main in costs or not costs else next(iter(costs))

    @property
    def cost(self) -> int:
        return self.costs.get(self.pool, 0)

    def problems_besides(self, *excused: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.code not in excused]

    def accepted(self, *excused: str) -> "Quote":
        if problems := self.problems_besides(*excused):
            raise Refusal(
                problems[0].code,
                " ".join(dict.fromkeys(problem.message for problem in problems[:3])),
            )
        return self

    def refuse(self, code: str, doing: str, why: str, remedy: str = "") -> None:
        self.problems.append(
            Problem(code, why, f"{self.after.hero.name} cannot {doing}: {why}. {remedy}".strip())
        )

    def judge(self, place: int, breach: limits.Breach, doing: str, override: str) -> None:
        if override:
            self.waived.setdefault(place, []).append(breach.code)
            self.notices.append(f"Waived: {breach.why}.")
        elif not any(problem.why == breach.why for problem in self.problems):
            remedy = f"The {self.after.rules.book.gm} can waive this with an override."
            self.refuse(
                breach.code,
                doing,
                breach.why,
                "" if breach.code in ("needs-child", "granted") else remedy,
            )

    def reprice(self, places: Sequence[int], whole: int) -> None:
        for place, cost in zip(places, amounts.spread(whole, len(places)), strict=True):
            step = self.steps[place]
            self.after.sums[step.pool] = self.after.sums.get(step.pool, 0) + step.cost - cost
            self.steps[place] = step._replace(cost=cost)

    def check_funds(self, before: Sheet, doing: str) -> None:
        rules, costs = before.rules, self.costs
        for pool, left in self.after.pools().items():
            cost = costs.get(pool, 0)
            if left < 0 and left < before.balance(pool):
                short = amounts.shown(-left)
                has = notation.shortfall(before.hero.name, left + cost, cost)
                why = f"it costs {notation.priced(rules, cost, pool)} and {has}"
                why = why if cost > 0 else f"it would leave {rules.pool_name(pool)} {short} short"
                self.refuse(SHORT, doing, why, self._how_to_afford(before, pool))

    def _how_to_afford(self, sheet: Sheet, pool: str) -> str:
        rule = sheet.rules.book.pools[pool]
        if rule.creation and sheet.rules.rank_rows and not sheet.hero.ranks:
            return "Give the hero their ranks first."
        if rule.allowance:
            return "Free some first."
        return (
            "Earn more first."
            if self.steps[0].how == "refund"
            else "Earn more first, or make it a goal."
        )


def quote(sheet: Sheet, wants: Sequence[Want], terms: Terms | None = None) -> Quote:
    terms = terms or Terms()
    pay = sheet.rules.find_pool(terms.pay) if terms.pay else ""
    result = Quote(sheet.copy())
    named: list[int] = []
    listed: list[int] = []
    for want in wants:
        first, refused = len(result.steps), len(result.problems)
        for item, before, after in _moves(result, want):
            included = before is None and comes_included(result.after, item)
            gift = terms.free or sheet.rules.kind(item.kind).granted
            pool, price = ("", 0) if gift else price_of(result.after, item, before, after, pay)
            how = "grant" if terms.free else "buy"
            step = Step(
                item, before, after, how, pool, price or 0, sheet.hero.creating, arc=sheet.arc
            )
            for breach in limits.step_breaches(result.after, step):
                result.judge(
                    len(result.steps), breach, _doing(result.after, [step]), terms.override
                )
            if not included and not gift:
                (named if price is None else listed).append(len(result.steps))
            result.steps.append(step)
            result.after.apply(step)
        if len(result.steps) == first and len(result.problems) == refused:
            _already_held(result, want)
        elif sheet.level(want[0].item.id) is None:
            for breach in limits.missing_children(result.after, want[0].item):
                result.judge(
                    first, breach, f"learn {sheet.rules.name(want[0].item)}", terms.override
                )
    if result.steps:
        _settle(result, sheet, terms._replace(pay=pay), named, listed)
    return result


def met(sheet: Sheet, target: Target) -> bool:
    level, start = sheet.level(target.item.id), sheet.held.start(target.item.id)
    if level is None:
        return False
    return (
        level == target.level
        if start is not None and target.level < start
        else level >= target.level
    )


def fulfilled(sheet: Sheet, want: Want) -> bool:
    return all(met(sheet, target) for target in want)


def next_want(sheet: Sheet, item: Item) -> Want:
    """The want for one more level of an item, a child with its parent."""
    target = Target(item, level_after(sheet.rules, item, sheet.level(item.id)))
    parent = sheet.item(item.parent) if item.parent else None
    if parent is None:
        return (target,)
    level = sheet.level(parent.id)
    return (Target(parent, sheet.rules.kind(parent.kind).first if level is None else level), target)


def _moves(result: Quote, want: Want) -> Iterator[tuple[Item, int | None, int]]:
    """Each move in turn. A gift that lifts a cap comes before the levels that need it."""
    sheet, (head, *others) = result.after, want
    gifts = [target for target in others if sheet.rules.kind(target.item.kind).granted]
    learn = (
        [Target(head.item, sheet.rules.kind(head.item.kind).first)]
        if sheet.level(head.item.id) is None
        else []
    )
    for target in (*learn, *gifts, head, *others) if gifts else want:
        item = sheet.rules.items.get(target.item.id, target.item)
        if met(sheet, target):
            continue
        if (why := _out_of_reach(sheet, item, target.level)) is not None:
            result.refuse(
                "out-of-reach",
                f"have {notation.in_full(sheet.rules, item, target.level, sheet)}",
                why,
            )
            return
        while not met(sheet, target):
            before = sheet.level(item.id)
            lowers = before is not None and target.level < before
            stride = sheet.rules.kind(item.kind).stride
            yield (
                item,
                before,
                before - stride
                if before is not None and lowers
                else level_after(sheet.rules, item, before),
            )


def _out_of_reach(sheet: Sheet, item: Item, goal: int) -> str | None:
    rules, level = sheet.rules, sheet.level(item.id)
    kind = rules.kind(item.kind)
    if item.kind not in rules.book.kinds or not (
        item.id in rules.items or item.parent or kind.open
    ):
        return "the rules no longer offer it"
    distance = abs(goal - (kind.first if level is None else level))
    if distance // kind.stride > bounds.STEPS or goal > bounds.LEVEL:
        return f"a want takes {bounds.STEPS} steps at most, and levels stop at {bounds.LEVEL:,}"
    if distance % kind.stride:
        return "the rules no longer have that level"
    if level is not None and goal < level:
        if not rules.tariff(item, sheet.hero.creating).lower:
            return "it is already higher, and the rules do not lower it"
        if level > (sheet.held.start(item.id) or 0):
            return "it has been raised, and those steps must be refunded before it is lowered"
    return None


def _doing(sheet: Sheet, steps: Sequence[Step]) -> str:
    rules, last = sheet.rules, steps[-1]
    if len({step.item.id for step in steps}) > 1:
        finals = {step.item.id: step for step in steps}.values()
        return "buy " + listing((notation.step_text(rules, step, sheet) for step in finals), most=4)
    if last.item.parent or last.after is None or last.before is None:
        return f"take {notation.step_text(rules, last, sheet)}"
    level = notation.level_text(rules, last.item, last.after)
    return f"{'raise' if last.rises else 'lower'} {rules.name(last.item)} to {level}"


def _already_held(result: Quote, want: Want) -> None:
    sheet = result.after
    item = want[-1].item if want[-1].item.parent else want[0].item
    has = notation.in_full(sheet.rules, item, sheet.level(item.id), sheet)
    remedy = (
        "Name another."
        if item.parent or notation.is_single(sheet.rules, item)
        else "Name a higher level, or refund to go lower."
    )
    if (
        sheet.rules.kind(item.kind).star
        and sheet.level(item.id) == sheet.rules.kind(item.kind).first
    ):
        remedy = "To extend it, add a star."
    why = f"{sheet.hero.name} already has {has}"
    result.refuse(ALREADY_HELD, f"take {notation.want_text(sheet.rules, want)}", why, remedy)


def _settle(
    result: Quote, before: Sheet, terms: Terms, named: list[int], listed: list[int]
) -> None:
    """What can be judged only of the whole purchase: its price, and whether the hero can pay it."""
    rules, doing = before.rules, _doing(result.after, result.steps)
    if before.hero.retired:
        result.problems.clear()
        result.refuse(
            "retired",
            doing,
            f"{before.hero.name} is {before.hero.status}",
            "Return them to play first.",
        )
    if terms.pay and not any(step.pool == terms.pay for step in result.steps):
        result.refuse(
            "wrong-pool",
            doing,
            f"{rules.pool_name(terms.pay)} cannot pay for it",
            "Use its usual pool.",
        )
    if terms.price is not None:
        _name_price(result, doing, terms, terms.price, named, listed)
    elif named:
        result.refuse(
            NEEDS_PRICE, doing, f"the {rules.book.gm} names its price", "Give one with --price."
        )
    result.check_funds(before, doing)
    for pool in dict.fromkeys(
        pool for step in result.steps if step.cost > 0 for pool in rules.kind(step.item.kind).also
    ):
        if pool != terms.pay and (left := result.after.balance(pool)) > 0:
            unused = notation.priced(rules, left, pool)
            result.notices.append(
                f"{before.hero.name} has {unused} unused. To spend them, pay with {pool}."
            )


def _name_price(
    result: Quote, doing: str, terms: Terms, price: int, named: list[int], listed: list[int]
) -> None:
    rules, places = result.after.rules, sorted(named + listed)
    steps = [result.steps[place] for place in places]
    gives = [rules.kind(step.item.kind).gives or not step.rises or step.cost < 0 for step in steps]
    amounts.bounded(price)
    if len({step.pool for step in steps}) != 1 or len(set(gives)) > 1:
        result.refuse(
            "mixed-price", doing, "one price cannot cover these steps", "Buy them one at a time."
        )
    elif price < 0 and not gives[0]:
        result.refuse("bad-amount", doing, "a price cannot be negative", "Name 0 or more.")
    elif (whole := -abs(price) if gives[0] else price) != sum(step.cost for step in steps) or named:
        if listed and not terms.override:
            usual = notation.priced(rules, sum(step.cost for step in steps), steps[0].pool)
            why = "the rules have their own price for " + (
                "part of it" if named else f"it, {usual}"
            )
            result.refuse(
                "own-price", doing, why, "A special price needs an override, with the reason."
            )
        result.reprice(places, whole)
        for place in places if listed else ():
            result.waived.setdefault(place, []).append(Waiver.SPECIAL_PRICE)
