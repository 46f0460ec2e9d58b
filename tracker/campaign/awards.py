"""Awards: who gets one, and how much each gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from tracker.campaign.conversions import convert
from tracker.campaign.heroes import check_present
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import awarded_text
from tracker.model import amounts, payloads
from tracker.model.amounts import POINT
from tracker.model.entries import Filing
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import ActionKind, Bucket, EntryKind, Status
from tracker.model.results import NOT_IN_JSON
from tracker.model.story import Arc, Hero, Session
from tracker.model.text import listing


class Occasion(NamedTuple):
    """What an award is for."""

    filing: Filing
    left_out: Mapping[int, str]
    """Those whom it passes over unless they are named, each with the reason."""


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


def occasion(snapshot: Snapshot, arc: str | None = None, session: int | None = None) -> Occasion:
    """An earlier arc or game session if one is named; otherwise now."""
    chosen = None if arc is None else snapshot.arc(arc)
    if session is None:
        return whole_arc(snapshot, chosen) if chosen and chosen.closed else _now(snapshot)
    played = snapshot.session(session)
    if chosen and chosen.id != played.arc:
        raise Refusal(
            "wrong-arc",
            f"Game session {session} is not in {chosen.title}. Name only one of the two.",
        )
    under_way = played.filing == snapshot.filing and _sessions_run_on(snapshot)
    return _now(snapshot) if under_way else _earlier_session(snapshot, played)


def _sessions_run_on(snapshot: Snapshot) -> bool:
    """Whether the latest game session is still the present one."""
    return bool(snapshot.open_arc or not snapshot.arcs)


def _now(snapshot: Snapshot) -> Occasion:
    latest = snapshot.sessions.get(snapshot.filing.session)
    left_out = _absentees(latest) if latest and _sessions_run_on(snapshot) else {}
    for hero in snapshot.heroes.values():
        if hero.status != Status.ACTIVE:
            left_out[hero.id] = _why_not_in_play(hero)
    return Occasion(snapshot.filing, left_out)


def _earlier_session(snapshot: Snapshot, played: Session) -> Occasion:
    left_out = _absentees(played)
    for hero in snapshot.heroes.values():
        if not hero.played(played.id, session_end(snapshot, played)):
            left_out[hero.id] = "not in play then"
    return Occasion(played.filing, left_out)


def session_end(snapshot: Snapshot, session: Session) -> int:
    """The id of the entry that ended it: the next game session, or the close of its arc."""
    later = [other.id for other in snapshot.sessions_in(session.arc) if other.id > session.id]
    if later:
        return min(later)
    if session.arc in snapshot.arcs:
        return snapshot.arcs[session.arc].end
    return min(snapshot.arcs, default=snapshot.head.last + 1)


def _absentees(session: Session) -> dict[int, str]:
    return dict.fromkeys(session.absent, f"absent from session {session.number}")


def whole_arc(snapshot: Snapshot, arc: Arc) -> Occasion:
    left_out = {
        hero.id: "not in play in that arc"
        if hero.status == Status.ACTIVE
        else _why_not_in_play(hero)
        for hero in snapshot.heroes.values()
        if not hero.played(arc.id, arc.end)
    }
    return Occasion(snapshot.end_of(arc.id), left_out)


def _why_not_in_play(hero: Hero) -> str:
    return "still in creation" if hero.creating else hero.status.value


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
    sizes = _divide(pending, shares, getting, own, pool)
    given = {hero.id: sizes[hero.id] for hero in getting if sizes[hero.id]}
    for hero in getting:
        if hero.id not in given:
            left_out[hero.id] = "the split left nothing for them"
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


def _ids(pending: PendingAction, names: Sequence[str]) -> set[int]:
    return {pending.hero(name).id for name in names}


def _recipients(
    pending: PendingAction, shares: Shares, own: Mapping[int, int], when: Occasion
) -> tuple[list[Hero], dict[int, str]]:
    """Those who get something, and why each of the others does not."""
    only = _ids(pending, shares.to)
    named = only | own.keys() | _ids(pending, [*shares.also, *shares.halves])
    excepted = _ids(pending, shares.without)
    for key in named:
        _check_named(pending, pending.heroes[key], excepted, when)
    if only or shares.amount is None:
        left_out = {hero.id: "not named" for hero in pending.heroes.values() if not hero.retired}
        listed = named
    else:
        left_out = {hero: why for hero, why in when.left_out.items() if hero in pending.heroes}
        listed = named | (pending.heroes.keys() - left_out.keys())
    left_out = {hero: why for hero, why in left_out.items() if hero not in named}
    left_out |= dict.fromkeys(excepted, "excepted")
    listed = listed - excepted
    if not listed:
        why = listing(f"{pending.heroes[hero].name} ({why})" for hero, why in left_out.items())
        advice = f"Left out: {why}. Name a hero." if why else "Add a hero."
        raise Refusal("no-heroes", f"There is no one to award. {advice}")
    return [hero for hero in pending.heroes.values() if hero.id in listed], left_out


def _check_named(pending: PendingAction, hero: Hero, excepted: set[int], when: Occasion) -> None:
    if hero.id in excepted:
        raise Misuse(f"{hero.name} is both named and left out. Choose one.")
    check_joined(pending, hero, when.filing)
    if hero.id in when.left_out and (when.filing == pending.snapshot.filing or not hero.spans):
        check_present(hero, "be awarded anything")


def check_joined(pending: PendingAction, hero: Hero, filing: Filing) -> None:
    snapshot = pending.snapshot
    if filing < snapshot.filing and filing < snapshot.ledger.fetch([hero.id])[0].filing:
        raise Refusal(
            "not-joined",
            f"{hero.name} had not joined by then. File it under a later arc or game session.",
        )


def _divide(
    pending: PendingAction, shares: Shares, getting: list[Hero], own: dict[int, int], pool: str
) -> dict[int, int]:
    """Each hero's amount."""
    halved = _ids(pending, shares.halves) - own.keys()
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
    if pending.rules.book.pools[pool].allowance:
        raise Refusal(
            "allowance",
            f"The rules set the size of {pending.rules.pool_name(pool)}. "
            "To give something outside the budget, grant it.",
        )
    return pool
