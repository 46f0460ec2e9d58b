"""What a column's cells suggest of it, whatever its header says."""

import re
from collections.abc import Sequence
from functools import cached_property
from statistics import median_low

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.records import Column, Table
from tracker.exchange.spreadsheets.spellings import is_absence, is_day, is_error, is_number
from tracker.model.text import match_key

SPEAKS_OF_POINTS = re.compile(r"[0-9] ?(?:e?xp|karma|pts?|points?)\b", re.IGNORECASE)
_SAMPLE = 200
_FEW_WORDS = 4
_REASONS = known.CATEGORIES | known.SESSION | known.OPENING


class Contents:
    def __init__(self, table: Table, column: Column) -> None:
        self._table = table
        self._column = column

    @cached_property
    def cells(self) -> list[str]:
        """Each different one that says something."""
        return [cell for cell in self._table.texts(self._column) if not is_absence(cell)]

    @cached_property
    def has_numbers(self) -> bool:
        if any(is_number(cell) or is_error(cell) for cell in self.cells):
            return True
        counts = [it for it in self.cells if re.match(r"\s*[+-]?\d+ ", it) and not is_day(it)]
        return len(counts) * 2 > len(self.cells)

    @property
    def is_only_numbers(self) -> bool:
        return bool(self.cells) and all(is_number(it) and not is_day(it) for it in self.cells)

    @property
    def is_ticks(self) -> bool:
        return all(match_key(cell) in known.YES | known.NO for cell in self.cells)

    @property
    def could_be_names(self) -> bool:
        """Whether every line has a short text here."""
        cells = [cells[self._column.place].strip() for _, cells in self._table.lines[:_SAMPLE]]
        return bool(cells) and all(0 < len(it.split()) < 4 and it[0].isalpha() for it in cells)

    @property
    def sorts_the_lines(self) -> bool:
        """Whether a few words recur, one on every line, as those of a type do."""
        words = len(self.cells)
        return 1 < words <= _FEW_WORDS and words < len(self._table.lines) and self.could_be_names

    @property
    def speaks_of_points(self) -> bool:
        return any(map(SPEAKS_OF_POINTS.search, self.cells))

    @property
    def usual_size(self) -> int:
        return max(1, median_low([_digits(cell) for cell in self.cells] or [1]))

    def is_sum_of(self, parts: Sequence[Column]) -> bool:
        return all(
            _digits(cells[self._column.place]) == sum(_digits(cells[it.place]) for it in parts)
            for _, cells in self._table.lines
        )

    def types(self, context: Context) -> list[bool]:
        """For each cell, whether it is plainly a direction or a currency."""
        return [_is_type(cell, context) for cell in self.cells]


def _is_type(cell: str, context: Context) -> bool:
    words = known.words_of(cell)
    if len(words) > 2 or not words:
        return False
    is_currency = (known.CURRENCIES | known.UNITS).issuperset(words)
    is_direction = _REASONS.isdisjoint(words) and known.effect_of(cell)
    return bool(is_currency or is_direction or context.pool_called(cell))


def _digits(cell: str) -> int:
    """Its whole part, roughly, before the file's way of writing numbers is known."""
    match = re.search(r"[0-9]{1,9}(?:[.,][0-9]{3}(?![0-9]))?", cell)
    return int(re.sub("[.,]", "", match[0])) if match else 0
