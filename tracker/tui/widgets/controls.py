"""Textual's controls, one line high, and with the keys of the app's dialogs."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.suggester import Suggester, SuggestionReady
from textual.widgets import Button, Checkbox, Select

from tracker.model.text import match_key, printable
from tracker.tui.widgets.text_input import TextInput

Offers = Callable[[str], Iterable[str]]

TICK = "✓"


class PlainButton(Button):
    # The field that is being typed in keeps the focus, and so its completion.
    FOCUS_ON_CLICK = False

    def __init__(self, label: Content, id: str, primary: bool = False) -> None:
        super().__init__(label, "primary" if primary else "default", id=id, compact=True)
        # Otherwise it ignores a press that comes soon after another.
        self.active_effect_duration = 0

    def relabel(self, label: str) -> None:
        if label != str(self.label):
            self.label = Content(label)
            self.refresh(layout=True)


class _Completer(Suggester):
    def __init__(self, offers: Offers) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._offers = offers

    def best(self, text: str) -> str:
        start = text.casefold()
        fitting = (offer for offer in self._offers(text) if offer.casefold().startswith(start))
        return printable(min(fitting, key=len, default=""))

    async def get_suggestion(self, value: str) -> str | None:
        return self.best(value) or None


class CompletingInput(TextInput):
    """Offers a way to finish what is being typed. Tab, → and Enter take it; Delete declines it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def __init__(self, text: str, hint: str, offers: Offers) -> None:
        super().__init__(text, hint)
        self._completer = _Completer(offers)
        self._settled = text
        """Text for which nothing is offered, because it was not typed just now."""

    def on_mount(self) -> None:
        self.suggester = self._completer

    @property
    def completion(self) -> str:
        if not self.has_focus or not self.value or self.value == self._settled:
            return ""
        offer = self._completer.best(self.value)
        return offer if len(offer) > len(self.value) else ""

    def watch_value(self) -> None:
        self._settled = ""

    def on_focus(self) -> None:
        self._settled = self.value

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "complete" or bool(self.completion)

    def action_complete(self) -> None:
        self.value = self.completion
        self.action_end()

    def action_delete_right(self) -> None:
        if self.cursor_at_end and self.completion:
            self._settled = self.value
            self.post_message(SuggestionReady(self.value, ""))
            self.post_message(self.Changed(self, self.value))
        else:
            super().action_delete_right()


class TickBox(Checkbox):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,left,right", "toggle_button", show=False),
        Binding("y", "set(True)", show=False),
        Binding("n", "set(False)", show=False),
        Binding("enter", "screen.submit", show=False),
    ]

    def __init__(self, label: Content, ticked: bool) -> None:
        super().__init__(label, ticked, compact=True)

    def render(self) -> Content:
        # Textual's own mark is always there, and only changes colour.
        self.BUTTON_INNER = TICK if self.value else " "
        return super().render()

    def action_set(self, ticked: bool) -> None:
        self.value = ticked


class DropDown(Select[str], inherit_bindings=False):
    """It can be changed without being opened, and is given its options when it is first used."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "step(1)", show=False),
        Binding("left", "step(-1)", show=False),
        Binding("alt+down,f4", "show_overlay", show=False),
        Binding("enter", "screen.submit", show=False),
    ]

    def __init__(self, labels: Mapping[str, str], chosen: str) -> None:
        self._labels = labels
        self._first_chosen = chosen
        self._is_filled = False
        self._typed = ""
        super().__init__([self._option(chosen)], value=chosen, allow_blank=False, compact=True)

    def _option(self, value: str) -> tuple[Text, str]:
        # The open list searches only this kind of text.
        return Text(printable(self._labels.get(value, ""))), value

    @property
    def chosen(self) -> str:
        return self._first_chosen if self.selection is None else self.selection

    def on_focus(self) -> None:
        self._typed = ""
        self.fill()

    def fill(self) -> None:
        if not self._is_filled:
            self._is_filled = True
            chosen = self.chosen
            with self.prevent(Select.Changed):
                self.set_options(map(self._option, self._labels))
                self.value = chosen

    def action_step(self, step: int) -> None:
        values = list(self._labels)
        self.value = values[(values.index(self.chosen) + step) % len(values)]
        self._typed = ""

    def on_key(self, event: events.Key) -> None:
        """Typing the start of an option picks it."""
        if self.expanded or not (event.is_printable and event.character):
            return
        label = self._labels[self.chosen].casefold()
        mid_label = self._typed and label.startswith(f"{self._typed.casefold()} ")
        if event.key == "space" and not mid_label:
            return
        event.stop()
        for typed in (self._typed + event.character, event.character):
            start = match_key(typed)
            for value, label in self._labels.items():
                if match_key(label).startswith(start):
                    self.value = value
                    self._typed = typed
                    return
