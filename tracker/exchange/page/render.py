"""Gathering what the page shows, and filling its template."""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tracker.campaign import plans, requests
from tracker.campaign.snapshot import Snapshot
from tracker.exchange import line
from tracker.exchange.history import Audience, Chronicle
from tracker.exchange.page.offers import odds_of, offers
from tracker.model import amounts
from tracker.model.holdings import Item
from tracker.model.kinds import Bucket
from tracker.model.story import Arc, Hero
from tracker.model.text import printable
from tracker.planning.odds import percent
from tracker.rules import limits, notation
from tracker.rules.sheet import Sheet

HERE = Path(__file__).parent
EVENTS, FEWEST_EVENTS = 2_000, 25
"""Events on one page, shared among its heroes; and the least that each hero gets."""
ARCS = 24
AHEAD, AHEAD_IN_A_CROWD, CROWD = 5, 3, 30


class Bar(NamedTuple):
    label: str
    earned: int
    spent: int


@dataclass
class Past:
    chronicle: Chronicle
    earned: dict[int, int] = field(default_factory=dict)
    spent: dict[int, int] = field(default_factory=dict)


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    audience, rules = Audience(snapshot, hero), snapshot.rules
    heroes = [hero] if hero else sorted(snapshot.heroes.values(), key=lambda each: each.retired)
    if hero is None:
        snapshot.read_all_sums()
    pasts, ahead = (
        _pasts(audience, heroes, arc),
        AHEAD if len(heroes) <= CROWD else AHEAD_IN_A_CROWD,
    )
    style, script = (
        (HERE / name).read_text(encoding="utf-8") for name in ("page.css", "planner.js")
    )
    jinja = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"shown": amounts.shown, "signed": amounts.signed}
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = jinja.get_template("page.html").render(
        title=snapshot.cover.title,
        about={
            rules.field_name(k): fit
            for k, text in snapshot.cover.fields.items()
            if (fit := audience.fit(text))
        },
        game=rules.book,
        points=rules.pool_name(rules.main_pool),
        latest_arc=audience.arc_label(snapshot.latest_arc.id) if snapshot.latest_arc else "",
        only_arc=audience.arc_label(arc.id) if arc else "",
        seal=snapshot.head.seal,
        day=str(snapshot.head.recorded_at)[:10],
        alone=hero,
        heroes=[
            _sheet(audience, each)
            | _past(audience, each, pasts[each.id])
            | _future(snapshot, each, ahead)
            for each in heroes
        ],
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'",
    )
    yield printable(page)


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _pasts(audience: Audience, heroes: list[Hero], arc: Arc | None) -> dict[int, Past]:
    """One pass over the ledger, however many heroes there are."""
    most, main = (
        max(FEWEST_EVENTS, EVENTS // max(len(heroes), 1)),
        audience.snapshot.rules.main_pool,
    )
    pasts = {hero.id: Past(Chronicle(audience, most)) for hero in heroes}
    for entry in audience.entries():
        if past := pasts.get(entry.hero):
            if arc is None or entry.arc == arc.id:
                past.chronicle.add(entry)
            if entry.pool == main and entry.bucket != Bucket.STARTING:
                sums, amount = (
                    (past.spent, -entry.amount)
                    if entry.bucket == Bucket.SPENT
                    else (past.earned, entry.amount)
                )
                sums[entry.arc] = sums.get(entry.arc, 0) + amount
    return pasts


def _sheet(audience: Audience, hero: Hero) -> dict[str, Any]:
    snapshot = audience.snapshot
    sheet, rules = snapshot.sheet(hero), snapshot.rules
    groups = {
        title: [_held(sheet, item) for item in items]
        for title, items in notation.held_groups(sheet).items()
    }
    return {
        "hero": hero,
        "totals": snapshot.totals(hero),
        "pools": {
            rules.pool_name(k): left
            for k, left in sheet.pools().items()
            if left and k != rules.main_pool
        },
        "fields": {
            rules.field_name(key): fit
            for key, text in hero.fields.items()
            if (fit := audience.fit(text))
        },
        "derived": {name: f"{float(value):g}" for name, value in sheet.derived().items()},
        "groups": groups,
        "against": next(
            (row["against"] for rows in groups.values() for row in rows if row["against"]), ""
        ),
        "flags": limits.flags(sheet),
    }


def _held(sheet: Sheet, item: Item) -> dict[str, str]:
    found = odds_of(sheet, item)
    return {
        "name": item.name,
        "level": notation.held_level(sheet, item),
        "rank": notation.level_name(sheet, item),
        "children": notation.held_children(sheet, item),
        "roll": found.label if found else "",
        "chance": percent(found.chance) if found else "",
        "against": found.against if found else "",
    }


def _past(audience: Audience, hero: Hero, past: Past) -> dict[str, Any]:
    arcs = [
        arc.id
        for arc in audience.snapshot.arcs.values()
        if arc.id in past.earned or arc.id in past.spent or hero.played(arc.id, arc.end)
    ]
    arcs = [0, *arcs] if past.earned.get(0) or (past.spent.get(0) and not arcs) else arcs
    bars = [
        Bar(audience.arc_label(arc), past.earned.get(arc, 0), past.spent.get(arc, 0))
        for arc in arcs[-ARCS:]
    ]
    newest_first = groupby(reversed(past.chronicle.moments()), lambda moment: moment.arc)
    return {
        "bars": bars,
        "longest": max([1, *(size for bar in bars for size in (bar.earned, bar.spent))]),
        "arcs_left_out": len(arcs) - len(bars),
        "history": [(audience.arc_label(arc), list(moments)) for arc, moments in newest_first],
        "events_left_out": past.chronicle.left_out,
    }


def _future(snapshot: Snapshot, hero: Hero, ahead: int) -> dict[str, Any]:
    sheet, rules, plan = snapshot.sheet(hero), snapshot.rules, plans.plan_of(snapshot, hero)
    tracks, unjudged = ([], []) if hero.retired else offers(sheet, ahead)
    planner = {
        "campaign": line.campaign_code(snapshot),
        "hero": hero.id,
        "name": hero.name,
        "main": line.key_of(rules.main_pool),
        "pools": {
            line.key_of(k): {"name": rules.pool_name(k), "has": sheet.balance(k)}
            for k in rules.book.pools
        },
        "pace": None if plan.pace is None else plan.pace.as_integer_ratio(),
        "tracks": tracks,
    }
    return {
        "goals": [(goal, notation.costs_text(rules, goal.costs)) for goal in plan.goals],
        "outlook": plans.outlook(plan),
        "requests": [
            requests.request_text(snapshot, asked)
            for asked in requests.waiting(snapshot)
            if asked.hero == hero.id
        ],
        "planner": planner if tracks else None,
        "unjudged": unjudged,
    }
