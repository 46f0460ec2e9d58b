"""A hero's statement: every change to one pool, in story order, with the balance after it."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from tracker.campaign.snapshot import Snapshot, of_kind
from tracker.campaign.summaries import marks, summary
from tracker.model import amounts
from tracker.model.arcs import Session
from tracker.model.entries import Entry, Filing
from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, step_of
from tracker.model.kinds import STEP_KINDS, EntryKind
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import sentence
from tracker.rules import notation
from tracker.rules.sheet import Sheet
from tracker.views.audience import GM, Audience
from tracker.views.history import deed_of, import_actions

_ABSENT = "Absent"
_WHAT = {
    EntryKind.START.value: "Starting points",
    EntryKind.AWARD.value: "Award",
    EntryKind.ADJUST.value: "Adjustment",
    EntryKind.SPEND.value: "Spent",
    EntryKind.BEQUEST.value: "Passed on to a successor",
}


@dataclass(frozen=True)
class StatementRow:
    date: str
    arc: str | None
    session: int | None
    what: str
    """What happened, with its note."""
    change: Decimal
    balance: Decimal
    marks: list[str]
    ref: str | None
    """The action, or for an import the row, as an undo or an amendment takes it."""
    absence: bool = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class StatementView:
    hero: str
    pool: str
    """Its name."""
    balance: Decimal
    rows: list[StatementRow]


def statement_view(
    snapshot: Snapshot, hero: Hero, pool: str = "", audience: Audience = GM
) -> StatementView:
    pool = snapshot.rules.find_pool(pool)
    statement = _Statement(snapshot, hero, pool)
    absences = [session for session in snapshot.sessions.values() if hero.id in session.absent]
    absences.reverse()
    for deed in statement.deeds(audience):
        while absences and snapshot.place(absences[-1].filing) <= snapshot.place(deed[0].filing):
            statement.add_absence(absences.pop())
        statement.add_deed(deed)
    for session in reversed(absences):
        statement.add_absence(session)
    return StatementView(
        hero=hero.name,
        pool=snapshot.rules.pool_name(pool),
        balance=amounts.points(statement.balance),
        rows=statement.rows,
    )


class _Statement:
    def __init__(self, snapshot: Snapshot, hero: Hero, pool: str) -> None:
        self.snapshot = snapshot
        self.hero = hero
        self.pool = pool
        self.imports = import_actions(snapshot)
        closes = of_kind(snapshot.story_entries, EntryKind.ARC_CLOSE)
        self.closings = {entry.action for entry in closes} - self.imports
        self.balance = 0
        self.rows: list[StatementRow] = []
        if snapshot.rules.book.pools[pool].is_allowance:
            self._add("", Filing(), "Allowed by the rules", snapshot.sheet(hero).size(pool))

    def deeds(self, audience: Audience) -> list[list[Entry]]:
        """The entries that were made together, wherever they touch the pool."""
        entries = map(audience.redacted, self.snapshot.history(self.hero))
        runs = groupby(entries, lambda entry: (deed_of(entry, self.imports), entry.kind))
        deeds = (list(run) for _, run in runs)
        return [deed for deed in deeds if self._change(deed)]

    def _change(self, deed: list[Entry]) -> int:
        return sum(entry.amount for entry in deed if entry.pool == self.pool)

    def add_deed(self, deed: list[Entry]) -> None:
        lead = deed[0]
        what = self._what(deed)
        self._add(
            lead.date,
            lead.filing,
            f"{what}: {lead.note}" if lead.note else what,
            self._change(deed),
            marks(deed),
            f"{lead.action}.{lead.row}" if lead.action in self.imports else str(lead.action),
        )

    def _what(self, deed: list[Entry]) -> str:
        lead = deed[0]
        if lead.kind in STEP_KINDS:
            steps = [step_of(entry) for entry in deed]
            sheet = Sheet(self.hero, self.snapshot.rules, Holdings(steps))
            return sentence(notation.steps_phrase(sheet, steps))
        if lead.kind == EntryKind.AWARD and lead.action in self.closings and not lead.note:
            return "Award for the arc"
        return _WHAT.get(lead.kind) or summary(self.snapshot, deed)

    def add_absence(self, session: Session) -> None:
        self._add(session.date, session.filing, _ABSENT, 0)

    def _add(
        self,
        date: str,
        filing: Filing,
        what: str,
        change: int,
        marked: list[str] | None = None,
        ref: str | None = None,
    ) -> None:
        self.balance += change
        session = self.snapshot.sessions.get(filing.session)
        row = StatementRow(
            date=date or (session.date if session else ""),
            arc=self.snapshot.arc_title(filing.arc) or None,
            session=session.number if session else None,
            what=what,
            change=amounts.points(change),
            balance=amounts.points(self.balance),
            marks=marked or [],
            ref=ref,
            absence=ref is None and what == _ABSENT,
        )
        self.rows.append(row)
