import pytest

from tests.rules.table import CHAOS, FUTURE, GAMES, refusal
from tracker.rules.check import checked
from tracker.rules.describe import rule_lines
from tracker.rules.differences import differences
from tracker.rules.house import exported, with_change, with_fresh_base
from tracker.rules.layers import Layer, read_layers

HOUSE = """# Our table's rules
extends = "future-imperfect"
kinds.skill.price = "new * 2"  # slower growth
kinds.trait.creation.price = { 6 = 2 }

[items.skill]
gambling = false
driving.name = "Piloting: Ground"
riding = { trait = "dexterity" }
"""


def house():
    return (*read_layers(FUTURE), Layer("house.toml", HOUSE))


@pytest.mark.parametrize(
    ("typed", "price"),
    [
        ("3", ["3"]),
        ("new * 2", ["new * 2"]),
        ('"ask"', ["ask"]),
        ('{1 = 2, 6 = "new"}', ["2", "new"]),
    ],
)
def test_a_price_is_typed_as_a_number_a_formula_or_a_table(typed, price):
    layers = with_change(read_layers(CHAOS), "kinds.skill.price", typed)
    assert [layer.name for layer in layers] == [CHAOS, "house-rules"]
    assert list(checked(layers).kinds["skill"].price.values()) == price


def test_changing_one_band_keeps_the_others():
    assert checked(with_change(read_layers(CHAOS), "kinds.skill.price.6", "5")).kinds[
        "skill"
    ].price == {
        1: "2",
        6: "5",
        11: "6",
    }


def test_an_empty_value_takes_the_house_rule_out():
    base = read_layers(FUTURE)
    assert (
        with_change(with_change(base, "settings.edge_slots", "3"), "settings.edge_slots", "")
        == base
    )
    assert refusal(with_change, base, "settings.edge_slots", "").code == "no-house-rule"


def test_a_change_keeps_the_comments_of_the_house_file():
    text = with_change(house(), "kinds.skill.learn", "2")[-1].text
    assert "# Our table's rules" in text
    assert "# slower growth" in text


@pytest.mark.parametrize(
    "game", [FUTURE, CHAOS, str(GAMES / "beats.toml")], ids=["future", "chaos", "beats"]
)
def test_saving_any_line_as_it_is_offered_changes_nothing(game):
    base = read_layers(game)
    for line in (line for line in rule_lines(base) if line.text):
        assert checked(with_change(base, line.key, line.text)) == checked(base), line.key


def test_an_export_stands_alone_and_keeps_every_comment():
    text = exported(house())
    assert checked((Layer("all.toml", text),)) == checked(house())
    assert all(
        comment in text
        for comment in ("# Our table's rules", "# slower growth", "# Reading: 3 without")
    )


def test_house_rules_export_as_one_file_however_many_they_came_from(tmp_path):
    layers = (
        *house(),
        Layer(
            "more.toml", 'extends = "house.toml"\nitems.skill.riding = false\nderived.size = false'
        ),
    )
    for rules in (layers[:1], layers[:2], layers):
        (tmp_path / "ours.toml").write_text(exported(rules, house_only=True), encoding="utf-8")
        assert checked(read_layers(str(tmp_path / "ours.toml"))) == checked(rules)


def test_a_fresh_base_goes_under_the_same_house_rules():
    base, ours = house()
    assert with_fresh_base((base._replace(text="# last year's"), ours)) == (base, ours)
    assert refusal(with_fresh_base, read_layers(str(GAMES / "banded.toml"))).code == "not-bundled"


def test_rule_lines_mark_what_the_house_changed():
    lines = {line.key: line for line in rule_lines(house())}
    assert [key for key, line in lines.items() if line.house] == [
        "kinds.trait.creation.price",
        "kinds.skill.price",
    ]
    assert lines["kinds.trait.price"].value == "named by the Master"


def test_differences_are_short_sentences():
    assert differences(house(), house()) == []
    assert differences(
        read_layers(FUTURE), with_change(house(), "items.skill.climbing.trait", "strength")
    ) == [
        "Adds the skill Riding.",
        "Drops the skill Gambling.",
        "Renames Driving to Piloting: Ground.",
        "Traits, Price in creation: 2 trait points "
        "(was 1 trait point from level 6; 2 trait points from level 12).",
        "Skills, Price: new * 2, in XP (was new + 1, in XP).",
        "items.skill.climbing.trait: strength (was dexterity).",
    ]
