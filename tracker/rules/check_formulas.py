"""Whether each formula of a rulebook names only what it may, and can be worked out for a hero who is starting out."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from tracker.model.holdings import Holdings, Item, Step
from tracker.model.kinds import Status
from tracker.model.story import Hero
from tracker.model.text import match_key, quoted
from tracker.rules.check_names import known_tags
from tracker.rules.faults import Faults, KeyPath
from tracker.rules.formulas import FormulaError, Input, formula, identifier
from tracker.rules.limits import cap
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import ASK, Gated, Prices, RollUnder
from tracker.rules.sheet import Sheet

MOST_FORMULAS = 2_000
MOST_LOOKUPS = 100
"""How many other formulas one may lean on. Without a limit, a chain of them could run for years."""
EARLY, TRIED = 12, 30
"""A formula must not be huge in an item's early levels, nor divide by zero in any that are tried."""

_STEP = ("new", "current")
_ROLL = ("level", "talent", "stat", "boost", "slow", "modifier")
_UNDER = dict.fromkeys(("target", "quality_cap", "pace_cap"), _ROLL)
_POOL = (
    {"pool": ("training", "own_training", "level")}
    | dict.fromkeys(("untrained", "untrained_effect"), ("roll", "modifier"))
    | dict.fromkeys(("check_help", "effect_help"), ("level",))
)
_FROM_ONE = ("price", "training", "own_training", "roll")


class Use(NamedTuple):
    """A formula where it stands."""

    path: KeyPath
    source: str
    local: tuple[str, ...] = ()
    item: Item | None = None
    band: tuple[float, float] = (-math.inf, math.inf)


def check_formulas(rules: Ruleset, faults: Faults) -> None:
    uses = list(formula_uses(rules))
    if len({use.source for use in uses if not use.source.isdigit()}) > MOST_FORMULAS:
        faults.add(
            ("items",),
            f"these rules hold more than {MOST_FORMULAS:,} different formulas, which is the limit.",
        )
        return
    names = dict.fromkeys(
        (*rules.book.settings, *rules.figure_rows, *rules.by_identifier, "creating")
    )
    sound = [use for use in uses if _names_are_known(rules, faults, use, names)]
    needs = {
        identifier(use.path[1]): use for use in sound if use.path[0] in ("settings", "derived")
    }
    broken = {
        identifier(use.path[1])
        for use in set(uses) - set(sound)
        if use.path[0] in ("settings", "derived")
    }
    broken |= {use.path[3] for use in set(uses) - set(sound) if use.path[0] == "creation"}
    broken |= _tangled(
        faults, needs, broken | {identifier(key) for key in faults.dropped} - names.keys()
    )
    trial = _Trial(rules, faults, broken)
    for use in sound:
        trial.attempt(use)


def formula_uses(rules: Ruleset) -> Iterator[Use]:
    book, anything = rules.book, Item("", "", "")
    plain: list[tuple[KeyPath, str | None]] = [
        (("settings", key), source) for key, source in book.settings.items()
    ]
    plain += [
        (("creation", "aspects", a, row), v)
        for row, (a, values) in rules.figure_rows.items()
        for v in values
    ]
    for table, keys in (
        ("derived", ["value"]),
        ("pools", ["start", "allowance"]),
        ("limits", ["most", "when"]),
    ):
        plain += [
            ((table, name, key), getattr(part, key))
            for name, part in getattr(book, table).items()
            for key in keys
        ]
    yield from (Use(path, source) for path, source in plain if source is not None)
    for key, kind in book.kinds.items():
        path, item = ("kinds", key), Item("", key, "")
        yield from _price_uses(path, kind, item)
        yield from _price_uses((*path, "creation"), kind.creation, item)
        yield from (
            Use((*path, "also", pool), source, _STEP, item) for pool, source in kind.also.items()
        )
        for name, source in (("slots", kind.slots), ("per_arc", kind.per_arc)):
            yield from [Use((*path, name), source, (), item)] if source is not None else ()
    for key, listing in rules.listings.items():
        item = rules.items[key]
        owner = rules.items.get(item.parent, item)
        yield from _price_uses(
            ("items", owner.kind, owner.id, *["choices"] * (owner is not item)), listing, item
        )
    for key, modifier in book.modifiers.items():
        item = anything._replace(kind=next(iter(modifier.kinds), ""))
        for name, local in (("price", (*_STEP, "price")), ("when", _STEP), ("floor", _STEP)):
            if (source := getattr(modifier, name)) is not None:
                yield Use(("modifiers", key, name), source, local, item)
    for name, names in (
        (_UNDER if isinstance(book.dice, RollUnder) else _POOL).items() if book.dice else ()
    ):
        yield Use(("dice", name), getattr(book.dice, name), names, anything)


def _price_uses(path: KeyPath, part: Prices, item: Item) -> Iterator[Use]:
    for key, bands in (("price", part.price), ("learn", part.learn), ("lower", part.lower)):
        starts = sorted(bands or ())
        for start, low, high in zip(
            starts, (-math.inf, *starts[1:]), (*starts[1:], math.inf), strict=False
        ):
            if bands and bands[start] != ASK:
                yield Use((*path, key), bands[start], _STEP, item, (low, high))
    if part.max is not None:
        yield Use((*path, "max"), part.max, (), item)
    if isinstance(part, Gated) and part.requires is not None:
        yield Use((*path, "requires"), part.requires, ("new",), item)


def _names_are_known(rules: Ruleset, faults: Faults, use: Use, names: Mapping[str, None]) -> bool:
    try:
        inputs = formula(use.source).inputs
    except FormulaError as error:
        faults.add(use.path, _uncapitalized(error.message))
        return False
    before = len(faults.found)
    local = (
        *use.local,
        *["parent"] * bool(use.item and (rules.kind(use.item.kind).parents or not use.item.kind)),
    )
    allowed = {"settings": rules.book.settings, "creation": {}}.get(use.path[0], names)
    sound = True
    for name, words in inputs:
        if words and allowed is names:
            _check_question(rules, faults, use, (name, words))
        elif words or (name not in allowed and name not in local):
            sound = False
            if use.path[0] == "creation":
                faults.add(
                    use.path,
                    "a row holds numbers, unless it has the name of a field and fills that.",
                )
            elif name not in map(identifier, faults.dropped) or len(faults.dropped) > MOST_FORMULAS:
                hint = faults.hint(
                    name, allowed if len(allowed) > MOST_FORMULAS else [*local, *allowed]
                )
                hint = hint or (f" Here it can name {', '.join(local)}." if local else "")
                faults.add(use.path, f"this formula cannot use {quoted(name)}.{hint}")
    return sound and len(faults.found) == before


def _check_question(rules: Ruleset, faults: Faults, use: Use, asked: Input) -> None:
    (question, words), book = asked, rules.book
    if question in ("under", "tagged", "listed") and not use.item:
        faults.add(
            use.path, f"{question} asks about the item being bought, and here there is none."
        )
    elif question in ("has", "bought"):
        faults.known(
            use.path,
            (word for word in words if not _is_open_child(rules, word)),
            rules.items,
            "item",
        )
    elif question in ("count", "under"):
        faults.known(use.path, words, book.kinds, "kind")
    elif question == "tagged":
        known_tags(rules, faults, use.path, words)
    else:
        faults.known(use.path, words if question == "listed" else words[:1], book.fields, "field")
        if (
            question == "chose"
            and words[0] in book.fields
            and (choices := book.fields[words[0]].choices)
        ):
            unknown = (word for word in words[1:] if match_key(word) not in map(match_key, choices))
            faults.known(use.path, unknown, choices, "choice")


def _is_open_child(rules: Ruleset, key: str) -> bool:
    if "/" not in key or not (parent := rules.items.get(key.partition("/")[0])):
        return False
    offered = any(child.id == key for child in rules.choices(parent))
    return offered or any(rules.is_open(parent, kind) for kind in rules.child_kinds(parent))


def _tangled(faults: Faults, needs: dict[str, Use], broken: set[str]) -> set[str]:
    """The settings and derived values that cannot be worked out, or that lean on one that cannot."""
    graph = {
        key: [name for name, words in formula(use.source).inputs if not words]
        for key, use in needs.items()
    }
    while True:
        try:
            order = list(TopologicalSorter(graph).static_order())
            break
        except CycleError as error:
            loop = error.args[1][::-1]
            faults.add(needs[loop[0]].path, f"these formulas are a loop: {' needs '.join(loop)}.")
            graph[loop[0]] = []
            broken.add(loop[0])
    lookups: dict[str, int] = {}
    for key in (key for key in order if key in graph):
        lookups[key] = 1 + sum(lookups.get(name, 0) for name in graph[key])
        if not broken.isdisjoint(graph[key]):
            broken.add(key)
        elif lookups[key] > MOST_LOOKUPS:
            faults.add(
                needs[key].path,
                f"this leans on more than {MOST_LOOKUPS} other formulas, which is the limit.",
            )
            broken.add(key)
    return broken


class _Trial:
    """Works formulas out for starting heroes, moving one name at a time through its levels."""

    def __init__(self, rules: Ruleset, faults: Faults, broken: set[str]) -> None:
        self.rules, self.faults, self.broken = rules, faults, broken
        kit = Holdings(Step(item, None, level, "kit") for item, level in rules.kit())
        self.playing = Sheet(Hero(0, ""), rules, kit)
        ranks = min(EARLY, max((len(values) for _, values in rules.rank_rows.values()), default=0))
        heroes = (
            Hero(0, "", status=Status.CREATING, ranks=dict.fromkeys(rules.book.creation.aspects, r))
            for r in range(ranks + 1)
        )
        self.creating = [replace(self.playing, hero=hero) for hero in heroes]
        self.passed: set[object] = set()

    def attempt(self, use: Use) -> None:
        if not self._safe(use.source):
            return
        names = [name for name, words in formula(use.source).inputs if not words]
        sheets = self.creating if use.path[2:3] == ("creation",) else [self.playing, *self.creating]
        if set(names) <= set(use.local):
            sheets = sheets[:1]
        steps = self._steps(sheets[0], use) if not set(_STEP).isdisjoint(names) else [{}]
        if (
            case := (use.source, repr(steps), len(sheets), use.item and use.item.kind)
        ) in self.passed or not steps:
            return
        ranges = {name: levels for name in names if (levels := self._levels_of(name, use))}
        usual = steps[0] | {
            name: levels[0] for name, levels in ranges.items() if name in (*use.local, "parent")
        }
        runs = [(sheet, [usual]) for sheet in sheets] + [
            (sheets[0], [usual | step for step in steps])
        ]
        runs += [
            (sheets[0], [usual | {name: level} for level in levels])
            for name, levels in ranges.items()
        ]
        if all(self._works(sheet, use, cases) for sheet, cases in runs):
            self.passed.add(case)

    def _safe(self, source: str) -> bool:
        return self.broken.isdisjoint(name for name, _ in formula(source).inputs)

    def _works(self, sheet: Sheet, use: Use, cases: Sequence[dict[str, int]]) -> bool:
        for place, known in enumerate(cases):
            try:
                sheet.value(use.source, use.item, **known)
            except FormulaError as error:
                if place >= EARLY and "divides by zero" not in error.message:
                    break
                # A fault in a formula that this one leans on is reported there.
                if error.source == use.source:
                    self.faults.add(use.path, _uncapitalized(error.message))
                return False
        return True

    def _steps(self, sheet: Sheet, use: Use) -> list[dict[str, int]]:
        item = use.item or Item("", "", "")
        kind, levels, start = (
            self.rules.kind(item.kind),
            self._levels(sheet, item),
            self._start(item),
        )
        move, tariff = kind.stride, self.rules.tariff(item, sheet.hero.creating)
        if use.path[-1] == "lower":
            levels, move = range((start or 0) - move, kind.first - 1, -move)[:TRIED], -move
        elif use.path[-1] == "learn":
            levels = levels[:1]
        elif use.path[-1] == "price" and (tariff.learn or start is not None):
            levels = [level for level in levels if level > (kind.first if start is None else start)]
        return [
            {"new": new, "current": new - move}
            for new in levels
            if use.band[0] <= new < use.band[1]
        ]

    def _start(self, item: Item) -> int | None:
        return next((gate.start for gate in self.rules.gates(item) if gate.start is not None), None)

    def _levels(self, sheet: Sheet, item: Item) -> Sequence[int]:
        kind, most = self.rules.kind(item.kind), None
        levels = range(kind.first, kind.first + TRIED * kind.stride, kind.stride)
        with suppress(FormulaError):
            source = self.rules.tariff(item, sheet.hero.creating).max
            most = cap(sheet, item) if source and self._safe(source) else None
        return [level for level in levels if most is None or level <= max(most, kind.first)]

    def _levels_of(self, name: str, use: Use) -> Sequence[int]:
        rules = self.rules
        if name in use.local:
            return () if name in _STEP else range(name in _FROM_ONE, EARLY)
        if name == "parent":
            parents = rules.kind(use.item.kind).parents if use.item else []
            return self._levels(self.playing, Item("", next(iter(parents), ""), ""))
        if not (item := rules.items.get(rules.by_identifier.get(name, ""))):
            return ()
        least = 0 if rules.tariff(item, False).lower else self._start(item) or 0
        return [level for level in self._levels(self.playing, item) if level >= least]


def _uncapitalized(message: str) -> str:
    return message[:1].lower() + message[1:]
