"""The advancement of five widely played sorts of game, each as a plain rules file."""

import pytest

import tracker
from tests.commands import PROJECT
from tests.rules.table import GAMES
from tests.table import refused

SHAPES = ["thousand", "pips", "advances", "pyramid", "relative"]


@pytest.fixture
def play():
    made = []

    def begin(shape, award=0, *paper):
        campaign = tracker.create(shape, rules=GAMES / f"{shape}.toml")
        campaign.add_hero("Ann")
        if award:
            campaign.award(award)
        if paper:
            campaign.set_sheet("Ann", *paper, note="From paper")
        made.append(campaign)
        return campaign

    yield begin
    assert [campaign.verify().problems for campaign in made] == [[]]


def shown(campaign, name):
    return next(item.shown for item in campaign.sheet("Ann").items if item.name == name)


def cost(campaign, *wants):
    return campaign.buy("Ann", *wants).result.cost


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_is_short_and_is_the_manuals_recipe(shape):
    text = (GAMES / f"{shape}.toml").read_text()
    assert text in (PROJECT / "docs" / "recipes.md").read_text(encoding="utf-8")
    assert text.partition("[items")[0].count("\n") < 60


def test_each_thousand_is_a_level(play):
    sheet = play("thousand", 1100).sheet("Ann")
    assert (sheet.level, sheet.progress.toward_next, sheet.to_next_level) == (2, 100, 900)


def test_a_cap_is_read_at_the_level_of_its_pick(play):
    campaign = play("thousand", 6000)
    assert cost(campaign, "Athletics Master", "Stealth Expert") == 5
    with refused(campaign, "Stealth stops at 2 at level 6, and the next skill increase"):
        campaign.buy("Ann", "Stealth Master")
    assert cost(campaign, "Arcana 1") == 1


def test_an_override_spends_a_pick_that_is_too_early(play):
    campaign = play("thousand", 3000)
    campaign.buy("Ann", "Athletics 3", override="A prodigy")
    with refused(campaign, "comes with level 5"):
        campaign.buy("Ann", "Stealth 1", override="Again")


def test_one_levels_boosts_go_to_different_attributes(play):
    campaign = play("thousand", 4000, "Luck -1")
    with refused(campaign, "what comes with level 5 must go to different things"):
        campaign.buy("Ann", "Might +2")
    assert cost(campaign, "Might +1", "Grace +1", "Wits +1", "Luck 0") == 4
    assert shown(campaign, "Luck") == "+0"


def test_a_pip_costs_the_number_before_the_d(play):
    campaign = play("pips", 100, "Dexterity 3D+1")
    assert cost(campaign, "Blaster") == 3
    assert shown(campaign, "Blaster") == "3D+2"
    with refused(campaign, "once an arc"):
        campaign.buy("Ann", "Blaster 4D")
    campaign.start_arc("One")
    assert cost(campaign, "Blaster 4D") == 3
    campaign.close_arc()
    campaign.start_arc("Two")
    assert cost(campaign, "Blaster 4d+1") == 4
    assert cost(campaign, "Dodge (in water 3D+2)") == 2
    assert cost(campaign, "Dexterity") == 30
    assert (shown(campaign, "Blaster"), shown(campaign, "in water")) == ("4D+2", "4D")
    with refused(campaign, "no level 5. Its levels run 3D+2, 4D, 4D+1"):
        campaign.buy("Ann", "Dodge 5")


def test_a_goal_that_must_wait_for_the_next_arc_says_so(play):
    campaign = play("pips", 100)
    campaign.add_goals("Ann", "Dodge 2D+2")
    assert campaign.plan("Ann").goals[0].when == "not yet: it can be raised once an arc"


def test_a_new_item_is_not_given_a_tier_by_guesswork(play):
    campaign = play("pyramid")
    with refused(campaign, "items.talent.dodge.numbers.tier"):
        campaign.add_item("Dodge", kind="talent")
    campaign.set_rule("items.talent.dodge.numbers.tier", 1)
    assert cost(campaign, "Dodge") == 5


def test_an_advance_buys_one_high_step_or_two_low_ones(play):
    campaign = play("advances", 2, "Agility d8", "Fighting d6", "Shooting d8")
    assert cost(campaign, "Fighting d8", "Healing d4") == 1
    assert cost(campaign, "Shooting d10") == 1
    campaign.award(1)
    assert cost(campaign, "Healing d6") == 1


def test_one_advance_does_not_raise_a_skill_twice(play):
    campaign = play("advances", 1, "Agility d8")
    with refused(campaign, "must go to different things"):
        campaign.buy("Ann", "Fighting d6")


def test_an_attribute_is_raised_once_in_a_rank(play):
    campaign = play("advances", 4)
    campaign.buy("Ann", "Agility d6")
    with refused(campaign, "once in each rank of four advances, and the next advance"):
        campaign.buy("Ann", "Smarts d6")
    campaign.award(1)
    campaign.buy("Ann", "Smarts d6")


def test_each_tier_holds_more_than_the_one_above(play):
    campaign = play("pyramid")
    assert cost(campaign, "Grit") == 5
    with refused(campaign, "1 at tier 2, over 1 at tier 1"):
        campaign.buy("Ann", "Parry")
    assert campaign.quote("Ann", "Parry", "Toughened").cost == 15
    campaign.buy("Ann", "Toughened")
    assert cost(campaign, "Parry") == 10


def test_a_gate_binds_the_purchase_and_never_the_sheet(play):
    campaign = play("pyramid")
    campaign.add_hero("Bo", creating=True)
    assert campaign.buy("Bo", "Brawn 3").result.cost == 30
    campaign.finish_hero("Bo")
    assert campaign.sheet("Bo").flags == []
    with refused(campaign, "only in creation"):
        campaign.buy("Bo", "Brawn 4")


def test_a_relative_skill_rises_with_its_attribute(play):
    campaign = play("relative", 100, "Dexterity 14")
    assert cost(campaign, "Sword 17") == 12
    assert cost(campaign, "Dexterity 15") == 20
    assert shown(campaign, "Sword") == "18"
    assert "Ann buys Sword 17 for 12 points" in [line.summary for line in campaign.log()]
    campaign.add_goals("Ann", "Sword 19")
    assert campaign.plan("Ann").goals[0].want == "Sword 19"
    campaign.refund("Ann", "Sword", to=16)
    assert shown(campaign, "Sword") == "16"


def test_a_paper_sheet_is_read_whole_whatever_its_order(play):
    campaign = play("relative", 0, "Sword 17", "Dexterity 14")
    assert shown(campaign, "Sword") == "17"


def test_formulas_sum_over_a_kind_and_read_pools(play):
    campaign = play("pyramid")
    campaign.buy("Ann", "Grit", "Toughened", "Parry")
    campaign.set_rule("derived.tiers.value", "sum('talent', 'tier') + sum('characteristic')")
    campaign.set_rule("derived.used.value", "earned('xp') - holds('xp')")
    assert campaign.sheet("Ann").derived == {"Tiers": 6, "Used": 20}


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("[level]\nat = [0, 900, 300]", "line 3, level.at", "300 follows 900"),
        ("[level]\nat = [5, 10]", "line 3, level.at", "must be 0"),
        ("[level]\nevery = 5\npool = 'px'", "line 4, level.pool", 'no pool called "px"'),
        ("[level]\nmost = 5", "line 2, level", 'either "at"'),
        ("[level]\nevry = 5", "line 3, level.evry", "Did you mean every"),
        ("[pools.feats]\npicks = 1", "line 3, pools.feats.picks", "Add a [level] table"),
        (
            "[level]\nevery = 5\n[pools.a]\npicks = {x = 1}",
            "line 5, pools.a.picks",
            "whole numbers",
        ),
        ("[derived.a]\nvalue = \"earned('px')\"", "line 3, derived.a.value", "no pool called"),
        ("[derived.a]\nof = 'b'\nvalue = {1 = 2}\n[derived.b]\nvalue = 'a'", "derived.", "a loop"),
        ("[pools.a]\nallowance = \"holds('a')\"", "line 3, pools.a.allowance", "a loop"),
        ("[derived.a]\nvalue = {1 = 2}", "line 2, derived.a", "go together"),
        ("[derived.a]\nvalue = 'level'", "line 3, derived.a.value", 'cannot use "level"'),
        ("total = true\n[kinds.a]\nprice = 1", "kinds.a", "never spent"),
        ("[standing.a]\nkinds = ['b']\nrule = 'here'", "line 3, standing.a.kinds", "no kind"),
        ("[standing.a]\nrule = 'here < 2'", "line 3, standing.a.rule", 'cannot use "here"'),
        ("[kinds.a]\ngate = 'tier > 1'", "line 3, kinds.a.gate", 'cannot use "tier"'),
        ("[kinds.a]\nnumbers.new = 1", "line 3, kinds.a.numbers.new", "its own meaning"),
        ("[kinds.a]\nwritten = 'roman'", "line 3, kinds.a.written", "'signed'"),
        ("[kinds.a]\nshows = '1 / (own - 2)'", "line 3, kinds.a.shows", "divides by zero"),
    ],
)
def test_a_faulty_use_is_refused_with_its_place(tmp_path, text, place, words):
    file = tmp_path / "game.toml"
    file.write_text(f"[pools.xp]\n{text}\n")
    with pytest.raises(tracker.Refusal) as refusal:
        tracker.check_rules(file)
    assert any(place in it.place and words in it.message for it in refusal.value.problems), str(
        refusal.value
    )
