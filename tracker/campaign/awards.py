"""Points coming in and going out without a purchase: awards, adjustments and named spends."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tracker.campaign.books import Books
from tracker.campaign.heroes import check_present
from tracker.campaign.pen import Pen
from tracker.model import amounts
from tracker.model.entries import AWARDED, CONVERTED, DEBT, SPENT, Filing
from tracker.model.errors import Misuse, Refusal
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


def occasion(books: Books, arc: str | None = None, session: int | None = None) -> Occasion:
    """An earlier arc or game session if one is named; otherwise now."""
    chosen = None if arc is None else books.arc(arc)
    if session is not None:
        played = books.session(session)
        if chosen and chosen.id != played.arc:
            raise Refusal("wrong-arc", f"Game session {session} is not in {chosen.title}. Name only one of the two.")
        if played.filing != books.filing or (books.latest_arc and books.latest_arc.closed):
            later = [other.id for other in books.sessions.values() if other.id > played.id]
            end = min([*later, books.arcs[played.arc].end if played.arc in books.arcs else books.head.last + 1])
            away = {hero.id: "not in play then" for hero in books.heroes.values() if not hero.played(played.id, end)}
            return Occasion(played.filing, dict.fromkeys(played.absent, f"absent from session {session}") | away)
    elif chosen and chosen.closed:
        return whole_arc(books, chosen)
    left_out: dict[int, str] = {}
    if (latest := books.sessions.get(books.filing.session)) and (books.open_arc or not books.arcs):
        left_out = dict.fromkeys(latest.absent, f"absent from session {latest.number}")
    standing = {hero.id: _standing(hero) for hero in books.heroes.values() if hero.status != "active"}
    return Occasion(books.filing, left_out | standing)


def whole_arc(books: Books, arc: Arc) -> Occasion:
    away = (hero for hero in books.heroes.values() if not hero.played(arc.id, arc.end))
    why = {hero.id: "not in play in that arc" if hero.status == "active" else _standing(hero) for hero in away}
    return Occasion(books.end_of(arc.id), why)


def _standing(hero: Hero) -> str:
    return "still in creation" if hero.creating else hero.status


def award(pen: Pen, shares: Shares, when: Occasion | None = None) -> None:
    pen.begin("award")
    when, pool = when or occasion(pen.books), earned_pool(pen, shares.pool)
    own = {
        pen.hero(name).id: amounts.positive(n, "A share", "Leave the hero out instead.")
        for name, n in shares.own.items()
    }
    getting, left_out = _recipients(pen, shares, own, when)
    if len(getting) > 1:
        pen.books.read_all_sums()
    given = _divide(pen, shares, [hero for hero in getting if hero.id not in own], sum(own.values()), pool) | own
    for hero in getting:
        if given[hero.id]:
            pen.next_row()
            pen.add("award", hero=hero.id, pool=pool, bucket=AWARDED, amount=given[hero.id], filing=when.filing)
        else:
            left_out[hero.id] = "the split left nothing for them"
    getting = [hero for hero in getting if given[hero.id]]
    pen.lines.append(awarded_text(pen.books, [(hero.id, pool, given[hero.id]) for hero in getting]) + ".")
    convert(pen, when.filing)
    pen.lines.append("Now: " + listing(f"{h.name} {amounts.shown(pen.balance(h.id, pool))}" for h in getting) + ".")
    for why in dict.fromkeys(left_out.values()):
        names = (pen.heroes[hero].name for hero, reason in left_out.items() if reason == why)
        pen.notices.append(f"Left out: {listing(names, most=40)} ({why}).")
    pen.data["awards"] = [
        {"name": h.name, "amount": amounts.number(given[h.id]), "balance": amounts.number(pen.balance(h.id, pool))}
        for h in getting
    ]
    pen.data["left_out"] = [{"name": pen.heroes[hero].name, "why": why} for hero, why in left_out.items()]


def awarded_text(books: Books, given: Sequence[tuple[int, str, int]]) -> str:
    """From the hero, pool and amount of each share."""
    by_share: dict[tuple[int, str], list[str]] = {}
    for hero, pool, amount in given:
        by_share.setdefault((amount, pool), []).append(books.hero_name(hero))
    each = (
        f"{priced(books.rules, *share)}{' each' * (len(to) > 1)} to {listing(to)}" for share, to in by_share.items()
    )
    return "Awarded " + "; ".join(each)


def _recipients(pen: Pen, shares: Shares, own: Mapping[int, int], when: Occasion) -> tuple[list[Hero], dict[int, str]]:
    named = {pen.hero(name).id for name in shares.to}
    excepted = {pen.hero(name).id for name in shares.without}
    for hero in (pen.heroes[key] for key in named | own.keys()):
        if hero.id in excepted:
            raise Misuse(f"{hero.name} is both named and left out. Choose one.")
        check_joined(pen, hero, when.filing)
        if hero.id in when.left_out and (when.filing == pen.books.filing or not hero.spans):
            check_present(hero, "be awarded anything")
    if named or shares.amount is None:
        left_out = {h.id: "not named" for h in pen.heroes.values() if h.id not in named and not h.retired}
        listed = named
    else:
        left_out = {hero: why for hero, why in when.left_out.items() if hero in pen.heroes}
        listed = pen.heroes.keys() - left_out.keys()
    left_out = {hero: why for hero, why in left_out.items() if hero not in own} | dict.fromkeys(excepted, "excepted")
    getting = [
        hero for hero in pen.heroes.values() if (hero.id in listed or hero.id in own) and hero.id not in excepted
    ]
    if not getting:
        why = listing(f"{pen.heroes[hero].name} ({reason})" for hero, reason in left_out.items())
        raise Refusal(
            "no-heroes", "There is no one to award. " + (f"Left out: {why}. Name a hero." if why else "Add a hero.")
        )
    return getting, left_out


def check_joined(pen: Pen, hero: Hero, filing: Filing) -> None:
    if filing < pen.books.filing and filing < pen.books.ledger.fetch([hero.id])[0].filing:
        raise Refusal("not-joined", f"{hero.name} had not joined by then. File it under a later arc or game session.")


def _divide(pen: Pen, shares: Shares, heroes: list[Hero], set_aside: int, pool: str) -> dict[int, int]:
    if shares.amount is None:
        return {}
    amounts.positive(shares.amount, "An award", "To take points back, make an adjustment.")
    if not shares.split:
        return {hero.id: shares.amount for hero in heroes}
    pot, pen.about["split"] = shares.amount - set_aside, True
    if pot < 0 or bool(pot) != bool(heroes):
        raise Refusal("bad-amount", f"The named shares come to {amounts.shown(set_aside)}, which cannot be split from "
                      f"{amounts.shown(shares.amount)}. Change them, or the total.")  # fmt: skip
    each, over = divmod(pot, amounts.POINT * len(heroes) or 1)
    given, lucky = {hero.id: each * amounts.POINT for hero in heroes}, []
    for hero in sorted(heroes, key=lambda hero: pen.books.totals(hero, pool).earned):
        if extra := min(over, amounts.POINT):
            given[hero.id] += extra
            over -= extra
            lucky.append(hero.name)
    if lucky:
        pen.notices.append(f"What was left over from the split goes to {listing(lucky)}, who had earned least.")
    return given


def earned_pool(pen: Pen, name: str) -> str:
    pool = pen.rules.find_pool(name)
    if pen.rules.book.pools[pool].allowance:
        remedy = "To give something outside the budget, grant it."
        raise Refusal("allowance", f"The rules set the size of {pen.rules.pool_name(pool)}. {remedy}")
    return pool


def convert(pen: Pen, filing: Filing) -> None:
    """Turns whole lots of whatever this action raised into the pool that they make, and so on upward."""
    pools = pen.rules.book.pools
    raised = [key for key, change in pen.moved.items() if change > 0]
    for hero, pool in raised:
        rule = pools[pool].converts if pool in pools else None
        if rule and (lots := pen.balance(hero, pool) // (rule.rate * amounts.POINT) * amounts.POINT) > 0:
            pen.next_row()
            for side, amount in ((pool, -lots * rule.rate), (rule.to, lots)):
                pen.add("convert", hero=hero, pool=side, bucket=CONVERTED, amount=amount, filing=filing)
            turned = f"{priced(pen.rules, lots * rule.rate, pool)} into {priced(pen.rules, lots, rule.to)}"
            pen.lines.append(f"{pen.heroes[hero].name} turns {turned}.")
            raised.append((hero, rule.to))


def adjust(pen: Pen, name: str, amount: int, pool: str = "", override: str = "", when: Occasion | None = None) -> None:
    pen.begin("adjust")
    hero, pool, filing = pen.hero(name), earned_pool(pen, pool), when.filing if when else pen.filing
    pen.need_note("why")
    check_joined(pen, hero, filing)
    if not amounts.bounded(amount):
        raise Refusal("bad-amount", "An adjustment of 0 changes nothing. Give a number such as 2 or -2.")
    waived = debt_waiver(pen, hero, pool, amount, override)
    pen.next_row()
    reason = clean_note(override, "reason")
    pen.add(
        "adjust", hero=hero.id, pool=pool, bucket=AWARDED, amount=amount, filing=filing, waived=waived, reason=reason
    )
    convert(pen, filing)
    now = priced(pen.rules, pen.balance(hero.id, pool), pool)
    pen.lines.insert(0, f"{hero.name} is adjusted by {amounts.signed(amount)}, and has {now}.")


def debt_waiver(pen: Pen, hero: Hero, pool: str, change: int, override: str) -> str:
    """Taking back what was already spent needs an override, and leaves a debt."""
    left = pen.balance(hero.id, pool) + change
    if change >= 0 or left >= 0:
        return ""
    owed = priced(pen.rules, -left, pool)
    if not override.strip():
        has = shortfall(hero.name, left - change, -change)
        remedy = "Undo or refund a purchase first, or give an override to leave a debt."
        raise Refusal("too-little", f"{hero.name} cannot lose {priced(pen.rules, -change, pool)}: {has}. {remedy}")
    pen.notices.append(f"{hero.name} owes {owed}, and can spend none until that is earned off.")
    return DEBT


def spend(pen: Pen, name: str, amount: int, pool: str = "") -> None:
    pen.begin("spend")
    hero, rules = pen.hero(name), pen.rules
    pool = rules.find_pool(pool)
    amounts.positive(amount, "A spend", "To give points, make an award.")
    pen.need_note("what it was spent on")
    doing = f"spend {priced(rules, amount, pool)}"
    check_may_spend(pen, hero, pool, doing)
    has = pen.sheet(hero).balance(pool)
    if has < amount:
        short = shortfall(hero.name, has, amount)
        raise Refusal("too-little", f"{hero.name} cannot {doing}: {short}. Earn more first.")
    pen.next_row()
    pen.add("spend", hero=hero.id, pool=pool, bucket=SPENT, amount=-amount)
    pen.lines.append(f"{hero.name} spends {priced(rules, amount, pool)}, and has {amounts.shown(has - amount)} left.")


def check_may_spend(pen: Pen, hero: Hero, pool: str, doing: str) -> None:
    """Creation points are not spent in play, nor the main pool in a creation that has points of its own."""
    check_present(hero, doing)
    budgets = [key for key, rule in pen.rules.book.pools.items() if rule.creation]
    if (budgets and pool == pen.rules.main_pool) if hero.creating else pool in budgets:
        raise Refusal("wrong-pool", f"{hero.name} cannot {doing} {'in creation' if hero.creating else 'in play'}.")
