"""Choosing a spreadsheet or a JSON export to import, and the campaign that it goes into."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.campaign.campaign import Campaign
from tracker.campaign.pending import ActionMeta, Operation, Receipt
from tracker.exchange.archive import is_archive, read_archive
from tracker.exchange.importing import ImportReport, Options, read_file
from tracker.model.errors import Field
from tracker.model.text import counted, sentence
from tracker.store import backups, locations
from tracker.store.connections import check_not_cancelled
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, TextField
from tracker.tui.dialogs.form import Form
from tracker.tui.dialogs.import_screen import ImportScreen, Preview
from tracker.tui.dialogs.question import Question
from tracker.tui.forms.campaigns import NewSaveFields
from tracker.tui.forms.common import file_to_read, only_when
from tracker.tui.text import Lines, Tone, literal, literals

_IMPORT = "Import"


@dataclass(frozen=True)
class Arrival:
    path: Path
    news: list[str]


class ImportForm(Form[Path]):
    def __init__(self, app: TrackerApp) -> None:
        state = app.state
        places = {"this": state.now.cover.title} if state.path else {}
        # Real books do not belong in the sample, unless that is asked for.
        first = "" if state.path and locations.is_sample(state.path) else "this"
        self._file = file_to_read(hint="CSV, TSV, xlsx, ods, Markdown, or a JSON export")
        self._into = ChoiceField(
            "Into", places | {"": "a new campaign"}, first, when=lambda: places
        )
        self._save = NewSaveFields()
        self._save.name.required = False
        self._save.name.hint = "the file's own name"
        self._encoding = TextField("Encoding", hint="as detected", remedy=Field.ENCODING, rare=True)
        only_when(self._is_into_a_new_campaign, *self._save.fields)
        only_when(lambda: not self._is_archive(), self._into, self._save.game, self._encoding)
        fields = [self._file, self._into, *self._save.fields, self._encoding]
        super().__init__(app, "Import", fields, "Preview")

    def _is_archive(self) -> bool:
        return bool(self._file.value) and is_archive(self._file.path())

    def _is_into_a_new_campaign(self) -> bool:
        return not self._into.value or self._is_archive()

    def preview(self) -> Path:
        return self._file.path()

    def describe(self, shown: Path) -> Lines:
        return [literal("Enter shows what this would do. Nothing is written yet.", Tone.MUTED)]

    def submit(self, shown: Path) -> None:
        self._save.fallback_name = shown.stem
        new_path = self._save.free_path() if self._is_into_a_new_campaign() else None
        if new_path and self._is_archive():
            self._offer_archive(shown, new_path)
        else:
            self._match(shown, _Destination(self.app, self._save, new_path))

    def _match(self, source: Path, destination: "_Destination") -> None:
        options = Options(encoding=self._encoding.value)
        self.app.jobs.start(
            "Looking",
            lambda: Preview(read_file(source, options), options, destination),
            lambda first: self.app.open_dialog(ImportScreen(source, first, destination)),
        )

    def _offer_archive(self, source: Path, target: Path) -> None:
        app = self.app

        def carry_out() -> Arrival:
            return Arrival(target, read_archive(source, target, apply=True).lines)

        def answered(answer: str) -> None:
            if answer == _IMPORT:
                app.jobs.start("Importing", carry_out, lambda arrival: _arrive(app, arrival))

        def ask(lines: list[str]) -> None:
            app.open_dialog(Question(_IMPORT, literals(lines), [_IMPORT, "Cancel"]), answered)

        app.jobs.start("Looking", lambda: read_archive(source, target, apply=False).lines, ask)


class _Destination:
    """The open campaign; or with a `new_path`, one that is made only when the import is written."""

    def __init__(self, app: TrackerApp, save: NewSaveFields, new_path: Path | None) -> None:
        self._app = app
        self._save = save
        self._new_path = new_path
        self._meta = ActionMeta(by=app.state.by)

    def progress(self, stage: str, done: int, total: int) -> None:
        check_not_cancelled()
        self._app.jobs.progress = f"{sentence(stage)}… {done:,} of {total:,}"

    def preview(self, operation: Operation[ImportReport]) -> Receipt[ImportReport]:
        if self._new_path is None:
            return self._app.state.writer.preview(operation, self._meta)
        with self._draft() as draft:
            return draft.preview(operation, self._meta)

    @contextmanager
    def _draft(self) -> Iterator[Campaign]:
        with TemporaryDirectory() as folder:
            yield self._save.make(Path(folder) / "draft.campaign", self._meta.by, mirrored=False)

    def write(self, operation: Operation[ImportReport], shown: Receipt[ImportReport]) -> None:
        app = self._app

        def record(campaign: Campaign) -> list[str]:
            receipt = campaign.record(operation, self._meta, shown, app.jobs.cancelled)
            unseen = [notice for notice in receipt.notices if notice not in shown.notices]
            return [f"Imported {counted(receipt.result.new, 'row')}.", *unseen, "u undoes it."]

        def carry_out() -> Arrival:
            if self._new_path is None:
                return Arrival(app.state.writer.path, record(app.state.writer))
            # An import that fails, or is cancelled, leaves no campaign behind.
            with self._draft() as draft:
                news = record(draft)
                backups.take_to(draft.save, self._new_path)
            return Arrival(self._new_path, [*news, *Campaign(self._new_path).update_mirror()])

        app.jobs.start("Importing", carry_out, lambda arrival: _arrive(app, arrival))


def _arrive(app: TrackerApp, arrival: Arrival) -> None:
    app.open_campaign(arrival.path, make_current=arrival.path != app.state.path)
    app.keys.expect_echo()
    app.tell(*arrival.news)
