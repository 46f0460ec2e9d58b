"""The offers, followed several steps ahead, for a page that has no quote to ask.

A track is an item and its next steps. A rung is how many of those are taken, so rung 0 is the
sheet as it stands.
"""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tracker.campaign.basket import open_kinds
from tracker.model.holdings import Item, Step
from tracker.model.text import listing, sentence
from tracker.model.wishes import Target
from tracker.planning import odds
from tracker.planning.goals import PASSES_WITH_TIME
from tracker.planning.likeness import Likeness, family_state
from tracker.rules import limits, notation
from tracker.rules.breach import LIMIT, NEEDS_CHILD
from tracker.rules.prices import comes_included, price_of
from tracker.rules.quote import NEEDS_PRICE, Problem, next_want, quote
from tracker.rules.sheet import Sheet
from tracker.views import offers
from tracker.views.promised import Promised

MOST_KEPT = 10_000
"""Tracks that are kept for the heroes to come."""
# These hang on what else is taken, so they are judged once the whole plan is known.
_JUDGED_LATER = (*PASSES_WITH_TIME, LIMIT, NEEDS_CHILD)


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
    also: dict[str, int]
    """What it costs in each other pool that could pay."""
    uses: dict[str, int]
    """By limit, the room that it takes. One that makes room takes less than none."""
    mark: str
    """Whether a goal or a waiting request has it."""
    free: int = 0
    """How many more of its kind cost nothing, as a skill's first specialization does."""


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
    """For a blank, its kind."""
    name: str
    blank: bool
    kind: str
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
class Limit:
    room: int
    text: str


@dataclass(frozen=True)
class Tracks:
    tracks: list[Track]
    pay_choices: list[str]
    """The pools that hold something, and can pay in place of the usual one."""
    limits: dict[str, Limit]
    unjudged: list[str]
    """The limits that adding these up does not check."""


class _Climb(NamedTuple):
    sheets: list[Sheet]
    """One for each rung."""
    steps: list[Step]
    stop: Problem | None


class _Offered(NamedTuple):
    track: Track | None
    unpriced: bool
    """Whether it stops at a step that the GM prices."""


class TrackMaker:
    """For the heroes of one page. In a large party, most tracks are just like another hero's."""

    def __init__(self, ahead: int) -> None:
        self._ahead = ahead
        # A hero from whom some items are kept secret has another catalogue.
        self._likeness = lru_cache(maxsize=8)(Likeness)
        self._made: dict[Hashable, _Offered] = {}

    def tracks_of(self, promised: Promised) -> Tracks:
        sheet = promised.now
        rules = sheet.rules
        tracks = []
        unpriced: dict[str, None] = {}
        blanks = [offers.unnamed(None, kind) for kind in open_kinds(sheet)]
        for item in (*_tops(sheet), *blanks):
            track, is_unpriced = self._offered(promised, item)
            if is_unpriced:
                unpriced[rules.kind_plural(item.kind)] = None
            if track and item not in blanks:
                tracks.append(track)
            elif track and track.steps:
                tracks.append(_as_blank(track, f"new {rules.kind_name(item.kind)}"))
        also = {pool for kind in rules.book.kinds.values() for pool in kind.also}
        return Tracks(
            tracks=tracks,
            pay_choices=[pool for pool, left in sheet.pools().items() if pool in also and left > 0],
            limits=_limits(sheet),
            unjudged=list(_unjudged(sheet, list(unpriced))),
        )

    def _offered(self, promised: Promised, item: Item) -> _Offered:
        key = self._key(promised, item)
        if key in self._made:
            return self._made[key]
        climb = _climb(promised.now, item, self._ahead)
        offered = _Offered(
            track=_track(promised, item, climb, self._ahead),
            unpriced=climb.stop is not None and climb.stop.code == NEEDS_PRICE,
        )
        if key is not None and len(self._made) < MOST_KEPT:
            self._made[key] = offered
        return offered

    def _key(self, promised: Promised, item: Item) -> Hashable | None:
        key = self._likeness(promised.now.rules).key(promised.now, item)
        if key is None or not promised.what:
            return key
        return key, family_state(promised.asked, item), family_state(promised.after, item)


def _as_blank(track: Track, name: str) -> Track:
    """A child of it could not be spelt before it has a name."""
    return replace(track, id=track.kind, name=name, blank=True, children=[], needs=[], room={})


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


def _track(promised: Promised, item: Item, climb: _Climb, ahead: int) -> Track | None:
    sheet = climb.sheets[0]
    rules = sheet.rules
    held = sheet.level(item.id) is not None
    children = list(_children(promised, item, climb, ahead))
    barred = climb.stop.why if climb.stop and climb.stop.code == "requires" else ""
    if not (climb.steps or children or barred):
        return None
    kinds = {child.kind for child in children}
    return Track(
        id=item.id,
        name=rules.name(item),
        blank=False,
        kind=item.kind,
        group=sentence(rules.kind_plural(item.kind)),
        held=held,
        now=notation.held_level(sheet, item),
        steps=_steps(promised, climb),
        odds=[_chance(rung, item) for rung in climb.sheets],
        barred=barred,
        children=children,
        needs=[] if held else [kind for kind in rules.needed_children(item) if kind in kinds],
        room={kind: _room(item, kind, climb) for kind in kinds if rules.kind(kind).slots},
    )


def _children(promised: Promised, parent: Item, climb: _Climb, ahead: int) -> Iterator[ChildTrack]:
    sheet = climb.sheets[0]
    kinds = offers.buyable_kinds(sheet, parent)
    held = [child for child in sheet.held.children(parent.id) if child.kind in kinds]
    listed = [child for kind in kinds for child in offers.unheld(sheet, parent, kind)]
    for child in (*held, *listed):
        if track := _child(promised, parent, child, climb, ahead):
            yield track
    for kind in kinds:
        if not sheet.rules.is_open(parent, kind):
            continue
        if track := _child(promised, parent, offers.unnamed_child(parent, kind), climb, ahead):
            yield replace(track, id=f"{parent.id}/{kind}", name=f"new {track.what}", blank=True)


def _child(
    promised: Promised, parent: Item, child: Item, climb: _Climb, ahead: int
) -> ChildTrack | None:
    """Priced at the lowest rung of its parent that allows it."""
    for rung, sheet in enumerate(climb.sheets):
        if sheet.level(parent.id) is None:
            continue
        own = _climb(sheet, child, ahead, "slots")
        if not own.steps:
            continue
        steps = _steps(promised, own)
        return ChildTrack(
            id=child.id,
            name=sheet.rules.name(child),
            blank=False,
            kind=child.kind,
            what=sheet.rules.kind_name(child.kind),
            rung=rung,
            steps=steps,
            odds=_child_odds(child, own.steps, climb),
        )
    return None


def _past_the_free(sheet: Sheet, item: Item, step: TrackStep) -> TrackStep:
    """For one that would come free: how many more would, and the price of the one after those."""
    kind = sheet.rules.kind(item.kind)
    free = kind.free_count - len(sheet.held.ids(item.kind, item.parent))
    others = (item._replace(id=f"{item.id} {number}") for number in range(free))
    want = next_want(sheet, item)
    priced = quote(sheet, [*((*want[:-1], Target(it, kind.first)) for it in others), want])
    if not priced.steps or priced.needs_price:
        return replace(step, free=free, cost=None)
    return replace(step, free=free, cost=priced.steps[-1].cost)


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


def _steps(promised: Promised, climb: _Climb) -> list[TrackStep]:
    rungs = zip(climb.steps, pairwise(climb.sheets), strict=True)
    steps = [_step(promised, step, before, after) for step, (before, after) in rungs]
    sheet = climb.sheets[0]
    if steps and climb.steps[0].before is None and comes_included(sheet, climb.steps[0].item):
        steps[0] = _past_the_free(sheet, climb.steps[0].item, steps[0])
    return steps


def _step(promised: Promised, step: Step, before: Sheet, after: Sheet) -> TrackStep:
    kind = before.rules.kind(step.item.kind)
    level = step.after or 0
    others = (price_of(before, step.item, step.before, level, pool) for pool in kind.also)
    room_after = _rooms(after)
    return TrackStep(
        level=level,
        label=offers.step_label(before, step),
        cost=step.cost,
        pool=step.pool,
        fills=bool(step.item.parent) and (step.before is None or kind.stacks),
        also={pool: cost for pool, cost in others if pool != step.pool and cost is not None},
        uses={key: room - room_after.get(key, room) for key, room in _rooms(before).items()},
        mark=promised.mark(step.item.id, level),
    )


def _rooms(sheet: Sheet) -> dict[str, int]:
    rooms = {key: limits.room(sheet, limit) for key, limit in sheet.rules.book.limits.items()}
    return {key: room for key, room in rooms.items() if room is not None}


def _limits(sheet: Sheet) -> dict[str, Limit]:
    found = {}
    for key, room in _rooms(sheet).items():
        limit = sheet.rules.book.limits[key]
        kinds = listing(map(sheet.rules.kind_plural, limit.kinds))
        name = limit.name or "A limit"
        text = f"{name} sets how many {kinds} a hero has in all. Room now: {max(room, 0)}."
        found[key] = Limit(room=max(room, 0), text=text)
    return found


def _chance(sheet: Sheet, item: Item) -> str:
    found = odds.usual_odds(sheet, item)
    return odds.percent(found.chance) if found else ""


def _unjudged(sheet: Sheet, unpriced: list[str]) -> Iterator[str]:
    rules = sheet.rules
    yield from (limit.text for limit in _limits(sheet).values())
    if paced := [rules.kind_plural(key) for key, kind in rules.book.kinds.items() if kind.per_arc]:
        yield f"{sentence(listing(paced))} can be raised only so often in one arc."
    yield from (f"{sentence(rule.why)}." for rule in rules.book.standing.values() if rule.why)
    if picked := [rules.pool_name(key) for key, pool in rules.book.pools.items() if pool.picks]:
        yield f"A hero gets only so many {listing(picked)}, each at a set {rules.level_name}."
    if any(item.effects for item in rules.items.values()):
        yield "What one purchase adds to another counts towards that one's highest level."
    if unpriced:
        gm = rules.book.gm
        yield f"The {gm} names the price of {listing(unpriced)}, so ask for those in person."
    yield (
        "Each price and chance is for its own row alone. "
        "Where one row changes another, the tracker works it out."
    )
