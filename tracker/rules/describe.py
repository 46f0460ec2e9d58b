"""The prices and limits in force, in a GM's words."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tracker.model.text import listing, one_line, sentence
from tracker.rules.layers import (
    Layers,
    dotted,
    game_depth,
    merged,
    parsed,
    rulebook,
    value_at,
)
from tracker.rules.ruleset import Ruleset, label
from tracker.rules.schema import ASK, Gated, Kind, Prices

_DICE = {
    "pool": "Dice rolled",
    "usual": "Usual target number",
    "missing_speciality": "Without the speciality",
    "untrained_dice": "Dice rolled untrained",
    "untrained": "Untrained result",
    "check_help": "A helper adds to the check",
    "effect_help": "A helper adds to the effect",
    "effect_explodes": "Effect dice explode",
    "trained_only": "Tag of what needs training",
    "die": "Sides of the die",
    "most_boost": "Largest boost",
    "most_slow": "Most slowing down",
}


@dataclass(frozen=True)
class RuleLine:
    group: str
    label: str
    value: str
    key: str
    """Dotted, as `house.with_change` takes it."""
    text: str
    """What to offer for editing."""
    house: bool


class _Rule(NamedTuple):
    group: str
    label: str
    value: str
    path: tuple[str, ...]


def rule_lines(layers: Layers) -> list[RuleLine]:
    whole = merged(layers)
    house = [parsed(layer) for layer in layers[game_depth(layers) :]]
    defaults = rulebook(layers).model_dump(exclude={"items"})
    return [
        RuleLine(
            sentence(group),
            sentence(name),
            one_line(value),
            dotted(path),
            as_typed(value_at(whole, path)) or as_typed(value_at(defaults, path)),
            any(value_at(changes, path) is not None for changes in house),
        )
        for group, name, value, path in _rules(Ruleset(rulebook(layers)))
    ]


def as_typed(value: Any, inside: bool = False) -> str:
    if isinstance(value, dict):
        pairs = (f"{dotted([key])} = {as_typed(part, True)}" for key, part in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_typed(part, True) for part in value) + "]"
    if value is None or (isinstance(value, str) and not inside):
        return one_line(value or "")
    return json.dumps(value, ensure_ascii=False)


def _rules(rules: Ruleset) -> Iterator[_Rule]:
    book = rules.book
    for key, source in book.settings.items():
        yield _Rule("settings", key.replace("_", " "), source, ("settings", key))
    yield from _levels(rules)
    yield from _pools(rules)
    yield from _ranks(rules)
    for key, kind in book.kinds.items():
        yield from _kind(rules, key, kind)
    for key, limit in book.limits.items():
        name = label(key, limit)
        kinds = listing(map(rules.kind_plural, limit.kinds))
        yield _Rule(
            "shared limits", name, f"{kinds}: at most {limit.most}", ("limits", key, "most")
        )
        if limit.when:
            yield _Rule(
                "shared limits", f"{name} applies when", limit.when, ("limits", key, "when")
            )
    for key, rule in book.standing.items():
        value = f"{rule.why} ({rule.rule})" if rule.why else rule.rule
        yield _Rule("standing rules", key.replace("-", " "), value, ("standing", key, "rule"))
    for key in rules.modifiers:
        for part, words in (
            ("price", ""),
            ("tag", " applies to"),
            ("when", " applies when"),
            ("floor", " stops at"),
        ):
            if source := getattr(book.modifiers[key], part):
                yield _Rule(
                    "price modifiers",
                    key.replace("-", " ") + words,
                    source,
                    ("modifiers", key, part),
                )
    for key, derived in book.derived.items():
        value = _table(derived.value or "only what bonuses add", f"from {derived.of}")
        yield _Rule("derived values", rules.derived_name(key), value, ("derived", key, "value"))
    for key, reading in book.dice or ():
        if (
            key not in ("mechanic", "skill", "speciality")
            and not isinstance(reading, dict)
            and reading != ""
        ):
            value = str(reading)
            if isinstance(reading, bool):
                value = "yes" if reading else "no"
            yield _Rule("dice", _DICE.get(key, key.replace("_", " ")), value, ("dice", key))


def _table(values: str | Mapping[int, str], where: str) -> str:
    if isinstance(values, str):
        return values
    return "; ".join(f"{values[key]} {where} {key}" for key in sorted(values))


def _levels(rules: Ruleset) -> Iterator[_Rule]:
    rule = rules.book.level
    if rule is None:
        return
    pool = rules.pool_name(rules.level_pool)
    if rule.at:
        label = f"{pool} for each {rules.level_name}"
        yield _Rule("levels", label, ", ".join(map(str, rule.at)), ("level", "at"))
    else:
        yield _Rule("levels", f"{pool} a {rules.level_name}", str(rule.every), ("level", "every"))
    if rule.most is not None:
        yield _Rule("levels", f"highest {rules.level_name}", str(rule.most), ("level", "most"))


def _pools(rules: Ruleset) -> Iterator[_Rule]:
    for key, pool in rules.book.pools.items():
        name = rules.pool_name(key)
        if pool.floor:
            yield _Rule("pools", f"{name} at the least", str(pool.floor), ("pools", key, "floor"))
        if pool.picks:
            value = _table(pool.picks, f"at {rules.level_name}")
            yield _Rule("pools", f"{name} by {rules.level_name}", value, ("pools", key, "picks"))
        elif pool.allowance:
            when = "in creation" if pool.creation else "allowed"
            yield _Rule("pools", f"{name} {when}", pool.allowance, ("pools", key, "allowance"))
        else:
            yield _Rule("pools", f"{name} at the start", pool.start, ("pools", key, "start"))
        if pool.converts:
            value = f"{pool.converts.rate} make 1 {rules.pool_name(pool.converts.to)}"
            yield _Rule("pools", f"{name} convert", value, ("pools", key, "converts", "rate"))


def _ranks(rules: Ruleset) -> Iterator[_Rule]:
    for row, (aspect, values) in rules.rank_rows.items():
        name = f"{row.replace('_', ' ')} by rank"
        yield _Rule("creation ranks", name, ", ".join(values), ("creation", "aspects", aspect, row))
    if (total := rules.book.creation.pooled) is not None:
        yield _Rule("creation ranks", "pooled ranks total", str(total), ("creation", "pooled"))


def _kind(rules: Ruleset, key: str, kind: Kind) -> Iterator[_Rule]:
    group = rules.kind_plural(key)
    path = ("kinds", key)
    pool = kind.pool or rules.main_pool
    if not kind.price:
        value = f"given by the {rules.book.gm}" if kind.granted else _price(rules, {0: ASK}, pool)
        yield _Rule(group, "price", value, (*path, "price"))
    yield from _prices(rules, kind, pool, group, "{}", path)
    for other, source in kind.also.items():
        value = _price(rules, {0: source}, other)
        yield _Rule(group, f"price in {rules.pool_name(other)}", value, (*path, "also", other))
    if kind.slots:
        yield _Rule(group, "slots", kind.slots, (*path, "slots"))
    if kind.free:
        yield _Rule(group, "how many are free", str(kind.free), (*path, "free"))
    if kind.shows:
        yield _Rule(group, "the sheet shows", kind.shows, (*path, "shows"))
    if kind.once_per:
        yield _Rule(group, "one raise for each", kind.once_per, (*path, "once_per"))
    if kind.per_arc:
        yield _Rule(group, "raises an arc", kind.per_arc, (*path, "per_arc"))
    yield from _prices(
        rules,
        kind.creation,
        kind.creation.pool or pool,
        group,
        "{} in creation",
        (*path, "creation"),
    )
    for item, entry in rules.book.items.get(key, {}).items():
        name = rules.items[item].name + ": {}"
        yield from _prices(rules, entry, entry.pool or pool, group, name, ("items", key, item))


def _prices(
    rules: Ruleset, part: Prices, pool: str, group: str, name: str, path: tuple[str, ...]
) -> Iterator[_Rule]:
    gives = isinstance(part, Kind) and part.gives
    said = {
        "price": "what it gives" if gives else "price",
        "learn": "price to learn",
        "lower": "price to lower",
    }
    values = {key: _price(rules, bands, pool) for key in said if (bands := getattr(part, key))}
    said |= {"max": "highest level", "start": "free level", "requires": "requires"}
    said["gate"] = "can be bought when"
    if part.max:
        values["max"] = part.max
    if isinstance(part, Gated):
        values |= {
            key: str(value)
            for key in ("start", "requires", "gate")
            if (value := getattr(part, key)) is not None
        }
    for key, value in values.items():
        before, _, after = name.rpartition("{}")
        yield _Rule(group, f"{before}{said[key]}{after}", value, (*path, key))


def _price(rules: Ruleset, bands: Mapping[int, str], pool: str) -> str:
    def words(source: str) -> str:
        if source == ASK:
            return f"named by the {rules.book.gm}"
        number = source.lstrip("-").replace(".", "").isdigit()
        unit = rules.pool_name(pool, one=source in ("1", "-1"))
        return f"{source.replace('-', 'gives ') if number else source + ', in'} {unit}"

    if len(bands) == 1:
        return words(*bands.values())
    return "; ".join(f"{words(bands[level])} from level {level}" for level in sorted(bands))
