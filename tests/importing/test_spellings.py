"""The same rows, as people and their programs really save them."""

import csv
from datetime import date

import pytest

from tests.importing import files
from tests.importing.files import LONG_LOG, as_ods, as_text, as_xlsx, cells_of, says

SAVED = {
    "semicolons": lambda text: as_text(cells_of(text), ";"),
    "tabs": lambda text: as_text(cells_of(text), "\t"),
    "bars": lambda text: as_text(cells_of(text), "|"),
    "all quoted": lambda text: as_text(cells_of(text), quoting=csv.QUOTE_ALL),
    "Excel's hint": lambda text: "sep=;\n" + as_text(cells_of(text), ";"),
    "empty columns": lambda text: as_text([["", *row, "", ""] for row in cells_of(text)]),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "Excel's Unicode text": lambda text: as_text(cells_of(text), "\t", "\r\n").encode("utf-16"),
    "capitals": str.upper,
    "small letters": str.lower,
    "xlsx": lambda text: as_xlsx({"Sheet1": text}),
    "ods": lambda text: as_ods({"Sheet1": text}),
}


def gist(entry):
    return entry.hero, entry.date, entry.amount, entry.filing, entry.note.lower()


@pytest.mark.parametrize("way", SAVED)
def test_every_shape_gives_the_same_rows_however_it_is_saved(gm, way):
    for log, hero in (
        (LONG_LOG, ""),
        (files.GRID, ""),
        (files.NEWEST_FIRST, ""),
        (files.PURCHASES, ""),
        (files.ONE_HERO, "Pip"),
    ):
        plain, saved = (
            gm.reads(content, hero=hero, skip_problems=True) for content in (log, SAVED[way](log))
        )

        assert len(plain) > 2
        assert list(map(gist, saved)) == list(map(gist, plain))


@pytest.mark.parametrize(
    "form",
    [
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%y",
        "%Y/%m/%d",
        "%d %B %Y",
        "%b %d, %Y",
        "%a %d-%b-%y",
        "%Y-%m-%d 23:30",
    ],
)
def test_dates_in_any_one_format(gm, form):
    days = [date(2025, 3, 4), date(2025, 3, 29)]

    reading = gm.reads(
        as_text([["Hero", "Date", "XP"], *(["Oda", day.strftime(form), 1] for day in days)])
    )

    assert [row.date for row in reading] == ["2025-03-04", "2025-03-29"]


def test_a_date_that_lost_its_format(gm):
    assert says(gm.previews("Hero,Date,XP\nOda,45731,1\n"), '"45731" is 2025-03-15')


def test_a_day_that_could_be_either_is_refused_by_name_until_the_gm_says(gm):
    log = "Hero,Played,XP\nOda,03/04/2024,1\n"

    problem = gm.is_stopped(log, skip_problems=True)[2]

    assert '"Played"' in problem and "03/04/2024" in problem
    assert gm.reads(log, day_first=True)[0].date == "2024-04-03"
    assert gm.reads(log, day_first=False)[0].date == "2024-03-04"


@pytest.mark.parametrize("day", ["March", "31/02/2025", "soon", "03/29/2025"])
def test_what_is_no_day_in_the_columns_format_is_a_problem(gm, day):
    assert list(
        gm.is_stopped(f"Hero,Date,XP\nOda,15/03/2025,1\nOda,16/03/2025,1\nOda,{day},1\n")
    ) == [4]


@pytest.mark.parametrize(
    ("column", "points"),
    [
        (["2,5"], [2.5]),
        (["1 250", "1\u00a0250", "1'250"], [1250] * 3),
        (["1.250", "300"], [1250, 300]),
        (["1,250", "300"], [1250, 300]),
        (["1.250", "2,5"], [1250, 2.5]),
        (["1.250", "2.5"], [1.25, 2.5]),
        (["28.269", "5000"], [28269, 5000]),
        (["1.250,50"], [1250.5]),
        (["4 XP", "+4", "4.00", "４", "4.00E+00"], [4] * 5),
        (["−3", "(3)", "3-", "- 3"], [-3] * 4),
    ],
)
def test_numbers_are_read_by_their_whole_column(gm, column, points):
    reading = gm.reads(
        as_text([["Hero", "XP"], ["Oda", 20], *(["Oda", cell] for cell in column)], ";")
    )

    assert [row.amount / 100 for row in reading[1:]] == points


@pytest.mark.parametrize(
    "column",
    [
        ["28.269"],
        ["3.333", "10"],
        ["33.333", "100"],
        ["1.250"],
        ["1,250"],
        ["1.250", "3"],
        ["1.333", "2"],
        ["1,250", "2.5", "2,5"],
    ],
)
def test_a_number_that_could_be_either_is_refused_by_name(gm, column):
    problem = gm.is_stopped(
        as_text([["Hero", "XP"], *(["Oda", cell] for cell in column)], ";"), skip_problems=True
    )[2]

    assert '"XP"' in problem and column[0] in problem


def test_the_gm_says_which_mark_is_the_decimal(gm):
    assert [gm.reads("Hero;XP\nOda;1.250\n", decimal=mark)[0].amount for mark in ".,"] == [
        125,
        125_000,
    ]


def test_three_decimals_in_a_workbook_are_never_thousands(gm):
    assert gm.reads(as_xlsx({"Log": "Hero,XP\nOda,300\nOda,1.125\n"}))[1].amount == 113


def test_an_accent_far_down_a_long_file_is_still_read(gm):
    shown = gm.previews("Hero,XP\n" + "Oda,1\n" * 40_000 + "Zoé,1\n")

    assert shown.result.heroes[-1].name == "Zoé"


def test_the_gm_names_the_encoding(gm):
    gm.imports("Hero,XP\nЯна,1\n".encode("koi8-r"), encoding="koi8-r")

    assert gm.balances == {"Яна": 1}


def test_names_and_notes_stay_text(gm):
    gm.imports('Hero,XP,Note\n[/]<script>,1,"=SUM(A1) @everyone | *\u202e"\n')

    assert gm.history("[/]<script>")[0].note == "=SUM(A1) @everyone | *"


@pytest.mark.parametrize(("name", "encoding"), [("Éowyn", "cp1252"), ("José", "mac-roman")])
def test_one_accent_in_a_short_file(gm, name, encoding):
    assert says(gm.previews(f"Hero,XP\n{name},4\n".encode(encoding)), f"1 hero ({name})")


@pytest.mark.parametrize("save", [str, lambda text: as_xlsx({"Log": text})])
def test_a_third_is_rounded_and_mentioned(gm, save):
    done = gm.imports(save("Hero,XP\nOda,33.333333\n"))

    assert gm.balances == {"Oda": 33.33}
    assert says(done, '"33.333333" is 33.33')


def test_a_date_with_dots_has_its_day_first(gm):
    assert gm.reads("Hero,Date,XP\nOda,03.06.2025,1\n")[0].date == "2025-06-03"


def test_a_quotation_mark_in_tab_separated_text_is_read_as_typed(gm):
    log = 'Hero\tXP\tNote\nOda\t1\t"Blind" luck\nOda\t2\t"Quoted, whole"\n'

    assert [entry.note for entry in gm.reads(log)] == ['"Blind" luck', "Quoted, whole"]
