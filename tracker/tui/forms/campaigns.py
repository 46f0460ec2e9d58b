"""Making and opening campaigns."""

from functools import partial
from pathlib import Path

from tracker.campaign.campaign import Campaign, create
from tracker.campaign.pending import ActionMeta
from tracker.rules.layers import BUNDLED, DEFAULT, Layer, bundled_games, parsed
from tracker.store import locations
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField
from tracker.tui.dialogs.form import Form
from tracker.tui.forms.common import file_to_read
from tracker.tui.text import Lines, Tone, literal


def _game_choice(game: str) -> Choice[str]:
    rules = parsed(Layer(game, (BUNDLED / f"{game}.toml").read_text(encoding="utf-8")))
    return Choice(str(rules["name"]), game, about=str(rules["about"]))


class NewSaveFields:
    """They name a new campaign and its game."""

    def __init__(self, chosen: str = DEFAULT) -> None:
        games = {game: _game_choice(game).label for game in bundled_games()}
        self.name = TextField("Name", required=True)
        self.fallback_name = ""
        self.game = ChoiceField("Game", games | {"": "from a rules file"}, chosen)
        self.rules_file = file_to_read("Rules file", hint="a rules file")
        self.rules_file.when = lambda: not self.game.value
        self.fields: list[FormField] = [self.name, self.game, self.rules_file]

    def free_path(self) -> Path:
        path = locations.path_for(self.name.value or self.fallback_name)
        locations.check_free(path)
        return path

    def make(self, path: Path, by: str, mirrored: bool = True) -> Campaign:
        title = locations.title_for(self.name.value or self.fallback_name)
        rules = self.game.value or str(self.rules_file.path())
        return create(path, rules, title, ActionMeta(by=by), mirrored=mirrored)


class NewCampaignForm(Form[Path]):
    def __init__(self, app: TrackerApp, game: str) -> None:
        self._save = NewSaveFields(game)
        super().__init__(app, "New campaign", self._save.fields, "Make it")

    def preview(self) -> Path:
        return self._save.free_path()

    def describe(self, shown: Path) -> Lines:
        return [literal(f"Saved as {shown}", Tone.MUTED)]

    def submit(self, shown: Path) -> None:
        self.app.jobs.start(
            "Making it",
            lambda: self._save.make(shown, self.app.state.by).path,
            partial(self.app.open_campaign, make_current=True),
        )


def new_campaign(app: TrackerApp) -> None:
    own = Choice("Another game", "", about="From a rules file that you have written or been given.")
    chooser = Chooser("Which game?", [*map(_game_choice, bundled_games()), own])
    app.open_dialog(chooser, lambda game: NewCampaignForm(app, game).open())


class OpenPathForm(Form[Path]):
    def __init__(self, app: TrackerApp) -> None:
        self._file = file_to_read(hint="the path of a .campaign file")
        super().__init__(app, "Open a save", [self._file], "Open")

    def preview(self) -> Path:
        return self._file.path()

    def submit(self, shown: Path) -> None:
        self.app.open_campaign(shown, make_current=True)


def choose_sample(app: TrackerApp) -> None:
    from tracker.api import demo

    def build(game: str) -> None:
        app.jobs.start("Building the sample", lambda: demo.sample(game).path, app.open_campaign)

    choices = [_game_choice(game) for game in demo.sample_games()]
    app.open_dialog(Chooser("Which sample?", choices), build)
