"""Where a key or a click goes, and the palette and help that list what can be done."""

from functools import partial
from time import monotonic

from tracker.model.errors import Refusal
from tracker.tui.desk import Desk
from tracker.tui.dialogs import Chooser, Notice, Option
from tracker.tui.forms import plans
from tracker.tui.ink import fitted, key_name, say, section
from tracker.tui.keys import ACTIONS, EVERYWHERE, TABS, Action

GETTING_ABOUT = (
    ("1-6, tab", "Switch tabs"),
    ("↑ ↓ pgup pgdn home end", "Move in a list"),
    ("ctrl+d ctrl+u", "Scroll the right-hand pane"),
    ("esc", "Leave a dialog, a filter or the past, with nothing written"),
    ("ctrl+p", "Find any command by name"),
    ("?", "Show the keys"),
)


ECHO = 0.3
"""Seconds after a write in which another Enter is the same one, doubled or held down."""


def press(desk: Desk, key: str, typed: str) -> None:
    echo = key == "enter" and not desk.dialogs and monotonic() - desk.wrote_at < ECHO
    desk.wrote_at = monotonic() if echo else 0.0
    if echo:
        return
    if desk.dialogs and key == "escape":
        desk.dialogs[-1].close()
    elif desk.dialogs:
        desk.dialogs[-1].press(key, typed)
    elif key == "escape":
        _back(desk)
    elif desk.typing and key not in ("up", "down"):
        _type(desk, key, typed)
    elif not _get_about(desk, key):
        _act(desk, key, typed)


def click(desk: Desk, row: int, double: bool) -> None:
    if desk.dialogs:
        desk.dialogs[-1].click(row, double)
        return
    desk.typing = False
    desk.tab.list.go(row)
    desk.tab.moved()
    if double:
        _act(desk, "enter", "")


def _back(desk: Desk) -> None:
    desk.typing, desk.toast = False, []
    if not desk.tab.back() and desk.path:
        desk.view()


def _type(desk: Desk, key: str, typed: str) -> None:
    if key == "enter":
        desk.typing = False
        desk.tab.filter_ended()
    else:
        desk.tab.filter.press(key, typed)
        desk.tab.filter_changed()


def _get_about(desk: Desk, key: str) -> bool:
    numbers = {str(number): tab for number, tab in enumerate(TABS, 1)} if desk.path else {}
    if key in numbers:
        desk.tab.moved()
        desk.show(numbers[key])
    elif key in ("tab", "shift+tab") and desk.path:
        desk.show(TABS[(TABS.index(desk.tab_name) + (1 if key == "tab" else -1)) % len(TABS)])
    elif key in ("ctrl+d", "ctrl+u"):
        desk.tab.scroll.turn(1 if key == "ctrl+d" else -1)
    elif key in ("?", "f1", "ctrl+p"):
        (_palette if key == "ctrl+p" else _help)(desk)
    else:
        return False
    return True


def _act(desk: Desk, key: str, typed: str) -> None:
    found = [action for action in ACTIONS if action.key == key and desk.tab_name in action.tabs]
    if found:
        _run(desk, next((action for action in found if not action.why_not(desk)), found[-1]))
    elif key == "paste" and desk.path and not desk.snapshot.past:
        plans.paste(desk, typed)
    else:
        desk.tab.freshen()
        if desk.tab.press(key):
            desk.tab.scroll.top = 0
            desk.tab.moved()


def _run(desk: Desk, action: Action) -> None:
    if desk.tab_name not in action.tabs:
        desk.show(action.tabs[0])
    if why := action.why_not(desk):
        raise Refusal("unavailable", why)
    action.run(desk)


def footer(desk: Desk) -> list[tuple[str, str]]:
    here = (
        action
        for action in ACTIONS
        if action.footer and action.key and desk.tab_name in action.tabs
    )
    return [(action.key, action.label) for action in here if not action.why_not(desk)]


def _palette(desk: Desk) -> None:
    def option(action: Action) -> Option:
        here = desk.tab_name in action.tabs
        aside = key_name(action.key) if here else action.tabs[0]
        why_not = action.why_not(desk) if here else ""
        return Option(
            f"{action.label:<15}{action.help}", partial(_run, desk, action), aside, why_not=why_not
        )

    reachable = [
        action
        for action in ACTIONS
        if desk.tab_name in action.tabs or (desk.path and action.tabs[0] in TABS)
    ]
    options = [
        option(action)
        for action in sorted(reachable, key=lambda action: desk.tab_name not in action.tabs)
    ]
    if desk.path:
        options += [
            Option(f"Go to {tab}", partial(desk.show, tab), str(n)) for n, tab in enumerate(TABS, 1)
        ]
        options += [
            Option(hero.name, partial(_visit, desk, hero.id), "sheet")
            for hero in desk.snapshot.heroes.values()
        ]
    Chooser(desk, "Commands", options).width = 90


def _visit(desk: Desk, hero: int) -> None:
    desk.hero_id = hero
    desk.show("Hero")


def _help(desk: Desk) -> None:
    here = [action for action in ACTIONS if desk.tab_name in action.tabs and action.key]
    groups = {
        f"{desk.tab_name}": [
            (key_name(action.key), action.help) for action in here if len(action.tabs) < len(TABS)
        ],
        "On every tab": [
            (key_name(action.key), action.help) for action in here if len(action.tabs) >= len(TABS)
        ],
        "Getting about": list(GETTING_ABOUT),
    }
    lines = [
        line
        for heading, keys in groups.items()
        for line in section(
            heading,
            [fitted(say(key, "key"), max(7, len(key) + 2)) + say(about) for key, about in keys],
        )
    ]
    Notice(desk, "Keys", lines[1:])


def manual_table() -> str:
    """The table in docs/keys.md."""

    def where(action: Action) -> str:
        whole = {tuple(EVERYWHERE): "Everywhere", TABS: "Every tab"}.get(tuple(action.tabs))
        return whole or ", ".join(action.tabs)

    rows = sorted(ACTIONS, key=lambda action: (len(action.tabs), EVERYWHERE.index(action.tabs[0])))
    lines = [
        f"| {where(a)} | {f'`{key_name(a.key)}`' if a.key else 'palette'} | {a.help} |"
        for a in rows
    ]
    lines += [f"| Everywhere | `{key}` | {about} |" for key, about in GETTING_ABOUT]
    return "\n".join(["| Where | Key | Does |", "|---|---|---|", *lines])
