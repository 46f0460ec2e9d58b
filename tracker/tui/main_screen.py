"""The main screen: the campaign's tabs, or with none open, the list of campaigns."""

from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static, TabbedContent, TabPane, Tabs

from tracker.model.errors import TrackerError
from tracker.model.text import one_line
from tracker.tui import actions
from tracker.tui.action_table import PICKER, TABS
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, fitted, literal, spread, stacked
from tracker.tui.widgets.footer import KeyFooter
from tracker.tui.widgets.text_block import TextBlock

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp


class MainScreen(Screen[None]):
    if TYPE_CHECKING:
        app = getters.app(TrackerApp)

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(key), f"show_tab('{name}')", show=False) for key, name in enumerate(TABS, 1)),
        Binding("tab", "next_tab(1)", show=False),
        Binding("shift+tab", "next_tab(-1)", show=False),
        Binding("escape", "back", show=False),
        Binding("question_mark,f1", "help", "Help"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tab_name = self._first_tab()
        self._tabs: dict[str, TableTab] = {}
        self._progress = ""
        self._title_bar = Static(id="title-bar")
        self._banner = TextBlock(id="banner")
        self._tabbed = TabbedContent()
        self._footer = KeyFooter()
        self._panes = {
            name: TabPane(f"{key} {name}", id=name) for key, name in enumerate(TABS, start=1)
        }

    def _first_tab(self) -> str:
        return TABS[0] if self.app.state.path else PICKER

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield self._banner
        with self._tabbed:
            yield from self._panes.values()
        yield self._footer

    async def on_mount(self) -> None:
        self._tabbed.query_one(Tabs).can_focus = False
        for pane in self._panes.values():
            # It would bring the pane back, if another had been asked for meanwhile.
            pane.disable_messages(TabPane.Focused)
        self.redraw()
        await self._reveal()

    @property
    def tab(self) -> TableTab:
        """Each is made when it is first shown. `Party` is `PartyTab` in tabs/party.py."""
        name = self._tab_name
        if name not in self._tabs:
            module = import_module(f"tracker.tui.tabs.{name.lower()}")
            self._tabs[name] = getattr(module, f"{name}Tab")()
        return self._tabs[name]

    def start_afresh(self) -> None:
        """For another campaign, or none."""
        for tab in self._tabs.values():
            if tab.is_attached:
                tab.remove()
        self._tabs = {}
        self.show_tab(self._first_tab())

    def show_tab(self, name: str) -> None:
        self._tab_name = name
        self.redraw()
        self.call_next(self._reveal)

    async def _reveal(self) -> None:
        tab = self.tab
        with self.app.drawing_once():
            self._tabbed.display = tab.NAME != PICKER
            if not tab.is_attached:
                home: Widget = self._panes.get(tab.NAME, self)
                await home.mount(tab)
            self.set_focus(tab.table, scroll_visible=False)
            if tab.NAME != PICKER:
                with self.prevent(TabbedContent.TabActivated):
                    self._tabbed.active = tab.NAME
            self._footer.bindings_changed(self)

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        if self._tab_name not in (PICKER, self._tabbed.active):
            self.show_tab(self._tabbed.active)

    def on_resize(self) -> None:
        self.redraw()

    def on_paste(self, event: events.Paste) -> None:
        """A line from a players' page can be pasted anywhere."""
        if self.app.state.path and not self.app.state.past:
            with self.app.reporting_errors():
                actions.call(self.app, "requests.paste", one_line(event.text))

    def action_show_tab(self, name: str) -> None:
        if self.app.state.path:
            self.app.clear_notifications()
            self.tab.cursor_moved()
            self.show_tab(name)

    def action_next_tab(self, step: int) -> None:
        if self._tab_name in TABS:
            self.action_show_tab(TABS[(TABS.index(self._tab_name) + step) % len(TABS)])

    def action_back(self) -> None:
        self.app.clear_notifications()
        if not self.tab.back() and self.app.state.past:
            self.app.state.view()
        self.redraw()

    def action_help(self) -> None:
        actions.call(self.app, "general.show_keys")

    def show_progress(self, text: str) -> None:
        self._progress = text
        self.show_banner()

    def redraw(self) -> None:
        self.tab.redraw()
        try:
            title = self._title(self.app.size.width - 2)
            if title != self._title_bar.content:
                self._title_bar.update(title, layout=False)
        except TrackerError as error:
            self.app.state.trouble = error
        self.show_banner()

    def _title(self, width: int) -> Content:
        if not self.app.state.path:
            about = " · story arcs, XP and what heroes spend it on"
            return literal("tracker", Tone.STRONG) + literal(about, Tone.MUTED)
        snapshot = self.app.state.snapshot
        title = literal(snapshot.cover.title, Tone.STRONG)
        if self.app.server:
            title = literal("● live ", Tone.GOOD) + title
        game = literal(f" · {snapshot.rules.book.name}", Tone.MUTED)
        when = self._when(max(width - title.cell_length - 2, width // 2))
        if title.cell_length + game.cell_length + when.cell_length + 2 <= width:
            title += game
        return spread(title, when, width)

    def _when(self, width: int) -> Content:
        snapshot = self.app.state.snapshot
        arc = snapshot.latest_arc
        if arc is None:
            return literal("No arc yet", Tone.MUTED)
        stage = ""
        if arc.closed:
            stage = " (closed)"
        elif session := snapshot.sessions.get(snapshot.filing.session):
            stage = f" (session {session.number})"
        name = fitted(literal(f"Arc {arc.number}: {arc.title}"), width - len(stage))
        return name.rstrip() + literal(stage, Tone.MUTED)

    def show_banner(self) -> None:
        state = self.app.state
        lines: Lines = []
        if state.trouble:
            lines.append(literal(state.trouble.explained(actions.spell), Tone.STRONG))
        elif state.missing:
            way_on = _link("M shows what it lacks.", "M")
            lines.append(literal(f"{state.missing.message} ", Tone.STRONG) + way_on)
        if state.past:
            notice = f"The past, as at {state.past}. Nothing can be changed. "
            lines.append(literal(notice, Tone.STRONG) + _link("esc returns.", "escape"))
        if self._progress:
            lines.append(literal(self._progress, Tone.STRONG))
        self._banner.show(stacked(lines))


def _link(text: str, key: str) -> Content:
    return Content.from_markup(f"[@click=app.simulate_key('{key}')]$text[/]", text=text)
