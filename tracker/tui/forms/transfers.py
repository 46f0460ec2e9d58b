"""Import, with its preview, and export."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.campaign.campaign import Campaign
from tracker.campaign.pending import ActionMeta, Operation, Receipt
from tracker.model.text import counted, sentence, slug
from tracker.store import locations
from tracker.tui.desk import Desk
from tracker.tui.fields import Choice, Field, Tick, Words
from tracker.tui.form import Form, told
from tracker.tui.forms.common import arc_choice, file_field, hero_choice
from tracker.tui.forms.saves import NewSave
from tracker.tui.ink import Lines, say, says

_FORMATS = {
    "html": ("the players' page, to open in a browser", ".html"),
    "markdown": ("a recap to paste into a chat", ".md"),
    "csv": ("the ledger, for a spreadsheet", ".csv"),
    "json": ("everything, to import elsewhere", ".json"),
}


class _Import:
    def __init__(self, desk: Desk) -> None:
        from tracker.exchange.importing import ROLES

        self.desk, self.save, self.file = (
            desk,
            NewSave(),
            file_field(hint="CSV, TSV, xlsx, ods, or a JSON export"),
        )
        places = {"this": desk.now.cover.title} if desk.path else {}
        # Real books do not belong in the sample, unless that is asked for.
        first = "" if desk.path and locations.is_sample(desk.path) else "this"
        self.into = Choice(
            "Into",
            places | {"": "a new campaign"},
            first,
            when=lambda: places and not self._archive(),
        )
        self.save.name.required, self.save.name.hint = False, "the file's own name"
        self.save.name.when = self._fresh
        self.save.game.when = lambda: self._fresh() and not self._archive()
        self.save.file.when = lambda: self.save.game.when() and not self.save.game.value
        self.hero = Words(
            "Hero", hint="whose log it is, if it does not say", cue="--hero", rare=True
        )
        self.order = Choice(
            "Dates",
            {"": "as the file shows", "day": "day first", "month": "month first"},
            rare=True,
        )
        self.decimal = Choice(
            "Decimals",
            {"": "as the file shows", ".": "1.5", ",": "1,5"},
            cue="--decimal",
            rare=True,
        )
        self.order.cue = "--day-first"
        self.encoding = Words("Encoding", hint="as detected", cue="--encoding", rare=True)
        self.skip = Tick(
            "Skip problems", hint="leave those rows out", cue="--skip-problems", rare=True
        )
        self.columns = {
            role: Words(
                f"{sentence(role)} column",
                hint="its header or letter; - for none",
                cue=f"--column {role}",
                rare=True,
            )
            for role in ROLES
        }
        options = [
            self.hero,
            self.order,
            self.decimal,
            self.encoding,
            self.skip,
            *self.columns.values(),
        ]
        fields = [self.file, self.into, *self.save.fields, *options]
        self.form = Form(
            desk,
            "Import",
            fields,
            self._look,
            lambda looked: looked[0],
            self._apply,
            "Import",
            slow=True,
        )

    def _archive(self) -> bool:
        from tracker.exchange.archive import is_archive

        return bool(self.file.value) and is_archive(self.file.path())

    def _fresh(self) -> bool:
        return not self.into.value or self._archive()

    def _progress(self, stage: str, done: int, total: int) -> None:
        self.desk.progress = f"{sentence(stage)}… {done:,}" + (f" of {total:,}" if total else "")

    def _operation(self) -> Operation[object]:
        from tracker.exchange.importing import Options, import_rows, read_file

        columns = {
            role: field.value.removeprefix("-")
            for role, field in self.columns.items()
            if field.value
        }
        day_first = {"day": True, "month": False}.get(self.order.value)
        options = Options(
            self.hero.value,
            columns,
            day_first,
            self.encoding.value,
            self.skip.on,
            self.decimal.value,
        )
        reading = read_file(self.file.path(), options, self._progress)
        return lambda pending: import_rows(pending, reading, options, self._progress)

    def _look(self) -> tuple[Lines, Callable[[], tuple[Path, Lines]]]:
        """The preview, and the work that does what it shows."""
        from tracker.exchange.archive import read_archive

        source, meta, writer = (
            self.file.path(),
            ActionMeta(self.desk.by),
            self.desk.path and self.desk.writer,
        )
        self.save.fallback = source.stem
        if self._archive():
            target = self.save.path()
            return says(read_archive(source, target, False).lines), lambda: (
                target,
                says(read_archive(source, target, True).lines),
            )
        operation = self._operation()
        if writer and not self._fresh():
            shown = writer.preview(operation, meta)
            return told(shown), lambda: (writer.path, _done(writer.record(operation, meta, shown)))
        with TemporaryDirectory() as folder:
            shown = Campaign(self.save.make(Path(folder) / "preview", meta.by)).preview(
                operation, meta
            )

        def move_in() -> tuple[Path, Lines]:
            made = Campaign(self.save.make(self.save.path(), meta.by))
            return made.path, _done(made.record(operation, meta, shown))

        return told(shown), move_in

    def _apply(self, looked: tuple[Lines, Callable[[], tuple[Path, Lines]]]) -> None:
        self.desk.later("Importing", looked[1], self._arrived)

    def _arrived(self, done: tuple[Path, Lines]) -> None:
        self.form.close()
        self.desk.adopt(done[0])
        self.desk.toast = done[1]


def _done(receipt: Receipt[object]) -> Lines:
    if receipt.action is None:
        return [say("Nothing in that file is new.")]
    return [
        say(f"Imported {counted(vars(receipt.result)['new'], 'row')}.")
        + say("  u undoes it.", "key")
    ]


def import_file(desk: Desk) -> None:
    _Import(desk)


def writing(
    desk: Desk,
    title: str,
    fields: Sequence[Field],
    path: Callable[[], Path],
    write: Callable[[], object],
) -> None:
    """A form that writes a file other than the save."""

    def show(to: Path) -> Lines:
        return [
            say(f"Replaces {to}", "warn") if os.path.lexists(to) else say(f"Writes {to}", "faint")
        ]

    def written(to: Path, _: object) -> None:
        form.close()
        desk.toast = [say(f"Written to {to}")]

    form = Form(
        desk,
        title,
        fields,
        path,
        show,
        lambda to: desk.later("Writing", write, partial(written, to)),
        "Write",
    )


def export(desk: Desk) -> None:
    from tracker.exchange.exporting import export_to

    snapshot, file = (
        desk.snapshot,
        file_field(required=False, hint="named after the campaign, in this folder"),
    )
    kind = Choice("Format", {key: f"{key}: {about}" for key, (about, _) in _FORMATS.items()})
    hero, arc = (
        hero_choice(snapshot, "Hero", "the whole party", lambda: kind.value != "json"),
        arc_choice(snapshot, "any"),
    )
    arc.when = lambda: snapshot.arcs and kind.value in ("markdown", "csv")

    def path() -> Path:
        whose = f"-{slug(hero.value)}" if hero.value and hero.when() else ""
        return (
            file.path()
            if file.value
            else Path(desk.reader.name + whose + _FORMATS[kind.value][1]).absolute()
        )

    def write() -> None:
        export_to(
            path(),
            desk.snapshot,
            kind.value,
            *((field.value if field.when() else "") or None for field in (hero, arc)),
        )

    writing(desk, "Export", [kind, hero, arc, file], path, write)
