from pathlib import Path

import pytest

from tests.table import Table

GAMES = Path(__file__).parents[1] / "rules" / "games"


def test_the_sheet_shows_prices_odds_and_why_not(sit, campaign):
    campaign.grant("Sid", "Dexterity 2d10", "Shooting: Handguns 4 (blasters)")
    campaign.award(7)
    gm = sit(campaign, (160, 50))
    gm.press("2")

    shown = " ".join(gm.go_to("Shooting: Handguns").split())

    assert "Costs 6 XP, leaves 1" in shown
    assert "6d10 → 7d10" in shown
    assert "TN 7 95.3% → 97.2%" in shown
    assert "barred it is only for a Latent" in gm.press("/psi")


def test_an_enter_doubled_or_held_down_buys_once(sit, campaign):
    campaign.award(20)

    sit(campaign).press("2", *["enter"] * 6)

    assert campaign.levels("Sid")["awareness"] == 1


def test_two_windows_cannot_spend_the_same_points(sit, campaign):
    campaign.award(3)
    one, other = sit(campaign), sit(campaign)
    one.press("b", "Driving 1")
    other.press("b", "Climbing 1")

    one.press("enter")

    assert "Sid has 0 (3 short)" in other.press("enter")
    assert campaign.balance("Sid") == 0
    assert "climbing" not in campaign.levels("Sid")


def there_and_back(gm, table, hero, line, buying):
    """Buys, refunds, and undoes both."""
    before = table.levels(hero), table.rules_sheet(hero).pools()
    gm.press("2", *buying)
    bought = table.levels(hero), table.rules_sheet(hero).pools()
    assert bought[0] != before[0], gm.screen
    gm.press("escape", "escape", "x", line, "enter")
    assert (table.levels(hero), table.rules_sheet(hero).pools()) == before, gm.screen
    gm.press("u", "enter")
    assert (table.levels(hero), table.rules_sheet(hero).pools()) == bought
    gm.press("u", "enter")
    assert (table.levels(hero), table.rules_sheet(hero).pools()) == before


def test_each_purchase_of_future_imperfect_is_made_refunded_and_undone(sit, campaign):
    campaign.award(30)
    campaign.buy("Sid", "Shooting: Handguns (blasters)")
    gm = sit(campaign)

    for line, *keys in (
        ("Driving", "/driving", "enter", "enter", "enter"),
        ("Shooting: Handguns", "/handguns", "enter", "enter", "enter"),
        (
            "Shooting: Handguns (lasers)",
            "/handguns",
            "enter",
            "end",
            "enter",
            "las",
            "enter",
            "enter",
        ),
        ("Academia", "/academia", "enter", "enter", "History", "enter", "enter"),
        ("Dexterity", "/dexterity", "enter", "home", "enter", "6", "enter"),
        ("Dexterity training", "/dexterity", "enter", "end", "enter", "4", "enter"),
        ("Lucky", "/sharp", "enter", "enter", "Lucky", "enter", "5", "enter"),
        ("Limp", "/rough", "enter", "enter", "Limp", "enter", "2", "enter"),
        ("Rope", "/gear", "enter", "enter", "Rope", "enter", "40", "enter"),
    ):
        there_and_back(gm, campaign, "Sid", line, keys)


def test_each_purchase_of_chaos_is_made_refunded_and_undone(sit, chaos):
    chaos.buy("Ilsa", "Acrobatics 4 (Tumbling)", "Intelligence 8")
    gm = sit(chaos)

    for line, *keys in (
        ("Strength", "/strength", "enter", "enter", "enter"),
        ("Speed", "b", "Speed 4", "enter"),
        ("Archery", "/archery", "enter", "enter", "enter"),
        ("Acrobatics (Vaults)", "/acro", "enter", "end", "enter", "Vaults", "enter", "enter"),
        ("Acrobatics (Leaps)", "b", "Acrobatics (Leaps)", "tab", "free", "enter"),
        ("Acrobatics (Tumbling)", "/acro", "enter", "home", "down", "enter", "enter"),
        ("Acrobatics (+1 Agility)", "/acro", "enter", "end", "enter", "enter", "enter"),
        ("Flight", "/ability", "enter", "enter", "Flight", "enter", "enter"),
        ("Honest", "/virtue", "enter", "enter", "Honest", "enter", "enter"),
        ("Hunted", "/burden", "enter", "home", "enter", "Hunted", "enter", "enter"),
        (
            "Acrobatics (limit break)",
            "G",
            "escape",
            "1",
            "G",
            "Acrobatics (limit break)",
            "tab",
            "Earned",
            "enter",
            "2",
        ),
    ):
        there_and_back(gm, chaos, "Ilsa", line, keys)


def test_a_refusal_brings_out_the_field_that_answers_it(sit, campaign):
    campaign.award(5)
    gm = sit(campaign)

    assert "To add it to this campaign, use “New”" in gm.press("b", "Juggling", "enter")
    assert "Give “Trait” with" in gm.press(" ", "enter")
    gm.press("dex", "enter", "b", "Driving")
    assert "needs an override" in gm.fill("Price", "0", "enter")
    gm.press("A favour", "enter")

    assert {"juggling", "driving"} <= campaign.levels("Sid").keys()
    assert "(special price)" in gm.press("4")


def test_the_right_arrow_finishes_a_name(sit, campaign):
    campaign.award(5)

    sit(campaign).press("b", "anim", "right", " 1", "enter")

    assert campaign.levels("Sid")["animal-handler"] == 1


def test_spends_adjustments_and_renames(sit, campaign):
    campaign.award(10)
    gm = sit(campaign)

    gm.press("s", "3", "enter", "A contact", "enter", "j", "-2", "tab", "Counted twice", "enter")
    gm.press("2", "N", "Alertness", "enter")

    assert "Sid · 5 XP (8 earned, 3 spent)" in gm.words
    assert "▸Alertness" in gm.screen


def test_a_roll_takes_thrown_dice_and_writes_nothing(sit, campaign):
    campaign.grant("Sid", "Awareness 1")
    before, gm = campaign.path.read_bytes(), sit(campaign)

    assert "exactly 5/9" in gm.press("2", "r", "tab", "5")
    assert "5 against TN 5: success" in gm.fill("Dice thrown", "2,5", "enter")
    assert campaign.path.read_bytes() == before


def test_the_builder_keeps_every_budget_live_and_saves_one_action(sit, campaign):
    gm = sit(campaign)
    gm.press("n", "Vex")
    assert "5: skill points 43" in gm.fill("Joins", "in cr", "enter")
    head = campaign.snapshot().head.number

    assert "skill points 43/43" in gm.press("enter")
    gm.go_to("Driving")
    assert "skill points 39/43" in gm.press("right", "right", "right", "right")
    assert "skill points 41/43" in gm.press("left", "left")
    gm.go_to("Strength")
    assert "trait points -1/3 over!" in gm.press("right", "right", "right")
    assert "over budget by 1 trait point" in gm.press("s")
    assert "trait points 0/3" in gm.press("down", "down", "left")
    gm.press("end")
    gm.press(*["up"] * 4, "enter", "Lucky", "enter", "3", "enter", "e", "Smuggler", "enter")
    assert "edge points 13/16" in gm.press("escape", "c")
    assert campaign.snapshot().head.number == head
    gm.press("s")

    assert campaign.snapshot().head.number == head + 1
    assert "refund" not in [
        entry.kind for entry in campaign.snapshot().history(campaign.snapshot().hero("Vex"))
    ]
    assert (
        campaign.levels("Vex").items()
        >= {"driving": 1, "strength": 12, "dexterity": 4, "lucky": 1}.items()
    )
    gm.press("c")
    gm.go_to("Driving")
    assert "Unspent, and lost" in gm.press("left", "f")
    gm.press("enter")
    assert campaign.levels("Vex")["driving"] == 0
    assert campaign.snapshot().hero("Vex").status == "active"
    assert campaign.problems() == []


@pytest.mark.parametrize("game", ["careers", "banded", "beats"])
def test_a_game_from_a_small_file_shows_and_sells(sit, saves, game):
    table = Table.new(saves / "other.campaign", GAMES / f"{game}.toml", heroes=["Ash"])
    gm = sit(table)
    gm.press("a", "100", "enter", "2")
    had, levels = table.balance("Ash"), table.levels("Ash")
    cost = int(gm.words.partition("Costs ")[2].split()[0])

    gm.press("enter", "enter")

    assert table.balance("Ash") == had - cost < had
    assert table.levels("Ash") != levels
    assert table.snapshot().rules.book.name in gm.press("6")
    assert "No goals yet" in gm.press("5")


def test_freeform_points_to_named_spends(sit, saves):
    gm = sit(Table.new(saves / "any.campaign", "freeform", heroes=["Ash"]))

    assert "These rules list nothing to buy" in gm.press("2")
    assert "Ash spends 2 XP" in gm.press("a", "5", "enter", "s", "2", "tab", "A horse", "enter")


def test_a_draft_outlives_other_changes_and_is_not_lost_unasked(sit, campaign):
    campaign.add_hero("Vex", ranks="skills=5,edges=4,race=3,psi=2,traits=1")
    gm = sit(campaign)
    assert "skill points 42/43" in gm.press("end", "2", "c", "right")
    assert "unsaved draft" in gm.press("escape")

    gm.press("e")
    gm.fill("Player", "Ann", "enter")

    assert "draft is not saved" in gm.press("q")
    assert "skill points 42/43" in gm.press("enter", "c")
    assert "unsaved draft" not in gm.press("s")


def test_a_half_typed_name_is_no_error_until_enter(sit, campaign):
    gm = sit(campaign)
    assert "no skill called" not in gm.press("b", "Shooting: Hand")
    assert "no skill called" in gm.press("enter")


def test_a_draft_goes_when_its_hero_is_finished_elsewhere(sit, campaign):
    campaign.add_hero("Vex", ranks="skills=5,edges=4,race=3,psi=2,traits=1")
    gm = sit(campaign)
    gm.press("end", "2", "c", "right", "escape")
    campaign.finish_hero("Vex")
    gm.wait_for("unsaved draft", there=False)
    assert gm.press("q") == ""


def test_advice_leaves_the_cursor_on_its_goal(sit, campaign):
    campaign.award(3)
    assert "▸1. Driving 1" in sit(campaign).press("5", "down", "i", "Driving@5", "enter", "enter")


def test_the_plan_tab_names_only_keys_that_work(sit, saves):
    screen = sit(Table.new(saves / "any.campaign", "freeform", heroes=["Sid"])).press("5")
    assert "Press s to spend" in screen and "Press g" not in screen
