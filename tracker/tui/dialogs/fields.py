"""The fields of a form. Each makes its widget only when it comes into sight."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path

from textual.widget import Widget

from tracker.model import amounts
from tracker.model.errors import Field, Misuse
from tracker.model.text import quoted
from tracker.store.files import typed_path
from tracker.tui.text import literal
from tracker.tui.widgets.controls import CompletingInput, DropDown, Offers, TickBox
from tracker.tui.widgets.text_input import TextInput

Hints = list[tuple[str, str]]


def _always() -> bool:
    return True


@dataclass(eq=False)
class FormField:
    label: str
    _: KW_ONLY
    hint: str = ""
    remedy: Field | None = None
    """A refusal with this remedy names this field, and brings it into sight."""
    rare: bool = False
    """It waits behind the More button."""
    when: Callable[[], object] = _always
    """Whether it applies, given the other fields."""

    @cached_property
    def widget(self) -> Widget:
        return self.build()

    @property
    def built(self) -> Widget | None:
        return self.widget if "widget" in vars(self) else None

    def build(self) -> Widget:
        raise NotImplementedError

    @property
    def value(self) -> object:
        raise NotImplementedError

    @property
    def focus_target(self) -> Widget:
        return self.widget

    @property
    def is_lacking(self) -> bool:
        return False

    @property
    def holds_work(self) -> bool:
        return False

    @property
    def height(self) -> int:
        return 1

    def hints(self) -> Hints:
        return []

    def redraw(self, room: int) -> None:
        """The form has been previewed again. A tall field has `room` lines."""


@dataclass(eq=False)
class TextField(FormField):
    text: str = ""
    _: KW_ONLY
    required: bool = False
    offers: Offers | None = None
    """Ways to finish what has been typed."""

    def build(self) -> Widget:
        if self.offers:
            return CompletingInput(self.text, self.hint, self.offers)
        return TextInput(self.text, self.hint)

    @property
    def completion(self) -> str:
        return self.built.completion if isinstance(self.built, CompletingInput) else ""

    @property
    def value(self) -> str:
        """As it stands on the screen, with any completion."""
        typed = self.built.value if isinstance(self.built, TextInput) else self.text
        return (self.completion or typed).strip()

    @property
    def is_lacking(self) -> bool:
        return self.required and not self.value

    def hints(self) -> Hints:
        return [("tab", "complete"), ("del", "as typed")] if self.completion else []

    def amount(self) -> int | None:
        return amounts.parse(self.value) if self.value else None

    def number(self) -> int | None:
        try:
            return int(self.value[:18]) if self.value else None
        except ValueError:
            message = f"{quoted(self.value)} is not a whole number. Type one for {self.label}."
            raise Misuse(message) from None

    def several(self) -> list[str]:
        return [part.strip() for part in self.value.split(";") if part.strip()]

    def path(self) -> Path:
        return typed_path(self.value).absolute()


@dataclass(eq=False)
class TickField(FormField):
    ticked: bool = False

    def build(self) -> Widget:
        return TickBox(literal(self.hint), self.ticked)

    @property
    def value(self) -> bool:
        return self.built.value if isinstance(self.built, TickBox) else self.ticked

    def hints(self) -> Hints:
        return [("space", "tick")]


@dataclass(eq=False)
class ChoiceField(FormField):
    options: Mapping[str, str] = field(default_factory=dict)
    """Each value, with its label."""
    chosen: str = ""

    def build(self) -> Widget:
        return DropDown(self.options, self.value)

    @property
    def value(self) -> str:
        if isinstance(self.built, DropDown):
            return self.built.chosen
        return self.chosen if self.chosen in self.options else next(iter(self.options), "")

    def choose(self, value: str) -> None:
        self.chosen = value
        if isinstance(self.built, DropDown):
            self.built.fill()
            self.built.value = value

    def hints(self) -> Hints:
        return [("← →", "change"), ("f4", "list")]


def named(names: Iterable[str], none: str = "") -> dict[str, str]:
    """Options that are their own labels, after one for choosing none of them."""
    options = {"": none} if none else {}
    return options | {name: name for name in names}
