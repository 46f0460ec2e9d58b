"""A file, read as far as it can be without a campaign."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tracker.exchange.spreadsheets import headers, limits, order, spellings, suspects
from tracker.exchange.spreadsheets.headers import Layout
from tracker.exchange.spreadsheets.records import Findings, Options, Progress, Reading, Remark, Tab
from tracker.exchange.spreadsheets.rows import RowReader, Table, table_of
from tracker.exchange.spreadsheets.text_files import read_text
from tracker.exchange.spreadsheets.workbooks import is_workbook, read_workbook
from tracker.model.errors import FileError, Misuse
from tracker.model.text import clean_name, counted, listing, match_key, one_line, quoted

_SUMMARY = re.compile(
    r"(party|xp)?(summary|totals?|overview|balances?|dashboard|roster|template)|party|characters|heroes|pcs|costs?|prices"
)
_UNNAMED = re.compile(
    r"(sheet|table|tabelle|feuille?|hoja|blad|foglio|planilha|log|xp|xplog|year|season|arc|)\d*"
)


def read(path: Path, options: Options, progress: Progress | None) -> Reading:
    if options.decimal not in ("", ".", ","):
        raise Misuse(f"{quoted(options.decimal)} is not a decimal mark. Give a point or a comma.")
    name, findings, chosen = one_line(path.name), Findings(), headers.check_roles(options.columns)
    data = _contents(path, name)
    form, tabs = (
        read_workbook(name, data, findings)
        if is_workbook(data)
        else read_text(name, data, options.encoding)
    )
    headers.check_chosen(tabs, chosen)
    tables = _tables(name, tabs, chosen, findings)
    how = [f"{name} is read as {form}.", *(line for table in tables for line in _described(table))]
    numbers, number_spelling = spellings.read_numbers(
        _cells(tables, _number_columns, True), options.decimal
    )
    days, day_spelling = spellings.read_days(_cells(tables, _date_columns), options.day_first)
    for spelling, columns in ((number_spelling, _number_columns), (day_spelling, _date_columns)):
        how += [spelling.how] if spelling.how else []
        findings.questions += [_asked(tables, columns, spelling)] if spelling.doubt else []
    owners = _owners(
        tables, options.hero.strip() and clean_name(options.hero, "hero's name"), findings
    )
    findings.questions += [
        question for table in tables for question in suspects.helper_columns(table)
    ]
    logs, absences = [], dict[tuple[str, str], list[str]]()
    for table, owner in () if findings.questions else zip(tables, owners, strict=True):
        reader = RowReader(table, owner, numbers, days, findings)
        rows = suspects.without_groups(reader.read(progress), findings)
        suspects.mention_undated(rows, findings)
        if order.runs_newest_first(rows):
            rows = order.turned_over(rows)
            how.append(
                f"{_whose(table)}dates run newest first, so the rows are taken from the bottom up."
            )
        order.mention_strays(rows, findings)
        logs.append(order.with_sessions_carried(rows) if "session" in table.layout.roles else rows)
        absences |= reader.absences
    limits.check_rows(name, sum(map(len, logs)))
    first = tables[0].layout
    taken = {role: first.headers[column] for role, column in first.roles.items()}
    return Reading(
        name, how, list(filter(None, first.headers)), taken, order.woven(logs), absences, findings
    )


def _contents(path: Path, name: str) -> bytes:
    try:
        limits.check_size(name, path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(limits.MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        why = (getattr(error, "strerror", None) or str(error)).lower()
        raise FileError(
            "unreadable", f"{one_line(str(path))} cannot be read: {why}. Check the path."
        ) from None
    limits.check_size(name, len(data))
    return data


def _tables(
    name: str, tabs: Sequence[Tab], chosen: dict[str, str], findings: Findings
) -> list[Table]:
    laid_out = [(tab, headers.find_layout(tab, chosen)) for tab in tabs]
    has_log = any(
        layout and not _SUMMARY.fullmatch(match_key(tab.name)) for tab, layout in laid_out
    )
    tables = []
    for tab, layout in laid_out:
        if layout is None:
            findings.notice(
                "tabs", f"The tab {quoted(tab.name)} has no header over amounts, and is left out."
            )
        elif has_log and _SUMMARY.fullmatch(match_key(tab.name)):
            findings.notice(
                "tabs",
                f"The tab {quoted(tab.name)} is left out. If it is a log, give it another name.",
            )
        else:
            tables.append(table_of(tab.name, tab.lines, layout, findings))
    if not tables:
        raise FileError(
            "no-header",
            f"{name} has no header over a column of amounts. Give it a row such as Date, Hero, XP, Note; "
            "or name the column with --column amount=HEADER.",
        )
    return tables


def _number_columns(layout: Layout) -> list[int]:
    return layout.numbers


def _date_columns(layout: Layout) -> list[int]:
    return [layout.roles.get("date", -1)]


def _cells(
    tables: Sequence[Table], columns: Callable[[Layout], list[int]], totals: bool = False
) -> dict[str, None]:
    """Each different cell of these columns, in the order of the file."""
    return {
        line[1][column]: None
        for table in tables
        for column in columns(table.layout)
        for lines in (table.lines, table.totals if totals else ())
        for line in lines
    }


def _asked(
    tables: Sequence[Table], columns: Callable[[Layout], list[int]], spelling: spellings.Spelling
) -> Remark:
    return next(
        Remark(
            table.tab,
            line[0],
            f"the column {table.layout.label(column)} is ambiguous: {spelling.question}",
        )
        for table in tables
        for line in (*table.lines, *(total[:2] for total in table.totals))
        for column in columns(table.layout)
        if line[1][column] == spelling.doubt
    )


def _owners(tables: Sequence[Table], hero: str, findings: Findings) -> list[str]:
    """For each tab, the hero of the rows that name none."""
    owners = []
    for table in tables:
        nameless = not table.layout.heroes and "hero" not in table.layout.roles
        by_tab = nameless and len(tables) > 1 and not _UNNAMED.fullmatch(match_key(table.tab))
        owners.append(table.tab if by_tab else hero)
        if nameless and not owners[-1]:
            ask = "no column names the hero. Say whose log this is with --hero NAME, or give --column hero=HEADER."
            findings.questions.append(Remark(table.tab, table.layout.line, ask))
    return owners


def _whose(table: Table) -> str:
    return f"In {table.tab}, the " if table.tab else "The "


def _described(table: Table) -> Iterator[str]:
    layout = table.layout
    parts = [
        f"{role} is {layout.label(column)}"
        for role, column in sorted(layout.roles.items(), key=lambda r: r[1])
    ]
    grid = (
        f" It is a grid, with columns for {listing(layout.heroes.values(), most=40)}."
        if layout.heroes
        else ""
    )
    grid += (
        f" It is a grid, with columns for {counted(len(layout.sessions), 'game session')}."
        * bool(layout.sessions)
    )
    where = f"row {layout.line}" if layout.line else "missing"
    yield f"{_whose(table)}header is {where}: {listing(parts, most=20)}.{grid}"
    if table.titles:
        yield f"Above it, and not read: {listing(table.titles)}."
    spare = (
        column
        for column in range(len(layout.headers))
        if column not in (*layout.roles.values(), *layout.numbers)
    )
    if unused := [
        layout.label(c)
        for c in spare
        if layout.headers[c] or any(cells[c] for _, cells in table.lines)
    ]:
        yield f"Not read: {listing(unused)}. To use a column, give --column ROLE=HEADER."
