"""The API: arcs, game sessions and the campaign's cover."""

from collections.abc import Mapping
from typing import Unpack

from tracker.api.base import Base, Details, Names, names
from tracker.api.points import shares_of
from tracker.campaign import story
from tracker.campaign.awards import Awarded
from tracker.campaign.pending import Receipt
from tracker.model.amounts import Points
from tracker.model.errors import Field, Misuse, Remedy
from tracker.views.story import ArcView, SessionView, arc_views, session_views


class Story(Base):
    def edit(
        self,
        *,
        title: str | None = None,
        fields: Mapping[str, str] | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """The campaign's own title and fields."""
        return self._write(lambda pending: story.edit_campaign(pending, title, fields), details)

    def start_arc(self, title: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: story.start_arc(pending, title), details)

    def close_arc(
        self,
        award: Points | None = None,
        *to: str,
        own: Mapping[str, Points] | None = None,
        without: Names = (),
        split: bool = False,
        pool: str = "",
        **details: Unpack[Details],
    ) -> Receipt[Awarded | None]:
        """The award goes to everyone who was in play during the arc."""
        if award is None and (to or without or split):
            raise Misuse("The award has no amount.", Remedy(Field.AWARD, "Say how much with"))
        awarding = award is not None or own
        shares = shares_of(award, to, own, without, split, pool) if awarding else None
        return self._write(lambda pending: story.close_arc(pending, shares), details)

    def rename_arc(self, old: str, new: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: story.rename_arc(pending, old, new), details)

    def add_session(
        self, title: str = "", *, absent: Names = (), **details: Unpack[Details]
    ) -> Receipt[story.SessionAdded]:
        away = names(absent)
        return self._write(lambda pending: story.add_session(pending, title, away), details)

    def edit_session(
        self,
        number: int,
        *,
        title: str | None = None,
        absent: Names = (),
        present: Names = (),
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """Here `date` is the game session's new date."""
        away = names(absent)
        there = names(present)
        day = str(details.get("date", ""))
        return self._write(
            lambda pending: story.edit_session(
                pending, number, title=title, date=day, absent=away, present=there
            ),
            details,
        )

    def arcs(self) -> list[ArcView]:
        return arc_views(self.snapshot())

    def sessions(self) -> list[SessionView]:
        return session_views(self.snapshot())
