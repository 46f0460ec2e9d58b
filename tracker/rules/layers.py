"""Rules as text: a base game with house rules laid over it, from files or from a save."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.model import bounds
from tracker.model.errors import FileError, Refusal
from tracker.model.text import counted, match_key, printable, quoted, suggest
from tracker.rules.schema import Rulebook

BUNDLED = Path(__file__).parent.parent / "rulesets"
DEFAULT = "future-imperfect"
NO_RULES = "freeform"
MOST_LAYERS = 20
_WHOLE = ("price", "learn", "lower", "targets")
_TOO_DEEP = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){20}""")


class Layer(NamedTuple):
    name: str
    text: str


Layers = tuple[Layer, ...]
"""The base first."""


class RulesProblem(NamedTuple):
    place: str
    message: str


class FaultyRules(Refusal):
    def __init__(self, problems: Sequence[RulesProblem]) -> None:
        lines = "".join(f"\n  {problem.place}: {problem.message}" for problem in problems)
        super().__init__(
            "faulty-rules",
            printable(f"These rules have {counted(len(problems), 'problem')}:{lines}"),
        )
        self.problems = problems


def bundled_games() -> list[str]:
    """The usual game comes first, and no game at all comes last."""
    others = {path.stem for path in BUNDLED.glob("*.toml")} - {DEFAULT, NO_RULES}
    return [DEFAULT, *sorted(others, key=lambda name: (name[0].isdigit(), name)), NO_RULES]


def game_depth(layers: Layers) -> int:
    """How many of the layers are the game itself. The rest are house rules."""
    games = bundled_games()
    return max(1, sum(layer.name in games for layer in layers))


def read_layers(source: str, kept: Layers = ()) -> Layers:
    """Of a bundled game or a file. What it extends comes from `kept`, a save's copy, if there."""
    try:
        return _chain(source, kept)
    except (OSError, RuntimeError, ValueError):
        raise FileError(
            "unreadable", f"{quoted(source)} is not a usable path, or extends one that is not."
        ) from None


def _chain(source: str, kept: Layers) -> Layers:
    layers: list[Layer] = []
    seen: list[Path] = []
    path = Path(source)
    if game := _bundled(source):
        path = BUNDLED / f"{game}.toml"
    while True:
        layers.insert(0, _read(path))
        seen.append(path.resolve())
        if (parent := parsed(layers[0]).get("extends")) is None:
            return tuple(layers)
        place = f"{layers[0].name}, extends"
        parent = str(parent)
        game = _bundled(parent)
        path = BUNDLED / f"{game}.toml" if game else path.parent / parent
        if not game and not path.suffix and not path.is_file():
            path = path.parent / f"{parent}.toml"
        names = [layer.name for layer in kept]
        if (game or not path.is_file()) and (game or parent) in names:
            return (*kept[: names.index(game or parent) + 1], *layers)
        if not path.is_file():
            hint = suggest(parent, bundled_games())
            raise FaultyRules(
                [RulesProblem(place, f'there is no game or file called "{parent}".{hint}')]
            )
        if path.resolve() in seen or len(layers) >= MOST_LAYERS:
            loop = " extends ".join(step.name for step in (*seen, path))
            raise FaultyRules(
                [
                    RulesProblem(
                        place, f"this is a loop, or more than {MOST_LAYERS} files deep: {loop}"
                    )
                ]
            )


def _bundled(name: str) -> str:
    games = {match_key(game.replace("-", "")): game for game in bundled_games()}
    return games.get(match_key(name.replace("-", "")), "")


def _read(path: Path) -> Layer:
    import chardet

    try:
        if not path.is_file():
            hint = suggest(path.name, bundled_games())
            raise FileError("no-file", f"There is no rules file at {path}.{hint}")
        if path.stat().st_size > bounds.RULES_BYTES:
            raise FileError("too-large", f"{path} is over 1 MB, the limit for a rules file.")
        raw = path.read_bytes()
        encoding = (
            "utf-8"
            if path.parent == BUNDLED
            else chardet.detect(raw, max_bytes=len(raw) + 1)["encoding"]
        )
        text = raw.decode(encoding or "utf-8")
    except OSError as error:
        raise FileError("unreadable", f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise FileError("unreadable", f"{path} is not a text file. Save it as UTF-8.") from None
    return Layer(
        path.stem if path.parent == BUNDLED else path.name,
        text.replace("\r\n", "\n").replace("\r", "\n"),
    )


def parsed(layer: Layer) -> dict[str, Any]:
    # tomllib takes minutes over a key of thousands of parts, and no rule is nested half so deep.
    if deep := _TOO_DEEP.search(layer.text):
        line = layer.text.count("\n", 0, deep.start()) + 1
        raise FaultyRules(
            [RulesProblem(f"{layer.name}, line {line}", "this key has too many parts.")]
        )
    try:
        return tomllib.loads(layer.text)
    except (ValueError, RecursionError) as error:
        raise FaultyRules([_not_toml(layer, str(error))]) from None


def _not_toml(layer: Layer, error: str) -> RulesProblem:
    if not (match := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", error)):
        return RulesProblem(layer.name, f"this is not TOML: {error[:200]}.")
    line = layer.text.split("\n")[int(match[2]) - 1]
    # Word processors bring curly quotes and no-break spaces, which look right and are not.
    odd = line[int(match[3]) - 1 :][:1]
    hint = (
        ""
        if odd.isascii()
        else f" It has a {unicodedata.name(odd, 'strange character').lower()}: retype it."
    )
    place = f"{layer.name}, line {match[2]}"
    return RulesProblem(
        place, f"{quoted(line)} is not TOML: {match[1][:200]} at column {match[3]}.{hint}"
    )


def merged(layers: Layers) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for layer in layers:
        lay_over(whole, parsed(layer))
    whole.pop("extends", None)
    return whole


def is_whole(path: Sequence[str]) -> bool:
    """Whether this is a table of levels, which a house rule replaces and does not merge with."""
    if len(path) == 3 and (path[0], path[2]) in (("pools", "picks"), ("derived", "value")):
        return True
    depth = {"kinds": 3, "items": 4, "dice": 2}.get(path[0]) if path else None
    return depth is not None and len(path) >= depth and path[-1] in _WHOLE


def value_at(table: Any, path: Sequence[str]) -> Any:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def dotted(path: Sequence[str]) -> str:
    return ".".join(
        key if re.fullmatch(r"[\w-]+", key) else json.dumps(printable(key), ensure_ascii=False)
        for key in path
    )


def lay_over(base: Any, changes: dict[str, Any], path: tuple[str, ...] = ()) -> None:
    """Tables merge, but a price is replaced whole; `false` takes out what it names."""
    for key, value in changes.items():
        if value is False and key in base:
            del base[key]
        elif (
            isinstance(value, dict)
            and isinstance(base.get(key), dict)
            and not is_whole((*path, key))
        ):
            lay_over(base[key], value, (*path, key))
        else:
            base[key] = value


@lru_cache(maxsize=16)
def rulebook(layers: Layers) -> Rulebook:
    """Rules that have already been checked."""
    return Rulebook.model_validate(merged(layers))
