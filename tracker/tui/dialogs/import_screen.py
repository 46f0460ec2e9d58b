"""The screen on which a file's columns and words are matched to the campaign."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Protocol

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup, VerticalScroll
from textual.widgets import Button, DataTable, OptionList

from tracker.campaign.pending import Operation, Receipt
from tracker.exchange.importing import ImportProblems, ImportReport, Options, import_rows, read_file
from tracker.exchange.spreadsheets.questions import Answer, roles_for
from tracker.exchange.spreadsheets.reading import WAYS_TO_READ
from tracker.exchange.spreadsheets.records import Role, Spreadsheet
from tracker.model.errors import TrackerError
from tracker.model.text import counted, quoted, sentence
from tracker.tui.dialogs import import_text
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.text import Tone, literal, stacked
from tracker.tui.widgets.controls import PlainButton
from tracker.tui.widgets.text_block import TextBlock

_SIDE_BY_SIDE = 120
_MOST_QUESTIONS = 200


class Destination(Protocol):
    """The campaign that the file goes into, which may not exist yet."""

    def progress(self, stage: str, done: int, total: int) -> None: ...

    def preview(self, operation: Operation[ImportReport]) -> Receipt[ImportReport]:
        """It is called on another thread."""

    def write(self, operation: Operation[ImportReport], shown: Receipt[ImportReport]) -> None: ...


class Preview:
    """What a file comes to under the answers so far. Making one is slow work."""

    def __init__(self, file: Spreadsheet, options: Options, destination: Destination) -> None:
        self.file = file
        self.options = options
        self.operation: Operation[ImportReport] = lambda pending: import_rows(
            pending, file, options, destination.progress
        )
        self.receipt: Receipt[ImportReport] | None = None
        """None while a question is open."""
        try:
            self.receipt = destination.preview(self.operation)
            self.report = self.receipt.result
            self.lines = self.receipt.lines
        except ImportProblems as stopped:
            self.report = stopped.report
            self.lines = stopped.lines


class QuestionList(OptionList):
    """Enter takes the likeliest answer. A click offers them all."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.accept", show=False)]


class ImportScreen(Dialog[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "other_answers", show=False),
        Binding("backspace", "take_back", show=False),
        Binding("o", "options", show=False),
        Binding("ctrl+s", "write", show=False),
        Binding("pageup", "turn_page(-1)", show=False, priority=True),
        Binding("pagedown", "turn_page(1)", show=False, priority=True),
    ]

    def __init__(self, path: Path, first: Preview, destination: Destination) -> None:
        super().__init__(f"Import {first.file.name}")
        self._path = path
        self._destination = destination
        self._previews = [first]
        """One for each answer given, so that answers can be taken back."""
        self._error: TrackerError | None = None
        self._sample = DataTable[object](cursor_type="column", id="sample")
        self._questions = QuestionList(id="questions", compact=True)
        self._outcome = TextBlock()
        self._outcome_pane = VerticalScroll(self._outcome, id="outcome", can_focus=False)
        self._write = PlainButton(literal("Import"), id="write", primary=True)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._sample
            yield Container(self._questions, self._outcome_pane, id="matching")
            with HorizontalGroup(classes="buttons"):
                yield self._write
                yield PlainButton(literal("Answers"), id="answers")
                yield PlainButton(literal("Take back"), id="back")
                yield PlainButton(literal("Options"), id="options")
                yield PlainButton(literal("Cancel"), id="cancel")

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self.frame.set_class(self.app.size.width >= _SIDE_BY_SIDE, "side-by-side")

    @property
    def _shown(self) -> Preview:
        return self._previews[-1]

    # Drawing

    def _draw(self) -> None:
        report = self._shown.report
        import_text.fill_sample(self._sample, report.roles)
        self._questions.set_options(
            map(import_text.question_text, report.questions[:_MOST_QUESTIONS])
        )
        self._questions.highlighted = 0 if report.questions else None
        self._questions.border_title = counted(len(report.questions), "question")
        self._questions.display = bool(report.questions)
        self._write.disabled = not (self._shown.receipt and self._shown.receipt.entries)
        self.query_one("#answers").display = bool(report.questions)
        self.query_one("#back").display = len(self._previews) > 1
        self._draw_outcome()
        if report.questions:
            self.set_focus(self._questions)
        else:
            self.set_focus(self.query_one("#cancel") if self._write.disabled else self._write)

    def _draw_outcome(self) -> None:
        shown = self._shown
        lines = import_text.outcome_lines(shown.report, shown.lines)
        if self._error:
            lines.insert(0, literal(f"✗ {self._error.message}", Tone.BAD))
        elif shown.receipt and not shown.receipt.entries:
            lines.insert(0, literal("Nothing in this file is new.", Tone.WARNING))
        self._outcome.show(stacked(lines))
        self._outcome_pane.border_title = "What Import would record" if shown.receipt else "So far"
        self._outcome_pane.scroll_y = 0

    def show_error(self, error: TrackerError) -> bool:
        self._error = error
        self._draw_outcome()
        if error.code == "changed":
            self._look(self._shown.options, self._looked_again)
        return True

    def on_descendant_focus(self) -> None:
        hints = [("enter", "press")]
        if self.focused is self._questions:
            hints = [("enter", "accept"), ("space", "other answers")]
        elif self.focused is self._sample:
            hints = [("← →", "column"), ("enter", "change its role")]
        self.show_hints(*hints, ("tab", "next"), ("pgdn", "more"), ("esc", "close"))

    def action_turn_page(self, pages: int) -> None:
        pane = self._outcome_pane
        pane.scroll_relative(y=pages * max(1, pane.size.height - 1), animate=False)

    # Answers

    def action_accept(self) -> None:
        if self._questions.highlighted is not None:
            self._answer(self._shown.report.questions[self._questions.highlighted].answers[0])

    @on(OptionList.OptionSelected, "#questions")
    @on(Button.Pressed, "#answers")
    def action_other_answers(self) -> None:
        if self._questions.highlighted is not None:
            question = self._shown.report.questions[self._questions.highlighted]
            self._choose(sentence(question.text), question.answers)

    @on(DataTable.ColumnSelected)
    def _change_role(self, event: DataTable.ColumnSelected) -> None:
        name = self._shown.report.roles[event.cursor_column].name
        self._choose(f"What is {quoted(name)}?", roles_for(name, *Role))

    @on(Button.Pressed, "#options")
    def action_options(self) -> None:
        self._choose("How to read the file", WAYS_TO_READ)

    def _choose(self, title: str, answers: Sequence[Answer]) -> None:
        choices = [Choice(import_text.answer_text(answer), answer) for answer in answers]
        self.app.open_dialog(Chooser(title, choices), self._answer)

    def _answer(self, answer: Answer) -> None:
        if answer.placeholder:
            self._ask_for_value(answer)
            return
        self._look(self._shown.options.answered(answer), self._looked)

    def _look(self, options: Options, then: Callable[[Preview], None]) -> None:
        shown = self._shown

        def look() -> Preview:
            is_same = options.encoding == shown.options.encoding
            file = shown.file if is_same else read_file(self._path, options)
            return Preview(file, options, self._destination)

        self.app.jobs.start("Looking", look, then)

    def _ask_for_value(self, answer: Answer) -> None:
        def given(value: str) -> Choice[Answer]:
            return Choice(value, replace(answer, value=value, placeholder=""))

        heroes = self._shown.report.heroes if answer.placeholder in ("HERO", "NAME") else []
        chooser = Chooser(
            sentence(answer.label),
            [given(hero.name) for hero in heroes],
            other=given,
            hint=f"type the {answer.placeholder.lower()}",
        )
        self.app.open_dialog(chooser, self._answer)

    def _looked(self, preview: Preview) -> None:
        self._previews.append(preview)
        self._error = None
        self._draw()

    def _looked_again(self, preview: Preview) -> None:
        self._previews[-1] = preview
        self._draw()

    @on(Button.Pressed, "#back")
    def action_take_back(self) -> None:
        if len(self._previews) > 1 and not self.app.jobs.busy:
            self._previews.pop()
            self._error = None
            self._draw()

    @on(Button.Pressed, "#write")
    def action_write(self) -> None:
        shown = self._shown
        if shown.receipt and not self._write.disabled and not self.app.jobs.busy:
            self._destination.write(shown.operation, shown.receipt)

    @on(Button.Pressed, "#cancel")
    def _cancelled(self) -> None:
        self.action_close()
