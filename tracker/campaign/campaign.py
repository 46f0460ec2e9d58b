"""A campaign's save: reading its books, and recording what is done to it."""

from pathlib import Path
from typing import Any, NamedTuple

from tracker.campaign.books import Books
from tracker.campaign.pen import Operation, Pen, Stamp
from tracker.model.entries import PAYLOAD_VERSION, Action, Entry, payload_of
from tracker.model.errors import Refusal
from tracker.model.text import clean_name
from tracker.rules.layers import DEFAULT, Layers, read_layers
from tracker.store import backups, chain, shelf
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
        return [(e.kind, e.hero, e.pool, e.amount, e.reverses, e.kind == "rules" and e.payload) for e in self.entries]


class Campaign:
    def __init__(self, path: Path, wait: float = WAIT) -> None:
        self.save = Save(path, wait)
        self.path, self.name = path, path.name.removesuffix(shelf.SUFFIX)
        self._books: Books | None = None

    def books(self) -> Books:
        """The campaign as it is now: the same object for as long as nothing is written."""
        ledger = latest(self.save)
        if self._books is None or self._books.head != ledger.head:
            self._books = Books(ledger)
        return self._books

    def preview(self, operation: Operation, stamp: Stamp | None = None) -> Receipt:
        """All that `record` would do and say, without the writing."""
        return _receipt(None, self._draft(self.books(), operation, (stamp or Stamp()).completed()))

    def record(self, operation: Operation, stamp: Stamp | None = None, shown: Receipt | None = None) -> Receipt:
        """Writes one action, or nothing. If a preview was `shown`, only what it showed is written."""
        stamp = (stamp or Stamp()).completed()
        # Drafted before the lock, so that a refusal takes no backup and a long import holds no one up.
        pen = self._draft(self.books(), operation, stamp)
        if not pen.entries:
            return _receipt(None, pen)
        self.save.check_writable()
        warnings = self._back_up(pen.kind)
        with self.save.writing() as connection:
            head = head_of(connection)
            # A draft holds only for the very ledger that it was checked against. Under the lock, that cannot move.
            if head and head != pen.books.head:
                pen = self._draft(Books(Ledger(self.save, head)), operation, stamp)
            if shown and shown.dealings != _receipt(None, pen).dealings:
                raise Refusal("changed", "Something changed elsewhere just now, so nothing was written. Look again.")
            if not pen.entries:
                return _receipt(None, pen)
            action = chain.sealed(pen.books.head, pen.kind, stamp.by, payload_of(pen.about), pen.entries)
            append(connection, [action], pen.entries)
        pen.notices += warnings
        return _receipt(action.number, pen)

    def _draft(self, books: Books, operation: Operation, stamp: Stamp) -> Pen:
        if books.layers is None:
            raise self.save.fault("damaged-save", "is damaged: its rules cannot be read, so it takes no writes.")
        pen = Pen(books, stamp)
        operation(pen)
        return pen

    def _back_up(self, kind: str) -> list[str]:
        if kind not in BACKED_UP_FIRST and backups.taken_today(self.save):
            return []
        _, flaws = backups.take(self.save, f"before-{kind}" if kind in BACKED_UP_FIRST else "daily")
        return [f"This save fails its check. {flaw.message}{shelf.backup_advice(self.path)}" for flaw in flaws[:1]]


def _receipt(action: int | None, pen: Pen) -> Receipt:
    return Receipt(action, pen.lines, list(dict.fromkeys(pen.notices)), pen.data, pen.entries)


def rules_facts(layers: Layers) -> dict[str, Any]:
    return {"layers": [layer._asdict() for layer in layers]}


def founding(title: str, layers: Layers, stamp: Stamp, sample: bool = False) -> tuple[Action, list[Entry]]:
    """A campaign's first action."""
    by, note, private, day, story_date = stamp.completed()
    cover = {"title": clean_name(title, "title")} | ({"sample": True} if sample else {})
    said = (day, story_date, note, int(private), "", "", PAYLOAD_VERSION)
    entries = [
        Entry(number, 1, 1, kind, 0, "", "", 0, 0, 0, None, None, *said, payload_of(facts))
        for number, (kind, facts) in enumerate((("campaign", cover), ("rules", rules_facts(layers))), 1)
    ]
    return chain.sealed(None, "new", by, "{}", entries), entries


def create(
    path: Path, rules: str = DEFAULT, title: str = "", stamp: Stamp | None = None, sample: bool = False
) -> Campaign:
    """Makes a save, and never over a file that is there."""
    from tracker.rules.check import checked

    layers = read_layers(rules)
    checked(layers)
    action, entries = founding(title or path.name.removesuffix(shelf.SUFFIX), layers, stamp or Stamp(), sample)
    with creating(path, [action], entries):
        return Campaign(path)
