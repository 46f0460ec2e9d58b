"""Odds under any conditions, and rolling. Neither writes anything."""

from collections.abc import Collection
from typing import Any

from tracker.model.errors import Field
from tracker.model.text import sentence
from tracker.planning import odds
from tracker.planning.checks import Check, Throw
from tracker.planning.rolls import roll
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import FormField, TextField, TickField
from tracker.tui.dialogs.form import Form
from tracker.tui.forms.common import hero_choice, wants_field
from tracker.tui.forms.wants import chosen_name
from tracker.tui.sheet_text import odds_lines
from tracker.tui.text import BLANK, Lines, Tone, literal, literals
from tracker.views.dice import odds_view

_TEXTS = ("trait", "dice", "effect", "effect_dice", "time")
_HELPERS = ("helper", "effect_helper")
_EVERYDAY = ("tn", "modifier", "dice", "quality", "pace")
_LABELS = {"tn": "Target number", "dice": "Dice thrown"}
_HINTS = {
    "tn": "the usual one",
    "trait": "if the roll calls for another",
    "dice": "such as 8,7; empty to have them rolled",
    "effect": "the dice to roll for it, such as 2d6",
    "effect_dice": "the faces thrown for it",
    "quality": "points of the margin",
    "pace": "points of the margin",
    "seed": "a number, to get the same roll again",
    "time": "how long it usually takes",
}
_WIDTH = 60


class RollForm(Form[Check]):
    def __init__(self, app: TrackerApp) -> None:
        self._state = app.state
        self._rolled: Lines = []
        self._skill = wants_field(app.state.snapshot.rules, "Skill", chosen_name(app))
        self._skill.hint = ""
        keys = (*odds.mechanic_of(app.state.sheet).options, "dice", "seed")
        self._options = {key: self._field(key) for key in keys}
        title = f"Odds and rolls for {app.state.hero.name}"
        super().__init__(app, title, [self._skill, *self._options.values()], "Roll")

    def _field(self, key: str) -> FormField:
        label = _LABELS.get(key, sentence(key.replace("_", " ")))
        field: FormField = TextField(label, hint=_HINTS.get(key, ""))
        if key in _HELPERS:
            field = hero_choice(self._state.snapshot, label, "no one")
        elif key == "no_cap":
            field = TickField(label)
        field.rare = key not in _EVERYDAY
        field.remedy = Field.__members__.get(key.upper())
        return field

    def _given(self, keys: Collection[str]) -> dict[str, Any]:
        filled = (key for key, field in self._options.items() if field.value)
        return {key: self._read(key) for key in filled if key in keys}

    def _read(self, key: str) -> object:
        field = self._options[key]
        snapshot = self._state.snapshot
        if key in _HELPERS:
            return snapshot.sheet(snapshot.hero(str(field.value)))
        if isinstance(field, TextField) and key not in _TEXTS:
            return field.number()
        return field.value

    def preview(self) -> Check:
        self._rolled = []
        sheet = self._state.sheet
        check = odds.read_check(sheet, self._skill.value)._replace(**self._given(Check._fields))
        self._chances = self._chance_lines(check)
        return check

    def _chance_lines(self, check: Check) -> Lines:
        sheet = self._state.sheet
        found = odds_view(sheet, check)
        headline = literal(f"{odds.percent(found.chance)} at {found.against}", Tone.STRONG)
        if 0 < found.chance < 1 and len(found.exact) < _WIDTH:
            headline += literal(f", exactly {found.exact}", Tone.MUTED)
        table = odds_lines(sheet, None, check, _WIDTH)
        return [headline, *literals(found.notes, Tone.WARNING), *table]

    def describe(self, shown: Check) -> Lines:
        return self._rolled + self._chances

    def submit(self, shown: Check) -> None:
        rolled = roll(self._state.sheet, shown, Throw(**self._given(Throw._fields)))
        tone = Tone.GOOD if rolled.success else Tone.WARNING
        self._rolled = [*literals(rolled.lines, tone), BLANK]
