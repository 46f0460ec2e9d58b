"""What a player picks on a page: items by their ids, each with the level to reach.

A pick is spelt `driving=4`. Where the player typed a name for an open list, it is
`academia/specialization:Old+maps=1`, or with no parent, `virtue:Brave=1`.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from urllib.parse import quote, quote_plus, unquote, unquote_plus

from tracker.campaign import plans, requests
from tracker.campaign.pending import PendingAction
from tracker.model import bounds
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import Item
from tracker.model.text import quoted
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.quote import fulfilled, next_want
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, read_wants

Picks = dict[str, int]
"""Levels, by key."""

_PICK = re.compile(r"([^=,]+)=([0-9]{1,4})")


class Purpose(StrEnum):
    GOALS = "goals"
    REQUEST = "request"


def read_picks(text: str) -> Picks:
    parts = [part for part in text.split(",") if part]
    bounds.at_most(len(parts), bounds.WANTS, "wants at once")
    picks = {}
    for part in parts:
        match = _PICK.fullmatch(part)
        if not match:
            raise Refusal("bad-pick", f"{quoted(part)} is not an item with a level.")
        picks[match[1]] = int(match[2])
    return picks


def spell_picks(picks: Picks) -> str:
    return ",".join(f"{key}={level}" for key, level in picks.items())


def typed_key(parent: str, kind: str, name: str) -> str:
    place = f"{parent}/{kind}" if parent else kind
    return f"{quote(place, safe='/+')}:{quote_plus(name)}"


def picks_of(sheet: Sheet, wants: Iterable[Want]) -> Picks:
    """The picks from which `wants_of` makes these wants again."""
    return {_key(sheet, item): level for want in wants for item, level in want}


def _key(sheet: Sheet, item: Item) -> str:
    if _listed(sheet, item.id):
        return quote(item.id, safe="/+")
    return typed_key(item.parent, item.kind, item.name)


def wants_of(sheet: Sheet, picks: Picks) -> list[Want]:
    """One for each item, with its children."""
    families: dict[str, dict[str, Target]] = {}
    for key, level in picks.items():
        item = _item(sheet, key)
        if level < sheet.rules.kind(item.kind).first:
            raise Refusal("bad-level", f"{item.name} has no level {level}.")
        family = families.setdefault(item.family, {})
        if item.parent:
            family.setdefault(item.parent, next_want(sheet, item)[0])
        family[item.id] = Target(item, level)
    return [tuple(family.values()) for family in families.values()]


def _item(sheet: Sheet, key: str) -> Item:
    spelt, _, typed = key.partition(":")
    place = unquote(spelt)
    item = _named(sheet, place, unquote_plus(typed)) if typed else _listed(sheet, place)
    if item is None:
        raise Refusal("unknown-item", f"The rules no longer offer {quoted(unquote_plus(key))}.")
    return item


def _listed(sheet: Sheet, key: str) -> Item | None:
    parent = sheet.item(key.rpartition("/")[0])
    choices = sheet.rules.choices(parent) if parent else ()
    return sheet.item(key) or next((child for child in choices if child.id == key), None)


def _named(sheet: Sheet, place: str, name: str) -> Item | None:
    """Only an open list takes a name, so this never adds to the catalogue."""
    above, _, kind = place.rpartition("/")
    rules = sheet.rules
    parent = sheet.item(above)
    if parent and kind in rules.child_kinds(parent) and rules.is_open(parent, kind):
        text = f"{parent.name} ({name})"
    elif not above and kind in open_kinds(sheet):
        text = name
    else:
        return None
    wished = read_wants(sheet, [text], Naming(new=True, kind=kind))
    [want] = wished.wants
    item = want[-1].item
    whole = len(want) == (2 if parent else 1)
    return item if whole and item.parent == above and not wished.added else None


def open_kinds(sheet: Sheet) -> list[str]:
    """Those that stand alone on a sheet and take any name, such as virtues."""
    kinds = sheet.rules.book.kinds
    return [key for key, kind in kinds.items() if kind.open and not (kind.parents or kind.granted)]


def fresh_wants(
    pending: PendingAction, hero: Hero, wants: Sequence[Want], purpose: Purpose
) -> list[Want]:
    """Those that are not already held, planned or asked for."""
    sheet = pending.sheet(hero)
    if purpose == Purpose.GOALS:
        listed = [goal.want for goal in pending.snapshot.goals(hero)]
        ahead = plans.plan_of(pending.snapshot, hero).after
        listed_as = "is already planned"
    else:
        waiting = requests.waiting_of(pending.snapshot, hero)
        listed = [want for asked in waiting for want in asked.wants]
        ahead = sheet
        listed_as = "is already in a waiting request"
    fresh = []
    skipped = []
    for want in wants:
        if want in listed or fulfilled(ahead, want):
            why = "is already on the sheet" if fulfilled(sheet, want) else listed_as
            skipped.append(f"{notation.want_text(pending.rules, want, sheet)} {why}")
        else:
            fresh.append(want)
    if not fresh:
        raise Refusal("nothing-new", f"That has nothing new for {hero.name}: {'; '.join(skipped)}.")
    pending.notices += [f"Skipped: {why}." for why in skipped]
    return fresh
