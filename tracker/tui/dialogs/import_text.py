"""What the matching screen shows."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.content import Content
from textual.widgets import DataTable

from tracker.exchange.importing import ImportReport, asked
from tracker.exchange.spreadsheets.outcome import ColumnRole, reconciliation_table
from tracker.exchange.spreadsheets.questions import Answer, Question
from tracker.exchange.spreadsheets.records import Role
from tracker.model.text import one_line, sentence
from tracker.tui.text import BLANK, Lines, Tone, fitted, literal, literals, stacked

_WIDEST_CELL = 24
_MOST_COLUMNS = 60
_MOST_LINES = 300


def fill_sample(table: DataTable[object], columns: Sequence[ColumnRole]) -> None:
    """The file's first rows, under the role given to each column."""
    place = table.cursor_column
    columns = columns[:_MOST_COLUMNS]
    table.clear(columns=True)
    table.add_columns(*map(_role_text, columns))
    table.add_row(*(_cell(column.name, "bold") for column in columns))
    styles = ["dim" if column.role is Role.IGNORE else "" for column in columns]
    for cells in zip(*(column.cells for column in columns), strict=True):
        table.add_row(*map(_cell, cells, styles))
    table.move_cursor(column=place)


def _role_text(column: ColumnRole) -> Text:
    if column.role is None:
        return Text("?", "bold reverse")
    if column.hero and column.role is Role.AMOUNT:
        return Text(Role.GRID)
    return Text("left out", "dim") if column.role is Role.IGNORE else Text(column.role)


def _cell(text: str, style: str) -> Text:
    cell = Text(one_line(text[:200]), style)
    cell.truncate(_WIDEST_CELL, overflow="ellipsis")
    return cell


def answer_text(answer: Answer) -> str:
    return sentence(answer.label) + ("…" if answer.placeholder else "")


def question_text(question: Question) -> Content:
    likeliest = literal(f"  → {answer_text(question.answers[0])}", Tone.STRONG)
    return stacked([literal(asked(question)), likeliest])


def outcome_lines(report: ImportReport, said: Sequence[str]) -> Lines:
    balances = _aligned(reconciliation_table(report.heroes[:_MOST_LINES])) if report.heroes else []
    return [
        *balances,
        BLANK,
        *literals(report.notices[:_MOST_LINES], Tone.WARNING),
        *literals(said),
    ]


def _aligned(table: Sequence[Sequence[str]]) -> Lines:
    widths = [max(map(cell_len, column)) + 3 for column in zip(*table, strict=True)]
    header, *rows = (Content("").join(map(fitted, map(literal, row), widths)) for row in table)
    return [header.stylize(Tone.HEADING.value), *rows]
