"""Importing a file again, and correcting what was imported."""

import pytest

from tests.importing.files import GRID, LONG_LOG, PURCHASES, VETERAN, as_xlsx, says

WEEKLY = ["Date,Hero,XP\n", *(f"2025-03-{day},Oda,3\n" for day in (13, 14, 15, 16))]


def counts(receipt):
    return receipt.result.new, receipt.result.already


@pytest.mark.parametrize("log", [LONG_LOG, GRID, VETERAN, PURCHASES])
def test_the_same_file_adds_nothing_even_as_a_workbook(gm, log):
    rows = gm.imports(log).result.new

    again = gm.imports(as_xlsx({"Log": log}))

    assert counts(again) == (0, rows)
    assert again.action is None


def test_one_more_row_adds_one_though_it_is_a_third_identical_one(gm):
    gm.imports(LONG_LOG)

    assert counts(gm.imports(LONG_LOG + "2025-04-12,High Water,Oda Brandt,2,Quick thinking\n")) == (
        1,
        7,
    )
    assert gm.balances["Oda Brandt"] == 7


def test_a_renamed_hero_and_arc_are_still_known(gm):
    gm.imports(LONG_LOG)
    gm.campaign.rename_hero("Oda Brandt", "The Captain")
    gm.campaign.rename_arc("High Water", "The Flood")

    assert counts(gm.imports(LONG_LOG + "2025-05-10,High Water,Oda Brandt,1,Bailing\n")) == (1, 7)
    assert gm.balances == {"The Captain": 6, "Zoé Müller": 3}
    assert gm.arcs == [("Low Tide", "closed"), ("The Flood", "open")]


@pytest.mark.parametrize(
    ("edited", "field"),
    [
        ("2025-03-29,Low Tide,Oda Brandt,-2,Diving lessons", "amount"),
        ("2025-03-29,Low Tide,Oda Brandt,-3,Swimming lessons", "note"),
        ("2025-03-30,Low Tide,Oda Brandt,-3,Diving lessons", "date"),
        ("2025-03-29,Low Tide,Zoé Müller,-3,Diving lessons", "hero"),
    ],
)
def test_an_edited_row_is_a_problem_that_names_the_row_to_amend(gm, edited, field):
    action = gm.imports(LONG_LOG).action
    log = LONG_LOG.replace("2025-03-29,Low Tide,oda brandt ,-3,Diving lessons", edited)

    assert f"amend {action}.3 --{field}" in gm.is_stopped(log)[6]
    assert counts(gm.imports(log, skip_problems=True)) == (0, 6)


def test_once_amended_both_the_old_file_and_the_edited_one_match(gm):
    action = gm.imports(LONG_LOG).action

    gm.campaign.amend(f"{action}.3", amount=2)

    assert gm.balances["Oda Brandt"] == 6
    assert (
        counts(gm.imports(LONG_LOG))
        == counts(gm.imports(LONG_LOG.replace(",-3,", ",-2,")))
        == (0, 7)
    )


def test_an_amended_purchase_matches_too(gm):
    action = gm.imports(VETERAN).action

    gm.campaign.amend(f"{action}.2", amount=5, override="misread")

    assert counts(gm.imports(VETERAN.replace(",-4,", ",-5,"))) == (0, 3)


def test_the_same_award_in_a_later_file_is_new(gm):
    gm.imports("".join(WEEKLY[:3]))

    assert counts(gm.imports(WEEKLY[0] + "".join(WEEKLY[3:]))) == (2, 0)


def test_a_later_window_of_the_same_log_is_no_edit(gm):
    gm.imports("".join(WEEKLY[:4]))

    assert counts(gm.imports(WEEKLY[0] + "".join(WEEKLY[2:]))) == (1, 2)


def test_each_heros_own_file_may_hold_the_same_awards(gm):
    gm.imports("Date,XP\n2025-03-13,3\n", hero="Finn")
    gm.imports("Date,XP\n2025-03-13,3\n2025-03-20,3\n", hero="Oda")

    assert counts(gm.imports("Date,XP\n2025-03-13,3\n2025-03-20,3\n", hero="Finn")) == (1, 1)


def test_an_import_is_undone_as_one_and_is_then_new_again(gm):
    gm.campaign.undo(gm.imports(LONG_LOG).action)

    assert (gm.balances, gm.arcs) == ({}, [])
    assert counts(gm.imports(LONG_LOG)) == (7, 0)


def test_a_row_that_the_gm_undid_stays_out(gm):
    action = gm.imports(LONG_LOG).action
    gm.campaign.undo(f"{action}.7")

    again = gm.imports(LONG_LOG)

    assert counts(again) == (0, 7)
    assert says(again, f"imported as {action}.7 and then undone")
    assert gm.balances["Zoé Müller"] == 9


def test_a_skipped_row_comes_in_once_it_is_mended(gm):
    gm.imports("Hero,XP,Note\nOda,4,a\nOda,lots,b\n", skip_problems=True)

    assert counts(gm.imports("Hero,XP,Note\nOda,4,a\nOda,9,b\n")) == (1, 1)
