"""CSV, TSV and Markdown tables, as lines of cells."""

import csv
import io
import re
from collections import Counter

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets.records import Spreadsheet, Tab
from tracker.model.errors import Field, FileError, Misuse, Remedy
from tracker.model.text import quoted

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# Short files give the detector little to go on, so it chooses among what spreadsheets write.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1251", "cp932", "gb18030", "cp949"),
]
_SAMPLE = 20_000
_EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[\r\n]', re.IGNORECASE)

_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[ \t|:-]+")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_MARKDOWN_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)\1(?!\w)")


def read_text(name: str, data: bytes, encoding: str) -> Spreadsheet:
    limits.check_rows(name, max(data.count(b"\n"), data.count(b"\r")) - 1)
    encoding = encoding or _encoding_of(name, data)
    text = _decoded(name, data, encoding).removeprefix("\ufeff")
    sample = text[:_SAMPLE].replace("\0", "").splitlines()
    if any(map(_MARKDOWN_RULE.fullmatch, sample)) and _separator_of(sample) == "|":
        form = "a Markdown table"
        lines = [_markdown_cells(line) for line in text.splitlines()]
    else:
        hint = _EXCEL_HINT.match(text)
        separator = hint[1] if hint else _separator_of(sample)
        form = f"separated by {_SEPARATORS[separator]}"
        lines = _separated(name, text, separator)[1 if hint else 0 :]
    said = "plain" if text.isascii() else encoding
    return Spreadsheet(
        name=name,
        form=f"{said} text, {form}",
        tabs=[Tab("", lines)],
        most_rows=limits.MOST_ROWS,
    )


def _encoding_of(name: str, data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True
    )
    if found["encoding"] is None:
        raise FileError(
            "bad-file",
            f"{name} is not text or a workbook. Save it as CSV or xlsx.",
            Remedy(Field.ENCODING, "If it is text, name its encoding with"),
        )
    return found["encoding"]


def _decoded(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise FileError(
            "bad-encoding",
            f"{name} is not {encoding} text.",
            Remedy(Field.ENCODING, "Name its encoding with"),
        ) from None
    except (LookupError, ValueError):
        raise Misuse(
            f"{quoted(encoding)} is not an encoding. Try utf-8, utf-16 or windows-1252."
        ) from None


def _separator_of(sample: list[str]) -> str:
    """The one that splits most of the first lines into the same number of cells."""

    def evenness(separator: str) -> tuple[int, int]:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(_SEPARATORS, key=evenness)


def _separated(name: str, text: str, separator: str) -> list[list[str]]:
    source = io.StringIO(text, newline="").readlines()
    remaining = iter(source)
    lines: list[list[str]] = []
    reader = csv.reader(remaining, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            lines.extend(reader)
            return lines
        except csv.Error as error:
            # Tab-separated text is often written with no quoting, so a quotation mark is just text.
            typed = source[reader.line_num - 1].rstrip("\r\n")
            if separator != "\t" or reader.line_num != len(lines) + 1:
                raise FileError(
                    "bad-file",
                    f"{name} cannot be read: a quotation mark in row {len(lines) + 1} is out of "
                    f"place, or never closed ({error}). Mend that row, or save it as xlsx.",
                ) from None
            lines.append(typed.split("\t"))


def _markdown_cells(line: str) -> list[str]:
    if _MARKDOWN_RULE.fullmatch(line):
        return []
    line = _MARKDOWN_LINK.sub(lambda link: link[1] or link[2] or "", line)
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [_undecorated(cell) for cell in cells]


def _undecorated(cell: str) -> str:
    cell = _MARKDOWN_EMPHASIS.sub(r"\2", _MARKDOWN_EMPHASIS.sub(r"\2", cell))
    cell = re.sub(r"<br ?/?>", "\n", cell)
    return re.sub(r"\\([^\w\s]|_)", r"\1", cell).strip()
