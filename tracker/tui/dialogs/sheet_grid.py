"""A sheet on which anything moves up and down, and nothing is written until it is saved."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.model.errors import TrackerError
from tracker.model.holdings import Item
from tracker.rules.sheet import Sheet
from tracker.tui import sheet_text
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.forms.wants import Wanted, with_next_step
from tracker.tui.text import Lines, Tone, literal, stacked
from tracker.tui.widgets.footer import KeyFooter
from tracker.tui.widgets.lazy_table import LazyTable, Row
from tracker.tui.widgets.text_block import TextBlock
from tracker.views import offers
from tracker.views.offers import OfferLine


class SheetGrid(Dialog[None]):
    AUTO_FOCUS = "LazyTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "save", "Save"),
        Binding("right,enter,plus,equals_sign", "raise", "Up"),
        Binding("left,minus,backspace,delete", "lower", "Down"),
        Binding("slash", "find", "Find"),
        Binding("b", "type_want", "Type"),
    ]

    def __init__(self, title: str) -> None:
        super().__init__(title, wide=True)
        self._above = TextBlock()
        self.below = TextBlock(id="next-step")
        self._held: set[str] | None = None
        self.table = LazyTable((), self.row)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._above
            yield self.table
            yield self.below
            yield KeyFooter()

    # What each grid says for itself

    @property
    def sheet(self) -> Sheet:
        raise NotImplementedError

    def row(self, line: OfferLine) -> Row:
        raise NotImplementedError

    def lines_above(self) -> Lines:
        raise NotImplementedError

    def line_below(self) -> Content:
        raise NotImplementedError

    def add(self, wanted: Wanted) -> None:
        raise NotImplementedError

    def lower(self, item: Item) -> None:
        raise NotImplementedError

    # Drawing and keys

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._above.show(stacked(self.lines_above()))
        self.table.fill(sheet_text.offer_items(self.sheet), lambda line: line.key)
        held = {item.id for item in self.sheet.held}
        if self._held is not None and (gained := held - self._held):
            self.table.find(lambda line: line.item and line.item.id in gained)
        self._held = held
        self.on_lazy_table_moved()

    def on_lazy_table_moved(self) -> None:
        self.below.show(self.line_below())

    def show_error(self, error: TrackerError) -> bool:
        self.below.show(literal(f"✗ {error.message}", Tone.BAD))
        return True

    def action_raise(self) -> None:
        if line := self.table.current:
            with self.app.reporting_errors():
                with_next_step(self.app, self.sheet, line, self.add)

    def action_lower(self) -> None:
        line = self.table.current
        if line and line.item and not line.adds:
            with self.app.reporting_errors():
                self.lower(line.item)
                self.redraw()

    def action_find(self) -> None:
        def go_to(place: int) -> None:
            self.table.action_move(place - self.table.cursor)

        choices = [
            Choice(offers.label(self.sheet, line), place)
            for place, line in enumerate(self.table.items)
            if isinstance(line, OfferLine) and not offers.is_under(self.sheet, line)
        ]
        self.app.open_dialog(Chooser("Go to", choices), go_to)
