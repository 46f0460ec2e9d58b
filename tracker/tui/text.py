"""Text for the screen. All of it goes through `literal`, since Textual reads a str as markup."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from textual.content import Content

from tracker.model.text import printable

Lines = list[Content]

BLANK = Content("")


class Tone(StrEnum):
    PLAIN = ""
    GOOD = "$text-success"
    BAD = "$text-error"
    WARNING = "$text-warning"
    MUTED = "$foreground-muted"
    QUIET = "italic"
    """For an aside on a line whose colours change under the cursor."""
    ACCENT = "$text-primary"
    STRONG = "bold"
    HEADING = "bold $text-primary"
    KEY = "bold $text-accent"


def literal(text: object, tone: Tone = Tone.PLAIN) -> Content:
    """Shown as it is written, and unable to steer the terminal."""
    content = Content(printable(str(text)))
    return content.stylize(tone.value) if tone else content


def literals(texts: Iterable[object], tone: Tone = Tone.PLAIN) -> Lines:
    """A line for each that is not empty."""
    return [literal(text, tone) for text in texts if text]


def stacked(lines: Lines) -> Content:
    """The lines as one text, without the gap that a first section would leave above it."""
    if lines and not lines[0]:
        lines = lines[1:]
    return Content("\n").join(lines)


def section(heading: str, lines: Lines) -> Lines:
    return [BLANK, literal(heading, Tone.HEADING), *lines] if lines else []


def fitted(text: Content, width: int) -> Content:
    return text.truncate(max(width, 1), ellipsis=True, pad=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """One at each end of a line. The left one gives way."""
    return fitted(left, width - right.cell_length - 1) + " " + right


def bar(share: Fraction, width: int, gain: Fraction = Fraction(0)) -> Content:
    filled = round(max(share, Fraction(0)) * width)
    gained = max(0, round((share + gain) * width) - filled)
    return Content.assemble(
        literal("■" * filled, Tone.ACCENT),
        literal("+" * gained, Tone.GOOD),
        literal("·" * (width - filled - gained), Tone.MUTED),
    )


def key_hints(keys: Iterable[tuple[str, str]]) -> Content:
    hints = (literal(key, Tone.KEY) + literal(f" {does}", Tone.MUTED) for key, does in keys)
    return Content("  ").join(hints)
