"""Setting what the rows come to beside the totals that the file keeps itself."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.columns import label
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.headers import measure_of
from tracker.exchange.spreadsheets.log import Log
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Question,
    Unclear,
    at,
    has_role,
    means,
)
from tracker.exchange.spreadsheets.reading import NEWEST_FIRST
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Column,
    Effect,
    Measure,
    Role,
    Row,
    Table,
    Total,
)
from tracker.exchange.spreadsheets.spellings import is_blank
from tracker.exchange.spreadsheets.totals import UNLABELLED
from tracker.model import amounts
from tracker.model.text import match_key, quoted

_EVERYONE = ""
_NO_SUMS = frozenset(("average", "mean", "level"))


@dataclass
class Sums:
    earned: int = 0
    spent: int = 0
    by_column: Counter[int] = field(default_factory=Counter)

    def add(self, row: Row, worth: int) -> None:
        if row.effect is Effect.AWARD and not row.want:
            self.earned += worth
        else:
            self.spent -= worth
        self.by_column[row.column] += worth

    def of(self, measure: Measure) -> int:
        if measure is Measure.EARNED:
            return self.earned
        return self.spent if measure is Measure.SPENT else self.earned - self.spent

    def less(self, other: "Sums") -> "Sums":
        by_column = self.by_column.copy()
        by_column.subtract(other.by_column)
        return Sums(self.earned - other.earned, self.spent - other.spent, by_column)


class Counted(NamedTuple):
    place: int
    row: Row
    worth: int


class Reconciliation:
    def __init__(
        self,
        log: Log,
        worths: Mapping[int, int],
        held: Mapping[tuple[str, str], int],
        context: Context,
    ) -> None:
        """`held` is what each hero has of each pool besides what this file gives them."""
        self.stated: dict[str, dict[Measure, int]] = {}
        """By hero, the file's own last word on the main pool."""
        self.wrong_rows: dict[int, Question] = {}
        self.wrong_totals: list[Question] = []
        self.notices: list[str] = []
        self._log = log
        self._held = held
        self._context = context
        for table in log.tables:
            if not table.totals and not table.having(Role.BALANCE):
                continue
            rows = [
                Counted(place, row, worths.get(place, row.amount or 0))
                for place, row in enumerate(log.rows)
                if row.tab == table.tab.name
            ]
            for column in table.having(Role.BALANCE):
                self._check_column(column, rows)
            if table.totals:
                self._check_totals(table, rows)

    def _state(self, hero: str, column: Column, measure: Measure, value: int) -> None:
        size = abs(value) if measure is Measure.SPENT else value
        if hero and column.pool == self._context.rules.main_pool:
            self.stated.setdefault(match_key(hero), {})[measure] = size

    # A column of running totals

    def _check_column(self, column: Column, rows: Sequence[Counted]) -> None:
        """Under "Total", some keep the balance, some all that was earned, some the line's sum."""
        if column.measure is Measure.ANY:
            ways = [(Measure.BALANCE, False), (Measure.EARNED, False), (Measure.EARNED, True)]
        else:
            ways = [(column.measure, False), (column.measure, True)]
        if column.measure is Measure.BALANCE:
            ways.pop()
        slips = {way: dict(self._slips(column, rows, *way)) for way in ways}
        measure, by_line = min(ways, key=lambda way: len(slips[way]))
        self.wrong_rows |= slips[measure, by_line]
        if by_line:
            return
        for _, row, _ in rows:
            for value in (value for other, value in row.stated if other is column):
                self._state(row.hero, column, measure, value)

    def _slips(
        self, column: Column, rows: Sequence[Counted], measure: Measure, by_line: bool
    ) -> Iterator[tuple[int, Question]]:
        """A column may count from what the hero had before. It may also carry on from a slip."""
        sums: dict[tuple[str, int], Sums] = {}
        slips: dict[str, int] = {}
        answers = has_role(column, Role.IGNORE)
        if self._log.newest_first is None:
            answers.append(NEWEST_FIRST)
        for place, row, worth in rows:
            key = (row.hero, row.line if by_line else 0)
            running = sums.get(key) or sums.setdefault(key, Sums())
            if row.pool == column.pool:
                running.add(row, worth)
            for value in (value for other, value in row.stated if other is column):
                slip = slips.get(row.hero, 0)
                gap = (abs(value) if measure is Measure.SPENT else value) - running.of(measure)
                if gap not in (0, slip, self._held.get((row.hero, column.pool), 0)):
                    slips[row.hero] = gap
                    said = (
                        f"{label(column)} gives {row.hero} {amounts.shown(value)}, but the rows "
                        f"come to {amounts.shown(running.of(measure) + slip)}."
                    )
                    yield place, Unclear(said, *answers).question(row.tab, row.line)

    # Lines of totals

    def _check_totals(self, table: Table, rows: Sequence[Counted]) -> None:
        """A total may be of the whole tab, of all above it, or of the rows since the last one."""
        whole: dict[tuple[str, str], Sums] = {}
        for _, row, worth in rows:
            _count(whole, row, worth)
        above: dict[tuple[str, str], Sums] = {}
        last: dict[tuple[str, str], Sums] = {}
        waiting = sorted(rows, key=lambda counted: -counted.row.line)
        for total in sorted(table.totals, key=lambda total: total.line):
            while waiting and waiting[-1].row.line < total.line:
                _, row, worth = waiting.pop()
                _count(above, row, worth)
            if self._is_unchecked(table, total):
                continue
            wrong = []
            seen = {}
            for column in table.having(*POINT_ROLES, Role.BALANCE):
                if is_blank(total.cells[column.place]):
                    continue
                key = (self._whose(table, total, column), column.pool)
                so_far = seen[key] = deepcopy(above.get(key, Sums()))
                scopes = [whole.get(key, Sums()), so_far, so_far.less(last.get(key, Sums()))]
                wrong += self._disagreement(table, total, column, scopes)
            last |= seen
            self.wrong_totals += wrong
            if not wrong:
                said = "a totals row. It agrees, and is not added."
                self.notices.append(at(table.tab.name, total.line, said))

    def _is_unchecked(self, table: Table, total: Total) -> bool:
        is_no_sum = not _NO_SUMS.isdisjoint(known.words_of(total.label))
        if not is_no_sum and not self._context.glossary.says(total.label, IGNORE):
            return False
        self.notices.append(at(table.tab.name, total.line, f"{quoted(total.label)} is left out."))
        return True

    def _whose(self, table: Table, total: Total, column: Column) -> str:
        name = column.hero or total.hero
        if not name and not table.having(Role.HERO):
            name = next(iter(table.owners), "")
        heroes = self._log.names.meant_by(name) or [name]
        return match_key(heroes[0])

    def _sum(self, table: Table, column: Column) -> int:
        """As a spreadsheet adds a column up, whatever stands beside each cell."""
        numbers = self._log.formats.numbers.values
        return sum(numbers.get(cells[column.place], 0) for _, cells in table.lines)

    def _disagreement(
        self, table: Table, total: Total, column: Column, scopes: Sequence[Sums]
    ) -> list[Question]:
        cell = total.cells[column.place]
        value = self._log.formats.numbers.values.get(cell)
        figures = [_figures(total, column, sums) for sums in scopes]
        agreeing = [[measure for measure, figure in scope if figure == value] for scope in figures]
        likeliest, due = figures[0][0]
        is_plain = not any(agreeing) and _measure(total) is Measure.ANY
        is_right = any(agreeing) or (is_plain and value == self._sum(table, column))
        # A subtotal is not the file's word on the whole.
        if value is not None and (agreeing[0] or not is_right):
            measure = next(iter(agreeing[0]), likeliest)
            self._state(self._whose(table, total, column), column, measure, value)
        if is_right:
            return []
        answers = [means(total.label, IGNORE, "leave the total unchecked")]
        if table.is_grid and _measure(total) is Measure.SPENT:
            answers.insert(0, means(total.label, Effect.SPEND, "book it as what each has spent"))
        elif table.is_grid or total.label == UNLABELLED:
            answers.append(means(total.label, Effect.AWARD, "book it, as it is no total"))
        said = (
            f"the total under {label(column)} is {quoted(cell)}, but the rows come to "
            f"{amounts.shown(due)}. Look for a missing or mistyped row."
        )
        return [Unclear(said, *answers).question(table.tab.name, total.line)]


def _count(sums: dict[tuple[str, str], Sums], row: Row, worth: int) -> None:
    for whose in (_EVERYONE, match_key(row.hero)):
        key = (whose, row.pool)
        (sums.get(key) or sums.setdefault(key, Sums())).add(row, worth)


def _measure(total: Total) -> Measure:
    return measure_of(set(known.words_of(total.label)))


def _figures(total: Total, column: Column, sums: Sums) -> list[tuple[Measure, int]]:
    """What this cell of a totals row could rightly say, likeliest first."""
    measure = _measure(total)
    if measure is Measure.ANY and column.role is Role.BALANCE:
        measure = column.measure
    if measure is Measure.SPENT:
        return [(measure, sums.spent), (measure, -sums.spent)]
    if measure is not Measure.ANY:
        return [(measure, sums.of(measure))]
    whole = [(it, sums.of(it)) for it in (Measure.EARNED, Measure.BALANCE)]
    if column.role is Role.BALANCE:
        return whole[::-1]
    own = sums.by_column[column.place]
    if column.role is Role.SPENT:
        measure = Measure.SPENT if -own == sums.spent else Measure.ANY
        return [(measure, -own), (measure, own), whole[1]]
    measure = next((it for it, figure in whole if figure == own), Measure.ANY)
    return [(measure, own), *whole]
