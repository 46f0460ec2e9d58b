"""A hero's statement: why they have the points that they have."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.model import amounts
from tracker.model.text import joined
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.text import Tone, literal, stacked
from tracker.tui.widgets.lazy_table import Column, LazyTable, Row
from tracker.tui.widgets.text_block import TextBlock
from tracker.views.statement import StatementRow, statement_view

_COLUMNS = (
    Column("Date", 10),
    Column("Arc", 24, needs=100),
    Column("Session", 7, right=True),
    Column("What"),
    Column("Change", 13, right=True),
    Column("Balance", 13, right=True),
)


class StatementDialog(Dialog[None]):
    AUTO_FOCUS = "LazyTable"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("p", "next_pool", show=False)]

    def __init__(self) -> None:
        super().__init__("Statement", wide=True)
        self._pool = 0
        self.table = LazyTable(_COLUMNS, _row)
        self.table.placeholder = "Nothing has been earned or spent."
        self._chosen = TextBlock(id="chosen")

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self.table
            yield self._chosen

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        state = self.app.state
        with self.app.reporting_errors():
            pools = [key for key, it in state.snapshot.rules.book.pools.items() if not it.creation]
            view = statement_view(state.snapshot, state.hero, pools[self._pool % len(pools)])
            self.frame.border_title = literal(f"Why {view.hero} has {view.balance:,} {view.pool}")
            self.table.set_items(view.rows)
            self.table.go_to(len(view.rows))
            others = [("p", "another pool")] if len(pools) > 1 else []
            self.show_hints(*others, ("esc", "close"))
            self.on_lazy_table_moved()

    def action_next_pool(self) -> None:
        self._pool += 1
        self.redraw()

    def on_lazy_table_moved(self) -> None:
        row: StatementRow | None = self.table.current
        lines = []
        if row:
            action = f"action {row.ref}" if row.ref else ""
            lines = [
                literal(row.what),
                literal(joined(" · ", row.arc, action, *row.marks), Tone.MUTED),
            ]
        self._chosen.show(stacked(lines))


def _row(row: StatementRow) -> Row:
    cells = [
        row.date,
        row.arc or "",
        "" if row.session is None else str(row.session),
        row.what,
        amounts.signed(amounts.of(row.change)) if row.change else "",
        f"{row.balance:,}",
    ]
    return Row(cells, Tone.MUTED if row.absence else Tone.PLAIN)


def show(app: TrackerApp) -> None:
    app.open_dialog(StatementDialog())
