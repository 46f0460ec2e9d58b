"""Points that come and go with no award and no purchase: adjustments and named spends."""

from tracker.campaign.awards import Shares, award, earned_pool
from tracker.campaign.conversions import convert, convert_back
from tracker.campaign.heroes import check_present
from tracker.campaign.levelling import check_levels_kept
from tracker.campaign.occasions import Occasion, check_joined
from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.entries import Filing
from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.heroes import Hero
from tracker.model.kinds import ActionKind, Bucket, EntryKind, Waiver
from tracker.model.text import clean_note, sentence
from tracker.rules.notation import floor_text, priced, shortfall
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet


def adjust(
    pending: PendingAction,
    name: str,
    amount: int,
    pool: str = "",
    override: str = "",
    when: Occasion | None = None,
) -> None:
    pending.begin(ActionKind.ADJUST)
    hero = pending.hero(name)
    pool = earned_pool(pending, pool)
    filing = when.filing if when else pending.filing
    pending.need_note("why")
    check_joined(pending.snapshot, hero, filing)
    if not amounts.bounded(amount):
        raise Refusal(
            "bad-amount", "An adjustment of 0 changes nothing. Give a number such as 2 or -2."
        )
    pending.next_row()
    pending.add(
        EntryKind.ADJUST,
        hero=hero.id,
        pool=pool,
        bucket=Bucket.AWARDED,
        amount=amount,
        filing=filing,
    )
    settle(pending, filing, clean_note(override, "reason"))
    now = priced(pending.rules, pending.balance(hero.id, pool), pool)
    pending.lines.insert(0, f"{hero.name} is adjusted by {amounts.signed(amount)}, and has {now}.")


def settle(pending: PendingAction, filing: Filing, reason: str) -> None:
    """After earnings have changed: converts either way, and allows a debt only for a reason."""
    convert_back(pending, filing)
    for place, entry in enumerate(pending.entries):
        takes_back = entry.amount < 0 and entry.bucket != Bucket.SPENT
        if takes_back and _deepens_debt(pending, entry.hero, entry.pool):
            _check_debt(pending, pending.heroes[entry.hero], entry.pool, reason)
            pending.entries[place] = entry._replace(waived=Waiver.DEBT.value, reason=reason)
    convert(pending, filing)
    check_levels_kept(pending, reason)


def _deepens_debt(pending: PendingAction, hero: int, pool: str) -> bool:
    return pending.moved[hero, pool] < 0 and pending.balance(hero, pool) < 0


def _check_debt(pending: PendingAction, hero: Hero, pool: str, reason: str) -> None:
    left = pending.balance(hero.id, pool)
    lost = -pending.moved[hero.id, pool]
    if not reason:
        has = shortfall(hero.name, left + lost, lost)
        raise Refusal(
            "too-little",
            f"{hero.name} cannot lose {priced(pending.rules, lost, pool)}: {has}. "
            "Undo or refund a purchase first.",
            Remedy(Field.OVERRIDE, "To leave a debt, give a reason with"),
        )
    owed = priced(pending.rules, -left, pool)
    pending.notices.append(f"{hero.name} owes {owed}, and can spend none until that is earned off.")


def spend(pending: PendingAction, name: str, amount: int, pool: str = "") -> None:
    pending.begin(ActionKind.SPEND)
    hero = pending.hero(name)
    pool = pending.rules.find_pool(pool)
    amounts.positive(amount, "A spend", "To give points, make an award.")
    pending.need_note("what it was spent on")
    size = priced(pending.rules, amount, pool)
    check_may_spend(pending, hero, pool, f"spend {size}")
    sheet = pending.sheet(hero)
    has = sheet.balance(pool)
    if why := why_unaffordable(sheet, pool, amount, left=has - amount):
        raise Refusal("too-little", f"{hero.name} cannot spend {size}: {why}")
    pending.next_row()
    pending.add(EntryKind.SPEND, hero=hero.id, pool=pool, bucket=Bucket.SPENT, amount=-amount)
    pending.lines.append(f"{hero.name} spends {size}, and has {amounts.shown(has - amount)} left.")


def why_unaffordable(sheet: Sheet, pool: str, cost: int, left: int) -> str:
    """The end of a sentence, or nothing if it can be paid."""
    floor = sheet.rules.floor(pool)
    if left >= floor:
        return ""
    if floor:
        return f"{floor_text(sheet.rules, pool)}."
    return f"{shortfall(sheet.hero.name, left + cost, cost)}. Earn more first."


def nudge(pending: PendingAction, name: str, pool: str, up: bool) -> None:
    """One more or one fewer of a small pool, such as story chips, with no note to type."""
    if up:
        award(pending, Shares(amounts.POINT, to=[name], pool=pool))
    else:
        pending.meta = pending.meta._replace(note=pending.meta.note or "Spent at the table")
        spend(pending, name, amounts.POINT, pool)


def check_may_spend(pending: PendingAction, hero: Hero, pool: str, doing: str) -> None:
    """Creation points are not spent in play, nor the main pool in a creation that has its own."""
    check_present(hero, doing)
    check_can_be_spent(pending.rules, pool)
    budgets = [key for key, rule in pending.rules.book.pools.items() if rule.creation]
    if hero.creating and budgets and pool == pending.rules.main_pool:
        raise Refusal("wrong-pool", f"{hero.name} cannot {doing} in creation.")
    if not hero.creating and pool in budgets:
        raise Refusal("wrong-pool", f"{hero.name} cannot {doing} in play.")


def check_can_be_spent(rules: Ruleset, pool: str) -> None:
    if rules.book.pools[pool].total:
        name = rules.pool_name(pool)
        raise Refusal("running-total", f"{sentence(name)} is a running total, and is never spent.")
