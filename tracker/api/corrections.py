"""The API: the log, and putting things right."""

from typing import Unpack

from tracker.api.base import Base, Day, Details
from tracker.campaign import amend, undo
from tracker.campaign.pending import Receipt
from tracker.campaign.undo import Undone
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.views.log import Line, Query, latest_lines

Ref = int | str | Receipt[object]
"""An action: its number, "12.3" for one of its rows, or the receipt that it gave."""


def _as_text(action: Ref) -> str:
    return str(action.action if isinstance(action, Receipt) else action)


class Corrections(Base):
    def log(
        self,
        *,
        hero: str | None = None,
        arc: str | None = None,
        search: str = "",
        audit: bool = False,
        action: int | None = None,
        limit: int = 50,
    ) -> list[Line]:
        """The latest actions, oldest first; with a `limit` of 0, all. `action` lists one's rows."""
        query = Query(hero=hero, arc=arc, search=search, audit=audit, action=action)
        return latest_lines(self.snapshot(), query, limit)

    def undo(
        self,
        action: Ref | None = None,
        *,
        cascade: bool = False,
        override: str = "",
        **details: Unpack[Details],
    ) -> Receipt[Undone]:
        """By default, the latest action that stands and is not itself an undo."""
        ref = None if action is None else _as_text(action)
        return self._write(lambda pending: undo.undo(pending, ref, cascade, override), details)

    def redo(
        self, *, cascade: bool = False, override: str = "", **details: Unpack[Details]
    ) -> Receipt[Undone]:
        return self._write(lambda pending: undo.redo(pending, cascade, override), details)

    def amend(
        self,
        action: Ref,
        amount: Points | None = None,
        *,
        hero: str | None = None,
        note: str | None = None,
        date: Day | None = None,
        story_date: str | None = None,
        private: bool | None = None,
        arc: str | None = None,
        session: int | None = None,
        override: str = "",
        by: str = "",
        dry_run: bool = False,
    ) -> Receipt[None]:
        """Each keyword but the last three gives one of the action's new values."""
        correction = amend.Correction(
            hero=hero,
            amount=amounts.if_given(amount),
            note=note,
            date=str(date) if date else None,
            story_date=story_date,
            private=private,
            arc=arc,
            session=session,
            override=override,
        )
        return self._write(
            lambda pending: amend.amend(pending, _as_text(action), correction),
            Details(by=by, dry_run=dry_run),
        )
