"""The Ledger tab: every action, to search, narrow and correct."""

from textual.content import Content

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Entry
from tracker.model.errors import Refusal
from tracker.model.text import counted, joined
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, LazyTable, Row
from tracker.tui.widgets.log_table import (
    LogTable,
    Window,
    first_window,
    last_window,
    window_around,
)
from tracker.views.log import Line, Log, Query

_NOTE_IN_A_ROW = 200


class LedgerTab(TableTab):
    NAME = "Ledger"
    BINDINGS = actions.bindings(NAME)
    SHARE = 72
    FILTER_HINT = "search names, notes and purchases; enter finds"
    COLUMNS = (
        Column("No.", 14, right=True),
        Column("Date", 10),
        Column("By", 10, needs=96),
        Column("What"),
    )
    table: LogTable

    def __init__(self) -> None:
        super().__init__()
        self.asked = Query()
        self._opened: Line | None = None
        """The action whose rows are listed."""

    def make_table(self) -> LazyTable:
        return LogTable(self.COLUMNS, self.safe_row)

    def basis(self) -> object:
        return self.state.snapshot, self.asked

    def load(self) -> None:
        snapshot = self.state.snapshot
        around = None if self.table.is_at_the_end else self.table.current
        if self.asked.action:
            around = self.table.current
        try:
            self.table.show(*_read(snapshot, self.asked, around))
        except Refusal:  # what it was narrowed to has been renamed, undone or left in the future
            self.asked = Query(audit=self.asked.audit)
            self.table.show(*_read(snapshot, self.asked, None))

    def ask(self, query: Query, around: Line | None = None) -> None:
        """A search can be long, so its first page is read on another thread."""
        snapshot = self.state.snapshot

        def found(result: tuple[Log, Window]) -> None:
            self.asked = query
            self.table.show(*result)
            self.mark_loaded()
            self.redraw()

        self.app.jobs.start("Searching", lambda: _read(snapshot, query, around), found)

    def open_rows(self) -> None:
        line: Line = self.chosen
        if line.row is None:
            self._opened = line
            self.ask(self.asked._replace(action=line.action))

    def switch_audit(self) -> None:
        self.ask(self.asked._replace(audit=not self.asked.audit))

    def view_past(self) -> None:
        self.state.view(action=self.chosen.action)
        self.app.main.show_tab("Party")

    def filter_changed(self) -> None:
        """A search waits for Enter."""

    def filter_ended(self) -> None:
        self.ask(self.asked._replace(search=self.filter_text))

    def back(self) -> bool:
        if self.asked.action:
            self.ask(self.asked._replace(action=None), self._opened)
        elif super().back() or self.asked != Query():
            self.ask(Query(), self.table.current)
        else:
            return False
        return True

    def heading(self) -> str:
        asked = self.asked
        view = "Audit view" if asked.audit else "Ledger"
        rows = f"rows of action {asked.action}" if asked.action else ""
        return joined(" · ", view, rows, asked.hero, asked.arc)

    def corner(self) -> str:
        return f"seal {self.state.snapshot.head.seal}"

    def when_empty(self) -> str:
        return "Nothing matches. Press esc to see it all."

    def row(self, item: Line) -> Row:
        marks = "".join(f"({mark.partition(':')[0]}) " for mark in item.all_marks)
        what = joined(" · ", marks + item.summary, str(item.note)[:_NOTE_IN_A_ROW])
        cells = [item.ref, str(item.date), str(item.by), what]
        return Row(cells, Tone.MUTED if item.undone else Tone.PLAIN)

    def detail(self, item: Line, width: int) -> tuple[str, Lines]:
        snapshot = self.state.snapshot
        lead = item.entries[0]
        session = snapshot.sessions.get(lead.session)
        when = [item.date, item.story_date, snapshot.arc_title(lead.arc)]
        if session:
            when.append(session.label)
        recorded = str(item.recorded_at)[:16].replace("T", " ")
        moved = [self._move(it, width) for it in item.entries if it.amount and it.readable]
        return f"Action {item.ref}", [
            literal(item.summary),
            *literals(item.all_marks, Tone.WARNING),
            *section("Private note" if item.private else "Note", literals([item.note])),
            *section("When", literals(when)),
            *section("Recorded", literals([f"by {item.by}", f"{recorded} UTC"])),
            *section(counted(item.size, "row") if item.row is None else "Amounts", moved),
        ]

    def _move(self, entry: Entry, width: int) -> Content:
        snapshot = self.state.snapshot
        amount = f"{amounts.signed(entry.amount)} {snapshot.rules.pool_name(entry.pool)}"
        return spread(literal(snapshot.hero_name(entry.hero)), literal(amount), width)


def _read(snapshot: Snapshot, query: Query, around: Line | None) -> tuple[Log, Window]:
    log = Log(snapshot, query)
    if around:
        return log, window_around(log, around)
    return log, first_window(log) if query.action else last_window(log)
