"""Amending: a correction appended to its target, which checks only the net change."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.campaign import awards
from tracker.campaign.heroes import check_present
from tracker.campaign.pending import PendingAction
from tracker.campaign.summaries import about, summary
from tracker.campaign.undo import read_ref
from tracker.model import amounts, dates
from tracker.model.entries import Entry, amended
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import AMOUNT_KINDS, Bucket, Waiver
from tracker.model.text import clean_note, listing
from tracker.rules.notation import priced, shortfall


class Correction(NamedTuple):
    """None leaves a thing as it is."""

    hero: str | None = None
    amount: int | None = None
    note: str | None = None
    date: str | None = None
    story_date: str | None = None
    private: bool | None = None
    override: str = ""


def amend(pending: PendingAction, ref: str, asked: Correction) -> None:
    pending.begin("amend")
    action, row = read_ref(pending.snapshot, ref)
    ref, reason = action.ref(row), clean_note(asked.override, "reason")
    if asked == Correction(override=asked.override):
        raise Misuse("Say what to change: the hero, amount, note or date.")
    if action.kind in ("undo", "redo", "amend"):
        raise Refusal(
            "not-amendable",
            f"Action {action.number} is itself a correction. Amend what it corrects, or undo it.",
        )
    if action.kind == "import" and row is None:
        raise Refusal(
            "needs-row", f"An import is amended a row at a time, as in {action.number}.1."
        )
    targets = pending.snapshot.settled(pending.snapshot.ledger.in_force(action, row))
    if not targets:
        raise Refusal("already-undone", f"Action {ref} is undone, so there is nothing to amend.")
    targets, moved_to = _whose(pending, ref, targets, asked)
    shares = [entry for entry in targets if entry.kind == "award"]
    if (
        asked.amount is not None
        and shares[1:]
        and (about(action).get("split") or len({e.amount for e in shares}) > 1)
    ):
        remedy = f"Name one of {_rows(pending, shares)}; or undo it, and award again."
        raise Refusal("needs-row", f"Action {ref} was not the same amount for each. {remedy}")
    new_amounts = (
        {} if asked.amount is None else _new_amounts(pending, ref, targets, asked.amount, reason)
    )
    wording = _wording(asked)
    for target in targets:
        now = wording | ({"amount": new_amounts[target.id]} if target.id in new_amounts else {})
        _correct(pending, target, now | ({"hero": moved_to} if moved_to else {}), reason)
    if not pending.entries:
        raise Refusal("no-change", f"Action {ref} already says that.")
    pending.about["of"] = ref
    pending.lines.append(f"Action {ref} is amended: {summary(pending.snapshot, pending.entries)}.")
    if new_amounts or moved_to:
        pending.lines.append(
            f"It now reads: {summary(pending.snapshot, amended([*targets, *pending.entries]))}."
        )
    awards.convert(pending, targets[0].filing)


def _wording(asked: Correction) -> dict[str, Any]:
    given = {
        "note": asked.note and clean_note(asked.note),
        "date": asked.date and dates.parse(asked.date),
        "story_date": asked.story_date and clean_note(asked.story_date, "story date"),
        "private": None if asked.private is None else int(asked.private),
    }
    return {key: value for key, value in given.items() if value is not None}


def _whose(
    pending: PendingAction, ref: str, targets: list[Entry], asked: Correction
) -> tuple[list[Entry], int]:
    """The entries meant, and the hero that they move to. Naming one of several heroes picks that hero's share."""
    if asked.hero is None:
        return targets, 0
    hero = pending.hero(asked.hero)
    if own := [entry for entry in targets if entry.hero == hero.id]:
        return own, 0
    movable = [entry for entry in targets if entry.kind in ("award", "adjust", "spend")]
    if not movable:
        remedy = f"Undo it, and enter it again for {hero.name}."
        raise Refusal(
            "not-amendable",
            f"Only an award, an adjustment or a named spend moves to another hero. {remedy}",
        )
    if len(movable) > 1:
        raise Refusal(
            "needs-row",
            f"Action {ref} has several shares. Name the one that moves: {_rows(pending, movable)}.",
        )
    awards.check_joined(pending, hero, movable[0].filing)
    if movable[0].kind == "spend":
        awards.check_may_spend(pending, hero, movable[0].pool, "take over that spend")
    elif not any(left > movable[0].id for _, left in hero.spans):
        check_present(hero, "take over that award")
    return movable, hero.id


def _rows(pending: PendingAction, entries: Sequence[Entry]) -> str:
    return listing(
        (
            f"{entry.action}.{entry.row} ({pending.snapshot.hero_name(entry.hero)})"
            for entry in entries
        ),
        "or",
    )


def _new_amounts(
    pending: PendingAction, ref: str, targets: Sequence[Entry], amount: int, reason: str
) -> dict[int, int]:
    amounts.bounded(amount)
    plain = [
        e
        for e in targets
        if e.kind in AMOUNT_KINDS and (e.kind != "start" or e.pool == pending.rules.main_pool)
    ]
    if any(entry.kind == "bequest" for entry in targets):
        raise Refusal(
            "not-amendable", "An inheritance is the whole balance. Make an adjustment instead."
        )
    if plain:
        if plain[0].kind == "spend":
            return {
                entry.id: -amounts.positive(abs(amount), "A spend", "Undo it instead.")
                for entry in plain
            }
        if plain[0].kind != "adjust" or not amount:
            amounts.positive(amount, "The amount", "Undo it instead.")
        return {entry.id: amount for entry in plain}
    steps = [
        entry
        for entry in targets
        if entry.kind == "buy" and (entry.amount or not entry.facts["item"].count("/"))
    ]
    if len({entry.pool for entry in steps}) != 1:
        raise Refusal(
            "not-amendable",
            f"Action {ref} has no one amount to change. Make an adjustment, or undo it.",
        )
    if not reason:
        raise Refusal(
            "own-price",
            "Changing what was paid makes a special price. Give an override, with the reason.",
        )
    sheet = pending.sheet(pending.heroes[steps[0].hero])
    for entry in steps:
        if not any(
            step.entry == entry.id for step in sheet.held.stacks.get(entry.facts["item"], ())
        ):
            raise Refusal(
                "refunded",
                f"Part of action {ref} has been refunded at its old price. Undo the refund first.",
            )
    whole = abs(amount) if sum(entry.amount for entry in steps) > 0 else -abs(amount)
    return {
        entry.id: share
        for entry, share in zip(steps, amounts.spread(whole, len(steps)), strict=True)
    }


def _correct(pending: PendingAction, target: Entry, asked: dict[str, Any], reason: str) -> None:
    if not (now := {key: value for key, value in asked.items() if value != getattr(target, key)}):
        return
    facts = {"was": {key: getattr(target, key) for key in now}, "now": now}
    after = target._replace(**now)
    legs = {target.hero: -target.amount}
    legs[after.hero] = legs.get(after.hero, 0) + after.amount
    pending.next_row()
    for hero, change in legs.items():
        waived = Waiver.SPECIAL_PRICE if target.kind == "buy" and change else ""
        if change < 0 and target.bucket == Bucket.SPENT:
            _check_funds(pending, hero, target.pool, -change)
        elif change < 0:
            waived = awards.debt_waiver(pending, pending.heroes[hero], target.pool, change, reason)
        pending.add(
            "amend",
            facts,
            hero=hero,
            pool=target.pool,
            bucket=target.bucket,
            amount=change,
            filing=target.filing,
            amends=target.id,
            waived=waived,
            reason=reason,
        )


def _check_funds(pending: PendingAction, hero: int, pool: str, more: int) -> None:
    sheet = pending.sheet(pending.heroes[hero])
    if (has := sheet.balance(pool)) < more:
        short = shortfall(sheet.hero.name, has, more)
        raise Refusal(
            "too-little",
            f"That costs {priced(pending.rules, more, pool)} more, and {short}. Earn more first.",
        )
