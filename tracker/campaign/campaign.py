"""A campaign's save: reading its books, and recording what is done to it."""

from pathlib import Path
from typing import Any, NamedTuple

from tracker.campaign.pending import ActionMeta, Operation, PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model.entries import PAYLOAD_VERSION, Action, Entry, payload_of
from tracker.model.errors import Refusal
from tracker.model.text import clean_name
from tracker.rules.layers import DEFAULT, Layers, read_layers
from tracker.store import backups, chain, locations
from tracker.store.ledger import Ledger, head_of, latest
from tracker.store.save import WAIT, Save, append, creating

BACKED_UP_FIRST = ("import", "rules")


class Receipt(NamedTuple):
    action: int | None
    """None where nothing was written."""
    lines: list[str]
    notices: list[str]
    data: dict[str, Any]
    entries: list[Entry]

    @property
    def dealings(self) -> list[tuple[object, ...]]:
        """What must be the same in a write as in its preview."""
        return [
            (e.kind, e.hero, e.pool, e.amount, e.reverses, e.kind == "rules" and e.payload)
            for e in self.entries
        ]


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

    def preview(self, operation: Operation, meta: ActionMeta | None = None) -> Receipt:
        """All that `record` would do and say, without the writing."""
        return _receipt(
            None, self._draft(self.snapshot(), operation, (meta or ActionMeta()).completed())
        )

    def record(
        self, operation: Operation, meta: ActionMeta | None = None, shown: Receipt | None = None
    ) -> Receipt:
        """Writes one action, or nothing. If a preview was `shown`, only what it showed is written."""
        meta = (meta or ActionMeta()).completed()
        # Drafted before the lock, so that a refusal takes no backup and a long import holds no one up.
        pending = self._draft(self.snapshot(), operation, meta)
        if not pending.entries:
            return _receipt(None, pending)
        self.save.check_writable()
        warnings = self._back_up(pending.kind)
        with self.save.writing() as connection:
            head = head_of(connection)
            # A draft holds only for the very ledger that it was checked against. Under the lock, that cannot move.
            if head and head != pending.snapshot.head:
                pending = self._draft(Snapshot(Ledger(self.save, head)), operation, meta)
            if shown and shown.dealings != _receipt(None, pending).dealings:
                raise Refusal(
                    "changed",
                    "Something changed elsewhere just now, so nothing was written. Look again.",
                )
            if not pending.entries:
                return _receipt(None, pending)
            action = chain.sealed(
                pending.snapshot.head,
                pending.kind,
                meta.by,
                payload_of(pending.about),
                pending.entries,
            )
            append(connection, [action], pending.entries)
        pending.notices += warnings
        return _receipt(action.number, pending)

    def _draft(self, snapshot: Snapshot, operation: Operation, meta: ActionMeta) -> PendingAction:
        if snapshot.layers is None:
            raise self.save.fault(
                "damaged-save", "is damaged: its rules cannot be read, so it takes no writes."
            )
        pending = PendingAction(snapshot, meta)
        operation(pending)
        return pending

    def _back_up(self, kind: str) -> list[str]:
        if kind not in BACKED_UP_FIRST and backups.taken_today(self.save):
            return []
        _, flaws = backups.take(self.save, f"before-{kind}" if kind in BACKED_UP_FIRST else "daily")
        return [
            f"This save fails its check. {flaw.message}{locations.backup_advice(self.path)}"
            for flaw in flaws[:1]
        ]


def _receipt(action: int | None, pending: PendingAction) -> Receipt:
    return Receipt(
        action, pending.lines, list(dict.fromkeys(pending.notices)), pending.data, pending.entries
    )


def rules_facts(layers: Layers) -> dict[str, Any]:
    return {"layers": [layer._asdict() for layer in layers]}


def founding(
    title: str, layers: Layers, meta: ActionMeta, sample: bool = False
) -> tuple[Action, list[Entry]]:
    """A campaign's first action."""
    by, note, private, day, story_date = meta.completed()
    cover = {"title": clean_name(title, "title")} | ({"sample": True} if sample else {})
    said = (day, story_date, note, int(private), "", "", PAYLOAD_VERSION)
    entries = [
        Entry(number, 1, 1, kind, 0, "", "", 0, 0, 0, None, None, *said, payload_of(facts))
        for number, (kind, facts) in enumerate(
            (("campaign", cover), ("rules", rules_facts(layers))), 1
        )
    ]
    return chain.sealed(None, "new", by, "{}", entries), entries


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
