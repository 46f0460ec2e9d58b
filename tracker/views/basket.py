"""What a player has picked and not yet sent, priced by the quote."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tracker.campaign import players
from tracker.campaign.basket import Picks, picks_of, wants_of
from tracker.campaign.snapshot import Snapshot
from tracker.model.heroes import Hero
from tracker.model.text import counted
from tracker.model.wishes import Want
from tracker.planning import goals, odds
from tracker.planning.forecast import arcs_to_earn
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Terms, fulfilled, quote
from tracker.rules.sheet import Sheet
from tracker.views.audience import player_of
from tracker.views.promised import Promised


@dataclass(frozen=True)
class BasketLine:
    want: str
    price: str
    chance: str
    """Such as "30% → 42%", where it bears on a roll."""
    picks: Picks


@dataclass(frozen=True)
class BasketView:
    picks: Picks
    """Less whatever the hero has by now."""
    wants: list[Want]
    lines: list[BasketLine]
    pay: str
    pay_choices: dict[str, str]
    """The pools that could pay in place of the usual one, each with what it holds."""
    price: str
    unpriced: bool
    """Whether the GM must name the price of part of it."""
    outlook: str
    """What would be left, or short."""
    outlook_in_all: str
    """The same, with the goals and the waiting requests. Empty where there are none."""
    short: bool
    problems: list[str]
    can_ask: bool
    can_aim: bool
    why_not_bought: str
    after: Sheet = field(repr=False, compare=False)


def picked_wants(snapshot: Snapshot, hero: Hero, picks: Picks) -> list[Want]:
    """What a player's picks come to in the whole catalogue. Others' secret items are refused."""
    wants_of(player_of(hero).catalogue_sheet(snapshot, hero), picks)
    # Read again, so that a typed name never takes the id of an item that the player cannot see.
    return wants_of(snapshot.sheet(hero), picks)


def basket_view(snapshot: Snapshot, promised: Promised, picks: Picks, pay: str = "") -> BasketView:
    sheet = promised.now
    wants = [want for want in wants_of(sheet, picks) if not fulfilled(sheet, want)]
    pay_choices = _pay_choices(sheet, wants)
    terms = Terms(pay=pay if pay in pay_choices else "")
    priced = quote(sheet, wants, terms)
    beyond = [want for want in wants if not fulfilled(promised.after, want)]
    in_all = quote(promised.after, beyond, terms).after
    pools = list(priced.costs) or [sheet.rules.main_pool]
    outlook_in_all = ""
    if promised.what:
        outlook_in_all = f"{_outlook(snapshot, in_all, pools)}, with your {promised.what}"
    return BasketView(
        picks=picks_of(sheet, wants),
        wants=wants,
        lines=list(_lines(sheet, wants, terms)),
        pay=terms.pay,
        pay_choices=pay_choices,
        price=players.price_shown(priced),
        unpriced=priced.needs_price,
        outlook=_outlook(snapshot, priced.after, pools),
        outlook_in_all=outlook_in_all,
        short=any(in_all.balance(pool) < sheet.rules.floor(pool) for pool in pools),
        problems=list(dict.fromkeys(problem.why for problem in priced.problems_besides(SHORT))),
        can_ask=not priced.problems_besides(SHORT, NEEDS_PRICE),
        can_aim=not priced.problems_besides(*goals.PASSES_WITH_TIME),
        why_not_bought=players.why_not_self_served(priced),
        after=priced.after,
    )


def _pay_choices(sheet: Sheet, wants: list[Want]) -> dict[str, str]:
    rules = sheet.rules
    steps = quote(sheet, wants).steps
    pools = (pool for step in steps if step.cost > 0 for pool in rules.kind(step.item.kind).also)
    return {
        pool: notation.priced(rules, sheet.balance(pool), pool)
        for pool in pools
        if sheet.balance(pool) > 0
    }


def _lines(sheet: Sheet, wants: list[Want], terms: Terms) -> Iterator[BasketLine]:
    before = sheet
    for want in wants:
        priced = quote(before, [want], terms)
        yield BasketLine(
            want=notation.want_text(sheet.rules, want, priced.after),
            price="ask" if priced.needs_price else players.price_shown(priced),
            chance=_chance(before, priced.after, want),
            picks=picks_of(sheet, [want]),
        )
        before = priced.after


def _chance(before: Sheet, after: Sheet, want: Want) -> str:
    item = want[-1].item if odds.usual_odds(after, want[-1].item) else want[0].item
    then = odds.usual_odds(before, item)
    now = odds.usual_odds(after, item)
    if not (then and now) or then.chance == now.chance:
        return ""
    return f"{odds.percent(then.chance)} → {odds.percent(now.chance)}"


def _outlook(snapshot: Snapshot, after: Sheet, pools: list[str]) -> str:
    return "; ".join(_left(snapshot, after, pool) for pool in pools)


def _left(snapshot: Snapshot, after: Sheet, pool: str) -> str:
    left = after.balance(pool)
    floor = after.rules.floor(pool)
    if left >= floor:
        return f"{notation.priced(after.rules, left, pool)} left"
    amount = notation.priced(after.rules, floor - left, pool)
    pace = snapshot.pace(after.hero) if pool == after.rules.main_pool else None
    if arcs := arcs_to_earn(floor - left, pace):
        return f"{amount} short, about {counted(arcs, 'arc')} to go"
    return f"{amount} short"
