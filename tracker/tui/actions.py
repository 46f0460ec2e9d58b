"""Running the actions of the table, and making bindings from it."""

from importlib import import_module
from typing import TYPE_CHECKING

from textual.binding import Binding, BindingType

from tracker.model.errors import Refusal, Remedy, TrackerError
from tracker.tui.action_table import ACTIONS, Action

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

_KEY_NAMES = {"left": "←", "right": "→"}


def key_name(action: Action) -> str:
    return _KEY_NAMES.get(action.key, action.key)


def on_tab(tab: str) -> list[Action]:
    return [action for action in ACTIONS if tab in action.tabs]


def bindings(tab: str) -> list[BindingType]:
    """A key does the first of its actions that can be done. Failing that, the last says why not."""
    keyed = [(place, it) for place, it in enumerate(ACTIONS) if it.key and tab in it.tabs]
    last = {action.key: place for place, action in keyed}
    doing = [
        Binding(it.key, f"do({place})", it.label, show=it.footer, key_display=key_name(it))
        for place, it in keyed
    ]
    explaining = [Binding(key, f"try({place})", show=False) for key, place in last.items()]
    return [*doing, *explaining]


def why_not(app: "TrackerApp", action: Action) -> str:
    try:
        return next((why for needed in action.preconditions if (why := needed(app))), "")
    except TrackerError as error:
        return error.message


def perform(app: "TrackerApp", action: Action) -> None:
    """Turns to the action's tab first, if need be."""
    with app.reporting_errors():
        if app.tab.NAME not in action.tabs:
            app.main.show_tab(action.tabs[0])
        if why := why_not(app, action):
            raise Refusal("unavailable", why)
        call(app, action.run)


def call(app: "TrackerApp", run: str, *arguments: object) -> None:
    """`run` is as in an action. It is a name so that the app starts without importing the forms."""
    module, _, name = run.rpartition(".")
    if not module:
        getattr(app.tab, name)()
    elif form := getattr(import_module(f"tracker.tui.forms.{module}"), name)(app, *arguments):
        form.open()


def spell(remedy: Remedy) -> str | None:
    """Names the action that a remedy points to, if there is one."""
    for action in ACTIONS:
        if action.remedy is remedy.field:
            where = f" on the {action.tabs[0]} tab" if len(action.tabs) == 1 else ""
            return f"{action.label} ({action.key}{where})"
    return None
