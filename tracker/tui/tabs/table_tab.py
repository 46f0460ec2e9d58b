"""What every tab is: a table on the left, and the chosen row's details on the right."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from tracker.model.errors import TrackerError
from tracker.model.text import match_key
from tracker.tui import actions
from tracker.tui.action_table import ACTIONS
from tracker.tui.state import AppState
from tracker.tui.text import Lines, Tone, literal, stacked
from tracker.tui.widgets.detail_pane import DetailPane
from tracker.tui.widgets.lazy_table import Column, Heading, LazyTable, Row
from tracker.tui.widgets.text_block import TextBlock
from tracker.tui.widgets.text_input import TextInput

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

UNREADABLE = "This cannot be read just now."
_DETAIL_MARGINS = 4
_SHORT_LIST = 12


class TableTab(Widget):
    """A tab gives `load`, `row` and `detail`, and takes its keys from the table of actions."""

    if TYPE_CHECKING:
        app = getters.app(TrackerApp)

    NAME: ClassVar[str]
    COLUMNS: ClassVar[Sequence[Column]]
    SHARE: ClassVar[int] = 62
    """The table's part of the width, in hundredths."""
    FILTER_HINT: ClassVar[str] = "type to narrow the list"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+d", "scroll_detail(1)", show=False),
        Binding("ctrl+u", "scroll_detail(-1)", show=False),
        Binding("up", "move_in_table(-1)", show=False),
        Binding("down", "move_in_table(1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(classes="tab")
        self.table = self.make_table()
        self.table.styles.width = f"{self.SHARE}%"
        self._intro = TextBlock(classes="intro")
        self._detail_pane = DetailPane()
        self._filter = TextInput(hint=self.FILTER_HINT)
        self._loaded: object = None
        self._possible: list[bool] = []

    def make_table(self) -> LazyTable:
        return LazyTable(self.COLUMNS, self.safe_row)

    def compose(self) -> ComposeResult:
        yield self._intro
        yield self.table
        yield self._detail_pane

    @property
    def state(self) -> AppState:
        return self.app.state

    # What each tab says for itself

    def basis(self) -> object:
        """All that the table depends on. It is loaded again when this changes."""
        return self.state.snapshot, self.filter_text

    def load(self) -> None:
        raise NotImplementedError

    def row(self, item: Any) -> Row:
        raise NotImplementedError

    def detail(self, item: Any, width: int) -> tuple[str, Lines]:
        """A title, and the lines under it."""
        raise NotImplementedError

    def heading(self) -> str:
        return self.NAME

    def intro(self) -> Lines:
        return []

    def when_empty(self) -> str:
        return ""

    def corner(self) -> str:
        table = self.table
        if len(table.items) <= _SHORT_LIST or table.current is None:
            return ""
        rows = [at for at, item in enumerate(table.items) if not isinstance(item, Heading)]
        return f"{rows.index(table.cursor) + 1} of {len(rows)}"

    def cursor_moved(self) -> None:
        """The user chose another row, or is leaving the tab."""

    def back(self) -> bool:
        """Escape: lets go of whatever narrows the table, and says whether anything did."""
        was_open = self._filter.is_attached and self._filter.display
        self.close_filter()
        return was_open

    # Drawing

    @property
    def chosen(self) -> Any:
        self.load_if_stale()
        return self.table.current

    def load_if_stale(self) -> None:
        if self._loaded != self.basis():
            self.load()
            self.mark_loaded()

    def mark_loaded(self) -> None:
        self._loaded = self.basis()

    def redraw(self) -> None:
        try:
            self.load_if_stale()
            self._intro.show(stacked(self.intro()))
            self.table.border_title = literal(self.heading())
            nothing_found = "Nothing matches. Press esc to see it all."
            self.table.placeholder = nothing_found if self.filter_text else self.when_empty()
        except TrackerError as error:
            self._loaded = None
            self.table.placeholder = UNREADABLE
            self.table.fill([])
            self._trouble(error)
        self.show_chosen()

    def show_chosen(self) -> None:
        width = self.app.size.width * (100 - self.SHARE) // 100 - _DETAIL_MARGINS
        title = ""
        lines: Lines = []
        try:
            self.table.border_subtitle = literal(self.corner())
            if self.table.current is not None:
                title, lines = self.detail(self.table.current, max(width, 8))
        except TrackerError as error:
            lines = [literal(UNREADABLE, Tone.MUTED)]
            self._trouble(error)
        self._detail_pane.show(title, stacked(lines))
        self._update_footer()

    def _update_footer(self) -> None:
        possible = [not actions.why_not(self.app, it) for it in actions.on_tab(self.NAME)]
        if possible != self._possible and self.table.has_focus:
            self.refresh_bindings()
        self._possible = possible

    def safe_row(self, item: Any) -> Row:
        """A row is worked out as it is drawn, by which time the save may have gone."""
        try:
            return self.row(item)
        except TrackerError as error:
            self._loaded = None
            self._trouble(error)
            return Row([UNREADABLE], Tone.MUTED)

    def _trouble(self, error: TrackerError) -> None:
        self.state.trouble = error
        self.app.main.show_banner()

    def on_lazy_table_moved(self) -> None:
        self.cursor_moved()
        self._detail_pane.scroll_y = 0
        self.show_chosen()

    # Keys

    def check_action(self, action: str, parameters: tuple[Any, ...]) -> bool:
        if action != "do":
            return True
        if self is not self.app.tab or self._filter.has_focus:
            return False
        return not actions.why_not(self.app, ACTIONS[parameters[0]])

    def action_do(self, place: int) -> None:
        actions.perform(self.app, ACTIONS[place])

    action_try = action_do

    def action_scroll_detail(self, pages: int) -> None:
        pane = self._detail_pane
        pane.scroll_relative(y=pages * max(1, pane.size.height - 2), animate=False)

    def action_move_in_table(self, rows: int) -> None:
        self.table.action_move(rows)

    # The filter

    @property
    def filter_text(self) -> str:
        return self._filter.value.strip()

    def passes(self, *texts: str) -> bool:
        return not self.filter_text or match_key(self.filter_text) in match_key(" ".join(texts))

    def start_filter(self) -> None:
        if not self._filter.is_attached:
            self.mount(self._filter)
        self._filter.display = True
        self.app.main.call_next(self.app.main.set_focus, self._filter)

    def close_filter(self) -> None:
        if self._filter.is_attached:
            if self._filter.has_focus:
                self.screen.set_focus(self.table)
            with self.prevent(TextInput.Changed):
                self._filter.clear()
            self._filter.display = False

    def on_input_changed(self) -> None:
        self.filter_changed()

    def on_input_submitted(self) -> None:
        self.screen.set_focus(self.table)
        if not self.filter_text:
            self.close_filter()
        self.filter_ended()

    def filter_changed(self) -> None:
        self.redraw()
        self.table.action_first()

    def filter_ended(self) -> None:
        """Enter was pressed in it."""


class HeroInViewTab(TableTab):
    """A tab about one hero."""

    NO_HEROES = "No heroes yet. Press n to add one."

    def basis(self) -> object:
        return super().basis(), self.state.hero_id

    def previous_hero(self) -> None:
        self._turn(-1)

    def next_hero(self) -> None:
        self._turn(1)

    def _turn(self, step: int) -> None:
        ids = list(self.state.snapshot.heroes)
        self.state.hero_id = ids[(ids.index(self.state.hero.id) + step) % len(ids)]
        self.redraw()
