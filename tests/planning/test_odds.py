from fractions import Fraction

import icepool
import pytest

from tests.sheets import sheet_of
from tracker.model.errors import Misuse, Refusal
from tracker.planning.odds import check_for, exact, odds, odds_table, percent, read_check

SIDES = (4, 6, 8, 10, 12)
COUNTS = range(1, 13)
TARGETS = range(1, 31)


def icepool_die(sides, highest):
    """An exploding die that is exact for every result up to `highest`."""
    return icepool.d(sides).explode(depth=highest // sides + 1)


def driver(count, sides):
    """A hero who rolls this pool for Driving, and is untrained in Climbing."""
    die = [] if sides == 6 else [f"Dexterity d{sides}"]
    return sheet_of("future-imperfect", f"Driving {count - 1}", *die)


FUTURE, CHAOS = "future-imperfect", "chaos"


def odds_of(sheet, skill, **options):
    return odds(sheet, read_check(sheet, skill)._replace(**options))


@pytest.mark.parametrize(
    ("trait", "level", "pool"),
    [
        ("2d10", 4, "6d10"),
        ("2d10", 0, "2d10"),
        ("2d10", 3, "5d10"),
        ("4d8", 0, "4d8"),
        ("4d8", 3, "7d8"),
    ],
)
def test_the_pool_is_training_and_level(trait, level, pool):
    found = odds_of(sheet_of(FUTURE, f"Dexterity {trait}", f"Driving {level}"), "Driving")
    assert (found.label, found.details.dice, found.against) == (pool, pool, "TN 7")


def test_a_missing_specialization_takes_two_off():
    sid = sheet_of(FUTURE, "Dexterity 2d10", "Shooting: Handguns 4 (lasers)")
    assert exact(odds_of(sid, "Shooting: Handguns (lasers)", tn=7).chance) == "14896/15625"
    assert exact(odds_of(sid, "Shooting: Handguns", tn=7).chance) == "14896/15625"
    without = odds_of(sid, "Shooting: Handguns (needlers)", tn=7)
    assert (exact(without.chance), without.label) == ("11529/15625", "6d10-2")


@pytest.mark.parametrize(
    ("trait", "skill", "tn", "chance"),
    [
        ("2d10", "Driving", 5, "21/25"),
        ("2d10", "Driving", 11, "19/100"),
        ("2d10", "Climbing", 5, "1/10"),
        ("4d8", "Climbing", 7, "3/64"),
    ],
)
def test_known_chances(trait, skill, tn, chance):
    assert odds_of(
        sheet_of(FUTURE, f"Dexterity {trait}", "Driving 0"), skill, tn=tn
    ).chance == Fraction(chance)


@pytest.mark.parametrize("sides", SIDES)
def test_odds_equal_icepools(sides):
    die = icepool_die(sides, 2 * (max(TARGETS) + 3))
    for count in COUNTS:
        sid = driver(count, sides)
        for skill, result in (("Driving", die.highest(count)), ("Climbing", die // 2)):
            for modifier in (-3, 0, 2):
                check, theirs = (
                    read_check(sid, skill)._replace(modifier=modifier),
                    result + modifier,
                )
                ours = [odds(sid, check._replace(tn=tn)).chance for tn in TARGETS]
                assert ours == [theirs.probability(">=", tn) for tn in TARGETS]


def test_another_trait_brings_its_die_and_its_training():
    sid = sheet_of(FUTURE, "Dexterity 2d10", "Acuity 3d8", "Driving 1")
    assert (
        odds_of(sid, "Driving", trait="acuity").label
        == odds_of(sid, "Driving", trait="ACUITY").label
        == "4d8"
    )
    with pytest.raises(Refusal, match="Did you mean Acuity"):
        odds_of(sid, "Driving", trait="Acuty")


def test_the_master_decides_on_untrained_surgery():
    assert "Master decides" in odds_of(sheet_of(FUTURE), "Medicine").notes[-1]
    assert odds_of(sheet_of(FUTURE, "Medicine 0"), "Medicine").notes == []
    assert "decides" not in " ".join(odds_of(sheet_of(FUTURE), "Driving").notes)


def test_the_best_hero_leads_and_the_other_adds_their_level():
    sid, ann = sheet_of(FUTURE, "Driving 2"), sheet_of(FUTURE, "Driving 3", name="Ann")
    assert odds_of(ann, "Driving", helper=sid).label == "4d6+2"
    swapped = odds_of(sid, "Driving", helper=ann)
    assert swapped.label == "4d6+2"
    assert swapped.notes[0].startswith("Ann leads")
    deft = sheet_of(FUTURE, "Driving 2", "Dexterity d8", name="Bo")
    assert odds_of(sid, "Driving", helper=deft).label == "3d8+2"


def test_who_cannot_help():
    sid = sheet_of(FUTURE, "Driving 2")
    with pytest.raises(Refusal, match="Ann is untrained"):
        odds_of(sid, "Driving", helper=sheet_of(FUTURE, name="Ann"))
    with pytest.raises(Refusal, match="own helper"):
        odds_of(sid, "Driving", helper=sid)


@pytest.mark.parametrize(
    ("has", "options", "target", "cap"),
    [
        ("Driving 10 (Rally)", {}, 12, 5),
        ("Driving 10 (Rally*)", {}, 13, 7),
        ("Driving 11 (limit break)", {}, 11, 7),
        ("Driving 3 (Parking*)", {}, 3, 5),
        ("Driving 3", {"slow": 2}, 5, 5),
        ("Driving 3", {"trait": "Wisdom", "modifier": -6}, -2, 5),
        ("Driving 3", {"trait": "Agility", "boost": 2}, 8, 5),
        ("Boating 3", {"boost": 1}, 1, 5),
    ],
)
def test_roll_under_targets(has, options, target, cap):
    found = odds_of(sheet_of(CHAOS, has, "Agility 15"), "Driving (Rally)", **options)
    assert (found.details.target, found.details.quality_cap) == (target, cap)
    assert found.chance == Fraction(sum(face <= target for face in range(1, 11)), 10)


def test_stat_and_ki_add_five_at_most():
    sid = sheet_of(CHAOS, "Driving 1", "Agility 20 (limit break)")
    assert odds_of(sid, "Driving", trait="Agility", boost=2).label == "target 6"


def test_ki_that_is_not_there_cannot_be_spent():
    with pytest.raises(Refusal, match="has 1 Ki"):
        odds_of(sheet_of(CHAOS, "Fortitude 1"), "Driving", boost=2)


def test_a_table_holds_the_checks_own_difficulty():
    sid, mei = sheet_of(FUTURE), sheet_of(CHAOS, "Driving 6")
    table = odds_table(sid, read_check(sid, "Driving")._replace(tn=8))
    assert [column.against for column in table] == [f"TN {tn}" for tn in (3, 5, 7, 8, 9, 11)]
    table = odds_table(mei, read_check(mei, "Driving")._replace(modifier=1))
    assert [(column.against, column.details.target) for column in table][:3] == [
        ("+2", 8),
        ("+1", 7),
        ("+0", 6),
    ]


@pytest.mark.parametrize(
    ("game", "skill", "options", "error", "says"),
    [
        (
            FUTURE,
            "Driving",
            {"slow": 1},
            Misuse,
            "no slow. It has target number, trait, modifier and helper",
        ),
        (
            CHAOS,
            "Driving",
            {"tn": 0},
            Misuse,
            "no target number. It has trait, modifier, boost and slow",
        ),
        (FUTURE, "Driving", {"tn": 1001}, Refusal, "1 to 1,000"),
        (FUTURE, "Driving", {"tn": 0}, Refusal, "1 to 1,000"),
        (FUTURE, "Driving", {"modifier": -(10**5000)}, Refusal, "modifier"),
        (CHAOS, "Driving", {"slow": 3}, Refusal, "0 to 2"),
        (CHAOS, "Driving", {"boost": 3}, Refusal, "Ki"),
        (FUTURE, "Dexterity", {}, Refusal, "Name a skill or specialization"),
        (CHAOS, "Acrobatics (+1 Agility)", {}, Refusal, "Name a skill or talent"),
        ("freeform", "Driving", {}, Refusal, "has no dice"),
    ],
)
def test_what_cannot_be_rolled(game, skill, options, error, says):
    with pytest.raises(error, match=says):
        odds_of(sheet_of(game), skill, **options)


def test_only_skills_and_specialities_bear_on_a_check():
    sid = sheet_of(FUTURE)
    items = sid.rules.items
    assert check_for(sid, items["handguns/lasers"]) == read_check(
        sid, "Shooting: Handguns (lasers)"
    )
    assert check_for(sid, items["driving"]) == read_check(sid, "Driving")
    assert check_for(sid, items["dexterity"]) is None
    assert check_for(sheet_of("freeform"), items["driving"]) is None


def test_a_percentage_never_rounds_to_certainty():
    chances = ("0", "1/100000", "1/2", "14896/15625", "99999/100000", "1")
    assert [percent(Fraction(chance)) for chance in chances] == [
        "0%",
        "<0.1%",
        "50%",
        "95.3%",
        ">99.9%",
        "100%",
    ]


def test_a_fraction_of_thousands_of_digits_prints():
    assert exact(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
