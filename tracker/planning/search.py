"""Every worthwhile way to spend on a hero's goals. The quote prices and judges each step."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from tracker.model import bounds
from tracker.model.holdings import Item, Step
from tracker.model.wishes import Want
from tracker.planning.dependencies import Aim, Component, DependencyGraph
from tracker.planning.knapsack import MOST_WORK, Knapsack, Menu, Use
from tracker.planning.odds import mechanic_of
from tracker.rules.limits import room
from tracker.rules.prices import comes_included
from tracker.rules.quote import SHORT, Quote, next_want, quote
from tracker.rules.sheet import Sheet

_QUOTE_WORK = 200
"""A quote takes about as long as weighing this many pairs of options."""
_FINEST = 20_000
"""Bits in a chance's denominator, past which the sums themselves are a long wait."""


class Path(NamedTuple):
    """Some purchases in order, and the sheet that they lead to."""

    sheet: Sheet
    cost: int = 0
    wants: tuple[Want, ...] = ()


class Offer(NamedTuple):
    use: Use
    cost: int
    worth: Fraction
    wants: tuple[Want, ...]


def best_wants(sheet: Sheet, aims: Sequence[Aim], pool: str, budget: int) -> list[Want]:
    """The best purchases, one step to a want, in an order in which they can be bought."""
    graph = DependencyGraph(sheet, aims)
    search = _Search(sheet, pool, budget, graph.steady_limits())
    # For each component, each way to buy its tied items.
    # For each way, that offer, and the offers of each loose item.
    components = [
        [search.offers(component, path) for path in search.paths(component)]
        for component in graph.components()
    ]
    offers = (offer for ways in components for way in ways for choice in way for offer in choice)
    scale = math.lcm(*{offer.worth.denominator for offer in offers})
    sack = search.sack

    def menu(choice: list[Offer]) -> Menu:
        return sack.menu(
            (use, (cost, worth.numerator * (scale // worth.denominator), list(wants)))
            for use, cost, worth, wants in choice
        )

    def any_of(menus: Iterator[Menu]) -> Menu:
        return sack.menu(
            (use, option) for each in menus for use, options in each.items() for option in options
        )

    return sack.best(
        [any_of(reduce(sack.joined, map(menu, way)) for way in ways) for ways in components]
    )


def first_want(sheet: Sheet, item: Item) -> Want:
    """The want for an item's next level, with the first listed child if it needs one."""
    needed = sheet.rules.needed_children(item) if sheet.level(item.id) is None else ()
    children = [child for kind in needed for child in sheet.rules.choices(item, kind)[:1]]
    return next_want(sheet, item) + tuple(next_want(sheet, child)[-1] for child in children)


class _Search:
    def __init__(self, sheet: Sheet, pool: str, budget: int, steady: Sequence[str]) -> None:
        self.sheet = sheet
        self.pool = pool
        self.budget = budget
        self.mechanic = mechanic_of(sheet)
        limits = [sheet.rules.book.limits[key] for key in steady]
        rooms = [
            (limit.kinds, left) for limit in limits if (left := room(sheet, limit)) is not None
        ]
        self.filled = [(kinds, sheet.count(kinds)) for kinds, _ in rooms]
        self.sack = Knapsack(budget, tuple(max(0, left) for _, left in rooms))
        self._ladders: dict[tuple[object, ...], list[tuple[Offer, list[Step]]]] = {}
        self._worths: dict[tuple[object, ...], Fraction] = {}

    def paths(self, component: Component) -> list[Path]:
        """The cheapest path to each state. Order can change a price, so every order is tried."""
        makeweights = self._by_price(component.makeweights)
        items = [*component.tied, *component.loose, *makeweights]
        paths = {tuple(self.sheet.level(item.id) for item in items): Path(self.sheet)}
        fresh = list(paths.values())
        while fresh:
            better = {}
            for path in (
                onward for start in fresh for onward in self._onward(component, start, makeweights)
            ):
                state = tuple(path.sheet.level(item.id) for item in items)
                if state not in paths or path.cost < paths[state].cost:
                    better[state] = paths[state] = path
            fresh = list(better.values())
        return list(paths.values())

    def offers(self, component: Component, path: Path) -> list[list[Offer]]:
        """The path itself, then the choice that it leaves for each loose item."""
        sheet = path.sheet
        use = self._use(sheet)
        state = tuple(sheet.level(item.id) for item in (*component.tied, *component.makeweights))
        loose = [item for item in component.loose if not _waits(sheet, item)]
        aims: dict[str, list[Aim]] = {"": [], **{item.id: [] for item in loose}}
        for aim in component.aims:
            aims.get(aim.check.speciality.id if aim.check.speciality else "", aims[""]).append(aim)
        choices = [[Offer(use, path.cost, self._worth(aims[""], sheet, []), path.wants)]]
        for item in loose:
            choices.append([])
            for offer, steps in self._ladder(sheet, item, use):
                key = (state, item.id, steps[-1].after if steps else sheet.level(item.id))
                if key not in self._worths:
                    self._worths[key] = self._worth(aims[item.id], sheet, steps)
                choices[-1].append(Offer(offer.use, offer.cost, self._worths[key], offer.wants))
        return choices

    def _onward(
        self, component: Component, path: Path, makeweights: Sequence[Item]
    ) -> Iterator[Path]:
        sheet = path.sheet
        barred = False
        # The child that comes with its skill is the one loose purchase that reprices others.
        included = (item for item in component.loose if comes_included(sheet, item))
        for item in (*component.tied, *included):
            want = next_want(sheet, item)
            quoted = self._quote(sheet, want)
            barred |= any(problem.code == "requires" for problem in quoted.problems)
            yield from self._taken(path, want, quoted)
        makeweight = next((item for item in makeweights if sheet.level(item.id) is None), None)
        if barred and makeweight:
            want = first_want(sheet, makeweight)
            yield from self._taken(path, want, self._quote(sheet, want))

    def _taken(self, path: Path, want: Want, quoted: Quote) -> list[Path]:
        """The path with this purchase at its end, or nothing if that is ruled out."""
        item, level = want[-1]
        costs = quoted.costs
        cost = path.cost + costs.pop(self.pool, 0)
        stride = self.sheet.rules.kind(item.kind).stride
        climb = (level - (self.sheet.level(item.id) or 0)) // stride
        if quoted.problems_besides(SHORT) or any(costs.values()):
            return []
        if cost > self.budget or climb > bounds.STEPS:
            return []
        return [Path(quoted.after, cost, (*path.wants, want))]

    def _ladder(self, sheet: Sheet, item: Item, use: Use) -> list[tuple[Offer, list[Step]]]:
        """Each level that a loose item can be taken to, with the steps that lead there."""
        key = (item.id, sheet.level(item.id), use)
        if key not in self._ladders:
            rungs = self._ladders[key] = []
            ahead = [Path(sheet)]
            steps: list[Step] = []
            while ahead:
                path = ahead[0]
                more = tuple(
                    now - before for now, before in zip(self._use(path.sheet), use, strict=True)
                )
                rungs.append((Offer(more, path.cost, Fraction(0), path.wants), steps))
                want = next_want(path.sheet, item)
                quoted = self._quote(path.sheet, want)
                ahead = self._taken(path, want, quoted)
                steps = steps + quoted.steps
        return self._ladders[key]

    def _worth(self, aims: Sequence[Aim], sheet: Sheet, steps: Sequence[Step]) -> Fraction:
        if steps:
            sheet = sheet.copy()
            for step in steps:
                sheet.apply(step)
        worth = Fraction(0)
        for aim in aims:
            chance = self.mechanic.odds(sheet, aim.check).chance
            self.sack.charge(
                MOST_WORK if chance.denominator.bit_length() > _FINEST else _QUOTE_WORK // 4
            )
            worth += chance * aim.weight
        return worth

    def _by_price(self, items: Sequence[Item]) -> list[Item]:
        start = Path(self.sheet)
        wants = {item: first_want(self.sheet, item) for item in items}
        quotes = {item: self._quote(self.sheet, want) for item, want in wants.items()}
        allowed = (item for item in items if self._taken(start, wants[item], quotes[item]))
        return sorted(allowed, key=lambda item: quotes[item].cost)

    def _quote(self, sheet: Sheet, want: Want) -> Quote:
        self.sack.charge(_QUOTE_WORK)
        return quote(sheet, [want])

    def _use(self, sheet: Sheet) -> Use:
        return tuple(sheet.count(kinds) - filled for kinds, filled in self.filled)


def _waits(sheet: Sheet, child: Item) -> bool:
    """Whether a child's own price waits on its skill, or on the child that comes with that."""
    return sheet.level(child.parent) is None or comes_included(sheet, child)
