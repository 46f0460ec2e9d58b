"""Gathering what the page shows, and filling its template."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.exchange import line
from tracker.exchange.page import templates
from tracker.model.arcs import Arc
from tracker.model.heroes import Hero
from tracker.model.kinds import Bucket, Verdict
from tracker.model.text import printable
from tracker.planning.odds import Odds
from tracker.views.audience import TABLE, Audience, player_of
from tracker.views.history import History, Moment, import_actions
from tracker.views.offers import rolls_of
from tracker.views.party import party_view
from tracker.views.plan import PlanView, plan_view
from tracker.views.promised import Promised, promised
from tracker.views.requests import RequestView, request_views
from tracker.views.sheet import SheetView, sheet_view
from tracker.views.story import StoryView, arc_label, story_view
from tracker.views.tracks import Limit, Track, TrackMaker, Tracks

EVENTS = 2_000
"""Events on one page, shared among its heroes."""
FEWEST_EVENTS = 25
ARCS = 24
ANSWERS = 10
AHEAD = 5
CROWD = 30
AHEAD_IN_A_CROWD = 3


class Bar(NamedTuple):
    label: str
    earned: int
    spent: int


@dataclass
class Past:
    history: History
    earned: Counter[int] = field(default_factory=Counter)
    """By arc."""
    spent: Counter[int] = field(default_factory=Counter)


@dataclass(frozen=True)
class PlannerPool:
    name: str
    one: str
    floor: int
    has: int
    """After the waiting requests and the goals."""


@dataclass(frozen=True)
class Planner:
    """What the page's script adds up. Amounts are in hundredths."""

    campaign: str
    hero: int
    name: str
    main: str
    pools: dict[str, PlannerPool]
    pace: tuple[int, int] | None
    promised: str
    """Those two in words, as far as the hero has any."""
    pay_choices: list[str]
    limits: dict[str, Limit]
    tracks: list[Track]


@dataclass(frozen=True)
class HeroPage:
    sheet: SheetView
    rolls: dict[str, Odds]
    """By item."""
    plan: PlanView
    requests: list[RequestView]
    bars: list[Bar]
    arcs_left_out: int
    history: list[tuple[str, list[Moment]]]
    """By arc, newest first."""
    events_left_out: int
    planner: Planner | None
    unjudged: list[str]

    @property
    def against(self) -> str:
        return next((roll.against for roll in self.rolls.values()), "")

    @cached_property
    def longest(self) -> int:
        return max([1, *(max(bar.earned, bar.spent) for bar in self.bars)])


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    audience = player_of(hero) if hero else TABLE
    party = party_view(snapshot, audience)
    heroes = sorted(audience.heroes(snapshot), key=lambda each: each.retired)
    if hero is None:
        snapshot.read_all_wishes()
        snapshot.read_earnings(snapshot.heroes)
    pasts = _pasts(snapshot, audience, heroes, arc)
    tracks = TrackMaker(AHEAD if len(heroes) <= CROWD else AHEAD_IN_A_CROWD)
    script = (templates.HERE / "planner.js").read_text(encoding="utf-8")
    latest = snapshot.latest_arc
    pieces = (
        templates.environment()
        .get_template("page.html")
        .generate(
            title=party.title,
            campaign=line.campaign_code(snapshot),
            game=snapshot.rules.book,
            points=party.pool,
            level_name=party.level_name,
            latest_arc=arc_label(snapshot, latest.id) if latest else "",
            only_arc=arc_label(snapshot, arc.id) if arc else "",
            seal=snapshot.head.seal,
            day=snapshot.head.local_day,
            alone=hero,
            story=_told(snapshot, audience),
            party=sorted(party.heroes, key=lambda each: each.retired),
            # One at a time, so that a large party is never in memory all at once.
            pages=(_hero_page(snapshot, audience, it, pasts[it.id], tracks) for it in heroes),
            script=script,
            policy=templates.policy(script),
        )
    )
    return map(printable, pieces)


def _told(snapshot: Snapshot, audience: Audience) -> StoryView:
    """The latest of the story, as far as it has been written up."""
    story = story_view(snapshot, audience)
    sessions = [session for session in story.sessions if session.summary]
    threads = [thread for thread in story.threads if thread.open]
    return StoryView(arcs=story.written_up[-ARCS:], sessions=sessions, threads=threads)


def _pasts(
    snapshot: Snapshot, audience: Audience, heroes: list[Hero], arc: Arc | None
) -> dict[int, Past]:
    """One pass over the ledger, however many heroes there are."""
    most = max(FEWEST_EVENTS, EVENTS // max(len(heroes), 1))
    imports = import_actions(snapshot)
    main = snapshot.rules.main_pool
    pasts = {hero.id: Past(History(snapshot, most, imports)) for hero in heroes}
    for entry in audience.events(snapshot):
        past = pasts.get(entry.hero)
        if past is None:
            continue
        if arc is None or entry.arc == arc.id:
            past.history.add(entry)
        if entry.pool != main or entry.bucket == Bucket.STARTING:
            continue
        if entry.bucket == Bucket.SPENT:
            past.spent[entry.arc] -= entry.amount
        else:
            past.earned[entry.arc] += entry.amount
    return pasts


def _hero_page(
    snapshot: Snapshot, audience: Audience, hero: Hero, past: Past, tracks: TrackMaker
) -> HeroPage:
    sheet = audience.catalogue_sheet(snapshot, hero)
    meant = promised(snapshot, sheet)
    offered = None if hero.retired else tracks.tracks_of(meant)
    arcs = _arcs_charted(snapshot, hero, past)
    label = partial(arc_label, snapshot)
    newest_first = groupby(reversed(past.history.moments()), lambda moment: moment.arc)
    return HeroPage(
        sheet=sheet_view(snapshot, hero),
        rolls=rolls_of(sheet),
        plan=plan_view(snapshot, hero, audience),
        requests=_requests(snapshot, hero),
        bars=[Bar(label(arc), past.earned[arc], past.spent[arc]) for arc in arcs[-ARCS:]],
        arcs_left_out=max(0, len(arcs) - ARCS),
        history=[(label(arc), list(moments)) for arc, moments in newest_first],
        events_left_out=past.history.left_out,
        planner=_planner(snapshot, meant, offered) if offered and offered.tracks else None,
        unjudged=offered.unjudged if offered else [],
    )


def _requests(snapshot: Snapshot, hero: Hero) -> list[RequestView]:
    """Those that wait, then the latest that were answered."""
    latest_first = request_views(snapshot, player_of(hero), answered=True)[::-1]
    waiting = [request for request in latest_first if request.status == Verdict.WAITING]
    answered = [request for request in latest_first if request.status != Verdict.WAITING]
    return waiting + answered[:ANSWERS]


def _arcs_charted(snapshot: Snapshot, hero: Hero, past: Past) -> list[int]:
    arcs = [
        arc.id
        for arc in snapshot.arcs.values()
        if arc.id in past.earned or arc.id in past.spent or hero.played(arc.id, arc.end)
    ]
    if past.earned[0] or (past.spent[0] and not arcs):
        arcs.insert(0, 0)
    return arcs


def _planner(snapshot: Snapshot, meant: Promised, offered: Tracks) -> Planner:
    rules = snapshot.rules
    hero = meant.now.hero
    pace = snapshot.pace(hero)
    return Planner(
        campaign=line.campaign_code(snapshot),
        hero=hero.id,
        name=hero.name,
        main=rules.main_pool,
        pools={
            pool: PlannerPool(
                name=rules.pool_name(pool),
                one=rules.pool_name(pool, one=True),
                floor=rules.floor(pool),
                has=meant.after.balance(pool),
            )
            for pool in rules.book.pools
        },
        pace=None if pace is None else pace.as_integer_ratio(),
        promised=meant.what,
        pay_choices=offered.pay_choices,
        limits=offered.limits,
        tracks=offered.tracks,
    )
