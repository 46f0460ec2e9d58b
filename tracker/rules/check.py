"""Every problem of a rules file, with its place."""

from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from tracker.model import bounds
from tracker.model.text import quoted
from tracker.rules import schema
from tracker.rules.check_formulas import check_formulas
from tracker.rules.check_levels import check_levels
from tracker.rules.check_names import check_names
from tracker.rules.faults import Faults, KeyPath
from tracker.rules.layers import FaultyRules, Layers, RulesProblem, merged, parsed, value_at
from tracker.rules.ruleset import Ruleset
from tracker.rules.schema import Rulebook

MOST_PARTS = 200
_TABLES: dict[str, type[schema.Part]] = {
    "pools": schema.Pool,
    "fields": schema.SheetField,
    "kinds": schema.Kind,
    "limits": schema.Limit,
    "standing": schema.Standing,
    "modifiers": schema.Modifier,
    "derived": schema.Derived,
}
_MECHANICS: dict[str, type[schema.Part]] = {
    "exploding-pool": schema.ExplodingPool,
    "roll-under": schema.RollUnder,
}
_SHOULD_BE = {
    "dict": "a table",
    "model": "a table",
    "list": "a list in square brackets",
    "string": "text in quotes",
    "int": "a whole number",
    "bool": "true or false",
}


@lru_cache(maxsize=16)
def checked(layers: Layers) -> Rulebook:
    _check_text(layers)
    faults = Faults(layers)
    book = _sound_part(merged(layers), faults)
    if not book.pools:
        if "pools" not in faults.dropped:
            faults.add(
                ("pools",), "there is no pool. Add one, such as [pools.xp], or extend a game."
            )
        book = book.model_copy(update={"pools": {"points": schema.Pool()}})
    rules = Ruleset(book)
    check_names(rules, faults)
    check_levels(rules, faults)
    check_formulas(rules, faults)
    if faults.found:
        raise FaultyRules(faults.problems())
    return book


def _check_text(layers: Layers) -> None:
    problems: list[RulesProblem] = []
    for layer in layers:
        try:
            if len(layer.text) > bounds.RULES_BYTES:
                raise FaultyRules(
                    [RulesProblem(layer.name, "this is over 1 MB, the limit for a rules file.")]
                )
            parsed(layer)
        except FaultyRules as faulty:
            problems += faulty.problems
    if problems:
        raise FaultyRules(problems)


def _sound_part(whole: dict[str, Any], faults: Faults) -> Rulebook:
    """What is left once each faulty key is reported and dropped, so that it is checked too."""
    for table in (*_TABLES, "settings"):
        if isinstance(parts := whole.get(table), dict) and len(parts) > MOST_PARTS:
            faults.add((table,), f"there are {len(parts):,} of these. The limit is {MOST_PARTS}.")
            raise FaultyRules(faults.problems())
    first = True
    while True:
        try:
            return Rulebook.model_validate(whole)
        except ValidationError as invalid:
            errors = [
                (_path(whole, error["loc"]), error) for error in invalid.errors(include_url=False)
            ]
        # Later rounds find only the gaps that the first one left.
        for path, error in errors if first else ():
            faults.add(path, _message(whole, path, error, faults))
        for path, _ in errors:
            if isinstance(table := value_at(whole, path[:-1]), dict):
                table.pop(path[-1], None)
            faults.dropped.add(path[-1])
        first = False


def _path(whole: dict[str, Any], location: tuple[int | str, ...]) -> KeyPath:
    """As much of pydantic's location as the file spells. A list is at fault as a whole."""
    path: KeyPath = ()
    for part in map(str, _without_tag(location)):
        if value_at(whole, (*path, part)) is None:
            break
        path = (*path, part)
    return path


def _without_tag(location: tuple[int | str, ...]) -> tuple[int | str, ...]:
    """Where a value can take two shapes, pydantic names the shape among the keys."""
    match location:
        case ("dice", _, *rest):
            return ("dice", *rest)
        case ("pools", key, "picks", _, *rest):
            return ("pools", key, "picks", *rest)
        case ("derived", key, "value", _, *rest):
            return ("derived", key, "value", *rest)
    return location


def _message(whole: dict[str, Any], path: KeyPath, error: Any, faults: Faults) -> str:
    kind = error["type"]
    key = str(error["loc"][-1])
    if kind == "extra_forbidden":
        return f"there is no key called {quoted(key)}.{faults.hint(key, _keys_beside(whole, path))}"
    if kind == "missing":
        return f"this needs the key {quoted(key)}."
    if kind.startswith("union_tag"):
        return f"this needs a mechanic: {' or '.join(_MECHANICS)}."
    if key == "[key]":
        return "the keys of this table should be whole numbers, within the limit on levels."
    if error["input"] is False and len(faults.layers) > 1:
        siblings = value_at(whole, path[:-1]).keys() - {path[-1]}
        return (
            f"there is nothing of this name to take out.{faults.hint(path[-1], sorted(siblings))}"
        )
    in_list = isinstance(value_at(whole, path), list) and error["loc"][-1] != path[-1]
    subject = "each entry" if in_list else "this"
    shape = _SHOULD_BE.get(kind.partition("_")[0])
    if shape and kind.endswith(("_type", "_parsing", "_from_float")):
        return f"{subject} should be {shape}."
    demand = error["msg"].partition("should ")[2].replace(" after validation", "")
    return f"{subject} should {demand or 'be smaller'}."


def _keys_beside(whole: dict[str, Any], path: KeyPath) -> list[str]:
    part: type[schema.Part] = schema.Choice
    match path:
        case (_,):
            return [*Rulebook.model_fields, "extends"]
        case ("dice", _):
            part = _MECHANICS[whole["dice"]["mechanic"]]
        case ("level", _):
            part = schema.Levels
        case ("creation", _):
            part = schema.Creation
        case ("kinds", _, "creation", _):
            part = schema.Prices
        case ("pools", _, "converts", _):
            part = schema.Conversion
        case ("items", _, _, _):
            part = schema.Listing
        case (table, _, _) if not isinstance(value_at(whole, path), list) or path[2] != "choices":
            part = _TABLES[table]
    return list(part.model_fields)
