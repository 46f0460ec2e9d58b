"""Who sees what. Whatever a player may not see is marked SECRET, and looked for in all they get."""

import pytest

from tests.commands import ask, tracker

FOR_PLAYERS = ("markdown", "html")


@pytest.fixture(autouse=True)
def coterie():
    ask("new coterie")
    ask("hero add Ann")
    ask("hero add Bob")


def exported(format, *more):
    ran = tracker("export --format", format, *more)
    assert ran.status == 0, ran
    return ran.out


def all_that_players_get():
    whose = ((), ("--hero", "Ann"), ("--hero", "Bob"))
    return "".join(exported(format, *hero) for format in FOR_PLAYERS for hero in whose)


@pytest.mark.parametrize("correction", ["--private", "--note Reworded"])
def test_a_correction_reaches_a_row_that_is_undone_and_later_redone(correction):
    ask("award 5 --note SECRET")
    ask("undo 4.2")
    ask(f"amend 4 {correction}")
    ask("redo")

    assert ask("sheet Bob")["balance"] == 5
    assert "SECRET" not in all_that_players_get()
    assert ask("verify")["ok"]


def test_an_undone_action_can_be_made_private_before_it_is_redone():
    ask("award 5 --note SECRET")
    ask("undo")
    ask("amend 4 --private")
    ask("redo")

    assert "SECRET" not in all_that_players_get()


def test_a_redo_does_not_bring_back_an_older_word_on_privacy():
    ask("award 5 --note SECRET --private")
    ask("amend 4 --public")
    ask("undo 4.2")
    ask("amend 4 --private")
    ask("redo --cascade")

    assert "SECRET" not in all_that_players_get()


NECROMANCY = "Bob 'Necromancy 1' --new --trait Essence"


@pytest.mark.parametrize(
    "lines",
    [
        [f"buy {NECROMANCY} --private"],
        [f"buy {NECROMANCY}", "amend 5 --private"],
        [f"grant {NECROMANCY} --private --note Taught"],
        [f"plan add {NECROMANCY} --private"],
        [f"request add {NECROMANCY}"],
        [f"request add {NECROMANCY}", "request deny 1 --note No"],
        [f"buy {NECROMANCY} --private", "buy Bob 'Necromancy (ghouls)' --new --dry-run"],
    ],
)
def test_an_item_that_came_in_secretly_is_offered_only_to_its_own_hero(lines):
    ask("award 9")
    for line in lines:
        tracker(line)

    assert "Necromancy" not in exported("html", "--hero", "Ann")
    assert "Necromancy" in exported("html", "--hero", "Bob")
    anns_part, _, bobs_part = exported("html").rpartition("<article")
    assert ("Necromancy" in anns_part, "Necromancy" in bobs_part) == (False, True)


@pytest.mark.parametrize(
    "lines", [[f"buy {NECROMANCY}"], [f"request add {NECROMANCY}", "request approve 1"]]
)
def test_an_item_that_came_in_openly_is_offered_to_all(lines):
    ask("award 9")
    for line in lines:
        ask(line)

    assert "Necromancy" in exported("html", "--hero", "Ann")


def test_renaming_what_one_hero_holds_offers_it_to_no_other():
    ask("new marches --rules chaos")
    ask("hero add Ann")
    ask("hero add Bob")
    ask("buy Bob 'Lost heir' --kind virtue --private")
    ask("item rename 'Lost heir' 'SECRET heir'")

    assert "SECRET" not in exported("html", "--hero", "Ann")


@pytest.mark.parametrize("format", FOR_PLAYERS)
def test_no_text_is_dropped_for_the_words_in_it(format):
    ask("hero add 'Tobin Ash' --player Kit")
    ask("award 1 Bob --note 'Dug them out of the ash'")
    ask("award 1 Bob --note 'Kit brought snacks'")

    said = exported(format, "--hero", "Bob")

    assert "Dug them out of the ash" in said
    assert "Kit brought snacks" in said


def test_the_note_of_an_undo_is_not_told_with_a_conversion():
    ask("rules set pools.story-chips.converts '{to = \"xp\", rate = 5}'")
    first = ask("award 3 --pool chips")["action"]
    ask("award 9 --pool chips")
    ask(f"undo {first} --cascade --note SECRET")

    assert "SECRET" not in all_that_players_get()
