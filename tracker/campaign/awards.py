"""Awards: who gets one, and how much each gets."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tracker.campaign.conversions import convert
from tracker.campaign.heroes import check_present
from tracker.campaign.occasions import Occasion, attended, check_joined, occasion
from tracker.campaign.pending import PendingAction
from tracker.campaign.summaries import awarded_text
from tracker.model import amounts, payloads
from tracker.model.amounts import POINT
from tracker.model.errors import Misuse, Refusal
from tracker.model.heroes import Hero
from tracker.model.kinds import ActionKind, Bucket, EntryKind
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import listing

HALF = "half"
"""In place of a hero's own share: half of what the others get."""


class Shares(NamedTuple):
    """Heroes are given by name."""

    amount: int | None
    """For each hero, or with `split` for all of them. With None, only `own` shares are given."""
    to: Sequence[str] = ()
    """Only these, in place of everyone whom the occasion takes in."""
    own: Mapping[str, int] = {}
    without: Sequence[str] = ()
    split: bool = False
    pool: str = ""
    also: Sequence[str] = ()
    """These too, though the occasion passes them over."""
    halves: Sequence[str] = ()
    """These get half as much as the rest."""
    by_attendance: bool = False
    """Each gets the share of the amount that they had of the arc's game sessions."""

    @property
    def gives_something(self) -> bool:
        return self.amount is not None or bool(self.own or self.halves)


@dataclass(frozen=True)
class Share:
    name: str
    amount: Decimal
    balance: Decimal


@dataclass(frozen=True)
class LeftOut:
    name: str
    why: str


@dataclass(frozen=True)
class Awarded:
    awards: list[Share]
    left_out: list[LeftOut]
    headline: str = field(metadata=NOT_IN_JSON)


def award(pending: PendingAction, shares: Shares, when: Occasion | None = None) -> Awarded:
    pending.begin(ActionKind.AWARD)
    when = when or occasion(pending.snapshot)
    pool = earned_pool(pending, shares.pool)
    own = {
        pending.hero(name).id: amounts.positive(share, "A share", "Leave the hero out instead.")
        for name, share in shares.own.items()
    }
    getting, left_out = _recipients(pending, shares, own, when)
    if len(getting) > 1:
        pending.snapshot.read_all_sums()
    if shares.by_attendance:
        sizes = _by_attendance(pending, shares, getting, when.filing.arc) | own
        why_nothing = "too seldom there for a whole point"
    else:
        sizes = _divide(pending, shares, getting, own, pool)
        why_nothing = "the split left nothing for them"
    given = {hero.id: sizes[hero.id] for hero in getting if sizes[hero.id]}
    for hero in getting:
        if hero.id not in given:
            left_out[hero.id] = why_nothing
    if not given:
        raise Refusal("no-heroes", "No one would get a whole point. Give a larger award.")
    for key, amount in given.items():
        pending.next_row()
        pending.add(
            EntryKind.AWARD,
            hero=key,
            pool=pool,
            bucket=Bucket.AWARDED,
            amount=amount,
            filing=when.filing,
        )
    each = [(hero, pool, amount) for hero, amount in given.items()]
    headline = awarded_text(pending.snapshot, each) + "."
    pending.lines.append(headline)
    convert(pending, when.filing)
    return _report(pending, headline, pool, given, left_out)


def _report(
    pending: PendingAction,
    headline: str,
    pool: str,
    given: Mapping[int, int],
    left_out: Mapping[int, str],
) -> Awarded:
    awards = [
        Share(
            name=pending.heroes[hero].name,
            amount=amounts.points(amount),
            balance=amounts.points(pending.balance(hero, pool)),
        )
        for hero, amount in given.items()
    ]
    passed_over = [LeftOut(pending.heroes[hero].name, why) for hero, why in left_out.items()]
    pending.lines.append(f"Now: {listing(f'{it.name} {it.balance:,}' for it in awards)}.")
    for why in dict.fromkeys(left_out.values()):
        names = [hero.name for hero in passed_over if hero.why == why]
        pending.notices.append(f"Left out: {listing(names, most=40)} ({why}).")
    return Awarded(awards=awards, left_out=passed_over, headline=headline)


def _recipients(
    pending: PendingAction, shares: Shares, own: Mapping[int, int], when: Occasion
) -> tuple[list[Hero], dict[int, str]]:
    """Those who get something, and why each of the others does not."""
    only = pending.hero_ids(shares.to)
    named = only | own.keys() | pending.hero_ids([*shares.also, *shares.halves])
    excepted = pending.hero_ids(shares.without)
    for key in named:
        _check_named(pending, pending.heroes[key], excepted, when)
    if only or shares.amount is None:
        left_out = {hero.id: "not named" for hero in pending.heroes.values() if not hero.retired}
        listed = named
    else:
        left_out = {hero: why for hero, why in when.left_out.items() if hero in pending.heroes}
        listed = named | (pending.heroes.keys() - left_out.keys())
    left_out = {hero: why for hero, why in left_out.items() if hero not in named}
    left_out |= {hero: "excepted" for hero in pending.heroes if hero in excepted}
    listed = listed - excepted
    if not listed:
        why = listing(f"{pending.heroes[hero].name} ({why})" for hero, why in left_out.items())
        advice = f"Left out: {why}. Name a hero." if why else "Add a hero."
        raise Refusal("no-heroes", f"There is no one to award. {advice}")
    return [hero for hero in pending.heroes.values() if hero.id in listed], left_out


def _check_named(pending: PendingAction, hero: Hero, excepted: set[int], when: Occasion) -> None:
    if hero.id in excepted:
        raise Misuse(f"{hero.name} is both named and left out. Choose one.")
    check_joined(pending.snapshot, hero, when.filing)
    if hero.id in when.left_out and (when.filing == pending.snapshot.filing or not hero.spans):
        check_present(hero, "be awarded anything")


def _by_attendance(
    pending: PendingAction, shares: Shares, getting: list[Hero], arc: int
) -> dict[int, int]:
    """To the nearest whole point, halves up, and never more than the whole award."""
    if shares.amount is None or shares.split or shares.halves:
        raise Misuse("An award by attendance takes an amount, and is neither split nor halved.")
    amounts.positive(shares.amount, "An award")
    sessions = pending.snapshot.sessions_in(arc)
    if not sessions:
        raise Refusal(
            "no-sessions", "The arc has no game sessions, so there is no attendance to go by."
        )
    sizes = {}
    for hero in getting:
        share = Fraction(attended(pending.snapshot, hero, sessions), len(sessions))
        rounded = math.floor(share * shares.amount / POINT + Fraction(1, 2)) * POINT
        sizes[hero.id] = shares.amount if share == 1 else min(rounded, shares.amount)
    return sizes


def _divide(
    pending: PendingAction, shares: Shares, getting: list[Hero], own: dict[int, int], pool: str
) -> dict[int, int]:
    """Each hero's amount."""
    halved = pending.hero_ids(shares.halves) - own.keys()
    sharing = [hero for hero in getting if hero.id not in own and hero.id not in halved]
    if shares.amount is None:
        if sharing or halved:
            raise Misuse("Say how much a whole share is.")
        return own
    amounts.positive(shares.amount, "An award", "To take points back, make an adjustment.")
    if not shares.split:
        halves = dict.fromkeys(halved, shares.amount // 2)
        return {hero.id: shares.amount for hero in sharing} | halves | own
    pending.about = payloads.About(split=True)
    pot = shares.amount - sum(own.values())
    if pot < 0 or bool(pot) != bool(sharing or halved):
        raise Refusal(
            "bad-amount",
            f"The named shares come to {amounts.shown(sum(own.values()))}, which cannot be split "
            f"from {amounts.shown(shares.amount)}. Change them, or the total.",
        )
    if not sharing:
        return _split(pending, pot, [pending.heroes[key] for key in sorted(halved)], pool) | own
    half = pot // (2 * len(sharing) + len(halved))
    if half > POINT:
        half -= half % POINT
    whole_shares = _split(pending, pot - half * len(halved), sharing, pool)
    return whole_shares | dict.fromkeys(halved, half) | own


def _split(pending: PendingAction, pot: int, heroes: list[Hero], pool: str) -> dict[int, int]:
    """In whole points. What is left over goes to those who have earned least."""
    if not heroes:
        return {}
    each, over = divmod(pot, POINT * len(heroes))
    given = {hero.id: each * POINT for hero in heroes}
    lucky = []
    for hero in sorted(heroes, key=lambda hero: pending.snapshot.totals(hero, pool).earned):
        if extra := min(over, POINT):
            given[hero.id] += extra
            over -= extra
            lucky.append(hero.name)
    if lucky:
        pending.notices.append(
            f"What was left over from the split goes to {listing(lucky)}, who had earned least."
        )
    return given


def earned_pool(pending: PendingAction, name: str) -> str:
    pool = pending.rules.find_pool(name)
    if pending.rules.book.pools[pool].is_allowance:
        raise Refusal(
            "allowance",
            f"The rules set the size of {pending.rules.pool_name(pool)}. "
            "To give something outside the budget, grant it.",
        )
    return pool
