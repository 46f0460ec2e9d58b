"""Making a hero's sheet match the paper one, on the builder's grid."""

from textual.content import Content

from tracker.campaign import matching
from tracker.campaign.matching import Paper
from tracker.campaign.pending import PendingAction
from tracker.model.holdings import Item
from tracker.model.text import listing, sentence
from tracker.rules import notation
from tracker.rules.sheet import Sheet
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.form import Form, RecordForm
from tracker.tui.dialogs.sheet_grid import SheetGrid
from tracker.tui.forms.common import NamingFields, note_field, override_field, wants_field
from tracker.tui.forms.wants import Wanted
from tracker.tui.text import Lines, Tone, literal, literals
from tracker.tui.widgets.lazy_table import Column, Row
from tracker.views import offers
from tracker.views.offers import OfferLine

_COLUMNS = (Column("Name", 40), Column("Level", 10), Column("", 13), Column("Was"))


class MatchGrid(SheetGrid):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(f"Make {sheet.hero.name}'s sheet match the paper one")
        self.paper = Paper(sheet)
        self.table.set_columns(_COLUMNS)
        self.show_hints(("esc", "close"))

    @property
    def sheet(self) -> Sheet:
        return self.paper.quote.after

    def row(self, line: OfferLine) -> Row:
        label = offers.label(self.sheet, line)
        if line.item is None or line.adds:
            return Row([label], Tone.MUTED)
        now = _level(self.sheet, line.item)
        was = _level(self.paper.start, line.item)
        rank = notation.level_name(self.sheet, line.item)
        if self.sheet.level(line.item.id) == self.paper.start.level(line.item.id):
            return Row([label, now, rank, ""])
        return Row([label, now, rank, was], Tone.WARNING)

    def lines_above(self) -> Lines:
        changes = listing(self.paper.changes, most=5)
        return [literal(changes or "Move levels up or down. No points are paid or returned.")]

    def line_below(self) -> Content:
        problems = self.paper.quote.problems
        return literal(f"! {sentence(problems[0].why)}." if problems else " ", Tone.WARNING)

    def add(self, wanted: Wanted) -> None:
        self.paper = self.paper.with_wants([wanted.text], wanted.naming)
        self.redraw()

    def lower(self, item: Item) -> None:
        self.paper = self.paper.lowered(item)

    def action_type_want(self) -> None:
        _TypedForm(self).open()

    def action_save(self) -> None:
        why = note_field("Why")
        why.text = "To match the paper sheet"
        override = override_field()

        def write(pending: PendingAction) -> None:
            matching.set_to_paper(pending, self.paper, override.value)

        fields = [why, override]
        title = "Set the sheet"
        RecordForm(self.app, title, fields, write, "Set", note=why, then=self.action_close).open()

    @property
    def holds_work(self) -> bool:
        return bool(self.paper.changes)


def _level(sheet: Sheet, item: Item) -> str:
    if sheet.level(item.id) is None:
        return "–"
    return notation.held_level(sheet, item) or "held"


class _TypedForm(Form[Paper]):
    def __init__(self, grid: MatchGrid) -> None:
        self._grid = grid
        self._wants = wants_field(grid.sheet.rules, "The paper says")
        self._naming = NamingFields(grid.sheet.rules)
        fields = [self._wants, *self._naming.fields]
        super().__init__(grid.app, "Type levels", fields, "Put on the sheet")

    def preview(self) -> Paper:
        return self._grid.paper.with_wants(self._wants.several(), self._naming.value)

    def describe(self, shown: Paper) -> Lines:
        return literals(shown.changes)

    def submit(self, shown: Paper) -> None:
        self._grid.paper = shown
        self.close()
        self._grid.redraw()


def match(app: TrackerApp) -> None:
    app.open_dialog(MatchGrid(app.state.sheet))
