"""Purchases written in free text, such as "Sid bought Driving 1 for 3"."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import IGNORE, Unclear, leave_out, means, means_other
from tracker.model import amounts, bounds
from tracker.model.text import clean_note, match_key, near, one_line, quoted

_VERBS = r"(?:bought|buys|purchased|purchases|learn(?:ed|t|s)|raised|raises|took|takes|got|gets)"
_UNIT = r"(?:e?xp|points?|pts?|karma)"
_NUMBER = r"[-−]? ?([0-9]{1,7}(?:[.,][0-9]{1,2})?)"
_PRICE = re.compile(
    rf"(?: for {_NUMBER} ?{_UNIT}?"
    rf"| ?\({_NUMBER} ?{_UNIT}?\)"
    rf"|(?: ?[,:=–-])? {_NUMBER} ?{_UNIT})\.?$",
    re.IGNORECASE,
)
_SPENT_ON = re.compile(rf"(?:spent|spends|paid) {_NUMBER} ?{_UNIT}? (?:on|for) (.+)", re.IGNORECASE)
_LEADING_VERB = re.compile(rf"^{_VERBS} ", re.IGNORECASE)
_TO_LEVEL = re.compile(r" (?:(?:from )?[0-9]+ ?)?(?:to|->|→) ?(?:level )?(?=[0-9]*d?[0-9]+\b)")
_NAMED = re.compile(
    rf"([^:]{{1,40}}?)(?::| (?={_VERBS} |spent |spends |paid ))\s*(.+)", re.IGNORECASE
)


class Phrase(NamedTuple):
    want: str
    price: int | None = None
    hero: str = ""


def priced(text: str) -> Phrase:
    """The want, and the price if the text gives one."""
    text = one_line(text)
    if match := _SPENT_ON.fullmatch(text):
        return Phrase(want=match[2], price=amounts.parse(match[1]))
    if match := _PRICE.search(text):
        price = amounts.parse(match[1] or match[2] or match[3])
        return Phrase(want=text[: match.start()], price=price)
    return Phrase(want=text)


def tidied(want: str) -> str:
    """As a sheet would have it."""
    return _TO_LEVEL.sub(" ", _LEADING_VERB.sub("", want.strip()))


def parts_of(cell: str) -> list[str]:
    clean_note(cell, "purchase")
    parts = [one_line(part) for part in re.split(r"[;\n]", cell) if part.strip()]
    bounds.at_most(len(parts), bounds.WANTS, "wants at once")
    return parts


class PhraseReader:
    """For a grid, where each purchase must say whose it is."""

    def __init__(self, heroes: Iterable[str], context: Context) -> None:
        self._context = context
        party = (hero.name for hero in context.snapshot.heroes.values())
        self._heroes = {match_key(name): name for name in (*party, *heroes) if name}

    def split(self, cell: str) -> Iterator[str]:
        """At semicolons, and at a comma or an "and" that a hero's name follows."""
        for part in parts_of(cell):
            start = 0
            for joint in re.finditer(r"(?:[,.] and|[,.]| and) ", part):
                before = part[start : joint.start()]
                if self._known_hero(part[joint.end() :]) and not self._is_hero(before):
                    yield before
                    start = joint.end()
            yield part[start:]

    def read(self, text: str, previous: str) -> Phrase | None:
        """None where the GM has left it out. `previous` is the hero of the phrase before it."""
        meaning = self._context.glossary.meaning(text)
        if match_key(meaning) == IGNORE:
            return None
        found = self._known_hero(meaning) or self._known_hero(text) or self._other_name(text)
        if found is None:
            likely = [previous] if previous else list(self._heroes.values())[:8]
            raise Unclear(
                f"{quoted(text)} does not say whose purchase it is.",
                *(means(text, f"{hero}: {text}", f"it is {hero}'s") for hero in likely),
                means_other(text, "HERO: WANT for PRICE", "say it another way"),
                leave_out(text),
            )
        hero, rest = found
        return priced(rest)._replace(hero=hero)

    def _is_hero(self, name: str) -> bool:
        return match_key(self._context.glossary.meaning(name) or name) in self._heroes

    def _known_hero(self, text: str) -> tuple[str, str] | None:
        """The hero that the text begins with, and the rest of it."""
        for gap in reversed(list(re.finditer(r"\s*:\s*|\s+(?:[–-]\s+)?", text[: bounds.NAME]))):
            if self._is_hero(text[: gap.start()]) and text[gap.end() :]:
                return text[: gap.start()], text[gap.end() :]
        return None

    def _other_name(self, text: str) -> tuple[str, str] | None:
        """A name that is no hero's yet. Who is meant is asked later, once for all its uses."""
        match = _NAMED.fullmatch(text)
        if match and not self._begins_an_item(match[1]):
            return match[1], match[2]
        first, _, rest = text.partition(" ")
        return (first, rest) if rest and near(first, self._heroes.values()) else None

    def _begins_an_item(self, text: str) -> bool:
        return any(name.startswith(match_key(f"{text}:")) for name in self._context.rules.by_name)
