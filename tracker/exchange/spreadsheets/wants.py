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
from tracker.model.errors import Field, Refusal
from tracker.model.heroes import Hero
from tracker.model.text import match_key, near, quoted
from tracker.model.wishes import Want
from tracker.rules import new_items
from tracker.rules.new_items import Naming
from tracker.rules.wants import read_wants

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
        texts = self.texts(row)
        coined = {text: self._coined(hero, text, row) for text in texts}
        listed = [text for text in texts if coined[text] is None]
        wants = iter(read_wants(self._pending.sheet(hero), listed).wants)
        return [coined[text] or next(wants) for text in texts]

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

    def _coined(self, hero: Hero, text: str, row: Row) -> Want | None:
        """The want for something that the GM has called new. None for what is known already."""
        try:
            read_wants(self._pending.sheet(hero), [text])
            return None
        except Refusal as refusal:
            if refusal.code not in ("unknown-item", "unknown-child", "near-miss"):
                raise
            subject = _name_in(text) if refusal.code == "unknown-item" else text
            if self._new or self._glossary.says(subject, _NEW):
                return self._coin(hero, text)
            if self._glossary.says(_ALL_UNKNOWN, Effect.SPEND) and row.amount is not None:
                raise NamedSpend from None
            raise self._question(text, row, refusal) from None

    def _question(self, text: str, row: Row, refusal: Refusal) -> Unclear:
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

    def _coin(self, hero: Hero, text: str) -> Want:
        """A log gives no trait or section. Any will do to read the want, and none is kept."""
        rules = self._pending.rules
        traits = new_items.traits_for(rules, new_items.usual_kind(rules))
        naming = Naming(
            new=True,
            trait=traits[0].name if traits else "",
            section=next(iter(rules.book.sections), ""),
        )
        wished = read_wants(self._pending.sheet(hero), [text], naming)
        bare = {item: item._replace(trait="", section="") for item in wished.added}
        for item in wished.added:
            self._pending.add_item(bare[item])
            said = f"{item.name} is a new {rules.kind_name(item.kind)} in this campaign."
            if item.trait or item.section:
                said += f" It has no {'trait' if item.trait else 'section'} until you edit it."
            self._findings.notice("new items", said)
        return tuple(it._replace(item=bare.get(it.item, it.item)) for it in wished.wants[0])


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
