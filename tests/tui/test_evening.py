"""An evening at the table."""

from tests.commands import PROJECT
from tests.table import Table
from tests.tui.first_evening import first_evening
from tracker.store import locations


def balances(table, *names):
    return [table.balance(name) for name in names]


def test_from_an_empty_folder_to_a_purchase_and_back_again(sit, saves):
    gm = sit()
    gm.reads("New campaign")

    gm.new_campaign("Coterie")
    gm.reads("No heroes yet. Press n")
    gm.add_hero("Sid")
    gm.add_hero("Mara")
    gm.start_arc("Cold Start")
    gm.press("c", "4")
    gm.sees("Sid", "0 → 4")
    gm.confirm()
    gm.is_told("u undoes it")
    gm.open_tab("Party")
    gm.go_to("Sid")
    gm.press("enter")
    gm.filter("driv")
    gm.press("enter", "enter")
    gm.is_told("Sid buys Driving 0 for 1 XP")
    gm.buy("Driving 2")
    gm.reads("it costs 5 XP and Sid has 3 (2 short)")
    gm.cancel()
    gm.buy("Climbing")
    gm.undo()
    gm.is_told("undone: Sid buys Climbing 0")
    gm.press("q")
    assert gm.has_quit

    again = sit(locations.chosen())
    again.sees("Arc 1: Cold Start (closed)")
    again.sees("Sid", 3, 4, 1)
    again.open_tab("Ledger")
    again.does_not_read("Climbing")
    again.press("A")
    again.reads("(undone) Sid buys Climbing")
    assert Table(saves / "Coterie.campaign").problems() == []


def test_the_award_passes_over_the_absent_and_can_halve_or_change_a_share(sit, campaign):
    campaign.add_hero("Tobin")
    campaign.start_arc("Cold Start")
    campaign.add_session(absent=["Mara"])
    gm = sit(campaign)

    gm.press("a", "5")
    gm.sees("Mara", "absent from session 1")
    gm.on_hero("Mara", "h")
    gm.on_hero("Tobin", "7")
    gm.sees("✓", "Tobin", "7 0 → 7")
    gm.confirm()

    assert balances(campaign, "Sid", "Mara", "Tobin") == [5, 2.5, 7]


def test_a_split_leaves_out_whoever_is_unticked(sit, campaign):
    campaign.add_hero("Tobin")
    gm = sit(campaign)

    gm.press("a", "9")
    gm.on_hero("Mara", "space")
    gm.fill("Split", "space", "enter")

    assert balances(campaign, "Sid", "Mara", "Tobin") == [5, 0, 4]


def test_five_heroes_of_eighty_are_ticked_in_a_dozen_keys(sit, saves):
    five = ["Ash", "Bryn", "Cato", "Dara", "Edda"]
    names = [*(f"Guard {number}" for number in range(75)), *five]
    table = Table.new(saves / "pool.campaign", heroes=names)
    gm = sit(table)
    gm.press("a", "3", "down")

    gm.press("n", "/", "a,b,c,d,e", "enter")
    gm.reads("5 of 80")
    gm.confirm()

    assert [hero.name for hero in table.party().heroes if hero.balance] == five


def test_all_and_none_can_be_clicked_and_escape_first_leaves_the_filter(sit, campaign):
    gm = sit(campaign)
    gm.press("a", "3")

    gm.click("None")
    gm.reads("0 of 2")
    gm.click("Filter")
    gm.press("mar", "down", "a", "escape")
    gm.reads("1 of 2")
    gm.click("All")
    gm.reads("2 of 2")


def test_a_forgotten_award_is_filed_under_its_arc_and_seen_in_the_past(sit, campaign):
    campaign.start_arc("Cold Start")
    gm = sit(campaign)
    gm.press("3", "c", "enter")
    gm.is_told("Arc 1 ends")
    gm.start_arc("Gold")
    gm.award(3)
    gm.press("a", "2")
    gm.fill("Arc", "1", "enter")

    gm.press("home", "v")
    gm.reads("The past, as at arc 1")
    gm.open_tab("Hero")
    gm.sees("Sid · 2 XP")
    gm.press("a")
    gm.is_told("This is a view of the past")
    gm.cancel()
    gm.sees("Sid · 5 XP")


def test_sessions_are_added_and_corrected(sit, campaign):
    campaign.start_arc("Cold Start")
    gm = sit(campaign)

    gm.press("3", "s", "The heist", "down", "down", "space", "enter")
    gm.reads("Absent: Mara")
    gm.press("e")
    gm.on_hero("Mara", "space", "enter", field="Present")
    gm.press("home", "e", "Warm Start", "enter")
    gm.press("E", "The Coterie", "enter")

    assert campaign.snapshot().session(1).absent == ()
    gm.sees("The Coterie · Future Imperfect", "Arc 1: Warm Start (session 1)")


def test_late_joiners_successors_and_veterans(sit, campaign):
    campaign.award(6)
    gm = sit(campaign)

    gm.press("z", "enter", "n", "Heir")
    gm.fill("Starts with", "a ret", "enter")
    gm.press("n", "Late")
    gm.fill("Starts with", "what an", "down", "Mara", "enter")
    gm.press("n", "Old Hand")
    gm.fill("Joins", "a vet", "down", "Driving 3; Dexterity 2d10", "enter")

    assert balances(campaign, "Sid", "Heir", "Late", "Old Hand") == [0, 6, 6, 0]
    assert campaign.levels("Old Hand")["driving"] == 3
    gm.undo()
    assert "Old Hand" not in [hero.name for hero in campaign.snapshot().heroes.values()]
    gm.go_to("Sid")
    gm.press("z", "enter")
    gm.is_told("Sid returns")
    gm.press("e", "Sidney", "enter")
    gm.is_told("Sid is now Sidney")


def test_the_hero_in_view_is_the_same_on_every_tab(sit, campaign):
    gm = sit(campaign)

    gm.press("2", "right")
    gm.sees("Mara · 0 XP")
    gm.open_tab("Party")
    assert gm.chosen_row.startswith("Mara")
    gm.press("5", "h", "si", "enter", "l")
    gm.reads("Ledger · Sid")


def test_the_manuals_first_evening_goes_as_it_says(sit, saves):
    pictures = list(first_evening(sit()))

    page = (PROJECT / "docs" / "first-evening.md").read_text(encoding="utf-8")
    assert [name for name in pictures if f"pictures/{name}.svg" not in page] == []
    assert balances(Table(saves / "Coterie.campaign"), "Sid", "Mara", "Tobin") == [3, 6, 0]
