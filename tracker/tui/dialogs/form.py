"""Forms: some fields, a preview of what they come to, and what to do with it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from tracker.campaign.pending import ActionMeta, Operation, Receipt
from tracker.model.errors import Field, TrackerError
from tracker.tui.dialogs.fields import FormField, TextField, TickField
from tracker.tui.dialogs.form_screen import FormScreen
from tracker.tui.text import Lines, Tone, literals

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

T = TypeVar("T")


class Form(Generic[T]):
    """`preview` works a result out, `describe` puts it into words, and Enter `submit`s it."""

    caption = ""
    """Stands over the preview."""
    slow = False
    """The preview runs on another thread, when Enter asks for it. The next Enter submits."""
    eager = False
    """It opens with the preview made, and the focus on whatever stands in its way."""

    def __init__(
        self, app: "TrackerApp", title: str, fields: Sequence[FormField], verb: str
    ) -> None:
        self.app = app
        self.title = title
        self.fields = fields
        self.verb = verb

    def preview(self) -> T:
        """Writes nothing. It raises the refusal that submitting would meet."""
        raise NotImplementedError

    def describe(self, shown: T) -> Lines:
        return []

    def describe_error(self, error: TrackerError) -> Lines:
        """Anything to show below a refusal."""
        return []

    def submit(self, shown: T) -> None:
        raise NotImplementedError

    def open(self) -> None:
        self.screen = FormScreen(self)
        self.app.open_dialog(self.screen)

    def close(self) -> None:
        self.screen.action_close()


class RecordForm(Form[Receipt[T]]):
    """Records one action. `note` and `private`, if given, are among `fields`."""

    caption = "What Enter would record"

    def __init__(
        self,
        app: "TrackerApp",
        title: str,
        fields: Sequence[FormField],
        operation: Operation[T],
        verb: str,
        *,
        note: TextField | None = None,
        private: TickField | None = None,
        slow: bool = False,
        eager: bool = False,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        self._operation = operation
        self.then = then
        self.slow = slow
        self.eager = eager
        self._note = note or TextField("Note", remedy=Field.NOTE, rare=True)
        self._private = private or TickField(
            "Private", hint="keep the note out of recaps and players' pages", rare=True
        )
        self._date = TextField("Date", hint="today", rare=True)
        self._story_date = TextField("Story date", hint="any text", rare=True)
        self._by = TextField("By", app.state.by, hint="your login name", rare=True)
        details = [self._note, self._private, self._date, self._story_date, self._by]
        super().__init__(app, title, [*fields, *(it for it in details if it not in fields)], verb)

    def _meta(self) -> ActionMeta:
        return ActionMeta(
            by=self._by.value,
            note=self._note.value,
            private=self._private.value,
            date=self._date.value,
            story_date=self._story_date.value,
        )

    def preview(self) -> Receipt[T]:
        campaign = self.app.state.writer if self.slow else self.app.state.reader
        return campaign.preview(self._operation, self._meta())

    def describe(self, shown: Receipt[T]) -> Lines:
        return receipt_lines(shown)

    def submit(self, shown: Receipt[T]) -> None:
        self.app.record(self._operation, self._recorded, self._meta(), shown)

    def _recorded(self) -> None:
        self.app.state.by = self._by.value
        self.close()
        self.then()


def receipt_lines(receipt: Receipt[object]) -> Lines:
    return [
        *literals(receipt.lines[:1], Tone.GOOD),
        *literals(receipt.lines[1:]),
        *literals(receipt.notices, Tone.WARNING),
    ]
