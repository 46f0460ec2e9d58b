"""The rows of a log, where each line is one hero's."""

from tracker.exchange.ledger_csv import unguarded
from tracker.exchange.spreadsheets import phrases
from tracker.exchange.spreadsheets.directions import Kind
from tracker.exchange.spreadsheets.questions import (
    Answer,
    Unclear,
    has_role,
    means,
)
from tracker.exchange.spreadsheets.records import (
    Effect,
    Role,
    Row,
)
from tracker.exchange.spreadsheets.rows import RowReader, purchase_row
from tracker.exchange.spreadsheets.spellings import is_blank
from tracker.model.errors import Field
from tracker.model.text import joined, one_line

_NO_HERO = "no hero"
_ABOVE = "above"


class LogReader(RowReader):
    def _rows_of(self, line: int, cells: list[str], kind: Kind) -> list[Row]:
        figures = self._figures(self._points, cells)
        want = self._want(cells) if self._wants else ""
        if not figures and not want:
            self._read_empty(line, cells)
            return []
        shared = self._shared(line, cells)
        if not shared.hero and not self._table.owners:
            shared = shared._replace(hero=self._hero_above())
        self._above = shared
        rows = []
        for column, number in figures:
            rows.append(self._row(shared, column, number, kind))
        if len(rows) > 1 and not figures[0][0].session:
            rows = _without_fillers(rows, bool(want))
        if want:
            rows = self._with_want(shared, rows, want, kind)
        if self._balances and kind.pool in ("", self._context.rules.main_pool):
            rows[-1] = rows[-1]._replace(stated=self._figures(self._balances, cells))
        return rows

    def _want(self, cells: list[str]) -> str:
        return joined("; ", *(_want_in(cells[column.place]) for column in self._wants))

    def _hero_above(self) -> str:
        if self._above.hero and self._context.glossary.says(_NO_HERO, _ABOVE):
            return self._above.hero
        raise Unclear(
            "it names no hero.",
            means(_NO_HERO, _ABOVE, "it is for the hero above"),
            Answer(Field.HERO, "name the hero of such rows, or several", placeholder="NAME"),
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
            return rows + [purchase_row(shared, part) for part in parts]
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


def _without_fillers(rows: list[Row], has_want: bool) -> list[Row]:
    """A 0 beside another amount says nothing, unless it is a price. Awards come first."""
    kept = [row for row in rows if row.amount or (has_want and row.effect is Effect.SPEND)]
    return sorted(kept, key=lambda row: row.effect is Effect.SPEND) or rows[:1]


def _want_in(cell: str) -> str:
    return "" if is_blank(cell) else one_line(unguarded(cell).replace("\n", "; "))
