"""Amending: a correction appended to its target, which checks only the net change."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.campaign import awards
from tracker.campaign.pen import Pen
from tracker.campaign.summaries import summary
from tracker.campaign.undo import read_ref
from tracker.model import amounts, dates
from tracker.model.entries import AMOUNT_KINDS, SPENT, Entry
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import clean_note, listing
from tracker.rules.notation import priced
from tracker.rules.quote import SPECIAL_PRICE


class Correction(NamedTuple):
    """None leaves a thing as it is."""

    hero: str | None = None
    amount: int | None = None
    note: str | None = None
    date: str | None = None
    story_date: str | None = None
    private: bool | None = None
    override: str = ""


def amend(pen: Pen, ref: str, asked: Correction) -> None:
    pen.begin("amend")
    action, row = read_ref(pen.books, ref)
    ref, reason = f"{action.number}" if row is None else f"{action.number}.{row}", clean_note(asked.override, "reason")
    if asked == Correction(override=asked.override):
        raise Misuse("Say what to change: the hero, amount, note or date.")
    if action.kind in ("undo", "redo", "amend"):
        raise Refusal(
            "not-amendable", f"Action {action.number} is itself a correction. Amend what it corrects, or undo it."
        )
    if action.kind == "import" and row is None:
        raise Refusal("needs-row", f"An import is amended a row at a time, as in {action.number}.1.")
    targets = pen.books.settled(pen.books.ledger.in_force(action, row))
    if not targets:
        raise Refusal("already-undone", f"Action {ref} is undone, so there is nothing to amend.")
    targets, moved_to = _whose(pen, ref, targets, asked)
    new_amounts = {} if asked.amount is None else _new_amounts(pen, ref, targets, asked.amount, reason)
    wording = _wording(asked)
    for target in targets:
        now = wording | ({"amount": new_amounts[target.id]} if target.id in new_amounts else {})
        _correct(pen, target, now | ({"hero": moved_to} if moved_to else {}), reason)
    if not pen.entries:
        raise Refusal("no-change", f"Action {ref} already says that.")
    pen.about["of"] = ref
    pen.lines.append(f"Action {ref} is amended: {summary(pen.books, pen.entries)}.")
    awards.convert(pen, targets[0].filing)


def _wording(asked: Correction) -> dict[str, Any]:
    given = {
        "note": asked.note and clean_note(asked.note),
        "date": asked.date and dates.parse(asked.date),
        "story_date": asked.story_date and clean_note(asked.story_date, "story date"),
        "private": None if asked.private is None else int(asked.private),
    }
    return {key: value for key, value in given.items() if value is not None}


def _whose(pen: Pen, ref: str, targets: list[Entry], asked: Correction) -> tuple[list[Entry], int]:
    """The entries meant, and the hero that they move to. Naming one of several heroes picks that hero's share."""
    if asked.hero is None:
        return targets, 0
    hero = pen.hero(asked.hero)
    if own := [entry for entry in targets if entry.hero == hero.id]:
        return own, 0
    movable = [entry for entry in targets if entry.kind in ("award", "adjust", "spend")]
    if not movable:
        remedy = f"Undo it, and enter it again for {hero.name}."
        raise Refusal("not-amendable", f"Only an award, an adjustment or a named spend moves to another hero. {remedy}")
    if len(movable) > 1:
        rows = listing((f"{entry.action}.{entry.row} ({pen.books.hero_name(entry.hero)})" for entry in movable), "or")
        raise Refusal("needs-row", f"Action {ref} has several shares. Name the one that moves: {rows}.")
    return movable, hero.id


def _new_amounts(pen: Pen, ref: str, targets: Sequence[Entry], amount: int, reason: str) -> dict[int, int]:
    amounts.bounded(amount)
    plain = [entry for entry in targets if entry.kind in AMOUNT_KINDS]
    if len({entry.pool for entry in plain}) > 1:
        plain = [entry for entry in plain if entry.pool == pen.rules.main_pool]
    if any(entry.kind == "bequest" for entry in targets):
        raise Refusal("not-amendable", "An inheritance is the whole balance. Make an adjustment instead.")
    if plain:
        if plain[0].kind == "spend":
            return {entry.id: -amounts.positive(abs(amount), "A spend", "Undo it instead.") for entry in plain}
        if plain[0].kind != "adjust" or not amount:
            amounts.positive(amount, "The amount", "Undo it instead.")
        return {entry.id: amount for entry in plain}
    steps = [entry for entry in targets if entry.kind == "buy" and (entry.amount or not entry.facts["item"].count("/"))]
    if len({entry.pool for entry in steps}) != 1:
        raise Refusal("not-amendable", f"Action {ref} has no one amount to change. Name one of its rows, or undo it.")
    if not reason:
        raise Refusal("own-price", "Changing what was paid makes a special price. Give an override, with the reason.")
    sheet = pen.sheet(pen.heroes[steps[0].hero])
    for entry in steps:
        if not any(step.entry == entry.id for step in sheet.held.stacks.get(entry.facts["item"], ())):
            raise Refusal(
                "refunded", f"Part of action {ref} has been refunded at its old price. Undo the refund first."
            )
    whole = abs(amount) if sum(entry.amount for entry in steps) > 0 else -abs(amount)
    return {entry.id: share for entry, share in zip(steps, amounts.spread(whole, len(steps)), strict=True)}


def _correct(pen: Pen, target: Entry, asked: dict[str, Any], reason: str) -> None:
    if not (now := {key: value for key, value in asked.items() if value != getattr(target, key)}):
        return
    facts = {"was": {key: getattr(target, key) for key in now}, "now": now}
    after = target._replace(**now)
    legs = {target.hero: -target.amount}
    legs[after.hero] = legs.get(after.hero, 0) + after.amount
    pen.next_row()
    for hero, change in legs.items():
        waived = SPECIAL_PRICE if target.kind == "buy" and change else ""
        if change < 0 and target.bucket == SPENT:
            _check_funds(pen, hero, target.pool, -change)
        elif change < 0:
            waived = awards.debt_waiver(pen, pen.heroes[hero], target.pool, change, reason)
        pen.add(
            "amend", facts, hero=hero, pool=target.pool, bucket=target.bucket, amount=change, filing=target.filing,
            amends=target.id, waived=waived, reason=reason,
        )  # fmt: skip


def _check_funds(pen: Pen, hero: int, pool: str, more: int) -> None:
    sheet = pen.sheet(pen.heroes[hero])
    if (has := sheet.balance(pool)) < more:
        short = f"{sheet.hero.name} has {amounts.shown(has)} ({amounts.shown(more - has)} short)"
        raise Refusal("too-little", f"That costs {priced(pen.rules, more, pool)} more, and {short}. Earn more first.")
