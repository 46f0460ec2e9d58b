"""The footer, with as many keys as fit whole."""

from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

_ALWAYS = ("question_mark", "ctrl+p")
_GAPS = 3


class KeyFooter(Footer):
    """Textual's own makes all its keys again at every change, which is slower than a tab switch."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: list[Binding] = []
        self._keys: list[FooterKey] = []

    def compose(self) -> ComposeResult:
        return []

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        fitting = self._those_that_fit() if screen.focused else self._shown
        if fitting == self._shown:
            return
        self._shown = fitting
        if more := [FooterKey("", "", "", "") for _ in fitting[len(self._keys) :]]:
            self._keys += more
            self.mount(*more)
        for key, binding in zip(self._keys, fitting, strict=False):
            key.key = binding.key
            key.key_display = self.app.get_key_display(binding)
            key.description = binding.description
            key.styles.width = self._width_of(binding)
            key.display = True
            key.refresh()
        for key in self._keys[len(fitting) :]:
            key.display = False

    def _width_of(self, binding: Binding) -> int:
        return cell_len(self.app.get_key_display(binding) + binding.description) + _GAPS

    def _those_that_fit(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        always = [binding for binding in by_action.values() if binding.key in _ALWAYS]
        room = (self.size.width or self.app.size.width) - sum(map(self._width_of, always))
        fitting = []
        for binding in by_action.values():
            if binding not in always:
                room -= self._width_of(binding)
                if room >= 0:
                    fitting.append(binding)
        return fitting + always
