"""An evening at the table, by keys alone."""

from pathlib import Path

from tests.table import Table
from tracker.api import demo
from tracker.store import locations
from tracker.tui.actions import manual_table
from tracker.tui.keys import ACTIONS, TABS


def test_from_an_empty_folder_to_a_purchase_and_back_again(sit, saves):
    gm = sit()
    assert "New campaign" in gm.screen

    assert "No heroes yet. Press n" in gm.press("n", "Coterie", "enter")
    gm.press("n", "Sid", "enter", "n", "Mara", "enter", "3", "n", "Cold Start", "enter")
    assert "0 → 4" in gm.press("c", "4")
    assert "u undoes it" in gm.press("enter")
    gm.press("1", "up", "enter", "/driv", "enter")
    assert "Sid buys Driving 0 for 1 XP" in gm.press("enter", "enter")
    assert "it costs 5 XP and Sid has 3 (2 short)" in gm.press("b", "Driving 2", "enter")
    gm.press("escape", "b", "Climbing", "enter")
    assert "undone: Sid buys Climbing 0" in gm.press("u", "enter")
    gm.press("q")

    again = sit(locations.chosen())
    assert "Arc 1: Cold Start (closed)" in again.screen
    assert "Sid · 3 XP (4 earned, 1 spent)" in again.press("2")
    assert "Climbing" not in again.press("4")
    assert "(undone) Sid buys Climbing" in again.press("A")
    assert Table(saves / "Coterie.campaign").problems() == []


def test_a_number_and_enter_typed_ahead_make_the_award(sit, campaign):
    sit(campaign).press("a", "5", "enter", "a", "2", "enter")

    assert (campaign.balance("Sid"), campaign.balance("Mara")) == (7, 7)


def test_the_award_passes_over_the_absent_and_can_halve_or_change_a_share(sit, campaign):
    campaign.add_hero("Tobin")
    campaign.start_arc("Cold Start")
    campaign.add_session(absent=["Mara"])
    gm = sit(campaign)

    assert "Mara [ ] absent from session 1" in gm.press("a", "5")
    gm.fill("Mara", "h")
    assert "Tobin [x] 7 0 → 7" in gm.fill("Tobin", "7")
    gm.press("enter")

    assert [campaign.balance(name) for name in ("Sid", "Mara", "Tobin")] == [5, 2.5, 7]


def test_a_split_leaves_out_whoever_is_unticked(sit, campaign):
    campaign.add_hero("Tobin")
    gm = sit(campaign)

    gm.press("a", "9")
    gm.fill("Mara", " ")
    gm.fill("Shared", "right", "enter")

    assert [campaign.balance(name) for name in ("Sid", "Mara", "Tobin")] == [5, 0, 4]


def test_a_forgotten_award_is_filed_under_its_arc_and_seen_in_the_past(sit, campaign):
    campaign.start_arc("Cold Start")
    gm = sit(campaign)
    assert "Arc 1 ends" in gm.press("3", "c", "enter")
    gm.press("n", "Gold", "enter", "a", "3", "enter", "a", "2")
    gm.fill("Arc", "1", "enter")

    assert "The past, as at arc 1" in gm.press("home", "v")
    assert "Sid · 2 XP" in gm.press("2")
    assert "This is a view of the past" in gm.press("a")
    assert "Sid · 5 XP" in gm.press("escape")


def test_sessions_are_added_and_corrected(sit, campaign):
    campaign.start_arc("Cold Start")
    gm = sit(campaign)

    assert "Absent: Mara" in gm.press("3", "s", "The heist", "down", "down", " ", "enter")
    gm.press("e")
    gm.fill("Mara", " ", "enter")
    gm.press("home", "e", "Warm Start", "enter", "E", "The Coterie", "enter")

    assert campaign.snapshot().session(1).absent == ()
    assert "The Coterie · Future Imperfect Arc 1: Warm Start (session 1)" in gm.words


def test_late_joiners_successors_and_veterans(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)

    gm.press("z", "enter", "n", "Heir")
    gm.fill("Starts with", "a ret", "enter")
    gm.press("n", "Late")
    gm.fill("Starts with", "what an", "down", "Mara", "enter")
    gm.press("n", "Old Hand")
    gm.fill("Joins", "a vet", "down", "Driving 3; Dexterity 2d10", "enter")

    assert [campaign.balance(name) for name in ("Sid", "Heir", "Late", "Old Hand")] == [0, 6, 6, 0]
    assert campaign.levels("Old Hand")["driving"] == 3
    gm.press("u", "enter")
    assert "Old Hand" not in [hero.name for hero in campaign.snapshot().heroes.values()]
    gm.go_to("Sid")
    assert "Sid returns" in gm.press("z", "enter")
    assert "Sid is now Sidney" in gm.press("e", "Sidney", "enter")


def test_odd_names_show_as_typed_everywhere(sit, saves):
    names = ["[/]", "[DM] Zoë", "山田 🎲"]
    gm = sit(Table.new(saves / "odd.campaign"), (120, 30))

    for name in names:
        assert f"{name} joins" in gm.press("n", name, "enter")
        assert f"{name} · 0 XP" in gm.press("2")
        assert f"Buy for {name}" in gm.press("b")
        assert f"▸{name} sheet" in gm.press("escape", "ctrl+p", name)
        gm.press("escape", "1")
    for keys in (
        ["a", "1"],
        ["enter", "escape"],
        ["4"],
        ["3", "n", "[b]Arc", "enter", "escape"],
        ["2", "h"],
    ):
        shown = gm.press(*keys)
        assert all(name in shown for name in names), gm.screen


def test_escape_in_every_dialog_leaves_the_save_as_it_was(sit):
    path = demo.sample().path
    before, gm, opened = path.read_bytes(), sit(path), set()

    for action in ACTIONS:
        if action.key not in ("", "q", "o", "+", "-") and action.tabs[-1] in TABS:
            tab = next(tab for tab in action.tabs if tab in TABS)
            place = "end" if action.label in ("Approve", "Deny", "Withdraw") else "home"
            gm.press(
                str(TABS.index(tab) + 1), "end" if tab in ("Story", "Ledger") else place, action.key
            )
            if gm.app.desk.dialogs:
                opened.add(action.label)
                gm.press("1", "tab", "2")
            gm.press("escape", "escape")
            assert not gm.app.desk.dialogs

    assert {
        "Award",
        "Buy",
        "Close arc",
        "Amend",
        "Deny",
        "Change",
        "Undo",
        "Import",
        "Restore",
    } <= opened
    assert path.read_bytes() == before


def test_the_mouse_switches_tabs_chooses_lines_and_presses_keys(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    assert "Mara · 5 XP" in gm.click("Mara", times=2)
    gm.click("▸Awareness", times=2)
    assert campaign.balance("Mara") == 5
    gm.click("enter Buy")
    assert "Mara buys Awareness 1" in gm.click("4 Ledger")
    assert campaign.balance("Mara") == 3


def test_the_palette_finds_commands_and_says_why_one_is_unavailable(sit, campaign):
    gm = sit(campaign)

    assert "Move to a waiting request first" in gm.press("ctrl+p", "deny")
    assert "New arc" in gm.press("escape", "ctrl+p", "start an arc", "enter")
    assert "Close the open arc, with its award" in gm.press("escape", "?")


def test_the_theme_is_remembered(sit, campaign):
    sit(campaign).press("T", "solarized-light", "enter")

    assert sit(campaign).app.theme == "solarized-light"


def test_a_sample_opens_from_the_picker_without_becoming_current(sit, campaign):
    gm = sit()
    gm.press("enter", "o")

    assert "Sid Scorpio" in gm.press("s", "enter")
    assert locations.chosen() == campaign.path


def test_the_manual_lists_the_keys_as_they_are():
    assert manual_table() in (Path(__file__).parents[2] / "docs" / "keys.md").read_text(
        encoding="utf-8"
    )
