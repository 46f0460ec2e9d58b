"""The builder: a hero in creation, on whose sheet anything moves up and down until it is saved."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from tracker.campaign import building, heroes, house_rules
from tracker.campaign.building import Move
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.text import sentence
from tracker.rules import limits
from tracker.rules.quote import NEEDS_PRICE
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming
from tracker.tui import sheet_text
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.dialogs.sheet_grid import SheetGrid
from tracker.tui.forms import drafts
from tracker.tui.forms.drafts import Drafting
from tracker.tui.forms.wants import Wanted
from tracker.tui.text import Lines, Tone, literal
from tracker.tui.widgets.lazy_table import Row
from tracker.views import offers
from tracker.views.offers import OfferLine


class Builder(SheetGrid):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "ranks", "Ranks"),
        Binding("e", "about", "About"),
        Binding("f", "finish", "Finish"),
    ]

    def __init__(self, drafting: Drafting) -> None:
        super().__init__(f"Build {drafting.name}")
        self._drafting = drafting
        self._lost = drafting.lost
        self.table.set_columns(sheet_text.offer_columns(self.sheet.rules))
        self.show_hints(("esc", "close, and keep the draft for later"))

    @property
    def sheet(self) -> Sheet:
        return self._drafting.sheet

    def row(self, line: OfferLine) -> Row:
        return sheet_text.offer_row(self.sheet, line)

    def lines_above(self) -> Lines:
        return drafts.budget_lines(self.sheet)

    def line_below(self) -> Content:
        if lost := self._lost:
            self._lost = ""
            return literal(lost, Tone.BAD)
        line = self.table.current
        priced = offers.offer(self.sheet, line).quote if line else None
        return sheet_text.quote_lines(priced)[0] if priced else literal(" ")

    def redraw(self) -> None:
        super().redraw()
        asked = self.app.state.settings_asked
        unset = [key for key in limits.unset_settings(self.sheet) if key not in asked]
        if unset and self.is_active:
            asked.add(unset[0])
            _setting_form(self._drafting, unset[0]).open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ranks" or bool(self.sheet.rules.book.creation.aspects)

    def add(self, wanted: Wanted) -> None:
        naming = wanted.naming or Naming()
        try:
            self._drafting.move(Move(wanted.text, naming=naming))
        except Refusal as refusal:
            if refusal.code != NEEDS_PRICE and naming == Naming():
                raise
            drafts.want_form(self._drafting, wanted).open()
        else:
            self.redraw()

    def lower(self, item: Item) -> None:
        self._drafting.move(building.lowering(self.sheet, item))

    def action_ranks(self) -> None:
        drafts.RanksForm(self._drafting).open()

    def action_about(self) -> None:
        drafts.about_form(self._drafting).open()

    def action_type_want(self) -> None:
        drafts.want_form(self._drafting, Wanted()).open()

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


def _setting_form(drafting: Drafting, key: str) -> RecordForm[None]:
    """A figure that the rules leave to the table. The answer becomes a house rule."""
    name = key.replace("_", " ")
    figure = TextField(sentence(name), hint="a number; or esc, to leave it unchecked")

    def write(pending: PendingAction) -> None:
        number = figure.number()
        if number is None:
            raise Misuse(f"The rules give no figure for {name}, so no limit is checked.")
        house_rules.set_rule(pending, f"settings.{key}", str(number))
        # The draft must still stand under the new rule.
        heroes.check_built(drafting.sheet, drafting.sheet.under_rules(pending.rules))

    def take_up() -> None:
        drafting.keep(drafting.draft)

    title = f"How many {name} does a hero start from?"
    return RecordForm(drafting.app, title, [figure], write, "Set it", then=take_up)


def build(app: TrackerApp) -> None:
    drafting = Drafting(app)
    app.open_dialog(Builder(drafting))
    if drafting.sheet.rules.book.creation.aspects and not drafting.sheet.hero.ranks:
        drafts.RanksForm(drafting).open()
