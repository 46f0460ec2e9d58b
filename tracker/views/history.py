"""What happened to the heroes, in words, for recaps and pages."""

from collections import deque
from dataclasses import dataclass

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import marks, summary
from tracker.model.entries import Entry
from tracker.model.kinds import ActionKind
from tracker.model.text import one_line


@dataclass(frozen=True)
class Moment:
    """One thing that happened."""

    date: str
    story_date: str
    arc: int
    session: int
    text: str
    note: str
    marks: list[str]
    amount: int
    """Of the main pool."""


class History:
    """Keeps the latest moments of a history of any length. Give it an audience's events."""

    def __init__(self, snapshot: Snapshot, most: int, imports: set[int]) -> None:
        self._snapshot = snapshot
        self._imports = imports
        self._latest: deque[list[Entry]] = deque(maxlen=most)
        self._count = 0
        self._deed: tuple[object, ...] = ()

    def add(self, entry: Entry) -> None:
        deed = deed_of(entry, self._imports)
        if deed != self._deed:
            self._latest.append([])
            self._deed = deed
            self._count += 1
        self._latest[-1].append(entry)

    @property
    def left_out(self) -> int:
        return self._count - len(self._latest)

    def moments(self) -> list[Moment]:
        return [self._moment(entries) for entries in self._latest]

    def _moment(self, entries: list[Entry]) -> Moment:
        lead = entries[0]
        main = self._snapshot.rules.main_pool
        return Moment(
            date=one_line(str(lead.date)),
            story_date=one_line(str(lead.story_date)),
            arc=lead.arc,
            session=lead.session,
            text=one_line(summary(self._snapshot, entries)),
            note=lead.note,
            marks=marks(entries),
            amount=sum(entry.amount for entry in entries if entry.pool == main),
        )


def deed_of(entry: Entry, imports: set[int]) -> tuple[object, ...]:
    """What the entries of one moment have in common. Each row of an import is its own moment."""
    row = entry.row if entry.action in imports else 0
    return entry.action, row, entry.date, entry.note, entry.arc, entry.session


def import_actions(snapshot: Snapshot) -> set[int]:
    return {action.number for action in snapshot.ledger.actions_of_kind(ActionKind.IMPORT)}
