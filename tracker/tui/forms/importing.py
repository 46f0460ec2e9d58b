"""Importing a spreadsheet or a JSON export, after a preview."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.campaign.campaign import Campaign
from tracker.campaign.pending import ActionMeta, Operation, Receipt
from tracker.exchange.archive import is_archive, read_archive
from tracker.exchange.importing import ImportProblems, ImportReport, Options, import_rows, read_file
from tracker.model.errors import Field, Misuse, TrackerError
from tracker.model.text import counted, quoted, sentence
from tracker.store import locations
from tracker.store.connections import check_not_cancelled
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField, TickField
from tracker.tui.dialogs.form import Form, receipt_lines
from tracker.tui.forms.campaigns import NewSaveFields
from tracker.tui.forms.common import file_to_read, only_when
from tracker.tui.text import BLANK, Lines, Tone, literals

_AS_SHOWN = {"": "as the file shows"}


@dataclass(frozen=True)
class Arrival:
    path: Path
    news: list[str]


@dataclass(frozen=True)
class PlannedImport:
    lines: Lines
    carry_out: Callable[[], Arrival]


class _OptionFields:
    def __init__(self) -> None:
        dates = _AS_SHOWN | {"day": "day first", "month": "month first"}
        self._hero = TextField("Hero", hint="whose log it is", remedy=Field.HERO)
        self._columns = TextField("Columns", hint="ROLE=HEADER; …", remedy=Field.COLUMN)
        self._matches = TextField("Meanings", hint="WORD=MEANING; …", remedy=Field.MATCH)
        self._new = TickField("New", hint="add unknown names to the campaign", remedy=Field.NEW)
        self._dates = ChoiceField("Dates", dates, remedy=Field.DATE_ORDER)
        self._decimal = ChoiceField(
            "Decimals", _AS_SHOWN | {".": "1.5", ",": "1,5"}, remedy=Field.DECIMAL
        )
        self._encoding = TextField("Encoding", hint="as detected", remedy=Field.ENCODING)
        self._skip = TickField(
            "Skip problems", hint="leave those rows out", remedy=Field.SKIP_PROBLEMS
        )
        self.fields: list[FormField] = list(vars(self).values())
        for field in self.fields:
            field.rare = True

    @property
    def value(self) -> Options:
        columns: dict[str, list[str]] = {}
        for role, header in _pairs(self._columns):
            columns.setdefault(role, []).append(header)
        return Options(
            hero=self._hero.value,
            columns=columns,
            matches=dict(_pairs(self._matches)),
            new=self._new.value,
            day_first={"day": True, "month": False}.get(self._dates.value),
            decimal=self._decimal.value,
            encoding=self._encoding.value,
            skip_problems=self._skip.value,
        )


def _pairs(field: TextField) -> list[tuple[str, str]]:
    pairs = []
    for part in field.several():
        name, equals, value = part.partition("=")
        if not equals:
            raise Misuse(f"{quoted(part)} in {field.label} should be written {field.hint}")
        pairs.append((name.strip(), value.strip()))
    return pairs


class ImportForm(Form[PlannedImport]):
    slow = True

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
        self._options = _OptionFields()
        only_when(self._is_into_a_new_campaign, *self._save.fields)
        only_when(lambda: not self._is_archive(), self._into, self._save.game)
        fields = [self._file, self._into, *self._save.fields, *self._options.fields]
        super().__init__(app, "Import", fields, "Import")

    def _is_archive(self) -> bool:
        return bool(self._file.value) and is_archive(self._file.path())

    def _is_into_a_new_campaign(self) -> bool:
        return not self._into.value or self._is_archive()

    def _progress(self, stage: str, done: int, total: int) -> None:
        check_not_cancelled()
        out_of = f" of {total:,}" if total else ""
        self.app.jobs.progress = f"{sentence(stage)}… {done:,}{out_of}"

    def preview(self) -> PlannedImport:
        source = self._file.path()
        self._save.fallback_name = source.stem
        if self._is_archive():
            return self._plan_archive(source)
        options = self._options.value
        cells = read_file(source, options, self._progress)
        return self._plan(lambda pending: import_rows(pending, cells, options, self._progress))

    def _plan_archive(self, source: Path) -> PlannedImport:
        target = self._save.free_path()
        return PlannedImport(
            lines=literals(read_archive(source, target, apply=False).lines),
            carry_out=lambda: Arrival(target, read_archive(source, target, apply=True).lines),
        )

    def _plan(self, operation: Operation[ImportReport]) -> PlannedImport:
        meta = ActionMeta(by=self.app.state.by)
        new_path = self._save.free_path() if self._is_into_a_new_campaign() else None
        if new_path:
            with TemporaryDirectory() as folder:
                trial = self._save.make(Path(folder) / "preview", meta.by, mirrored=False)
                shown = trial.preview(operation, meta)
        else:
            shown = self.app.state.writer.preview(operation, meta)

        def carry_out() -> Arrival:
            campaign: Campaign = (
                self._save.make(new_path, meta.by) if new_path else self.app.state.writer
            )
            receipt = campaign.record(operation, meta, shown, self.app.jobs.cancelled)
            return Arrival(campaign.path, _news(receipt))

        return PlannedImport(lines=receipt_lines(shown), carry_out=carry_out)

    def describe(self, shown: PlannedImport) -> Lines:
        return shown.lines

    def describe_error(self, error: TrackerError) -> Lines:
        if not isinstance(error, ImportProblems):
            return []
        return [BLANK, *literals(error.lines), *literals(error.notices, Tone.WARNING)]

    def submit(self, shown: PlannedImport) -> None:
        self.app.jobs.start("Importing", shown.carry_out, self._arrived)

    def _arrived(self, arrival: Arrival) -> None:
        self.app.open_campaign(arrival.path, make_current=arrival.path != self.app.state.path)
        self.app.keys.expect_echo()
        self.app.tell(*arrival.news)


def _news(receipt: Receipt[ImportReport]) -> list[str]:
    if receipt.action is None:
        return ["Nothing in that file is new."]
    return [f"Imported {counted(receipt.result.new, 'row')}.", "u undoes it."]
