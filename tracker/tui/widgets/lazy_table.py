"""A table that works out only the rows in sight.

`DataTable` measures every cell before it draws, which is too slow for a long list, or for one
whose rows each cost a quote.
"""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from tracker.model.text import printable
from tracker.tui.text import Tone
from tracker.tui.widgets.line_view import LineView

_ROOMY = 70
_ROW_TONES = (Tone.MUTED, Tone.WARNING, Tone.BAD, Tone.STRONG)


@dataclass(frozen=True)
class Column:
    title: str = ""
    width: int = 0
    """At most. With 0, it shares what the others leave."""
    right: bool = False
    needs: int = 0
    """It is left out of a table narrower than this."""


@dataclass(frozen=True)
class Row:
    cells: Sequence[str]
    """A single cell runs across every column."""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Heading:
    """The cursor passes over these."""

    text: str


class LazyTable(LineView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"table--{part}"
        for part in ("header", "heading", "cursor", *(tone.name.lower() for tone in _ROW_TONES))
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
    ]

    class Moved(Message):
        """The user put the cursor on another row."""

    def __init__(self, columns: Sequence[Column], row_of: Callable[[Any], Row]) -> None:
        super().__init__()
        self.items: Sequence[Any] = ()
        self.cursor = 0
        self.placeholder = ""
        """Shown while there are no items."""
        self._row_of = row_of
        self._rows: dict[int, Row] = {}
        self._widths: dict[int, int] = {}
        self._width = 0
        self._room = 0
        self.set_columns(columns)

    def set_columns(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        self._widest = [cell_len(column.title) for column in columns]
        self._header_height = 1 if any(self._widest) else 0

    # The items and the cursor

    @property
    def current(self) -> Any:
        item = self.items[self.cursor] if self.cursor < len(self.items) else None
        return None if isinstance(item, Heading) else item

    @property
    def page(self) -> int:
        return max(1, self.size.height - self._header_height)

    def fill(self, items: Sequence[Any], key: Callable[[Any], object] = lambda item: item) -> None:
        """The cursor stays on the item with the same key, if that is still there."""
        previous = self.current
        self.set_items(items)
        if previous is None or not self.find(lambda item: key(item) == key(previous)):
            self.go_to(self.cursor)

    def set_items(self, items: Sequence[Any]) -> None:
        self.items = items
        self._rows = {}
        self.set_length(len(items) + self._header_height)

    def find(self, wanted: Callable[[Any], object]) -> bool:
        for place, item in enumerate(self.items):
            if not isinstance(item, Heading) and wanted(item):
                self.go_to(place)
                return True
        return False

    def go_to(self, place: int, forward: bool = True) -> None:
        """Or to the nearest item that is not a heading."""
        place = max(0, min(place, len(self.items) - 1))
        below = range(place, len(self.items))
        above = range(place - 1, -1, -1)
        ways = (below, above) if forward else (below[:1], above, below)
        places = (at for way in ways for at in way if not isinstance(self.items[at], Heading))
        self.cursor = next(places, place)
        self._scroll_to_cursor()
        self.refresh()

    def _scroll_to_cursor(self) -> None:
        if not self.size:
            return
        # One row of margin shows the heading above the cursor, and that the list goes on below.
        margin = 1 if self.page > 4 else 0
        top = max(self.scroll_offset.y, self.cursor + margin + 1 - self.page)
        self.scroll_to_row(min(top, self.cursor - margin))

    def scroll_to_row(self, top: int) -> None:
        if top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    def action_move(self, rows: int) -> None:
        self.go_to(self.cursor + rows, forward=rows >= 0)
        self.post_message(self.Moved())

    def action_turn_page(self, pages: int) -> None:
        self.action_move(pages * self.page)

    def action_first(self) -> None:
        self.action_move(-len(self.items))

    def action_last(self) -> None:
        self.action_move(len(self.items))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._header_height:
            return
        place = self.scroll_offset.y + offset.y - self._header_height
        if event.chain == 2:
            self.app.simulate_key("enter")
        elif place < len(self.items):
            self.action_move(place - self.cursor)

    # Drawing

    def render_lines(self, crop: Region) -> list[Strip]:
        top = self.scroll_offset.y
        for place in range(top, min(top + self.page, len(self.items))):
            self._row(place)
        # Textual works a widget's size out afresh each time that it is asked.
        self._width = self.size.width
        self._room = self.scrollable_content_region.width - 2
        self._widths = self._column_widths(self._room)
        return super().render_lines(crop)

    def _row(self, place: int) -> Row:
        """Columns only ever widen, so that they hold still while the table scrolls."""
        if place not in self._rows:
            item = self.items[place]
            row = Row([item.text]) if isinstance(item, Heading) else self._row_of(item)
            cells = [printable(cell).replace("\n", " ") for cell in row.cells]
            self._rows[place] = Row(cells, row.tone)
            if len(cells) > 1:
                self._widest = list(map(max, self._widest, map(cell_len, cells)))
        return self._rows[place]

    @property
    def _gap(self) -> str:
        return "  " if self._width >= _ROOMY else " "

    def _column_widths(self, room: int) -> dict[int, int]:
        widest = self._widest
        shown = [at for at, it in enumerate(self._columns) if room >= it.needs and widest[at]]
        widths = {at: min(self._columns[at].width, widest[at]) for at in shown}
        sharing = [at for at in shown if not self._columns[at].width]
        spare = room - sum(widths.values()) - (len(shown) - 1) * len(self._gap)
        while sharing:
            at = sharing.pop(0)
            fair = max(spare // (len(sharing) + 1), spare - sum(widest[it] for it in sharing))
            widths[at] = min(fair, widest[at] + 2) if sharing else spare
            spare -= widths[at]
        return widths

    def render_line(self, y: int) -> Strip:
        place = self.scroll_offset.y + y - self._header_height
        if not self.items:
            return self._placeholder_line(y)
        if y < self._header_height:
            return self._strip(" " + self._cells([it.title for it in self._columns]), "header")
        if place >= len(self.items):
            return self._strip("")
        row = self._row(place)
        if isinstance(self.items[place], Heading):
            return self._strip(f" {row.cells[0]} " + "─" * self._width, "heading")
        if place == self.cursor:
            return self._strip("▸" + self._cells(row.cells), "cursor")
        return self._strip(" " + self._cells(row.cells), row.tone.name.lower() if row.tone else "")

    def _placeholder_line(self, y: int) -> Strip:
        lines = ["", *textwrap.wrap(self.placeholder, max(1, self._width - 4))]
        return self._strip(f"  {lines[y]}" if y < len(lines) else "", "muted")

    def _cells(self, cells: Sequence[str]) -> str:
        if len(cells) == 1:
            return _fitted(cells[0], self._room)
        widths = self._widths.items()
        return self._gap.join(_fitted(cells[at], it, self._columns[at].right) for at, it in widths)

    def _strip(self, text: str, part: str = "") -> Strip:
        style = self.get_component_rich_style(f"table--{part}") if part else self.rich_style
        return Strip([Segment(set_cell_size(text, self._width), style)])


def _fitted(text: str, width: int, right: bool = False) -> str:
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, max(0, width - 1)) + "…"
    return " " * spare + text if right else text + " " * spare
