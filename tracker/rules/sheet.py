"""A hero under a ruleset: the values that formulas ask for, and that the sheet shows."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from tracker.model.amounts import POINT
from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, Item, Step
from tracker.model.text import match_key
from tracker.rules import levels
from tracker.rules.formulas import FormulaError, Number, formula
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import Pool, band


@dataclass(slots=True)
class Sheet:
    hero: Hero
    rules: Ruleset
    held: Holdings = field(default_factory=Holdings)
    sums: dict[str, int] = field(default_factory=dict)
    """The ledger's sum for each pool. An allowance's balance is its size plus this."""
    arc: int = 0
    campaign_fields: Mapping[str, str] = field(default_factory=dict)
    earned: dict[str, int] = field(default_factory=dict)
    """By pool. No step changes it, so copies share it."""
    as_of: int | None = None
    """The level that formulas read in place of the hero's own, while a pick is judged."""

    def copy(self) -> "Sheet":
        return Sheet(
            hero=self.hero,
            rules=self.rules,
            held=self.held.copy(),
            sums=self.sums.copy(),
            arc=self.arc,
            campaign_fields=self.campaign_fields,
            earned=self.earned,
        )

    def under_rules(self, rules: Ruleset) -> "Sheet":
        return replace(self.copy(), rules=rules)

    def apply(self, step: Step) -> None:
        self.held.apply(step)
        if step.cost:
            self.sums[step.pool] = self.sums.get(step.pool, 0) - step.cost

    # Items

    def level(self, item: str) -> int | None:
        """The bought level, or None when the item is not held."""
        return self.held.level(item)

    def total(self, item: str) -> int:
        """The bought level and every bonus to it."""
        return (self.held.level(item) or 0) + self.held.bonuses.get(item, 0)

    def shown_level(self, item: Item, level: int) -> int:
        """The number that the sheet prints for an item at this level."""
        shows = self.rules.kind(item.kind).shows
        return math.floor(self.value(shows, item, own=level)) if shows else level

    def item(self, key: str) -> Item | None:
        """An item of the catalogue or of this sheet, under today's name."""
        stack = self.held.stacks.get(key)
        return self.rules.items.get(key) or (stack[-1].item if stack else None)

    def count(self, kinds: Sequence[str], parent: str = "") -> int:
        """How many slots the held items of these kinds fill, in all or under one parent."""
        filled = 0
        for kind in kinds:
            keys = self.held.ids(kind, parent)
            if keys and self.rules.kind(kind).stacks:
                filled += sum(len(self.held.stacks[key]) for key in keys)
            else:
                filled += len(keys)
        return filled

    def tags(self, item: Item) -> set[str]:
        """A child goes by its parent's tags."""
        top = self.rules.items.get(item.family, item)
        tags = (top.section, top.trait, *self.rules.listing(top.id).tags)
        return {match_key(tag) for tag in tags if tag}

    # Pools and levels

    @property
    def hero_level(self) -> int:
        """0 in a game without levels."""
        rule = self.rules.book.level
        if self.as_of is not None:
            return self.as_of
        return levels.level_at(rule, self.earned.get(self.rules.level_pool, 0)) if rule else 0

    def size(self, pool: str) -> int:
        """How large an allowance is; 0 for any other pool."""
        rule = self.rules.book.pools.get(pool)
        if rule and rule.picks:
            return sum(self.batches(pool).values())
        return self.amount(rule.allowance) if rule and rule.allowance else 0

    def batches(self, pool: str, up_to: int | None = None) -> dict[int, int]:
        """The picks that have arrived by a level, or by the hero's own: how many at each level."""
        picks = self.rules.book.pools[pool].picks
        rule = self.rules.book.level
        if not picks or not rule:
            return {}
        last = self.hero_level if up_to is None else up_to
        if isinstance(picks, str):
            picks = dict.fromkeys(range(rule.first, last + 1), picks)
        sizes = {at: self.amount(picks[at], level=at) for at in sorted(picks) if at <= last}
        return {at: size for at, size in sizes.items() if size > 0}

    def balance(self, pool: str = "") -> int:
        pool = pool or self.rules.main_pool
        return self.sums.get(pool, 0) + self.size(pool)

    def pool_rules(self) -> Mapping[str, Pool]:
        """Of each pool that the hero has now."""
        return self.rules.book.pools if self.hero.creating else self.rules.lasting_pools

    def pools(self) -> dict[str, int]:
        """The balance of each of those."""
        return {key: self.balance(key) for key in self.pool_rules()}

    # Formulas

    def derived(self) -> dict[str, Number]:
        return {
            self.rules.derived_name(key): self._derived(key)
            for key, rule in self.rules.book.derived.items()
            if rule.value or self.held.bonuses.get(key)
        }

    def amount(self, source: str, item: Item | None = None, **known: Number) -> int:
        """A formula's value as an amount, rounded up to the hundredth."""
        return math.ceil(self.value(source, item, **known) * POINT)

    def value(self, source: str, item: Item | None = None, /, **known: Number) -> Number:
        rule = formula(source)
        asked = [
            known[name] if name in known else self.look_up(name, words, item)
            for name, words in rule.inputs
        ]
        return rule.result(tuple(asked))

    def look_up(self, name: str, words: tuple[str, ...], item: Item | None) -> Number:
        if words:
            return self._answer(name, words, item)
        book = self.rules.book
        if name == "parent":
            return (self.held.level(item.parent) or 0) if item else 0
        if name == "creating":
            return self.hero.creating
        if name in book.settings:
            return self.value(book.settings[name])
        if name in self.rules.figure_rows:
            aspect, values = self.rules.figure_rows[name]
            rank = self.hero.ranks.get(aspect, 0)
            return formula(values[rank - 1]).of() if 0 < rank <= len(values) else 0
        if key := self.rules.by_identifier.get(name):
            return self._derived(key) if key in book.derived else self.total(key)
        # These come last, so that rules which give such a name their own meaning keep it.
        if name == "level":
            return self.hero_level
        if name == "trait" and item:
            return self.total(self.rules.items.get(item.family, item).trait)
        if name in self.rules.number_names and item:
            return self.rules.number(item, name)
        raise FormulaError(name, "is not a name that these rules know")

    def _derived(self, key: str) -> Number:
        rule = self.rules.book.derived[key]
        source = rule.value or "0"
        if not isinstance(source, str):
            source = band(source, math.floor(self.value(rule.of or "0")))
        return self.value(source) + self.held.bonuses.get(key, 0)

    def _answer(self, question: str, words: tuple[str, ...], item: Item | None) -> Number:
        match question:
            case "has":
                return any(word in self.held.stacks for word in words)
            case "bought":
                return self.held.level(words[0]) or 0
            case "count":
                return self.count(words)
            case "sum":
                return self._sum(*words[:2])
            case "earned":
                return Fraction(self.earned.get(words[0], 0), POINT)
            case "holds":
                return Fraction(self.balance(words[0]), POINT)
            case "chose":
                return match_key(self._field(words[0])) in map(match_key, words[1:] or ("",))
            case "under" if item:
                return self.count(words, item.id) if item.id in self.held.under else 0
            case "tagged" if item:
                return not self.tags(item).isdisjoint(map(match_key, words))
            case "listed" if item:
                return self._is_listed(item, words)
        return 0

    def _sum(self, kind: str, number: str = "") -> int:
        tops = [self.held.stacks[key][-1] for key in self.held.ids(kind)]
        if number:
            return sum(self.rules.number(step.item, number) for step in tops)
        return sum(step.after or 0 for step in tops)

    def _is_listed(self, item: Item, fields: tuple[str, ...]) -> bool:
        listed = [name for key in fields for name in listed_names(self._field(key))]
        if not listed:
            return False
        top = self.item(item.family) or item
        names = {*map(match_key, self.rules.names(top)), *self.tags(item), item.family}
        return not names.isdisjoint(map(match_key, listed))

    def _field(self, key: str) -> str:
        return self.hero.fields.get(key) or self.campaign_fields.get(key, "")


def listed_names(text: str) -> list[str]:
    names = map(str.strip, text.replace(";", ",").split(","))
    return [name for name in names if name]


def level_after(rules: Ruleset, item: Item, level: int | None) -> int:
    kind = rules.kind(item.kind)
    return kind.first if level is None else level + kind.stride
