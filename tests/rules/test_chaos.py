import pytest

from tests.rules.table import CHAOS, buy, cost, give_up, house_ruled, left, quoted, refusal
from tests.sheets import sheet_of
from tracker.rules import limits, notation

FIVE_TALENTS = "Biology 1 (Birds, Fish, Moss, Trees, Wolves)"


def hero(*has, **facts):
    return sheet_of(CHAOS, *has, xp=350, **facts)


@pytest.mark.parametrize(
    ("has", "want", "xp"),
    [
        ([], "Archery", 2),
        ([], "Archery 5", 10),
        ([], "Archery 10", 30),
        ([], "Strength 10", 35),
        ([], "Strength 8", 18),
        ([], "Strength 4", -5),
        ([], "Strength 1", -20),
        (["Archery 1"], "Archery (Longbow)", 5),
        (["Archery 1 (Longbow)"], "Archery (Longbow*)", 5),
        ([], "Automotive Mechanics 10 (Engines, Street Mods*)", 45),
        ([], "Acrobatics 8 (+1 Agility, +1 Dodge)", 42),
        (["Archery 10 (limit break)"], "Archery 15", 30),
        (["Strength 15 (limit break)"], "Strength 17", 30),
    ],
)
def test_prices(has, want, xp):
    assert cost(hero(*has), want) == xp


@pytest.mark.parametrize(
    ("kind", "want", "xp"),
    [
        ("ability", "Karate 2", 20),
        ("ability", "Karate 5", 110),
        ("virtue", "Lucky", 20),
        ("burden", "Greedy", -20),
        ("half-strength burden", "Greedy", -10),
    ],
)
def test_prices_of_what_takes_any_name(kind, want, xp):
    assert cost(hero(), want, kind=kind) == xp


def test_an_ability_passes_five_only_once_its_limit_is_broken():
    sid = buy(hero(), "Karate 5", kind="ability")
    assert refusal(buy, sid, "Karate").code == "cap"
    assert cost(buy(sid, "Karate (limit break)", free=True), "Karate") == 50


@pytest.mark.parametrize(
    ("has", "want", "code"),
    [
        ([], "Archery 11", "cap"),
        (["Archery 10 (limit break)"], "Archery 16", "cap"),
        (["Archery 10"], "Archery (limit break)", "granted"),
        ([], "Strength 16", "cap"),
        ([], "Strength 0", "bad-level"),
        ([], "Ki", "unknown-item"),
        (["Acrobatics 3"], "Acrobatics (+1 Agility)", "slots"),
        (["Acrobatics 7 (+1 Agility)"], "Acrobatics (+1 Dodge)", "slots"),
        (["Acrobatics 8 (+1 Agility)"], "Acrobatics (+1 Agility)", "already-held"),
        (["Acrobatics 8 (+1 Agility)"], "Acrobatics (+1 Agility x2)", "cap"),
        (["Acrobatics 4"], "Acrobatics (+1 Wisdom)", "unknown-child"),
        (["Archery 1 (Longbow*)"], "Archery (Longbow*)", "already-held"),
        ([FIVE_TALENTS], "Biology (Bees)", "limit"),
        ([FIVE_TALENTS, "Acrobatics 4"], "Acrobatics (+1 Dodge)", "limit"),
        ([FIVE_TALENTS, "Communications 4"], "Communications (+1 Intelligence)", "limit"),
        (["Agility 15", "Acrobatics 4"], "Acrobatics (+1 Agility)", "cap"),
        (["Agility 14", "Acrobatics 4 (+1 Agility)"], "Agility 15", "cap"),
    ],
)
def test_limits(has, want, code):
    assert refusal(buy, hero(*has), want).code == code


def test_a_stat_is_priced_by_its_bought_value():
    sid = hero(
        "Agility 7",
        *(f"{skill} 4 (+1 Agility)" for skill in ("Acrobatics", "Aerial Sports", "Boating")),
    )
    assert notation.held_level(sid, sid.item("agility")) == "10 (7+3)"
    assert cost(sid, "Agility 8") == 7


def test_an_extended_talent_fills_one_slot_and_wears_a_star():
    sid = buy(hero(), "Automotive Mechanics 10 (Engines, Street Mods*)")
    assert sid.count(["talent", "bonus"]) == 2
    assert notation.held_children(sid, sid.item("automotive-mechanics")) == "Engines, Street Mods*"
    assert cost(hero(FIVE_TALENTS), "Biology (Moss*)") == 5


def test_when_intelligence_falls_what_is_held_stays():
    sid = buy(hero(FIVE_TALENTS), "Intelligence 4")
    assert sid.count(["talent"]) == 5
    assert "Intelligence allows 4" in limits.flags(sid)[0]
    assert refusal(buy, sid, "Biology (Bees)").code == "limit"


def test_free_talents_come_at_eight_and_every_two_after():
    assert [left(hero(f"Intelligence {n}"), "free-talents") for n in (7, 8, 9, 10, 12)] == [
        0,
        1,
        1,
        2,
        3,
    ]


def test_free_talents_are_spent_only_when_the_player_says_so():
    sid = hero("Intelligence 10", "Acrobatics 4")
    assert "2 free talents unused" in quoted(sid, "Acrobatics (Vaulting)").notices[0]
    for want, talents in (("Vaulting", 1), ("Vaulting*", 2), ("+1 Dodge", 2)):
        assert quoted(sid, f"Acrobatics ({want})", pay="free-talents").costs == {
            "free-talents": talents * 100
        }
    assert (
        refusal(buy, sid, "Acrobatics (Vaulting, +1 Dodge)", pay="free-talents").code
        == "too-little"
    )
    assert refusal(buy, sid, "Acrobatics 5", pay="free-talents").code == "wrong-pool"


def test_bonuses_add_to_secondary_stats():
    assert hero("Fortitude 7", "Disguise 4 (+2 Ki)", "Architecture 4 (+3 Charm)").derived() == {
        "Ki": 9,
        "Charm": 3,
    }


def test_a_new_bonus_may_have_several_effects_or_none():
    sid = buy(
        hero("Archery 8"), "Archery (+1 Perception & +2 Ki, Eagle eye)", new=True, kind="bonus"
    )
    assert (sid.total("perception"), sid.derived()["Ki"], sid.count(["bonus"])) == (6, 7, 2)


def test_a_skill_may_allow_a_bonus_twice():
    twice = '[{name = "+1 Speed", max = 2}]'
    sid = buy(
        house_ruled(hero("Driving 8"), CHAOS, "items.skill.driving.choices.bonus", twice),
        "Driving (+1 Speed x2)",
    )
    assert (sid.total("speed"), sid.count(["bonus"]), left(sid)) == (7, 2, 330)


def test_lowering_a_stat_and_raising_it_again_gains_nothing():
    assert left(buy(buy(hero(), "Beauty 2"), "Beauty 5")) == 350


def test_buying_off_a_burden_repays_what_it_gave():
    sid = buy(hero(), "Greedy", kind="burden")
    assert (left(sid), left(give_up(sid, "Greedy"))) == (370, 350)


def test_a_world_book_makes_sections_cheaper_but_never_free():
    sid = house_ruled(
        hero(fields={"cheaper-sections": "Science"}), CHAOS, "settings.section_discount", "2"
    )
    assert (cost(sid, "Biology 6"), cost(sid, "Boating 6")) == (7, 14)
    sid.campaign_fields = {"world-book-sections": "Pilotry"}
    assert cost(sid, "Boating 6") == 7
