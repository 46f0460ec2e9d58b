"""Writing a file other than the save: an export, or the rules."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tracker.exchange.exporting import Format, export
from tracker.exchange.files import check_target, write_file
from tracker.model.errors import Field
from tracker.model.text import joined, slug
from tracker.rules import house
from tracker.store.locations import safe_file_name
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, FormField, TickField
from tracker.tui.dialogs.form import Form
from tracker.tui.forms.common import arc_choice, file_to_write, hero_choice, only_when
from tracker.tui.text import Lines, Tone, literal

_FORMATS = {
    Format.HTML: "the players' page, to open in a browser",
    Format.MARKDOWN: "a recap to paste into a chat",
    Format.CSV: "the ledger, for a spreadsheet",
    Format.JSON: "everything, to import elsewhere",
}


class FileForm(Form[Path]):
    def __init__(self, app: TrackerApp, title: str, fields: Sequence[FormField]) -> None:
        self._file = file_to_write(hint="named after the campaign, in this folder")
        self._force = TickField(
            "Replace", hint="even if it is not an earlier export", remedy=Field.FORCE, rare=True
        )
        super().__init__(app, title, [*fields, self._file, self._force], "Write")

    def usual_name(self) -> str:
        raise NotImplementedError

    def pieces(self) -> Iterable[str]:
        raise NotImplementedError

    def preview(self) -> Path:
        path = self._file.path() if self._file.value else Path(self.usual_name()).absolute()
        check_target(path, self.app.state.snapshot, self._force.value)
        return path

    def describe(self, shown: Path) -> Lines:
        if os.path.lexists(shown):
            return [literal(f"Replaces {shown}", Tone.WARNING)]
        return [literal(f"Writes {shown}", Tone.MUTED)]

    def submit(self, shown: Path) -> None:
        def write() -> None:
            write_file(shown, self.pieces(), self.app.state.snapshot, self._force.value)

        def written(_: None) -> None:
            self.close()
            self.app.tell(f"Written to {shown}")

        self.app.jobs.start("Writing", write, written)


class ExportForm(FileForm):
    def __init__(self, app: TrackerApp) -> None:
        snapshot = app.state.snapshot
        formats = {key.value: f"{key}: {about}" for key, about in _FORMATS.items()}
        self._format = ChoiceField("Format", formats)
        self._hero = hero_choice(snapshot, "Hero", "the whole party")
        self._arc = arc_choice(snapshot, "any")
        only_when(lambda: self._format.value != Format.JSON, self._hero)
        only_when(lambda: self._format.value in (Format.MARKDOWN, Format.CSV), self._arc)
        super().__init__(app, "Export", [self._format, self._hero, self._arc])

    def usual_name(self) -> str:
        hero = _if_it_applies(self._hero)
        stem = joined("-", self.app.state.reader.name, slug(hero) if hero else "")
        return safe_file_name(stem) + Format(self._format.value).suffix

    def pieces(self) -> Iterable[str]:
        hero = _if_it_applies(self._hero)
        return export(self.app.state.snapshot, self._format.value, hero, _if_it_applies(self._arc))


def _if_it_applies(field: ChoiceField) -> str | None:
    return field.value if field.value and field.when() else None


class RulesFileForm(FileForm):
    def __init__(self, app: TrackerApp) -> None:
        self._house_only = TickField("House rules only")
        super().__init__(app, "Write the rules to a file", [self._house_only])

    def usual_name(self) -> str:
        return safe_file_name(f"{self.app.state.reader.name}-rules") + ".toml"

    def pieces(self) -> Iterable[str]:
        return [house.exported(self.app.state.snapshot.layers or (), self._house_only.value)]
