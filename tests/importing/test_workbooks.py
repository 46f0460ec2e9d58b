"""What a workbook can hide, and what it can claim."""

import io
import sys
import zipfile

import pytest

from tests.commands import start
from tests.importing.files import as_ods, as_xlsx, says

GRID = "Session,Oda,Finn,Wren\n1,3,2,1\n2,4,,\n"
LOG = "Hero,XP,Note,Private\nOda,1,a,yes\nOda,2,b,\nOda,4,c,\n"
SHEET = "xl/worksheets/sheet1.xml"


def edited(book, part, change, **more):
    """The workbook with one part's XML changed, and any more parts added."""
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        parts = {name: old.read(name).decode() for name in old.namelist()} | more
        parts[part] = change(parts[part])
        for name, text in parts.items():
            new.writestr(name, text)
    return out.getvalue()


def xlsx_of(rows, strings=""):
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    shared = {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"}
    return edited(as_xlsx({"Log": GRID}), SHEET, lambda _: sheet, **shared)


def ods_with(rows):
    end = "</table:table>"
    return edited(as_ods({"Log": GRID}), "content.xml", lambda xml: xml.replace(end, rows + end))


def test_a_formula_with_no_stored_value_is_a_problem_that_names_its_cell(gm):
    book = as_xlsx({"Log": GRID.replace("4,,", "4,=B3,")})

    assert "C3" in gm.is_stopped(book)[3]
    gm.imports(book, matches={"#NO VALUE in C3": "4"})
    assert gm.balances == {"Oda": 7, "Finn": 6, "Wren": 1}


@pytest.mark.parametrize(("answer", "finn"), [("each", 6), ("once", 2)])
def test_an_award_merged_across_heroes_is_asked_about(gm, answer, finn):
    gm.answers(as_xlsx({"Log": GRID}, lambda book: book["Log"].merge_cells("B3:D3")), answer)

    assert (gm.balances["Oda"], gm.balances["Finn"]) == (7, finn)


def test_private_merged_down_in_ods_holds_for_each_row(gm):
    cell = "><text:p>yes"
    spanned = ' table:number-rows-spanned="2"' + cell
    gm.imports(edited(as_ods({"Log": LOG}), "content.xml", lambda xml: xml.replace(cell, spanned)))

    assert [entry.private for entry in gm.history("Oda")] == [1, 1, 0]


def test_hidden_rows_are_mentioned_and_can_be_left_out(gm):
    def hide(book):
        book["Log"].row_dimensions[3].hidden = True

    book = as_xlsx({"Log": LOG}, hide)

    assert says(gm.previews(book), "hidden rows are imported like the rest: 3")
    gm.imports(book, matches={"hidden rows": "ignore"})
    assert gm.balances == {"Oda": 5}


def repeated(rows, columns, cell):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" {cell}</table:table-cell>'
        "</table:table-row>"
    )


TEXT = 'office:value-type="string"><text:p>{}</text:p>'
HOSTILE = {
    "a stray cell and no dimension": lambda: xlsx_of(
        '<row r="1"><c r="A1"><v>1</v></c></row>'
        '<row r="1000000"><c r="CU1000000"><v>1</v></c></row>'
    ),
    "a stray cell with no name": lambda: xlsx_of(
        f'<row r="1"><c><v>1</v></c></row><row r="200000">{"<c/>" * 999}<c><v>1</v></c></row>'
    ),
    "one long string used often": lambda: xlsx_of(
        '<row><c t="s"><v>0</v></c></row>' * 5_000, f"<si><t>{'x' * 1_000_000}</t></si>"
    ),
    "tags within tags": lambda: xlsx_of("<a>" * 1_000_000),
    "millions of empty cells": lambda: xlsx_of("<row>" + "<c/>" * 5_000_000 + "</row>"),
    "a repeated cell": lambda: ods_with(repeated(1_000_000, 1_000, TEXT.format("x"))),
    "repeated long text": lambda: ods_with(repeated(5_000, 1, TEXT.format("x" * 1_000_000))),
    "a long gap in a row": lambda: ods_with(
        repeated(1, 2_000_000_000, "></table:table-cell><table:table-cell>")
    ),
    "a run of spaces": lambda: ods_with(
        repeated(1, 1, TEXT.format('<text:s text:c="2000000000"/>'))
    ),
}
MEASURED = """
import resource, sys
from tracker.cli.main import run
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
print([run(["import", file]) for file in sys.argv[1:]])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit is set as Linux sets it")
def test_hostile_workbooks_are_refused_within_500_mb(gm, tmp_path):
    for name, make in HOSTILE.items():
        (tmp_path / name).write_bytes(make())

    out, err = start("-c", MEASURED, *(tmp_path / name for name in HOSTILE)).communicate()

    assert out.strip() == str([3] * len(HOSTILE))
    assert err.count("is too large") == len(HOSTILE)


def test_empty_cells_repeated_to_the_end_of_an_ods_are_no_size(gm):
    gm.imports(ods_with(repeated(1_048_000, 16_384, ">")))

    assert gm.balances == {"Oda": 7, "Finn": 2, "Wren": 1}
