"""From the words of a purchase to wants, with the GM's meanings for names that are not listed."""

import re
from collections.abc import Iterator

from tracker.campaign.pending import PendingAction
from tracker.exchange.spreadsheets import phrases
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Answer,
    Findings,
    Unclear,
    leave_out,
    means,
    means_other,
)
from tracker.exchange.spreadsheets.records import Effect, Row
from tracker.model.errors import Field, Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.story import Hero
from tracker.model.text import clean_name, match_key, near, quoted, slug
from tracker.model.wishes import Want
from tracker.rules.wants import Naming, read_wants

_ALL_UNKNOWN = "unknown purchases"
_LEVEL_AND_PARTS = re.compile(r"(?: [0-9]*[dD]?[0-9]+)?(?: ?\(.*\))?(?: [0-9]+)?$")
_NEW = "new"
_ALL_NEW = Answer(Field.NEW, "add all that is unknown to the catalogue")


class NamedSpend(Exception):
    """The row buys nothing for the sheet, and its words are only a note."""


class LeftOut(Exception):
    """The GM has left the purchase out."""


class WantReader:
    def __init__(
        self, pending: PendingAction, context: Context, findings: Findings, new: bool
    ) -> None:
        self._pending = pending
        self._glossary = context.glossary
        self._findings = findings
        self._new = new

    def texts(self, row: Row) -> list[str]:
        """Each want of the row, as the GM's meanings leave it."""
        texts = [self._meant(part, row) for part in phrases.parts_of(self._reworded(row.want))]
        if not self._pending.rules.book.kinds:
            raise NamedSpend
        return texts

    def read(self, hero: Hero, row: Row) -> list[Want]:
        texts = [self._spelling(hero, text, row) for text in self.texts(row)]
        # Whatever is still unknown is something that the GM has called new.
        wished = read_wants(self._pending.sheet(hero), texts, Naming(new=True))
        for item in wished.added:
            self._add(item)
        return wished.wants

    def _reworded(self, text: str) -> str:
        meaning = self._glossary.meaning(text)
        if match_key(meaning) == IGNORE:
            raise LeftOut
        if match_key(meaning) == Effect.SPEND:
            raise NamedSpend
        only_says_whose = meaning.endswith(f": {text}")
        return text if only_says_whose or match_key(meaning) in ("", _NEW) else meaning

    def _meant(self, text: str, row: Row) -> str:
        phrase = phrases.priced(text)
        if phrase.price is not None and row.amount == -phrase.price:
            text = phrase.want
        text = phrases.tidied(text)
        name = _name_in(text)
        return self._reworded(name) + text[len(name) :] if name else text

    def _spelling(self, hero: Hero, text: str, row: Row) -> str:
        """One that the catalogue can read."""
        text = phrases.with_level_first(text)
        try:
            read_wants(self._pending.sheet(hero), [text])
        except (Refusal, Misuse) as refusal:
            if refusal.code not in ("unknown-item", "unknown-child", "near-miss"):
                raise
            if self._glossary.says(_ALL_UNKNOWN, Effect.SPEND) and row.amount is not None:
                raise NamedSpend from None
            subject = _name_in(text) if refusal.code == "unknown-item" else text
            if not (self._new or self._glossary.says(subject, _NEW)):
                raise self._question(text, row, refusal) from None
            if refusal.code == "unknown-item":
                self._add(self._item_called(_name_in(text)))
        return text

    def _question(self, text: str, row: Row, refusal: Refusal | Misuse) -> Unclear:
        if refusal.code != "unknown-item":
            return Unclear(refusal.message, _as_new(text), _ALL_NEW, *other_ways(row))
        name = _name_in(text)
        answers = [means(name, item, f"it is {item}") for item in self._likely(name)]
        answers += [_as_new(name), _ALL_NEW, means_other(name, "ITEM", "name the item")]
        if row.amount is not None:
            answers.append(means(name, Effect.SPEND, "keep it as a named spend"))
            answers.append(means(_ALL_UNKNOWN, Effect.SPEND, "keep all unknown ones so"))
        said = f"nothing in the catalogue is called {quoted(name)}. What is it?"
        return Unclear(said, *answers, leave_out(name))

    def _likely(self, name: str) -> list[str]:
        names = list(dict.fromkeys(item.name for item in self._pending.rules.by_name.values()))
        key = match_key(name).replace(".", "")
        by_initials = [other for other in names if len(key) > 1 and _initials(other) == key]
        containing = [other for other in names if len(key) > 2 and key in match_key(other)]
        return list(dict.fromkeys([*by_initials, *containing, *near(name, names, 0.75)]))[:3]

    def _item_called(self, name: str) -> Item:
        """Of the usual kind. A log does not give its trait or section, so it has none yet."""
        rules = self._pending.rules
        kinds = (key for key, it in rules.book.kinds.items() if not it.parents and it.start is None)
        kind = (rules.book.dice and rules.book.dice.skill) or next(kinds, "")
        if not kind:
            raise Refusal("no-catalogue", f"{rules.book.name} has nothing like {quoted(name)}.")
        key = slug(clean_name(name))
        while key in rules.items or key in rules.book.derived:
            key += "+"
        return Item(id=key, kind=kind, name=clean_name(name))

    def _add(self, item: Item) -> None:
        self._pending.add_item(item)
        rules = self._pending.rules
        said = f"{item.name} is a new {rules.kind_name(item.kind)} in this campaign."
        if any(other.trait or other.section for other in rules.of_kind(item.kind)):
            said += " It has no trait or section until you edit it."
        self._findings.notice("new items", said)


def other_ways(row: Row) -> Iterator[Answer]:
    """What can be done with a purchase that the rules will not take."""
    if row.amount is not None and row.effect is not Effect.AWARD:
        yield means(row.want, Effect.SPEND, "keep only its points, under its name")
    yield means_other(row.want, "WANT", "say it another way")
    yield leave_out(row.want)


def _as_new(text: str) -> Answer:
    return means(text, _NEW, "add it to the catalogue")


def _name_in(want: str) -> str:
    return _LEVEL_AND_PARTS.sub("", want)


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.findall(r"\w+", name.casefold()))
