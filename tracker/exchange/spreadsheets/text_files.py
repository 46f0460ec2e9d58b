"""CSV and TSV, as lines of cells."""

import csv
import io
import re
from collections import Counter

from tracker.exchange.spreadsheets.limits import check_rows
from tracker.exchange.spreadsheets.records import Tab
from tracker.model.errors import FileError, Misuse
from tracker.model.text import quoted

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_SAMPLE = 4_000
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[\r\n]', re.IGNORECASE)


def read_text(name: str, data: bytes, encoding: str) -> tuple[str, list[Tab]]:
    """How the file is written, and its one tab."""
    check_rows(name, max(data.count(b"\n"), data.count(b"\r")) - 1)
    encoding = encoding or _encoding_of(name, data)
    text = _decoded(name, data, encoding).removeprefix("\ufeff")
    hint = _EXCEL_HINT.match(text)
    separator = hint[1] if hint else _separator_of(text)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    lines: list[list[str]] = []
    try:
        lines.extend(reader)
    except csv.Error as error:
        why = f"a quotation mark in row {len(lines) + 1} is out of place, or never closed ({error})"
        raise FileError(
            "bad-file", f"{name} cannot be read: {why}. Mend that row, or save it as xlsx."
        ) from None
    return f"{encoding} text, separated by {_SEPARATORS[separator]}", [Tab("", lines[bool(hint) :])]


def _encoding_of(name: str, data: bytes) -> str:
    import chardet

    if encoding := chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]:
        return encoding
    raise FileError(
        "bad-file",
        f"{name} is not text or a workbook. Save it as CSV or xlsx, or give its --encoding.",
    )


def _decoded(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise FileError(
            "bad-encoding", f"{name} is not {encoding} text. Name its encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise Misuse(
            f"{quoted(encoding)} is not an encoding. Try utf-8, utf-16 or windows-1252."
        ) from None


def _separator_of(text: str) -> str:
    """The one that splits most of the first lines into the same number of cells."""
    lines = text[:_SAMPLE].replace("\0", "").splitlines()

    def evenness(separator: str) -> tuple[int, int]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(_SEPARATORS, key=evenness)
