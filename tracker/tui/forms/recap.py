"""A recap, to read over before it is copied into a chat or saved."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tracker.exchange.exporting import Format, export
from tracker.exchange.markdown import messages
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.forms.exporting import ExportForm
from tracker.tui.prose import prose_lines
from tracker.tui.text import literal, stacked
from tracker.tui.widgets.text_block import TextBlock
from tracker.views.story import ArcStatus, ArcView, SessionView


class RecapDialog(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c,enter", "copy", show=False),
        Binding("s", "save", show=False),
        Binding("right", "turn(1)", show=False, priority=True),
        Binding("left", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, arc: str | None, parts: list[str]) -> None:
        super().__init__("Recap")
        self._arc = arc
        self._parts = parts
        self._place = 0
        self._text = TextBlock()
        self._pane = VerticalScroll(self._text, classes="reading")
        turning = [("← →", "part")] if len(parts) > 1 else []
        self.show_hints(("c", "copy"), *turning, ("s", "save"), ("esc", "close"))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._pane

    def on_mount(self) -> None:
        self.action_turn(0)

    @property
    def _part_name(self) -> str:
        count = len(self._parts)
        return f"Part {self._place + 1} of {count}" if count > 1 else "The recap"

    def action_turn(self, step: int) -> None:
        self._place = max(0, min(self._place + step, len(self._parts) - 1))
        self.frame.border_title = literal(f"{self._part_name}, as the players will read it")
        self._text.show(stacked(prose_lines(self._parts[self._place])))
        self._pane.scroll_y = 0

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._parts[self._place])
        self.app.tell(f"{self._part_name} is copied. If your terminal does not copy, press s.")
        self.action_turn(1)

    def action_save(self) -> None:
        self.action_close()
        ExportForm(self.app, Format.MARKDOWN, self._arc or "").open()


def show(app: TrackerApp) -> None:
    """Of the chosen arc; or with none that was played, of the latest."""
    arc = None
    match app.tab.chosen:
        case ArcView(status=ArcStatus.OPEN | ArcStatus.CLOSED) as chosen:
            arc = chosen.title
        case SessionView() as chosen:
            arc = chosen.arc
    text = "".join(export(app.state.snapshot, Format.MARKDOWN, arc=arc))
    app.open_dialog(RecapDialog(arc, messages(text)))
