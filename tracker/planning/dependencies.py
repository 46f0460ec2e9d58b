"""Which purchases bear on one another through formulas, and so must be weighed together."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from tracker.model.holdings import Item
from tracker.planning.checks import Check
from tracker.planning.odds import dice_of, mechanic_of
from tracker.rules.formulas import formula
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import ASK
from tracker.rules.sheet import Sheet

Fact = tuple[str, ...]
"""What a formula can read and a purchase can change.

It is ("item", id), ("count", kind) or ("under", id, kind).
"""


class Aim(NamedTuple):
    """One weighted goal."""

    text: str
    check: Check
    weight: Fraction


class Component(NamedTuple):
    """Purchases that bear on one another, and otherwise only on the budget and shared limits."""

    aims: list[Aim]
    tied: list[Item]
    loose: list[Item]
    """Specialities that cost the same, and are allowed, whatever else is bought."""
    makeweights: list[Item]
    """Of use only to make up a number that a prerequisite counts."""


class DependencyGraph:
    def __init__(self, sheet: Sheet, aims: Sequence[Aim]) -> None:
        self.sheet = sheet
        self.rules = sheet.rules
        self.aims = aims
        dice = dice_of(sheet)
        self.offered = [
            item for item in self.rules.items.values() if item.kind in (dice.skill, dice.speciality)
        ]
        self.items: dict[str, Item] = {}
        self.reads: dict[str, set[Fact]] = {}
        for aim in aims:
            self._take(aim.check.skill)
            self._take(aim.check.speciality or aim.check.skill)
            self.reads[aim.check.skill.id] |= self._rolled_with(aim.check)
        while missing := self._prerequisites() or self._first_children():
            for item in missing:
                self._take(item)

    def components(self) -> list[Component]:
        changes = {key: _changes(item) for key, item in self.items.items()}
        pairs = [
            (a, b) for a in self.items for b in self.items if a != b and self.reads[a] & changes[b]
        ]
        component_of = {key: item.family for key, item in self.items.items()}
        for first, second in pairs:
            old = component_of[first]
            new = component_of[second]
            component_of = {key: new if own == old else own for key, own in component_of.items()}
        tied = {key for pair in pairs for key in pair}
        return [
            self._component({key for key, own in component_of.items() if own == name}, tied)
            for name in dict.fromkeys(component_of.values())
        ]

    def _component(self, keys: set[str], tied: set[str]) -> Component:
        items = [item for key, item in self.items.items() if key in keys]
        loose = [item for item in items if item.parent and item.id not in tied]
        return Component(
            aims=[aim for aim in self.aims if aim.check.skill.id in keys],
            tied=[item for item in items if item not in loose],
            loose=loose,
            makeweights=self._makeweights(items),
        )

    def steady_limits(self) -> list[str]:
        """Those whose size no purchase here can change. Any other ties together all it holds."""
        changed = {fact for item in self.items.values() for fact in _changes(item)}
        limits = self.rules.book.limits.items()
        return [
            key
            for key, limit in limits
            if changed.isdisjoint(_read(self.rules, (limit.most, limit.when)))
        ]

    def _take(self, item: Item) -> None:
        if item.id in self.items:
            return
        if item.parent and (parent := self.sheet.item(item.parent)):
            self._take(parent)
        self.items[item.id] = item
        reads = self.reads[item.id] = {
            ("item", item.id),
            *_read(self.rules, self._formulas(item), item),
        }
        reads |= {("item", target) for target, _ in item.effects}
        if self.rules.kind(item.kind).slots:
            reads.add(("under", item.parent, item.kind) if item.parent else ("count", item.kind))

    def _formulas(self, item: Item) -> Iterator[str | None]:
        book = self.rules.book
        kind = self.rules.kind(item.kind)
        tariff = self.rules.tariff(item, self.sheet.hero.creating)
        yield from (
            *tariff.price.values(),
            *(tariff.learn or {}).values(),
            tariff.max,
            kind.slots,
            kind.per_arc,
        )
        for part in self.rules.gates(item):
            yield from (part.requires, part.gate)
        for rule in book.modifiers.values():
            if not rule.kinds or item.kind in rule.kinds:
                yield from (rule.price, rule.when, rule.floor)
        for limit in book.limits.values():
            if item.kind in limit.kinds:
                yield from (limit.most, limit.when)

    def _rolled_with(self, check: Check) -> set[Fact]:
        mechanic = mechanic_of(self.sheet)
        traits = (("item", trait.id) for trait in mechanic.traits(self.sheet, check))
        return {*traits, *_read(self.rules, mechanic.formulas, check.skill)}

    def _prerequisites(self) -> list[Item]:
        named = {fact for reads in self.reads.values() for fact in reads if fact[0] != "count"}
        return [
            item for item in self.offered if item.id not in self.items and named & _changes(item)
        ]

    def _first_children(self) -> list[Item]:
        """The first listed, for each skill that needs one to be learned and has none named."""
        named = {(item.parent, item.kind) for item in self.items.values()}
        return [
            child
            for item in self.items.values()
            if self.sheet.level(item.id) is None
            for kind in self.rules.needed_children(item)
            if (item.id, kind) not in named
            for child in self.rules.choices(item, kind)[:1]
        ]

    def _makeweights(self, items: Sequence[Item]) -> list[Item]:
        gates = [gate.requires for item in items for gate in self.rules.gates(item)]
        counted = {fact[1] for fact in _read(self.rules, gates) if fact[0] == "count"}
        spare = (
            item for item in self.offered if item.kind in counted and item.id not in self.items
        )
        return [item for item in spare if self.sheet.level(item.id) is None]


def _changes(item: Item) -> set[Fact]:
    targets = (("item", target) for target, _ in item.effects)
    return {("item", item.id), ("count", item.kind), ("under", item.parent, item.kind), *targets}


def _read(
    rules: Ruleset, sources: Iterable[str | None], item: Item | None = None
) -> Iterator[Fact]:
    for source in sources:
        for name, words in formula(source).inputs if source and source != ASK else ():
            if name in ("has", "bought"):
                yield from (("item", word) for word in words)
            elif name == "trait" and item and item.trait:
                yield ("item", item.trait)
            elif name in ("count", "sum"):
                yield from (("count", word) for word in words)
            elif name == "under" and item:
                yield from (("under", item.id, word) for word in words)
            elif name == "parent" and item:
                yield ("item", item.parent)
            elif not words and (key := rules.by_identifier.get(name)):
                yield ("item", key)
                if key in rules.book.derived:
                    yield from _read(rules, rules.book.derived[key].sources)
