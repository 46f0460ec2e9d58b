"""House rules as text: changing one, and writing rules out again with their comments."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from tracker.model import bounds
from tracker.model.errors import Refusal
from tracker.model.text import clean_note, quoted
from tracker.rules.layers import (
    Layer,
    Layers,
    bundled_games,
    game_depth,
    is_whole,
    merged,
    parsed,
    read_layers,
    value_at,
)

HOUSE = "house-rules"
_DEEPEST = 8
_COMMENTED = re.compile(r"""(?:[^#"']|"(?:[^"\\]|\\.)*+"|'[^']*+')*+#""")


def with_change(layers: Layers, key: str, value: str) -> Layers:
    """Sets one dotted key in the top house layer; or with no value, takes it out. Unchecked."""
    path = _path(key)
    value = clean_note(value, "value")
    if not value:
        return _without(layers, path, key)
    if len(layers) == game_depth(layers):
        layers = (*layers, Layer(HOUSE, _rewritten("", {"extends": layers[-1].name})))
    rules = parsed(layers[-1])
    typed = _typed(value)
    if is_whole(path[:-1]) and (bands := value_at(merged(layers), path[:-1])) is not None:
        bands = bands if isinstance(bands, dict) else {"0": bands}
        # A house table replaces the one below it, so changing one band must bring the others along.
        changed = bands | {path[-1]: typed}
        typed = {band: price for band, price in changed.items() if price is not False}
        path = path[:-1]
    table = rules
    for part in path[:-1]:
        if not isinstance(table.get(part), dict):
            table[part] = {}
        table = table[part]
    table[path[-1]] = typed
    return (*layers[:-1], layers[-1]._replace(text=_rewritten(layers[-1].text, rules)))


def exported(layers: Layers, house_only: bool = False) -> str:
    """One file that gives the same rules: all of them, or only the changes, with `extends`."""
    if not house_only:
        return _comments(layers[1:]) + _rewritten(layers[0].text, merged(layers))
    game = layers[: game_depth(layers)]
    house = layers[len(game) :]
    changes = parsed(house[0]) if len(house) == 1 else _changes(merged(game), merged(layers))
    text = house[0].text if house else ""
    return _comments(house[1:]) + _rewritten(text, changes | {"extends": game[-1].name})


def with_fresh_base(layers: Layers) -> Layers:
    if layers[0].name not in bundled_games():
        why = f"These rules come from the file {layers[0].name}, not from a bundled game"
        raise Refusal("not-bundled", f"{why}. To bring them up to date, apply that file again.")
    depth = game_depth(layers)
    return (*read_layers(layers[depth - 1].name), *layers[depth:])


def _path(key: str) -> tuple[str, ...]:
    path = tuple(
        part.strip(" \"'") for part in re.findall(r'"[^"]*"|[^.]+', clean_note(key, "key"))
    )
    if not 0 < len(path) <= _DEEPEST or not all(path) or path[0] == "extends":
        raise Refusal(
            "bad-key",
            f"{quoted(key)} is not the key of a rule. Write one such as kinds.KIND.price.",
        )
    return path


def _typed(value: str) -> Any:
    """What TOML reads is taken as TOML. Anything else is a formula or a name without its quotes."""
    if value.startswith(("{", "[", "0x", "0o", "0b")) and (
        len(value) > bounds.WANT or sum(map(value.count, "[{.")) > 60
    ):
        raise Refusal(
            "bad-value", f"{quoted(value)} is too involved for one line. Put it in a rules file."
        )
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        if value.startswith(("{", "[")):
            remedy = 'Write a table as {1 = 2, 6 = "new * 2"} and a list as ["one", "two"].'
            raise Refusal("bad-value", f"{quoted(value)} cannot be read. {remedy}") from None
        return value


def _without(layers: Layers, path: Sequence[str], key: str) -> Layers:
    kept = list(layers[: game_depth(layers)])
    for layer in layers[len(kept) :]:
        rules = parsed(layer)
        if _take_out(rules, path):
            layer = layer._replace(text=_rewritten(layer.text, rules))
        if layer.name != HOUSE or rules.keys() != {"extends"}:
            kept.append(layer)
    if tuple(kept) == layers:
        raise Refusal(
            "no-house-rule", f"There is no house rule for {quoted(key)}. To make one, give a value."
        )
    return tuple(kept)


def _take_out(table: Any, path: Sequence[str]) -> bool:
    if (
        not isinstance(table, dict)
        or path[0] not in table
        or (path[1:] and not _take_out(table[path[0]], path[1:]))
    ):
        return False
    if not path[1:] or not table[path[0]]:
        del table[path[0]]
    return True


def _changes(
    old: dict[str, Any], new: dict[str, Any], path: tuple[str, ...] = ()
) -> dict[str, Any]:
    changes: dict[str, Any] = {key: False for key in old if key not in new}
    for key, value in new.items():
        if value != old.get(key):
            merges = (
                isinstance(value, dict)
                and isinstance(old.get(key), dict)
                and not is_whole((*path, key))
            )
            changes[key] = _changes(old[key], value, (*path, key)) if merges else value
    return changes


def _comments(layers: Sequence[Layer]) -> str:
    """A comment at the end of a line keeps that line, so that it still says what it is about."""
    lines = [
        line.strip()
        for layer in layers
        for line in layer.text.split("\n")
        if _COMMENTED.match(line)
    ]
    comments = [line if line.startswith("#") else f"# {line}" for line in lines]
    return "\n".join(comments) + "\n\n" if comments else ""


def _rewritten(text: str, rules: dict[str, Any]) -> str:
    """`text`, edited as little as will make it say `rules`."""
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    if (old := tomllib.loads(text)) == rules and _order(old) == _order(rules):
        return text
    try:
        document = tomlkit.parse(text)
        _edit(document, old, rules, ())
        edited = tomllib.loads(document.as_string())
        if edited == rules and _order(edited) == _order(rules):
            return document.as_string()
    except (TOMLKitError, ValueError):
        pass
    # Some layouts, such as dotted keys among tables, cannot be edited in place.
    return _comments([Layer("", text)]) + tomlkit.dumps(rules)


def _order(rules: dict[str, Any]) -> list[list[str]]:
    return [
        list(table) for key in ("pools", "modifiers") if isinstance(table := rules.get(key), dict)
    ]


def _edit(table: Any, old: dict[str, Any], new: dict[str, Any], path: tuple[str, ...]) -> None:
    import tomlkit

    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if value == old.get(key):
            continue
        if isinstance(value, dict) and is_whole((*path, key)):
            bands = tomlkit.inline_table()
            bands.update(value)
            table[key] = bands
        elif isinstance(value, dict) and isinstance(old.get(key), dict):
            _edit(table[key], old[key], value, (*path, key))
        else:
            table[key] = value
