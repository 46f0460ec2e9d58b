"""The API: looking at the party, and at one hero's sheet."""

from tracker.api.base import Base
from tracker.views.party import PartyView, party_view
from tracker.views.sheet import SheetView, hero_then, sheet_view


class Sheets(Base):
    def party(
        self,
        *,
        at_arc: str | None = None,
        at_session: int | None = None,
        at_action: int | None = None,
    ) -> PartyView:
        return party_view(self.snapshot().at(at_arc, at_session, at_action))

    def sheet(
        self,
        hero: str,
        *,
        at_arc: str | None = None,
        at_session: int | None = None,
        at_action: int | None = None,
    ) -> SheetView:
        now = self.snapshot()
        then = now.at(at_arc, at_session, at_action)
        return sheet_view(then, hero_then(now, then, hero))
