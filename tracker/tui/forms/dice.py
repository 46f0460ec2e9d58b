"""Odds under any conditions, and rolling. Neither writes anything."""

from typing import Any

from tracker.model.text import sentence
from tracker.planning import odds
from tracker.planning.odds import Check
from tracker.planning.rolls import Throw, roll
from tracker.rules.sheet import Sheet
from tracker.tui import sheets
from tracker.tui.desk import Desk
from tracker.tui.fields import Field, Tick, Words
from tracker.tui.form import Form
from tracker.tui.forms.common import hero_choice
from tracker.tui.forms.purchases import chosen_name, wants_field
from tracker.tui.ink import Lines, say, says

_TEXTS = ("trait", "dice", "effect", "effect_dice", "time")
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
_EVERYDAY = ("tn", "modifier", "dice", "quality", "pace")


class _Roller:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.rolled = desk, Lines()
        self.skill = wants_field(desk.snapshot.rules, "Skill", chosen_name(desk))
        self.skill.hint = ""
        self.options = {
            key: self._field(key) for key in (*odds.mechanic_of(desk.sheet).options, "dice", "seed")
        }
        for key, field in self.options.items():
            field.rare, field.cue = key not in _EVERYDAY, "--" + key.replace("_", "-")

    def _field(self, key: str) -> Field:
        label = _LABELS.get(key, sentence(key.replace("_", " ")))
        if key.endswith("helper"):
            return hero_choice(self.desk.snapshot, label, "no one")
        return Tick(label) if key == "no_cap" else Words(label, hint=_HINTS.get(key, ""))

    def _given(self, keys: tuple[str, ...]) -> dict[str, Any]:
        return {
            key: self._read(key, field)
            for key, field in self.options.items()
            if key in keys and field.value
        }

    def _read(self, key: str, field: Field) -> object:
        if key.endswith("helper"):
            return self.desk.snapshot.sheet(self.desk.snapshot.hero(str(field.value)))
        return field.number() if key not in _TEXTS and isinstance(field, Words) else field.value

    def look(self) -> tuple[Sheet, Check, Lines]:
        sheet, self.rolled = self.desk.sheet, []
        check = odds.read_check(sheet, self.skill.value)._replace(**self._given(Check._fields))
        chance = odds.odds(sheet, check)
        lines = [
            say(f"{odds.percent(chance.chance)} at {chance.against}", "heading"),
            *says(chance.notes, "warn"),
        ]
        if 0 < chance.chance < 1 and len(exact := odds.exact(chance.chance)) < 60:
            lines[0] += say(f", exactly {exact}", "faint")
        return sheet, check, lines + sheets.odds_lines(sheet, None, check, 60)

    def show(self, looked: tuple[Sheet, Check, Lines]) -> Lines:
        return self.rolled + looked[2]

    def throw(self, looked: tuple[Sheet, Check, Lines]) -> None:
        rolled = roll(looked[0], looked[1], Throw(**self._given(Throw._fields)))
        self.rolled = [*says(rolled.lines, "good" if rolled.success else "warn"), say("")]


def roll_dice(desk: Desk) -> None:
    roller = _Roller(desk)
    fields = [roller.skill, *roller.options.values()]
    Form(
        desk,
        f"Odds and rolls for {desk.hero.name}",
        fields,
        roller.look,
        roller.show,
        roller.throw,
        "Roll",
    )
