"""The field in which heroes are ticked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from textual.widget import Widget

from tracker.tui.dialogs.fields import FormField, Hints
from tracker.tui.widgets.hero_list import HeroList
from tracker.views.roster import Member


@dataclass(eq=False)
class HeroesField(FormField):
    roster: Callable[[], list[Member]]
    """Asked often, so keep its answer."""
    choices: dict[int, bool] = field(default_factory=dict, init=False)
    """By hero, the ticks that were set by hand."""

    def build(self) -> Widget:
        return HeroList(self)

    @property
    def hero_list(self) -> HeroList:
        assert isinstance(self.widget, HeroList)
        return self.widget

    @property
    def focus_target(self) -> Widget:
        return self.hero_list.ticks

    @property
    def value(self) -> object:
        return dict(self.choices)

    @property
    def height(self) -> int:
        return self.hero_list.line_count

    def redraw(self, room: int) -> None:
        self.hero_list.most_lines = room
        self.hero_list.redraw()

    def hints(self) -> Hints:
        return [("space", "in or out")]

    def names(self, ticked: bool) -> list[str]:
        return [member.name for member in self.members() if self.is_ticked(member) == ticked]

    def members(self) -> list[Member]:
        return self.roster()

    def is_ticked(self, member: Member) -> bool:
        return self.choices.get(member.id, not member.left_out)

    def tick(self, member: Member, ticked: bool) -> None:
        self.choices[member.id] = ticked

    def remark(self, member: Member) -> str:
        return "" if self.is_ticked(member) else "absent"

    def type_on(self, member: Member, key: str) -> bool:
        """Says whether a key that was pressed on a hero's line meant anything."""
        return False
