"""A scrolling view whose length can change without the whole screen being laid out again."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.scroll_view import ScrollView


class LineView(ScrollView):
    """Its scrollbar always has its column, so nothing else moves when it grows or shrinks."""

    virtual_size = Reactive(Size(0, 0), layout=False)

    def set_length(self, lines: int) -> None:
        self.virtual_size = Size(0, lines)
        if self.is_mounted:
            self.vertical_scrollbar.window_virtual_size = lines
            self.scroll_y = min(self.scroll_y, self.max_scroll_y)
        self.refresh()
