"""The numbers and the days of a whole file, and the cells that are neither."""

import re
from collections.abc import Sequence

from tracker.exchange.spreadsheets import spellings
from tracker.exchange.spreadsheets.columns import label
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Answer,
    Unclear,
    has_role,
    leave_out,
    means,
    means_other,
)
from tracker.exchange.spreadsheets.reading import DAY_FIRST, MONTH_FIRST
from tracker.exchange.spreadsheets.records import POINT_ROLES, Column, Role, Table
from tracker.model import amounts, dates
from tracker.model.errors import Field
from tracker.model.text import listing, match_key, quoted

ABSENT = "absent"
_NUMBER_ROLES = (*POINT_ROLES, Role.BALANCE)


class Formats:
    def __init__(self, tables: Sequence[Table], context: Context) -> None:
        self._tables = tables
        self._context = context
        reading = context.reading
        earlier = context.earlier
        cells = self._cells(*_NUMBER_ROLES)
        self.numbers = spellings.read_numbers(cells, reading.decimal, earlier.decimal)
        self.days = spellings.read_days(
            self._cells(Role.DATE), reading.day_first, earlier.day_first
        )
        self.is_settled = True
        self._report_numbers()
        self._report_days()

    def number(self, cell: str) -> int | None:
        """None for a cell that holds no amount."""
        amount = self.numbers.values.get(cell)
        if amount is not None:
            return amount if abs(amount) <= amounts.MOST else amounts.bounded(amount)
        if spellings.is_blank(cell) or self.is_absence(cell):
            return None
        meaning = self._context.glossary.meaning(cell)
        if match_key(meaning) == IGNORE:
            return None
        if meaning and spellings.is_number(meaning):
            return amounts.parse(meaning)
        answers = [leave_out(cell), means_other(cell, "AMOUNT", "give its amount")]
        if spellings.is_error(cell):
            said = f"{quoted(cell)} is a formula whose result is not in the file."
            raise Unclear(said, *reversed(answers))
        if leading := re.fullmatch(r"\s*([+-]?[0-9]{1,7})\s*[(*?].*", cell):
            answers.insert(0, means(cell, leading[1], f"it is {leading[1]}"))
        answers.append(means(cell, ABSENT, "the hero was absent"))
        raise Unclear(f"{quoted(cell)} is not an amount.", *answers)

    def is_absence(self, cell: str) -> bool:
        return spellings.is_absence(cell) or self._context.glossary.says(cell, ABSENT)

    def day(self, cell: str, table: Table) -> str:
        if day := self.days.values.get(cell):
            return day
        if spellings.is_blank(cell) or self._context.glossary.says(cell, IGNORE):
            return ""
        if meaning := self._context.glossary.meaning(cell):
            return dates.parse(meaning)
        column = table.having(Role.DATE)[0]
        answers = [
            means(cell, IGNORE, "leave it undated"),
            means_other(cell, "DAY", "give the day"),
        ]
        if not self.days.values:
            said = f"the column {label(column)} holds no days of the calendar."
            raise Unclear(said, *has_role(column, Role.STORY_DATE, Role.IGNORE))
        said = f"{quoted(cell)} is not a day of the calendar, written like the rest."
        raise Unclear(said, *answers, *has_role(column, Role.STORY_DATE))

    def _columns(self, *roles: Role) -> list[tuple[Table, Column]]:
        return [(table, column) for table in self._tables for column in table.having(*roles)]

    def _cells(self, *roles: Role) -> dict[str, None]:
        columns = self._columns(*roles)
        return {cell: None for table, column in columns for cell in table.texts(column)}

    def _ask(self, cell: str, roles: Sequence[Role], text: str, answers: Sequence[Answer]) -> None:
        self.is_settled = False
        table, column, line = next(
            (table, column, line)
            for table, column in self._columns(*roles)
            for line, cells in table.lines
            if cells[column.place] == cell
        )
        said = f"{quoted(cell)}, under {label(column)}, could be {text}."
        self._context.findings.ask(table.tab.name, line, said, answers)

    def _report_numbers(self) -> None:
        findings = self._context.findings
        numbers = self.numbers
        if numbers.doubtful and not numbers.mark:
            cell = numbers.doubtful[0]
            marks = ("point", "comma") if "," in cell else ("comma", "point")
            answers = [
                Answer(Field.DECIMAL, f"it is {re.sub('[.,]', '', cell.strip())}", value=marks[0]),
                Answer(Field.DECIMAL, "it has three decimals", value=marks[1]),
            ]
            self._ask(cell, _NUMBER_ROLES, "thousands or decimals", answers)
        elif numbers.mark:
            said = f"Numbers have a decimal {'point' if numbers.mark == '.' else 'comma'}"
            examples = [f", so {self._read_as(cell)}" for cell in numbers.doubtful[:1]]
            findings.how.append(f"{said}{''.join(examples)}.")
        if rounded := numbers.rounded:
            said = f"Amounts have two decimals, so {listing(map(self._read_as, rounded), most=4)}."
            findings.notice("rounding", said)

    def _read_as(self, cell: str) -> str:
        return f"{quoted(cell)} is {amounts.plain(self.numbers.values[cell])}"

    def _report_days(self) -> None:
        how = self._context.findings.how
        days = self.days
        if days.doubt:
            answers = [DAY_FIRST, MONTH_FIRST]
            if not days.likelier_day_first:
                answers.reverse()
            self._ask(days.doubt, [Role.DATE], days.could_be, answers)
        elif days.day_first is not None:
            how.append(f"Dates have the {'day' if days.day_first else 'month'} first.")
        if serial := days.serial:
            how.append(f"Dates are counts of days, so {quoted(serial)} is {days.values[serial]}.")
