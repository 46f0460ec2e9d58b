"""What every dialog has: a frame, a title, and Escape."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import getters
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen

from tracker.model.errors import TrackerError
from tracker.tui.text import Tone, key_hints, literal

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

T = TypeVar("T")

_ROOMY_HEIGHT = 32
_CRAMPED_WIDTH = 84
_LOSE_IT = "Close, and lose it"


class Dialog(ModalScreen[T]):
    if TYPE_CHECKING:
        app = getters.app(TrackerApp)

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "Close", show=False)]

    def __init__(self, title: str, wide: bool = False) -> None:
        super().__init__()
        self.frame = VerticalGroup(classes="frame wide" if wide else "frame")
        self.frame.border_title = literal(title)
        self._hints: list[tuple[str, str]] = []
        self._fit_frame()

    def _fit_frame(self) -> None:
        self.frame.set_class(self.app.size.height >= _ROOMY_HEIGHT, "roomy")
        self.frame.set_class(self.app.size.width <= _CRAMPED_WIDTH, "cramped")

    def on_resize(self) -> None:
        self._fit_frame()

    @property
    def holds_work(self) -> bool:
        """Whether leaving would lose more than a moment's typing."""
        return False

    def action_leave(self) -> None:
        # That dialog is one of these.
        from tracker.tui.dialogs.question import Question

        def answered(answer: str) -> None:
            if answer == _LOSE_IT:
                self.dismiss()

        if self.holds_work:
            advice = [literal("What you have entered here is not saved.")]
            self.app.open_dialog(Question("Close it?", advice, ["Stay", _LOSE_IT]), answered)
        else:
            self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_copy_text(self) -> None:
        if self.get_selected_text():
            super().action_copy_text()
        else:
            self.app.action_help_quit()

    def redraw(self) -> None:
        """The campaign has changed."""

    def show_error(self, error: TrackerError) -> bool:
        """Says whether it had a place for it. If not, it becomes a toast."""
        return False

    def show_hints(self, *keys: tuple[str, str]) -> None:
        if list(keys) != self._hints:
            self._hints = list(keys)
            self.frame.border_subtitle = key_hints(keys)

    def show_progress(self, text: str) -> None:
        if text:
            self.frame.border_subtitle = literal(text, Tone.STRONG)
        else:
            self.frame.border_subtitle = key_hints(self._hints)
