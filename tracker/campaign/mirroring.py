"""Keeping a save and its mirror in step, and what to say when they are not."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.model.entries import Action, Entry
from tracker.model.errors import Field, FileError, Remedy, TrackerError
from tracker.model.text import counted
from tracker.store import locations
from tracker.store.ledger import Ledger, latest
from tracker.store.mirror import Mirror, all_mirrors
from tracker.store.save import Copy, Save
from tracker.store.soundness import is_intact

BEHIND = "behind"
"""The code of the error that stops a write to a save that lacks actions."""


@dataclass(frozen=True)
class MissingActions:
    """Actions that were made on this machine, and that the save no longer has."""

    snapshot: Snapshot
    """The campaign as its mirror has it. Its log from `first` on is what is missing."""
    first: int
    count: int
    others: int
    """How many actions the save has in their place."""
    message: str
    remedies: tuple[Remedy, ...]

    def error(self) -> FileError:
        return FileError(BEHIND, f"{self.message} Nothing was written.", *self.remedies)


def missing_actions(save: Save, mirror: Mirror) -> MissingActions | None:
    # The mirror is read first. Read second, it could have an action that was only just written.
    mirrored = mirror.ledger()
    if mirrored is None:
        return None
    ledger = latest(save)
    if ledger.holds(mirrored.head):
        return None
    try:
        shared = _shared(ledger, mirrored)
        # Then it is the mirror that is wrong, and the next write makes it again.
        if not is_intact(mirrored, shared + 1):
            return None
    except FileError:
        return None
    count = mirrored.head.number - shared
    others = ledger.head.number - shared
    message = f"{locations.name_of(save.path)} lacks {counted(count, 'action')} made here"
    if others:
        message += f", and has {counted(others, 'other')} instead"
    return MissingActions(
        snapshot=Snapshot(mirrored),
        first=shared + 1,
        count=count,
        others=others,
        message=f"{message}. An older copy, or another machine's, may have replaced its save.",
        remedies=(
            Remedy(Field.RESTORE, "To bring back what it lacks, use"),
            Remedy(Field.ACCEPT, "To go on with it as it is, use"),
            *locations.naming(save.path),
        ),
    )


def _shared(ledger: Ledger, other: Ledger) -> int:
    """How many actions two lines have in common. Once their hashes differ, they always do."""

    def differs(number: int) -> bool:
        action = other.action(number)
        return action is None or not ledger.holds(action)

    return bisect_left(range(1, other.head.number + 1), True, key=differs)


def update(
    save: Save, mirror: Mirror, written: tuple[Action, Sequence[Entry]] | None = None
) -> list[str]:
    """Brings the mirror up to the save. It never fails: it gives notices."""
    try:
        is_new = not mirror.path.exists()
        mirror.catch_up(save, written)
    except (TrackerError, OSError) as error:
        return [not_updated(error)]
    return _meet_orphans(save, mirror) if is_new else []


def renew(save: Save, mirror: Mirror, checked: Path) -> list[str]:
    # If this fails, so does the update after the write, and that is reported.
    with suppress(FileError, OSError):
        is_new = not mirror.path.exists()
        mirror.renew(save, Copy(checked))
        if is_new:
            return _meet_orphans(save, mirror)
    return []


def not_updated(error: TrackerError | OSError) -> str:
    why = error.message if isinstance(error, TrackerError) else f"{error}."
    return f"The save is written, but its mirror is not up to date. As for the mirror: {why}"


def _meet_orphans(save: Save, mirror: Mirror) -> list[str]:
    """A save that is new at its path may have been moved there, and left a mirror behind."""
    notices = []
    for other in all_mirrors(mirror.campaign_id):
        label = other.label()
        if other.path == mirror.path or label is None or not other.is_orphan():
            continue
        with suppress(FileError):
            own = latest(mirror.copy)
            left = latest(other.copy)
            if not own.holds(left.head):
                lacking = counted(left.head.number - _shared(own, left), "action")
                notices.append(
                    f"This campaign was once at {label.save}, with {lacking} that this save lacks."
                    f" That one is kept as {other.path}."
                )
            elif own.head == left.head or label.save.name == save.path.name:
                other.drop()
    return notices
