"""The offers, followed several steps ahead, for a page that has no quote to ask.

A track is an item and its next steps. A rung is how many of those are taken, so rung 0 is the
sheet as it stands.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tracker.model.holdings import Item, Step
from tracker.model.text import listing, sentence
from tracker.model.wishes import Target
from tracker.planning import odds
from tracker.planning.goals import PASSES_WITH_TIME
from tracker.rules import limits, notation
from tracker.rules.prices import comes_included
from tracker.rules.quote import NEEDS_PRICE, Problem, next_want, quote
from tracker.rules.sheet import Sheet
from tracker.views import offers

# These hang on what else is taken, so they are judged once the whole plan is known.
_JUDGED_LATER = (*PASSES_WITH_TIME, "limit", "needs-child")


@dataclass(frozen=True)
class TrackStep:
    """Costs are in hundredths."""

    level: int
    label: str
    cost: int | None
    """None where the GM names it."""
    pool: str
    fills: bool
    """Whether it takes one of its parent's slots."""
    included: int | None = None
    """What it costs as its parent's first of the kind, where that is less."""


@dataclass(frozen=True)
class ChildTrack:
    id: str
    """For a blank, its parent's id and its kind."""
    name: str
    blank: bool
    """Whether the player names it."""
    kind: str
    what: str
    rung: int
    """The lowest rung of its parent that allows it."""
    steps: list[TrackStep]
    odds: list[list[str]]
    """By its parent's rung, then by its own."""


@dataclass(frozen=True)
class Track:
    id: str
    name: str
    group: str
    held: bool
    now: str
    steps: list[TrackStep]
    odds: list[str]
    """By rung."""
    barred: str
    children: list[ChildTrack]
    needs: list[str]
    """The kinds of child without which it cannot be learned."""
    room: dict[str, list[int]]
    """By kind of child, the free slots at each rung."""


@dataclass(frozen=True)
class Tracks:
    tracks: list[Track]
    unjudged: list[str]
    """The limits that adding these up does not check."""


class _Climb(NamedTuple):
    sheets: list[Sheet]
    """One for each rung."""
    steps: list[Step]
    stop: Problem | None


def tracks_of(sheet: Sheet, ahead: int) -> Tracks:
    tracks = []
    unpriced: dict[str, None] = {}
    for item in _tops(sheet):
        climb = _climb(sheet, item, ahead)
        if climb.stop and climb.stop.code == NEEDS_PRICE:
            unpriced[sheet.rules.kind_plural(item.kind)] = None
        if track := _track(item, climb, ahead):
            tracks.append(track)
    return Tracks(tracks, list(_unjudged(sheet, list(unpriced))))


def _tops(sheet: Sheet) -> list[Item]:
    """The offers that are no item's children, in the rules' order of kinds."""
    lines = [line for group in offers.offer_lines(sheet).values() for line in group]
    tops = [line.item for line in lines if line.item and not line.adds and not line.item.parent]
    return [item for kind in sheet.rules.book.kinds for item in tops if item.kind == kind]


def _climb(sheet: Sheet, item: Item, ahead: int, *excused: str) -> _Climb:
    sheets = [sheet]
    steps: list[Step] = []
    while len(steps) < ahead:
        priced = offers.next_quote(sheets[-1], item)
        problems = priced.problems_besides(*_JUDGED_LATER, *excused)
        if problems or len(priced.steps) != 1:
            return _Climb(sheets, steps, stop=next(iter(problems), None))
        sheets.append(priced.after)
        steps += priced.steps
    return _Climb(sheets, steps, stop=None)


def _track(item: Item, climb: _Climb, ahead: int) -> Track | None:
    sheet = climb.sheets[0]
    rules = sheet.rules
    held = sheet.level(item.id) is not None
    children = list(_children(item, climb, ahead))
    barred = climb.stop.why if climb.stop and climb.stop.code == "requires" else ""
    if not (climb.steps or children or barred):
        return None
    kinds = {child.kind for child in children}
    return Track(
        id=item.id,
        name=rules.name(item),
        group=sentence(rules.kind_plural(item.kind)),
        held=held,
        now=notation.held_level(sheet, item),
        steps=[_step(sheet, step) for step in climb.steps],
        odds=[_chance(rung, item) for rung in climb.sheets],
        barred=barred,
        children=children,
        needs=[] if held else [kind for kind in rules.needed_children(item) if kind in kinds],
        room={kind: _room(item, kind, climb) for kind in kinds if rules.kind(kind).slots},
    )


def _children(parent: Item, climb: _Climb, ahead: int) -> Iterator[ChildTrack]:
    sheet = climb.sheets[0]
    kinds = offers.buyable_kinds(sheet, parent)
    held = [child for child in sheet.held.children(parent.id) if child.kind in kinds]
    listed = [child for kind in kinds for child in offers.unheld(sheet, parent, kind)]
    for child in (*held, *listed):
        if track := _child(parent, child, climb, ahead):
            yield track
    for kind in kinds:
        if not sheet.rules.is_open(parent, kind):
            continue
        if track := _child(parent, offers.unnamed_child(parent, kind), climb, ahead):
            yield replace(track, id=f"{parent.id}/{kind}", name=f"new {track.what}", blank=True)


def _child(parent: Item, child: Item, climb: _Climb, ahead: int) -> ChildTrack | None:
    """Priced at the lowest rung of its parent that allows it."""
    for rung, sheet in enumerate(climb.sheets):
        if sheet.level(parent.id) is None:
            continue
        if not (taken := _climb(sheet, child, ahead, "slots").steps):
            continue
        steps = [_step(sheet, step) for step in taken]
        if comes_included(sheet, child):
            as_second = _cost_as_second(sheet, parent, child)
            steps[0] = replace(steps[0], included=steps[0].cost, cost=as_second)
        return ChildTrack(
            id=child.id,
            name=sheet.rules.name(child),
            blank=False,
            kind=child.kind,
            what=sheet.rules.kind_name(child.kind),
            rung=rung,
            steps=steps,
            odds=_child_odds(child, taken, climb),
        )
    return None


def _cost_as_second(sheet: Sheet, parent: Item, child: Item) -> int | None:
    first = offers.unnamed_child(parent, child.kind, "first")
    head, target = next_want(sheet, child)
    priced = quote(sheet, [(head, Target(first, sheet.rules.kind(child.kind).first), target)])
    if any(problem.code == NEEDS_PRICE for problem in priced.problems):
        return None
    return priced.steps[-1].cost


def _child_odds(child: Item, steps: list[Step], climb: _Climb) -> list[list[str]]:
    if odds.check_for(climb.sheets[0], child) is None:
        return []
    table = []
    for rung in climb.sheets:
        sheet = rung.copy()
        chances = [_chance(sheet, child)]
        for step in steps:
            sheet.apply(step)
            chances.append(_chance(sheet, child))
        table.append(chances)
    return table


def _room(parent: Item, kind: str, climb: _Climb) -> list[int]:
    slots = climb.sheets[0].rules.kind(kind).slots or "0"
    child = offers.unnamed_child(parent, kind)
    return [
        math.floor(sheet.value(slots, child)) - sheet.count((kind,), parent.id)
        for sheet in climb.sheets
    ]


def _step(sheet: Sheet, step: Step) -> TrackStep:
    stacks = sheet.rules.kind(step.item.kind).stacks
    return TrackStep(
        level=step.after or 0,
        label=_label(sheet, step),
        cost=step.cost,
        pool=step.pool,
        fills=bool(step.item.parent) and (step.before is None or stacks),
    )


def _label(sheet: Sheet, step: Step) -> str:
    rules = sheet.rules
    kind = rules.kind(step.item.kind)
    level = step.after or 0
    if not step.item.parent:
        single = notation.is_single(rules, step.item)
        return "take" if single else notation.level_text(rules, step.item, level)
    if level in kind.levels:
        return kind.levels[level]
    if step.before is None:
        return "take"
    return f"×{level}" if kind.stacks else str(level)


def _chance(sheet: Sheet, item: Item) -> str:
    found = offers.odds_of(sheet, item)
    return odds.percent(found.chance) if found else ""


def _unjudged(sheet: Sheet, unpriced: list[str]) -> Iterator[str]:
    rules = sheet.rules
    for limit in rules.book.limits.values():
        if (room := limits.room(sheet, limit)) is not None:
            kinds = listing(map(rules.kind_plural, limit.kinds))
            name = limit.name or "A limit"
            yield f"{name} sets how many {kinds} a hero has in all. Room now: {max(room, 0)}."
    if paced := [rules.kind_plural(key) for key, kind in rules.book.kinds.items() if kind.per_arc]:
        yield f"{sentence(listing(paced))} can be raised only so often in one arc."
    if any(item.effects for item in rules.items.values()):
        yield "What one purchase adds to another counts towards that one's highest level."
    if unpriced:
        gm = rules.book.gm
        yield f"The {gm} names the price of {listing(unpriced)}, so ask for those in person."
    yield (
        "Each price and chance is for its own row alone. "
        "Where one row changes another, the tracker works it out."
    )
