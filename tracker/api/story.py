"""The API: arcs, game sessions and the campaign's cover."""

from collections.abc import Mapping
from typing import Unpack

from tracker.api.base import Base, Details, Names, names
from tracker.api.points import shares_of
from tracker.campaign import story
from tracker.campaign.awards import Awarded
from tracker.campaign.pending import Receipt
from tracker.campaign.story import SessionAdded
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.model.errors import Field, Misuse, Remedy
from tracker.views.story import (
    ArcView,
    SessionView,
    StoryView,
    arc_views,
    session_views,
    story_view,
)


class Story(Base):
    """A `summary` is for the table, and `prep` for the GM alone. Both are Markdown."""

    def edit(
        self,
        *,
        title: str | None = None,
        fields: Mapping[str, str] | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """The campaign's own title and fields."""
        return self._write(lambda pending: story.edit_campaign(pending, title, fields), details)

    def plan_arc(
        self, title: str, *, prep: str = "", award: Points | None = None, **details: Unpack[Details]
    ) -> Receipt[None]:
        """`award` is what it is expected to give each hero."""
        expected = amounts.if_given(award)
        return self._write(lambda pending: story.plan_arc(pending, title, prep, expected), details)

    def drop_arc(self, title: str, **details: Unpack[Details]) -> Receipt[None]:
        """Only a planned one."""
        return self._write(lambda pending: story.drop_arc(pending, title), details)

    def start_arc(self, title: str, **details: Unpack[Details]) -> Receipt[None]:
        """A new one, or the planned one of that title."""
        return self._write(lambda pending: story.start_arc(pending, title), details)

    def add_arc(
        self, title: str, *, before: str, summary: str = "", **details: Unpack[Details]
    ) -> Receipt[None]:
        """An arc that was played before another. It is added closed."""
        return self._write(
            lambda pending: story.add_older_arc(pending, title, before, summary), details
        )

    def edit_arc(
        self,
        title: str,
        *,
        summary: str | None = None,
        prep: str | None = None,
        award: Points | None = None,
        before: str | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        expected = amounts.if_given(award)
        return self._write(
            lambda pending: story.edit_arc(
                pending, title, summary=summary, prep=prep, award=expected, before=before
            ),
            details,
        )

    def rename_arc(self, old: str, new: str, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: story.edit_arc(pending, old, new_title=new), details)

    def close_arc(
        self,
        award: Points | None = None,
        *to: str,
        own: Mapping[str, Points] | None = None,
        without: Names = (),
        split: bool = False,
        pool: str = "",
        by_attendance: bool = False,
        summary: str | None = None,
        **details: Unpack[Details],
    ) -> Receipt[Awarded | None]:
        """The award goes to everyone who was in play during the arc."""
        if award is None and (to or without or split or by_attendance):
            raise Misuse("The award has no amount.", Remedy(Field.AWARD, "Say how much with"))
        shares = shares_of(award, to, own, without, split, pool)._replace(
            by_attendance=by_attendance
        )
        return self._write(lambda pending: story.close_arc(pending, shares, summary), details)

    def add_session(
        self,
        title: str = "",
        *,
        absent: Names = (),
        present: Names = (),
        summary: str = "",
        prep: str = "",
        **details: Unpack[Details],
    ) -> Receipt[SessionAdded]:
        """If anyone is named as `present`, everyone else is absent."""
        away = names(absent)
        there = names(present)
        return self._write(
            lambda pending: story.add_session(
                pending, title, away, present=there, summary=summary, prep=prep
            ),
            details,
        )

    def edit_session(
        self,
        number: int,
        *,
        title: str | None = None,
        absent: Names = (),
        present: Names = (),
        summary: str | None = None,
        prep: str | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """Only the heroes named change. Here `date` is the game session's new date."""
        away = names(absent)
        there = names(present)
        return self._write(
            lambda pending: story.edit_session(
                pending,
                number,
                title=title,
                date=str(details.get("date", "")),
                absent=away,
                present=there,
                summary=summary,
                prep=prep,
            ),
            details,
        )

    def arcs(self) -> list[ArcView]:
        """In story order, with the planned ones last."""
        return arc_views(self.snapshot())

    def sessions(self) -> list[SessionView]:
        return session_views(self.snapshot())

    def story(self, search: str = "") -> StoryView:
        return story_view(self.snapshot(), search=search)
