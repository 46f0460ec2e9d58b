"""The rows of a grid, where each line is a game session and each hero has a column."""

from tracker.exchange.spreadsheets import phrases
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.directions import Kind
from tracker.exchange.spreadsheets.formats import Formats
from tracker.exchange.spreadsheets.questions import (
    Unclear,
    has_role,
)
from tracker.exchange.spreadsheets.records import (
    Effect,
    Role,
    Row,
    Table,
)
from tracker.exchange.spreadsheets.rows import RowReader, notes_in, purchase_row
from tracker.exchange.spreadsheets.spellings import is_blank
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import joined, match_key


class GridReader(RowReader):
    def __init__(self, table: Table, formats: Formats, context: Context) -> None:
        super().__init__(table, formats, context)
        self._phrases = phrases.PhraseReader((column.hero for column in self._points), context)
        self._labels = table.having(Role.SESSION, Role.DATE, Role.ARC, Role.NOTE)

    def _rows_of(self, line: int, cells: list[str], kind: Kind) -> list[Row]:
        wants = [cells[column.place] for column in self._wants if not is_blank(cells[column.place])]
        if not wants and all(is_blank(cells[column.place]) for column in self._points):
            self._read_empty(line, cells)
            return []
        kind = self._take_label(cells) or kind
        shared = self._above = self._shared(line, cells)
        if any(not is_blank(cells[column.place]) for column in self._session_columns):
            self._tell_of_session(shared, cells)
            shared = shared._replace(note="", private=self._is_private(cells))
        rows = self._awards(shared, cells, kind)
        for want in wants:
            rows += self._purchases(shared, want)
        for column, number in self._figures(self._balances, cells):
            own = [place for place, row in enumerate(rows) if row.hero == column.hero]
            for place in own[-1:]:
                rows[place] = rows[place]._replace(stated=[*rows[place].stated, (column, number)])
        return rows

    def _take_label(self, cells: list[str]) -> Kind | None:
        """Of a line such as "Spent", which the GM has said is to be booked."""
        for column in self._labels:
            meaning = match_key(self._context.glossary.meaning(cells[column.place]))
            if meaning in list(Effect):
                cells[column.place] = ""
                return Kind(effect=Effect(meaning))
        return None

    def _awards(self, shared: Row, cells: list[str], kind: Kind) -> list[Row]:
        rows = []
        for column in self._points:
            try:
                number = self._formats.number(cells[column.place])
                if number or (number == 0 and column.role in (Role.AMOUNT, Role.AWARDED)):
                    rows.append(self._row(shared, column, number or 0, kind))
            except (Unclear, Refusal, Misuse) as error:
                self._ask(shared.line, error)
        return rows

    def _tell_of_session(self, shared: Row, cells: list[str]) -> None:
        facts = self._facts(shared)
        note = notes_in(self._notes, cells)
        if self._is_private(cells):
            facts.prep = joined("\n", facts.prep, note)
            facts.withheld.append(note)
        else:
            facts.summary = joined("\n", facts.summary, note)
        facts.prep = joined("\n", facts.prep, notes_in(self._gm_notes, cells))
        for column in self._table.having(Role.AMOUNT, Role.AWARDED):
            if self._formats.is_absence(cells[column.place]):
                facts.absent.append(column.hero)
            elif is_blank(cells[column.place]):
                facts.blank.append(column.hero)
            else:
                facts.present.append(column.hero)

    def _purchases(self, shared: Row, cell: str) -> list[Row]:
        rows: list[Row] = []
        for text in self._phrases.split(cell):
            try:
                if phrase := self._phrases.read(text, rows[-1].hero if rows else ""):
                    rows.append(self._charged_once(purchase_row(shared, phrase)))
            except (Unclear, Refusal, Misuse) as error:
                self._ask(shared.line, error)
        return rows

    def _charged_once(self, row: Row) -> Row:
        """A grid with a column for what each hero spent has the price there already."""
        if any(match_key(it.hero) == match_key(row.hero) for it in self._table.having(Role.SPENT)):
            raise Unclear(
                "purchases are written out beside columns of spends, and would be charged twice.",
                *has_role(self._wants[0], Role.NOTE),
                *has_role(self._table.having(Role.SPENT)[0], Role.IGNORE),
            )
        return row
