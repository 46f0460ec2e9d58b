"""Putting things right."""

from collections.abc import Callable
from functools import partial

from tracker.campaign import amend, undo
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Field
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField, TickField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import OccasionFields, hero_choice, override_field
from tracker.views.log import Line


def _undo_form(
    app: TrackerApp, title: str, operation: Callable[..., undo.Undone], verb: str
) -> RecordForm[undo.Undone]:
    cascade = TickField(
        "Cascade", hint="also undo what depends on it", remedy=Field.CASCADE, rare=True
    )
    override = override_field()

    def write(pending: PendingAction) -> undo.Undone:
        return operation(pending, cascade=cascade.value, override=override.value)

    return RecordForm(app, title, [cascade, override], write, verb, slow=True, eager=True)


def undo_latest(app: TrackerApp) -> RecordForm[undo.Undone]:
    return _undo_form(app, "Undo the latest action", partial(undo.undo, ref=None), "Undo")


def undo_chosen(app: TrackerApp) -> RecordForm[undo.Undone]:
    ref = app.tab.chosen.ref
    return _undo_form(app, f"Undo action {ref}", partial(undo.undo, ref=ref), "Undo")


def redo(app: TrackerApp) -> RecordForm[undo.Undone]:
    return _undo_form(app, "Redo", undo.redo, "Redo")


class AmendForm(RecordForm[None]):
    def __init__(self, app: TrackerApp) -> None:
        line: Line = app.tab.chosen
        self._ref = line.ref
        self._amount = TextField("Amount", hint="as it is", remedy=Field.AMOUNT)
        self._hero = hero_choice(app.state.now, "Hero", "as it is")
        self._hero.remedy = Field.HERO
        self._its_note = TextField("Its note", str(line.note))
        self._its_date = TextField("Its date", str(line.date))
        self._its_story_date = TextField("Its story date", str(line.story_date))
        self._is_private = TickField("Note is private", line.private)
        self._override = override_field()
        self._when = OccasionFields(app.state.now, "as it is")
        fields = [
            self._amount,
            self._hero,
            self._its_note,
            self._its_date,
            self._its_story_date,
            self._is_private,
            *self._when.fields,
            self._override,
        ]
        super().__init__(app, f"Amend {line.ref}: {line.summary}", fields, self._write, "Amend")

    def _write(self, pending: PendingAction) -> None:
        private = self._is_private
        correction = amend.Correction(
            hero=self._hero.value or None,
            amount=self._amount.amount(),
            note=_if_changed(self._its_note),
            date=_if_changed(self._its_date) or None,
            story_date=_if_changed(self._its_story_date),
            private=None if private.value == private.ticked else private.value,
            override=self._override.value,
            arc=self._when.arc.value or None,
            session=self._when.number,
        )
        amend.amend(pending, self._ref, correction)


def _if_changed(field: TextField) -> str | None:
    return None if field.value == field.text else field.value
