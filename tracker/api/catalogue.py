"""The API: the list of skills and other items."""

from typing import Unpack

from tracker.api.base import Base, Details, Names, names
from tracker.campaign import catalogue
from tracker.campaign.pending import Receipt
from tracker.rules.new_items import Naming


class Catalogue(Base):
    def add_item(
        self,
        name: str,
        *,
        kind: str = "",
        trait: str = "",
        section: str = "",
        aliases: Names = (),
        **details: Unpack[Details],
    ) -> Receipt[None]:
        naming = Naming(new=True, kind=kind, trait=trait, section=section)
        return self._write(
            lambda pending: catalogue.add_item(pending, name, naming, names(aliases)), details
        )

    def edit_item(
        self,
        name: str,
        *,
        trait: str = "",
        section: str = "",
        aliases: Names = (),
        without_aliases: Names = (),
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """`aliases` are added to those that it has."""
        return self._write(
            lambda pending: catalogue.edit_item(
                pending,
                name,
                trait=trait,
                section=section,
                aliases=names(aliases),
                without_aliases=names(without_aliases),
            ),
            details,
        )

    def rename_item(self, old: str, new: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: catalogue.rename_item(pending, old, new), details)

    def remove_item(self, name: str, **details: Unpack[Details]) -> Receipt[None]:
        """Refused while a hero holds it, aims for it or has asked for it."""
        return self._write(lambda pending: catalogue.remove_item(pending, name), details)
