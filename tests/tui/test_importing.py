"""Importing a spreadsheet on the matching screen."""

import pytest

from tests.importing.files import PLAYED_GRID
from tests.table import Table
from tracker.store import locations


@pytest.fixture
def open_file(sit, tmp_path):
    def open_file(text, campaign=None, size=(80, 24)):
        (tmp_path / "old.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        gm = sit(campaign, size)
        gm.press("I", "old.csv", "enter")
        return gm

    return open_file


def test_a_spreadsheet_becomes_a_campaign_only_after_its_preview(open_file, saves):
    gm = open_file("Date,Hero,XP\n2024-01-05,Ash,5\n2024-01-12,Ash,-2\n2024-01-12,[/],4\n")

    gm.sees("date", "hero", "amount")
    gm.sees("Ash", 5, 2, 3)
    assert locations.saves() == []
    gm.confirm()

    gm.is_told("Imported 3 rows")
    assert Table(saves / "old.campaign").balance("[/]") == 4
    assert "Nothing in this file is new" in gm.press("I", "old.csv", "enter")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_a_grid_with_purchases_takes_six_keys_from_the_first_screen(open_file, saves, size):
    gm = open_file(PLAYED_GRID, size=size)

    gm.reads("3 questions")
    gm.reads("It is Wren")
    gm.press("enter", "enter", "enter")
    gm.sees("Wren", "8 (file: 8)", "5 (file: 5)")
    gm.confirm()

    table = Table(saves / "old.campaign")
    assert [table.balance(hero) for hero in ("Oda", "Finn", "Wren")] == [9, 6, 5]
    assert table.levels("Finn")["general-technical-aptitude"] == 0
    assert table.levels("Oda")["skulking"] == 0


def test_another_answer_is_chosen_or_typed_and_can_be_taken_back(open_file, campaign):
    gm = open_file("Hero,XP\nSid,5\nSid,lots\n", campaign)

    gm.confirm()
    gm.sees("Sid", 5, 0, 5)
    gm.press("backspace", "space")
    gm.choose("give its amount")
    gm.choose("7")
    assert campaign.balance("Sid") == 0
    gm.confirm()

    assert campaign.balance("Sid") == 12


def test_a_columns_role_is_changed_in_the_table(open_file, campaign):
    gm = open_file("Hero,XP,Gold\nSid,5,2\n", campaign)

    gm.sees("hero", "amount", "left out")
    gm.press("shift+tab", "right", "right", "enter")
    gm.choose("it holds spends")
    gm.confirm()

    assert campaign.balance("Sid") == 3


def test_a_log_with_no_hero_goes_to_several(open_file, campaign):
    gm = open_file("Session,XP\n1,5\n", campaign)

    gm.confirm()
    gm.choose("Sid, Mara")
    gm.confirm()

    assert [campaign.balance(hero) for hero in ("Sid", "Mara")] == [5, 5]


def test_an_encoding_is_named_among_the_options_and_a_wrong_one_changes_nothing(open_file):
    gm = open_file("Hero,XP\nŁucja,5\n".encode("cp1250"))

    gm.press("o", "encoding", "enter", "runes", "enter")
    gm.reads("is not an encoding")
    gm.press("o", "encoding", "enter", "cp1250", "enter")

    gm.sees("Łucja", 5, 0, 5)


def test_a_file_that_cannot_be_read_is_refused_in_the_form(sit):
    gm = sit()

    gm.press("I", "nothing.csv", "enter")

    gm.reads("cannot be read")
    assert gm.field == "File"


def test_it_can_all_be_done_with_the_mouse(open_file, campaign):
    gm = open_file("Hero,Type,XP\nSid,Award,5\nSid,Training,2\n", campaign)

    gm.click("it is not clear")
    gm.click("A spend")
    gm.click(" Import  ")

    assert campaign.balance("Sid") == 3
