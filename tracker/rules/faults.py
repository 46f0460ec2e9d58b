"""The problems found in a set of rules, each traced to its file, line and key."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from tracker.model.errors import TrackerError
from tracker.model.text import joined, one_line, quoted, suggest
from tracker.rules.layers import Layers, RulesProblem, dotted, parsed, value_at

KeyPath = tuple[str, ...]

_PART = r"""[\w-]++|"[^"]*+"|'[^']*+'"""
_KEY = re.compile(rf"\s*+(\[*+)\s*+((?:(?:{_PART})\s*+\.?+\s*+)++)[=\]]")


class Faults:
    def __init__(self, layers: Layers) -> None:
        self.layers = layers
        self.found: dict[tuple[KeyPath, str], None] = {}
        self.dropped: set[str] = set()
        """Keys already reported as faulty. What names them is not at fault as well."""
        self._comparisons = 100_000

    def add(self, path: KeyPath, message: str) -> None:
        self.found[path, one_line(message)] = None

    def add_error(self, path: KeyPath, error: TrackerError) -> None:
        self.add(path, error.message[:1].lower() + error.message[1:])

    def hint(self, name: str, names: Collection[str]) -> str:
        """Suggestions stop after a while, or a huge and very faulty file would take minutes."""
        self._comparisons -= len(names) + 20
        return suggest(name, names) if self._comparisons > 0 else ""

    def known(self, path: KeyPath, names: Iterable[str], among: Collection[str], what: str) -> None:
        for name in names:
            if name not in among and self.dropped.isdisjoint((name, f"{what}s")):
                self.add(path, f"there is no {what} called {quoted(name)}.{self.hint(name, among)}")

    def problems(self) -> list[RulesProblem]:
        placed = [(self.source(path), path, message) for path, message in self.found]
        problems = []
        for (layer, line), path, message in sorted(placed, key=lambda problem: problem[0]):
            on_line = f"line {line}" if line else ""
            place = joined(", ", self.layers[layer].name, on_line, dotted(path)[:200])
            problems.append(RulesProblem(place, message))
        return problems

    def source(self, path: KeyPath) -> tuple[int, int]:
        """The last layer that spells the most of this path, and the line there."""
        starts = [path[:size] for size in range(len(path), 0, -1)]
        for start in starts:
            for layer, (rules, lines) in reversed(list(enumerate(self._read))):
                if value_at(rules, start) is not None:
                    return layer, next((lines[key] for key in starts if key in lines), 0)
        return len(self.layers) - 1, 0

    @cached_property
    def _read(self) -> list[tuple[dict[str, Any], dict[KeyPath, int]]]:
        return [(parsed(layer), _lines(layer.text)) for layer in self.layers]


def _lines(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    table: KeyPath = ()
    for number, line in enumerate(text.split("\n"), 1):
        if match := _KEY.match(line[:500]):
            is_heading, key = match.groups()
            parts = tuple(part.strip("\"'") for part in re.findall(_PART, key))
            path = (parts if is_heading else table + parts)[:8]
            if is_heading:
                table = path
            for size in range(len(path)):
                lines.setdefault(path[: size + 1], number)
    return lines
