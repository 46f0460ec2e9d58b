"""A hero under a ruleset: the values that formulas ask for, and that the sheet shows."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tracker.model.amounts import POINT
from tracker.model.holdings import Holdings, Item, Step
from tracker.model.story import Hero
from tracker.model.text import match_key
from tracker.rules.formulas import FormulaError, Number, formula
from tracker.rules.ruleset import Ruleset


@dataclass(slots=True)
class Sheet:
    hero: Hero
    rules: Ruleset
    held: Holdings = field(default_factory=Holdings)
    sums: dict[str, int] = field(default_factory=dict)
    """The ledger's sum for each pool. An allowance's balance is its size plus this."""
    arc: int = 0
    campaign_fields: Mapping[str, str] = field(default_factory=dict)

    def copy(self) -> "Sheet":
        return Sheet(
            self.hero,
            self.rules,
            self.held.copy(),
            self.sums.copy(),
            self.arc,
            self.campaign_fields,
        )

    def under_rules(self, rules: Ruleset) -> "Sheet":
        return replace(self.copy(), rules=rules)

    def apply(self, step: Step) -> None:
        self.held.apply(step)
        if step.cost:
            self.sums[step.pool] = self.sums.get(step.pool, 0) - step.cost

    def level(self, item: str) -> int | None:
        """The bought level, or None when the item is not held."""
        return self.held.level(item)

    def total(self, item: str) -> int:
        """The bought level and every bonus to it."""
        return (self.held.level(item) or 0) + self.held.bonuses.get(item, 0)

    def item(self, key: str) -> Item | None:
        """An item of the catalogue or of this sheet, under today's name."""
        stack = self.held.stacks.get(key)
        return self.rules.items.get(key) or (stack[-1].item if stack else None)

    def size(self, pool: str) -> int:
        """How large an allowance is; 0 for any other pool."""
        rule = self.rules.book.pools.get(pool)
        return self.amount(rule.allowance) if rule and rule.allowance else 0

    def balance(self, pool: str = "") -> int:
        pool = pool or self.rules.main_pool
        return self.sums.get(pool, 0) + self.size(pool)

    def pools(self) -> dict[str, int]:
        """The balance of each pool that the hero has now."""
        pools = self.rules.book.pools
        return {
            key: self.balance(key)
            for key, pool in pools.items()
            if self.hero.creating or not pool.creation
        }

    def derived(self) -> dict[str, Number]:
        shown = (
            key
            for key, rule in self.rules.book.derived.items()
            if rule.value or self.held.bonuses.get(key)
        )
        return {self.rules.derived_name(key): self._derived(key) for key in shown}

    def count(self, kinds: tuple[str, ...] | list[str], parent: str = "") -> int:
        """How many slots the held items of these kinds fill, in all or under one parent."""
        filled, stacks = 0, self.held.stacks
        for kind in kinds:
            keys = (
                [item.id for item in self.held.children(parent, kind)]
                if parent
                else self.held.kinds.get(kind, ())
            )
            filled += (
                sum(len(stacks[key]) for key in keys)
                if keys and self.rules.kind(kind).stacks
                else len(keys)
            )
        return filled

    def tags(self, item: Item) -> set[str]:
        """A child goes by its parent's tags."""
        top = self.rules.items.get(item.family, item)
        return {
            match_key(tag)
            for tag in (top.section, top.trait, *self.rules.listing(top.id).tags)
            if tag
        }

    def amount(self, source: str, item: Item | None = None, **known: Number) -> int:
        """A formula's value as an amount, rounded up to the hundredth."""
        return math.ceil(self.value(source, item, **known) * POINT)

    def value(self, source: str, item: Item | None = None, /, **known: Number) -> Number:
        rule = formula(source)
        asked = [
            known[name] if name in known else self._look_up(name, words, item)
            for name, words in rule.inputs
        ]
        return rule.result(tuple(asked))

    def _look_up(self, name: str, words: tuple[str, ...], item: Item | None) -> Number:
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
        if (key := self.rules.by_identifier.get(name)) is None:
            raise FormulaError(name, "is not a name that these rules know")
        return self._derived(key) if key in book.derived else self.total(key)

    def _derived(self, key: str) -> Number:
        return self.value(self.rules.book.derived[key].value or "0") + self.held.bonuses.get(key, 0)

    def _answer(self, question: str, words: tuple[str, ...], item: Item | None) -> Number:
        match question:
            case "has":
                return any(word in self.held.stacks for word in words)
            case "bought":
                return self.held.level(words[0]) or 0
            case "count":
                return self.count(words)
            case "chose":
                return match_key(self._field(words[0])) in map(match_key, words[1:] or ("",))
            case "under" if item:
                return self.count(words, item.id) if item.id in self.held.under else 0
            case "tagged" if item:
                return not self.tags(item).isdisjoint(map(match_key, words))
            case "listed" if item:
                return self._is_listed(item, words)
        return 0

    def _is_listed(self, item: Item, fields: tuple[str, ...]) -> bool:
        top = self.item(item.family) or item
        names = {*map(match_key, self.rules.names(top)), *self.tags(item), item.family}
        listed = (name for key in fields for name in listed_names(self._field(key)))
        return not names.isdisjoint(map(match_key, listed))

    def _field(self, key: str) -> str:
        return self.hero.fields.get(key) or self.campaign_fields.get(key, "")


def listed_names(text: str) -> list[str]:
    names = map(str.strip, text.replace(";", ",").split(","))
    return [name for name in names if name]


def level_after(rules: Ruleset, item: Item, level: int | None) -> int:
    kind = rules.kind(item.kind)
    return kind.first if level is None else level + kind.stride
