"""Help, the theme, and leaving."""

from rich.text import Text
from textual.widgets import DataTable

from tracker.store import locations
from tracker.tui import actions
from tracker.tui.action_table import GETTING_ABOUT, TABS
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.question import Notice, Question
from tracker.tui.text import literal

LOSE_IT = "Quit, and lose it"
_WIDEST_HELP = 57
"""What fits at 80 columns."""


def show_keys(app: TrackerApp) -> None:
    here = [action for action in actions.on_tab(app.tab.NAME) if action.key]
    own = [(actions.key_name(it), it.help) for it in here if len(it.tabs) < len(TABS)]
    common = [(actions.key_name(it), it.help) for it in here if len(it.tabs) >= len(TABS)]
    groups = {app.tab.NAME: own, "On every tab": common, "Getting about": list(GETTING_ABOUT)}
    table: DataTable[Text] = DataTable(cursor_type="none", show_header=False)
    table.add_column("Key", width=13)
    table.add_column("Does", width=_WIDEST_HELP)
    for heading, keys in groups.items():
        if table.row_count:
            table.add_row(Text(), Text())
        table.add_row(Text(), Text(heading, "bold underline"))
        for key, does in keys:
            table.add_row(Text(key, "bold", justify="right"), Text(does), height=None)
    app.open_dialog(Notice("Keys", table))


def choose_theme(app: TrackerApp) -> None:
    def wear(theme: str) -> None:
        app.theme = theme
        locations.remember("theme", theme)

    choices = [
        Choice(name, name, "dark" if theme.dark else "light")
        for name, theme in sorted(app.available_themes.items())
    ]
    choices.sort(key=lambda choice: choice.value != app.theme)
    app.open_dialog(Chooser("Theme", choices), wear)


def close_campaign(app: TrackerApp) -> None:
    app.close_campaign()


def leave(app: TrackerApp) -> None:
    def answered(answer: str) -> None:
        if answer == LOSE_IT:
            app.exit()

    if isinstance(app.screen, _Unsaved):
        return
    if app.state.drafts:
        advice = "To save it, press c on the Hero tab, and then s."
        app.open_dialog(_Unsaved("A hero's draft is not saved", advice), answered)
    elif any(dialog.holds_work for dialog in app.dialogs):
        app.open_dialog(_Unsaved("Quit?", "What you have entered here is not saved."), answered)
    else:
        app.exit()


class _Unsaved(Question):
    def __init__(self, title: str, advice: str) -> None:
        super().__init__(title, [literal(advice)], ["Stay", LOSE_IT])
