from decimal import Decimal

import pytest

import tracker
from tests.commands import ask
from tests.commands import tracker as run
from tests.table import refused


@pytest.fixture
def table():
    campaign = tracker.create("keep", rules="5e")
    tracker.use("keep")
    campaign.add_hero("Aria")
    campaign.set_sheet("Aria", "Strength 15", note="Rolled")
    yield campaign
    assert campaign.verify().problems == []


def improvements(campaign, hero="Aria"):
    return campaign.sheet(hero).pools["improvements"]


def test_an_award_announces_the_level_and_the_choice_that_waits(table):
    receipt = table.award(2800)
    assert "Aria reaches level 4, and has 1 improvement to choose." in receipt.lines
    [hero] = ask("party")["heroes"]
    assert (hero["level"], hero["balance"], hero["to_next_level"]) == (4, 2800, 3700)
    assert table.sheet("Aria").derived["Proficiency Bonus"] == 2
    assert "Level 4, 3,700 XP to level 5" in run("sheet Aria").out
    assert "reaches" not in table.award(1).summary


@pytest.mark.parametrize(("xp", "level", "bonus"), [(299, 1, 2), (6499, 4, 2), (6500, 5, 3)])
def test_a_level_begins_at_its_threshold(table, xp, level, bonus):
    table.award(xp)
    sheet = table.sheet("Aria")
    assert (sheet.level, sheet.derived["Proficiency Bonus"]) == (level, bonus)


@pytest.mark.parametrize("wants", [["Strength 17"], ["Strength 16", "Dexterity 11"]])
def test_two_points_use_the_improvement_and_no_xp(table, wants):
    table.award(2800)
    table.buy("Aria", *wants)
    assert improvements(table) == 0
    assert table.sheet("Aria").balance == 2800


def test_half_an_improvement_buys_no_feat_and_the_remedy_is_a_level(table):
    table.award(2800)
    table.buy("Aria", "Strength 16")
    with refused(table, "comes with level 8. Gain a level"):
        table.buy("Aria", "Alert")
    table.award(34000)
    table.buy("Aria", "Alert", "Wisdom 11")
    assert improvements(table) == 0
    with refused(table, "already has Alert"):
        table.buy("Aria", "Alert")


@pytest.mark.parametrize(("job", "count"), [("Fighter", 7), ("Rogue", 6), ("Wizard", 5)])
def test_each_class_has_its_improvements(table, job, count):
    table.edit_hero("Aria", fields={"class": job})
    table.award(355_000)
    sheet = table.sheet("Aria")
    assert (sheet.level, sheet.derived["Proficiency Bonus"]) == (20, 6)
    assert sheet.to_next_level is None
    assert improvements(table) == count


def test_an_improvement_stops_at_twenty_and_a_gift_does_not(table):
    table.award(355_000)
    table.buy("Aria", "Strength 20")
    with refused(table, "past 20"):
        table.buy("Aria", "Strength 21")
    table.grant("Aria", "Strength 22", note="A manual")
    assert table.sheet("Aria").flags == []


def test_a_newcomer_is_matched_to_the_same_level(table):
    table.award(3301)
    assert "Bo reaches level 4" in table.add_hero("Bo", match="Aria").summary
    assert table.sheet("Bo").level == 4
    assert "falls" not in table.undo().summary


def test_a_level_cannot_be_taken_from_under_its_improvement(table):
    table.award(900)
    award = table.award(1900).action
    bought = table.buy("Aria", "Strength 17").action
    with refused(table, f"action {bought}: Aria buys Strength"):
        table.undo(award)
    with refused(table, "paid for it is gone (level 4)"):
        table.amend(award, 100)
    with refused(table, "paid for it is gone (level 4)"):
        table.adjust("Aria", -200, note="Miscounted")
    assert "Aria falls to level 3." in table.undo(award, cascade=True).lines
    assert improvements(table) == 0
    table.redo()
    assert table.sheet("Aria").level == 4


def test_xp_is_never_spent(table):
    table.award(500)
    with refused(table, "XP is a running total"):
        table.spend("Aria", 100, note="Ale")


def test_a_goal_can_be_a_level(table):
    table.award(1800)
    table.start_arc("One")
    table.close_arc(1000)
    table.add_goals("Aria", "level 5")
    plan = table.plan("Aria")
    assert (plan.short, plan.arcs_to_go) == (3700, 4)
    assert plan.outlook == "3,700 XP short of level 5, about 4 arcs to go"
    assert table.pace(arcs=4).heroes[0].forecast_level == 5
    with refused(table, "it is earned"):
        table.buy("Aria", "level 5")
    with refused(table, "from 1 to 20"):
        table.add_goals("Aria", "level 21")
    table.award(3700)
    assert table.plan("Aria").goals == []


def test_a_goal_that_needs_a_later_improvement_waits_for_that_level(table):
    table.award(2800)
    table.add_goals("Aria", "Strength 17", "Alert")
    now, later = table.plan("Aria").goals
    assert (now.when, later.when) == ("now", "31,200 XP short of level 8")
    table.buy_goals("Aria")
    assert improvements(table) == 0


def test_a_skill_shows_its_bonus_and_proficiency_is_granted(table):
    def athletics():
        return next(item.shown for item in table.sheet("Aria").items if item.name == "Athletics")

    assert athletics() == "+2"
    with refused(table, "with a grant"):
        table.buy("Aria", "Athletics")
    table.grant("Aria", "Athletics", note="Soldier")
    assert athletics() == "+4"
    table.award(6500)
    assert athletics() == "+5"
    assert "is granted Athletics +4" in run("log").out
    assert table.skills("athletics").rows[0].levels == {"Aria": 5}


def test_a_refund_gives_the_improvement_back(table):
    table.award(2800)
    table.buy("Aria", "Strength 17")
    table.refund("Aria", "Strength")
    assert improvements(table) == Decimal("0.5")
    table.refund("Aria", "Strength")
    table.buy("Aria", "Alert")


def test_a_milestone_is_one_level():
    campaign = tracker.create("quest", rules="5e-milestone")
    campaign.add_hero("Aria")
    assert "Aria reaches level 2." in campaign.award(1).lines
    campaign.award(30)
    assert campaign.sheet("Aria").level == 20
    assert not any(line.house for line in campaign.rules().rules)
    campaign.set_rule("kinds.feat.price", 2)
    assert 'extends = "5e-milestone"' in campaign.export_rules(house=True)
    campaign.set_rule("kinds.feat.price", "")
    assert campaign.sheet("Aria").level == 20


def test_the_csv_brings_picks_back_whole(table, tmp_path):
    table.award(2700)
    table.buy("Aria", "Strength 17")
    copy = tracker.create("copy", rules="5e")
    copy.import_file(table.export_to(tmp_path / "keep.csv", "csv"))
    assert copy.verify().problems == []
    assert (copy.sheet("Aria").flags, improvements(copy)) == ([], 0)


def test_an_import_never_spends_a_running_total(table, tmp_path):
    file = tmp_path / "log.csv"
    file.write_text("Date,Hero,XP,Note\n2026-01-01,Aria,2700,Orcs\n2026-01-02,Aria,-100,Fine\n")
    with refused(table, "running total"):
        table.import_file(file)
    table.import_file(file, columns={"awarded": "XP"})
    assert (table.sheet("Aria").level, table.sheet("Aria").balance) == (3, 2600)


def test_an_heir_takes_nothing_from_a_running_total(table):
    table.award(2700)
    table.retire_hero("Aria", dead=True)
    table.add_hero("Bo", inherit="Aria")
    assert [(hero.level, hero.balance) for hero in table.party().heroes] == [(4, 2700)] * 2


def test_a_retired_heros_level_is_guarded_too(table):
    award = table.award(2700).action
    table.buy("Aria", "Strength 17")
    table.retire_hero("Aria")
    with refused(table, "is gone"):
        table.amend(award, 100)


def test_a_change_of_class_moves_a_pick_or_is_refused(table):
    table.edit_hero("Aria", fields={"class": "Fighter"})
    table.award(14_000)
    table.buy("Aria", "Strength 19")
    with refused(table, "Refund that first"):
        table.edit_hero("Aria", fields={"class": "Wizard"})
    table.award(20_000)
    table.edit_hero("Aria", fields={"class": "Wizard"})
    assert (table.sheet("Aria").flags, improvements(table)) == ([], 0)


def test_a_change_of_thresholds_says_who_changes_level(table):
    table.award(14_000)
    [affected] = table.set_rule("level.at", "[0, 100000]").result.affected
    assert affected == "Aria: is now level 1; has 0 improvements (was 1)."


def test_what_is_on_every_sheet_cannot_be_private(table):
    with refused(table, "none can be private"):
        table.add_item("Secrets", trait="Wis", private=True)
