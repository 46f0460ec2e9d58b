"""Undo, with its dependants; and redo, which is the undo of an undo."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from tracker.campaign.conflicts import Conflict, HypotheticalSnapshot, conflicts, debts
from tracker.campaign.conversions import convert
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import DESCRIBED, brief
from tracker.model import payloads
from tracker.model.entries import Action, Entry
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.kinds import ActionKind, EntryKind, Waiver
from tracker.model.text import clean_note, counted, listing, quoted

_UNDOS = (ActionKind.UNDO, ActionKind.REDO)
# In these, a hero's steps were bought together, and a cascade takes them together.
_TOGETHER = (
    ActionKind.BUY,
    ActionKind.GRANT,
    ActionKind.REFUND,
    ActionKind.APPROVE,
    ActionKind.BUILD,
)


@dataclass(frozen=True)
class Undone:
    undone: list[int]
    """The action that was named, then its dependants."""


def read_ref(snapshot: Snapshot, ref: str) -> tuple[Action, int | None]:
    match = re.fullmatch(r"\s*#?([0-9]{1,15})(?:\.([0-9]{1,15}))?\s*", ref)
    if not match:
        raise Misuse(
            f"{quoted(ref)} is not an action. "
            "Give its number from the log, such as 12, or 12.3 for one row."
        )
    action = snapshot.action(int(match[1]))
    row = int(match[2]) if match[2] else None
    if row is not None and not 0 < row <= action.rows:
        raise Refusal(
            "unknown-row",
            f"Action {action.number} has no row {row}: it has {counted(action.rows, 'row')}.",
        )
    return action, row


def undo(
    pending: PendingAction, ref: str | None = None, cascade: bool = False, override: str = ""
) -> Undone:
    snapshot = pending.snapshot
    action, row = _undoable(snapshot, ref)
    ref = action.ref(row)
    asked = _flipped(snapshot, action, row)
    redoing = action.kind == ActionKind.UNDO
    pending.begin(ActionKind.REDO if redoing else ActionKind.UNDO)
    if redoing:
        cannot = f"The undo of {action.details.of} cannot be taken back"
    else:
        cannot = f"Action {ref} cannot be undone"
    reason = clean_note(override, "reason")
    then, dependants = _clear_the_way(asked, cannot, cascade, allow_debt=bool(reason))
    _reverse(pending, then, reason)
    said = _said(snapshot, action, row, sorted((asked.back or asked.gone).values()))
    also = sorted({entry.action for entry in dependants})
    pending.about = payloads.About(of=ref, said=said, also=also)
    pending.lines.append(f"Redone: {said}." if redoing else f"Action {ref} is undone: {said}.")
    pending.lines += [f"Also undone, {line}" for line in _named(snapshot, dependants)]
    if then.back or _besides_conversions(then.gone.values()):
        convert(pending, pending.filing)
    return Undone([action.number, *also])


def redo(pending: PendingAction, cascade: bool = False, override: str = "") -> Undone:
    last = pending.snapshot.ledger.last_undo()
    if last is None:
        raise Refusal("nothing-to-redo", "There is no undo to take back.")
    return undo(pending, str(last.number), cascade, override)


def _undoable(snapshot: Snapshot, ref: str | None) -> tuple[Action, int | None]:
    if ref is None:
        last = snapshot.ledger.last_standing()
        if last is None or last.action == 1:
            raise Refusal("nothing-to-undo", "There is nothing to undo.")
        ref = str(last.action)
    action, row = read_ref(snapshot, ref)
    if action.number == 1:
        raise Refusal("nothing-to-undo", "Action 1 made the campaign, and cannot be undone.")
    if row is not None and action.kind in _UNDOS:
        raise Refusal("whole-undo", f"An undo is taken back whole. Undo {action.number} itself.")
    return action, row


def _flipped(snapshot: Snapshot, action: Action, row: int | None) -> HypotheticalSnapshot:
    """With what was asked for gone; or for an undo, with what it took away back."""
    ledger = snapshot.ledger
    entries = ledger.in_force(action, row)
    if not entries:
        raise Refusal(
            "already-undone",
            f"Action {action.ref(row)} is already undone. To bring it back, undo its undo.",
        )
    gone = {entry.id: entry for entry in entries if entry.reverses is None}
    back: dict[int, Entry] = {}
    named = ledger.fetch({entry.reverses for entry in entries if entry.reverses is not None})
    for originals in _by_action(named).values():
        between = ledger.standing_between(originals[0].id, originals[-1].id)
        standing = {entry.id for entry in between}
        gone |= {entry.id: entry for entry in originals if entry.id in standing}
        back |= {entry.id: entry for entry in originals if entry.id not in standing}
    then = HypotheticalSnapshot(snapshot, gone, back, action.number)
    return then.also_without(_amendments_of(snapshot, list(gone.values())))


def _by_action(entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    runs = groupby(sorted(set(entries)), lambda entry: entry.action)
    return {number: list(run) for number, run in runs}


def _amendments_of(snapshot: Snapshot, entries: Sequence[Entry]) -> list[Entry]:
    ids = {entry.id for entry in entries}
    if not ids:
        return []
    amendments = snapshot.ledger.amendments(min(ids), max(ids))
    return [amendment for amendment in amendments if amendment.amends in ids]


def _besides_conversions(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.kind != EntryKind.CONVERT]


def _clear_the_way(
    then: HypotheticalSnapshot, cannot: str, cascade: bool, allow_debt: bool
) -> tuple[HypotheticalSnapshot, list[Entry]]:
    """Takes away whatever depends on what goes, and gives those dependants.

    A conversion only follows from other entries, so it goes without a cascade.
    """
    asked = {entry.action for entry in then.gone.values()}
    dependants: list[Entry] = []
    first: Conflict | None = None
    while found := conflicts(then, allow_debt):
        joining = _in_the_way(then, found, asked, cannot)
        if _besides_conversions(joining):
            first = first or found[0]
            dependants += _besides_conversions(joining)
        then = then.also_without([*joining, *_amendments_of(then.now, joining)])
    if first and not cascade:
        way = "".join(f"\n  {line}" for line in _named(then.now, dependants))
        raise Refusal(
            "dependants",
            f"{cannot} alone: {first.why}. In the way:{way}",
            Remedy(Field.CASCADE, "Undo those first, or undo them all together with"),
        )
    return then, dependants


def _in_the_way(
    then: HypotheticalSnapshot, found: Sequence[Conflict], asked: set[int], cannot: str
) -> list[Entry]:
    for conflict in found:
        if not conflict.blockers or any(entry.id in then.back for entry in conflict.blockers):
            as_debt = Remedy(Field.OVERRIDE, "To leave that as a debt, give a reason with")
            remedies = [as_debt] if conflict.debt else []
            raise Refusal("conflict", f"{cannot}: {conflict.why}.", *remedies)
    blockers = [entry for conflict in found for entry in conflict.blockers]
    joining = then.staying(_with_their_rows(then.now, blockers, asked))
    if not joining:
        raise Refusal("conflict", f"{cannot}: {found[0].why}.")
    return joining


def _with_their_rows(snapshot: Snapshot, blockers: Iterable[Entry], asked: set[int]) -> list[Entry]:
    whole: list[Entry] = []
    for number, entries in _by_action(blockers).items():
        action = snapshot.action(number)
        rows = {entry.row for entry in entries}
        together = action.kind in _TOGETHER and number not in asked
        only_row = entries[0].row if len(rows) == 1 and not together else None
        for entry in snapshot.ledger.in_force(action, only_row):
            if entry.row in rows or (together and entry.hero):
                whole.append(entry)
    return whole


def _named(snapshot: Snapshot, entries: Sequence[Entry]) -> list[str]:
    runs = list(_by_action(entries).items())
    lines = [f"action {number}: {brief(snapshot, run)}" for number, run in runs[:DESCRIBED]]
    if rest := runs[DESCRIBED:]:
        lines.append(f"and actions {listing(number for number, _ in rest)}")
    return lines


def _said(snapshot: Snapshot, action: Action, row: int | None, entries: Sequence[Entry]) -> str:
    if action.kind in _UNDOS:
        return action.details.said
    if action.kind == ActionKind.IMPORT and row is None:
        return f"the import of {action.details.file or 'a file'}"
    return brief(snapshot, [entry for entry in entries if entry.action == action.number])


def _reverse(pending: PendingAction, then: HypotheticalSnapshot, reason: str) -> None:
    owing = {conflict.account: conflict.why for conflict in debts(then)}
    for why in owing.values():
        pending.notices.append(f"{why}: a debt, which blocks spending until it is earned off.")
    flipping = sorted([*then.gone.values(), *then.back.values()])
    for _, row in groupby(flipping, lambda entry: (entry.action, entry.row)):
        pending.next_row()
        for entry in row:
            amount = entry.amount if entry.id in then.back else -entry.amount
            pending.add(
                EntryKind.REVERSAL,
                hero=entry.hero,
                pool=entry.pool,
                bucket=entry.bucket,
                amount=amount,
                filing=entry.filing,
                reverses=entry.id,
                waived=Waiver.DEBT if amount < 0 and (entry.hero, entry.pool) in owing else "",
                reason=reason or "it was owed before",
            )
