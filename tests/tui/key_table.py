"""The table of keys in docs/keys.md."""

from tracker.tui.action_table import ACTIONS, EVERYWHERE, GETTING_ABOUT, TABS
from tracker.tui.actions import key_name


def manual_table():
    lines = ["| Where | Key | Does |", "|---|---|---|"]
    for action in sorted(ACTIONS, key=lambda it: (len(it.tabs), EVERYWHERE.index(it.tabs[0]))):
        key = f"`{key_name(action)}`" if action.key else "palette"
        lines.append(f"| {_where(action)} | {key} | {action.help} |")
    lines += [f"| Everywhere | `{key}` | {does} |" for key, does in GETTING_ABOUT]
    return "\n".join(lines)


def _where(action):
    if action.tabs == EVERYWHERE:
        return "Everywhere"
    return "Every tab" if action.tabs == TABS else ", ".join(action.tabs)
