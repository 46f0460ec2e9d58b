"""xlsx and ods, as tabs of the same text that a CSV would hold."""

import io
import zipfile
from datetime import date
from typing import Any

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets.records import Spreadsheet, Tab, column_letters
from tracker.exchange.spreadsheets.spellings import NO_VALUE
from tracker.exchange.spreadsheets.survey import TabSurvey, survey
from tracker.model.errors import FileError, TrackerError
from tracker.model.text import one_line

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(name: str, data: bytes) -> Spreadsheet:
    if data.startswith(_OLD_OFFICE):
        raise _unreadable(name, "it is an old xls workbook, or is locked with a password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            surveys = survey(name, packed)
        return _loaded(name, data, surveys)
    except (TrackerError, KeyboardInterrupt, SystemExit):
        raise
    # calamine's panics are not Exceptions, and zipfile raises a dozen sorts.
    except BaseException as error:
        why = f"it is damaged, or is no workbook ({one_line(str(error))[:80]})"
        raise _unreadable(name, why) from None


def _unreadable(name: str, why: str) -> FileError:
    return FileError("bad-file", f"{name} cannot be read: {why}. Save it as xlsx, ods or CSV.")


def _loaded(name: str, data: bytes, surveys: dict[str, TabSurvey]) -> Spreadsheet:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    limits.check_rows(name, sum(tab.height for tab in surveys.values()), limits.MOST_WORKBOOK_ROWS)
    tabs = []
    hidden = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            hidden.append(about.name)
        elif about.typ == SheetTypeEnum.WorkSheet and surveys[about.name].height:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            tabs.append(_tab(one_line(about.name), cells, surveys[about.name]))
    if len(tabs) == 1:
        tabs[0].name = ""
    return Spreadsheet(
        name=name,
        form="a workbook",
        tabs=tabs,
        most_rows=limits.MOST_WORKBOOK_ROWS,
        hidden_tabs=hidden,
    )


def _tab(name: str, cells: list[list[Any]], found: TabSurvey) -> Tab:
    cells += [[] for _ in range(found.height - len(cells))]
    for line in cells:
        line += [""] * (found.width - len(line))
    for row, column in found.uncalculated:
        cells[row][column] = f"{NO_VALUE} {column_letters(column)}{row + 1}"
    merged_numbers = _fill_merged(cells, found)
    for line in cells:
        line[:] = [cell if type(cell) is str else _text(cell) for cell in line]
    return Tab(
        name=name,
        lines=cells,
        hidden_lines=[range(rows.start + 1, rows.stop + 1) for rows in found.hidden_rows],
        merged_numbers=merged_numbers,
    )


def _fill_merged(cells: list[list[Any]], found: TabSurvey) -> list[tuple[int, int]]:
    """Text merged downward holds for each row. Gives the cells that a number was spread over."""
    spread: list[tuple[int, int]] = []
    filled = 0
    for rows, columns in found.merged:
        if rows.start >= found.height or columns.start >= found.width:
            continue
        value = cells[rows.start][columns.start]
        is_number = type(value) in (int, float)
        across = range(columns.start, min(columns.stop, found.width))
        down = range(rows.start, min(rows.stop, found.height))
        filled += len(across) * len(down)
        if filled > found.height * found.width or len(spread) > limits.MOST_WORKBOOK_ROWS:
            raise ValueError("too many of its cells are merged")
        for row in down:
            for column in across if is_number else across[:1]:
                cells[row][column] = value
                if is_number and (row, column) != (rows.start, columns.start):
                    spread.append((row + 1, column))
    return spread


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = f"{cell:.6f}".rstrip("0").rstrip(".")
        # With three decimals, 1.125 could pass for thousands.
        return text + "0" if text[-4:-3] == "." else text
    return cell.isoformat() if isinstance(cell, date) else str(getattr(cell, "value", cell))
