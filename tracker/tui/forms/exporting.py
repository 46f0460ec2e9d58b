"""Writing a file other than the save: an export, or the rules."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from tracker.exchange.exporting import Format, export, export_pages, hero_pages
from tracker.exchange.files import check_target, write_file
from tracker.model.errors import Field
from tracker.model.text import counted, joined, listing, slug
from tracker.rules import house
from tracker.store.files import safe_file_name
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
    Format.CHRONICLE: "the whole story, as one document",
}


def _force_field() -> TickField:
    hint = "even if it was edited, or is not this campaign's"
    return TickField("Replace", hint=hint, remedy=Field.FORCE, rare=True)


class FileForm(Form[Path]):
    def __init__(self, app: TrackerApp, title: str, fields: Sequence[FormField]) -> None:
        self._file = file_to_write(hint="named after the campaign, in this folder")
        self._force = _force_field()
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
    def __init__(self, app: TrackerApp, format: Format = Format.HTML, arc: str = "") -> None:
        snapshot = app.state.snapshot
        formats = {key.value: f"{key}: {about}" for key, about in _FORMATS.items()}
        self._format = ChoiceField("Format", formats, format.value)
        self._hero = hero_choice(snapshot, "Hero", "the whole party")
        self._arc = arc_choice(snapshot, "any")
        self._arc.chosen = arc
        only_when(lambda: self._format.value != Format.JSON, self._hero)
        only_when(lambda: self._format.value in (Format.MARKDOWN, Format.CSV), self._arc)
        super().__init__(app, "Export", [self._format, self._hero, self._arc])

    def usual_name(self) -> str:
        hero = _if_it_applies(self._hero)
        whole = Format.CHRONICLE if self._format.value == Format.CHRONICLE else ""
        stem = joined("-", self.app.state.reader.name, whole, slug(hero) if hero else "")
        return safe_file_name(stem) + Format(self._format.value).suffix

    def pieces(self) -> Iterable[str]:
        hero = _if_it_applies(self._hero)
        return export(self.app.state.snapshot, self._format.value, hero, _if_it_applies(self._arc))


def _if_it_applies(field: ChoiceField) -> str | None:
    return field.value if field.value and field.when() else None


class PagesForm(Form[Path]):
    def __init__(self, app: TrackerApp) -> None:
        self._folder = file_to_write(safe_file_name(f"{app.state.reader.name}-pages"))
        self._folder.label = "Folder"
        self._folder.required = True
        self._force = _force_field()
        super().__init__(app, "Every hero's own page", [self._folder, self._force], "Write")

    def preview(self) -> Path:
        for path in hero_pages(self._folder.path(), self.app.state.snapshot).values():
            check_target(path, self.app.state.snapshot, self._force.value)
        return self._folder.path()

    def describe(self, shown: Path) -> Lines:
        names = listing(path.name for path in hero_pages(shown, self.app.state.snapshot).values())
        return [literal(f"Writes {names} in {shown}", Tone.MUTED)]

    def submit(self, shown: Path) -> None:
        def written(pages: dict[str, Path]) -> None:
            self.close()
            self.app.tell(f"{counted(len(pages), 'page')} written to {shown}")

        write = partial(export_pages, shown, self.app.state.snapshot, self._force.value)
        self.app.jobs.start("Writing", write, written)


class RulesFileForm(FileForm):
    def __init__(self, app: TrackerApp) -> None:
        self._house_only = TickField("House rules only")
        super().__init__(app, "Write the rules to a file", [self._house_only])

    def usual_name(self) -> str:
        return safe_file_name(f"{self.app.state.reader.name}-rules") + ".toml"

    def pieces(self) -> Iterable[str]:
        return [house.exported(self.app.state.snapshot.layers or (), self._house_only.value)]
