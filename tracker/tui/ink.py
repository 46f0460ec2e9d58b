"""Putting words on the screen. Everything goes through `say`, so that no name is ever read as markup."""

from collections.abc import Iterable
from fractions import Fraction

from rich.console import Console
from rich.style import Style
from rich.text import Text

from tracker.model.text import printable

Lines = list[Text]

_CONSOLE = Console(width=80, height=24, color_system=None)
_KEY_NAMES = {"escape": "esc", "ctrl+p": "^p", "left": "←", "right": "→", "pagedown": "pgdn"}


def say(text: object, tone: str = "") -> Text:
    """`tone` is one of a pane's tones, or a plain style such as bold."""
    said = Text(printable(str(text)), end="")
    said.stylize(tone)
    return said


def says(texts: Iterable[object], tone: str = "") -> Lines:
    return [say(text, tone) for text in texts]


def joined(parts: Iterable[Text], between: str = "") -> Text:
    return say(between).join(parts)


def section(heading: str, lines: Lines) -> Lines:
    return [say(""), say(heading, "heading"), *lines] if lines else []


def fitted(text: Text, width: int, right: bool = False) -> Text:
    cut = text.copy()
    cut.truncate(max(width, 1), overflow="ellipsis")
    cut.align("right" if right else "left", max(width, 1))
    return cut


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end of a line. The left one gives way."""
    return fitted(left, width - right.cell_len - 1) + say(" ") + right


def wrapped(lines: Iterable[Text], width: int) -> Lines:
    return [
        part
        for line in lines
        for part in (
            [line]
            if line.cell_len <= width and "\n" not in line.plain
            else line.wrap(_CONSOLE, max(width, 2))
        )
    ]


def bar(share: Fraction, width: int, gain: Fraction = Fraction(0)) -> Text:
    filled = round(max(share, Fraction(0)) * width)
    more = max(0, round((share + gain) * width) - filled)
    return (
        say("■" * filled, "key")
        + say("+" * more, "good")
        + say("·" * (width - filled - more), "faint")
    )


def clickable(text: Text, **meaning: object) -> Text:
    """A click on it is a `key` pressed, or a `row` chosen."""
    text.stylize(Style.from_meta(meaning))
    return text


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


def hints(keys: Iterable[tuple[str, str]], width: int) -> Text:
    """As many keys, with what they do, as fit on a line."""
    line = say("")
    for key, label in keys:
        hint = say("  " if line else "") + clickable(
            say(key_name(key), "key") + say(f" {label}"), key=key
        )
        if line.cell_len + hint.cell_len > width:
            break
        line += hint
    return line


class Scroll:
    """A place in text that may be longer than its pane."""

    def __init__(self, key: str) -> None:
        self.key, self.top, self.page = key, 0, 1

    def turn(self, pages: int) -> None:
        self.top = max(0, self.top + pages * self.page)

    def view(self, lines: Lines, width: int, height: int) -> Lines:
        lines, self.page = wrapped(lines, width), max(1, height - 2)
        self.top = max(0, min(self.top, len(lines) - height))
        shown = lines[self.top : self.top + height]
        if (more := len(lines) - self.top - height) > 0 and height > 1:
            shown[-1] = clickable(
                say(f"▼ {more + 1:,} more: {key_name(self.key)}", "faint"), key=self.key
            )
        return shown
