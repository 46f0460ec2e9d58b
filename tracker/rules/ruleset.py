"""A game ready for use: its rulebook, and its catalogue as the campaign has changed it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from tracker.model.amounts import POINT
from tracker.model.holdings import CatalogueChange, Item, ItemEdit
from tracker.model.text import match_key, pick, sentence, slug
from tracker.rules.formulas import identifier
from tracker.rules.schema import ASK, Gated, Kind, Listing, Named, Pool, Prices, Rulebook

_ASKS_OF_POOLS = re.compile(r"\b(earned|holds)\s*\(")


class Tariff(NamedTuple):
    """The prices and cap of one item, in creation or in play."""

    pool: str
    price: Mapping[int, str]
    learn: Mapping[int, str] | None
    lower: Mapping[int, str] | None
    max: str | None


def label(key: str, part: Named) -> str:
    return part.name or key.replace("-", " ").replace("_", " ")


class Ruleset:
    def __init__(self, book: Rulebook, changes: Iterable[CatalogueChange] = ()) -> None:
        self.book = book
        self.main_pool = next(iter(book.pools))
        self.level_pool = (book.level and book.level.pool) or self.main_pool
        self.level_name = label("level", book.level) if book.level else "level"
        self.items: dict[str, Item] = {}
        self.listings: dict[str, Listing] = {}
        self.dice_counts: dict[str, str] = {}
        """For an item written as 2d10, the item that counts its dice."""
        self._removed: set[str] = set()
        self._tariffs: dict[tuple[str, str, bool], Tariff] = {}
        for kind, listings in book.items.items():
            for key, listing in listings.items():
                self._list(key, kind, listing)
        tops = [item for item in self.items.values() if not item.parent]
        self._targets = {match_key(item.name): item.id for item in tops}
        self._targets |= {match_key(self.derived_name(key)): key for key in book.derived}
        for item in tops:
            self._list_children(item)
        self.changes = list(changes)
        for change in self.changes:
            if not isinstance(change, ItemEdit):
                self._add_or_rename(change)
            elif change.removed:
                self._remove(change.item)
            else:
                self._edit(change)

    def with_changes(self, more: Iterable[CatalogueChange]) -> "Ruleset":
        return Ruleset(self.book, [*self.changes, *more])

    def _add_or_rename(self, item: Item) -> None:
        listed = self.items.get(item.id)
        self.items[item.id] = listed._replace(name=item.name) if listed else item
        if count := self.dice_counts.get(item.id):
            self._list_count(self.items[item.id], self.items[count].kind)
        if not item.parent:
            self._targets[match_key(item.name)] = item.id

    def _edit(self, edit: ItemEdit) -> None:
        key = edit.item.id
        if listed := self.items.get(key):
            self.items[key] = listed._replace(trait=edit.item.trait, section=edit.item.section)
            aliases = {"aliases": list(edit.aliases)}
            self.listings[key] = self.listing(key).model_copy(update=aliases)

    def _remove(self, item: Item) -> None:
        for key in [key for key, other in self.items.items() if item.id in (key, other.parent)]:
            del self.items[key]
            self.listings.pop(key, None)
            self._removed.add(key)

    def _list(self, key: str, kind: str, listing: Listing) -> None:
        name = listing.name or label(key, listing).title()
        self.items[key] = Item(
            key, kind, name, tuple(listing.effects.items()), listing.trait, listing.section
        )
        self.listings[key] = listing
        if counter := self.kind(kind).dice:
            self._list_count(self.items[key], counter)

    def _list_count(self, die: Item, kind: str) -> None:
        count = self.dice_counts[die.id] = f"{die.id}-{kind}"
        self.items[count] = Item(count, kind, f"{die.name} {self.kind_name(kind)}")

    def _list_children(self, parent: Item) -> None:
        for kind, choices in self.listing(parent.id).choices.items():
            for choice in choices:
                key = f"{parent.id}/{slug(choice.name)}"
                effects = (
                    self.effects_in(choice.name)
                    if choice.effects is None
                    else tuple(choice.effects.items())
                )
                self.items[key] = Item(key, kind, choice.name, effects)
                if choice.max:
                    self.listings[key] = Listing(max=choice.max)

    def kind(self, kind: str) -> Kind:
        """A kind that the rules have dropped reads as one with nothing to say."""
        return self.book.kinds.get(kind) or self._no_kind

    def listing(self, item: str) -> Listing:
        return self.listings.get(item) or self._no_listing

    @cached_property
    def _no_kind(self) -> Kind:
        return Kind.model_construct(creation=Prices.model_construct())

    @cached_property
    def _no_listing(self) -> Listing:
        return Listing.model_construct()

    def kind_name(self, kind: str) -> str:
        return label(kind, self.kind(kind))

    def kind_plural(self, kind: str) -> str:
        return self.kind(kind).plural or self.kind_name(kind) + "s"

    def pool_name(self, pool: str, one: bool = False) -> str:
        rule = self.book.pools.get(pool)
        if rule is None:
            return pool
        return rule.one if one and rule.one else label(pool, rule)

    @property
    def main_is_total(self) -> bool:
        """Whether the main pool is a running total, which is never spent."""
        return self.book.pools[self.main_pool].total

    def floor(self, pool: str) -> int:
        """The least that a pool can be left with."""
        rule = self.book.pools.get(pool)
        return rule.floor * POINT if rule else 0

    def number(self, item: Item, name: str) -> int:
        """The item's own, or else its parent's or its kind's."""
        parent = self.items.get(item.parent, item)
        parts = (*self.gates(item), *self.gates(parent))
        return next((part.numbers[name] for part in parts if name in part.numbers), 0)

    @cached_property
    def number_names(self) -> set[str]:
        parts = (*self.book.kinds.values(), *self.listings.values())
        return {name for part in parts for name in part.numbers}

    @cached_property
    def reads_points(self) -> bool:
        """Whether an award can change what a hero is allowed, and not only what they can pay."""
        if self.book.level:
            return True
        parts = self.book.model_dump_json(exclude_defaults=True, exclude={"about", "credit"})
        return bool(_ASKS_OF_POOLS.search(parts))

    def field_name(self, field: str) -> str:
        return sentence(
            label(field, self.book.fields[field]) if field in self.book.fields else field
        )

    def derived_name(self, key: str) -> str:
        return self.book.derived[key].name or label(key, self.book.derived[key]).title()

    def find_pool(self, name: str) -> str:
        return _find(name, self.book.pools, "pool") if name else self.main_pool

    def find_kind(self, name: str) -> str:
        return _find(name, self.book.kinds, "kind")

    def find_field(self, name: str, campaign: bool = False) -> str:
        return _find(
            name,
            {key: field for key, field in self.book.fields.items() if field.campaign == campaign},
            "field",
        )

    def name(self, item: Item) -> str:
        """Today's name of an item that may have been stored under an older one."""
        return self.items.get(item.id, item).name

    def names(self, item: Item) -> Sequence[str]:
        return [self.name(item), *self.listing(item.id).aliases]

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items.values() if item.kind == kind]

    def child_kinds(self, parent: Item) -> list[str]:
        return [key for key, kind in self.book.kinds.items() if parent.kind in kind.parents]

    def choices(self, parent: Item, kind: str = "") -> list[Item]:
        """The children that the catalogue offers for this item."""
        offered = self._children.get(parent.id, []) + [
            Item(f"{parent.id}/{slug(choice.name)}", key, choice.name)
            for key in self.child_kinds(parent)
            for choice in self.kind(key).choices
        ]
        return [item for item in offered if item.kind == kind] if kind else offered

    def is_open(self, parent: Item, kind: str) -> bool:
        return self.kind(kind).open or kind in self.listing(parent.id).open

    def needed_children(self, parent: Item) -> Sequence[str]:
        """The kinds of child without which this item cannot be held."""
        if (needed := self._needed.get(parent.id)) is None:
            kinds = (kind for kind in self.child_kinds(parent) if self.kind(kind).included)
            needed = self._needed[parent.id] = [
                k for k in kinds if self.is_open(parent, k) or self.choices(parent, k)
            ]
        return needed

    @cached_property
    def lasting_pools(self) -> dict[str, Pool]:
        """Those that outlast creation."""
        return {key: pool for key, pool in self.book.pools.items() if not pool.creation}

    @cached_property
    def _needed(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def _children(self) -> dict[str, list[Item]]:
        children: dict[str, list[Item]] = {}
        for item in self.items.values():
            if item.parent:
                children.setdefault(item.parent, []).append(item)
        return children

    @cached_property
    def by_name(self) -> dict[str, Item]:
        """Items without a parent, by folded name or alias."""
        tops = [item for item in self.items.values() if not item.parent]
        aliases = {match_key(name): item for item in tops for name in self.names(item)}
        return aliases | {match_key(item.name): item for item in tops}

    @cached_property
    def by_identifier(self) -> dict[str, str]:
        """A formula may still name a removed item, which no one holds."""
        return {identifier(key): key for key in (*self._removed, *self.items, *self.book.derived)}

    @cached_property
    def rank_rows(self) -> dict[str, tuple[str, Sequence[str]]]:
        """Each figure that a rank gives: its aspect, and its value for every rank."""
        aspects = self.book.creation.aspects
        return {
            row: (aspect, values)
            for aspect, rows in aspects.items()
            for row, values in rows.items()
        }

    @cached_property
    def figure_rows(self) -> dict[str, tuple[str, Sequence[str]]]:
        """The rows that formulas can name. The others hold words, and fill a field."""
        return {row: found for row, found in self.rank_rows.items() if row not in self.book.fields}

    @cached_property
    def tags(self) -> dict[str, str]:
        """Every tag, section and trait, by its folded spelling."""
        listed = (tag for entry in self.listings.values() for tag in (entry.trait, *entry.tags))
        return {match_key(tag): tag for tag in (*self.book.sections, *listed) if tag}

    @cached_property
    def modifiers(self) -> list[str]:
        return sorted(self.book.modifiers, key=lambda key: self.book.modifiers[key].order)

    @cached_property
    def kit(self) -> Sequence[tuple[Item, int]]:
        """What every hero starts with."""
        tops = (item for item in self.items.values() if not item.parent)
        starts = (
            (item, [gate.start for gate in self.gates(item) if gate.start is not None])
            for item in tops
        )
        return [(item, levels[0]) for item, levels in starts if levels]

    def gates(self, item: Item) -> tuple[Gated, Gated]:
        return self.listing(item.id), self.kind(item.kind)

    def tariff(self, item: Item, creating: bool) -> Tariff:
        key = (item.id, item.kind, creating)
        if (tariff := self._tariffs.get(key)) is None:
            tariff = self._tariffs[key] = self._tariff(item, creating)
        return tariff

    def _tariff(self, item: Item, creating: bool) -> Tariff:
        tiers: list[Prices] = [self.kind(item.kind).creation] if creating else []
        tiers += self.gates(item)
        # A tier that sets its own price also sets what learning costs.
        priced = next((tier for tier in tiers if tier.price), None)
        learns = tiers[: tiers.index(priced) + 1] if priced else tiers
        caps = [tier.max for tier in tiers if tier.max]
        both_caps = creating and self.kind(item.kind).creation.max and len(caps) > 1
        return Tariff(
            pool=next((tier.pool for tier in tiers if tier.pool), self.main_pool),
            price=priced.price if priced and priced.price else {-1: ASK},
            learn=next((tier.learn for tier in learns if tier.learn), None),
            lower=next((tier.lower for tier in tiers if tier.lower), None),
            max=f"min({caps[0]}, {caps[1]})" if both_caps else next(iter(caps), None),
        )

    def effects_in(self, name: str) -> tuple[tuple[str, int], ...]:
        """The effects that a name spells, as "+1 Agility & +2 Ki" does."""
        spelt = re.findall(
            r"([+-] ?[0-9]{1,3}) ?([^+&;-]+?) ?(?:and ?|[&;/] ?)?(?=[+-] ?[0-9]|$)", name
        )
        targets = self._targets
        return tuple(
            (targets[match_key(to)], int(size.replace(" ", "")))
            for size, to in spelt
            if match_key(to) in targets
        )


def _find(name: str, parts: Mapping[str, Named], what: str) -> str:
    return pick(
        name,
        parts,
        lambda key: [key, label(key, parts[key]), key.replace("-", " "), *parts[key].aliases],
        what,
    )
