"""Amending: a correction appended to its target, which checks only the net change."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.campaign import adjustments
from tracker.campaign.heroes import check_present
from tracker.campaign.occasions import check_joined, filing_of
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import of_kind
from tracker.campaign.summaries import summary
from tracker.campaign.undo import read_ref
from tracker.model import amounts, dates, payloads
from tracker.model.entries import Action, Entry, Filing, amended
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.heroes import Hero
from tracker.model.holdings import step_of
from tracker.model.kinds import (
    AMOUNT_KINDS,
    ARC_KINDS,
    SESSION_KINDS,
    SETTING_KINDS,
    ActionKind,
    Bucket,
    EntryKind,
    Waiver,
)
from tracker.model.payloads import Columns
from tracker.model.text import clean_note, listing
from tracker.rules import limits
from tracker.rules.breach import PER_ARC
from tracker.rules.notation import priced
from tracker.rules.prices import gives_points

_CORRECTIONS = (ActionKind.UNDO, ActionKind.REDO, ActionKind.AMEND)


_NEVER_REFILED = (*ARC_KINDS, *SESSION_KINDS, *SETTING_KINDS)


class Correction(NamedTuple):
    """None leaves a thing as it is."""

    hero: str | None = None
    amount: int | None = None
    note: str | None = None
    date: str | None = None
    story_date: str | None = None
    private: bool | None = None
    override: str = ""
    arc: str | None = None
    session: int | None = None


def amend(pending: PendingAction, ref: str, asked: Correction) -> None:
    pending.begin(ActionKind.AMEND)
    snapshot = pending.snapshot
    action, row = read_ref(snapshot, ref)
    ref = action.ref(row)
    reason = clean_note(asked.override, "reason")
    _check_amendable(action, row, asked)
    standing = snapshot.settled(snapshot.ledger.in_force(action, row))
    if not standing and not asked.private:
        raise Refusal("already-undone", f"Action {ref} is undone, so there is nothing to amend.")
    if asked.amount is not None:
        _check_has_amount(standing)
    targets, moved_to = _whose(pending, ref, standing, asked.hero)
    new_amounts = {}
    if asked.amount is not None:
        new_amounts = _new_amounts(pending, action, ref, targets, asked.amount, reason)
    filings = _new_filings(pending, targets, asked, moved_to, reason)
    wording = _wording(asked)
    for target in targets:
        changes = {"amount": new_amounts.get(target.id), "hero": moved_to}
        if target.id in filings:
            changes |= filings[target.id]._asdict()
        now = wording.model_copy(update=changes)
        _correct(pending, target, _differing(target, now), reason)
    if asked.hero is None or moved_to:
        # An undone row can come back, and must not bring the old wording with it.
        for target in _undone_rows(pending, action, row, standing):
            _correct(pending, target, wording, reason)
    if not pending.entries:
        raise Refusal("no-change", f"Action {ref} already says that.")
    pending.about = payloads.About(of=ref)
    pending.lines.append(f"Action {ref} is amended: {summary(snapshot, pending.entries)}.")
    if new_amounts or moved_to:
        _check_funds(pending, targets)
        now_reads = summary(snapshot, amended([*targets, *pending.entries]))
        pending.lines.append(f"It now reads: {now_reads}.")
        adjustments.settle(pending, targets[0].filing, reason)


def _check_amendable(action: Action, row: int | None, asked: Correction) -> None:
    if asked == Correction(override=asked.override):
        raise Misuse("Say what to change: the hero, amount, note, date, arc or game session.")
    if action.kind in _CORRECTIONS:
        raise Refusal(
            "not-amendable",
            f"Action {action.number} is itself a correction. Amend what it corrects, or undo it.",
        )
    if action.kind == ActionKind.IMPORT and row is None:
        raise Refusal(
            "needs-row", f"An import is amended a row at a time, as in {action.number}.1."
        )


def _check_has_amount(standing: Sequence[Entry]) -> None:
    if of_kind(standing, EntryKind.BEQUEST):
        raise Refusal(
            "not-amendable", "An inheritance is the whole balance. Make an adjustment instead."
        )


def _undone_rows(
    pending: PendingAction, action: Action, row: int | None, standing: Sequence[Entry]
) -> list[Entry]:
    if row is not None and standing:
        return []
    stands = {entry.id for entry in standing}
    undone = [
        entry
        for entry in pending.snapshot.ledger.entries(action.first, action.last)
        if entry.id not in stands and row in (None, entry.row)
    ]
    return pending.snapshot.settled(undone)


def _wording(asked: Correction) -> Columns:
    return Columns(
        note=None if asked.note is None else clean_note(asked.note),
        date=dates.parse(asked.date) if asked.date else None,
        story_date=None if asked.story_date is None else clean_note(asked.story_date, "story date"),
        private=None if asked.private is None else int(asked.private),
    )


def _whose(
    pending: PendingAction, ref: str, standing: list[Entry], name: str | None
) -> tuple[list[Entry], int | None]:
    """The entries meant, and the hero that they move to.

    Naming one of several heroes picks that hero's share.
    """
    if name is None:
        return standing, None
    hero = pending.hero(name)
    if own := [entry for entry in standing if entry.hero == hero.id]:
        return own, None
    movable = of_kind(standing, EntryKind.AWARD, EntryKind.ADJUST, EntryKind.SPEND)
    if not movable:
        raise Refusal(
            "not-amendable",
            "Only an award, an adjustment or a named spend moves to another hero. "
            f"Undo it, and enter it again for {hero.name}.",
        )
    if len(movable) > 1:
        raise Refusal(
            "needs-row",
            f"Action {ref} has several shares. Name the one that moves: {_rows(pending, movable)}.",
        )
    _check_may_take_over(pending, hero, movable[0])
    return movable, hero.id


def _check_may_take_over(pending: PendingAction, hero: Hero, entry: Entry) -> None:
    check_joined(pending.snapshot, hero, entry.filing)
    if entry.kind == EntryKind.SPEND:
        adjustments.check_may_spend(pending, hero, entry.pool, "take over that spend")
    elif not any(left > entry.id for _, left in hero.spans):
        check_present(hero, "take over that award")


def _rows(pending: PendingAction, entries: Sequence[Entry]) -> str:
    name = pending.snapshot.hero_name
    return listing((f"{entry.action}.{entry.row} ({name(entry.hero)})" for entry in entries), "or")


def _new_filings(
    pending: PendingAction,
    targets: Sequence[Entry],
    asked: Correction,
    moved_to: int | None,
    reason: str,
) -> dict[int, Filing]:
    """By entry."""
    if asked.arc is None and asked.session is None:
        return {}
    filing = filing_of(pending.snapshot, asked.arc, asked.session)
    movable = [entry for entry in targets if entry.kind not in _NEVER_REFILED]
    if not movable:
        raise Refusal(
            "not-amendable",
            "Arcs, game sessions and rules are not filed elsewhere. An arc can be reordered.",
        )
    joining = {entry.hero for entry in of_kind(movable, EntryKind.HERO)}
    for hero in {moved_to or entry.hero for entry in movable} - joining - {0}:
        check_joined(pending.snapshot, pending.heroes[hero], filing)
    if not reason:
        _check_raises_per_arc(pending, of_kind(movable, EntryKind.BUY), filing.arc)
    return {entry.id: filing for entry in movable}


def _check_raises_per_arc(pending: PendingAction, bought: Sequence[Entry], arc: int) -> None:
    for entry in bought:
        sheet = pending.sheet(pending.heroes[entry.hero]).copy()
        sheet.arc = arc
        step = step_of(entry)
        breaches = limits.step_breaches(sheet, step) if entry.arc != arc else ()
        for breach in breaches:
            if breach.code == PER_ARC:
                raise Refusal(
                    breach.code,
                    f"{pending.rules.name(step.item)} cannot be filed there: {breach.why}.",
                    Remedy(Field.OVERRIDE, "To waive that, give a reason with"),
                )


def _new_amounts(
    pending: PendingAction,
    action: Action,
    ref: str,
    targets: Sequence[Entry],
    amount: int,
    reason: str,
) -> dict[int, int]:
    """By entry."""
    amounts.bounded(amount)
    shares = of_kind(targets, EntryKind.AWARD)
    unequal = action.details.split or len({share.amount for share in shares}) > 1
    if len(shares) > 1 and unequal:
        raise Refusal(
            "needs-row",
            f"Action {ref} was not the same amount for each. "
            f"Name one of {_rows(pending, shares)}; or undo it, and award again.",
        )
    plain = [
        entry
        for entry in of_kind(targets, *AMOUNT_KINDS)
        if entry.kind != EntryKind.START or entry.pool == pending.rules.main_pool
    ]
    if plain:
        return {entry.id: _signed(entry, amount) for entry in plain}
    return _new_prices(pending, ref, targets, amount, reason)


def _signed(entry: Entry, amount: int) -> int:
    if entry.kind == EntryKind.SPEND:
        return -amounts.positive(abs(amount), "A spend", "Undo it instead.")
    if entry.kind == EntryKind.ADJUST and amount:
        return amount
    return amounts.positive(amount, "The amount", "Undo it instead.")


def _new_prices(
    pending: PendingAction, ref: str, targets: Sequence[Entry], price: int, reason: str
) -> dict[int, int]:
    # A part that came free with its parent stays free.
    paid = [
        entry
        for entry in of_kind(targets, EntryKind.BUY)
        if entry.amount or not step_of(entry).item.parent
    ]
    if len({entry.pool for entry in paid}) != 1:
        raise Refusal(
            "not-amendable",
            f"Action {ref} has no one amount to change. Make an adjustment, or undo it.",
        )
    if not reason:
        raise Refusal(
            "own-price",
            "Changing what was paid makes a special price.",
            Remedy(Field.OVERRIDE, "Give the reason with"),
        )
    stacks = pending.sheet(pending.heroes[paid[0].hero]).held.stacks
    held = {step.entry for stack in stacks.values() for step in stack}
    if any(entry.id not in held for entry in paid):
        raise Refusal(
            "refunded",
            f"Part of action {ref} has been refunded at its old price. Undo the refund first.",
        )
    net = sum(entry.amount for entry in paid)
    gave_points = net > 0 if net else all(gives_points(pending.rules, step_of(it)) for it in paid)
    whole = abs(price) if gave_points else -abs(price)
    shares = amounts.spread(whole, len(paid))
    return {entry.id: share for entry, share in zip(paid, shares, strict=True)}


def _differing(target: Entry, asked: Columns) -> Columns:
    given = asked.given()
    return Columns(**{key: given[key] for key in given if given[key] != getattr(target, key)})


def _correct(pending: PendingAction, target: Entry, asked: Columns, reason: str) -> None:
    """One row. Where the hero or the filing changes, it has two entries: out, and then in."""
    now = asked.given()
    if not now:
        return
    was = {key: getattr(target, key) for key in now}
    amendment = payloads.Amendment(was=Columns(**was), now=asked)
    after = target._replace(**now)
    changes = {(target.hero, target.filing): -target.amount}
    destination = (after.hero, after.filing)
    changes[destination] = changes.get(destination, 0) + after.amount
    repriced = target.kind == EntryKind.BUY and after.amount != target.amount
    pending.next_row()
    for (hero, filing), change in changes.items():
        pending.add(
            EntryKind.AMEND,
            amendment,
            hero=hero,
            pool=target.pool,
            bucket=target.bucket,
            amount=change,
            filing=filing,
            amends=target.id,
            waived=Waiver.SPECIAL_PRICE if repriced else "",
            reason=reason,
        )


def _check_funds(pending: PendingAction, targets: Sequence[Entry]) -> None:
    """Of the net change to what was spent."""
    pools = {target.pool for target in targets if target.bucket == Bucket.SPENT}
    for (key, pool), moved in pending.moved.items():
        more = pending.earned.get((key, pool), 0) - moved
        if pool not in pools or more <= 0:
            continue
        sheet = pending.sheet(pending.heroes[key])
        if why := adjustments.why_unaffordable(sheet, pool, more, left=sheet.balance(pool)):
            cost = priced(pending.rules, more, pool)
            raise Refusal("too-little", f"That costs {cost} more, and {why}")
