"""From a table's lines to rows. Each line gives rows, a total to check, a notice or a question."""

from abc import ABC, abstractmethod
from functools import lru_cache
from operator import itemgetter

from tracker.exchange.ledger_csv import unguarded
from tracker.exchange.spreadsheets import phrases
from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.contents import SPEAKS_OF_POINTS
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.directions import PLAIN, Directions, Kind
from tracker.exchange.spreadsheets.formats import Formats
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Unclear,
    at,
    leave_out,
)
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Column,
    Effect,
    Progress,
    Role,
    Row,
    SessionFacts,
    SessionKey,
    Table,
    Total,
    reporting,
)
from tracker.exchange.spreadsheets.spellings import is_blank, is_error, session_label
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import clean_name, clean_note, joined, match_key, quoted

_SINGLE_CELLS = (Role.HERO, Role.DATE, Role.ARC, Role.STORY_DATE, Role.PLAYER)


@lru_cache(maxsize=8192)
def name_in(cell: str, what: str) -> str:
    if is_blank(cell) or not match_key(cell[:1_000]):
        return ""
    return clean_name(unguarded(cell.strip()), what)


@lru_cache(maxsize=8192)
def note_in(cell: str) -> str:
    return "" if is_error(cell) else clean_note(unguarded(cell))


def is_ticked(cell: str) -> bool:
    return not is_blank(cell) and match_key(cell) not in known.NO


class RowReader(ABC):
    """What a log and a grid have in common."""

    def __init__(self, table: Table, formats: Formats, context: Context) -> None:
        self.sessions: dict[SessionKey, SessionFacts] = {}
        self._table = table
        self._tab = table.tab.name
        self._formats = formats
        self._context = context
        self._directions = Directions(table, formats.numbers.values, context)
        self._singles = itemgetter(*map(table.place, _SINGLE_CELLS))
        self._points = table.having(*POINT_ROLES)
        self._balances = table.having(Role.BALANCE)
        self._types = table.having(Role.TYPE)
        self._wants = table.having(Role.WANT)
        self._session_columns = table.having(Role.SESSION)
        self._notes = table.having(Role.NOTE)
        self._gm_notes = table.having(Role.GM_NOTE)
        self._privacy = table.having(Role.PRIVATE)
        self._above = Row()

    def read(self, progress: Progress | None) -> list[Row]:
        rows: list[Row] = []
        for line, cells in reporting(self._table.lines, "Reading", progress):
            kind = self._directions.kind_of(cells) if self._types else PLAIN
            try:
                rows += [] if kind.is_left_out else self._rows_of(line, cells, kind)
            except (Unclear, Refusal, Misuse) as error:
                self._ask(line, error)
        return rows

    @abstractmethod
    def _rows_of(self, line: int, cells: list[str], kind: Kind) -> list[Row]: ...

    def _ask(self, line: int, error: Unclear | Refusal | Misuse) -> None:
        unclear = error if isinstance(error, Unclear) else Unclear(error.message)
        self._context.findings.questions.append(unclear.question(self._tab, line))

    def _figures(self, columns: list[Column], cells: list[str]) -> list[tuple[Column, int]]:
        figures = []
        for column in columns:
            if cell := cells[column.place]:
                number = self._formats.number(cell)
                if number is not None:
                    figures.append((column, number))
        return figures

    def _shared(self, line: int, cells: list[str]) -> Row:
        """What all the rows of a line have in common."""
        hero, day, arc, story_date, player = self._singles(cells)
        arc = name_in(arc, "arc's title")
        note = notes_in(self._notes, cells)
        secret = notes_in(self._gm_notes, cells) if self._gm_notes else ""
        return Row(
            tab=self._tab,
            line=line,
            hero=name_in(hero, "hero's name"),
            date=self._formats.day(day, self._table),
            note=clean_note(joined("; ", note, secret)) if secret else note,
            arc=arc,
            session=self._session(cells, arc) if self._session_columns else "",
            story_date=note_in(story_date) if story_date else "",
            player=name_in(player, "player's name") if player else "",
            private=bool(secret) or (bool(self._privacy) and self._is_private(cells)),
            pool=self._context.rules.main_pool,
        )

    def _is_private(self, cells: list[str]) -> bool:
        return any(is_ticked(cells[column.place]) for column in self._privacy)

    def _session(self, cells: list[str], arc: str) -> str:
        labels = [name_in(cells[column.place], "game session") for column in self._session_columns]
        labels.sort(key=lambda label: session_label(label)[0] is None)
        session = joined(": ", *labels)
        # What happens between game sessions belongs to the one before.
        return self._above.session if not session and arc == self._above.arc else session

    def _row(self, shared: Row, column: Column, number: int, kind: Kind) -> Row:
        amount, effect = self._directions.change(column, number, kind)
        hero = name_in(column.hero, "hero's name") if column.hero else shared.hero
        session = column.session or shared.session
        pool = kind.pool or column.pool
        # By place, because keywords here would add a tenth to the time of a long import.
        # All from `tab` on is the line's own.
        return Row(hero, session, amount, pool, effect, column.place, *shared[6:])

    def _read_empty(self, line: int, cells: list[str]) -> None:
        """A line with no amount."""
        hero = name_in(cells[self._table.place(Role.HERO)], "hero's name")
        if hero and any(self._formats.is_absence(cells[it.place]) for it in self._points):
            shared = self._shared(line, cells)
            if shared.session:
                self._facts(shared).absent.append(hero)
                return
        if self._figures(self._balances, cells):
            self._table.totals.append(Total(line, cells, label=f"row {line}", hero=hero))
            return
        for column in (*self._notes, *self._gm_notes):
            text = cells[column.place]
            if SPEAKS_OF_POINTS.search(text) and not self._context.glossary.says(text, IGNORE):
                raise Unclear(f"it has no amount, but says {quoted(text)}.", leave_out(text))
        said = quoted(", ".join(cell for cell in cells if cell.strip()))
        notice = at(self._tab, line, f"{said} has no amount, and is left out.")
        self._context.findings.notice("left out", notice)

    def _facts(self, row: Row) -> SessionFacts:
        return self.sessions.setdefault((row.arc, row.session), SessionFacts())


def notes_in(columns: list[Column], cells: list[str]) -> str:
    if len(columns) == 1:
        return note_in(cells[columns[0].place])
    return clean_note(joined("; ", *(note_in(cells[column.place]) for column in columns)))


def purchase_row(shared: Row, phrase: phrases.Phrase) -> Row:
    return shared._replace(
        hero=name_in(phrase.hero, "hero's name") or shared.hero,
        want=phrase.want,
        amount=None if phrase.price is None else -phrase.price,
        effect=Effect.SPEND,
    )
