"""Making and opening saves, and keeping them safe."""

from functools import partial
from pathlib import Path

from tracker.campaign.campaign import Campaign, create
from tracker.campaign.pending import ActionMeta
from tracker.model.text import counted
from tracker.rules.layers import BUNDLED, DEFAULT, Layer, bundled_games, parsed
from tracker.store import locations
from tracker.tui.desk import GLANCE, Desk
from tracker.tui.dialogs import Chooser, Notice, Option
from tracker.tui.fields import Choice, Field, Words
from tracker.tui.form import Form
from tracker.tui.forms.common import file_field
from tracker.tui.ink import Lines, say, says


def _game_name(game: str) -> str:
    return str(
        parsed(Layer(game, (BUNDLED / f"{game}.toml").read_text(encoding="utf-8"))).get(
            "name", game
        )
    )


class NewSave:
    """The fields that name a new campaign and its game."""

    def __init__(self) -> None:
        self.name, self.fallback = Words("Name", required=True), ""
        self.game = Choice(
            "Game",
            {game: _game_name(game) for game in bundled_games()} | {"": "from a rules file"},
            DEFAULT,
        )
        self.file = file_field(hint="a rules file")
        self.file.label, self.file.when = "Rules file", lambda: not self.game.value
        self.fields: list[Field] = [self.name, self.game, self.file]

    def path(self) -> Path:
        locations.check_free(path := locations.path_for(self.name.value or self.fallback))
        return path

    def make(self, path: Path, by: str) -> Path:
        title = (
            self.name.value or self.fallback
            if self.path().parent == locations.folder()
            else self.path().stem
        )
        return create(
            path,
            self.game.value or str(self.file.path()),
            title.removesuffix(locations.SUFFIX),
            ActionMeta(by),
        ).path


def new(desk: Desk) -> None:
    save = NewSave()

    def made(path: Path) -> None:
        form.close()
        desk.adopt(path)

    def make(path: Path) -> None:
        desk.later("Making it", lambda: save.make(path, desk.by), made)

    form = Form(
        desk,
        "New campaign",
        save.fields,
        save.path,
        lambda path: [say(f"Saved as {path}", "faint")],
        make,
        "Make it",
    )


def sample(desk: Desk) -> None:
    from tracker.api import demo

    def build(game: str) -> None:
        desk.later("Building the sample", lambda: demo.sample(game).path, desk.adopt)

    Chooser(
        desk,
        "Which sample?",
        [Option(_game_name(game), partial(build, game)) for game in demo.sample_games()],
    )


def open_path(desk: Desk) -> None:
    file = file_field(hint="the path of a .campaign file")

    def opened(path: Path) -> None:
        desk.adopt(path)
        form.close()

    form = Form(desk, "Open a save", [file], file.path, lambda path: [], opened, "Open")


def verify(desk: Desk) -> None:
    from tracker.campaign import maintenance

    seal = Words("Seal", hint="optional: one from an old recap")

    def report(verdict: maintenance.Verdict) -> None:
        form.close()
        sound = f"All is well: {counted(verdict.actions, 'action')} checked{', and the seal matches' * bool(seal.value)}."
        flaws = says((f"✗ {flaw.message}" for flaw in verdict.problems[:200]), "bad")
        advice = [say("It can still be read and exported. R restores a backup.")]
        Notice(
            desk,
            "Verify",
            flaws + advice if flaws else [say(sound, "good"), say(f"The seal is {verdict.seal}.")],
        )

    def check(given: str) -> None:
        desk.later("Verifying", lambda: maintenance.verify(desk.writer, given), report)

    about = [
        say(
            "Checks the file, its hash chain, and every price paid against the rules of its day.",
            "faint",
        )
    ]
    form = Form(desk, "Verify", [seal], lambda: seal.value, lambda _: about, check, "Verify")


def back_up(desk: Desk) -> None:
    from tracker.campaign import maintenance

    file = file_field(required=False, hint="empty for the campaign's own backups folder")

    def done(path: Path) -> None:
        form.close()
        desk.toast = [say(f"Backed up to {path}")]

    def take(to: Path | None) -> None:
        desk.later("Backing up", lambda: maintenance.back_up(desk.writer, to), done)

    def show(to: Path | None) -> Lines:
        return [
            say(
                f"A checked copy goes to {to or locations.backup_folder(desk.writer.path)}", "faint"
            )
        ]

    form = Form(
        desk, "Back up", [file], lambda: file.path() if file.value else None, show, take, "Back up"
    )


def restore(desk: Desk) -> None:
    target = desk.path or (desk.chosen if isinstance(desk.chosen, Path) else None)

    def option(backup: locations.Backup) -> Option:
        label = f"{backup.taken:%Y-%m-%d %H:%M}, at action {backup.action}"
        return Option(
            label, partial(_restore, desk, backup.path, target), backup.why.replace("-", " ")
        )

    def typed(file: Words) -> Option:
        return Option(file.value, lambda: _restore(desk, file.path(), target), "a file")

    options = [option(backup) for backup in locations.good_backups(target)] if target else []
    hint = f"{'choose a backup' if options else 'no backups are kept for this'}; or type the path of a copy"
    Chooser(desk, f"Restore {target.stem if target else 'a campaign'}", options, typed, hint)


def _restore(desk: Desk, source: Path, target: Path | None) -> None:
    from tracker.campaign import maintenance

    name = Words(
        "As",
        target.stem if target else source.stem,
        required=True,
        hint="the save to make or replace",
    )

    def look() -> tuple[Path, Lines]:
        snapshot = Campaign(source, GLANCE).snapshot()
        path = target if target and name.value == target.stem else locations.path_for(name.value)
        lines = [f"{path} becomes {snapshot.cover.title} as at action {snapshot.head.number}."]
        return path, says(
            lines + ["The file that it replaces is kept among its backups."] * path.exists()
        )

    def restored(path: Path, said: list[str]) -> None:
        form.close()
        desk.adopt(path)
        desk.toast = says(said)

    def put_back(looked: tuple[Path, Lines]) -> None:
        desk.later(
            "Restoring",
            partial(maintenance.restore, source, looked[0]),
            partial(restored, looked[0]),
        )

    form = Form(desk, "Restore", [name], look, lambda looked: looked[1], put_back, "Restore")
