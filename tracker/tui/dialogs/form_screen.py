"""The dialog of a form. It previews on every change, and submits only what it showed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Select

from tracker.model.errors import Field, FileError, Remedy, TrackerError
from tracker.tui import actions
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.dialogs.field_grid import FieldGrid
from tracker.tui.dialogs.fields import FormField
from tracker.tui.state import translate_os_errors
from tracker.tui.text import Lines, Tone, literal, stacked
from tracker.tui.widgets.controls import PlainButton
from tracker.tui.widgets.text_block import TextBlock

if TYPE_CHECKING:
    from tracker.tui.dialogs.form import Form

T = TypeVar("T")

_FRAME_LINES = 4
"""The border, the rule over the preview, and the buttons."""
_LEAST_PREVIEW = 5
_NOT_YET_A_FAULT = ("no-change", "usage")
"""The codes of refusals that, in a form that no one has touched, only say what it is for."""


@dataclass(frozen=True)
class Previewed(Generic[T]):
    result: T


class FormScreen(Dialog[None], Generic[T]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,down", "move_focus(1)", show=False),
        Binding("shift+tab,up", "move_focus(-1)", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
        Binding("ctrl+s", "submit", show=False),
    ]

    def __init__(self, form: "Form[T]") -> None:
        super().__init__(form.title)
        self.form = form
        self._outcome: Previewed[T] | TrackerError | None = None
        self._failure: TrackerError | None = None
        """Why submitting it failed."""
        self._basis: object = None
        """What the outcome was worked out from."""
        self.is_ready = False
        """Whether what is on the screen can be submitted."""
        self._opening_values = self._values()
        self._grid = FieldGrid(form.fields)
        self._preview = TextBlock()
        self._preview_pane = VerticalScroll(self._preview, id="preview", can_focus=False)
        self._submit = PlainButton(literal(form.verb), id="submit", primary=True)
        self._cancel = PlainButton(literal("Cancel"), id="cancel")

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._grid
            yield self._preview_pane
            yield HorizontalGroup(self._submit, self._cancel, classes="buttons")

    def on_mount(self) -> None:
        in_sight = self._grid.in_sight()
        self.set_focus(in_sight[0].focus_target if in_sight else self._submit)
        if self.form.eager:
            self._preview_and_point()
        else:
            self.redraw()

    @property
    def holds_work(self) -> bool:
        return any(field.holds_work for field in self.form.fields)

    # The preview

    def _values(self) -> list[object]:
        return [field.value for field in self.form.fields]

    def _current_basis(self) -> object:
        state = self.app.state
        return self._values(), state.now if state.path else None

    @property
    def _is_stale(self) -> bool:
        return self._basis != self._current_basis()

    @property
    def _lacking(self) -> FormField | None:
        return next((it for it in self.form.fields if it.when() and it.is_lacking), None)

    def _work_out(self) -> Previewed[T] | TrackerError:
        try:
            with translate_os_errors():
                return Previewed(self.form.preview())
        except TrackerError as error:
            return error

    def _take(self, outcome: Previewed[T] | TrackerError) -> None:
        self._outcome = outcome
        self._failure = None
        self._basis = self._current_basis()
        self._preview_pane.scroll_y = 0

    def _preview_and_point(self) -> None:
        def previewed(outcome: Previewed[T] | TrackerError) -> None:
            self._take(outcome)
            self._draw()
            # Setting a rule aside is never the first thing to try, so it does not take the focus.
            asked = [field for field in self._remedy_fields() if field.remedy is not Field.OVERRIDE]
            if empty := [field for field in asked if not field.value]:
                self.set_focus(empty[0].focus_target)

        if lacking := self._lacking:
            lacking.rare = False
            self._draw()
            self.set_focus(lacking.focus_target)
        elif self.form.slow:
            self._draw()
            self.app.jobs.start("Looking", self._work_out, previewed)
        else:
            previewed(self._work_out())

    def _remedy_fields(self) -> list[FormField]:
        if not isinstance(self._outcome, TrackerError) or self._is_stale:
            return []
        fields: list[FormField] = []

        def collect(remedy: Remedy) -> None:
            if field := self._field_for(remedy):
                fields.append(field)

        # A refusal that holds several questions has remedies in each of them.
        self._outcome.explained(collect)
        return fields

    def _field_for(self, remedy: Remedy) -> FormField | None:
        return next(
            (it for it in self.form.fields if it.remedy is remedy.field and it.when()), None
        )

    def _spell(self, remedy: Remedy) -> str | None:
        field = self._field_for(remedy)
        if field is None:
            return actions.spell(remedy)
        return f"“{field.label}” ({remedy.value})" if remedy.value else f"“{field.label}”"

    # Drawing

    def redraw(self) -> None:
        if not self.is_attached or not self._grid.is_mounted:
            return
        if not self.form.slow and not self._lacking and self._is_stale:
            self._take(self._work_out())
        self._draw()

    def show_error(self, error: TrackerError) -> bool:
        # What was shown still stands if only the file was at fault, so Enter tries it again.
        if isinstance(error, FileError) and not error.remedies and self._ready:
            self._failure = error
        else:
            self._take(error)
        self._draw()
        return True

    def _draw(self) -> None:
        for field in self._remedy_fields():
            field.rare = False
        room = self.app.size.height - self.frame.styles.margin.height - _FRAME_LINES
        try:
            taken = self._grid.redraw(max(1, room - _LEAST_PREVIEW))
            lines = self._preview_lines()
        except TrackerError as error:
            taken = room - _LEAST_PREVIEW
            lines = [literal(error.message, Tone.BAD)]
        self._preview.show(stacked(lines))
        self._preview_pane.styles.max_height = max(2, room - taken + 1)
        self.is_ready = self._ready is not None
        self._preview_pane.border_title = self.form.caption if self.is_ready else ""
        only_previews = self.form.slow and not self.is_ready
        self._submit.relabel("Preview" if only_previews else self.form.verb)
        self._show_focus()

    @property
    def _ready(self) -> Previewed[T] | None:
        if isinstance(self._outcome, Previewed) and not self._lacking and not self._is_stale:
            return self._outcome
        return None

    def _preview_lines(self) -> Lines:
        outcome = self._failure or self._outcome
        if lacking := self._lacking:
            return [literal(f"Fill in “{lacking.label}”.", Tone.MUTED)]
        if outcome is None or self._is_stale:
            return [literal("Enter shows what this would do. Nothing is written yet.", Tone.MUTED)]
        if isinstance(outcome, Previewed):
            return self.form.describe(outcome.result)
        untouched = not self.form.slow and self._values() == self._opening_values
        if untouched and outcome.code in _NOT_YET_A_FAULT:
            return [literal(outcome.explained(self._spell), Tone.MUTED)]
        refusal = literal(f"✗ {outcome.explained(self._spell)}", Tone.BAD)
        return [refusal, *self.form.describe_error(outcome)]

    @property
    def focused_field(self) -> FormField | None:
        around = self.focused.ancestors_with_self if self.focused else []
        return next((field for field in self.form.fields if field.built in around), None)

    def _show_focus(self) -> None:
        field = self.focused_field
        self._grid.mark(field)
        own = field.hints() if field else []
        is_elsewhere = isinstance(self.focused, Button) and self.focused is not self._submit
        enter = "press" if is_elsewhere else str(self._submit.label).lower()
        hints = dict([("enter", enter), ("tab", "next"), *own, ("esc", "close")])
        self.show_hints(*hints.items())

    # Keys and clicks

    @on(Input.Changed)
    @on(Select.Changed)
    def _changed(self) -> None:
        self.redraw()

    def on_text_area_changed(self) -> None:
        self.redraw()

    def on_hero_list_changed(self) -> None:
        self.redraw()

    def on_descendant_focus(self) -> None:
        # A completion counts only while its field has the focus.
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @on(Checkbox.Changed)
    def _ticked(self) -> None:
        if self.form.slow and self._is_stale and not self._lacking:
            self._preview_and_point()
        else:
            self.redraw()

    @on(Input.Submitted)
    @on(Button.Pressed, "#submit")
    def action_submit(self) -> None:
        if self.app.jobs.busy or not self.is_active:
            return
        ready = self._ready
        if ready is None:
            self._preview_and_point()
            return
        self._failure = None
        with self.app.reporting_errors():
            self.form.submit(ready.result)
        self.redraw()

    @on(Button.Pressed, "#cancel")
    def _cancelled(self) -> None:
        self.action_leave()

    @on(Button.Pressed, "#more")
    def _unfold(self) -> None:
        tucked = self._grid.tucked_away()
        for field in self.form.fields:
            field.rare = False
        if tucked:
            self.redraw()
            self.set_focus(tucked[0].focus_target)

    def action_move_focus(self, step: int) -> None:
        stops: list[Widget] = [field.focus_target for field in self._grid.in_sight()]
        if self._grid.more.display:
            stops.append(self._grid.more)
        stops += [self._submit, self._cancel]
        field = self.focused_field
        here = field.focus_target if field else self.focused
        place = stops.index(here) if here in stops else -1
        self.set_focus(stops[(place + step) % len(stops)])

    def action_turn_page(self, pages: int) -> None:
        pane = self._preview_pane
        pane.scroll_relative(y=pages * max(1, pane.size.height - 1), animate=False)
