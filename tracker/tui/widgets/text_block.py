"""Text that takes no room while it is empty."""

from textual.content import Content
from textual.widgets import Static


class TextBlock(Static):
    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._shown = Content("")
        self.display = False

    def show(self, text: Content) -> None:
        # An update lays the whole screen out again, even if it changes nothing.
        if not text.is_same(self._shown):
            self._shown = text
            self.display = bool(text)
            self.update(text)
