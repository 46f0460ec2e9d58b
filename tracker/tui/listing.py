"""A list with a cursor. Only the rows in sight are ever worked out, so its length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.text import Text

from tracker.tui.ink import Lines, clickable, fitted, joined, say


class Column(NamedTuple):
    title: str
    width: int = 0
    """At most. With 0, it shares what the others leave."""
    right: bool = False
    needs: int = 0
    """It is left out of a list narrower than this."""


class Row(NamedTuple):
    cells: Sequence[str]
    tone: str = ""


class Heading(NamedTuple):
    """The cursor passes over these."""

    text: str


class Listing:
    def __init__(self, columns: Sequence[Column], row: Callable[[Any], Row]) -> None:
        self.columns, self.row = columns, row
        self.items: Sequence[Any] = ()
        self.cursor, self.top, self.page = 0, 0, 10
        self._rows: dict[int, Row] = {}
        self._widest = [cell_len(column.title) for column in columns]

    @property
    def current(self) -> Any:
        item = self.items[self.cursor] if self.items else None
        return None if isinstance(item, Heading) else item

    def fill(
        self, items: Sequence[Any], identity: Callable[[Any], object] = lambda item: item
    ) -> None:
        """The cursor stays on the same thing, if that is still there."""
        was = None if self.current is None else identity(self.current)
        self.items, self._rows = items, {}
        if was is None or not self.find(lambda item: identity(item) == was):
            self.go(self.cursor)

    def find(self, wanted: Callable[[Any], bool]) -> bool:
        for place, item in enumerate(self.items):
            if not isinstance(item, Heading) and wanted(item):
                self.cursor = place
                return True
        return False

    def go(self, place: int, way: int = 1) -> None:
        self.cursor = place = max(0, min(place, len(self.items) - 1))
        for step in (way, -way):
            for near in (
                range(place, len(self.items) if step > 0 else -1, step) if self.items else ()
            ):
                if not isinstance(self.items[near], Heading):
                    self.cursor = near
                    return

    def press(self, key: str) -> bool:
        far = len(self.items)
        moves = {
            "up": -1,
            "down": 1,
            "pageup": -self.page,
            "pagedown": self.page,
            "home": -far,
            "end": far,
        }
        if key in moves:
            self.go(self.cursor + moves[key], 1 if moves[key] > 0 else -1)
        return key in moves

    def draw(self, width: int, height: int) -> Lines:
        titles = [column.title for column in self.columns]
        self.page = max(1, height - any(titles))
        # One row of margin shows the heading above the cursor, and that the list goes on below it.
        margin = int(self.page > 4)
        self.top = min(max(self.top, self.cursor + margin + 1 - self.page), self.cursor - margin)
        self.top = max(0, min(self.top, len(self.items) - self.page))
        places = range(self.top, min(self.top + self.page, len(self.items)))
        for place in places:
            self._measure(place)
        widths = self._widths(width - 2)
        lines = [self._line(Row(titles, "heading"), widths, " ")] if any(titles) else []
        return lines + [self._drawn(place, widths, width) for place in places]

    def _measure(self, place: int) -> None:
        """Columns only ever widen, so that they hold still while the list scrolls."""
        if place not in self._rows and not isinstance(self.items[place], Heading):
            cells = (self._rows.setdefault(place, self.row(self.items[place]))).cells
            if len(cells) == len(self.columns):
                self._widest = [
                    max(most, cell_len(cell))
                    for most, cell in zip(self._widest, cells, strict=True)
                ]

    def _widths(self, width: int) -> dict[int, int]:
        shown = [
            at
            for at, column in enumerate(self.columns)
            if width >= column.needs and self._widest[at]
        ]
        widths = {at: min(self.columns[at].width, self._widest[at]) for at in shown}
        sharing = [at for at in shown if not self.columns[at].width]
        self._gap = " " if width < 70 else "  "
        spare = width - sum(widths.values()) - (len(shown) - 1) * len(self._gap)
        for left, at in zip(range(len(sharing), 0, -1), sharing, strict=True):
            wanted = sum(self._widest[other] for other in sharing if other > at)
            fair = max(spare // left, spare - wanted)
            widths[at] = spare if left == 1 else min(fair, self._widest[at] + 2)
            spare -= widths[at]
        return widths

    def _drawn(self, place: int, widths: dict[int, int], width: int) -> Text:
        item = self.items[place]
        if isinstance(item, Heading):
            return fitted(say(f" ── {item.text} ──", "key"), width)
        row, here = self._rows[place], place == self.cursor
        line = fitted(
            self._line(Row(row.cells) if here else row, widths, "▸" if here else " "), width
        )
        line.stylize("cursor" if here else "")
        return clickable(line, row=place)

    def _line(self, row: Row, widths: dict[int, int], mark: str) -> Text:
        cells = (
            fitted(say(row.cells[at]), size, self.columns[at].right) for at, size in widths.items()
        )
        # A row of one cell runs across every column.
        line = say(row.cells[0]) if len(row.cells) == 1 else joined(cells, self._gap)
        line.stylize(row.tone)
        return say(mark) + line
