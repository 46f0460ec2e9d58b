"""Forms. Each shows what Enter would do before it is pressed, and Escape always leaves with nothing done."""

import re
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text

from tracker.campaign.pending import ActionMeta, Operation, Receipt
from tracker.model.errors import FileError, TrackerError
from tracker.tui.desk import Desk, Dialog, translate_os_errors
from tracker.tui.fields import Field, Tick, Words
from tracker.tui.ink import Lines, Scroll, clickable, fitted, say, says, wrapped

T = TypeVar("T")


class Form(Dialog, Generic[T]):
    """`look` works out a result from the fields, `show` puts it into words, and Enter gives it to `do`.

    A `slow` look runs on another thread, when Enter asks for it. The next Enter does the thing.
    """

    def __init__(
        self,
        desk: Desk,
        title: str,
        fields: Sequence[Field],
        look: Callable[[], T],
        show: Callable[[T], Lines],
        do: Callable[[T], object],
        verb: str,
        slow: bool = False,
    ) -> None:
        super().__init__(desk, title)
        self.fields, self.look, self.show, self.do, self.verb, self.slow = (
            fields,
            look,
            show,
            do,
            verb,
            slow,
        )
        self.more, self.scroll = Field("More…"), Scroll("pagedown")
        # Never "More…", where Enter would unfold and not do the thing.
        self.focus = next((field for field in self.visible() if field is not self.more), Field(""))
        self._result: list[T] = []
        self._refusal: TrackerError | None = None
        self._basis: object = None
        self._opening = [field.value for field in fields]
        self._insisted = False
        self.caption = ""

    def visible(self) -> list[Field]:
        fields = [field for field in self.fields if field.when()]
        tucked = [field.label.lower() for field in fields if field.rare]
        self.more.hint = ", ".join(tucked)
        return [field for field in fields if not field.rare] + [self.more] * bool(tucked)

    def _asked(self) -> object:
        return [field.value for field in self.fields], self.desk.path and self.desk.now

    @property
    def lacking(self) -> Field | None:
        return next((field for field in self.fields if field.when() and field.lacking), None)

    def _ready(self) -> bool:
        return bool(self._result) and self._basis == self._asked()

    def _attempt(self) -> None:
        self._result, self._refusal, self._basis, self.scroll.top = [], None, self._asked(), 0
        try:
            with translate_os_errors():
                self._result = [self.look()]
        except TrackerError as error:
            self._refusal = error
        for field in () if self._half_typed else self._cued():
            field.rare = False

    @property
    def _half_typed(self) -> bool:
        """Whether the only trouble is a name that is not finished yet."""
        return bool(
            self._refusal
            and self._refusal.code == "unknown-item"
            and self._completes()
            and not self._insisted
        )

    def _cued(self) -> list[Field]:
        message = _spelt(self._refusal) if self._refusal else ""
        cued = (
            field for field in self.fields if field.cue and field.when() and field.cue in message
        )
        return sorted(cued, key=lambda field: message.index(field.cue))

    def look_ahead(self) -> None:
        """Has the result ready, and the cursor on whatever stands in its way."""
        if self.lacking:
            self.focus = self.lacking
        elif self.slow:
            self.desk.later("Looking", self._attempt, lambda _: self._point())
        else:
            self._attempt()
            self._point()

    def _point(self) -> None:
        self.focus = next((field for field in self._cued() if not field.value), self.focus)

    def press(self, key: str, typed: str) -> None:
        self.error, self._insisted, fields = None, key == "enter", self.visible()
        if key == "tab" and self._completes():
            self.focus.press("right", "")
        elif step := {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key):
            place = fields.index(self.focus) if self.focus in fields else -1
            self.focus = fields[(place + step) % len(fields)] if fields else self.focus
        elif key in ("pageup", "pagedown"):
            self.scroll.turn(1 if key == "pagedown" else -1)
        elif self.focus is self.more and self.more in fields and key in ("enter", "space", "right"):
            self._unfold()
        elif key == "enter":
            self._enter()
        else:
            self.focus.press(key, typed)
            if self.slow and isinstance(self.focus, Tick) and self._basis != self._asked():
                self.look_ahead()

    def _completes(self) -> bool:
        return isinstance(self.focus, Words) and len(self.focus.offer()) > len(self.focus.text)

    def _unfold(self) -> None:
        self.focus = next(
            (field for field in self.fields if field.rare and field.when()), self.focus
        )
        for field in self.fields:
            field.rare = False

    def _enter(self) -> None:
        current = self._ready()
        if self.lacking or not current:
            self.look_ahead()
        if not self.lacking and self._result and (current or not self.slow):
            self.do(self._result[0])

    def click(self, row: int, double: bool) -> None:
        for field in self.visible()[row : row + 1]:
            self.focus = field
            if type(field) is not Words:
                self.press("space", "")

    def keys(self) -> list[tuple[str, str]]:
        ready = not self.slow or self._ready()
        verb = "Show them" if self.focus is self.more else self.verb if ready else "Preview"
        return [
            ("enter", verb),
            ("tab", "Complete" if self._completes() else "Next field"),
            *self.focus.keys(),
        ]

    def draw(self, width: int, height: int) -> Lines:
        outcome, fields = wrapped(self._outcome(), width), self.visible()
        room = max(height - 1 - len(outcome), min(len(fields), height // 2), 1)
        place = fields.index(self.focus) if self.focus in fields else 0
        top = max(0, min(place - room // 2, len(fields) - room))
        label = min(max((cell_len(field.label) for field in fields), default=0), width // 3)
        lines = [
            self._line(field, at, label, width)
            for at, field in enumerate(fields[top : top + room], top)
        ]
        below = len(fields) - top - room
        caption = self.caption if self._ready() and not self.error and not self.lacking else ""
        gap = say(
            f"▼ {below} more" if below > 0 else f"── {caption} ──" if caption else "", "faint"
        )
        return [*lines, gap, *self.scroll.view(outcome, width, height - len(lines) - 1)]

    def _line(self, field: Field, place: int, label: int, width: int) -> Text:
        focused = field is self.focus
        name = fitted(
            say(f"{'▸' if focused else ' '}{field.label}", "key" if focused else ""), label + 1
        )
        return clickable(
            fitted(name + say("  ") + field.draw(width - label - 3, focused), width), row=place
        )

    def _outcome(self) -> Lines:
        if self.lacking:
            return [say(f"Fill in {self.lacking.label}.", "faint")]
        if self.slow and (self._basis != self._asked() or self.desk.jobs):
            return [say("Enter shows what this would do. Nothing is written yet.", "faint")]
        if self._basis != self._asked() or (isinstance(self._refusal, FileError) and not self.slow):
            self._attempt()
        if self._half_typed:
            return [say("Tab takes the name that is offered.", "faint")]
        untouched = bool(self.fields) and self._opening == [field.value for field in self.fields]
        if (
            untouched
            and self._refusal
            and self._refusal.code in ("no-change", "usage")
            and not self.slow
        ):
            return [say(self._reworded(self._refusal.message), "faint")]
        if error := self.error or self._refusal:
            report = says(getattr(error, "lines", ())) + says(getattr(error, "notices", ()), "warn")
            return [say(f"✗ {self._reworded(_spelt(error))}", "bad"), *report]
        return self.show(self._result[0]) if self._result else []

    def _reworded(self, message: str) -> str:
        """A remedy that names a flag of the command line names the field instead."""
        labels = {field.cue: f"“{field.label}”" for field in self.fields}
        message = message.replace("--day-first or --month-first", "--day-first")
        return re.sub(
            r"(--column [a-z-]+)=(?:HEADER)?|--[a-z-]+",
            lambda flag: labels.get(flag[1] or flag[0], flag[0]),
            message,
        )


def _spelt(error: TrackerError) -> str:
    flags = {"everything": "all", "date_order": "day-first"}
    return error.explained(lambda r: "--" + flags.get(r.field, r.field.replace("_", "-")))


def told(receipt: Receipt[object]) -> Lines:
    return says(receipt.lines[:1], "good") + says(receipt.lines[1:]) + says(receipt.notices, "warn")


def override() -> Words:
    return Words("Override", hint="the reason for setting a rule aside", cue="override", rare=True)


def recording(
    desk: Desk,
    title: str,
    fields: Sequence[Field],
    operation: Operation[object],
    verb: str = "Record",
    *,
    note: Words | None = None,
    show: Callable[[Receipt[object]], Lines] = told,
    then: Callable[[], object] = lambda: None,
    slow: bool = False,
) -> Form[Receipt[object]]:
    """A form that records one action. `note` is the field, among `fields`, that gives the action's note."""
    said = note or Words("Note", rare=True)
    private = Tick("Private", hint="keep the note out of recaps and players' pages", rare=True)
    day, story_day = (
        Words("Date", hint="today", rare=True),
        Words("Story date", hint="any text", rare=True),
    )
    by = Words("By", desk.by, hint="your login name", rare=True)

    def meta() -> ActionMeta:
        return ActionMeta(by.value, said.value, private.on, day.value, story_day.value)

    def recorded() -> None:
        desk.by = by.value
        form.close()
        then()

    campaign = desk.writer if slow else desk.reader
    form = Form(
        desk,
        title,
        [*fields, *([] if note else [said]), private, day, story_day, by],
        lambda: campaign.preview(operation, meta()),
        show,
        lambda shown: desk.record(operation, recorded, meta(), shown),
        verb,
        slow,
    )
    form.caption = "what Enter would record"
    return form
