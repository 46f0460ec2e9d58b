"""The lines of a form. They take keys at once and in order, so nothing typed ahead is lost."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text

from tracker.model import amounts
from tracker.model.errors import Misuse
from tracker.model.text import match_key, printable, quoted
from tracker.store.locations import at_home
from tracker.tui.ink import fitted, say

LONGEST = 200_000


@dataclass(eq=False)
class Field:
    label: str
    _: KW_ONLY
    hint: str = ""
    cue: str = ""
    """How a refusal speaks of this field, such as --price. A refusal that does so brings it into sight."""
    rare: bool = False
    when: Callable[[], object] = lambda: True

    @property
    def value(self) -> object:
        return None

    @property
    def lacking(self) -> bool:
        return False

    def press(self, key: str, typed: str) -> None:
        """`typed` is the character of a key, or pasted text."""

    def keys(self) -> list[tuple[str, str]]:
        return []

    def draw(self, width: int, focused: bool) -> Text:
        return say(self.hint, "faint")


@dataclass(eq=False)
class Words(Field):
    text: str = ""
    _: KW_ONLY
    required: bool = False
    offers: Callable[[str], Iterable[str]] = lambda text: ()
    """Ways to finish what has been typed. Tab or the right arrow takes the one shown."""

    def __post_init__(self) -> None:
        self.put(self.text)

    def put(self, text: str) -> None:
        """Text that typing replaces, and an arrow keeps."""
        self.text, self.caret, self.selected = text, len(text), bool(text)

    @property
    def value(self) -> str:
        return self.text.strip()

    @property
    def lacking(self) -> bool:
        return self.required and not self.value

    def amount(self) -> int | None:
        return amounts.parse(self.value) if self.value else None

    def number(self) -> int | None:
        try:
            return int(self.value[:18]) if self.value else None
        except ValueError:
            raise Misuse(
                f"{quoted(self.value)} is not a whole number. Type one for {self.label}."
            ) from None

    def several(self) -> list[str]:
        return [part.strip() for part in self.text.split(";") if part.strip()]

    def path(self) -> Path:
        """A file dragged onto a terminal comes in quotes."""
        return at_home(self.value.strip("'\"")).absolute()

    def press(self, key: str, typed: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        if typed:
            before = ("" if self.selected else before) + printable(typed.replace("\n", " "))[
                :LONGEST
            ]
        elif key == "ctrl+u" or (key == "delete" and self.selected):
            before = after = ""
        elif key == "backspace":
            before = before[:-1]
        elif key == "ctrl+w":
            before = before[: before.rstrip().rfind(" ") + 1]
        elif key == "delete":
            after = after[1:]
        elif key == "right" and not after and (offer := self.offer()):
            before = offer
        else:
            places = {
                "left": self.caret - 1,
                "right": self.caret + 1,
                "home": 0,
                "end": len(self.text),
            }
            place = max(0, places.get(key, self.caret))
            before, after = self.text[:place], self.text[place:]
        self.text, self.caret, self.selected = before + after, len(before), False

    def offer(self) -> str:
        if self.selected or not self.text or self.caret < len(self.text):
            return ""
        typed = self.text.casefold()
        fitting = (offer for offer in self.offers(self.text) if offer.casefold().startswith(typed))
        return min(fitting, key=len, default="")

    def draw(self, width: int, focused: bool) -> Text:
        start = max(0, self.caret - width) if focused else 0
        while focused and start < self.caret and cell_len(self.text[start : self.caret]) >= width:
            start += 1
        rest = self.offer()[len(self.text) :] if focused else ""
        shown = say(
            self.text[start : start + width + 1], "cursor" if focused and self.selected else ""
        )
        line = fitted(shown + say(rest if self.text else self.hint, "hint"), width)
        line.stylize_before("field")
        if focused:
            line.stylize("reverse", self.caret - start, self.caret - start + 1)
        return line


@dataclass(eq=False)
class Tick(Field):
    on: bool = False

    @property
    def value(self) -> bool:
        return self.on

    def press(self, key: str, typed: str) -> None:
        self.on = {"y": True, "n": False}.get(key, self.on != (key in ("space", "left", "right")))

    def keys(self) -> list[tuple[str, str]]:
        return [("space", "Tick")]

    def draw(self, width: int, focused: bool) -> Text:
        return say("[x]" if self.on else "[ ]", "cursor" if focused else "") + say(
            f" {self.hint}", "faint"
        )


@dataclass(eq=False)
class Choice(Field):
    options: Mapping[str, str] = field(default_factory=dict)
    """Each value, with its label."""
    chosen: str = ""

    def __post_init__(self) -> None:
        self.chosen = self.chosen if self.chosen in self.options else next(iter(self.options), "")
        self._typed = ""

    @property
    def value(self) -> str:
        return self.chosen

    def press(self, key: str, typed: str) -> None:
        values = list(self.options)
        mid_label = self._typed and self.options[self.chosen].casefold().startswith(
            f"{self._typed.casefold()} "
        )
        if (
            values
            and not (mid_label and typed)
            and (step := {"left": -1, "right": 1, "space": 1}.get(key))
        ):
            self.chosen, self._typed = values[(values.index(self.chosen) + step) % len(values)], ""
            return
        for start in (self._typed + typed, typed) if typed else ():
            if found := [
                value
                for value in values
                if match_key(self.options[value]).startswith(match_key(start))
            ]:
                self.chosen, self._typed = found[0], start
                return

    def keys(self) -> list[tuple[str, str]]:
        return [("left", "Previous"), ("right", "Next")]

    def draw(self, width: int, focused: bool) -> Text:
        label = self.options.get(self.chosen, "")
        return say(f"‹ {label} ›", "cursor" if focused else "") + say(f" {self.hint}", "faint")


def named(names: Iterable[str], none: str = "") -> dict[str, str]:
    """Options that are their own labels, after one for choosing none of them."""
    return ({"": none} if none else {}) | {name: name for name in names}


def paths_from(text: str) -> list[str]:
    folder = text[: text.rfind("/") + 1]
    try:
        return [
            folder + path.name + "/" * path.is_dir() for path in Path(folder).expanduser().iterdir()
        ]
    except (OSError, RuntimeError, ValueError):
        return []
