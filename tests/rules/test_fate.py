from collections import Counter

import pytest

import tracker
from tests.table import refused

PYRAMID = [
    *("Fight +4", "Athletics +3", "Physique +3"),
    *("Notice +2", "Will +2", "Shoot +2"),
    *("Lore +1", "Drive +1", "Crafts +1", "Stealth +1"),
]


@pytest.fixture
def table():
    campaign = tracker.create("city", rules="fate")
    campaign.add_hero("Zed", creating=True)
    campaign.buy("Zed", *PYRAMID)
    campaign.finish_hero("Zed")
    yield campaign
    assert campaign.verify().problems == []


def columns(campaign):
    ratings = Counter(item.level for item in campaign.sheet("Zed").items if item.kind == "skill")
    return [ratings[rating] for rating in (4, 3, 2, 1)]


def test_a_new_hero_has_the_pyramid(table):
    assert columns(table) == [1, 2, 3, 4]
    table.add_hero("Yan", creating=True)
    table.buy("Yan", "Fight Great")
    with refused(table, "one skill at +4"):
        table.buy("Yan", "Shoot 4")
    with refused(table, "16 pyramid steps left"):
        table.finish_hero("Yan")


def test_a_raise_that_leaves_a_column_unsupported_is_refused(table):
    table.award(2)
    with refused(table, "4 at +2, over 3 at +1"):
        table.buy("Zed", "Lore 2")


@pytest.mark.parametrize("wants", [["Lore 2", "Empathy 1"], ["Empathy +1", "Lore +2"]])
def test_raises_are_judged_together_in_either_order(table, wants):
    table.award(2)
    assert table.buy("Zed", *wants).result.cost == 2
    assert columns(table) == [1, 2, 4, 4]


def test_what_holds_a_column_up_is_not_refunded_or_undone(table):
    table.award(2)
    support = table.buy("Zed", "Empathy 1").action
    raised = table.buy("Zed", "Lore 2").action
    with refused(table, "than the one below"):
        table.refund("Zed", "Empathy")
    with refused(table, f"action {raised}"):
        table.undo(support)


def test_an_override_waives_a_standing_rule_and_the_sheet_says_so(table):
    table.award(2)
    table.buy("Zed", "Lore 2", override="A prodigy")
    assert "than the one below" in table.sheet("Zed").flags[0]
    table.buy("Zed", "Empathy 1")
    assert table.sheet("Zed").flags == []


def test_two_ratings_are_swapped_for_nothing(table):
    table.set_sheet("Zed", "Fight +1", "Lore +4", note="Swapped")
    assert columns(table) == [1, 2, 3, 4]
    assert table.sheet("Zed").balance == 0
    with refused(table, "than the one below"):
        table.set_sheet("Zed", "Drive +2", note="Half a swap")


def test_three_stunts_are_free_and_refresh_stops_at_one(table):
    def refresh():
        return table.sheet("Zed").pools["refresh"]

    def stunts(*names):
        return table.buy("Zed", *names, kind="stunt")

    stunts("Brawler", "Quick Hands", "Iron Jaw")
    assert refresh() == 3
    stunts("Old Friends", "Dead Eye")
    assert refresh() == 1
    with refused(table, "refresh cannot fall below 1"):
        stunts("Wheelman")
    with refused(table, "refresh cannot fall below 1"):
        table.spend("Zed", 1, pool="refresh", note="No")
    table.refund("Zed", "Brawler")
    assert refresh() == 2
    stunts("Wheelman")
    gift = table.award(1, pool="refresh").action
    stunts("Linguist")
    with refused(table, "would have 0 refresh"):
        table.undo(gift)


@pytest.mark.parametrize(("rating", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (4, 6)])
def test_physique_gives_stress_boxes(table, rating, boxes):
    table.add_hero("Yan")
    if rating:
        table.set_sheet("Yan", f"Physique {rating}", note="Paper", override="Alone")
    assert table.sheet("Yan").derived == {"Physical Stress": boxes, "Mental Stress": 3}


@pytest.mark.parametrize("want", ["Atheltics", "Swordplay 2", "Atheltics +2"])
def test_a_slip_for_a_skill_does_not_become_a_stunt(table, want):
    with refused(table, "Nothing is called"):
        table.buy("Zed", want)


def test_a_new_skill_comes_to_every_hero(table):
    table.add_item("Sailing")
    table.add_hero("Yan")
    assert table.skills("sailing").rows[0].levels == {"Zed": 0, "Yan": 0}


def test_a_plan_is_held_up_by_a_column_until_another_goal_supports_it(table):
    table.award(2)
    table.add_goals("Zed", "Lore 2")
    assert "Lore +2 must wait" in table.plan("Zed").outlook
    with refused(table, "than the one below"):
        table.buy_goals("Zed")
    table.add_goals("Zed", "Empathy 1")
    assert [goal.when for goal in table.plan("Zed").goals] == ["now", "now"]
    table.buy_goals("Zed")
    assert columns(table) == [1, 2, 4, 4]
