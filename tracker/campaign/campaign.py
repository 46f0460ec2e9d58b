"""A campaign's save: reading it, and recording what is done to it."""

from pathlib import Path
from threading import Event
from typing import TypeVar

from tracker.campaign import mirroring
from tracker.campaign.founding import founding, read_rules
from tracker.campaign.levelling import announce_levels
from tracker.campaign.mirroring import MissingActions
from tracker.campaign.pending import ActionMeta, Operation, PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Refusal
from tracker.model.kinds import ActionKind
from tracker.rules.layers import DEFAULT
from tracker.store import backup_names, backups, chain, copies, locations
from tracker.store.connections import cancellable, check_not_cancelled
from tracker.store.ledger import Ledger, head_of, latest
from tracker.store.mirror import Mirror, mirror_for
from tracker.store.save import WAIT, Save, append, creating
from tracker.store.tables import FORMAT

T = TypeVar("T")

BACKED_UP_FIRST = (ActionKind.IMPORT, ActionKind.RULES)


class Campaign:
    def __init__(self, path: Path, wait: float = WAIT, mirrored: bool = True) -> None:
        """Only a save that is to be thrown away, such as a preview's, is not `mirrored`."""
        self.save = Save(path, wait)
        self.path = path
        self.name = locations.name_of(path)
        self._mirrored = mirrored
        self._snapshot: Snapshot | None = None

    def snapshot(self) -> Snapshot:
        """The campaign as it is now: the same object for as long as nothing is written."""
        ledger = latest(self.save)
        if self._snapshot is None or self._snapshot.head != ledger.head:
            self._snapshot = Snapshot(ledger)
        return self._snapshot

    def missing_actions(self) -> MissingActions | None:
        """What the mirror has and the save lacks. While there is any, writes are stopped."""
        mirror = self._mirror(latest(self.save))
        return mirroring.missing_actions(self.save, mirror) if mirror else None

    def check_mirror(self) -> MissingActions | None:
        """For a save that was just opened or made: catches its mirror up, or says what it lacks."""
        ledger = latest(self.save)
        mirror = self._mirror(ledger)
        if mirror is None:
            return None
        mirrored = mirror.ledger()
        if mirrored is None:
            # Looking into a backup, or a friend's file, does not make it a campaign to keep.
            if self.path.parent == locations.folder() and not locations.is_sample(self.path):
                mirroring.update(self.save, mirror)
            return None
        if mirrored.head == ledger.head:
            return None
        missing = mirroring.missing_actions(self.save, mirror)
        if missing is None:
            mirroring.update(self.save, mirror)
        return missing

    def update_mirror(self) -> list[str]:
        """Makes the mirror or catches it up, as every write does. Gives any notices."""
        mirror = self._mirror(latest(self.save))
        return mirroring.update(self.save, mirror) if mirror else []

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
        cancelled: Event | None = None,
    ) -> Receipt[T]:
        """Writes one action, or nothing. If a preview was `shown`, only that is written.

        Another thread can set `cancelled`. The call then ends promptly: with the refusal
        "cancelled" and nothing written, or with its receipt if it had already committed.
        """
        with cancellable(cancelled):
            return self._record(operation, (meta or ActionMeta()).completed(), shown)

    def _record(
        self, operation: Operation[T], meta: ActionMeta, shown: Receipt[T] | None
    ) -> Receipt[T]:
        snapshot = self.snapshot()
        mirror = self._mirror_to_write(snapshot.ledger)
        # Drafted before the lock: a refusal takes no backup, and a long import holds no one up.
        pending, result = self._draft(snapshot, operation, meta)
        if not pending.entries:
            return pending.receipt(None, result)
        self.save.check_writable()
        found_sound, notices = self._back_up(pending.kind, mirror)
        with self.save.writing() as session:
            head = head_of(session)
            # A draft holds only for the ledger that it was checked against.
            if head and head != snapshot.head:
                snapshot = Snapshot(Ledger(self.save, head))
                mirror = self._mirror_to_write(snapshot.ledger)
                pending, result = self._draft(snapshot, operation, meta)
            if shown and shown.dealings != pending.receipt(None, result).dealings:
                raise Refusal(
                    "changed",
                    "Something changed elsewhere just now, so nothing was written. Look again.",
                )
            if not pending.entries:
                return pending.receipt(None, result)
            action = chain.sealed(
                snapshot.head, pending.kind, meta.by, pending.stored_about, pending.entries
            )
            append(session, action, pending.entries)
            check_not_cancelled()
        if mirror:
            if found_sound and len(pending.entries) > chain.PAGE:
                # Copying the file is several times quicker than inserting a long import again.
                notices += mirroring.renew(self.save, mirror, self.path)
            notices += mirroring.update(self.save, mirror, (action, pending.entries))
        pending.notices += notices
        return pending.receipt(action.number, result)

    def _mirror(self, ledger: Ledger) -> Mirror | None:
        return mirror_for(ledger) if self._mirrored else None

    def _mirror_to_write(self, ledger: Ledger) -> Mirror | None:
        mirror = self._mirror(ledger)
        missing = mirroring.missing_actions(self.save, mirror) if mirror else None
        # With a mirror that cannot be written, the GM would have no way to go on.
        if mirror and missing and mirror.is_writable():
            raise missing.error()
        return mirror

    def _draft(
        self, snapshot: Snapshot, operation: Operation[T], meta: ActionMeta
    ) -> tuple[PendingAction, T]:
        if snapshot.layers is None:
            raise self.save.fault(
                "damaged-save", "is damaged: its rules cannot be read, so it takes no writes."
            )
        pending = PendingAction(snapshot, meta)
        result = operation(pending)
        announce_levels(pending)
        return pending, result

    def _back_up(self, kind: str, mirror: Mirror | None) -> tuple[bool, list[str]]:
        """Takes any backup that is due. Gives whether that found the save sound, and notices."""
        backed_up_today = backups.taken_today(self.save)
        if self.save.format() < FORMAT:
            why = backup_names.BEFORE_UPGRADE
        elif kind in BACKED_UP_FIRST:
            why = f"before-{kind}"
        elif backed_up_today:
            return False, []
        else:
            why = "daily"
        backup, flaws = backups.take(self.save, why, twin=mirror.twin if mirror else None)
        if flaws:
            advice, _ = copies.advice(self.path)
            return False, [f"This save fails its check. {flaws[0].message}{advice}"]
        if mirror is None or backed_up_today:
            return True, []
        return True, mirroring.renew(self.save, mirror, backup)


def create(
    path: Path,
    rules: str = DEFAULT,
    title: str = "",
    meta: ActionMeta | None = None,
    sample: bool = False,
    mirrored: bool = True,
) -> Campaign:
    """Makes a save, and never over a file that is there."""
    from tracker.rules.check import checked

    layers = read_rules(rules)
    checked(layers)
    title = title or locations.name_of(path)
    action, entries = founding(title, layers, meta or ActionMeta(), sample)
    with creating(path, [action], entries):
        # A sample is played in a temporary folder, and can always be made again.
        campaign = Campaign(path, mirrored=mirrored and not sample)
    campaign.update_mirror()
    return campaign
