"""A field of several lines. It is kept apart because its widget is slow to import."""

from dataclasses import KW_ONLY, dataclass

from textual import events
from textual.widget import Widget
from textual.widgets import TextArea

from tracker.model.text import printable
from tracker.tui.dialogs.fields import FormField, Hints
from tracker.tui.text import literal


class Paragraphs(TextArea):
    def __init__(self, text: str, hint: str, enter_submits: bool) -> None:
        super().__init__(
            printable(text), placeholder=literal(hint), compact=True, highlight_cursor_line=False
        )
        self.cursor_blink = False
        self._enter_submits = enter_submits

    def on_mount(self) -> None:
        """Whoever comes back to a text most often adds to it."""
        self.move_cursor(self.document.end)

    async def on_key(self, event: events.Key) -> None:
        if event.key == "enter" and self._enter_submits:
            event.prevent_default()
            event.stop()
            await self.run_action("screen.submit")

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable("\n".join(event.text.splitlines()))


@dataclass(eq=False)
class ParagraphsField(FormField):
    text: str = ""
    _: KW_ONLY
    required: bool = False
    lines: int = 4
    enter_submits: bool = False
    """For text that is only long. Otherwise Enter starts a new line, and ctrl+s submits."""

    def build(self) -> Widget:
        area = Paragraphs(self.text, self.hint, self.enter_submits)
        area.styles.height = self.lines
        return area

    @property
    def value(self) -> str:
        return self.built.text if isinstance(self.built, TextArea) else self.text

    @property
    def is_lacking(self) -> bool:
        return self.required and not self.value.strip()

    @property
    def holds_work(self) -> bool:
        return not self.enter_submits and self.value != self.text

    @property
    def height(self) -> int:
        return self.lines

    def hints(self) -> Hints:
        return [] if self.enter_submits else [("enter", "new line"), ("ctrl+s", "done")]
