"""Finding the table in each tab: its header, its lines, and whose they are."""

import re
from collections.abc import Sequence

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.columns import (
    ONLY_TEXT,
    assign_roles,
    label,
    places_called,
)
from tracker.exchange.spreadsheets.contents import Contents
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.header_line import find_header, headers_at, top_lines
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Answer,
    Unclear,
    at,
    has_role,
    leave_out,
    means,
)
from tracker.exchange.spreadsheets.reading import Reading
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Column,
    Effect,
    Role,
    Spreadsheet,
    Tab,
    Table,
)
from tracker.exchange.spreadsheets.spellings import is_number
from tracker.model.errors import Field, FileError, Misuse
from tracker.model.text import listing, match_key, quoted, suggest

_SUMMARY = re.compile(
    r"(party|xp)?(summary|totals?|overview|balances?|dashboard|roster|template)"
    r"|party|characters|heroes|pcs|costs?|prices|inventory"
)
_UNNAMED = re.compile(
    r"(sheet|table|tabelle|feuille?|hoja|blad|foglio|planilha|log|xp|xplog|year|season|arc|session|)"
    r"\d*"
)
_LOG = "log"
_MERGED = "merged cells"
_HIDDEN = "hidden rows"


def find_tables(file: Spreadsheet, context: Context) -> list[Table]:
    for name in file.hidden_tabs:
        context.findings.notice("tabs", f"The tab {quoted(name)} is hidden, and is left out.")
    headed = [(tab, find_header(tab, context)) for tab in file.tabs]
    logs = [tab for tab, line in headed if line is not None and not _is_aside(tab, context)]
    tables = []
    for tab, line in headed:
        if line is None:
            said = f"The tab {quoted(tab.name)} has no header over amounts, and is left out."
            context.findings.notice("tabs", said)
        elif (logs or context.glossary.says(tab.name, IGNORE)) and _is_aside(tab, context):
            context.findings.notice("tabs", f"The tab {quoted(tab.name)} is left out.")
        else:
            tables.append(table_under(tab, line, context))
    if not tables:
        raise FileError(
            "no-header",
            f"{file.name} has no column of amounts. A log has a header such as "
            "Date, Hero, XP, Note, with numbers under XP.",
        )
    for table in tables:
        if len(tables) > 1 and not _UNNAMED.fullmatch(match_key(table.tab.name)):
            table.owners = [table.tab.name]
        assign_roles(table, context)
    for table in tables:
        _check_tab(table, tables, context)
        _settle_owners(table, context)
        _settle_merged(table, context)
        _read_titles(table, context)
    return tables


def check_columns(file: Spreadsheet, given: Reading) -> None:
    """Every column that the GM names must be there."""
    tops = [cells for tab in file.tabs for _, cells in top_lines(tab)] if given.columns else []
    for name, role in given.columns.items():
        if not any(places_called(name, role, cells) for cells in tops):
            widest = max(tops, key=lambda cells: sum(map(bool, cells)), default=[])
            hint = suggest(name, filter(None, widest))
            raise Misuse(f"No column is called {quoted(name)}.{hint}")


def _is_aside(tab: Tab, context: Context) -> bool:
    if meaning := context.glossary.meaning(tab.name):
        return match_key(meaning) == IGNORE
    words = set(known.words_of(tab.name))
    is_other = bool(words) and words <= known.OTHER_THINGS
    is_summary = bool(_SUMMARY.fullmatch(match_key(tab.name)))
    return (is_other or is_summary) and not context.is_hero(tab.name)


def table_under(tab: Tab, header_line: int, context: Context) -> Table:
    header_line, headers = headers_at(tab, header_line)
    header = tab.lines[header_line - 1] if header_line else None
    width = len(headers)
    hidden = _hidden_lines(tab, context)
    lines = []
    for number, cells in enumerate(tab.lines[header_line:], header_line + 1):
        if not "".join(cells).strip() or number in hidden:
            continue
        if cells == header:
            context.findings.notice("left out", at(tab.name, number, "the header again, left out."))
        elif len(cells) > width and "".join(cells[width:]).strip():
            unclear = Unclear(
                "it has more cells than the header. "
                "Put quotation marks around any cell that holds the separator."
            )
            context.findings.questions.append(unclear.question(tab.name, number))
        elif len(cells) == width:
            lines.append((number, [*cells, ""]))
        else:
            lines.append((number, cells[:width] + [""] * max(1, width + 1 - len(cells))))
    columns = [Column(place, text) for place, text in enumerate(headers)]
    return Table(tab=tab, header_line=header_line, columns=columns, lines=lines)


def _hidden_lines(tab: Tab, context: Context) -> set[int]:
    """Mentions them, and gives those that are to be left out."""
    stop = len(tab.lines) + 1
    numbers = (n for span in tab.hidden_lines for n in range(span.start, min(span.stop, stop)))
    hidden = [number for number in numbers if number > 0 and any(tab.lines[number - 1])]
    if not hidden:
        return set()
    left_out = context.glossary.says(_HIDDEN, IGNORE)
    fate = "are left out" if left_out else "are imported like the rest"
    where = f" of {tab.name}" if tab.name else ""
    context.findings.notice("hidden", f"The hidden rows{where} {fate}: {listing(hidden)}.")
    return set(hidden) if left_out else set()


def _check_tab(table: Table, tables: Sequence[Table], context: Context) -> None:
    """Among several tabs, one that is unlike the others may be no log at all."""
    name = table.tab.name
    if len(tables) == 1 or context.glossary.meaning(name) or context.is_hero(name):
        return
    if table.having(Role.HERO) or table.is_grid:
        if not table.having(Role.DATE, Role.SESSION, Role.ARC, Role.NOTE, Role.WANT):
            answers = [leave_out(name), means(name, _LOG, "it is a log")]
            said = "this tab may only sum up the others. Is it a log?"
            context.findings.ask(name, table.header_line, said, answers)
    elif table.owners and sum(_shape(other) == _shape(table) for other in tables) == 1:
        answers = [means(name, name, f"it is the log of a hero called {name}"), leave_out(name)]
        said = "this tab is unlike the others. Is it a hero's log?"
        context.findings.ask(name, table.header_line, said, answers)


def _shape(table: Table) -> set[str]:
    return {match_key(column.header) for column in table.having(*POINT_ROLES)}


def _settle_owners(table: Table, context: Context) -> None:
    names_heroes = bool(table.having(Role.HERO)) or table.is_grid
    if names_heroes or not table.owners:
        table.owners = context.reading.heroes
    is_open = any(column.role is None for column in table.columns)
    if not table.having(*POINT_ROLES, Role.WANT) and not is_open:
        answers = [
            it for total in table.having(Role.BALANCE) for it in has_role(total, Role.AMOUNT)
        ]
        answers.append(Answer(Field.COLUMN, "name the column", "HEADER", Role.AMOUNT.value))
        said = "no column holds awards or spends. Which one has the points?"
        context.findings.ask(table.tab.name, table.header_line or 1, said, answers)
    texts = [
        column
        for column in table.columns
        if column.why_left_out == ONLY_TEXT and Contents(table, column).could_be_names
    ]
    if names_heroes or table.owners or is_open:
        return
    heroes = [hero.name for hero in context.snapshot.heroes.values()]
    answers = [
        Answer(Field.COLUMN, f"{label(column)} names the hero", column.name, Role.HERO.value)
        for column in texts[:2]
    ]
    if len(heroes) == 1:
        answers.append(Answer(Field.HERO, f"it is {heroes[0]}'s", value=heroes[0]))
    answers.append(Answer(Field.HERO, "name the hero, or several", placeholder="NAME"))
    said = "no column names the hero. Whose log is this?"
    context.findings.ask(table.tab.name, table.header_line or 1, said, answers)


def _settle_merged(table: Table, context: Context) -> None:
    places = {column.place for column in table.having(*POINT_ROLES)}
    lines = dict(table.lines) if table.tab.merged_numbers else {}
    merged = [(n, place) for n, place in table.tab.merged_numbers if n in lines and place in places]
    if not merged or context.glossary.says(_MERGED, "each"):
        return
    if context.glossary.says(_MERGED, "once"):
        for number, place in merged:
            lines[number][place] = ""
        return
    number, place = merged[0]
    answers = [
        means(_MERGED, "each", "it counts in each"),
        means(_MERGED, "once", "it counts once"),
    ]
    said = f"{quoted(lines[number][place])} is merged over several cells. How does it count?"
    context.findings.ask(table.tab.name, number, said, answers)


def _read_titles(table: Table, context: Context) -> None:
    """What is above the header is only a title, unless it gives starting points."""
    titles = []
    for number, cells in top_lines(table.tab):
        if number >= table.header_line:
            break
        if not _read_opening(table, number, cells, context):
            titles.append(quoted(", ".join(filter(None, cells))))
    if titles:
        context.findings.how.append(f"Above the header, and left out: {listing(titles)}.")


def _read_opening(table: Table, number: int, cells: list[str], context: Context) -> bool:
    """Whether this line above the header is booked, or asked about."""
    text = next(filter(None, cells), "")
    words = set(known.words_of(text))
    figures = [cell for cell in cells if is_number(cell)] or re.findall(r"\d[\d.,]*$", text)
    points = table.having(Role.AMOUNT, Role.AWARDED)
    if not (words & known.OPENING and figures and points) or words & (
        known.OTHER_THINGS | known.DATE
    ):
        return False
    if context.glossary.says(text, IGNORE):
        return False
    if not context.glossary.says(text, Effect.AWARD):
        answers = [means(text, Effect.AWARD, "it is a first award"), leave_out(text)]
        said = f"{quoted(text)}, above the header, may be points to start with. Is it?"
        context.findings.ask(table.tab.name, number, said, answers)
        return True
    opening = [""] * (len(table.columns) + 1)
    for column in points if table.is_grid else points[:1]:
        own = cells[column.place] if len(figures) > 1 and column.place < len(cells) else figures[0]
        opening[column.place] = own
    table.lines.insert(0, (number, opening))
    return True
