"""The right-hand pane of a tab."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from tracker.tui.text import literal


class DetailPane(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._text = Static()
        self._shown = Content("")
        self._height = 0

    def compose(self) -> ComposeResult:
        yield self._text

    def on_resize(self) -> None:
        self._fit(self._text.size.width)

    def show(self, title: str, text: Content, expected_width: int) -> None:
        self.border_title = literal(title)
        if not text.is_same(self._shown):
            self._shown = text
            self._fit(self._text.size.width or expected_width)
            self._text.update(text, layout=False)

    def _fit(self, width: int) -> None:
        """The text is at least as tall as the pane, so a short one needs no new layout."""
        height = self._shown.get_height({}, max(1, width))
        overflows = max(height, self._height) > self.size.height
        if overflows and height != self._height:
            self._height = height
            self._text.styles.height = height
