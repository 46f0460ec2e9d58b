"""The API: heroes."""

from collections.abc import Mapping
from typing import Unpack

from tracker.api.base import Base, Details, Names, WantDetails, names
from tracker.api.purchases import naming_of
from tracker.campaign import heroes, matching
from tracker.campaign.pending import Receipt
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.rules.ranks import ranks_text

Ranks = str | Mapping[str, int]


def _as_text(ranks: Ranks) -> str:
    return ranks if isinstance(ranks, str) else ranks_text(ranks)


class Heroes(Base):
    def add_hero(
        self,
        name: str,
        *,
        player: str = "",
        creating: bool = False,
        ranks: Ranks = "",
        pooled: bool = False,
        start_xp: Points | None = None,
        match: str = "",
        inherit: str = "",
        **details: Unpack[Details],
    ) -> Receipt[heroes.HeroAdded]:
        """In play at once; or with `creating` or `ranks`, in creation."""
        start = heroes.Start(points=amounts.if_given(start_xp), match=match, inherit=inherit)
        return self._write(
            lambda pending: heroes.add_hero(
                pending,
                name,
                player,
                creating=creating,
                ranks=_as_text(ranks),
                pooled=pooled,
                start=start,
            ),
            details,
        )

    def edit_hero(
        self,
        name: str,
        *,
        player: str | None = None,
        fields: Mapping[str, str] | None = None,
        ranks: Ranks = "",
        pooled: bool = False,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        return self._write(
            lambda pending: heroes.edit_hero(
                pending, name, player=player, fields=fields, ranks=_as_text(ranks), pooled=pooled
            ),
            details,
        )

    def rename_hero(self, old: str, new: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: heroes.edit_hero(pending, old, new_name=new), details)

    def set_sheet(
        self,
        hero: str,
        *wants: str,
        without: Names = (),
        override: str = "",
        **details: Unpack[WantDetails],
    ) -> Receipt[matching.SheetSet]:
        """Makes a sheet match a paper one, up or down, and moves no points. It needs a `note`."""
        return self._write(
            lambda pending: matching.set_sheet(
                pending, hero, wants, names(without), override, naming_of(details)
            ),
            details,
            WantDetails,
        )

    def finish_hero(self, name: str, **details: Unpack[Details]) -> Receipt[None]:
        """Ends creation. Creation points that are left are lost."""
        return self._write(lambda pending: heroes.finish_hero(pending, name), details)

    def retire_hero(
        self, name: str, *, dead: bool = False, **details: Unpack[Details]
    ) -> Receipt[None]:
        return self._write(lambda pending: heroes.retire_hero(pending, name, dead), details)

    def return_hero(self, name: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: heroes.return_hero(pending, name), details)
