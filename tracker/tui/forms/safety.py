"""Verifying, backing up and restoring."""

from dataclasses import dataclass
from pathlib import Path

from tracker.campaign import maintenance
from tracker.campaign.campaign import Campaign
from tracker.campaign.maintenance import KnownCampaign, Restored, Verdict
from tracker.model.errors import Field
from tracker.model.text import counted
from tracker.store import locations
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import Form
from tracker.tui.dialogs.question import Notice
from tracker.tui.forms.common import file_to_write
from tracker.tui.state import GLANCE
from tracker.tui.text import Lines, Tone, literal, literals

_FLAWS_SHOWN = 200


class VerifyForm(Form[str]):
    def __init__(self, app: TrackerApp) -> None:
        self._seal = TextField("Seal", hint="optional: one from an old recap")
        super().__init__(app, "Verify", [self._seal], "Verify")

    def preview(self) -> str:
        return self._seal.value

    def describe(self, shown: str) -> Lines:
        about = "Checks the file, its hash chain, and each price against the rules of its day."
        return [literal(about, Tone.MUTED)]

    def submit(self, shown: str) -> None:
        campaign = self.app.state.writer
        self.app.jobs.start("Verifying", lambda: maintenance.verify(campaign, shown), self._report)

    def _report(self, verdict: Verdict) -> None:
        if verdict.problems:
            lines = literals(
                (f"✗ {it.message}" for it in verdict.problems[:_FLAWS_SHOWN]), Tone.BAD
            )
            lines.append(literal("It can still be read and exported. R restores a good copy."))
        else:
            matches = ", and the seal matches" if self._seal.value else ""
            sound = f"All is well: {counted(verdict.actions, 'action')} checked{matches}."
            lines = [literal(sound, Tone.GOOD), literal(f"The seal is {verdict.seal}.")]
        self.close()
        self.app.open_dialog(Notice("Verify", lines))


class BackupForm(Form[Path | None]):
    def __init__(self, app: TrackerApp) -> None:
        self._file = file_to_write(hint="empty for the campaign's own backups folder")
        self._campaign = app.state.writer
        super().__init__(app, "Back up", [self._file], "Back up")

    def preview(self) -> Path | None:
        return self._file.path() if self._file.value else None

    def describe(self, shown: Path | None) -> Lines:
        place = shown or locations.backup_folder(self._campaign.path)
        return [literal(f"A checked copy goes to {place}", Tone.MUTED)]

    def submit(self, shown: Path | None) -> None:
        def done(path: Path) -> None:
            self.close()
            self.app.tell(f"Backed up to {path}")

        self.app.jobs.start("Backing up", lambda: maintenance.back_up(self._campaign, shown), done)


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
        return Choice(text, Restoring(locations.typed_path(text).absolute(), None), "a file")

    choices = [
        Choice(
            f"{copy.taken.astimezone():%Y-%m-%d %H:%M}, at action {copy.action}",
            Restoring(copy.path, target),
            copy.why.replace("-", " "),
        )
        for copy in (maintenance.copies_of(target) if target else [])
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
            target = maintenance.restore_target(source, self._name.value)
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

    app.jobs.start("Restoring", lambda: maintenance.restore_campaign(source, target), restored)
