"""Ticking heroes: one list for a party of any size, with all, none and a filter."""

from typing import ClassVar, Protocol

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.widgets import Input, SelectionList, Static

from tracker.model.text import match_key, printable
from tracker.tui.text import literal
from tracker.tui.widgets.controls import TICK
from tracker.tui.widgets.text_input import TextInput
from tracker.views.roster import Member

_BOX = 4
_LONGEST_NAME = 24
_TOOLS = (
    "[$foreground-muted]$count[/]   [@click=do('all')][b $text-accent]a[/] All[/]"
    "   [@click=do('none')][b $text-accent]n[/] None[/]"
    "   [@click=do('find')][b $text-accent]/[/] Filter[/]"
)


class Roster(Protocol):
    """What the list shows, and where it keeps the ticks."""

    def members(self) -> list[Member]: ...
    def is_ticked(self, member: Member) -> bool: ...
    def tick(self, member: Member, ticked: bool) -> None: ...
    def remark(self, member: Member) -> str: ...
    def type_on(self, member: Member, key: str) -> bool: ...


class HeroTicks(SelectionList[int]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "screen.submit", show=False)]

    def __init__(self, roster: Roster) -> None:
        super().__init__(compact=True)
        self._roster = roster
        self.members: list[Member] = []
        self._name_width = 0

    def show(self, members: list[Member]) -> None:
        ticked = {member.id for member in members if self._roster.is_ticked(member)}
        with self.prevent(self.SelectedChanged, self.SelectionHighlighted):
            if [it.id for it in members] != [it.id for it in self.members]:
                self.clear_options()
                self.add_options([(literal(it.name), it.id, it.id in ticked) for it in members])
                self.highlighted = 0 if members else None
                widest = max((cell_len(member.name) for member in members), default=0)
                self._name_width = min(widest, _LONGEST_NAME) + 2
            self.members = members
            selected = set(self.selected)
            for hero in ticked - selected:
                self.select(hero)
            for hero in selected - ticked:
                self.deselect(hero)
        self.refresh()

    @property
    def member(self) -> Member | None:
        return None if self.highlighted is None else self.members[self.highlighted]

    def render_line(self, y: int) -> Strip:
        """The remark changes with every key, so it is added only to the lines in sight."""
        line = super().render_line(y)
        place = self.scroll_offset.y + y
        if place >= len(self.members):
            return line
        member = self.members[place]
        left, box, *rest = line.crop(0, _BOX + self._name_width)
        mark = Segment(TICK if self._roster.is_ticked(member) else " ", box.style)
        style = rest[-1].style if rest else None
        remark = Segment(printable(self._roster.remark(member)), style)
        return Strip([left, mark, *rest, remark]).adjust_cell_length(self.size.width, style)

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.app.call_next(self.app.run_action, "screen.move_focus(-1)")

    def action_cursor_down(self) -> None:
        if self.highlighted is not None and self.highlighted < self.option_count - 1:
            super().action_cursor_down()
        else:
            self.app.call_next(self.app.run_action, "screen.move_focus(1)")


class _Tools(Static):
    ALLOW_SELECT = False

    async def action_do(self, action: str) -> None:
        await self.query_ancestor(HeroList).run_action(action)


class HeroList(VerticalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "all", show=False),
        Binding("n", "none", show=False),
        Binding("slash", "find", show=False),
        Binding("left,right", "toggle_hero", show=False),
        Binding("down", "leave_filter", show=False),
        Binding("escape", "clear_filter", show=False),
    ]

    class Changed(Message):
        pass

    def __init__(self, roster: Roster) -> None:
        super().__init__()
        self._roster = roster
        self._tools = _Tools(classes="tools")
        self._filter = TextInput(hint="names or players, with , between; enter ticks them")
        self.ticks = HeroTicks(roster)
        self.most_lines = 10
        self.line_count = 0
        self._count = ""

    def compose(self) -> ComposeResult:
        yield self._tools
        yield self.ticks

    @property
    def is_filtering(self) -> bool:
        return self._filter.is_attached and self._filter.display

    def redraw(self) -> None:
        members = self._roster.members()
        self.ticks.show(_matching(members, self._filter.value))
        count = f"{sum(map(self._roster.is_ticked, members))} of {len(members)}"
        if count != self._count:
            self._count = count
            self._tools.update(Content.from_markup(_TOOLS, count=count), layout=False)
        above = 2 if self.is_filtering else 1
        self.line_count = max(above + 1, min(len(members) + above, self.most_lines))
        self.styles.height = self.line_count

    def _tick(self, members: list[Member], ticked: bool) -> None:
        for member in members:
            self._roster.tick(member, ticked)
        self.post_message(self.Changed())

    def action_all(self) -> None:
        self._tick([member for member in self.ticks.members if member.can_join], True)

    def action_none(self) -> None:
        self._tick(self.ticks.members, False)

    def action_toggle_hero(self) -> None:
        if member := self.ticks.member:
            self._tick([member], not self._roster.is_ticked(member))

    def on_selection_list_selection_toggled(
        self, event: SelectionList.SelectionToggled[int]
    ) -> None:
        member = self.ticks.members[event.selection_index]
        self._tick([member], member.id in self.ticks.selected)

    def on_key(self, event: events.Key) -> None:
        member = self.ticks.member
        key = event.character if event.is_printable and event.character else event.key
        if self.ticks.has_focus and member and self._roster.type_on(member, key):
            event.stop()
            self.post_message(self.Changed())

    # The filter

    def action_find(self) -> None:
        if not self._filter.is_attached:
            self.mount(self._filter, before=self.ticks)
        self._filter.display = True
        self.screen.set_focus(self._filter)
        self.post_message(self.Changed())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "leave_filter":
            return self._filter.has_focus
        return action != "clear_filter" or self.is_filtering

    def action_leave_filter(self) -> None:
        self.screen.set_focus(self.ticks)

    def action_clear_filter(self) -> None:
        self.action_leave_filter()
        self._filter.clear()
        self._filter.display = False
        self.post_message(self.Changed())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Ticks those in sight, and makes way for the next name."""
        if self._filter.value.strip():
            event.stop()
            self.action_all()
            self._filter.clear()


def _matching(members: list[Member], typed: str) -> list[Member]:
    """For each part that is typed, those with a name that starts so; or else that has it."""
    found: set[int] = set()
    parts = [key for part in typed.split(",") if (key := match_key(part))]
    for part in parts:
        starting = [it.id for it in members if match_key(it.name).startswith(part)]
        found.update(
            starting or (it.id for it in members if part in match_key(it.name + it.player))
        )
    return [member for member in members if member.id in found] if parts else members
