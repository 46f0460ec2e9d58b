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


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(name: str, data: bytes, findings: Findings) -> tuple[str, list[Tab]]:
    try:
        if data.startswith(_ZIP):
            _check_extent(name, data)
        tabs = _tabs(name, data, findings)
    except (TrackerError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # calamine's panics are not Exceptions, and zipfile raises a dozen sorts
        why = f"it is damaged, locked with a password, or no workbook ({one_line(str(error))[:80]})"
        raise FileError("bad-file", f"{name} cannot be read: {why}. Save it again as xlsx, ods or CSV.") from None
    return "a workbook", tabs if len(tabs) > 1 else [tab._replace(name="") for tab in tabs]


def _check_extent(name: str, data: bytes) -> None:
    """Refuses from what the workbook says of itself, before anything is unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        limits.check_size(name, sum(part.file_size for part in packed.infolist()))
        rows = 0
        for part in packed.namelist():
            if part.startswith("xl/worksheets/") and (extent := _EXTENT.search(packed.open(part).read(4_096))):
                rows += int(extent[2]) - 1
                limits.check_rows(name, rows)
                limits.check_cells(name, int(extent[2]) * (column_number(extent[1].decode()) + 1))


def _tabs(name: str, data: bytes, findings: Findings) -> list[Tab]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book, tabs, rows = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            findings.notice("tabs", f"The tab {quoted(about.name)} is hidden, and is left out.")
        elif about.typ == SheetTypeEnum.WorkSheet and (sheet := book.get_sheet_by_name(about.name)).end:
            rows += sheet.end[0]
            limits.check_rows(name, rows)
            limits.check_cells(name, (sheet.end[0] + 1) * (sheet.end[1] + 1))
            cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _fill_merged(cells, sheet.merged_cell_ranges or [])
            tabs.append(Tab(one_line(about.name), [[c if type(c) is str else _text(c) for c in row] for row in cells]))
    return tabs


def _fill_merged(cells: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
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
