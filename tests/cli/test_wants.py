"""Wants as people say them."""

import pytest

from tests.commands import ask, tracker


@pytest.fixture(autouse=True)
def crew():
    ask("new crew")
    ask("hero add Sid")
    ask("award 60")


def steps(*wants):
    return [step["what"] for step in ask("quote Sid", *wants)["steps"]]


def error(line, *more):
    return tracker(line, *more, "--json").data["error"]


def test_the_level_may_follow_the_brackets_as_in_the_book():
    book = ask("quote Sid", "Shooting: Handguns (blasters, lasers) 4")
    assert book["cost"] == 16
    assert book["steps"] == ask("quote Sid", "Shooting: Handguns 4 (blasters, lasers)")["steps"]


def test_a_word_that_fits_one_item_is_taken_and_named():
    assert "Shooting: Handguns 3" in ask("buy Sid", "handguns 3 (lasers)")["summary"]
    assert steps("handguns 4") == ["Shooting: Handguns 4"]


def test_a_word_that_fits_several_is_the_one_that_is_held():
    unsure = error("quote Sid pilot")
    assert "Pilot: Spacecraft or Pilot: FTL" in unsure["message"]
    ask("buy Sid", "Pilot: FTL 1")
    assert steps("pilot") == ["Pilot: FTL 2"]


def test_a_word_is_not_taken_for_something_that_is_called_new():
    assert steps("Pilot", "--kind", "edge", "--price", "2") == ["Pilot"]
    assert steps("Area 0", "--new", "--trait", "Acuity") == ["Area 0"]
    assert error("quote Sid", "Language (Spanish) 2")["code"] == "unknown-item"


@pytest.mark.parametrize("want", ["Reflexes 3D+1", "Driving +4", "Driving 2.5", "Driving -1"])
def test_a_garbled_level_is_called_that(want):
    said = error("quote Sid", want)
    assert said["code"] == "bad-level"
    assert f"has no level {want.split()[1]}." in said["message"]


@pytest.mark.parametrize("want", ["Driving Expert", "driving 3 expert"])
def test_a_level_can_be_named_as_the_sheet_prints_it(want):
    assert steps(want)[-1] == "Driving 3"


def test_what_is_already_held_is_passed_over():
    ask("buy Sid", "Driving 3")
    bought = ask("buy Sid", "Driving 3", "Gambling 1")
    assert bought["cost"] == 3
    assert bought["notices"] == ["Sid already has Driving 3, so that is passed over."]
    assert error("buy Sid", "Driving 3")["code"] == "already-held"


def test_a_hero_has_one_race():
    ask("buy Sid Fremen --kind race --price 3")
    assert error("buy Sid Wookiee --kind race --price 3")["code"] == "limit"


def test_a_derived_value_is_shown_as_a_decimal():
    ask("rules set derived.size.value 7/2")
    assert "3.5" in tracker("sheet Sid").out
    assert "7/2" not in tracker("sheet Sid").out


def test_another_games_file_is_judged_alone(tmp_path):
    file = tmp_path / "other.toml"
    file.write_text('name = "Other"\n[pools.karma]\n')
    assert tracker("rules check", file).out == f"{file} is sound.\n"
    file.write_text('extends = "future-imperfect"\n[kinds.skill]\nlearn = 2\n')
    assert "If it were applied to crew" in tracker("rules check", file).out


def test_a_slip_in_a_field_that_sets_prices_is_refused():
    ask("new keep --rules chaos")
    ask("hero add Bru")
    said = error("hero edit Bru --set", "cheaper-sections=Sciense, Pilotry")
    assert "Did you mean Science" in said["message"]
    ask("hero edit Bru --set", "cheaper-sections=science; Pilotry")
