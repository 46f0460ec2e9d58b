"""From a table's lines to rows. Each line gives rows, a total to check, a notice or a question."""

from functools import lru_cache
from operator import itemgetter

from tracker.exchange.ledger_csv import unguarded
from tracker.exchange.spreadsheets import phrases
from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.contents import SPEAKS_OF_POINTS
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.directions import PLAIN, Directions, Kind
from tracker.exchange.spreadsheets.formats import Formats
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Answer,
    Unclear,
    at,
    has_role,
    leave_out,
    means,
)
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Column,
    Effect,
    Occasion,
    Progress,
    Role,
    Row,
    SessionFacts,
    Table,
    Total,
    reporting,
)
from tracker.exchange.spreadsheets.spellings import is_blank, is_error, session_label
from tracker.model.errors import Field, Misuse, Refusal
from tracker.model.text import clean_name, clean_note, joined, match_key, one_line, quoted

_NO_HERO = "no hero"
_ABOVE = "above"
_SINGLE_CELLS = (Role.HERO, Role.DATE, Role.ARC, Role.STORY_DATE, Role.PLAYER)


@lru_cache(maxsize=8192)
def name_in(cell: str, what: str) -> str:
    if is_blank(cell) or not match_key(cell[:1_000]):
        return ""
    return clean_name(unguarded(cell.strip()), what)


@lru_cache(maxsize=8192)
def note_in(cell: str) -> str:
    return "" if is_error(cell) else clean_note(unguarded(cell))


def is_ticked(cell: str) -> bool:
    return not is_blank(cell) and match_key(cell) not in known.NO


class RowReader:
    def __init__(self, table: Table, formats: Formats, context: Context) -> None:
        self.sessions: dict[Occasion, SessionFacts] = {}
        self._table = table
        self._tab = table.tab.name
        self._formats = formats
        self._context = context
        self._directions = Directions(table, formats.numbers.values, context)
        self._singles = itemgetter(*map(table.place, _SINGLE_CELLS))
        self._points = table.having(*POINT_ROLES)
        self._balances = table.having(Role.BALANCE)
        self._types = table.having(Role.TYPE)
        self._wants = table.having(Role.WANT)
        self._session_columns = table.having(Role.SESSION)
        self._notes = table.having(Role.NOTE)
        self._gm_notes = table.having(Role.GM_NOTE)
        self._privacy = table.having(Role.PRIVATE)
        self._is_grid = table.is_grid
        self._phrases = phrases.PhraseReader((column.hero for column in self._points), context)
        self._booked_labels = {
            match_key(text): Kind(effect=Effect(match_key(meaning)))
            for text, meaning in context.reading.matches.items()
            if match_key(meaning) in list(Effect) and self._is_grid
        }
        self._above = Row(tab=self._tab, line=0, hero="")

    def read(self, progress: Progress | None) -> list[Row]:
        rows: list[Row] = []
        for line, cells in reporting(self._table.lines, "Reading", progress):
            try:
                rows += self._rows_of(line, cells)
            except (Unclear, Refusal, Misuse) as error:
                self._ask(line, error)
        return rows

    def _ask(self, line: int, error: Unclear | Refusal | Misuse) -> None:
        unclear = error if isinstance(error, Unclear) else Unclear(error.message)
        self._context.findings.questions.append(unclear.question(self._tab, line))

    def _rows_of(self, line: int, cells: list[str]) -> list[Row]:
        kind = self._directions.kind_of(cells) if self._types else PLAIN
        if kind.is_left_out:
            return []
        if self._is_grid:
            return self._grid_rows(line, cells, kind)
        figures = self._figures(self._points, cells)
        want = self._wants and joined("; ", *(_want_in(cells[it.place]) for it in self._wants))
        if not figures and not want:
            self._read_empty(line, cells)
            return []
        shared = self._above = self._named(self._shared(line, cells))
        rows = [self._row(shared, column, number, kind) for column, number in figures]
        if len(rows) > 1 and not figures[0][0].session:
            # An award pays for the spend beside it, and a 0 beside either is only a filler.
            rows.sort(key=lambda row: row.effect is Effect.SPEND)
            rows = [row for row in rows if row.amount or (want and row.effect == "spend")] or rows[
                :1
            ]
        if want:
            rows = self._with_want(shared, rows, want, kind)
        if self._balances and not kind.pool:
            rows[-1] = rows[-1]._replace(stated=self._figures(self._balances, cells))
        return rows

    def _figures(self, columns: list[Column], cells: list[str]) -> list[tuple[Column, int]]:
        figures = []
        for column in columns:
            if cell := cells[column.place]:
                number = self._formats.number(cell)
                if number is not None:
                    figures.append((column, number))
        return figures

    def _shared(self, line: int, cells: list[str]) -> Row:
        """What all the rows of a line have in common."""
        hero, day, arc, story_date, player = self._singles(cells)
        arc = name_in(arc, "arc's title")
        note = _notes_in(self._notes, cells)
        secret = _notes_in(self._gm_notes, cells) if self._gm_notes else ""
        return Row(
            tab=self._tab,
            line=line,
            hero=name_in(hero, "hero's name"),
            date=self._formats.day(day, self._table),
            note=clean_note(joined("; ", note, secret)) if secret else note,
            arc=arc,
            session=self._session(cells, arc) if self._session_columns else "",
            story_date=story_date and note_in(story_date),
            player=player and name_in(player, "player's name"),
            private=bool(secret) or (bool(self._privacy) and self._is_private(cells)),
            pool=self._context.rules.main_pool,
        )

    def _is_private(self, cells: list[str]) -> bool:
        return any(is_ticked(cells[column.place]) for column in self._privacy)

    def _session(self, cells: list[str], arc: str) -> str:
        labels = [name_in(cells[column.place], "game session") for column in self._session_columns]
        labels.sort(key=lambda label: session_label(label)[0] is None)
        session = joined(": ", *labels)
        # What happens between game sessions belongs to the one before.
        return self._above.session if not session and arc == self._above.arc else session

    def _named(self, row: Row) -> Row:
        if row.hero or self._table.owners:
            return row
        if self._above.hero and self._context.glossary.says(_NO_HERO, _ABOVE):
            return row._replace(hero=self._above.hero)
        raise Unclear(
            "it names no hero.",
            means(_NO_HERO, _ABOVE, "it is for the hero above"),
            Answer(Field.HERO, "name the hero of such rows, or several", placeholder="NAME"),
        )

    def _row(self, shared: Row, column: Column, number: int, kind: Kind) -> Row:
        amount, effect = self._directions.change(column, number, kind)
        return Row(
            tab=shared.tab,
            line=shared.line,
            hero=name_in(column.hero, "hero's name") if column.hero else shared.hero,
            date=shared.date,
            amount=amount,
            note=shared.note,
            arc=shared.arc,
            session=column.session or shared.session,
            story_date=shared.story_date,
            player=shared.player,
            private=shared.private,
            pool=kind.pool or column.pool,
            effect=effect,
            column=column.place,
        )

    def _with_want(self, shared: Row, rows: list[Row], want: str, kind: Kind) -> list[Row]:
        paying = [row for row in rows if row.effect is not Effect.AWARD]
        if not paying and len(rows) == 1 and not rows[0].amount:
            if self._table.columns[rows[0].column].role is Role.AMOUNT:
                paying = rows
        if paying:
            return [row._replace(want=want) if row is paying[0] else row for row in rows]
        parts = [phrases.priced(part) for part in phrases.parts_of(want)]
        if any(part.price is not None for part in parts):
            return rows + [_purchase(shared, part) for part in parts]
        if any(row.amount for row in rows):
            return self._beside_an_award(shared, rows, want)
        effect = Effect.REFUND if kind.effect is Effect.REFUND else Effect.SPEND
        return [shared._replace(want=want, effect=effect)]

    def _beside_an_award(self, shared: Row, rows: list[Row], want: str) -> list[Row]:
        """Points that come in beside a want may be an award, its price, or what it gives."""
        subject = "wants beside awards"
        if self._context.glossary.says(subject, "buy"):
            return [*rows, shared._replace(want=want, effect=Effect.SPEND)]
        column = self._table.columns[rows[0].column]
        if len(rows) == 1 and column.role is Role.AMOUNT and not self._table.having(Role.SPENT):
            return [rows[0]._replace(want=want)]
        raise Unclear(
            "it has an award and names a purchase, but no price.",
            means(subject, "buy", "buy it too, at the rules' price"),
            *has_role(self._wants[0], Role.NOTE),
        )

    def _read_empty(self, line: int, cells: list[str]) -> None:
        """A line with no amount."""
        hero = name_in(cells[self._table.place(Role.HERO)], "hero's name")
        if hero and any(self._formats.is_absence(cells[it.place]) for it in self._points):
            shared = self._shared(line, cells)
            if shared.session:
                self._facts(shared).absent.append(hero)
                return
        if self._figures(self._balances, cells):
            self._table.totals.append(Total(line, cells, label=f"row {line}", hero=hero))
            return
        for column in (*self._notes, *self._gm_notes):
            text = cells[column.place]
            if SPEAKS_OF_POINTS.search(text) and not self._context.glossary.says(text, IGNORE):
                raise Unclear(f"it has no amount, but says {quoted(text)}.", leave_out(text))
        said = quoted(", ".join(cell for cell in cells if cell.strip()))
        notice = at(self._tab, line, f"{said} has no amount, and is left out.")
        self._context.findings.notice("left out", notice)

    def _facts(self, row: Row) -> SessionFacts:
        return self.sessions.setdefault((row.arc, row.session), SessionFacts())

    def _grid_rows(self, line: int, cells: list[str], kind: Kind) -> list[Row]:
        wants = [cells[column.place] for column in self._wants if not is_blank(cells[column.place])]
        if not wants and all(is_blank(cells[column.place]) for column in self._points):
            self._read_empty(line, cells)
            return []
        for place, cell in enumerate(cells) if self._booked_labels else ():
            if match_key(cell) in self._booked_labels and self._context.glossary.meaning(cell):
                kind = self._booked_labels[match_key(cell)]
                cells[place] = ""
        shared = self._above = self._shared(line, cells)
        if any(not is_blank(cells[column.place]) for column in self._session_columns):
            self._tell_of_session(shared, cells)
            shared = shared._replace(note="", private=self._is_private(cells))
        rows = []
        for column in self._points:
            try:
                number = self._formats.number(cells[column.place])
                if number or (number == 0 and column.role in (Role.AMOUNT, Role.AWARDED)):
                    rows.append(self._row(shared, column, number or 0, kind))
            except (Unclear, Refusal, Misuse) as error:
                self._ask(line, error)
        for want in wants:
            rows += self._purchases(shared, want)
        for column, number in self._figures(self._balances, cells):
            own = [place for place, row in enumerate(rows) if row.hero == column.hero]
            for place in own[-1:]:
                rows[place] = rows[place]._replace(stated=[*rows[place].stated, (column, number)])
        return rows

    def _tell_of_session(self, shared: Row, cells: list[str]) -> None:
        facts = self._facts(shared)
        note = _notes_in(self._notes, cells)
        if self._is_private(cells):
            facts.prep = joined("\n", facts.prep, note)
        else:
            facts.summary = joined("\n", facts.summary, note)
        facts.prep = joined("\n", facts.prep, _notes_in(self._gm_notes, cells))
        for column in self._table.having(Role.AMOUNT, Role.AWARDED):
            if self._formats.is_absence(cells[column.place]):
                facts.absent.append(column.hero)
            elif is_blank(cells[column.place]):
                facts.blank.append(column.hero)
            else:
                facts.present.append(column.hero)

    def _purchases(self, shared: Row, cell: str) -> list[Row]:
        rows: list[Row] = []
        for text in self._phrases.split(cell):
            try:
                if phrase := self._phrases.read(text, rows[-1].hero if rows else ""):
                    rows.append(self._charged_once(_purchase(shared, phrase)))
            except (Unclear, Refusal, Misuse) as error:
                self._ask(shared.line, error)
        return rows

    def _charged_once(self, row: Row) -> Row:
        """A grid with a column for what each hero spent has the price there already."""
        if any(match_key(it.hero) == match_key(row.hero) for it in self._table.having(Role.SPENT)):
            raise Unclear(
                "purchases are written out beside columns of spends, and would be charged twice.",
                *has_role(self._wants[0], Role.NOTE),
                *has_role(self._table.having(Role.SPENT)[0], Role.IGNORE),
            )
        return row


def _want_in(cell: str) -> str:
    return "" if is_blank(cell) else one_line(unguarded(cell).replace("\n", "; "))


def _notes_in(columns: list[Column], cells: list[str]) -> str:
    if len(columns) == 1:
        return note_in(cells[columns[0].place])
    return clean_note(joined("; ", *(note_in(cells[column.place]) for column in columns)))


def _purchase(shared: Row, phrase: phrases.Phrase) -> Row:
    return shared._replace(
        hero=name_in(phrase.hero, "hero's name") or shared.hero,
        want=phrase.want,
        amount=None if phrase.price is None else -phrase.price,
        effect=Effect.SPEND,
    )
