"""Points coming in and going out without a purchase: awards, adjustments and named spends."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.campaign.heroes import check_present
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Filing
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import Bucket, Waiver
from tracker.model.story import Arc, Hero
from tracker.model.text import clean_note, listing
from tracker.rules.notation import priced, shortfall


class Occasion(NamedTuple):
    """What an award is for: where it is filed, and whom it passes over unless they are named."""

    filing: Filing
    left_out: Mapping[int, str]


class Shares(NamedTuple):
    amount: int | None
    """For each hero, or with `split` for all of them. With None, only those in `own` get anything."""
    to: Sequence[str] = ()
    own: Mapping[str, int] = {}
    without: Sequence[str] = ()
    split: bool = False
    pool: str = ""


def occasion(snapshot: Snapshot, arc: str | None = None, session: int | None = None) -> Occasion:
    """An earlier arc or game session if one is named; otherwise now."""
    chosen = None if arc is None else snapshot.arc(arc)
    if session is not None:
        played = snapshot.session(session)
        if chosen and chosen.id != played.arc:
            raise Refusal(
                "wrong-arc",
                f"Game session {session} is not in {chosen.title}. Name only one of the two.",
            )
        if played.filing != snapshot.filing or (snapshot.latest_arc and snapshot.latest_arc.closed):
            later = [other.id for other in snapshot.sessions.values() if other.id > played.id]
            end = min(
                [
                    *later,
                    snapshot.arcs[played.arc].end
                    if played.arc in snapshot.arcs
                    else snapshot.head.last + 1,
                ]
            )
            away = {
                hero.id: "not in play then"
                for hero in snapshot.heroes.values()
                if not hero.played(played.id, end)
            }
            return Occasion(
                played.filing, dict.fromkeys(played.absent, f"absent from session {session}") | away
            )
    elif chosen and chosen.closed:
        return whole_arc(snapshot, chosen)
    left_out: dict[int, str] = {}
    if (latest := snapshot.sessions.get(snapshot.filing.session)) and (
        snapshot.open_arc or not snapshot.arcs
    ):
        left_out = dict.fromkeys(latest.absent, f"absent from session {latest.number}")
    standing = {
        hero.id: _standing(hero) for hero in snapshot.heroes.values() if hero.status != "active"
    }
    return Occasion(snapshot.filing, left_out | standing)


def whole_arc(snapshot: Snapshot, arc: Arc) -> Occasion:
    away = (hero for hero in snapshot.heroes.values() if not hero.played(arc.id, arc.end))
    why = {
        hero.id: "not in play in that arc" if hero.status == "active" else _standing(hero)
        for hero in away
    }
    return Occasion(snapshot.end_of(arc.id), why)


def _standing(hero: Hero) -> str:
    return "still in creation" if hero.creating else hero.status


def award(pending: PendingAction, shares: Shares, when: Occasion | None = None) -> None:
    pending.begin("award")
    when, pool = when or occasion(pending.snapshot), earned_pool(pending, shares.pool)
    own = {
        pending.hero(name).id: amounts.positive(n, "A share", "Leave the hero out instead.")
        for name, n in shares.own.items()
    }
    getting, left_out = _recipients(pending, shares, own, when)
    if len(getting) > 1:
        pending.snapshot.read_all_sums()
    given = (
        _divide(
            pending,
            shares,
            [hero for hero in getting if hero.id not in own],
            sum(own.values()),
            pool,
        )
        | own
    )
    for hero in getting:
        if given[hero.id]:
            pending.next_row()
            pending.add(
                "award",
                hero=hero.id,
                pool=pool,
                bucket=Bucket.AWARDED,
                amount=given[hero.id],
                filing=when.filing,
            )
        else:
            left_out[hero.id] = "the split left nothing for them"
    getting = [hero for hero in getting if given[hero.id]]
    pending.lines.append(
        awarded_text(pending.snapshot, [(hero.id, pool, given[hero.id]) for hero in getting]) + "."
    )
    convert(pending, when.filing)
    pending.lines.append(
        "Now: "
        + listing(f"{h.name} {amounts.shown(pending.balance(h.id, pool))}" for h in getting)
        + "."
    )
    for why in dict.fromkeys(left_out.values()):
        names = (pending.heroes[hero].name for hero, reason in left_out.items() if reason == why)
        pending.notices.append(f"Left out: {listing(names, most=40)} ({why}).")
    pending.data["awards"] = [
        {
            "name": h.name,
            "amount": amounts.number(given[h.id]),
            "balance": amounts.number(pending.balance(h.id, pool)),
        }
        for h in getting
    ]
    pending.data["left_out"] = [
        {"name": pending.heroes[hero].name, "why": why} for hero, why in left_out.items()
    ]


def awarded_text(snapshot: Snapshot, given: Sequence[tuple[int, str, int]]) -> str:
    """From the hero, pool and amount of each share."""
    by_share: dict[tuple[int, str], list[str]] = {}
    for hero, pool, amount in given:
        by_share.setdefault((amount, pool), []).append(snapshot.hero_name(hero))
    each = (
        f"{priced(snapshot.rules, *share)}{' each' * (len(to) > 1)} to {listing(to)}"
        for share, to in by_share.items()
    )
    return "Awarded " + "; ".join(each)


def _recipients(
    pending: PendingAction, shares: Shares, own: Mapping[int, int], when: Occasion
) -> tuple[list[Hero], dict[int, str]]:
    named = {pending.hero(name).id for name in shares.to}
    excepted = {pending.hero(name).id for name in shares.without}
    for hero in (pending.heroes[key] for key in named | own.keys()):
        if hero.id in excepted:
            raise Misuse(f"{hero.name} is both named and left out. Choose one.")
        check_joined(pending, hero, when.filing)
        if hero.id in when.left_out and (when.filing == pending.snapshot.filing or not hero.spans):
            check_present(hero, "be awarded anything")
    if named or shares.amount is None:
        left_out = {
            h.id: "not named"
            for h in pending.heroes.values()
            if h.id not in named and not h.retired
        }
        listed = named
    else:
        left_out = {hero: why for hero, why in when.left_out.items() if hero in pending.heroes}
        listed = pending.heroes.keys() - left_out.keys()
    left_out = {hero: why for hero, why in left_out.items() if hero not in own} | dict.fromkeys(
        excepted, "excepted"
    )
    getting = [
        hero
        for hero in pending.heroes.values()
        if (hero.id in listed or hero.id in own) and hero.id not in excepted
    ]
    if not getting:
        why = listing(
            f"{pending.heroes[hero].name} ({reason})" for hero, reason in left_out.items()
        )
        raise Refusal(
            "no-heroes",
            "There is no one to award. "
            + (f"Left out: {why}. Name a hero." if why else "Add a hero."),
        )
    return getting, left_out


def check_joined(pending: PendingAction, hero: Hero, filing: Filing) -> None:
    if (
        filing < pending.snapshot.filing
        and filing < pending.snapshot.ledger.fetch([hero.id])[0].filing
    ):
        raise Refusal(
            "not-joined",
            f"{hero.name} had not joined by then. File it under a later arc or game session.",
        )


def _divide(
    pending: PendingAction, shares: Shares, heroes: list[Hero], set_aside: int, pool: str
) -> dict[int, int]:
    if shares.amount is None:
        return {}
    amounts.positive(shares.amount, "An award", "To take points back, make an adjustment.")
    if not shares.split:
        return {hero.id: shares.amount for hero in heroes}
    pot, pending.about["split"] = shares.amount - set_aside, True
    if pot < 0 or bool(pot) != bool(heroes):
        raise Refusal(
            "bad-amount",
            f"The named shares come to {amounts.shown(set_aside)}, which cannot be split from "
            f"{amounts.shown(shares.amount)}. Change them, or the total.",
        )
    each, over = divmod(pot, amounts.POINT * len(heroes) or 1)
    given, lucky = {hero.id: each * amounts.POINT for hero in heroes}, []
    for hero in sorted(heroes, key=lambda hero: pending.snapshot.totals(hero, pool).earned):
        if extra := min(over, amounts.POINT):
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
        remedy = "To give something outside the budget, grant it."
        raise Refusal(
            "allowance", f"The rules set the size of {pending.rules.pool_name(pool)}. {remedy}"
        )
    return pool


def convert(pending: PendingAction, filing: Filing) -> None:
    """Turns whole lots of whatever this action raised into the pool that they make, and so on upward."""
    pools = pending.rules.book.pools
    raised = [key for key, change in pending.moved.items() if change > 0]
    for hero, pool in raised:
        rule = pools[pool].converts if pool in pools else None
        if (
            rule
            and (lots := pending.balance(hero, pool) // (rule.rate * amounts.POINT) * amounts.POINT)
            > 0
        ):
            pending.next_row()
            for side, amount in ((pool, -lots * rule.rate), (rule.to, lots)):
                pending.add(
                    "convert",
                    hero=hero,
                    pool=side,
                    bucket=Bucket.CONVERTED,
                    amount=amount,
                    filing=filing,
                )
            turned = f"{priced(pending.rules, lots * rule.rate, pool)} into {priced(pending.rules, lots, rule.to)}"
            pending.lines.append(f"{pending.heroes[hero].name} turns {turned}.")
            raised.append((hero, rule.to))


def adjust(
    pending: PendingAction,
    name: str,
    amount: int,
    pool: str = "",
    override: str = "",
    when: Occasion | None = None,
) -> None:
    pending.begin("adjust")
    hero, pool, filing = (
        pending.hero(name),
        earned_pool(pending, pool),
        when.filing if when else pending.filing,
    )
    pending.need_note("why")
    check_joined(pending, hero, filing)
    if not amounts.bounded(amount):
        raise Refusal(
            "bad-amount", "An adjustment of 0 changes nothing. Give a number such as 2 or -2."
        )
    waived = debt_waiver(pending, hero, pool, amount, override)
    pending.next_row()
    reason = clean_note(override, "reason")
    pending.add(
        "adjust",
        hero=hero.id,
        pool=pool,
        bucket=Bucket.AWARDED,
        amount=amount,
        filing=filing,
        waived=waived,
        reason=reason,
    )
    convert(pending, filing)
    now = priced(pending.rules, pending.balance(hero.id, pool), pool)
    pending.lines.insert(0, f"{hero.name} is adjusted by {amounts.signed(amount)}, and has {now}.")


def debt_waiver(pending: PendingAction, hero: Hero, pool: str, change: int, override: str) -> str:
    """Taking back what was already spent needs an override, and leaves a debt."""
    left = pending.balance(hero.id, pool) + change
    if change >= 0 or left >= 0:
        return ""
    owed = priced(pending.rules, -left, pool)
    if not override.strip():
        has = shortfall(hero.name, left - change, -change)
        remedy = "Undo or refund a purchase first, or give an override to leave a debt."
        raise Refusal(
            "too-little",
            f"{hero.name} cannot lose {priced(pending.rules, -change, pool)}: {has}. {remedy}",
        )
    pending.notices.append(f"{hero.name} owes {owed}, and can spend none until that is earned off.")
    return Waiver.DEBT


def spend(pending: PendingAction, name: str, amount: int, pool: str = "") -> None:
    pending.begin("spend")
    hero, rules = pending.hero(name), pending.rules
    pool = rules.find_pool(pool)
    amounts.positive(amount, "A spend", "To give points, make an award.")
    pending.need_note("what it was spent on")
    doing = f"spend {priced(rules, amount, pool)}"
    check_may_spend(pending, hero, pool, doing)
    has = pending.sheet(hero).balance(pool)
    if has < amount:
        short = shortfall(hero.name, has, amount)
        raise Refusal("too-little", f"{hero.name} cannot {doing}: {short}. Earn more first.")
    pending.next_row()
    pending.add("spend", hero=hero.id, pool=pool, bucket=Bucket.SPENT, amount=-amount)
    pending.lines.append(
        f"{hero.name} spends {priced(rules, amount, pool)}, and has {amounts.shown(has - amount)} left."
    )


def check_may_spend(pending: PendingAction, hero: Hero, pool: str, doing: str) -> None:
    """Creation points are not spent in play, nor the main pool in a creation that has points of its own."""
    check_present(hero, doing)
    budgets = [key for key, rule in pending.rules.book.pools.items() if rule.creation]
    if (budgets and pool == pending.rules.main_pool) if hero.creating else pool in budgets:
        raise Refusal(
            "wrong-pool",
            f"{hero.name} cannot {doing} {'in creation' if hero.creating else 'in play'}.",
        )
