"""People's text: cleaning it, matching it, and putting it into sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from tracker.model import bounds
from tracker.model.errors import Refusal

T = TypeVar("T")

# Control characters, direction overrides and lone surrogates. Line feeds are dealt with apart.
_UNSAFE = (
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
# Latin accents only: in other scripts a combining mark makes another letter.
_IGNORED = re.compile("[\u0300-\u036f\u200b\ufe0f\\s]")
_PLAIN = str.maketrans("øłđı’‘−", "oldi''-")


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return text if text.isprintable() else re.sub(_UNSAFE, "", text)


def one_line(text: str) -> str:
    return " ".join(printable(" ".join(text.split())).split())


def clean_name(text: str, what: str = "name") -> str:
    name = _within(text, bounds.NAME, what)
    if not match_key(name):
        raise Refusal("empty-name", f"The {what} is empty. Type at least one character.")
    return name


def optional_name(text: str, what: str = "name") -> str:
    return clean_name(text, what) if text.strip() else ""


def clean_note(text: str, what: str = "note") -> str:
    return _within(text, bounds.NOTE, what)


def clean_text(text: str, what: str) -> str:
    """Several paragraphs, such as a summary."""
    _check_length(text, bounds.TEXT, what)
    lines = (printable(line.expandtabs(4)).rstrip() for line in text.splitlines())
    return unicodedata.normalize("NFC", "\n".join(lines).strip("\n"))


def new_text(typed: str | None, held: str, what: str) -> str | None:
    """The cleaned text, or None if none was given or it is what is already held."""
    text = held if typed is None else clean_text(typed, what)
    return None if text == held else text


def _within(text: str, most: int, what: str) -> str:
    _check_length(text, most, what)
    return unicodedata.normalize("NFC", one_line(text))


def _check_length(text: str, most: int, what: str) -> None:
    if len(text) > most:
        raise Refusal(
            "too-long",
            f"The {what} is {len(text):,} characters long. Shorten it to {most:,} or fewer.",
        )


@lru_cache(maxsize=8192)
def match_key(text: str) -> str:
    """What is left of a name without case, accents or spacing."""
    return _IGNORED.sub("", printable(unicodedata.normalize("NFKD", text).casefold())).translate(
        _PLAIN
    )


def slug(name: str) -> str:
    return "-".join(match_key(word) for word in name.replace("/", " ").split()) or "-"


def near(name: str, names: Iterable[str], closeness: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    known = {match_key(other): other for other in names}
    return [
        known[match]
        for match in get_close_matches(match_key(name)[: bounds.NAME], known, 3, closeness)
    ]


def suggest(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the likeliest names, or nothing."""
    known = list(names)
    key = match_key(name)
    containing = [other for other in known if key and key in match_key(other)]
    if likely := list(dict.fromkeys(containing[:3] + near(name, known)))[:4]:
        return f" Did you mean {listing(likely, 'or')}?"
    return f" Choose from {listing(known, 'or')}." if 0 < len(known) <= 12 else ""


def pick(
    name: str, among: Iterable[T], names: Callable[[T], Sequence[str]], what: str, remedy: str = ""
) -> T:
    """The one of `among` that goes by this name. Suggestions use each one's first name."""
    choices = list(among)
    key = match_key(name)
    for choice in choices:
        if any(match_key(label) == key for label in names(choice)):
            return choice
    hint = suggest(name, (names(choice)[0] for choice in choices))
    raise Refusal(
        f"unknown-{slug(what)}", f"There is no {what} called {quoted(name)}.{hint} {remedy}".strip()
    )


def quoted(text: str) -> str:
    return f'"{one_line(text[: bounds.NAME])}{"…" if len(text) > bounds.NAME else ""}"'


def listing(words: Iterable[object], joiner: str = "and", most: int = 12) -> str:
    shown = [str(word) for word in words]
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def joined(separator: str, *parts: str | None) -> str:
    """Those of the parts that say something."""
    return separator.join(str(part) for part in parts if part)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
