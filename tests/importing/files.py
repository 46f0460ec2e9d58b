"""Spreadsheets as GMs keep them, and ways to save them."""

import csv
import io
import re
from datetime import date

import pytest

from tracker.exchange.importing import ImportProblems, Options

LONG_LOG = """Salt Road experience

Date,Arc,Character,XP,Notes
2025-03-15,Low Tide,Oda Brandt,+4,Raised the wreck
2025-03-15,Low Tide,Zoé Müller,+4,Raised the wreck
2025-03-29,Low Tide,oda brandt ,-3,Diving lessons

2025-04-12,High Water,Oda Brandt,2,Quick thinking
2025-04-12,High Water,Oda Brandt,2,Quick thinking
2025-04-12,High Water,Zoé Müller,5,"Bluffed the café, then ran"
2025-04-26,High Water,Zoé Müller,-6,Informants
"""
TWO_COLUMNS = """Character;Awarded;Spent;Reason;Date
Björn Größ;2,5;;Came late;15.02.2025
Björn Größ;5;;Held the bridge;22.02.2025
Inés Vega;5;;Held the bridge;22.02.2025
Inés Vega;;4;Riding lessons;03.03.2025
"""
GRID = """Session,Date,Oda,Finn,Wren,Notes
1,15 Mar 2025,3,3,,Wren joins later
2,29 Mar 2025,2,-,2,
3,5 Apr 2025,4,4,5,The flood
Total,,9,7,7,
"""
NEWEST_FIRST = """character,date,value,note
Wren,2025-06-14T21:00,-7,Safecracking
Wren,2025-06-14T19:30,+4,The heist
Wren,2024-05-17,-5,Running
Wren,2025-04-19,3,The heist
Wren,2025-03-15,6,Brought along
Wren,2025-03-15,0,Signed on
"""
ONE_HERO = """Session,XP,What for
01,300,First night
02,50,Mapped the marsh
03,"1,250",Slew the wyrm
04,LEVEL 4,No more counting
"""
VETERAN = """Date,Hero,XP,Purchase,Note
2025-07-19,Oda,12,,Brought along
2025-07-20,Oda,-4,Driving 3,
2025-07-26,Oda,-3,Climbing,Self-taught
"""
PURCHASES = """Date,Hero,XP,Purchase,Note
2025-08-16,Finn,10,,The opening arc
2025-08-17,Finn,-6,Driving 2,
2025-08-17,Finn,,Shooting: Handguns (lasers),
"""
PLAYED_GRID = """Salt Road XP (ask before editing)

Session,Date,Arc,Oda,Finn,Wren,Purchases,Notes
1,03/06/2025,Low Tide,3,3,abs,,
2,03/13/2025,,2,2,2,,Sank the barge
3,03/20/2025,,2,2+1,2,{},Finn kept the map
4,03/27/2025,High Water,4,-,4,Oda: Skulking 0 (1); Finn bought GTA (mechanics) 0 for 1,
,,TOTAL,11,8,8,,
,,Unspent,9,6,5,,
""".format("Oda bought Fast Draw 0 for 1; Finn Climbing to 0 (-1xp); Wrenny: Driving 1 (3)")


def cells_of(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def as_text(rows, separator=",", ending="\n", **style):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending, **style).writerows(rows)
    return out.getvalue()


def typed(cell):
    """What a spreadsheet program makes of what is typed into a cell."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
        return date.fromisoformat(cell)
    return float(cell) if re.fullmatch(r"[+-]?\d+(\.\d+)?", cell) else cell or None


def as_xlsx(tabs, finish=lambda book: None):
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in tabs.items():
        sheet = book.create_sheet(name)
        for row in cells_of(text):
            sheet.append([typed(cell) for cell in row])
    finish(book)
    book.save(out)
    return out.getvalue()


def as_ods(tabs):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableRow

    book, out = OpenDocumentSpreadsheet(), io.BytesIO()
    for name, text in tabs.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for cells in cells_of(text):
            table.addElement(row := TableRow())
            for cell in cells or [""]:
                row.addElement(_ods_cell(typed(cell)))
    book.write(out)
    return out.getvalue()


def _ods_cell(value):
    from odf.table import TableCell
    from odf.text import P

    if isinstance(value, date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, float):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string") if value else TableCell()
    if value:
        cell.addElement(P(text=value))
    return cell


class Importer:
    def __init__(self, campaign, folder):
        self.campaign = campaign
        self.path = folder / "books"

    def imports(self, content, **options):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.campaign.import_file(self.path, **options)

    def previews(self, content, **options):
        return self.imports(content, dry_run=True, **options)

    def reads(self, content, **options):
        """The entries that would move points."""
        return [entry for entry in self.previews(content, **options).entries if entry.pool]

    def is_asked(self, content, **options):
        """The open questions, having seen that nothing was written."""
        return self._stopped(content, **options).questions

    def is_stopped(self, content, **options):
        """The problems by row."""
        return {it.row: it.message for it in self._stopped(content, **options).problems}

    def _stopped(self, content, **options):
        before = self.campaign.snapshot().head
        with pytest.raises(ImportProblems) as stopped:
            self.imports(content, **options)
        assert self.campaign.snapshot().head == before
        return stopped.value.report

    def answers(self, content, *labels):
        """Imports, giving to each question in turn the answer with this label or value."""
        options = Options()
        for label in labels:
            question = self.is_asked(content, **vars(options))[0]
            chosen = next(it for it in question.answers if label in (it.label, it.value))
            options = options.answered(chosen)
        return self.imports(content, **vars(options))

    def totals(self, hero):
        """Earned and spent."""
        sheet = self.campaign.sheet(hero)
        return sheet.earned, sheet.earned - sheet.balance

    @property
    def balances(self):
        return {
            hero.name: self.campaign.balance(hero.name)
            for hero in self.campaign.snapshot().heroes.values()
        }

    @property
    def arcs(self):
        return [
            (arc.title, "closed" if arc.closed else "open")
            for arc in self.campaign.snapshot().arcs.values()
        ]

    def history(self, hero, *kinds):
        snapshot = self.campaign.snapshot()
        return [
            entry
            for entry in snapshot.history(snapshot.hero(hero))
            if entry.kind in (kinds or ("award", "spend"))
        ]


def says(receipt, words):
    return any(words in line for line in (*receipt.lines, *receipt.notices))
