"""The first screen: the saves, and the ways to begin."""

from datetime import datetime
from functools import partial
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.model.errors import FileError
from tracker.model.text import counted, listing
from tracker.store import locations
from tracker.tui.desk import GLANCE, PICKER, Tab
from tracker.tui.dialogs import Option
from tracker.tui.forms import saves, transfers
from tracker.tui.ink import Lines, say, says
from tracker.tui.listing import Column, Heading, Row

_WAYS = (
    ("New campaign", saves.new, "n", "Name it and choose its game. Then add the heroes."),
    (
        "Import a spreadsheet",
        transfers.import_file,
        "I",
        "Move in from CSV, TSV, xlsx, ods or a JSON export.",
    ),
    (
        "Try a sample",
        saves.sample,
        "s",
        "A campaign in full swing, to look around in and change freely.",
    ),
    (
        "Open a save from elsewhere",
        saves.open_path,
        "p",
        "A .campaign file that is not in the saves folder.",
    ),
)


class PickerTab(Tab):
    name = PICKER
    columns = (Column(""), Column("", 11, right=True))
    share = 0.55

    def basis(self) -> object:
        return self.filter.value

    def load(self) -> None:
        found = [path for path in locations.saves() if self.passes(path.stem)]
        ways = [
            Option(label, partial(run, self.desk), key, about) for label, run, key, about in _WAYS
        ]
        first = not self.list.items
        self.list.fill(
            [*([Heading("Open"), *found] if found else []), Heading("Begin"), *ways], _identity
        )
        if first and (current := locations.setting("current")):
            self.list.find(lambda item: item == locations.folder() / current)

    def intro(self) -> Lines:
        return [say(f"Saves are kept in {locations.folder()}", "faint")]

    def row(self, item: Path | Option) -> Row:
        if isinstance(item, Option):
            return Row([item.label, item.aside])
        try:
            played = str(Campaign(item, GLANCE).snapshot().head.recorded_at)
            return Row([item.stem, f"{datetime.fromisoformat(played).astimezone():%Y-%m-%d}"])
        except (FileError, ValueError):
            return Row([item.stem, "! unusable"], "bad")

    def detail(self, item: Path | Option, width: int) -> tuple[str, Lines]:
        if isinstance(item, Option):
            return item.label, [say(item.help)]
        try:
            snapshot = Campaign(item, GLANCE).snapshot()
            facts = [
                snapshot.rules.book.name,
                counted(len(snapshot.arcs), "arc"),
                counted(snapshot.head.number, "action"),
            ]
            return snapshot.cover.title, says(
                [*facts, "", listing(hero.name for hero in snapshot.heroes.values())]
            )
        except FileError as error:
            return item.stem, [
                say(error.message, "bad"),
                say(""),
                say("Press R to restore it from a backup."),
            ]


def _identity(item: Path | Option) -> object:
    return item.label if isinstance(item, Option) else item
