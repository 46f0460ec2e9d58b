"""The list of campaigns, and the ways to begin."""

from dataclasses import dataclass
from datetime import datetime

from tracker.campaign.campaign import Campaign
from tracker.campaign.known_campaigns import KnownCampaign, known_campaigns
from tracker.model.errors import FileError
from tracker.model.text import counted, listing
from tracker.store import locations
from tracker.tui import actions
from tracker.tui.action_table import PICKER
from tracker.tui.state import GLANCE
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import BLANK, Lines, Tone, literal, literals, section
from tracker.tui.widgets.lazy_table import Column, Heading, Row


@dataclass(frozen=True)
class WayToBegin:
    label: str
    key: str
    about: str


_WAYS = (
    WayToBegin("New campaign", "n", "Name it and choose its game. Then add the heroes."),
    WayToBegin("Import a spreadsheet", "I", "Move in from CSV, TSV, xlsx, ods or a JSON export."),
    WayToBegin("Try a sample", "s", "A campaign in full swing, to look around and change freely."),
    WayToBegin("Open another save", "p", "A .campaign file outside the saves folder."),
)


class CampaignsTab(TableTab):
    NAME = PICKER
    BINDINGS = actions.bindings(NAME)
    SHARE = 55
    COLUMNS = (Column(), Column(width=18, right=True))

    def __init__(self) -> None:
        super().__init__()
        self._known: list[KnownCampaign] = []
        self._known_at: object = None

    def basis(self) -> object:
        return self.state.looks, self.filter_text

    def load(self) -> None:
        if self._known_at != self.state.looks:
            self._known = known_campaigns()
            self._known_at = self.state.looks
        found = [known for known in self._known if self.passes(known.name)]
        items: list[KnownCampaign | WayToBegin | Heading] = []
        if present := [known for known in found if not known.missing]:
            items += [Heading("Open"), *present]
        if missing := [known for known in found if known.missing]:
            items += [Heading("Missing, but mirrored"), *missing]
        is_first = not self.table.items
        self.table.fill([*items, Heading("Begin"), *_WAYS], lambda it: getattr(it, "path", it))
        if is_first:
            self.table.find(lambda item: isinstance(item, KnownCampaign) and item.current)

    def open_chosen(self) -> None:
        chosen = self.chosen
        if isinstance(chosen, WayToBegin):
            action = next(it for it in actions.on_tab(PICKER) if it.key == chosen.key)
            actions.perform(self.app, action)
        elif chosen.missing:
            actions.call(self.app, "restoring.choose_copy")
        else:
            self.app.open_campaign(chosen.path, make_current=True)

    def intro(self) -> Lines:
        return [literal(f"Saves are kept in {locations.folder()}", Tone.MUTED)]

    def row(self, item: KnownCampaign | WayToBegin) -> Row:
        if isinstance(item, WayToBegin):
            return Row([item.label, item.key])
        if item.missing:
            return Row([item.name, "! missing"], Tone.WARNING)
        if item.error:
            return Row([item.name, "! unusable"], Tone.BAD)
        if item.lacks:
            return Row([item.name, f"! lacks {counted(item.lacks, 'action')}"], Tone.WARNING)
        return Row([item.name, _local_day(item.played or "")])

    def detail(self, item: KnownCampaign | WayToBegin, width: int) -> tuple[str, Lines]:
        if isinstance(item, WayToBegin):
            return item.label, [literal(item.about)]
        if item.error:
            advice = literal("Press R to restore it from its mirror or a backup.")
            return item.name, [literal(item.error.message, Tone.BAD), BLANK, advice]
        lines = literals([item.rules, counted(item.action or 0, "action")])
        if item.missing:
            gone = "Its save is gone. Press enter to restore it, or x to forget it."
            return item.title or item.name, [literal(gone, Tone.WARNING), BLANK, *lines]
        return item.title or item.name, lines + section("Heroes", literals([_heroes(item)]))


def _heroes(known: KnownCampaign) -> str:
    try:
        return listing(
            hero.name for hero in Campaign(known.path, GLANCE).snapshot().heroes.values()
        )
    except FileError as error:
        return error.message


def _local_day(utc: str) -> str:
    try:
        return f"{datetime.fromisoformat(utc).astimezone():%Y-%m-%d}"
    except ValueError:  # a damaged save may hold anything
        return ""
