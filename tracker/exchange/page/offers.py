"""What a hero could buy next, priced by the quote, as data for the page's script to add up.

A track is an item and its next steps. A rung is how many of those are ticked, so rung 0 is the sheet as it stands.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.exchange.line import key_of
from tracker.model.errors import Refusal
from tracker.model.holdings import Item, Step
from tracker.model.text import listing, sentence
from tracker.model.wishes import Target
from tracker.planning import odds
from tracker.planning.goals import PASSES_WITH_TIME
from tracker.rules import limits, notation
from tracker.rules.prices import comes_included
from tracker.rules.quote import NEEDS_PRICE, Problem, next_want, quote
from tracker.rules.sheet import Sheet

Track = dict[str, Any]

# These hang on what else is ticked, so the script or the paste judges them.
_JUDGED_LATER = (*PASSES_WITH_TIME, "limit", "needs-child")


class Climb(NamedTuple):
    sheets: list[Sheet]
    """One for each rung."""
    steps: list[Step]
    stop: Problem | None


class Offers(NamedTuple):
    tracks: list[Track]
    limits: list[str]
    """What the page cannot judge."""


def offers(sheet: Sheet, ahead: int) -> Offers:
    rules, tracks, unpriced = sheet.rules, [], []
    tops = [
        item
        for item in ({item.id: item for item in sheet.held} | rules.items).values()
        if not item.parent
    ]
    for kind in rules.book.kinds:
        items = [item for item in tops if item.kind == kind]
        for item in (
            items
            if rules.kind(kind).start is not None
            else sorted(items, key=lambda i: i.name.casefold())
        ):
            climb = _climb(sheet, item, ahead)
            if climb.stop and climb.stop.code == NEEDS_PRICE:
                unpriced.append(rules.kind_plural(kind))
            if track := _track(item, climb, ahead):
                tracks.append(track)
    return Offers(tracks, list(_unjudged(sheet, list(dict.fromkeys(unpriced)))))


def _climb(sheet: Sheet, item: Item, ahead: int, *excused: str) -> Climb:
    sheets, steps = [sheet], list[Step]()
    while len(steps) < ahead:
        priced = quote(sheets[-1], [next_want(sheets[-1], item)])
        if (problems := priced.problems_besides(*_JUDGED_LATER, *excused)) or len(
            priced.steps
        ) != 1:
            return Climb(sheets, steps, next(iter(problems), None))
        sheets.append(priced.after)
        steps += priced.steps
    return Climb(sheets, steps, None)


def _track(item: Item, climb: Climb, ahead: int) -> Track | None:
    sheet, rules = climb.sheets[0], climb.sheets[0].rules
    held = sheet.level(item.id) is not None
    children = [
        child for each in _children(sheet, item) if (child := _child(item, *each, climb, ahead))
    ]
    barred = climb.stop.why if climb.stop and climb.stop.code == "requires" else ""
    if not (climb.steps or children or barred):
        return None
    kinds = {child["kind"] for child in children}
    return {
        "key": key_of(item.id),
        "name": rules.name(item),
        "group": sentence(rules.kind_plural(item.kind)),
        "held": held,
        "now": notation.held_level(sheet, item),
        "steps": [_step(sheet, step) for step in climb.steps],
        "odds": [_chance(rung, item) for rung in climb.sheets],
        "barred": barred,
        "children": children,
        "needs": [] if held else [kind for kind in rules.needed_children(item) if kind in kinds],
        "room": {kind: room for kind in kinds if (room := _room(item, kind, climb))},
    }


def _children(sheet: Sheet, parent: Item) -> Iterator[tuple[Item, bool]]:
    """Each with whether it is a blank, for the player to name."""
    rules = sheet.rules
    known = {child.id: child for child in (*sheet.held.children(parent.id), *rules.choices(parent))}
    yield from ((child, False) for child in known.values() if not rules.kind(child.kind).granted)
    for kind in rules.child_kinds(parent):
        if rules.is_open(parent, kind) and not rules.kind(kind).granted:
            yield _blank(parent, kind), True


def _blank(parent: Item, kind: str, which: str = "new") -> Item:
    # No real id has a space in it.
    return Item(f"{parent.id}/{which} {kind}", kind, "")


def _child(parent: Item, child: Item, blank: bool, climb: Climb, ahead: int) -> Track | None:
    """Priced at the lowest rung of its parent that allows it."""
    rules = climb.sheets[0].rules
    rungs = (
        (rung, sheet)
        for rung, sheet in enumerate(climb.sheets)
        if sheet.level(parent.id) is not None
    )
    tries = ((rung, sheet, _climb(sheet, child, ahead, "slots")) for rung, sheet in rungs)
    if (found := next((each for each in tries if each[2].steps), None)) is None:
        return None
    rung, sheet, own = found
    steps = [_step(sheet, step) for step in own.steps]
    if comes_included(sheet, child):
        sibling = Target(_blank(parent, child.kind, "first"), rules.kind(child.kind).first)
        head, target = next_want(sheet, child)
        second = quote(sheet, [(head, sibling, target)])
        priced = not any(problem.code == NEEDS_PRICE for problem in second.problems)
        steps[0] |= {
            "included": steps[0]["cost"],
            "cost": second.steps[-1].cost if priced else None,
        }
    return {
        "key": key_of(f"{parent.id}/{child.kind}") + ":" if blank else key_of(child.id),
        "name": f"new {rules.kind_name(child.kind)}" if blank else rules.name(child),
        "blank": blank,
        "kind": child.kind,
        "what": rules.kind_name(child.kind),
        "rung": rung,
        "steps": steps,
        "odds": _child_odds(child, own.steps, climb),
    }


def _child_odds(child: Item, steps: list[Step], climb: Climb) -> list[list[str]]:
    """By its parent's rung, then by its own."""
    if odds.check_for(climb.sheets[0], child) is None:
        return []
    table = []
    for rung in climb.sheets:
        sheet = rung.copy()
        table.append([_chance(sheet, child)])
        for step in steps:
            sheet.apply(step)
            table[-1].append(_chance(sheet, child))
    return table


def _room(parent: Item, kind: str, climb: Climb) -> list[int]:
    """The free slots at each rung, where the kind has slots."""
    slots = climb.sheets[0].rules.kind(kind).slots
    sheets = climb.sheets if slots else []
    return [
        math.floor(s.value(slots or "", _blank(parent, kind))) - s.count((kind,), parent.id)
        for s in sheets
    ]


def _step(sheet: Sheet, step: Step) -> dict[str, Any]:
    rules, item, level = sheet.rules, step.item, step.after or 0
    kind = rules.kind(item.kind)
    if item.parent:
        label = kind.levels.get(level) or (
            "take" if step.before is None else f"×{level}" if kind.stacks else level
        )
    else:
        label = (
            "take" if notation.is_single(rules, item) else notation.level_text(rules, item, level)
        )
    fills = {"fills": True} if item.parent and (step.before is None or kind.stacks) else {}
    return {
        "level": level,
        "label": str(label),
        "cost": step.cost,
        "pool": key_of(step.pool),
    } | fills


def _chance(sheet: Sheet, item: Item) -> str:
    found = odds_of(sheet, item)
    return odds.percent(found.chance) if found else ""


def odds_of(sheet: Sheet, item: Item) -> odds.Odds | None:
    """At the usual difficulty, where the item is rolled at all."""
    try:
        return odds.odds(sheet, check) if (check := odds.check_for(sheet, item)) else None
    except Refusal:
        return None


def _unjudged(sheet: Sheet, unpriced: list[str]) -> Iterator[str]:
    rules = sheet.rules
    for limit in rules.book.limits.values():
        if (room := limits.room(sheet, limit)) is not None:
            kinds = listing(map(rules.kind_plural, limit.kinds))
            yield f"{limit.name or 'A limit'} sets how many {kinds} a hero has in all. Room now: {max(room, 0)}."
    if paced := [rules.kind_plural(key) for key, kind in rules.book.kinds.items() if kind.per_arc]:
        yield f"{sentence(listing(paced))} can be raised only so often in one arc."
    if any(item.effects for item in rules.items.values()):
        yield "What one purchase adds to another counts towards that one's highest level."
    if unpriced:
        yield f"The {rules.book.gm} names the price of {listing(unpriced)}, so ask for those in person."
    yield "Each price and chance is for its own row alone. Where one row changes another, the tracker works it out."
