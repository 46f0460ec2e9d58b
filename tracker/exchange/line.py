"""The line of text that a player's page gives, and what the GM's tracker makes of it.

    Plan for Sid no.3 as request, driving=4, total 6 in xp, code 3fa9c2d1-8a3f21c0

It is read without its spaces, and uses no sign that a chat app or a shell would act on. The code is
the start of the campaign's first hash, then a CRC-32 of all from "no." to there. page/planner.js
writes it.
"""

import re
import zlib
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

from tracker.campaign import plans, requests
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, bounds
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.results import SPREAD, named_in_json
from tracker.model.story import Hero
from tracker.model.text import quoted
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.quote import fulfilled, next_want, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, read_wants

MOST = 20_000
"""Characters in what is pasted."""

_KEY = r"[A-Za-z0-9%/+:-]+"
_STEP = re.compile(rf"({_KEY})=([0-9]{{1,4}}),")
_TOTAL = re.compile(rf"total(-?[0-9]{{1,12}}(?:\.[0-9]{{1,2}})?)in({_KEY}),")
_START = re.compile(r"no\.([0-9]{1,15})as(goals|request),")
_LINE = re.compile(
    rf"(?P<checked>{_START.pattern}"
    rf"(?P<steps>(?:{_STEP.pattern})+)"
    rf"(?P<totals>(?:{_TOTAL.pattern})+)"
    r"code(?P<campaign>[0-9a-f]{8}))-(?P<check>[0-9a-f]{8})"
)
_ADDED_ON_THE_WAY = re.compile(r"[\s>`\\\u00ad\u200b-\u200f\u2060\ufeff]")
_DASHES = str.maketrans({"‐": "-", "‑": "-", "–": "-", "−": "-", "—": "--"})
_AGAIN = "Ask the player to copy the whole line from the page again."


class Purpose(StrEnum):
    GOALS = "goals"
    REQUEST = "request"


@dataclass(frozen=True)
class Pasted:
    request: requests.Requested | None = field(metadata=SPREAD)
    hero: str
    purpose: Purpose = field(metadata=named_in_json("as"))
    price_changed: bool
    wants: list[str]


class Line(NamedTuple):
    campaign: str
    hero: int
    purpose: Purpose
    levels: dict[str, int]
    """By key, as the line spells it."""
    costs: dict[str, int]


def campaign_code(snapshot: Snapshot) -> str:
    return str(snapshot.action(1).hash)[:8]


def read_line(text: str) -> Line:
    bounds.at_most(len(text), MOST, "characters for a line from the players' page")
    squeezed = _ADDED_ON_THE_WAY.sub("", text).translate(_DASHES)
    found = {match[0]: match for match in _LINE.finditer(squeezed)}
    if len(found) > 1:
        raise Refusal(
            "bad-line", f"That is {len(found)} lines from the players' page. Paste one at a time."
        )
    if not found and not _START.search(squeezed):
        raise Refusal(
            "bad-line",
            f'That is not a line from the players\' page, which starts "Plan for". {_AGAIN}',
        )
    match = next(iter(found.values()), None)
    if not match or zlib.crc32(match["checked"].encode()) != int(match["check"], 16):
        raise Refusal("bad-line", f"That line was cut off or changed on its way. {_AGAIN}")
    levels = {key: int(level) for key, level in _STEP.findall(match["steps"])}
    bounds.at_most(len(levels), bounds.WANTS, "wants at once")
    costs = {
        unquote(pool): amounts.reading(total, ".") or 0
        for total, pool in _TOTAL.findall(match["totals"])
    }
    return Line(
        campaign=match["campaign"],
        hero=int(match[2]),
        purpose=Purpose(match[3]),
        levels=levels,
        costs=costs,
    )


def paste(pending: PendingAction, line: str) -> Pasted:
    asked = read_line(line)
    hero = _whose(pending, asked)
    sheet = pending.sheet(hero)
    wants = _wants(sheet, asked.levels)
    fresh = _fresh(pending, hero, wants, asked.purpose)
    requested = None
    if asked.purpose == Purpose.GOALS:
        plans.set_goals(pending, hero, fresh)
    else:
        # Whoever pastes the line is only the messenger.
        requested = requests.ask(pending, hero, fresh, by=hero.player or hero.name)
    then = _above_nothing(asked.costs)
    now = _above_nothing(quote(sheet, wants).costs)
    if then != now:
        pending.notices.append(
            "The price has changed since the page was made: "
            f"it said {notation.costs_text(pending.rules, then)}, "
            f"and it is now {notation.costs_text(pending.rules, now)}."
        )
    return Pasted(
        request=requested,
        hero=hero.name,
        purpose=asked.purpose,
        price_changed=then != now,
        wants=[notation.want_text(pending.rules, want) for want in fresh],
    )


def _whose(pending: PendingAction, asked: Line) -> Hero:
    if asked.campaign != campaign_code(pending.snapshot):
        title = pending.snapshot.cover.title
        raise Refusal(
            "other-campaign", f"That line is not from a page of {title}. Open its campaign."
        )
    if asked.hero not in pending.heroes:
        raise Refusal(
            "unknown-hero",
            "That line is for a hero who is not in this campaign. Export a new page.",
        )
    return pending.heroes[asked.hero]


def _above_nothing(costs: dict[str, int]) -> dict[str, int]:
    return {pool: cost for pool, cost in costs.items() if cost}


def _wants(sheet: Sheet, levels: dict[str, int]) -> list[Want]:
    """One for each item, with its children."""
    families: dict[str, list[Target]] = {}
    for key, level in levels.items():
        item = _item(sheet, key)
        if level < sheet.rules.kind(item.kind).first:
            raise Refusal("bad-level", f"{item.name} has no level {level}. Export a new page.")
        if item.parent:
            families.setdefault(item.parent, [next_want(sheet, item)[0]]).append(
                Target(item, level)
            )
        else:
            families.setdefault(item.id, [])[:1] = [Target(item, level)]
    return [tuple(targets) for targets in families.values()]


def _item(sheet: Sheet, key: str) -> Item:
    """From `id`, or from `parent/kind:name` where the player typed a name for an open list."""
    spelt, _, typed = key.partition(":")
    identifier = unquote(spelt)
    above, _, kind = identifier.rpartition("/")
    parent = sheet.item(above)
    rules = sheet.rules
    if typed and parent and kind in rules.child_kinds(parent) and rules.is_open(parent, kind):
        [want] = read_wants(
            sheet, [f"{parent.name} ({unquote_plus(typed)})"], Naming(new=True, kind=kind)
        ).wants
        if len(want) == 2 and want[1].item.parent == parent.id:
            return want[1].item
    elif not typed and (parent or not above):
        offered = (
            child for child in (rules.choices(parent) if parent else ()) if child.id == identifier
        )
        if item := sheet.item(identifier) or next(offered, None):
            return item
    raise Refusal(
        "unknown-item", f"The rules no longer offer {quoted(unquote(key))}. Export a new page."
    )


def _fresh(pending: PendingAction, hero: Hero, wants: list[Want], purpose: Purpose) -> list[Want]:
    """The wants that are not already held, planned or asked for."""
    sheet = pending.sheet(hero)
    fresh = []
    skipped = []
    if purpose == Purpose.GOALS:
        listed = [goal.want for goal in pending.snapshot.goals(hero)]
        ahead = plans.plan_of(pending.snapshot, hero).after
        listed_as = "is already planned"
    else:
        listed = [
            want
            for asked in requests.waiting(pending.snapshot)
            if asked.hero == hero.id
            for want in asked.wants
        ]
        ahead = sheet
        listed_as = "is already in a waiting request"
    for want in wants:
        if want in listed or fulfilled(ahead, want):
            why = "is already on the sheet" if fulfilled(sheet, want) else listed_as
            skipped.append(f"{notation.want_text(pending.rules, want)} {why}")
        else:
            fresh.append(want)
    if not fresh:
        raise Refusal(
            "nothing-new", f"That line has nothing new for {hero.name}: {'; '.join(skipped)}."
        )
    pending.notices += [f"Skipped: {why}." for why in skipped]
    return fresh
