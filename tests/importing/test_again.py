"""Importing a file again, and correcting what was imported."""

import pytest

from tests.importing.files import GRID, LONG_LOG, PURCHASES, VETERAN, as_xlsx, says
from tracker.campaign.heroes import enrol
from tracker.model.payloads import About, ImportedRow
from tracker.views.audience import player_of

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

    assert f"edit of {action}.3, which was imported with another {field}" in gm.is_stopped(log)[6]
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


def test_the_same_undated_award_in_another_arc_is_new(gm):
    gm.imports("Arc,Hero,XP\nEbb,Oda,7\n")
    gm.imports("Arc,Hero,XP\nFlow,Oda,7\n")

    assert gm.balances == {"Oda": 14}
    assert gm.arcs == [("Ebb", "closed"), ("Flow", "open")]


def test_a_second_column_of_notes_makes_no_row_new(gm):
    gm.imports("Hero,XP,Note\nOda,7,The weir\n")

    assert counts(gm.imports("Hero,XP,Note,Comment\nOda,7,The weir,Checked\n")) == (0, 1)


def test_a_column_of_arcs_can_be_added_or_dropped(gm):
    gm.imports("Hero,XP\nOda,7\n")
    gm.imports("Arc,Hero,XP\nEbb,Oda,7\nEbb,Oda,2\n")

    assert counts(gm.imports("Hero,XP\nOda,7\nOda,2\n")) == (0, 2)


@pytest.mark.parametrize(("answer", "balance"), [("same", 7), ("different", 10)])
def test_an_award_that_was_typed_in_is_asked_about(gm, answer, balance):
    gm.campaign.add_hero("Oda")
    gm.campaign.award(3, date="2025-03-13")

    gm.answers("Date,Hero,XP\n2025-03-13,Oda,3\n2025-03-20,Oda,4\n", answer)

    assert gm.balances == {"Oda": balance}


@pytest.mark.parametrize(("answer", "balance"), [("same", 3), ("different", 8)])
def test_an_edit_is_settled_without_touching_the_file(gm, answer, balance):
    gm.imports("".join(WEEKLY[:2]))

    gm.answers("".join(WEEKLY[:2]).replace(",3", ",5"), answer)

    assert gm.balances == {"Oda": balance}


def test_a_row_since_marked_private_becomes_private(gm):
    log = "Hero,XP,Note,Private\nOda,3,Took the bribe,{}\nOda,1,Rowing,\n"
    gm.imports(log.format(""))

    assert counts(gm.imports(log.format("yes"))) == (0, 2)
    assert [entry.private for entry in gm.history("Oda")] == [1, 0]
    assert gm.imports(log.format("yes")).action is None


def test_an_item_goes_private_with_the_row_that_brought_it(gm):
    log = "Hero,XP,Purchase,Private\nFinn,2,,\nOda,3,,\nOda,-1,Poisoning,{}\nOda,-1,Rowing,\n"

    def finn_sees():
        snapshot = gm.campaign.snapshot()
        finn = snapshot.hero("Finn")
        items = player_of(finn).catalogue_sheet(snapshot, finn).rules.items.values()
        return {item.name for item in items} & {"Poisoning", "Rowing"}

    gm.imports(log.format(""), new=True)
    assert finn_sees() == {"Poisoning", "Rowing"}
    gm.imports(log.format("yes"))
    assert finn_sees() == {"Rowing"}


def test_a_game_sessions_note_since_marked_private_becomes_prep(gm):
    grid = "Session,Oda,Finn,Note,Private\n1,3,3,Oda took the bribe,{}\n"
    gm.imports(grid.format(""))
    gm.imports(grid.format("yes"))

    session = gm.campaign.snapshot().session(1)
    assert (session.summary, session.prep) == ("", "Oda took the bribe")


def test_an_import_that_kept_no_reading_is_still_known(gm):
    """As format 1 has them: no reading, and a grid's note on each of its rows."""

    def old_import(pending):
        pending.begin("import")
        pending.about = About(file="grid.csv")
        for name, amount in (("Oda", 300), ("Finn", 200)):
            pending.row = 0
            hero = enrol(pending, name).id
            pending.row = amount // 100
            pending.meta = pending.meta._replace(note="The weir", date="")
            facts = ImportedRow(session="1")
            pending.add("award", facts, hero=hero, pool="xp", bucket="awarded", amount=amount)

    gm.campaign.record(old_import)

    assert counts(gm.imports("Session,Oda,Finn,Note\n1,3,2,The weir\n2,3,2,\n")) == (2, 2)


@pytest.mark.parametrize(("cell", "added"), [("3", ""), ("", "\n\nIt rained.")])
def test_a_note_since_marked_private_leaves_a_summary_whatever_else_has_changed(gm, cell, added):
    grid = "Session,Oda,Finn,Note,Private\n1,2,2,,\n2,{},3,Oda took the bribe,{}\n"
    gm.imports(grid.format("", ""))
    gm.campaign.edit_session(2, summary=f"Oda took the bribe{added}", note="Written up")

    gm.imports(grid.format(cell, "yes"))

    session = gm.campaign.snapshot().session(2)
    assert (session.summary, session.prep) == (added.strip(), "Oda took the bribe")


def test_a_private_note_is_never_cut_out_of_a_sentence(gm):
    grid = "Session,Oda,Finn,Note,Private\n1,2,2,{}\n"
    gm.imports(grid.format(","))
    gm.campaign.edit_session(1, summary="We met the Duke.")

    again = gm.imports(grid.format("Duke,yes"))

    assert gm.campaign.snapshot().session(1).summary == "We met the Duke."
    assert says(again, "Players can read it until you edit it")
