"""Restoring a campaign from its mirror or a backup."""

from dataclasses import dataclass
from pathlib import Path

from tracker.campaign import restoring
from tracker.campaign.campaign import Campaign
from tracker.campaign.known_campaigns import KnownCampaign
from tracker.campaign.restoring import Restored
from tracker.model.errors import Field
from tracker.store import locations
from tracker.store.copies import copies_of
from tracker.store.files import typed_path
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import Form
from tracker.tui.state import GLANCE
from tracker.tui.text import Lines, literals


@dataclass(frozen=True)
class Restoring:
    source: Path
    target: Path | None
    """None for a file that was typed. It is matched to its campaign by what it holds."""


def choose_copy(app: TrackerApp) -> None:
    target = app.state.path
    if target is None and isinstance(app.tab.chosen, KnownCampaign):
        target = app.tab.chosen.path

    def typed(text: str) -> Choice[Restoring]:
        return Choice(text, Restoring(typed_path(text).absolute(), None), "a file")

    choices = [
        Choice(
            f"{copy.taken.astimezone():%Y-%m-%d %H:%M}, at action {copy.action}",
            Restoring(copy.path, target),
            copy.why.replace("-", " "),
        )
        for copy in (copies_of(target) if target else [])
    ]
    first = "the newest good copy comes first" if choices else "no copies are kept for this"
    title = f"Restore {locations.name_of(target) if target else 'a campaign'}"
    chooser = Chooser(title, choices, typed, f"{first}; or type the path of one")
    app.open_dialog(chooser, lambda asked: RestoreForm(app, asked).open())


@dataclass(frozen=True)
class PlannedRestore:
    target: Path
    title: str
    action: int


class RestoreForm(Form[PlannedRestore]):
    def __init__(self, app: TrackerApp, asked: Restoring) -> None:
        self._asked = asked
        self._name = TextField(
            "As",
            locations.name_of(asked.target) if asked.target else "",
            hint="the save to make or replace; empty for the copy's own",
            remedy=Field.CAMPAIGN,
        )
        super().__init__(app, "Restore", [self._name], "Restore")

    def preview(self) -> PlannedRestore:
        source = self._asked.source
        copy = Campaign(source, GLANCE, mirrored=False).snapshot()
        target = self._asked.target
        if target is None or self._name.value != self._name.text:
            target = restoring.restore_target(source, self._name.value)
        return PlannedRestore(target=target, title=copy.cover.title, action=copy.head.number)

    def describe(self, shown: PlannedRestore) -> Lines:
        lines = [f"{shown.target} becomes {shown.title} as at action {shown.action}."]
        if shown.target.exists():
            lines.append("The file that it replaces is kept among its backups.")
        return literals(lines)

    def submit(self, shown: PlannedRestore) -> None:
        restore(self.app, self._asked.source, shown.target)


def restore(app: TrackerApp, source: Path | None, target: Path) -> None:
    def restored(result: Restored) -> None:
        app.open_campaign(result.path)
        app.tell(result.summary)

    app.jobs.start("Restoring", lambda: restoring.restore_campaign(source, target), restored)
