"""From a path to cells."""

from pathlib import Path

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets.records import Spreadsheet
from tracker.exchange.spreadsheets.text_files import read_text
from tracker.exchange.spreadsheets.workbooks import is_workbook, read_workbook
from tracker.model.errors import FileError
from tracker.model.text import one_line


def load(path: Path, encoding: str = "") -> Spreadsheet:
    name = one_line(path.name)
    try:
        limits.check_size(name, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        why = (getattr(error, "strerror", None) or str(error)).lower()
        raise FileError(
            "unreadable", f"{one_line(str(path))} cannot be read: {why}. Check the path."
        ) from None
    limits.check_size(name, len(data))
    return read_workbook(name, data) if is_workbook(data) else read_text(name, data, encoding)
