"""Undo, with its dependants; and redo, which is the undo of an undo."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby

from tracker.campaign.awards import convert
from tracker.campaign.conflicts import HypotheticalSnapshot, conflicts, debts
from tracker.campaign.log import DESCRIBED
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import about, summary
from tracker.model.entries import Action, Entry
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import Waiver
from tracker.model.text import clean_note, counted, listing, quoted

# In these, a hero's steps were bought together, and a cascade takes them together.
_TOGETHER = ("buy", "grant", "refund", "approve", "build")


class Dependants(Refusal):
    """An undo that a cascade would let through."""


def read_ref(snapshot: Snapshot, ref: str) -> tuple[Action, int | None]:
    if not (match := re.fullmatch(r"\s*#?([0-9]{1,15})(?:\.([0-9]{1,15}))?\s*", ref)):
        raise Misuse(
            f"{quoted(ref)} is not an action. Give its number from the log, such as 12, or 12.3 for one row."
        )
    action, row = snapshot.action(int(match[1])), int(match[2]) if match[2] else None
    if row is not None and not 0 < row <= action.rows:
        raise Refusal(
            "unknown-row",
            f"Action {action.number} has no row {row}: it has {counted(action.rows, 'row')}.",
        )
    return action, row


def undo(
    pending: PendingAction, ref: str | None = None, cascade: bool = False, override: str = ""
) -> None:
    snapshot = pending.snapshot
    if ref is None:
        last = snapshot.ledger.last_standing()
        if last is None or last.action == 1:
            raise Refusal("nothing-to-undo", "There is nothing to undo.")
        ref = str(last.action)
    action, row = read_ref(snapshot, ref)
    ref = action.ref(row)
    if action.number == 1:
        raise Refusal("nothing-to-undo", "Action 1 made the campaign, and cannot be undone.")
    if row is not None and action.kind in ("undo", "redo"):
        raise Refusal("whole-undo", f"An undo is taken back whole. Undo {action.number} itself.")
    gone, back = _flipped(snapshot, snapshot.ledger.in_force(action, row))
    if not gone and not back:
        raise Refusal(
            "already-undone", f"Action {ref} is already undone. To bring it back, undo its undo."
        )
    pending.begin("redo" if action.kind == "undo" else "undo")
    said = _said(snapshot, action, row, sorted((back or gone).values()))
    suppose = partial(HypotheticalSnapshot, snapshot, gone, back, action.number)
    cannot = (
        f"The undo of {about(action).get('of')} cannot be taken back"
        if action.kind == "undo"
        else f"Action {ref} cannot be undone"
    )
    also = _clear_the_way(suppose, cannot, cascade, bool(override.strip()))
    _reverse(pending, suppose(), clean_note(override, "reason"))
    pending.about = {"of": ref, "said": said} | (
        {"also": sorted({entry.action for entry in also})} if also else {}
    )
    pending.lines += [
        f"Redone: {said}." if action.kind == "undo" else f"Action {ref} is undone: {said}."
    ]
    pending.lines += [f"Also undone, {line}" for line in _named(snapshot, also)]
    if back or any(entry.kind != "convert" for entry in gone.values()):
        convert(pending, pending.filing)
    pending.data["undone"] = [action.number, *pending.about.get("also", ())]


def redo(pending: PendingAction, cascade: bool = False, override: str = "") -> None:
    last = pending.snapshot.ledger.last_undo()
    if last is None:
        raise Refusal("nothing-to-redo", "There is no undo to take back.")
    undo(pending, str(last.number), cascade, override)


def _flipped(
    snapshot: Snapshot, entries: Sequence[Entry]
) -> tuple[dict[int, Entry], dict[int, Entry]]:
    """The entries that would go, and those that would come back."""
    gone = {entry.id: entry for entry in entries if entry.reverses is None}
    back: dict[int, Entry] = {}
    if named := snapshot.ledger.fetch(
        {entry.reverses for entry in entries if entry.reverses is not None}
    ):
        for _, run in groupby(named, lambda entry: entry.action):
            originals = list(run)
            standing = {
                entry.id
                for entry in snapshot.ledger.standing_between(originals[0].id, originals[-1].id)
            }
            for entry in originals:
                (gone if entry.id in standing else back)[entry.id] = entry
    _add_amendments(snapshot, gone, list(gone))
    return gone, back


def _add_amendments(snapshot: Snapshot, gone: dict[int, Entry], ids: Sequence[int]) -> None:
    for amendment in snapshot.ledger.amendments(min(ids), max(ids)) if ids else ():
        if amendment.amends in gone:
            gone[amendment.id] = amendment


def _clear_the_way(
    suppose: Callable[[], HypotheticalSnapshot], cannot: str, cascade: bool, allow_debt: bool
) -> list[Entry]:
    """Adds whatever depends on them to the entries that go, and gives those dependants."""
    snapshot, gone, back = (first := suppose()).now, first.gone, first.back
    asked, also, first_why = {entry.action for entry in gone.values()}, list[Entry](), ""
    while found := conflicts(suppose(), allow_debt):
        first_why = first_why or found[0].why
        for conflict in found:
            if not conflict.blockers or any(entry.id in back for entry in conflict.blockers):
                remedy = " An override would leave that as a debt." if conflict.debt else ""
                raise Refusal("conflict", f"{cannot}: {conflict.why}.{remedy}")
        joining = [
            e
            for e in _with_their_rows(snapshot, [e for c in found for e in c.blockers], asked)
            if e.id not in gone
        ]
        if not joining:
            raise Refusal("conflict", f"{cannot}: {found[0].why}.")
        gone |= {entry.id: entry for entry in joining}
        _add_amendments(snapshot, gone, [entry.id for entry in joining])
        also += joining
    if also and not cascade:
        way = "".join(f"\n  {line}" for line in _named(snapshot, also))
        remedy = "Undo those first, or cascade (--cascade) to undo them all together."
        raise Dependants("dependants", f"{cannot} alone: {first_why}. In the way:{way}\n{remedy}")
    return also


def _with_their_rows(snapshot: Snapshot, blockers: Iterable[Entry], asked: set[int]) -> list[Entry]:
    whole: list[Entry] = []
    for number, run in groupby(sorted(set(blockers)), lambda entry: entry.action):
        action, rows = snapshot.action(number), {entry.row for entry in run}
        together = action.kind in _TOGETHER and number not in asked
        entries = snapshot.ledger.in_force(
            action, next(iter(rows)) if len(rows) == 1 and not together else None
        )
        whole += [entry for entry in entries if (entry.hero and together) or entry.row in rows]
    return whole


def _named(snapshot: Snapshot, entries: Sequence[Entry]) -> list[str]:
    runs = [
        (number, list(run)) for number, run in groupby(sorted(entries), lambda entry: entry.action)
    ]
    lines = [
        f"action {number}: {summary(snapshot, run[:DESCRIBED])}" for number, run in runs[:DESCRIBED]
    ]
    return lines + (
        [f"and actions {listing(number for number, _ in runs[DESCRIBED:])}"]
        if runs[DESCRIBED:]
        else []
    )


def _said(snapshot: Snapshot, action: Action, row: int | None, entries: Sequence[Entry]) -> str:
    if action.kind in ("undo", "redo"):
        return str(about(action).get("said", ""))
    if action.kind == "import" and row is None:
        return f"the import of {about(action).get('file', 'a file')}"
    own = [entry for entry in entries if entry.action == action.number]
    return summary(snapshot, own[:DESCRIBED]) + ("; …" if len(own) > DESCRIBED else "")


def _reverse(pending: PendingAction, then: HypotheticalSnapshot, reason: str) -> None:
    owing = [conflict.why for conflict in debts(then)]
    pending.notices += [
        f"{why}: a debt, which blocks spending until it is earned off." for why in owing
    ]
    source = None
    for entry in sorted([*then.gone.values(), *then.back.values()]):
        if source != (source := (entry.action, entry.row)):
            pending.next_row()
        amount = entry.amount if entry.id in then.back else -entry.amount
        waived = Waiver.DEBT if owing and amount < 0 else ""
        pending.add(
            "reversal",
            hero=entry.hero,
            pool=entry.pool,
            bucket=entry.bucket,
            amount=amount,
            filing=entry.filing,
            reverses=entry.id,
            waived=waived,
            reason=reason or "it was owed before",
        )
