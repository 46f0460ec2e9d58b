"""The offers as a player picks from them: each is the step after what is in their basket."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tracker.campaign.basket import Picks, open_kinds, picks_of
from tracker.model.holdings import Item
from tracker.planning import odds
from tracker.planning.goals import PASSES_WITH_TIME
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, Quote, next_want
from tracker.rules.sheet import Sheet
from tracker.rules.wants import read_wants
from tracker.views import offers
from tracker.views.dice import useful_steps
from tracker.views.offers import OfferLine
from tracker.views.promised import Promised

SUGGESTIONS = 6


@dataclass(frozen=True)
class Choice:
    """One tap: a level more, or one of the listed things that a line can take."""

    label: str
    want: str
    price: str
    mark: str
    """Whether a goal or a waiting request has this step."""
    picks: Picks


@dataclass(frozen=True)
class Blank:
    """A place to type a name."""

    parent: str
    kind: str
    what: str
    of: str
    """Such as "of Arts", or nothing."""
    price: str


@dataclass(frozen=True)
class Suggestion:
    want: str
    price: str
    chance: str
    picks: Picks


@dataclass
class Shelf:
    """One line of the offers."""

    key: str
    name: str
    under: bool
    """Whether it belongs to the line above."""
    level: str = ""
    picked: bool = False
    chance: str = ""
    why_not: str = ""
    waits: str = ""
    """Such as "from level 6"."""
    choices: list[Choice] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)


def shelves(promised: Promised, basket: Sheet, search: str = "") -> dict[str, list[Shelf]]:
    """By heading. A line stays under the heading that it had before anything was picked."""
    groups = {
        heading: [shelf for line in lines for shelf in _shelves(promised, basket, line)]
        for heading, lines in offers.offer_lines(promised.now, search).items()
    }
    return {heading: group for heading, group in groups.items() if group}


def _shelves(promised: Promised, basket: Sheet, line: OfferLine) -> Iterator[Shelf]:
    if line.item is None:
        if line.adds[0] in open_kinds(basket):
            yield _shelf(promised, basket, line)
    elif not offers.is_under(basket, line):
        for member in offers.family_lines(basket, line.item):
            shelf = _shelf(promised, basket, member)
            if shelf.choices or shelf.blanks or shelf.why_not or shelf.picked:
                yield shelf


def _shelf(promised: Promised, basket: Sheet, line: OfferLine) -> Shelf:
    shelf = Shelf(
        key=line.key, name=offers.name_of(basket, line), under=offers.is_under(basket, line)
    )
    item = line.item
    kinds = offers.kinds_to_name(basket, line)
    if item and not line.adds:
        shelf.level = "" if shelf.under else notation.held_level(basket, item)
        shelf.picked = basket.level(item.id) != promised.now.level(item.id)
        roll = odds.usual_odds(basket, item)
        shelf.chance = f"{odds.percent(roll.chance)} at {roll.against}" if roll else ""
        if not kinds and not _is_complete(basket, item):
            _offer(shelf, promised, basket, item, named=False)
    for kind in kinds:
        for child in offers.unheld(basket, item, kind) if item else ():
            _offer(shelf, promised, basket, child, named=True)
        if item is None or basket.rules.is_open(item, kind):
            _offer_blank(shelf, basket, item, kind)
    if shelf.choices or shelf.blanks:
        shelf.why_not = ""
    return shelf


def _is_complete(sheet: Sheet, item: Item) -> bool:
    return sheet.level(item.id) is not None and notation.is_single(sheet.rules, item)


def _offer(shelf: Shelf, promised: Promised, basket: Sheet, item: Item, named: bool) -> None:
    priced = offers.next_quote(basket, item)
    if why := _why_not(priced):
        shelf.why_not = why
        return
    _note_wait(shelf, priced)
    want = next_want(basket, item)
    step = priced.steps[-1]
    shelf.choices.append(
        Choice(
            label=item.name if named else offers.step_label(basket, step),
            want=notation.want_text(basket.rules, want, basket),
            price=_price(priced),
            mark=promised.mark(item.id, want[-1].level),
            picks=picks_of(promised.now, [want]),
        )
    )


def _offer_blank(shelf: Shelf, basket: Sheet, parent: Item | None, kind: str) -> None:
    priced = offers.next_quote(basket, offers.unnamed(parent, kind))
    if why := _why_not(priced):
        shelf.why_not = why
        return
    _note_wait(shelf, priced)
    shelf.blanks.append(
        Blank(
            parent=parent.id if parent else "",
            kind=kind,
            what=basket.rules.kind_name(kind),
            of=f"of {parent.name}" if parent else "",
            price=_price(priced),
        )
    )


def _note_wait(shelf: Shelf, priced: Quote) -> None:
    if priced.needs_level is not None:
        shelf.waits = f"from {priced.after.rules.level_name} {priced.needs_level}"


def _why_not(priced: Quote) -> str:
    """What time or another purchase would cure is no bar, since it can be a goal."""
    problems = priced.problems_besides(NEEDS_PRICE, *PASSES_WITH_TIME)
    return problems[0].why if problems else ""


def _price(priced: Quote) -> str:
    if priced.needs_price:
        return "ask"
    return notation.costs_text(priced.after.rules, priced.costs)


def suggestions(promised: Promised, basket: Sheet) -> list[Suggestion]:
    """The next steps that gain the most chance for each point, in what the hero has first.

    Unlike the GM's best buys, they tell nothing of what the other heroes lack.
    """
    steps = useful_steps(basket)
    steps.sort(key=lambda step: basket.level(step.item.family) is None)
    return [
        Suggestion(
            want=step.want,
            price=notation.priced(basket.rules, step.cost, step.pool),
            chance=f"{odds.percent(step.before)} → {odds.percent(step.after)}",
            picks=picks_of(promised.now, read_wants(basket, [step.want]).wants),
        )
        for step in steps[:SUGGESTIONS]
    ]
