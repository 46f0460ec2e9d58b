"""Rules as text: a base game with house rules laid over it, from files or from a save."""

import tomllib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tracker.model import bounds
from tracker.model.errors import FileError, Refusal
from tracker.model.text import counted, folded, suggest
from tracker.rules.schema import Rulebook

BUNDLED = Path(__file__).parent.parent / "rulesets"
DEFAULT, NO_RULES = "future-imperfect", "freeform"
MOST_LAYERS = 20
_WHOLE = ("price", "learn", "lower", "targets")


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
        super().__init__("faulty-rules", f"These rules have {counted(len(problems), 'problem')}:{lines}")
        self.problems = problems


def bundled_games() -> list[str]:
    return sorted((path.stem for path in BUNDLED.glob("*.toml")), key=lambda name: (name != DEFAULT, name))


def read_layers(source: str, kept: Layers = ()) -> Layers:
    """The layers of a bundled game or a file. What it extends comes from `kept`, a save's copy, if it is there."""
    layers: list[Layer] = []
    path, seen = Path(source).expanduser(), list[Path]()
    if game := _bundled(source):
        path = BUNDLED / f"{game}.toml"
    while True:
        layers.insert(0, _read(path))
        seen.append(path.resolve())
        if (parent := parsed(layers[0]).get("extends")) is None:
            return tuple(layers)
        place, parent = f"{layers[0].name}, extends", str(parent)
        game = _bundled(parent)
        path = BUNDLED / f"{game}.toml" if game else path.parent / parent
        if not game and not path.suffix and not path.is_file():
            path = path.parent / f"{parent}.toml"
        names = [layer.name for layer in kept]
        if (game or not path.is_file()) and (game or parent) in names:
            return (*kept[: names.index(game or parent) + 1], *layers)
        if not path.is_file():
            hint = suggest(parent, bundled_games())
            raise FaultyRules([RulesProblem(place, f'there is no game or file called "{parent}".{hint}')])
        if path.resolve() in seen or len(layers) >= MOST_LAYERS:
            loop = " extends ".join(step.name for step in (*seen, path))
            raise FaultyRules([RulesProblem(place, f"this is a loop, or more than {MOST_LAYERS} files deep: {loop}")])


def _bundled(name: str) -> str:
    return next(
        (game for game in bundled_games() if folded(game.replace("-", "")) == folded(name.replace("-", ""))), ""
    )


def _read(path: Path) -> Layer:
    import chardet

    try:
        if not path.is_file():
            hint = suggest(path.name, bundled_games())
            raise FileError("no-file", f"There is no rules file at {path}.{hint}")
        if path.stat().st_size > bounds.RULES_BYTES:
            raise FileError("too-large", f"{path} is over 1 MB, the limit for a rules file.")
        raw = path.read_bytes()
        encoding = "utf-8" if path.parent == BUNDLED else chardet.detect(raw, max_bytes=len(raw) + 1)["encoding"]
        text = raw.decode(encoding or "utf-8")
    except OSError as error:
        raise FileError("unreadable", f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise FileError("unreadable", f"{path} is not a text file. Save it as UTF-8.") from None
    return Layer(path.stem if path.parent == BUNDLED else path.name, text.replace("\r\n", "\n").replace("\r", "\n"))


def parsed(layer: Layer) -> dict[str, Any]:
    try:
        return tomllib.loads(layer.text)
    except (ValueError, RecursionError) as error:
        raise FaultyRules([RulesProblem(layer.name, f"this is not TOML: {error}")]) from None


def merged(layers: Layers) -> dict[str, Any]:
    whole: dict[str, Any] = {}
    for layer in layers:
        lay_over(whole, parsed(layer))
    whole.pop("extends", None)
    return whole


def lay_over(base: Any, changes: dict[str, Any], depth: int = 0) -> None:
    """Tables merge, but a price is replaced whole; `false` takes out what it names."""
    for key, value in changes.items():
        if value is False and key in base:
            del base[key]
        elif isinstance(value, dict) and isinstance(base.get(key), dict) and not (depth and key in _WHOLE):
            lay_over(base[key], value, depth + 1)
        else:
            base[key] = value


@lru_cache(maxsize=16)
def rulebook(layers: Layers) -> Rulebook:
    """Rules that have already been checked."""
    return Rulebook.model_validate(merged(layers))
