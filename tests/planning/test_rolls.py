import pytest

from tests.sheets import sheet_of
from tracker.model.errors import Misuse, Refusal
from tracker.planning.odds import odds, read_check
from tracker.planning.rolls import Throw, roll

SID = sheet_of("future-imperfect", "Dexterity 2d8", "Driving 0")
MEI = sheet_of("chaos", "Driving 10 (Rally, Ice*)", "Boating 3", name="Mei")
TASK = {"dice": "7,2", "effect": "4d6", "effect_dice": "6,6,4,3", "effect_number": 5}


def rolled(sheet, skill, slow=0, **throw):
    return roll(sheet, read_check(sheet, skill)._replace(slow=slow), Throw(**throw))


def test_an_untrained_eight_then_seven_is_seven():
    done = rolled(SID, "Climbing", dice="8,7")
    assert (done.result, done.success) == (7, True)


@pytest.mark.parametrize(
    ("dice", "result"), [("3,6", 6), ("8,3,4", 11), ("8+3,4", 11), ("4, 8 8 1", 17)]
)
def test_the_highest_die_is_kept_with_its_re_rolls(dice, result):
    done = rolled(SID, "Driving", dice=dice)
    assert (done.result, done.success) == (result, result >= 7)


def test_an_effect_of_nineteen_over_five_is_three_and_four_with_a_helper():
    assert rolled(SID, "Driving", **TASK).details.task.effect == 3
    helped = rolled(
        SID, "Driving", **TASK, effect_helper=sheet_of("future-imperfect", "Driving 0", name="Ann")
    )
    assert (helped.details.task.effect_total, helped.details.task.effect) == (21, 4)


def test_a_better_effect_helper_takes_the_lead():
    ann = sheet_of("future-imperfect", "Driving 1", name="Ann")
    helped = rolled(SID, "Driving", **TASK | {"dice": "6+1,2"}, effect_helper=ann)
    assert (helped.details.leader, helped.details.dice, helped.details.task.effect_total) == (
        "Ann",
        "2d6",
        21,
    )


def test_an_untrained_effect_is_halved_and_a_failure_has_none():
    assert rolled(SID, "Climbing", **TASK | {"dice": "8,7"}).details.task.effect_total == 9
    assert rolled(SID, "Driving", **TASK | {"dice": "1,2"}).details.task.effect is None


@pytest.mark.parametrize(
    ("sheet", "skill"), [(SID, "Driving"), (SID, "Climbing"), (MEI, "Boating")]
)
def test_seeded_rolls_repeat_and_follow_the_odds(sheet, skill):
    check = read_check(sheet, skill)
    assert roll(sheet, check, Throw(seed=4)) == roll(sheet, check, Throw(seed=4))
    successes = sum(roll(sheet, check, Throw(seed=seed)).success for seed in range(2000))
    assert abs(successes / 2000 - odds(sheet, check).chance) < 0.03


def test_a_six_hour_job_slowed_twice_takes_a_day():
    done = rolled(MEI, "Boating", slow=2, dice="5", time="6 hours")
    assert done.success
    assert [getattr(done.details, key) for key in ("target", "quality", "pace", "time")] == [
        5,
        0,
        -2,
        "24 hours",
    ]


@pytest.mark.parametrize(
    ("skill", "throw", "quality", "pace", "time"),
    [
        ("Driving (Rally)", {"dice": "4"}, 5, 3, "3 hours"),
        ("Driving (Ice)", {"dice": "4"}, 7, 2, "4.5 hours"),
        ("Driving (Ice)", {"dice": "4", "no_cap": True}, 9, 0, "a bit over 6 hours"),
        ("Driving (Rally)", {"dice": "1"}, 5, 5, "1.2 hours"),
        ("Driving", {"dice": "5", "pace": 4}, 1, 4, "1.5 hours"),
        ("Driving", {"dice": "5", "quality": 4}, 4, 1, "a bit under 6 hours"),
        ("Driving", {"dice": "1", "slow": 1}, 5, -1, "12 hours"),
        ("Driving", {"dice": "7", "quality_penalty": 1, "pace_penalty": 2}, 2, -2, "18–24 hours"),
        ("Driving", {"dice": "10", "pace_penalty": 4}, 0, -4, "more than 30–36 hours"),
        ("Boating", {"dice": "7"}, -4, 0, "a bit over 6 hours"),
    ],
)
def test_the_margin_buys_quality_and_pace(skill, throw, quality, pace, time):
    done = rolled(MEI, skill, time="6 hours", **throw)
    assert (done.details.quality, done.details.pace, done.details.time) == (quality, pace, time)
    assert done.success == (quality >= 0)


def test_a_split_asked_of_the_programs_roll_is_met_as_far_as_the_margin_goes():
    for seed in range(20):
        done = rolled(MEI, "Driving", seed=seed, pace=5)
        assert done.details.pace == min(5, 10 - done.result)


@pytest.mark.parametrize(
    ("sheet", "throw", "error", "says"),
    [
        (SID, {"dice": "3"}, Refusal, "takes 2d8"),
        (SID, {"dice": "3,9"}, Refusal, "no face 9"),
        (SID, {"dice": "3,8"}, Refusal, "Roll it again"),
        (SID, {"dice": "3+4"}, Refusal, "not rolled again"),
        (SID, {"dice": "three"}, Misuse, "not a list of faces"),
        (SID, {"effect_dice": "3"}, Misuse, "needs its dice"),
        (SID, {"effect": "9999d6"}, Refusal, "1,100"),
        (SID, {"effect": "3d6", "effect_number": 0}, Refusal, "effect number"),
        (SID, {"quality": 0}, Misuse, "no quality"),
        (MEI, {"effect": "3d6"}, Misuse, "no effect"),
        (MEI, {"dice": "10,3"}, Refusal, "takes 1d10"),
        (MEI, {"dice": "1", "quality": 6}, Refusal, "5 points at most"),
        (MEI, {"dice": "7", "quality": 2, "pace": 2}, Refusal, "margin is 3"),
        (MEI, {"slow": 1, "pace": 1}, Refusal, "Quality only"),
        (MEI, {"time": "ages"}, Misuse, "not a length of time"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_by_name(sheet, throw, error, says):
    with pytest.raises(error, match=says):
        rolled(sheet, "Driving", **throw)
