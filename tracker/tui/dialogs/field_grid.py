"""A form's fields beside their labels. Only those in sight are ever mounted."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Grid
from textual.widget import Widget
from textual.widgets import Label

from tracker.tui.dialogs.fields import FormField
from tracker.tui.text import Tone, literal
from tracker.tui.widgets.controls import PlainButton

_WIDEST_LABEL = 24
_LEAST_FOR_A_TALL_FIELD = 4


class FieldGrid(Grid):
    def __init__(self, fields: Sequence[FormField]) -> None:
        super().__init__()
        self._fields = fields
        self._labels: dict[FormField, Label] = {}
        self._tucked: list[str] = []
        self._shape: object = None
        self.more = PlainButton(literal(""), id="more")

    def in_sight(self) -> list[FormField]:
        return [field for field in self._fields if field.when() and not field.rare]

    def tucked_away(self) -> list[FormField]:
        return [field for field in self._fields if field.when() and field.rare]

    def compose(self) -> ComposeResult:
        for field in self.in_sight():
            yield from self._row(field)
        yield self.more

    def _row(self, field: FormField) -> tuple[Label, Widget]:
        self._labels[field] = Label(literal(field.label))
        return self._labels[field], field.widget

    def redraw(self, room: int) -> int:
        """Shows the fields that apply. Gives the lines that it takes, of the `room` that it has."""
        in_sight = self.in_sight()
        self._show_rows(in_sight)
        self._show_more()
        heights = [1] * (len(in_sight) + len(self._tucked[:1]))
        for place, field in enumerate(in_sight):
            field.redraw(max(_LEAST_FOR_A_TALL_FIELD, room - len(heights) + 1))
            heights[place] = field.height
        widest = max((literal(field.label).cell_length for field in in_sight), default=0)
        height = min(sum(heights), room)
        # Each of these lays the screen out again, even if it is set to what it was.
        if (heights, widest, height) != self._shape:
            self._shape = heights, widest, height
            self.styles.grid_columns = [min(widest, _WIDEST_LABEL) + 2, "1fr"]
            self.styles.grid_rows = heights or [1]
            self.styles.height = height
        return height

    def _show_rows(self, in_sight: list[FormField]) -> None:
        following: Widget = self.more
        for field in reversed(self._fields):
            if field in in_sight and field not in self._labels:
                self.mount(*self._row(field), before=following)
            if field in self._labels:
                following = self._labels[field]
                following.display = field in in_sight
                field.widget.display = field in in_sight

    def _show_more(self) -> None:
        tucked = [field.label.lower() for field in self.tucked_away()]
        self.more.display = bool(tucked)
        if tucked != self._tucked:
            self._tucked = tucked
            self.more.label = literal("More… ") + literal(", ".join(tucked), Tone.QUIET)

    def mark(self, focused: FormField | None) -> None:
        for field, label in self._labels.items():
            label.set_class(field is focused, "focused")
