"""The footer, with as many keys as fit whole."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

_ALWAYS = ("question_mark", "ctrl+p")
_GAPS = 3


class KeyFooter(Footer):
    def __init__(self, show_command_palette: bool = True) -> None:
        super().__init__(show_command_palette=show_command_palette)
        self._fitting: list[tuple[str, str]] = []

    def compose(self) -> ComposeResult:
        keys = {key for key, _ in self._fitting}
        return [child for child in super().compose() if getattr(child, "key", "") in keys]

    def bindings_changed(self, screen: Screen[object]) -> None:
        # Making its keys again takes longer than most of what a key does.
        if screen.focused and (fitting := self._those_that_fit()) != self._fitting:
            self._fitting = fitting
            super().bindings_changed(screen)

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def _those_that_fit(self) -> list[tuple[str, str]]:
        active = [it.binding for it in self.screen.active_bindings.values()]
        always = [binding for binding in active if binding.key in _ALWAYS]
        others = [it for it in active if it.show and it.key not in (*_ALWAYS, "f1")]
        room = self.size.width - 2
        fitting = []
        for binding in (*always, *others):
            room -= cell_len(self.app.get_key_display(binding) + binding.description) + _GAPS
            if room >= 0:
                fitting.append((binding.key, binding.description))
        return fitting
