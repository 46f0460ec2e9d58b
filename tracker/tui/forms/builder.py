"""The builder: a hero in creation, on whose sheet anything moves up and down until it is saved."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tracker.campaign import building
from tracker.campaign.building import Move
from tracker.model.errors import Refusal, TrackerError
from tracker.rules.quote import NEEDS_PRICE
from tracker.rules.wants import Naming
from tracker.tui import sheet_text
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms import drafts
from tracker.tui.forms.drafts import Drafting
from tracker.tui.forms.wants import Wanted, with_next_step
from tracker.tui.text import Tone, literal, stacked
from tracker.tui.widgets.footer import KeyFooter
from tracker.tui.widgets.lazy_table import LazyTable, Row
from tracker.tui.widgets.text_block import TextBlock
from tracker.views import offers
from tracker.views.offers import OfferLine


class Builder(Dialog[None]):
    AUTO_FOCUS = "LazyTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "save", "Save"),
        Binding("right,enter,plus,equals_sign", "raise", "Up"),
        Binding("left,minus,backspace,delete", "lower", "Down"),
        Binding("r", "ranks", "Ranks"),
        Binding("e", "about", "About"),
        Binding("slash", "find", "Find"),
        Binding("f", "finish", "Finish"),
        Binding("b", "type_want", "Type"),
    ]

    def __init__(self, drafting: Drafting) -> None:
        super().__init__(f"Build {drafting.name}", wide=True)
        self._drafting = drafting
        self._budgets = TextBlock()
        self._next_step = TextBlock(id="next-step")
        self._held: set[str] | None = None
        self.table = LazyTable(sheet_text.OFFER_COLUMNS, self._row)
        self.show_hints(("esc", "close, and keep the draft for later"))

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._budgets
            yield self.table
            yield self._next_step
            yield KeyFooter()

    def on_mount(self) -> None:
        self.redraw()
        if self._drafting.lost:
            self._next_step.show(literal(self._drafting.lost, Tone.BAD))

    def _row(self, line: OfferLine) -> Row:
        return sheet_text.offer_row(self._drafting.sheet, line)

    def redraw(self) -> None:
        sheet = self._drafting.sheet
        self._budgets.show(stacked(drafts.budget_lines(sheet)))
        self.table.fill(sheet_text.offer_items(sheet), lambda line: line.key)
        held = {item.id for item in sheet.held}
        if self._held is not None and (gained := held - self._held):
            self.table.find(lambda line: line.item and line.item.id in gained)
        self._held = held
        self.on_lazy_table_moved()

    def on_lazy_table_moved(self) -> None:
        line = self.table.current
        priced = offers.offer(self._drafting.sheet, line).quote if line else None
        self._next_step.show(sheet_text.quote_lines(priced)[0] if priced else literal(" "))

    def show_error(self, error: TrackerError) -> bool:
        self._next_step.show(literal(f"✗ {error.message}", Tone.BAD))
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ranks" or bool(self._drafting.sheet.rules.book.creation.aspects)

    def action_raise(self) -> None:
        if line := self.table.current:
            with self.app.reporting_errors():
                with_next_step(self.app, self._drafting.sheet, line, self._add)

    def _add(self, wanted: Wanted) -> None:
        naming = wanted.naming or Naming()
        try:
            self._drafting.move(Move(wanted.text, naming=naming))
        except Refusal as refusal:
            if refusal.code != NEEDS_PRICE and naming == Naming():
                raise
            drafts.want_form(self._drafting, wanted).open()
        else:
            self.redraw()

    def action_lower(self) -> None:
        line = self.table.current
        if line and line.item and not line.adds:
            with self.app.reporting_errors():
                self._drafting.move(building.lowering(self._drafting.sheet, line.item))
                self.redraw()

    def action_ranks(self) -> None:
        drafts.ranks_form(self._drafting).open()

    def action_about(self) -> None:
        drafts.about_form(self._drafting).open()

    def action_type_want(self) -> None:
        drafts.want_form(self._drafting, Wanted()).open()

    def action_find(self) -> None:
        def go_to(place: int) -> None:
            self.table.action_move(place - self.table.cursor)

        choices = [
            Choice(offers.label(self._drafting.sheet, line), place)
            for place, line in enumerate(self.table.items)
            if isinstance(line, OfferLine)
        ]
        unindented = [choice for choice in choices if not choice.label.startswith(" ")]
        self.app.open_dialog(Chooser("Go to", unindented), go_to)

    def action_save(self) -> None:
        drafting = self._drafting
        write = partial(building.build, name=drafting.name, draft=drafting.draft)
        self.app.record(write, self._saved)

    def action_finish(self) -> None:
        drafting = self._drafting
        write = partial(building.build_and_finish, name=drafting.name, draft=drafting.draft)
        title = f"Save the draft and finish {drafting.name}"
        RecordForm(self.app, title, [], write, "Finish", then=self._saved).open()

    def _saved(self) -> None:
        self._drafting.forget()
        self.action_close()

    def action_close(self) -> None:
        super().action_close()
        self.app.main.redraw()


def build(app: TrackerApp) -> None:
    drafting = Drafting(app)
    app.open_dialog(Builder(drafting))
    if drafting.sheet.rules.book.creation.aspects and not drafting.sheet.hero.ranks:
        drafts.ranks_form(drafting).open()
