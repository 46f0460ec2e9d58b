import pytest

from tests.rules.table import FUTURE, buy, cost, finished, house_ruled, left, quoted, refusal
from tests.sheets import sheet_of
from tracker.rules import limits, notation
from tracker.rules.ranks import fields_from_ranks, read_ranks

RANKS = {"skills": 5, "edges": 4, "race": 3, "psi": 2, "traits": 1}


def veteran(*has, xp=100, **hero):
    return sheet_of(FUTURE, *has, xp=xp, **hero)


def recruit(**ranks):
    return sheet_of(FUTURE, status="creating", ranks=RANKS | ranks)


@pytest.mark.parametrize(
    ("has", "want", "xp"),
    [
        ([], "Driving", 1),
        (["Driving 0"], "Driving", 2),
        (["Driving 3"], "Driving 4", 5),
        ([], "Driving 4", 15),
        (["Driving 1"], "Driving 3", 7),
        (["Driving 4"], "Driving 6", 13),
        ([], "Awareness 2", 5),
        ([], "Language (own) 2", 3),
        ([], "Shooting: Handguns 1 (blasters, lasers)", 4),
        (["Shooting: Handguns 2 (lasers)"], "Shooting: Handguns (needlers)", 1),
        (["Shooting: Handguns 2 (lasers)"], "Shooting: Rifles (lasers)", 1),
        ([], "Academia (history, law)", 2),
    ],
)
def test_prices_in_play(has, want, xp):
    assert cost(veteran(*has), want) == xp


@pytest.mark.parametrize(
    ("want", "pool", "points"),
    [
        ("Driving 0", "skill-points", 1),
        ("Driving 1", "skill-points", 2),
        ("Driving 4", "skill-points", 5),
        ("Shooting: Handguns 3 (blasters, lasers)", "skill-points", 5),
        ("General Technical Aptitude 3 (mechanics, electronics)", "skill-points", 5),
        ("Dexterity d4", "trait-points", -1),
        ("Dexterity 1d8", "trait-points", 1),
        ("Dexterity 1d10", "trait-points", 2),
        ("Dexterity 1d12", "trait-points", 4),
        ("Dexterity 5d6", "trainings", 4),
    ],
)
def test_prices_in_creation(want, pool, points):
    assert quoted(recruit(traits=5), want).accepted().costs == {pool: points * 100}


@pytest.mark.parametrize(
    ("rank", "budgets"),
    list(
        enumerate(
            [
                (17, 5, 0, 3, 0),
                (23, 8, 2, 4, 1),
                (29, 12, 4, 5, 2),
                (35, 16, 7, 7, 3),
                (43, 20, 10, 9, 4),
            ],
            1,
        )
    ),
)
def test_each_rank_gives_its_budgets(rank, budgets):
    sid = recruit(**dict.fromkeys(RANKS, rank))
    pools = ("skill-points", "edge-points", "race-points", "trait-points", "trainings")
    assert tuple(left(sid, pool) for pool in pools) == budgets


def test_a_new_hero_has_eight_traits_at_1d6_and_two_free_skills():
    sid = veteran()
    lines = {
        item.name: notation.held_level(sid, item)
        for items in notation.held_groups(sid).values()
        for item in items
    }
    assert (lines.pop("Awareness"), lines.pop("Language (own)")) == ("0", "1")
    assert list(lines.values()) == ["1d6"] * 8


def test_a_skill_with_specializations_needs_one_and_a_skill_without_takes_none():
    assert refusal(buy, veteran(), "Shooting: Handguns").code == "needs-child"
    assert refusal(buy, veteran(), "Arts 1").code == "needs-child"
    assert refusal(buy, veteran(), "Driving (trucks)").code == "takes-none"


def test_psi_is_for_a_latent_or_an_adept():
    assert (
        "only for a Latent or an Adept"
        in refusal(buy, veteran(fields={"psi": "Null"}), "Psi").message
    )
    assert cost(veteran(fields={"psi": "Latent"}), "Psi") == 1


def test_a_refusal_says_how_much_is_missing():
    said = refusal(buy, veteran("Driving 3", xp=3), "Driving").message
    assert said.startswith("Sid cannot raise Driving to 4: it costs 5 XP and Sid has 3 (2 short).")


@pytest.mark.parametrize(
    ("want", "kind"),
    [
        ("Dexterity d8", ""),
        ("Dexterity 6d6", ""),
        ("Ambidextrous", "edge"),
        ("Vacuum suit", "gear"),
    ],
)
def test_the_master_names_prices_that_are_not_published(want, kind):
    sid = veteran()
    sid.sums["cash"] = 2500_00
    assert refusal(buy, sid, want, kind=kind).code == "needs-price"
    assert cost(sid, want, kind=kind, price=10) == 10


def test_a_special_price_needs_an_override_and_is_spread_over_the_steps():
    assert refusal(buy, veteran(), "Driving 2", price=3).code == "own-price"
    assert [
        step.cost for step in quoted(veteran(), "Driving 2", price=3, override="a tutor").steps
    ] == [100] * 3


def test_no_override_lets_a_hero_overspend():
    assert refusal(buy, veteran(xp=2), "Driving 2", override="please").code == "too-little"


def test_creation_has_caps_of_its_own():
    assert "stops at 4 in creation" in refusal(buy, recruit(), "Driving 5").message
    assert refusal(buy, recruit(traits=5), "Dexterity 6d6").code == "cap"
    assert refusal(buy, recruit(traits=5), "Dexterity d14").code == "cap"


def test_a_d4_pays_for_a_die_that_the_budget_could_not():
    assert refusal(buy, recruit(), "Dexterity d12").code == "too-little"
    assert left(buy(recruit(), "Strength d4", "Dexterity d12"), "trait-points") == 0


def test_lowering_a_die_and_raising_it_again_gains_nothing():
    assert left(buy(buy(recruit(), "Strength d4"), "Strength d6"), "trait-points") == 3


def test_creation_points_are_not_spent_in_play_nor_xp_in_creation():
    sid = recruit(skills=1)
    sid.sums["xp"] = 100_00
    assert (
        refusal(buy, sid, "Driving 4", "Climbing 4", "Gambling 4", "Bravery 4").code == "too-little"
    )
    assert refusal(buy, finished(recruit()), "Driving").code == "too-little"


def test_rough_edges_pay_for_sharp_ones():
    sid = recruit(edges=1)
    assert refusal(buy, sid, "Ace", kind="edge", price=7).code == "too-little"
    sid = buy(sid, "Wanted", kind="rough edge", price=2)
    assert left(buy(sid, "Ace", kind="edge", price=7), "edge-points") == 0


def test_a_rough_edge_with_a_house_price_still_gives():
    sid = house_ruled(recruit(edges=1), FUTURE, "items.rough-edge.wanted.price", "2")
    assert left(buy(sid, "Wanted"), "edge-points") == 7


def test_race_and_racial_edges_share_race_points():
    sid = buy(recruit(), "Fremen", kind="race", price=3)
    assert refusal(buy, sid, "Desert born", kind="racial edge", price=2).code == "too-little"


def test_edge_slots_count_once_the_master_sets_them():
    sid = buy(recruit(edges=1), "Ace", "Lucky", kind="edge", price=2)
    assert limits.flags(sid) == []
    sid = house_ruled(sid, FUTURE, "settings.edge_slots", "2")
    assert "allows 1 sharp edge, and Sid has 2" in limits.flags(sid)[0]
    assert refusal(buy, sid, "Tough", kind="edge", price=1).code == "limit"


def test_a_grant_is_outside_the_budgets():
    assert buy(recruit(), "Swimming 1", "Strength 2d8", free=True).pools() == recruit().pools()


def test_derived_values():
    derived = veteran("Fortitude d8", "Presence d10", "Bravery 2").derived()
    assert derived == {
        "Concussion Threshold": 14,
        "Stress": 16,
        "Willpower": 7,
        "Nerve": 5,
        "Size": 6,
    }
    assert [veteran(f"Presence d{die}").derived()["Willpower"] for die in (4, 8, 12)] == [5, 6, 7]
    assert (veteran().derived()["Willpower"], veteran().derived()["Nerve"]) == (6, 3)


def test_an_edge_can_change_size():
    assert buy(recruit(), "Big", kind="edge", price=2, effect="+1 Size").derived()["Size"] == 7


def test_an_effect_that_would_be_lost_is_refused():
    assert refusal(buy, recruit(), "Driving", effect="+1 Size").code == "bad-effect"
    assert (
        refusal(buy, recruit(), "Big", kind="edge", price=2, effect="+1 Sise").code == "bad-effect"
    )


def test_ranks_are_used_once_each_or_pooled_to_fifteen():
    rules, even = veteran().rules, "skills=3,edges=3,race=3,psi=3,traits=3"
    assert read_ranks(rules, "skills=5,edges=4,race=3,psi=2,traits=1", False) == RANKS
    assert read_ranks(rules, even, True) == dict.fromkeys(RANKS, 3)
    assert "Use each rank once" in refusal(read_ranks, rules, even, False).message
    assert "come to 16" in refusal(read_ranks, rules, even.replace("psi=3", "psi=4"), True).message


def test_the_psi_rank_fills_its_field():
    said = [fields_from_ranks(veteran().rules, {"psi": rank})["psi"] for rank in range(1, 6)]
    assert said == ["Weak", "No potential", "Null", "Latent", "Adept"]
