"""Every formula of a rulebook, where it stands, and what it may name there."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.model.holdings import Item
from tracker.rules.faults import KeyPath
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import ASK, OWN, Gated, Prices, RollUnder

STEP = ("new", "current")
_COLUMN = ("column", "here", "below")
_ROLL = ("level", "talent", "stat", "boost", "slow", "modifier")
_ROLL_UNDER = {"target": _ROLL, "quality_cap": _ROLL, "pace_cap": _ROLL}
_EXPLODING_POOL = {
    "pool": ("training", "own_training", "level"),
    "untrained": ("roll", "modifier"),
    "untrained_effect": ("roll", "modifier"),
    "check_help": ("level",),
    "effect_help": ("level",),
}
_OF_THE_HERO = {
    "derived": ("value", "of"),
    "pools": ("start", "allowance", "picks"),
    "limits": ("most", "when"),
    "standing": ("when",),
}


class Use(NamedTuple):
    path: KeyPath
    source: str
    local: tuple[str, ...] = ()
    """The names that only this place gives."""
    item: Item | None = None
    band: tuple[float, float] = (-math.inf, math.inf)


def formula_uses(rules: Ruleset) -> Iterator[Use]:
    yield from _of_the_hero(rules)
    yield from _of_kinds(rules)
    yield from _of_listings(rules)
    yield from _of_modifiers(rules)
    yield from _of_standing_rules(rules)
    if dice := rules.book.dice:
        for name, local in (
            _ROLL_UNDER if isinstance(dice, RollUnder) else _EXPLODING_POOL
        ).items():
            yield Use(("dice", name), getattr(dice, name), local, _any_of(""))


def _any_of(kind: str) -> Item:
    return Item(id="", kind=kind, name="")


def _given(
    path: KeyPath,
    sources: str | Mapping[int, str] | None,
    local: tuple[str, ...] = (),
    item: Item | None = None,
) -> Iterator[Use]:
    if isinstance(sources, str):
        yield Use(path, sources, local, item)
    elif sources:
        yield from (Use(path, source, local, item) for source in sources.values())


def _of_the_hero(rules: Ruleset) -> Iterator[Use]:
    for key, source in rules.book.settings.items():
        yield Use(("settings", key), source)
    for row, (aspect, values) in rules.figure_rows.items():
        yield from (Use(("creation", "aspects", aspect, row), value) for value in values)
    for table, keys in _OF_THE_HERO.items():
        for name, part in getattr(rules.book, table).items():
            for key in keys:
                yield from _given((table, name, key), getattr(part, key))


def _of_kinds(rules: Ruleset) -> Iterator[Use]:
    for key, kind in rules.book.kinds.items():
        path = ("kinds", key)
        item = _any_of(key)
        yield from _of_prices(path, kind, item)
        yield from _of_prices((*path, "creation"), kind.creation, item)
        for pool, source in kind.also.items():
            yield Use((*path, "also", pool), source, STEP, item)
        yield from _given((*path, "slots"), kind.slots, (), item)
        yield from _given((*path, "per_arc"), kind.per_arc, (), item)
        yield from _given((*path, "once_per"), kind.once_per)
        yield from _given((*path, "shows"), kind.shows, (OWN,), item)


def _of_listings(rules: Ruleset) -> Iterator[Use]:
    for key, listing in rules.listings.items():
        item = rules.items[key]
        owner = rules.items.get(item.parent, item)
        path: KeyPath = ("items", owner.kind, owner.id)
        yield from _of_prices((*path, "choices") if item.parent else path, listing, item)


def _of_modifiers(rules: Ruleset) -> Iterator[Use]:
    for key, modifier in rules.book.modifiers.items():
        path = ("modifiers", key)
        item = _any_of(next(iter(modifier.kinds), ""))
        yield Use((*path, "price"), modifier.price, (*STEP, "price"), item)
        yield from _given((*path, "when"), modifier.when, STEP, item)
        yield Use((*path, "floor"), modifier.floor, STEP, item)


def _of_standing_rules(rules: Ruleset) -> Iterator[Use]:
    for key, rule in rules.book.standing.items():
        yield Use(("standing", key, "rule"), rule.rule, _COLUMN if rule.kinds else ())
        if rule.kinds:
            yield Use(("standing", key, "by"), rule.by, (OWN,), _any_of(rule.kinds[0]))


def _of_prices(path: KeyPath, part: Prices, item: Item) -> Iterator[Use]:
    for key, bands in (("price", part.price), ("learn", part.learn), ("lower", part.lower)):
        for source, band in _bands(bands or {}):
            if source != ASK:
                yield Use((*path, key), source, STEP, item, band)
    yield from _given((*path, "max"), part.max, (), item)
    if isinstance(part, Gated):
        yield from _given((*path, "requires"), part.requires, ("new",), item)
        yield from _given((*path, "gate"), part.gate, STEP, item)


def _bands(bands: Mapping[int, str]) -> Iterator[tuple[str, tuple[float, float]]]:
    """Each formula of a table, with the levels that it covers."""
    starts = sorted(bands)
    edges = [-math.inf, *starts[1:], math.inf]
    for place, start in enumerate(starts):
        yield bands[start], (edges[place], edges[place + 1])
