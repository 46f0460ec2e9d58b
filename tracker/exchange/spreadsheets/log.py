"""A whole file as one log: its rows in the order in which they happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tracker.exchange.spreadsheets import limits, order
from tracker.exchange.spreadsheets.columns import label
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.formats import Formats
from tracker.exchange.spreadsheets.grid_rows import GridReader
from tracker.exchange.spreadsheets.log_rows import LogReader
from tracker.exchange.spreadsheets.names import Names
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Progress,
    Role,
    Row,
    SessionFacts,
    SessionKey,
    Spreadsheet,
    Table,
)
from tracker.exchange.spreadsheets.totals import set_totals_apart
from tracker.model.text import counted, listing


@dataclass
class Log:
    tables: Sequence[Table]
    formats: Formats
    names: Names
    rows: list[Row] = field(default_factory=list)
    sessions: dict[SessionKey, SessionFacts] = field(default_factory=dict)
    newest_first: bool | None = None


def read_log(
    file: Spreadsheet, tables: Sequence[Table], context: Context, progress: Progress | None
) -> Log:
    """Where a question is open, it is what can be read so far."""
    limits.check_rows(file.name, sum(map(_row_count, tables)), file.most_rows)
    for table in tables:
        context.findings.how += _described(table, context)
    formats = Formats(tables, context)
    newest_first = None
    logs: list[list[Row]] = []
    sessions: dict[SessionKey, SessionFacts] = {}
    for table in tables:
        set_totals_apart(table, formats.numbers.values, context.glossary)
        newest_first = _order(table, formats, context)
        reader = (GridReader if table.is_grid else LogReader)(table, formats, context)
        logs.append(reader.read(progress) if _can_be_read(table, formats) else [])
        sessions |= reader.sessions
    names = Names(tables, logs, context)
    logs = [names.applied(table, rows) for table, rows in zip(tables, logs, strict=True)]
    for rows in logs:
        order.mention_dates(rows, context.findings)
    for facts in sessions.values():
        for heroes in (facts.present, facts.absent, facts.blank):
            heroes[:] = [hero for name in heroes for hero in names.meant_by(name) or [name]]
    return Log(
        tables=tables,
        formats=formats,
        names=names,
        rows=order.woven(logs),
        sessions=sessions,
        newest_first=newest_first,
    )


def _row_count(table: Table) -> int:
    places = [column.place for column in table.having(*POINT_ROLES)]
    if len(places) < 2:
        return len(table.lines)
    return sum(1 for _, cells in table.lines for place in places if cells[place])


def _can_be_read(table: Table, formats: Formats) -> bool:
    has_heroes = table.having(Role.HERO) or table.is_grid or table.owners
    return bool(has_heroes and table.having(*POINT_ROLES, Role.WANT) and formats.is_settled)


def _order(table: Table, formats: Formats, context: Context) -> bool | None:
    newest_first = context.reading.newest_first
    if newest_first is None:
        newest_first = order.runs_newest_first(table, formats.days.values)
    if newest_first is None:
        newest_first = context.earlier.newest_first
    order.put_in_order(table, bool(newest_first))
    if newest_first:
        said = "rows run newest first, so they are taken from the bottom up."
        context.findings.how.append(f"{_opening(table)} {said}")
    return newest_first


def _opening(table: Table) -> str:
    return f"In {table.tab.name}, the" if table.tab.name else "The"


def _described(table: Table, context: Context) -> Iterator[str]:
    rules = context.rules
    parts = []
    for column in table.columns:
        if column.role in (None, Role.IGNORE) or column.session:
            continue
        if column.hero and column.role is Role.AMOUNT and column.pool == rules.main_pool:
            continue
        pool = "" if column.pool == rules.main_pool else f" ({rules.pool_name(column.pool)})"
        parts.append(f"{column.role}{pool} is {label(column)}")
    where = f"row {table.header_line}" if table.header_line else "missing"
    yield f"{_opening(table)} header is {where}: {listing(parts, most=40) or 'no role is known'}."
    if heroes := dict.fromkeys(column.hero for column in table.columns if column.hero):
        yield f"It is a grid, with columns for {listing(heroes, most=40)}."
    if sessions := sum(bool(column.session) for column in table.columns):
        yield f"It is a grid, with columns for {counted(sessions, 'game session')}."
    left_out = [
        f"{label(it)} ({it.why_left_out})" for it in table.having(Role.IGNORE) if it.why_left_out
    ]
    if left_out:
        yield f"Left out: {listing(left_out, most=40)}."
