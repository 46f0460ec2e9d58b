"""Working formulas out for starting heroes, to find those that would fail at the table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, Item, Step
from tracker.model.kinds import EntryKind, Status
from tracker.rules import levels
from tracker.rules.faults import Faults
from tracker.rules.formula_uses import STEP, Use
from tracker.rules.formulas import FormulaError, formula
from tracker.rules.limits import cap
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

EARLY = 12
"""A formula must not be huge in this many of an item's first levels."""
TRIED = 30
"""Nor may it divide by zero in this many."""
_FROM_ONE = ("price", "training", "own_training", "roll", "here")

Case = dict[str, int]


def asked_for(source: str) -> list[str]:
    """What a formula leans on: its names, and the balances that it reads."""
    inputs = formula(source).inputs
    names = [name for name, words in inputs if not words]
    return names + [balance_of(words[0]) for name, words in inputs if name == "holds" and words]


def balance_of(pool: str) -> str:
    return f"holds('{pool}')"


class Trial:
    """Moves one name of a formula at a time through its levels."""

    def __init__(self, rules: Ruleset, faults: Faults, broken: set[str]) -> None:
        self.rules = rules
        self.faults = faults
        self.broken = broken
        kit = Holdings(Step(item, None, level, EntryKind.KIT) for item, level in rules.kit)
        self.playing = Sheet(Hero(0, ""), rules, kit)
        ranks = max((len(values) for _, values in rules.rank_rows.values()), default=0)
        self.creating = [self._in_creation(rank) for rank in range(min(EARLY, ranks) + 1)]
        self.passed: set[object] = set()

    def _in_creation(self, rank: int) -> Sheet:
        ranks = dict.fromkeys(self.rules.book.creation.aspects, rank)
        return replace(self.playing, hero=Hero(0, "", status=Status.CREATING, ranks=ranks))

    def attempt(self, use: Use) -> None:
        if not self._safe(use.source):
            return
        names = [name for name, words in formula(use.source).inputs if not words]
        sheets = self.creating if use.path[2:3] == ("creation",) else [self.playing, *self.creating]
        if set(names) <= set(use.local):
            sheets = sheets[:1]
        steps = [Case()] if set(STEP).isdisjoint(names) else self._steps(sheets[0], use)
        key = (use.source, repr(steps), len(sheets), use.item and use.item.kind)
        if key in self.passed or not steps:
            return
        ranges = {name: tried for name in names if (tried := self._levels_of(name, use))}
        given = (*use.local, "parent")
        usual = steps[0] | {name: tried[0] for name, tried in ranges.items() if name in given}
        runs = [(sheet, [usual]) for sheet in sheets]
        runs.append((sheets[0], [usual | step for step in steps]))
        for name, tried in ranges.items():
            runs.append((sheets[0], [usual | {name: level} for level in tried]))
        if all(self._works(sheet, use, cases) for sheet, cases in runs):
            self.passed.add(key)

    def _safe(self, source: str) -> bool:
        return self.broken.isdisjoint(asked_for(source))

    def _works(self, sheet: Sheet, use: Use, cases: Sequence[Case]) -> bool:
        for place, known in enumerate(cases):
            try:
                sheet.value(use.source, use.item, **known)
            except FormulaError as error:
                if place >= EARLY and "divides by zero" not in error.message:
                    break
                # A fault in a formula that this one leans on is reported there.
                if error.source == use.source:
                    self.faults.add_error(use.path, error)
                return False
        return True

    def _steps(self, sheet: Sheet, use: Use) -> list[Case]:
        item = use.item or Item(id="", kind="", name="")
        kind = self.rules.kind(item.kind)
        tried = self._levels(sheet, item)
        start = self._start(item)
        move = kind.stride
        learned_apart = self.rules.tariff(item, sheet.hero.creating).learn or start is not None
        if use.path[-1] == "lower":
            move = -move
            tried = range((start or 0) + move, kind.first - 1, move)[:TRIED]
        elif use.path[-1] == "learn":
            tried = tried[:1]
        elif use.path[-1] == "price" and learned_apart:
            held = kind.first if start is None else start
            tried = [level for level in tried if level > held]
        low, high = use.band
        return [{"new": new, "current": new - move} for new in tried if low <= new < high]

    def _start(self, item: Item) -> int | None:
        return next((gate.start for gate in self.rules.gates(item) if gate.start is not None), None)

    def _levels(self, sheet: Sheet, item: Item) -> Sequence[int]:
        kind = self.rules.kind(item.kind)
        most = None
        with suppress(FormulaError):
            source = self.rules.tariff(item, sheet.hero.creating).max
            if source and self._safe(source):
                most = cap(sheet, item)
        tried = range(kind.first, kind.first + TRIED * kind.stride, kind.stride)
        return [level for level in tried if most is None or level <= max(most, kind.first)]

    def _levels_of(self, name: str, use: Use) -> Sequence[int]:
        rules = self.rules
        if name in STEP and name in use.local:
            return ()
        if name in use.local:
            return range(1 if name in _FROM_ONE else 0, EARLY)
        if name == "level" and (rule := rules.book.level):
            return range(rule.first, levels.highest(rule) + 1)[:TRIED]
        if name == "parent":
            parents = rules.kind(use.item.kind).parents if use.item else []
            return self._levels(self.playing, Item(id="", kind=next(iter(parents), ""), name=""))
        item = rules.items.get(rules.by_identifier.get(name, ""))
        if item is None:
            return ()
        least = 0 if rules.tariff(item, False).lower else self._start(item) or 0
        return [level for level in self._levels(self.playing, item) if level >= least]
