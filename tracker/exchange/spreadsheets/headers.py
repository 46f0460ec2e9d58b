"""What a header says of its column, going by its words and signs."""

import re
from dataclasses import dataclass

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.records import Measure, Role
from tracker.exchange.spreadsheets.vocabulary import words_of

_POINT_WORDS = (
    known.UNITS
    | known.AMOUNT
    | known.AWARDED
    | known.SPENT
    | known.REFUNDED
    | known.RUNNING
    | known.BALANCE
)
_NEUTRAL = known.FILLER | known.SESSION | {"character", "pc", "date"}
_WHOLE_NOTES = {("what",), ("for",), ("what", "for"), ("what", "happened")}


@dataclass(frozen=True)
class Heading:
    role: Role | None = None
    pool: str = ""
    rest: str = ""
    """Its words that mean nothing here. In a grid they are a hero's name."""
    measure: Measure = Measure.ANY
    unit: str = ""
    is_category: bool = False
    """Whether it is one sort of points among several, as "Bonus XP" is."""
    is_other: bool = False
    """Whether it names something that is not points, as "Gold" does."""
    is_weak: bool = False
    """Whether another column with the same role is likelier to be the one."""


def heading_of(header: str, context: Context) -> Heading:
    if context.is_hero(header) and not _hero_role(set(words_of(header))):
        return Heading(rest=header)
    pool, text = _pool_in(header, context)
    words = set(words_of(text))
    counts = bool(pool or words & (known.UNITS | known.RUNNING))
    if role := _text_role(text, counts):
        return Heading(role=role, is_weak=len(words) > 1)
    if words & known.OTHER_THINGS:
        return _other(text, words)
    if pool or words & _POINT_WORDS or words - _NEUTRAL == {"bonus"}:
        return _points(text, words, pool)
    if role := _hero_role(words) or _story_role(words):
        return Heading(role=role, is_weak=words == {"name"} or "title" in words)
    if words and words <= known.OTHER_TEXT | known.TITLE:
        return Heading(is_other=True)
    if words and words <= known.CATEGORIES:
        return Heading(role=Role.AMOUNT, is_category=True)
    return Heading(rest=header)


def _pool_in(header: str, context: Context) -> tuple[str, str]:
    """The pool, other than the main one, that a header names; and the header without that name."""
    words = header.split()
    runs = [(start, start + size) for size in (3, 2, 1) for start in range(len(words) - size + 1)]
    for start, stop in runs:
        name = " ".join(words[start:stop]).strip("()[]:+-")
        if pool := context.pool_called(name):
            sign = "".join(re.findall(r"^[+-]|[+-]$", " ".join(words[start:stop])))
            rest = " ".join([*words[:start], *words[stop:], sign])
            if pool != context.rules.main_pool:
                return pool, rest
            return "", header if set(words_of(name)) & known.UNITS else f"points {rest}"
    return "", header


def _text_role(text: str, counts: bool) -> Role | None:
    """The roles that win over a word for points, as in "XP type" and "Spent on"."""
    phrase = words_of(text)
    words = set(phrase)
    if words & known.NOTE or phrase in _WHOLE_NOTES or phrase[-2:] == ("spent", "on"):
        return Role.GM_NOTE if words & (known.GM | known.PRIVATE) else Role.NOTE
    if words & known.TYPE and not words & (known.AMOUNT | known.DATE | {"points"}):
        return Role.TYPE
    if counts:
        return None
    if words & known.PRIVATE or words in ({"gm", "only"}, {"dm", "only"}):
        return Role.PRIVATE
    if phrase == ("played", "by"):
        return Role.PLAYER
    if words & known.DATE and not words & (known.OTHER_THINGS - {"time"}):
        in_story = words & known.IN_STORY or {"in", "game"} <= words
        return Role.STORY_DATE if in_story else Role.DATE
    return None


def _other(text: str, words: set[str]) -> Heading:
    """Beside a word for experience, as in "XP for gold", it may be points after all."""
    may_be_points = words & known.EXPERIENCE and not words & {"next", "needed", "average", "avg"}
    return Heading(is_other=not may_be_points, rest=_without(text, known.OTHER_THINGS))


def _points(text: str, words: set[str], pool: str) -> Heading:
    awarded = words & known.AWARDED
    spent = words & known.SPENT
    if words & known.WANT and not awarded:
        spent = spent | words & known.WANT - {"skill", "skills"}
    measure = Measure.ANY
    if words & (known.RUNNING | known.BALANCE) or {"to", "date"} <= words:
        role = Role.BALANCE
        measure = measure_of(words)
    elif words & known.REFUNDED:
        role = Role.REFUNDED
    elif bool(awarded) == bool(spent):
        role = Role.AMOUNT
    else:
        role = Role.AWARDED if awarded else Role.SPENT
    return Heading(
        role=role,
        pool=pool,
        rest=_without(text, known.WANT if spent else frozenset()),
        measure=measure,
        unit=known.unit_of(text),
        is_category=bool(words & known.CATEGORIES),
    )


def measure_of(words: set[str]) -> Measure:
    if words & known.BALANCE:
        return Measure.BALANCE
    if words & known.SPENT:
        return Measure.SPENT
    return Measure.EARNED if words & known.AWARDED else Measure.ANY


def _without(text: str, also: frozenset[str]) -> str:
    """What is left of a header without the words that are understood."""
    understood = _POINT_WORDS | _NEUTRAL | known.CATEGORIES | also
    parts = (part.strip("()[]:?") for part in text.split())
    rest = [part for part in parts if not understood.issuperset(words_of(part))]
    return re.sub(r"['’]s$", "", " ".join(rest))


def _hero_role(words: set[str]) -> Role | None:
    rest = words - known.TITLE - known.FILLER
    if words == {"name"} or (rest & known.HERO and rest <= known.HERO | {"player"}):
        return Role.HERO
    return Role.PLAYER if rest == {"player"} else None


def _story_role(words: set[str]) -> Role | None:
    rest = words - known.TITLE - known.FILLER
    if rest and rest <= known.ARC:
        return Role.ARC
    if rest and rest <= known.SESSION:
        return Role.SESSION
    return Role.WANT if rest and rest <= known.WANT else None
