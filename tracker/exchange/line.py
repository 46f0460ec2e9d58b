"""The line of text that a player's page gives, and what the GM's tracker makes of it.

    Plan for Sid no.3 as request, driving=4, total 6 in xp, code 3fa9c2d1-8a3f21c0

It is read without its spaces, and uses no sign that a chat app or a shell would act on. The code is
the start of the campaign's first hash, then a CRC-32 of all from "no." to there. page/planner.js
writes it.
"""

import re
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from tracker.campaign import plans, requests
from tracker.campaign.basket import Purpose, fresh_wants
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, bounds
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.results import SPREAD, named_in_json
from tracker.rules import notation
from tracker.rules.quote import Terms, quote
from tracker.views.basket import picked_wants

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
    rf"(?:paidwith(?P<pay>{_KEY}),)?"
    r"code(?P<campaign>[0-9a-f]{8}))-(?P<check>[0-9a-f]{8})"
)
_ADDED_ON_THE_WAY = re.compile(r"[\s>`\\\u00ad\u200b-\u200f\u2060\ufeff]")
_DASHES = str.maketrans({"‐": "-", "‑": "-", "–": "-", "−": "-", "—": "--"})
_AGAIN = "Ask the player to copy the whole line from the page again."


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
    pay: str


def campaign_code(snapshot: Snapshot) -> str:
    return str(snapshot.first_action.hash)[:8]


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
        pay=unquote(match["pay"] or ""),
    )


def paste(pending: PendingAction, line: str) -> Pasted:
    asked = read_line(line)
    hero = _whose(pending, asked)
    sheet = pending.sheet(hero)
    wants = picked_wants(pending.snapshot, hero, asked.levels)
    fresh = fresh_wants(pending, hero, wants, asked.purpose)
    terms = Terms(pay=asked.pay)
    requested = None
    if asked.purpose == Purpose.GOALS:
        plans.set_goals(pending, hero, fresh, terms)
    else:
        # Whoever pastes the line is only the messenger.
        requested = requests.ask(pending, hero, fresh, terms, by=hero.player or hero.name)
    then = _above_nothing(asked.costs)
    now = _above_nothing(quote(sheet, wants, terms).costs)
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
        wants=[notation.want_text(pending.rules, want, pending.sheet(hero)) for want in fresh],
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
