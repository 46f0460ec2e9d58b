"""The ways in which the words of a want can be split into a name, a level and parts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_LEVEL = re.compile(
    r"(?P<name>.*?\S) ?(?<![0-9])(?:(?<= )(?P<dice>[0-9]*) ?[dD])?(?P<level>-?[0-9]+)"
)
_SIGNED_OR_PIPS = re.compile(r"(?P<name>.*?\S) (?P<level>\+[0-9]+|[0-9]+[dD](?: ?\+ ?[0-9]+)?)")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]*\))")
_LONGEST_TAIL = 3


class Words(NamedTuple):
    name: str
    dice: str = ""
    level: str = ""
    children: Sequence[str] = ()
    named_level: int | None = None
    """The level, where it was given by its name."""


def readings(text: str) -> Iterator[Words]:
    """Longest name first, as a name may itself hold digits or brackets."""
    whole = Words(text)
    yield whole
    if levelled := with_level(whole):
        yield levelled
        # A rulebook's own order: Name (parts) 4.
        if bracketed := _with_children(levelled):
            yield bracketed
    elif bracketed := _with_children(whole):
        yield bracketed
        if levelled := with_level(bracketed):
            yield levelled


def tails(words: Words) -> Iterator[tuple[Words, str]]:
    """The name without its last few words, which may say a level in some other way."""
    parts = words.name.split(" ")
    for size in range(1, min(_LONGEST_TAIL + 1, len(parts))):
        shorter = words._replace(name=" ".join(parts[:-size]))
        tail = " ".join(parts[-size:])
        yield shorter, tail
        if bracketed := _with_children(shorter):
            yield bracketed, tail


def with_level(words: Words) -> Words | None:
    if match := _SIGNED_OR_PIPS.fullmatch(words.name):
        return words._replace(name=match["name"], level=match["level"])
    match = _LEVEL.fullmatch(words.name)
    if not match:
        return None
    return words._replace(name=match["name"], dice=match["dice"] or "", level=match["level"])


def _with_children(words: Words) -> Words | None:
    text = words.name
    opening = _last_bracket(text)
    if opening is None:
        return None
    children = map(str.strip, _COMMA_OUTSIDE_BRACKETS.split(text[opening + 1 : -1]))
    return words._replace(name=text[:opening].strip(), children=list(filter(None, children)))


def _last_bracket(text: str) -> int | None:
    """Where the bracket opens that the text ends by closing."""
    if not text.endswith(")"):
        return None
    depth = 0
    for place in range(len(text) - 1, 0, -1):
        depth += {")": 1, "(": -1}.get(text[place], 0)
        if not depth:
            return place
    return None
