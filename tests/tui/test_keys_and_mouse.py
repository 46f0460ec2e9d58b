"""Typing, editing, clicking and finding: what holds in every tab and dialog."""

from importlib import import_module
from pathlib import Path

import pytest

from tests.table import Table
from tests.tui.key_table import manual_table
from tracker.api import demo
from tracker.tui import app as app_module
from tracker.tui.action_table import ACTIONS, TABS


def test_awards_typed_ahead_are_all_made(sit, campaign):
    sit(campaign).press("a", "12", "enter", "a", "7", "enter")

    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (19, 19)


def test_an_enter_doubled_or_held_down_buys_once(sit, campaign):
    campaign.award(20)

    sit(campaign).press("2", *["enter"] * 6)

    assert campaign.levels("Sid")["awareness"] == 1


def test_shift_alone_does_not_end_the_selection(sit, campaign):
    gm = sit(campaign)

    gm.press("e", "left_shift", "Bob", "enter")

    gm.is_told("Sid is now Bob")


def test_text_is_edited_with_the_usual_keys_and_a_click(sit, campaign):
    gm = sit(campaign)
    gm.press("n", "wrong", "home", "ctrl+u", "Tobin Oak", "ctrl+w", "Ash", "ctrl+left", "the ")

    gm.click("Tobin the")
    gm.press("Sir ", "enter")

    gm.is_told("Sir Tobin the Ash joins")


def test_text_is_selected_and_copied_and_ctrl_c_never_quits(sit, campaign):
    gm = sit(campaign)

    gm.drag_over("Earned by arc")
    gm.press("ctrl+c")
    assert gm.app.clipboard.startswith("Earned by ar")
    gm.press("a", "ctrl+c")
    gm.is_told("To quit, press ctrl+q")
    gm.press("ctrl+q")
    assert gm.has_quit


def test_the_mouse_switches_tabs_chooses_rows_and_presses_keys_and_buttons(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    gm.click("Mara", times=2)
    gm.sees("Mara · 5 XP")
    gm.click("enter Buy")
    gm.click("Cancel")
    gm.click("▸Awareness", times=2)
    assert campaign.balance("Mara") == 5
    gm.click(" Buy    ")
    gm.click("4 Ledger")

    gm.reads("Mara buys Awareness 1")
    assert campaign.balance("Mara") == 3


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_drop_down_list_opens(sit, campaign, by_mouse):
    gm = sit(campaign)
    gm.press("X")

    if by_mouse:
        gm.click("html: the players")
        gm.click("csv: the ledger")
    else:
        gm.press("f4", "down", "down", "enter")

    gm.sees("Format", "csv: the ledger")
    gm.does_not_read("html: the players")


@pytest.mark.parametrize("key", ["right", "tab"])
def test_a_key_finishes_a_name(sit, campaign, key):
    campaign.award(5)

    sit(campaign).press("b", "anim", key, " 1", "enter")

    assert campaign.levels("Sid")["animal-handler"] == 1


def test_enter_takes_the_completion_that_is_shown_unless_it_is_declined(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    gm.press("b", "Animal H")
    gm.reads("Sid buys Animal Handler 0")
    gm.confirm()
    assert campaign.levels("Sid")["animal-handler"] == 0
    gm.press("b", "Cl", "delete")
    gm.does_not_read("Sid buys")


def test_odd_names_show_as_typed_everywhere(sit, saves):
    names = ["[/]", "[DM] Zoë", "山田 🎲"]
    gm = sit(Table.new(saves / "odd.campaign"), (120, 30))

    for name in names:
        gm.add_hero(name)
        gm.reads(f"{name} joins")
        gm.open_tab("Party")
        gm.command(name)
        gm.reads(f"{name} · 0 XP")
        gm.press("b")
        gm.reads(f"Buy for {name}")
        gm.cancel()
    for keys in (
        ["a", "1"],
        ["enter", "1"],
        ["4"],
        ["f", "f4"],
        ["escape", "escape", "3", "n", "[b]Arc", "enter", "escape"],
        ["2", "h"],
    ):
        gm.press(*keys)
        for name in names:
            gm.reads(name)


def test_control_characters_never_reach_the_screen(sit, campaign):
    gm = sit(campaign)
    gm.press("n")

    gm.paste("Bo\x1b[31m\u202eb\nsecond line")

    gm.sees("Name", "Bo[31mb second line")


def test_escape_in_every_dialog_leaves_the_save_as_it_was(sit):
    path = demo.sample().path
    before = path.read_bytes()
    gm = sit(path)
    opened = set()

    for action in ACTIONS:
        if action.key in ("", "q", "o", "+", "-") or action.tabs[-1] not in TABS:
            continue
        tab = next(tab for tab in action.tabs if tab in TABS)
        is_last = tab in ("Story", "Ledger") or action.run.startswith("requests.")
        number = str(TABS.index(tab) + 1)
        gm.press("escape", "escape", number, "end" if is_last else "home", action.key)
        if gm.app.dialogs:
            opened.add(action.label)
            gm.press("1", "tab", "2", "escape")
        assert not gm.app.dialogs

    some = {"Award", "Buy", "Close arc", "Amend", "Deny", "Change", "Undo", "Import", "Restore"}
    assert some <= opened
    assert path.read_bytes() == before


def test_every_action_names_something_that_can_be_run():
    for action in ACTIONS:
        module, _, name = action.run.rpartition(".")
        if module:
            homes = [import_module(f"tracker.tui.forms.{module}")]
        else:
            homes = [
                getattr(import_module(f"tracker.tui.tabs.{tab.lower()}"), f"{tab}Tab")
                for tab in action.tabs
            ]
        assert all(callable(getattr(home, name)) for home in homes)


def test_the_palette_finds_commands_and_says_why_one_is_unavailable(sit, campaign):
    gm = sit(campaign)

    gm.press("ctrl+p", "deny")
    gm.sees("Deny", "Move to a waiting request first")
    gm.cancel()
    gm.press("ctrl+p", "nwarc", "enter", "Cold Start", "enter")
    gm.is_told("Cold Start")
    gm.command("with who was there")
    gm.reads("New game session")
    gm.press("escape", "?")
    gm.sees("c", "Close the open arc, with its award")


def test_the_footer_offers_only_what_can_be_done(sit, campaign):
    campaign.award(5)
    campaign.request("Sid", "Driving")
    gm = sit(campaign)

    gm.sees("enter Sheet", "? Help")
    gm.does_not_read("d Deny")
    gm.press("end")
    gm.sees("enter Approve", "d Deny")


def test_the_theme_is_remembered(sit, campaign):
    gm = sit(campaign)
    gm.press("T")
    gm.choose("solarized-light")

    assert sit(campaign).app.theme == "solarized-light"


@pytest.mark.parametrize("size", [(1, 24), (80, 1), (12, 6)])
def test_a_tiny_terminal_is_no_crash(sit, campaign, size):
    gm = sit(campaign, size)

    gm.press("ctrl+p", "aw")
    gm.press("enter", "5")
    for keys in (["enter", "2"], ["4", "/"], ["escape", "?"], ["escape", "X", "f4"]):
        gm.press(*keys)

    assert not gm.has_quit
    assert campaign.balance("Sid") == 5


def test_a_crash_exits_non_zero(campaign, monkeypatch):
    async def crash(pilot):
        pilot.app.call_later(lambda: 1 / 0)

    really_run = app_module.TrackerApp.run
    monkeypatch.setattr(
        app_module.TrackerApp, "run", lambda app: really_run(app, headless=True, auto_pilot=crash)
    )
    monkeypatch.setattr(app_module.gc, "freeze", lambda: None)
    monkeypatch.setattr(app_module.gc, "set_threshold", lambda *_: None)

    assert app_module.run(campaign.path) == 1


def test_the_manual_lists_the_keys_as_they_are():
    manual = Path(__file__).parents[2] / "docs" / "keys.md"
    assert manual_table() in manual.read_text(encoding="utf-8")
