"""A window on the log, which slides as it is scrolled. Its ends cost the same at any size."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tracker.model.errors import FileError
from tracker.tui.widgets.lazy_table import Column, LazyTable, Row
from tracker.views.log import Line, Log

PAGE = 60
KEPT = 5 * PAGE


@dataclass(frozen=True)
class Window:
    lines: list[Line]
    cursor: int
    has_earlier: bool
    has_later: bool


def first_window(log: Log) -> Window:
    lines = log.after(None, PAGE)
    return Window(lines, cursor=0, has_earlier=False, has_later=len(lines) == PAGE)


def last_window(log: Log) -> Window:
    lines = log.before(None, PAGE)
    return Window(lines, cursor=len(lines), has_earlier=len(lines) == PAGE, has_later=False)


def window_around(log: Log, line: Line) -> Window:
    before = log.before(line, PAGE)
    after = log.after(before[-1] if before else None, PAGE)
    return Window(
        [*before, *after],
        cursor=len(before),
        has_earlier=len(before) == PAGE,
        has_later=len(after) == PAGE,
    )


class LogTable(LazyTable):
    """While the save cannot be read, it stays as it is. The banner says why."""

    def __init__(self, columns: Sequence[Column], row_of: Callable[[Line], Row]) -> None:
        super().__init__(columns, row_of)
        self._window = Window([], cursor=0, has_earlier=False, has_later=False)

    @property
    def is_at_the_end(self) -> bool:
        return not self._window.has_later and self.cursor >= len(self.items) - 1

    def show(self, log: Log, window: Window) -> None:
        """The cursor keeps its place on the screen."""
        row = self.cursor - self.scroll_offset.y
        self._take(log, window)
        self.scroll_to_row(window.cursor - row)
        self.go_to(window.cursor)

    def _take(self, log: Log, window: Window) -> None:
        self._log = log
        self._window = window
        self.set_items(window.lines)
        self.cursor = max(0, min(window.cursor, len(window.lines) - 1))

    def action_first(self) -> None:
        if self._window.has_earlier:
            with suppress(FileError):
                self.show(self._log, first_window(self._log))
        self.go_to(0)
        self.post_message(self.Moved())

    def action_last(self) -> None:
        if self._window.has_later:
            with suppress(FileError):
                self.show(self._log, last_window(self._log))
        self.go_to(len(self.items))
        self.post_message(self.Moved())

    def action_move(self, rows: int) -> None:
        moved = self._slide_towards(self.cursor + rows)
        if moved:
            self.scroll_to_row(self.scroll_offset.y + moved)
        super().action_move(rows)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.call_later(self._follow_scrolling)

    def _follow_scrolling(self) -> None:
        top = self.scroll_offset.y
        chosen = self.current
        if moved := self._slide_towards(top) or self._slide_towards(top + self.page):
            self.scroll_to_row(top + moved)
        if self.current is not chosen:
            self.post_message(self.Moved())

    def _slide_towards(self, place: int) -> int:
        """Reads on if `place` is at an edge. Gives how far the lines that it had have moved."""
        window = self._window
        size = max(PAGE, 2 * self.page)
        with suppress(FileError):
            if place < 2 and window.has_earlier:
                more = self._log.before(window.lines[0], size)
                lines = more + window.lines
                cut = len(lines) > KEPT
                cursor = self.cursor + len(more)
                slid = Window(lines[:KEPT], cursor, len(more) == size, window.has_later or cut)
                self._take(self._log, slid)
                return len(more)
            if place > len(window.lines) - 3 and window.has_later:
                more = self._log.after(window.lines[-1], size)
                lines = window.lines + more
                dropped = max(0, len(lines) - KEPT)
                has_earlier = window.has_earlier or dropped > 0
                cursor = self.cursor - dropped
                self._take(
                    self._log, Window(lines[dropped:], cursor, has_earlier, len(more) == size)
                )
                return -dropped
        return 0
