import sqlite3
from contextlib import closing

import pytest

from tests.importing.files import (
    GRID,
    LONG_LOG,
    NEWEST_FIRST,
    ONE_HERO,
    TWO_COLUMNS,
    Importer,
    as_ods,
    as_xlsx,
    says,
)
from tests.table import Table
from tracker.campaign.snapshot import totals_of
from tracker.model.errors import Misuse


def test_a_long_log_under_a_title_makes_its_heroes_and_arcs(gm):
    done = gm.imports(LONG_LOG)

    assert gm.balances == {"Oda Brandt": 5, "Zoé Müller": 3}
    assert gm.arcs == [("Low Tide", "closed"), ("High Water", "open")]
    assert done.result.new == 7
    assert says(done, "Salt Road experience")
    assert [(e.date, e.note) for e in gm.history("Oda Brandt")[:2]] == [
        ("2025-03-15", "Raised the wreck"),
        ("2025-03-29", "Diving lessons"),
    ]


def test_a_preview_gives_the_closing_balances_and_writes_nothing(gm):
    shown = gm.previews(LONG_LOG)

    assert [(it.name, it.earned, it.spent, it.balance) for it in shown.result.heroes] == [
        ("Oda Brandt", 8, 3, 5),
        ("Zoé Müller", 9, 6, 3),
    ]
    assert says(shown, 'hero is "Character"')
    assert gm.balances == {}


def test_awarded_and_spent_apart_from_a_german_excel(gm):
    gm.imports(TWO_COLUMNS.encode("cp1252"))

    assert gm.balances == {"Björn Größ": 7.5, "Inés Vega": 1}
    assert gm.history("Inés Vega")[-1].date == "2025-03-03"


def test_a_row_may_both_award_and_spend(gm):
    gm.imports("Hero,XP earned,XP spent,Balance\nOda,5,2,3\nOda,1,0,4\n")

    assert [entry.amount for entry in gm.history("Oda")] == [500, -200, 100]


def test_spends_written_below_zero_are_still_spends(gm):
    gm.imports("Hero,Awarded,Spent\nOda,9,\nOda,,-2\nOda,,-3\n")

    assert gm.balances == {"Oda": 4}


def test_a_column_may_say_which_rows_are_spends(gm):
    gm.imports("Hero,Type,XP\nOda,Award,9\nOda,Spend,2\n")

    assert gm.balances == {"Oda": 7}


def test_a_grid_makes_game_sessions_and_checks_its_totals(gm):
    done = gm.imports(GRID)

    snapshot = gm.campaign.snapshot()
    assert gm.balances == {"Oda": 9, "Finn": 7, "Wren": 7}
    assert [(s.number, s.date) for s in snapshot.sessions.values()][-1] == (3, "2025-04-05")
    assert [s.absent for s in snapshot.sessions.values()] == [(), (snapshot.hero("Finn").id,), ()]
    assert says(done, "Row 5: a totals row")


@pytest.mark.parametrize(
    "grid",
    [
        ",Oda,Finn\nSession 1,3,1\nSession 2,2,\n",
        "Session #,Oda XP,Finn XP,Total\nS1,3,1,4\nS2,2,,2\n,5,1,\n",
        "Hero,S1,S2,Total\nOda,3,2,5\nFinn,1,,1\nTotal,4,2,6\n",
    ],
)
def test_other_ways_to_draw_a_grid(gm, grid):
    gm.imports(grid)

    assert gm.balances == {"Oda": 5, "Finn": 1}
    assert [session.number for session in gm.campaign.snapshot().sessions.values()] == [1, 2]


def test_newest_first_is_turned_over_and_a_mistyped_year_is_only_mentioned(gm):
    done = gm.imports(NEWEST_FIRST)

    assert [entry.amount for entry in gm.history("Wren")] == [0, 600, 300, -500, 400, -700]
    assert says(done, "Row 4: the date 2024-05-17 is out of order")


def test_a_log_sorted_by_hero_is_not_taken_for_newest_first(gm):
    gm.imports(
        "Hero,Date,XP\nOda,2025-05-01,1\nOda,2025-06-01,2\nFinn,2025-04-01,1\nWren,2025-03-01,1\n"
    )

    assert [entry.amount for entry in gm.history("Oda")] == [100, 200]


def test_one_heros_log_asks_whose_it_is_and_then_names_the_row_with_text(gm):
    assert "Whose log" in gm.is_stopped(ONE_HERO, skip_problems=True)[1]
    assert list(gm.is_stopped(ONE_HERO, hero="Pip")) == [5]

    done = gm.imports(ONE_HERO, hero="Pip", skip_problems=True)

    assert gm.balances == {"Pip": 1600}
    assert says(done, 'Skipped. Row 5: "LEVEL 4"')
    assert {entry.date for entry in gm.history("Pip")} == {""}


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_a_tab_for_each_hero(gm, save):
    tabs = {
        "Summary": "Hero,XP\nOda,5\nFinn,3\n",
        "Oda": "Date,Arc,XP\n2025-04-12,High Water,5\n",
        "Finn": "Finn's log\nDate,Arc,XP\n2025-03-15,Low Tide,4\n2025-04-12,High Water,-1\n",
        "House rules": "No dice on the floor\n",
    }

    done = gm.imports(save(tabs))

    assert gm.balances == {"Finn": 3, "Oda": 5}
    assert gm.arcs == [("Low Tide", "closed"), ("High Water", "open")]
    assert says(done, '"Summary" is left out') and says(done, '"House rules" has no header')


def test_a_problem_in_a_workbook_names_its_tab_and_true_row(gm):
    book = as_xlsx({"Oda": "XP,Note\n4,a\n", "Finn": "\n\nXP,Note\n#N/A,b\n"})

    assert gm.is_stopped(book)[4].startswith('Finn, row 4: "#N/A"')


def test_a_merged_date_counts_for_each_of_its_rows(gm):
    log = "Date,Hero,XP\n2025-03-15,Oda,4\n,Finn,3\n"

    gm.imports(as_xlsx({"Log": log}, lambda book: book["Log"].merge_cells("A2:A3")))

    assert gm.history("Finn")[0].date == "2025-03-15"


def test_the_gm_corrects_the_mapping(gm):
    log = "Wer,XP,Ruhm,Date\nOda,100,4,Day 212\n"

    done = gm.imports(log, columns={"hero": "wer", "amount": "Ruhm", "story-date": "D"})

    assert gm.balances == {"Oda": 4}
    assert gm.history("Oda")[0].story_date == "Day 212"
    assert says(done, 'Left out: "XP"')


def test_a_grid_column_that_is_no_hero_can_be_ignored(gm):
    gm.imports("Session,Oda,Finn,Heat\n1,3,2,250\n", columns={"ignore": "Heat"})

    assert gm.balances == {"Oda": 3, "Finn": 2}


def test_a_file_with_no_header_is_read_by_column_letters(gm):
    gm.imports("Oda,4\nOda,3\n", columns={"hero": "A", "amount": "B"})

    assert gm.balances == {"Oda": 7}


@pytest.mark.parametrize(
    ("columns", "hint"), [({"colour": "XP"}, "not a role"), ({"note": "Nots"}, "mean Notes")]
)
def test_a_mistyped_mapping_is_refused_with_help(gm, columns, hint):
    with pytest.raises(Misuse, match=hint):
        gm.reads(LONG_LOG, columns=columns)


def test_a_player_column_names_the_player(gm):
    gm.imports("Player,Character,XP\nAnn,Oda,4\n")

    assert gm.campaign.snapshot().hero("Oda").player == "Ann"


def test_arcs_that_interleave_each_keep_their_own_rows(gm):
    gm.imports("Arc,Hero,XP\nOne,Oda,1\nTwo,Oda,2\n,Finn,4\nOne,Finn,8\n")

    then = gm.campaign.snapshot().at(arc="One")
    assert {hero.name: totals_of(then.sums(hero.id)).earned for hero in then.heroes.values()} == {
        "Oda": 100,
        "Finn": 800,
    }
    assert gm.arcs == [("One", "closed"), ("Two", "open")]


def test_an_arc_that_was_open_closes_before_an_imported_one_begins(gm):
    gm.campaign.start_arc("Prelude", date="2025-01-04")

    done = gm.imports(LONG_LOG)

    assert gm.arcs == [("Prelude", "closed"), ("Low Tide", "closed"), ("High Water", "open")]
    assert says(done, "Prelude is closed")
    gm.campaign.undo(done.action)
    assert gm.arcs == [("Prelude", "open")]


def test_game_sessions_that_the_campaign_has_are_used_again(gm):
    gm.campaign.add_session("The wreck")

    gm.imports(GRID)

    assert [s.label for s in gm.campaign.snapshot().sessions.values()] == [
        "Session 1: The wreck",
        "Session 2",
        "Session 3",
    ]


def test_game_sessions_counted_afresh_in_each_arc_stay_apart(gm):
    log = "Arc,Session,Hero,XP\nOne,1,Oda,1\nOne,2,Oda,2\nTwo,1,Oda,3\n"
    gm.imports(log)
    gm.imports(log + "Two,1,Oda,4\n")

    assert [s.label for s in gm.campaign.snapshot().sessions.values()] == [
        "Session 1",
        "Session 2",
        "Session 3: Two 1",
    ]


def test_a_long_import_tells_how_far_it_is(gm):
    told = []

    gm.previews("Hero,XP\n" + "Oda,1\n" * 6_000, progress=lambda *step: told.append(step))

    assert told[1:] == [
        (stage, done, 6_000) for stage in ("Reading", "Checking") for done in (0, 5_000, 6_000)
    ]


def test_a_tab_that_is_only_styled_to_its_far_corner_is_read(gm):
    def style(book):
        book["Log"].cell(1_048_576, 1_024).number_format = "0.0"

    assert len(gm.reads(as_xlsx({"Log": LONG_LOG}, style))) == 7


def test_a_log_with_no_dates_is_put_in_order_by_its_game_sessions(gm):
    gm.imports("Session,Arc,Hero,XP\n3,Flow,Finn,4\n2,Ebb,Finn,1\n1,Ebb,Finn,2\n")

    assert gm.arcs == [("Ebb", "closed"), ("Flow", "open")]


def test_the_gm_says_which_way_the_rows_run(gm):
    gm.imports("Arc,Hero,XP\nFlow,Finn,4\nEbb,Finn,1\n", newest_first=True)

    assert gm.arcs == [("Ebb", "closed"), ("Flow", "open")]


def test_an_older_history_goes_before_the_open_arc_which_stays_open(gm):
    gm.campaign.add_hero("Oda Brandt")
    gm.campaign.start_arc("Tonight", date="2026-01-10")

    done = gm.imports(LONG_LOG)

    assert gm.arcs == [("Low Tide", "closed"), ("High Water", "closed"), ("Tonight", "open")]
    then = gm.campaign.snapshot().at(arc="Low Tide")
    assert then.totals(then.hero("Oda Brandt")).balance == 100
    gm.campaign.undo(done.action)
    assert gm.arcs == [("Tonight", "open")]


@pytest.mark.parametrize(
    ("answer", "order"), [("before", ["Ebb", "Tonight"]), ("after", ["Tonight", "Ebb"])]
)
def test_undated_arcs_beside_one_begun_by_hand_are_asked_about(gm, answer, order):
    gm.campaign.start_arc("Tonight")

    gm.answers("Arc,Hero,XP\nEbb,Finn,1\n", answer)

    assert gm.arcs == [(order[0], "closed"), (order[1], "open")]


def test_a_markdown_table_with_its_decoration(gm):
    gm.imports(
        "# Our log\n\n| **Hero** | XP | Note |\n|:--|---:|---|\n"
        "| **Oda** | *4* | [The weir](notes/weir.md) |\n| [[Finn]] | 3 | Left \\| right |\n"
    )

    assert gm.balances == {"Oda": 4, "Finn": 3}
    assert [gm.history(hero)[0].note for hero in gm.balances] == ["The weir", "Left | right"]


def test_an_import_tells_of_levels_gained_and_of_what_a_lost_one_leaves(saves, tmp_path):
    gm = Importer(Table.new(saves / "fifth.campaign", "5e", heroes=["Ann"]), tmp_path)

    assert says(gm.imports("Hero,Earned\nAnn,2700\n"), "Ann reaches level 4")
    gm.campaign.buy("Ann", "Strength 11")
    assert says(gm.imports("Hero,Earned,Note\nAnn,-2000,A miscount\n"), "Ann keeps")


def test_an_import_that_outnumbers_the_ledger_leaves_it_its_indexes(gm):
    def schema():
        with closing(sqlite3.connect(gm.campaign.path)) as database:
            return set(database.execute("SELECT name, sql FROM sqlite_master"))

    before = schema()
    gm.imports("Hero,XP\n" + "Oda,1\n" * 6_000)

    assert schema() == before
    assert gm.balances == {"Oda": 6_000}
