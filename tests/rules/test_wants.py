import pytest

from tests.rules.table import CHAOS, FUTURE, buy, cost, refusal
from tests.sheets import sheet_of
from tracker.rules.notation import want_text
from tracker.rules.wants import read_wants


@pytest.mark.parametrize(
    ("game", "typed", "read"),
    [
        (FUTURE, "driving", "Driving 0"),
        (FUTURE, "  DRÍVING   3 ", "Driving 3"),
        (FUTURE, "Driving3", "Driving 3"),
        (FUTURE, "Quick Draw 1", "Fast Draw 1"),
        (FUTURE, "Language (own)", "Language (own) 2"),
        (FUTURE, "language(own) 3", "Language (own) 3"),
        (
            FUTURE,
            "shooting:handguns 4 (Blasters,lasers)",
            "Shooting: Handguns 4 (blasters, lasers)",
        ),
        (FUTURE, "Academia (law (maritime, old))", "Academia (law (maritime, old))"),
        (FUTURE, "dexterity 2D10", "Dexterity 2d10"),
        (FUTURE, "Dexterity", "Dexterity d8"),
        (CHAOS, "Intelligence 8", "Intelligence 8"),
        (CHAOS, "chariot/carriage 2", "Chariot/Carriage 2"),
        (
            CHAOS,
            "Automotive Mechanics (Engines, Street Mods *)",
            "Automotive Mechanics (Engines, Street Mods*)",
        ),
        (CHAOS, "acrobatics (+1agility)", "Acrobatics (+1 Agility)"),
    ],
)
def test_a_want_is_read_as_a_sheet_would_write_it_and_reads_back_the_same(game, typed, read):
    sid = sheet_of(game)
    [want] = read_wants(sid, [typed]).wants
    assert want_text(sid.rules, want) == read
    assert read_wants(sid, [read]).wants == [want]


@pytest.mark.parametrize(
    ("want", "said"),
    [
        ("Drivng 2", "Did you mean Driving"),
        ("Shooting: Handguns (lazers)", "Did you mean lasers"),
        ("Shooting: Handguns (lasers*)", "takes no star"),
        ("Driving -1", "has no level -1"),
        ("Driving 99999999999999", "levels stop at 1,000"),
        ("Driving 900", "200 steps at most"),
        ("Driving 2d6", "is not a die"),
        ("Dexterity 2d7", "d4, d6, d8"),
        ("Awareness 0", "already has Awareness 0"),
        ("Academia (histroy)", 'very like "history"'),
        ("", "There is no skill"),
        ("x" * 3000, "2,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_faulty_want_is_refused_with_the_reason(want, said):
    assert said in refusal(buy, sheet_of(FUTURE, "Academia (history)", xp=50), want).message


def test_each_want_builds_on_those_before_it():
    assert buy(sheet_of(FUTURE, xp=50), "Driving", "Driving", "Driving").level("driving") == 2


def test_what_is_already_held_costs_nothing():
    sid = sheet_of(FUTURE, "Shooting: Handguns 4 (lasers)", xp=50)
    assert cost(sid, "Shooting: Handguns 4 (blasters, lasers)") == 1


def test_a_new_skill_needs_its_trait_or_its_section():
    sid, ann = sheet_of(FUTURE, xp=50), sheet_of(CHAOS, xp=50)
    assert refusal(buy, sid, "Juggling", new=True).code == "needs-trait"
    assert refusal(buy, ann, "Tracking", new=True).code == "needs-section"
    assert buy(sid, "Juggling 1", new=True, trait="Reflexes").item("juggling").trait == "reflexes"
    assert (
        buy(ann, "Tracking 2", new=True, section="wilderness").item("tracking").section
        == "Wilderness"
    )


def test_another_language_is_another_skill():
    sid = buy(sheet_of(FUTURE, xp=50), "Language (Fremen) 1", new=True, trait="Knowledge")
    assert (sid.level("language-(fremen)"), sid.level("own-language")) == (1, 1)
