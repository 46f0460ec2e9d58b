"""A question with a button for each answer, and something that is only to be read."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Static

from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.text import Lines, literal, stacked
from tracker.tui.widgets.controls import PlainButton


class Question(Dialog[str]):
    """Gives the label of the button that was pressed. The first has the focus, so make it safe."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down", "app.focus_next", show=False),
        Binding("left,up", "app.focus_previous", show=False),
    ]

    def __init__(
        self, title: str, lines: Lines, answers: Sequence[str], evidence: Widget | None = None
    ) -> None:
        super().__init__(title, wide=evidence is not None)
        self._lines = lines
        self._answers = answers
        self._evidence = evidence
        self.show_hints(("tab", "next"), ("enter", "choose"), ("esc", "close"))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield Static(stacked(self._lines))
            if self._evidence is not None:
                yield self._evidence
            with HorizontalGroup(classes="buttons"):
                for place, answer in enumerate(self._answers):
                    yield PlainButton(literal(answer), id=f"answer-{place}")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.dismiss(str(event.button.label))


class Notice(Dialog[None]):
    AUTO_FOCUS = ".reading"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,q,question_mark", "close", show=False, priority=True),
        Binding("space", "turn_page", show=False),
    ]

    def __init__(self, title: str, body: Lines | Widget) -> None:
        super().__init__(title, wide=True)
        self._body = body if isinstance(body, Widget) else VerticalScroll(Static(stacked(body)))
        self._body.add_class("reading")
        self.show_hints(("↑ ↓", "scroll"), ("esc", "close"))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._body

    def action_turn_page(self) -> None:
        self._body.scroll_page_down()
