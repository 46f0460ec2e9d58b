"""The right-hand pane of a tab."""

from textual.content import Content
from textual.geometry import Region
from textual.selection import Selection
from textual.strip import Strip
from textual.visual import Visual

from tracker.tui.text import literal
from tracker.tui.widgets.line_view import LineView


class DetailPane(LineView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._text = Content("")
        self._lines: list[Strip] = []
        self._drawn_for: object = None

    @property
    def allow_select(self) -> bool:
        return True

    def show(self, title: str, text: Content) -> None:
        self.border_title = literal(title)
        if not text.is_same(self._text):
            self._text = text
            self._drawn_for = None
            self.refresh()

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract(self._text.plain), "\n"

    def render_lines(self, crop: Region) -> list[Strip]:
        width = self.scrollable_content_region.width
        basis = (width, self.app.theme, self.text_selection)
        if basis != self._drawn_for and width > 0:
            self._drawn_for = basis
            self._lines = Visual.to_strips(self, self._text, width, None, self.visual_style)
            self.set_length(len(self._lines))
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        place = self.scroll_offset.y + y
        line = self._lines[place] if place < len(self._lines) else Strip([])
        return line.adjust_cell_length(self.size.width, self.rich_style)
