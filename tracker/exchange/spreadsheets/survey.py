"""A pass over a workbook's XML, before its cells are loaded.

The library that loads cells takes whatever memory a file asks for, and shows neither hidden rows
nor formulas. This measures the file in a fixed amount of memory, and notes those things.
"""

import posixpath
import re
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets.records import column_letters, column_place

Attributes = dict[str, str]

_CELL_NAME = re.compile(r"\$?([A-Za-z]{1,7})\$?([0-9]{1,10})")
_MOST_ELEMENTS = 4_000_000
_DEEPEST = 100
_CHUNK = 1_000_000
_LONGEST_TAG = 5_000_000


@dataclass
class TabSurvey:
    """Rows and columns count from 0."""

    height: int = 0
    width: int = 0
    hidden_rows: list[range] = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)
    uncalculated: list[tuple[int, int]] = field(default_factory=list)


def survey(name: str, packed: ZipFile) -> dict[str, TabSurvey]:
    limits.check_size(name, sum(part.file_size for part in packed.infolist()))
    surveyor = _Ods(name, packed) if "content.xml" in packed.namelist() else _Xlsx(name, packed)
    surveyor.run()
    return surveyor.tabs


class _Surveyor:
    def __init__(self, name: str, packed: ZipFile) -> None:
        self.tabs: dict[str, TabSurvey] = {}
        self._name = name
        self._packed = packed
        self._tab = TabSurvey()
        self._row = 0
        self._column = 0
        self._area = 0
        self._text = 0
        self._elements = 0
        self._depth = 0
        self._notes = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def characters(self, text: str) -> None:
        raise NotImplementedError

    def _parse(self, part: str) -> None:
        self._count_elements(part)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._opened
        parser.EndElementHandler = self._closed
        parser.CharacterDataHandler = self.characters
        parser.EntityDeclHandler = _refuse_entities
        with self._packed.open(part) as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
                if file.tell() - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise ValueError("a tag never ends")
        parser.Parse(b"", True)

    def _count_elements(self, part: str) -> None:
        """Before parsing, which takes twenty times as long."""
        with self._packed.open(part) as file:
            while chunk := file.read(_CHUNK):
                self._elements += chunk.count(b"<") - chunk.count(b"</")
                if self._elements > _MOST_ELEMENTS:
                    limit = f"{_MOST_ELEMENTS:,} parts"
                    raise limits.too_large(self._name, limit, "Save it as CSV.")

    def _opened(self, tag: str, attributes: Attributes) -> None:
        self._depth += 1
        if self._depth > _DEEPEST:
            limit = f"{_DEEPEST} parts within each other"
            raise limits.too_large(self._name, limit, "Save it as CSV.")
        self.start(tag.rpartition(":")[2], attributes)

    def _closed(self, tag: str) -> None:
        self._depth -= 1
        self.end(tag.rpartition(":")[2])

    def _begin_tab(self, name: str) -> None:
        self._tab = self.tabs[name] = TabSurvey()
        self._row = 0

    def _fill(self, row: int, column: int) -> None:
        """Takes note that this cell holds something."""
        tab = self._tab
        if row < tab.height and column < tab.width:
            return
        self._area -= tab.height * tab.width
        tab.height = max(tab.height, row + 1)
        tab.width = max(tab.width, column + 1)
        self._area += tab.height * tab.width
        if self._area > limits.MOST_WORKBOOK_CELLS or tab.height > limits.MOST_WORKBOOK_ROWS:
            raise limits.too_large(
                self._name,
                f"{limits.MOST_WORKBOOK_ROWS:,} rows or {limits.MOST_WORKBOOK_CELLS:,} cells",
                f"It has something in {column_letters(column)}{row + 1}. "
                "Delete what lies past its table, or save it as CSV.",
            )

    def _hide(self, count: int) -> None:
        hidden = self._tab.hidden_rows
        follows = bool(hidden) and hidden[-1].stop == self._row
        self._count_note(0 if follows else 1)
        hidden.append(range(hidden.pop().start if follows else self._row, self._row + count))

    def _merge(self, rows: range, columns: range) -> None:
        self._count_note(1)
        self._tab.merged.append((rows, columns))

    def _count_note(self, count: int) -> None:
        self._notes += count
        if self._notes > limits.MOST_WORKBOOK_ROWS:
            limit = f"{limits.MOST_WORKBOOK_ROWS:,} merged cells and runs of hidden rows"
            raise limits.too_large(self._name, limit, "Save it as CSV.")

    def _count_text(self, length: int) -> None:
        self._text += length
        if self._text > limits.MOST_WORKBOOK_TEXT:
            limit = f"{limits.MOST_WORKBOOK_TEXT:,} characters of text"
            raise limits.too_large(self._name, limit, "Save it as CSV.")


def _refuse_entities(*declaration: object) -> None:
    raise ValueError("it declares XML entities")


class _Xlsx(_Surveyor):
    def run(self) -> None:
        self._sheets: list[tuple[str, str]] = []
        self._targets: dict[str, str] = {}
        self._string_lengths: list[int] = []
        self._string_start = 0
        self._cell_type = ""
        self._has_formula = False
        self._value: str | None = None
        self._in_value = False
        parts = {part.lower(): part for part in self._packed.namelist()}
        self._parse(parts["xl/workbook.xml"])
        self._parse(parts["xl/_rels/workbook.xml.rels"])
        for optional in ("xl/sharedstrings.xml", "xl/styles.xml"):
            if optional in parts:
                self._parse(parts[optional])
        for name, relation in list(self._sheets):
            self._begin_tab(name)
            self._row = -1
            path = posixpath.join("/xl", self._targets[relation].removeprefix("xl/"))
            self._parse(parts[posixpath.normpath(path).lstrip("/").lower()])

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._begin_cell(attributes)
        elif tag in ("v", "is"):
            self._value = ""
            self._in_value = tag == "v"
        elif tag == "row":
            self._row = int(attributes.get("r", self._row + 2)) - 1
            self._column = -1
            if attributes.get("hidden") in ("1", "true"):
                self._hide(1)
        elif tag == "f":
            self._has_formula = True
        elif tag == "si":
            self._string_start = self._text
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            top, left = _position(first)
            bottom, right = _position(last or first)
            self._merge(range(top, bottom + 1), range(left, right + 1))
        elif tag == "sheet":
            relation = next(value for key, value in attributes.items() if key.endswith(":id"))
            self._sheets.append((attributes["name"], relation))
        elif tag == "Relationship":
            self._targets[attributes["Id"]] = attributes["Target"]

    def _begin_cell(self, attributes: Attributes) -> None:
        if "r" in attributes:
            self._row, self._column = _position(attributes["r"])
        else:
            self._column += 1
        self._cell_type = attributes.get("t", "")
        self._has_formula = False
        self._value = None

    def characters(self, text: str) -> None:
        self._count_text(len(text))
        if self._in_value:
            self._value = ((self._value or "") + text)[:40]

    def end(self, tag: str) -> None:
        self._in_value = False
        if tag == "si":
            self._string_lengths.append(self._text - self._string_start)
        elif tag == "c" and (self._has_formula or self._value is not None):
            self._fill(self._row, self._column)
            is_empty_text = self._cell_type == "str" and self._value == ""
            if self._cell_type == "s" and self._value:
                self._count_text(self._string_lengths[int(self._value)])
            elif self._has_formula and not self._value and not is_empty_text:
                self._tab.uncalculated.append((self._row, self._column))


def _position(cell: str) -> tuple[int, int]:
    match = _CELL_NAME.fullmatch(cell)
    if match is None:
        raise ValueError("a cell has no proper name")
    return int(match[2]) - 1, column_place(match[1])


class _Ods(_Surveyor):
    """A row or a cell may stand for any number like it."""

    def run(self) -> None:
        self._rows = 1
        self._columns = 1
        self._laid_out = 0
        self._before = 0
        self._parse("content.xml")

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self._begin_tab(attributes.get("table:name", ""))
        elif tag == "table-row":
            self._rows = _count(attributes, "table:number-rows-repeated")
            self._column = 0
            self._before = 0
            if attributes.get("table:visibility") in ("collapse", "filter"):
                self._hide(self._rows)
        elif tag in ("table-cell", "covered-table-cell"):
            self._begin_cell(attributes)
        elif tag == "s":
            self._count_text(_count(attributes, "text:c") * self._rows * self._columns)
        elif tag in ("p", "tab", "line-break"):
            self._count_text(self._rows * self._columns)

    def _begin_cell(self, attributes: Attributes) -> None:
        self._columns = _count(attributes, "table:number-columns-repeated")
        # Empty cells take memory too, unless they end their row.
        self._laid_out += self._before
        self._before = self._columns
        if self._laid_out > _MOST_ELEMENTS:
            raise limits.too_large(self._name, f"{_MOST_ELEMENTS:,} cells", "Save it as CSV.")
        values = [value for key, value in attributes.items() if key.startswith("office:")]
        formula = attributes.get("table:formula", "")
        if values or formula:
            self._fill(self._row + self._rows - 1, self._column + self._columns - 1)
            longest = max(map(len, [formula, *values]))
            self._count_text(longest * self._rows * self._columns)
        # A spreadsheet program stores an empty result with no value, as ="" gives.
        if formula and not values and '""' not in formula:
            self._tab.uncalculated.append((self._row, self._column))
        down = _count(attributes, "table:number-rows-spanned")
        across = _count(attributes, "table:number-columns-spanned")
        if down * across > 1:
            rows = range(self._row, self._row + down)
            self._merge(rows, range(self._column, self._column + across))

    def characters(self, text: str) -> None:
        self._count_text(len(text) * self._rows * self._columns)

    def end(self, tag: str) -> None:
        if tag == "table-row":
            self._row += self._rows
            self._rows = 1
        elif tag in ("table-cell", "covered-table-cell"):
            self._column += self._columns
            self._columns = 1


def _count(attributes: Attributes, key: str) -> int:
    return max(1, int(attributes.get(key, 1)))
