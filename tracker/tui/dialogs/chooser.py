"""A list to choose from, which typing narrows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from tracker.model.text import match_key
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.text import Tone, literal
from tracker.tui.widgets.text_input import TextInput

T = TypeVar("T")

_WIDEST_LABEL = 44


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: str
    value: T
    aside: str = ""
    about: str = ""
    """A second line."""


class Chooser(Dialog[T]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "in_list('cursor_up')", show=False),
        Binding("down", "in_list('cursor_down')", show=False),
        Binding("pageup", "in_list('page_up')", show=False, priority=True),
        Binding("pagedown", "in_list('page_down')", show=False, priority=True),
        Binding("home", "in_list('first')", show=False, priority=True),
        Binding("end", "in_list('last')", show=False, priority=True),
    ]

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[T]],
        other: Callable[[str], Choice[T]] | None = None,
        hint: str = "type to narrow the list",
    ) -> None:
        """`other` makes a choice of whatever is typed."""
        super().__init__(title)
        self._choices = choices
        self._other = other
        self._found: list[Choice[T]] = []
        self._search = TextInput(hint=hint)
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self.show_hints(("enter", "choose"), ("esc", "close"))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._search
            yield self._list

    def on_mount(self) -> None:
        self._narrow()

    def on_input_changed(self) -> None:
        self._narrow()

    def _narrow(self) -> None:
        typed = self._search.value.strip()
        key = match_key(typed)
        found = [choice for choice in self._choices if key in match_key(choice.label)]
        found.sort(key=lambda choice: not match_key(choice.label).startswith(key))
        if self._other and key and not any(match_key(it.label) == key for it in found):
            found.append(self._other(typed))
        self._found = found
        width = min(max((cell_len(choice.label) for choice in found), default=0), _WIDEST_LABEL)
        self._list.set_options(_prompt(choice, width) for choice in found)
        self._list.highlighted = 0 if found else None

    async def action_in_list(self, action: str) -> None:
        await self._list.run_action(action)

    def on_input_submitted(self) -> None:
        self._choose(self._list.highlighted)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, place: int | None) -> None:
        if place is not None and self.is_active:
            self.dismiss(self._found[place].value)


def _prompt(choice: Choice[T], width: int) -> Content:
    label = literal(choice.label, Tone.STRONG if choice.about else Tone.PLAIN)
    line = label.pad_right(max(0, width - label.cell_length) + 3) + literal(
        choice.aside, Tone.QUIET
    )
    return line + literal(f"\n  {choice.about}") if choice.about else line
