"""The API: the GM's questions about the party."""

from tracker.api.base import Base
from tracker.views.pace import ARCS_AHEAD, PaceView, pace_view
from tracker.views.skills import SkillsView, skills_view
from tracker.views.statement import StatementView, statement_view


class Questions(Base):
    def statement(self, hero: str, *, pool: str = "") -> StatementView:
        """Why a hero has what they have."""
        snapshot = self.snapshot()
        return statement_view(snapshot, snapshot.hero(hero), pool)

    def skills(self, search: str = "", *, kind: str = "") -> SkillsView:
        """Who is best at each, and what no one has."""
        return skills_view(self.snapshot(), search, kind)

    def pace(self, arcs: int = ARCS_AHEAD) -> PaceView:
        """Who is behind, why, and what each will have earned after so many more arcs."""
        return pace_view(self.snapshot(), arcs)
