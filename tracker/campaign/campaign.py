"""A campaign's save: reading its books, and recording what is done to it."""

from pathlib import Path
from typing import TypeVar

from tracker.campaign.founding import founding
from tracker.campaign.pending import ActionMeta, Operation, PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Refusal
from tracker.rules.layers import DEFAULT, read_layers
from tracker.store import backups, chain, locations
from tracker.store.ledger import Ledger, head_of, latest
from tracker.store.save import WAIT, Save, append, creating

T = TypeVar("T")

BACKED_UP_FIRST = ("import", "rules")


class Campaign:
    def __init__(self, path: Path, wait: float = WAIT) -> None:
        self.save = Save(path, wait)
        self.path, self.name = path, path.name.removesuffix(locations.SUFFIX)
        self._snapshot: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The campaign as it is now: the same object for as long as nothing is written."""
        ledger = latest(self.save)
        if self._snapshot is None or self._snapshot.head != ledger.head:
            self._snapshot = Snapshot(ledger)
        return self._snapshot

    def preview(self, operation: Operation[T], meta: ActionMeta | None = None) -> Receipt[T]:
        """All that `record` would do and say, without the writing."""
        meta = (meta or ActionMeta()).completed()
        pending, result = self._draft(self.snapshot(), operation, meta)
        return pending.receipt(None, result)

    def record(
        self,
        operation: Operation[T],
        meta: ActionMeta | None = None,
        shown: Receipt[T] | None = None,
    ) -> Receipt[T]:
        """Writes one action, or nothing. If a preview was `shown`, only that is written."""
        meta = (meta or ActionMeta()).completed()
        # Drafted before the lock: a refusal takes no backup, and a long import holds no one up.
        pending, result = self._draft(self.snapshot(), operation, meta)
        if not pending.entries:
            return pending.receipt(None, result)
        self.save.check_writable()
        warnings = self._back_up(pending.kind)
        with self.save.writing() as connection:
            head = head_of(connection)
            # A draft holds only for the ledger that it was checked against.
            if head and head != pending.snapshot.head:
                pending, result = self._draft(Snapshot(Ledger(self.save, head)), operation, meta)
            if shown and shown.dealings != pending.receipt(None, result).dealings:
                raise Refusal(
                    "changed",
                    "Something changed elsewhere just now, so nothing was written. Look again.",
                )
            if not pending.entries:
                return pending.receipt(None, result)
            action = chain.sealed(
                pending.snapshot.head, pending.kind, meta.by, pending.stored_about, pending.entries
            )
            append(connection, [action], pending.entries)
        pending.notices += warnings
        return pending.receipt(action.number, result)

    def _draft(
        self, snapshot: Snapshot, operation: Operation[T], meta: ActionMeta
    ) -> tuple[PendingAction, T]:
        if snapshot.layers is None:
            raise self.save.fault(
                "damaged-save", "is damaged: its rules cannot be read, so it takes no writes."
            )
        pending = PendingAction(snapshot, meta)
        return pending, operation(pending)

    def _back_up(self, kind: str) -> list[str]:
        if kind not in BACKED_UP_FIRST and backups.taken_today(self.save):
            return []
        _, flaws = backups.take(self.save, f"before-{kind}" if kind in BACKED_UP_FIRST else "daily")
        return [
            f"This save fails its check. {flaw.message}{locations.backup_advice(self.path)}"
            for flaw in flaws[:1]
        ]


def create(
    path: Path,
    rules: str = DEFAULT,
    title: str = "",
    meta: ActionMeta | None = None,
    sample: bool = False,
) -> Campaign:
    """Makes a save, and never over a file that is there."""
    from tracker.rules.check import checked

    layers = read_layers(rules)
    checked(layers)
    action, entries = founding(
        title or path.name.removesuffix(locations.SUFFIX), layers, meta or ActionMeta(), sample
    )
    with creating(path, [action], entries):
        return Campaign(path)
