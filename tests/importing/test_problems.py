import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.importing.files import GRID, LONG_LOG, Importer, as_text, as_xlsx, says
from tests.table import Table
from tracker.exchange.importing import Options, read_file
from tracker.exchange.spreadsheets import limits
from tracker.model.errors import FileError, Misuse, TrackerError


def test_a_dip_on_the_way_is_mentioned_and_marked(gm):
    done = gm.imports("Hero,XP,Note\nOda,-3,Lessons\nOda,5,Pay\n")

    assert says(done, "Row 2: Oda dips below zero")
    assert [entry.waived for entry in gm.history("Oda")] == ["dip", ""]


def test_ending_below_a_pools_floor_is_a_problem(saves, tmp_path):
    fate = Importer(Table.new(saves / "fate.campaign", "fate", heroes=["Ann"]), tmp_path)
    log = "Hero,Pool,Amount\nAnn,refresh,-2\nAnn,refresh,-1\n"

    assert "refresh cannot fall below 1" in fate.is_stopped(log)[3]
    fate.imports(log, skip_problems=True)
    assert fate.campaign.balance("Ann", "refresh") == 1


def test_ending_below_zero_is_a_problem_and_skipping_drops_the_newest_spends(gm):
    log = "Hero,XP\nOda,5\nOda,-4\nOda,-2\nOda,-1\n"

    assert list(gm.is_stopped(log)) == [4, 5]
    gm.imports(log, skip_problems=True)
    assert gm.balances == {"Oda": 1}


def test_skipping_an_award_also_skips_the_spend_that_it_paid_for(gm):
    done = gm.imports("Hero,XP\nOda,2\nOda,ten\nOda,-8\n", skip_problems=True)

    assert [problem.row for problem in done.result.problems] == [3, 4]
    assert gm.balances == {"Oda": 2}


def test_a_hero_with_only_skipped_rows_is_not_made(gm):
    gm.imports("Hero,XP\nOda,2\nFinn,-8\n", skip_problems=True)

    assert gm.balances == {"Oda": 2}


def test_what_the_hero_has_already_pays_for_imported_spends(gm):
    gm.campaign.add_hero("Oda", start_xp=10)

    gm.imports("Hero,XP,Balance\nODA,-4,6\n")

    assert gm.balances == {"Oda": 6}


def test_a_totals_row_that_disagrees_is_a_problem(gm):
    assert (
        'under "Finn" is "8", but the rows come to 7'
        in gm.is_stopped(GRID.replace("9,7,7", "9,8,7"))[5]
    )


def test_subtotals_and_a_heros_own_total_are_checked_and_not_added(gm):
    log = (
        "Date,Hero,XP\n,Oda,4\n,Finn,1\nSubtotal,,5\n,Oda,2\nSubtotal,,2\n"
        ",Oda total,6\nTotal,Finn,1\nTOTAL:,,7\n"
    )

    gm.imports(log)

    assert gm.balances == {"Oda": 6, "Finn": 1}


def test_a_note_that_says_balance_is_no_totals_row(gm):
    gm.imports("Hero,XP,Note\nOda,9,Balance\nOda,-2,Total recall\n")

    assert gm.balances == {"Oda": 7}


@pytest.mark.parametrize("last", [7, 8])
def test_one_slip_in_a_balance_column_is_one_problem(gm, last):
    assert list(gm.is_stopped(f"Hero,XP,Balance\nOda,4,4\nOda,2,7\nOda,1,{last}\n")) == [3]


def test_a_balance_column_can_be_left_unchecked(gm):
    gm.imports("Hero,XP,Balance\nOda,4,40\n", columns={"balance": ""})

    assert gm.balances == {"Oda": 4}


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Oda,,Worth 3 xp", "no amount"),
        (",3,Whose", "names no hero"),
        ("Oda,1,250,Unquoted", "more cells"),
        ("Oda,99999999999,Slip", "too large"),
        ("O" * 200 + ",1,Long", "Shorten it"),
    ],
)
def test_no_row_is_dropped_in_silence(gm, row, why):
    assert why in gm.is_stopped(f"Hero,XP,Note\nOda,4,Pay\n{row}\nOda,1,Pay\n")[3]


def test_headings_among_the_rows_are_mentioned(gm):
    done = gm.imports("Hero,XP,Note\nOda,4,a\nSummer break,,\nHero,XP,Note\nOda,1,b\n")

    assert says(done, 'Row 3: "Summer break"') and says(done, "Row 4: the header again")


def test_a_name_very_like_another_is_asked_about(gm):
    gm.answers("Hero,XP\nOda Brandt,4\nOda Brand,1\n", "Oda Brandt")

    assert gm.balances == {"Oda Brandt": 5}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Just a line\n",
        b"PK\x03\x04cut off",
        bytes(range(256)),
        b'Hero,XP,Note\nOda,1,"open\nOda,2,b\n',
    ],
)
def test_a_file_that_cannot_be_used_says_so(gm, content):
    with pytest.raises(FileError):
        gm.reads(content)


def test_a_missing_file_or_a_folder_says_so(tmp_path):
    for path in (tmp_path, tmp_path / "nothing.csv"):
        with pytest.raises(FileError, match="cannot be read"):
            read_file(path, Options())


def test_a_wrong_encoding_says_so(gm):
    with pytest.raises(FileError, match="Name its encoding"):
        gm.reads(LONG_LOG, encoding="ascii")
    with pytest.raises(Misuse, match="not an encoding"):
        gm.reads(LONG_LOG, encoding="runes")


def test_too_many_rows_are_refused(gm):
    with pytest.raises(FileError, match="2,000,000 rows"):
        gm.reads("Hero,XP\n" + "O,1\n" * 2_000_001)


def test_a_workbook_is_measured_unpacked(gm, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 1_000_000)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("content.xml", " " * 1_000_001)

    with pytest.raises(FileError, match="1 MB"):
        gm.reads(packed.getvalue())


def test_a_stray_cell_in_the_far_corner_is_refused(gm):
    with pytest.raises(FileError, match="cells"):
        gm.reads(as_xlsx({"Log": LONG_LOG}, lambda book: book["Log"].cell(1_000_000, 16_000, "x")))


SHARED_FIXTURES = settings(
    max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
FILES = st.sampled_from([LONG_LOG.encode(), GRID.encode("utf-16"), as_xlsx({"Log": GRID})])
ODD = st.sampled_from(["", "-", "Total", "1.250", "03/04/2024", "\u200b", ";"]) | st.text(
    max_size=6
)
CELLS = {
    "Hero": ["Oda", "Finn"],
    "XP": ["9", "4", "0", "-1", "-6", "2.5"],
    "Purchase": ["", "", "Driving", "Driving 3", "Shooting: Handguns 2 (lasers)", "Dexterity 2d10"],
    "Date": ["2025-03-15", "2025-04-12"],
    "Arc": ["One", "Two", ""],
    "Session": ["1", "2", "Finale", ""],
}
ROWS = st.tuples(
    *(
        st.integers(0, 9).flatmap(lambda n, c=c: st.sampled_from(c) if n < 9 else ODD)
        for c in CELLS.values()
    )
)


@SHARED_FIXTURES
@given(FILES, st.integers(0, 5_000), st.binary(max_size=30), st.integers(0, 30))
def test_no_damage_to_a_file_gives_a_traceback(gm, whole, place, noise, lost):
    place %= len(whole)
    try:
        assert gm.previews(whole[:place] + noise + whole[place + lost :]).result.problems == []
    except TrackerError as error:
        assert error.message


@SHARED_FIXTURES
@given(st.lists(ROWS, max_size=10))
def test_whatever_is_skipped_the_books_verify_and_no_one_is_in_debt(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("gm")
    gm, log = Importer(Table.new(folder / "any.campaign"), folder), as_text([CELLS, *rows])

    with suppress(TrackerError):
        gm.imports(log, skip_problems=True, day_first=True, decimal=".")

    assert gm.campaign.problems() == []
    assert min(gm.balances.values(), default=0) >= 0
