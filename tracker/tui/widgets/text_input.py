"""A line to type in."""

from textual import events
from textual.widgets import Input

from tracker.model.text import printable

LONGEST = 200_000


class TextInput(Input):
    def __init__(self, text: str = "", hint: str = "") -> None:
        super().__init__(text, placeholder=printable(hint), compact=True)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value.replace("\n", " "))[:LONGEST]

    def on_paste(self, event: events.Paste) -> None:
        # Textual would keep only the first line.
        event.text = " ".join(event.text.splitlines())

    def action_delete_left_all(self) -> None:
        """Clears the whole line, wherever the cursor is."""
        self.clear()
