"""The API: the rules in force, and house rules."""

import os
from typing import Unpack

from tracker.api.base import Base, Details, Place
from tracker.campaign import house_rules
from tracker.campaign.house_rules import RulesChanged
from tracker.campaign.pending import Receipt


class Rules(Base):
    def set_rule(
        self, key: str, value: object, **details: Unpack[Details]
    ) -> Receipt[RulesChanged]:
        """An empty value takes the house rule away."""
        text = str(value).lower() if isinstance(value, bool) else str(value).strip()
        return self._write(lambda pending: house_rules.set_rule(pending, key, text), details)

    def apply_rules(self, file: Place, **details: Unpack[Details]) -> Receipt[RulesChanged]:
        """Puts a rules file in force, in place of the present house rules."""
        source = os.fspath(file)
        return self._write(lambda pending: house_rules.apply_file(pending, source), details)

    def update_rules(self, **details: Unpack[Details]) -> Receipt[RulesChanged]:
        """Moves to this program's copy of the base game, keeping the house rules."""
        return self._write(house_rules.update_base, details)
