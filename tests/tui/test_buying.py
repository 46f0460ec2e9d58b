from pathlib import Path

import pytest

from tests.table import Table

GAMES = Path(__file__).parents[1] / "rules" / "games"


def test_the_sheet_shows_prices_odds_and_why_not(sit, campaign):
    campaign.grant("Sid", "Dexterity 2d10", "Shooting: Handguns 4 (blasters)")
    campaign.award(7)
    gm = sit(campaign, (160, 50))
    gm.open_tab("Hero")

    gm.go_to("Shooting: Handguns")

    gm.reads("Costs 6 XP, leaves 1")
    gm.reads("6d10 → 7d10")
    gm.sees("TN 7 95.3% → 97.2%")
    gm.filter("psi")
    gm.reads("barred it is only for a Latent")


def test_two_windows_cannot_spend_the_same_points(sit, campaign):
    campaign.award(3)
    one = sit(campaign)
    other = sit(campaign)
    one.press("b", "Driving 1")
    other.press("b", "Climbing 1")

    one.confirm()
    other.confirm()

    other.reads("Sid has 0 (3 short)")
    assert campaign.balance("Sid") == 0
    assert "climbing" not in campaign.levels("Sid")


def there_and_back(gm, table, hero, bought, keys):
    """Buys with these keys, refunds, and undoes both."""

    def sheet():
        return table.levels(hero), table.rules_sheet(hero).pools()

    before = sheet()
    gm.press("2", *keys)
    after = sheet()
    assert after[0] != before[0], gm.screen
    gm.press("escape", "x", bought, "enter")
    assert sheet() == before, gm.screen
    gm.undo()
    assert sheet() == after
    gm.undo()
    assert sheet() == before


def find(text):
    return "/", text, "enter"


def test_each_purchase_of_future_imperfect_is_made_refunded_and_undone(sit, campaign):
    campaign.award(30)
    campaign.buy("Sid", "Shooting: Handguns (blasters)")
    gm = sit(campaign)

    for bought, *keys in (
        ("Driving", *find("driving"), "enter", "enter"),
        ("Shooting: Handguns", *find("handguns"), "enter", "enter"),
        ("Shooting: Handguns (lasers)", *find("handg"), "end", "enter", "las", "enter", "enter"),
        ("Academia", *find("academia"), "enter", "History", "enter", "enter"),
        ("Dexterity", *find("dexterity"), "home", "enter", "6", "enter"),
        ("Dexterity training", *find("dexterity"), "d", "4", "enter"),
        ("Lucky", *find("sharp"), "enter", "Lucky", "enter", "5", "enter"),
        ("Limp", *find("rough"), "enter", "Limp", "enter", "2", "enter"),
        ("Rope", *find("gear"), "enter", "Rope", "enter", "40", "enter"),
    ):
        there_and_back(gm, campaign, "Sid", bought, keys)


def test_each_purchase_of_chaos_is_made_refunded_and_undone(sit, chaos):
    chaos.buy("Ilsa", "Acrobatics 4 (Tumbling)", "Intelligence 8")
    gm = sit(chaos)
    limit_break = "Acrobatics (limit break)"

    for bought, *keys in (
        ("Strength", *find("strength"), "enter", "enter"),
        ("Speed", "b", "Speed 4", "enter"),
        ("Archery", *find("archery"), "enter", "enter"),
        ("Acrobatics (Vaults)", *find("acro"), "end", "enter", "Vaults", "enter", "enter"),
        ("Acrobatics (Leaps)", "b", "Acrobatics (Leaps)", "tab", "free", "enter"),
        ("Acrobatics (Tumbling)", *find("acro"), "home", "down", "enter", "enter"),
        ("Acrobatics (+1 Agility)", *find("acro"), "end", "enter", "enter", "enter"),
        ("Flight", *find("ability"), "enter", "Flight", "enter", "enter"),
        ("Honest", *find("virtue"), "enter", "Honest", "enter", "enter"),
        ("Hunted", *find("burden"), "home", "enter", "Hunted", "enter", "enter"),
        (limit_break, "1", "G", limit_break, "tab", "Earned", "enter", "2"),
    ):
        there_and_back(gm, chaos, "Ilsa", bought, keys)


def test_a_refusal_brings_out_the_field_that_answers_it(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    gm.buy("Juggling")
    gm.reads("To add it to this campaign, use “New”")
    assert gm.field == "New"
    gm.press("space", "enter")
    gm.reads("Give “Trait” with")
    gm.choose("dex")
    gm.press("b", "Driving")
    gm.fill("Price", "0", "enter")
    gm.reads("needs “Override”")
    gm.fill("Override", "A favour", "enter")

    assert {"juggling", "driving"} <= campaign.levels("Sid").keys()
    gm.open_tab("Ledger")
    gm.reads("(special price)")


def test_spends_adjustments_and_renames(sit, campaign):
    campaign.award(10)
    gm = sit(campaign)

    gm.press("s", "3", "enter", "A contact", "enter")
    gm.press("j", "-2", "tab", "Counted twice", "enter")
    gm.press("2", "N", "Alertness", "enter")

    gm.sees("Sid · 5 XP (8 earned, 3 spent)")
    assert gm.chosen_row.startswith("Alertness")


def test_a_roll_takes_thrown_dice_and_writes_nothing(sit, campaign):
    campaign.grant("Sid", "Awareness 1")
    before = campaign.path.read_bytes()
    gm = sit(campaign)

    gm.press("2", "r")
    gm.fill("Target number", "5")
    gm.reads("exactly 5/9")
    gm.fill("Dice thrown", "2,5", "enter")
    gm.reads("5 against TN 5: success")
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize("game", ["careers", "banded", "beats"])
def test_a_game_from_a_small_file_shows_and_sells(sit, saves, game):
    table = Table.new(saves / "other.campaign", GAMES / f"{game}.toml", heroes=["Ash"])
    gm = sit(table)
    gm.award(100)
    gm.open_tab("Hero")
    had = table.balance("Ash")
    levels = table.levels("Ash")
    cost = int(gm.words.partition("Costs ")[2].split()[0])

    gm.press("enter", "enter")

    assert table.balance("Ash") == had - cost < had
    assert table.levels("Ash") != levels
    gm.open_tab("Rules")
    gm.reads(table.snapshot().rules.book.name)
    gm.open_tab("Plan")
    gm.reads("No goals yet")


def test_freeform_points_to_named_spends(sit, saves):
    gm = sit(Table.new(saves / "any.campaign", "freeform", heroes=["Ash"]))

    gm.open_tab("Plan")
    gm.reads("Press s to spend")
    gm.does_not_read("Press g")
    gm.open_tab("Hero")
    gm.reads("These rules list nothing to buy")
    gm.award(5)
    gm.press("s", "2", "tab", "A horse", "enter")
    gm.is_told("Ash spends 2 XP")
