"""One option from each menu, for the greatest gain within a budget and some shared limits."""

from collections.abc import Iterable, Sequence
from operator import add, le
from typing import Any

from tracker.model.errors import Refusal

Use = tuple[int, ...]
"""The slots taken under each shared limit."""
Option = tuple[int, int, Any]
"""A cost, a gain, and what is chosen: a list, or a pair of choices, which joins without copying."""
Menu = dict[Use, list[Option]]
"""For each use, the options by rising cost and rising gain."""

MOST_WORK = 4_000_000


class Knapsack:
    def __init__(self, budget: int, rooms: Use) -> None:
        self.budget = budget
        self.rooms = rooms
        self._work = 0

    def charge(self, work: int) -> None:
        """An answer is exact or is not given, so a search that would be a long wait is refused."""
        self._work += work
        if self._work > MOST_WORK:
            raise Refusal(
                "too-large",
                "There are too many ways to spend that. Give fewer goals or a smaller budget.",
            )

    def menu(self, options: Iterable[tuple[Use, Option]]) -> Menu:
        best: dict[Use, dict[int, Option]] = {}
        for use, option in options:
            known = best.setdefault(use, {})
            if option[0] not in known or option[1] > known[option[0]][1]:
                known[option[0]] = option
        return _worthwhile(best)

    def joined(self, first: Menu, second: Menu, spare: int | None = None) -> Menu:
        """Of the pairs that cost `spare` or less, only the best is kept."""
        best: dict[Use, dict[int, Option]] = {}
        for first_use, firsts in first.items():
            for second_use, seconds in second.items():
                use = tuple(map(add, first_use, second_use))
                if all(map(le, use, self.rooms)):
                    self.charge(len(firsts) * len(seconds))
                    self._pair(firsts, seconds, best.setdefault(use, {}))
        return _worthwhile(best, spare)

    def best(self, menus: Sequence[Menu]) -> list[Any]:
        """What is chosen for the greatest gain; the cheapest, where several gain the same."""
        dearest = [max(options[-1][0] for options in menu.values()) for menu in menus]
        whole: Menu = {(0,) * len(self.rooms): [(0, 0, [])]}
        for place, menu in enumerate(menus, 1):
            # What leaves enough for the dearest of the rest gains nothing by being cheaper still.
            whole = self.joined(whole, menu, self.budget - sum(dearest[place:]))
        _, _, chosen = max(
            (options[-1] for options in whole.values()), key=lambda option: (option[1], -option[0])
        )
        return _flat(chosen)

    def _pair(self, firsts: list[Option], seconds: list[Option], known: dict[int, Option]) -> None:
        for second_cost, second_gain, second in seconds:
            for first_cost, first_gain, first in firsts:
                cost = first_cost + second_cost
                if cost > self.budget:
                    break
                gain = first_gain + second_gain
                rival = known.get(cost)
                if rival is None or gain > rival[1]:
                    known[cost] = (cost, gain, (first, second))


def _worthwhile(best: dict[Use, dict[int, Option]], spare: int | None = None) -> Menu:
    """Without any option that another matches in gain for no more cost and no more slots."""
    menu: Menu = {}
    for use in sorted(best):
        rivals = [
            (cost, -gain, 0)
            for less in menu
            if all(map(le, less, use))
            for cost, gain, _ in menu[less]
        ]
        kept: list[Option] = []
        least = None
        for cost, loss, own in sorted(
            rivals + [(cost, -gain, 1) for cost, gain, _ in best[use].values()]
        ):
            if least is None or loss < least:
                least = loss
                if own and spare is not None and cost <= spare:
                    kept.clear()
                if own:
                    kept.append(best[use][cost])
        if kept:
            menu[use] = kept
    return menu


def _flat(chosen: Any) -> list[Any]:
    return chosen if isinstance(chosen, list) else _flat(chosen[0]) + _flat(chosen[1])
