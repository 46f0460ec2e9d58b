"""The API: the rules in force, and house rules."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from tracker.api.base import Base, Details, Place, path_of
from tracker.campaign import house_rules
from tracker.campaign.founding import read_rules
from tracker.campaign.house_rules import RulesChanged
from tracker.campaign.pending import Receipt
from tracker.model.errors import FileError, Refusal
from tracker.rules.check import checked
from tracker.rules.house import exported
from tracker.rules.layers import Layers, rulebook
from tracker.views.rules import RulesView, rules_view


@dataclass(frozen=True)
class RulesChecked:
    ok: bool
    name: str
    preview: list[str]
    """What applying the file to the campaign would do, if it is for the campaign's game."""


def check_rules(file: Place, campaign: "Rules | None" = None) -> RulesChecked:
    """A faulty file is refused, with the place of each problem."""
    kept: Layers = ()
    with suppress(FileError):  # the file is judged even if the save cannot be read
        if campaign:
            kept = campaign.snapshot().layers or ()
    layers = read_rules(_source(file), kept)
    book = checked(layers)
    preview: list[str] = []
    if campaign and kept and _same_game(layers, kept):
        try:
            preview = campaign.apply_rules(file, dry_run=True).lines
        except Refusal as refusal:
            preview = [refusal.message]
    return RulesChecked(ok=True, name=book.name, preview=preview)


def _same_game(layers: Layers, kept: Layers) -> bool:
    same_base = layers[0].name == kept[0].name
    return same_base or rulebook(layers).name == rulebook(kept).name


def _source(file: Place) -> str:
    return file if isinstance(file, str) else str(Path(file).absolute())


class Rules(Base):
    def rules(self) -> RulesView:
        return rules_view(self.snapshot())

    def export_rules(self, *, house: bool = False) -> str:
        """The text of a rules file: all of the rules, or with `house` only the changes."""
        return exported(self.snapshot().layers or (), house)

    def export_rules_to(self, file: Place, *, house: bool = False, force: bool = False) -> Path:
        """Only `force` replaces a file that has been edited."""
        from tracker.exchange.files import write_file

        path = path_of(file)
        write_file(path, [self.export_rules(house=house)], self.snapshot(), force)
        return path

    def set_rule(
        self, key: str, value: object, **details: Unpack[Details]
    ) -> Receipt[RulesChanged]:
        """An empty value takes the house rule away."""
        text = str(value).lower() if isinstance(value, bool) else str(value).strip()
        return self._write(lambda pending: house_rules.set_rule(pending, key, text), details)

    def apply_rules(self, file: Place, **details: Unpack[Details]) -> Receipt[RulesChanged]:
        """Puts a rules file in force, in place of the present house rules."""
        source = _source(file)
        return self._write(lambda pending: house_rules.apply_file(pending, source), details)

    def update_rules(self, **details: Unpack[Details]) -> Receipt[RulesChanged]:
        """Moves to this program's copy of the base game, keeping the house rules."""
        return self._write(house_rules.update_base, details)
