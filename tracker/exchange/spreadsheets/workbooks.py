"""xlsx and ods, as tabs of the same text that a CSV would hold."""

import io
import re
import zipfile
from datetime import date
from typing import Any

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets.headers import column_number
from tracker.exchange.spreadsheets.records import Findings, Tab
from tracker.model.errors import FileError, TrackerError
from tracker.model.text import one_line, quoted

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EXTENT = re.compile(rb'dimension ref="(?:[A-Z]+\d+:)?([A-Z]{1,3})(\d{1,10})"')
_FILLED_ROW = re.compile(rb'<c r="[A-Z]{1,3}(\d{1,10})"[^>/]*>')
_FILLED_COLUMN = re.compile(rb'<c r="([A-Z]{1,3})\d+"[^>/]*>')
_STYLED_TO_THE_END = 1_048_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(name: str, data: bytes, findings: Findings) -> tuple[str, list[Tab]]:
    try:
        parts = _measured_parts(name, data) if data.startswith(_ZIP) else []
        tabs = _tabs(name, data, "content.xml" not in parts, findings)
    except (TrackerError, KeyboardInterrupt, SystemExit):
        raise
    except (
        BaseException
    ) as error:  # calamine's panics are not Exceptions, and zipfile raises a dozen sorts
        why = f"it is damaged, locked with a password, or no workbook ({one_line(str(error))[:80]})"
        raise FileError(
            "bad-file", f"{name} cannot be read: {why}. Save it again as xlsx, ods or CSV."
        ) from None
    return "a workbook", tabs if len(tabs) > 1 else [tab._replace(name="") for tab in tabs]


def _measured_parts(name: str, data: bytes) -> list[str]:
    """Refuses from what the workbook says of itself, before anything is unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        limits.check_size(name, sum(part.file_size for part in packed.infolist()))
        rows = 0
        for part in packed.namelist():
            if part.startswith("xl/worksheets/") and (
                extent := _EXTENT.search(packed.open(part).read(4_096))
            ):
                height, width = int(extent[2]), column_number(extent[1].decode()) + 1
                if height > _STYLED_TO_THE_END or height * width > limits.MOST_CELLS:
                    height, width = _filled_extent(packed.read(part))
                rows += height - 1
                limits.check_rows(name, rows)
                limits.check_cells(name, height * width)
        return packed.namelist()


def _filled_extent(sheet: bytes) -> tuple[int, int]:
    """A tab's own figure counts cells that have only a style, and a styled column runs to the last row."""
    rows = {int(row) for row in _FILLED_ROW.findall(sheet)}
    columns = {column_number(letters.decode()) for letters in set(_FILLED_COLUMN.findall(sheet))}
    return max(rows, default=1), max(columns, default=0) + 1


def _tabs(name: str, data: bytes, merges: bool, findings: Findings) -> list[Tab]:
    """calamine reads the `merges` of every format but ods."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, tabs, rows = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            findings.notice("tabs", f"The tab {quoted(about.name)} is hidden, and is left out.")
        elif about.typ == SheetTypeEnum.WorkSheet:
            if not (sheet := book.get_sheet_by_name(about.name, load_merged_cells=merges)).end:
                continue
            rows += sheet.end[0]
            limits.check_rows(name, rows)
            limits.check_cells(name, (sheet.end[0] + 1) * (sheet.end[1] + 1))
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _fill_merged(cells, sheet.merged_cell_ranges if merges else [])
            tabs.append(
                Tab(
                    one_line(about.name),
                    [[c if type(c) is str else _text(c) for c in row] for row in cells],
                )
            )
    return tabs


def _fill_merged(
    cells: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]
) -> None:
    """A name or date merged down several rows is meant for each. A number may not be, so it stays where it is."""
    for (top, left), (bottom, _) in ranges:
        if top < len(cells) and left < len(cells[top]) and isinstance(cells[top][left], str | date):
            for row in cells[top + 1 : bottom + 1]:
                row[left] = cells[top][left]


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        text = f"{cell:.6f}".rstrip("0").rstrip(".")
        # With three decimals, 1.125 could pass for thousands.
        return text + "0" if text[-4:-3] == "." else text
    return cell.isoformat() if isinstance(cell, date) else str(getattr(cell, "value", cell))
