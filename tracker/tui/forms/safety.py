"""Verifying and backing up."""

from pathlib import Path

from tracker.campaign import backing_up, verifying
from tracker.campaign.verifying import Verification
from tracker.model.text import counted
from tracker.store import locations
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import Form
from tracker.tui.dialogs.question import Notice
from tracker.tui.forms.common import file_to_write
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
        self.app.jobs.start("Verifying", lambda: verifying.verify(campaign, shown), self._report)

    def _report(self, verdict: Verification) -> None:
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
        self._file = file_to_write(
            hint="a folder or a new file; empty for the campaign's own backups"
        )
        self._campaign = app.state.writer
        super().__init__(app, "Back up", [self._file], "Back up")

    def preview(self) -> Path | None:
        if not self._file.value:
            return None
        return backing_up.backup_file(self._campaign, self._file.path())

    def describe(self, shown: Path | None) -> Lines:
        place = shown or locations.backup_folder(self._campaign.path)
        return [literal(f"A checked copy goes to {place}", Tone.MUTED)]

    def submit(self, shown: Path | None) -> None:
        def done(path: Path) -> None:
            self.close()
            self.app.tell(f"Backed up to {path}")

        self.app.jobs.start("Backing up", lambda: backing_up.back_up(self._campaign, shown), done)
