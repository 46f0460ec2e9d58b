"""Grids: a column for each hero and a line for each game session, or the other way round."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median_low

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.proposal import Proposal
from tracker.exchange.spreadsheets.records import POINT_ROLES, Column, Role, Table
from tracker.exchange.spreadsheets.spellings import (
    ABSENT_WORDS,
    is_number,
    rough_amount,
    session_label,
)
from tracker.model.text import match_key

_TIMES = 10
"""How many times larger than the other heroes' awards a hero's may usually be."""
_SAMPLE = 200
_MAY_BE = (Role.GRID, Role.AMOUNT, Role.AWARDED, Role.SPENT)
_UNLIKE_A_NAME = re.compile(r"(\w{3}ed|^[A-Z].* [a-z]+)$")
"""As "Burned" and "Table favour" are."""
UNKNOWN_NAME = "holds numbers under a name that no hero has"


def find_grid(proposal: Proposal) -> None:
    _find_counter(proposal)
    if proposal.table.having(Role.HERO):
        _find_sessions(proposal)
    else:
        _find_heroes(proposal)


def may_be_a_surname(proposal: Proposal, column: Column) -> bool:
    """As in "Tom Gold". Beside a column for Tom, that is his money."""
    rest = match_key(proposal.heading(column).rest)
    heroes = {match_key(other.hero) for other in proposal.table.columns}
    return proposal.table.is_grid and rest not in heroes and column.header.istitle()


def _find_counter(proposal: Proposal) -> None:
    """A column headed "#", or a grid's empty corner, counts game sessions or rows."""
    table = proposal.table
    first = next((column for column in table.columns if proposal.contents(column).cells), None)
    for column in proposal.open_columns():
        words = set(known.words_of(column.header))
        is_headed = bool(words) and words <= known.COUNTERS
        is_corner = column is first and not words and table.header_line > 0
        if not (is_headed or (is_corner and _counts(proposal.contents(column).cells))):
            continue
        is_a_log = table.having(*POINT_ROLES) or table.having(Role.HERO)
        if table.having(Role.SESSION) or (is_a_log and "week" not in words):
            column.leave_out("it counts the rows")
        else:
            column.role = Role.SESSION


def _counts(cells: Sequence[str]) -> bool:
    labels = (session_label(cell.strip())[0] for cell in cells)
    numbers = [number for number in labels if number is not None]
    return bool(numbers) and sorted(numbers) in (numbers, numbers[::-1])


def _find_sessions(proposal: Proposal) -> None:
    if proposal.table.having(*POINT_ROLES):
        return
    for column in proposal.open_columns():
        heading = proposal.heading(column)
        name = heading.rest if heading.role else column.header
        if session_label(name)[0] is not None:
            column.role = Role.AMOUNT
            column.session = name


def _find_heroes(proposal: Proposal) -> None:
    table = proposal.table
    chosen = table.having(Role.GRID)
    named = [column for column in proposal.open_columns() if _may_be_a_hero(proposal, column)]
    is_known = any(proposal.context.is_hero(proposal.heading(it).rest) for it in named)
    if not (chosen or is_known or _is_plainly_a_grid(proposal, named)):
        return
    for column in table.having(*POINT_ROLES):
        if proposal.contents(column).cells and not proposal.context.reading.heroes:
            proposal.doubt(column, "holds points, and names no hero", Role.IGNORE, Role.GRID)
    for column in table.having(Role.BALANCE):
        column.leave_out("it is a sum across the heroes")
    for column in _unlike_the_rest(proposal, [*chosen, *named]):
        named.remove(column)
        proposal.doubt(column, "is unlike the heroes' columns", Role.IGNORE, *_MAY_BE)
    for column in _strangers(proposal, [*chosen, *named]):
        named.remove(column)
        proposal.doubt(column, UNKNOWN_NAME, *_MAY_BE)
    for column in (*chosen, *named):
        heading = proposal.heading(column)
        is_whole = heading.is_other or not heading.rest
        has_own_role = heading.role in (*POINT_ROLES, Role.BALANCE) and not is_whole
        column.hero = column.name if is_whole else heading.rest
        column.role = heading.role if has_own_role else Role.AMOUNT


def _may_be_a_hero(proposal: Proposal, column: Column) -> bool:
    heading = proposal.heading(column)
    if not heading.rest or heading.is_other or column.place in proposal.doubts:
        return False
    is_no_name = (known.OPENING | {"party", "group"}).issuperset(known.words_of(heading.rest))
    if is_no_name or is_number(heading.rest):
        return False
    return proposal.context.is_hero(heading.rest) or proposal.contents(column).has_numbers


def _is_plainly_a_grid(proposal: Proposal, named: Sequence[Column]) -> bool:
    """Columns of numbers under unknown words, and nothing that a log would have."""
    table = proposal.table
    headings = [proposal.heading(column) for column in named]
    names = {match_key(heading.rest) for heading in headings}
    is_bare = any(heading.role is None for heading in headings)
    are_several = len(names) > 1 or (len(named) > 1 and is_bare)
    has_names = any(
        proposal.contents(column).could_be_names
        for column in proposal.open_columns()
        if not proposal.heading(column).is_other
    )
    is_a_log = proposal.has_owner or has_names or table.having(*POINT_ROLES, Role.TYPE)
    return are_several and not is_a_log and bool(table.having(Role.SESSION, Role.DATE, Role.ARC))


def _unlike_the_rest(proposal: Proposal, heroes: Sequence[Column]) -> list[Column]:
    """Those that stand apart from the others, or whose numbers are of another size."""
    bare = [column for column in heroes if proposal.heading(column).role is None]
    sizes = {column.place: proposal.contents(column).usual_size for column in bare}
    usual = median_low(sizes.values() or [1])
    places = {column.place for column in (*heroes, *proposal.open_columns())}
    unlike = []
    for column in bare:
        if column.role is Role.GRID or proposal.context.is_hero(column.header):
            continue
        stands_apart = len(bare) > 2 and places.isdisjoint((column.place - 1, column.place + 1))
        if stands_apart or not usual / _TIMES <= sizes[column.place] <= usual * _TIMES:
            unlike.append(column)
    return unlike


def _strangers(proposal: Proposal, columns: Sequence[Column]) -> list[Column]:
    """Those that may not be heroes': "Won" and "Wren" are both only words."""
    table = proposal.table
    names = {column.place: match_key(proposal.heading(column).rest) for column in columns}
    odd = {names[it.place] for it in columns if _UNLIKE_A_NAME.search(proposal.heading(it).rest)}
    heroes = _awarded_alike(table, names) - odd
    for column in columns:
        if column.role is Role.GRID or proposal.context.is_hero(proposal.heading(column).rest):
            heroes.add(names[column.place])
    if not (heroes or odd or _is_like_a_log(table, columns)):
        return []
    return [
        column
        for column in columns
        if names[column.place] not in heroes and not _marks_an_absence(table, column)
    ]


def _marks_an_absence(table: Table, column: Column) -> bool:
    return any(cell.strip().lower() in ABSENT_WORDS for cell in table.texts(column))


def _is_like_a_log(table: Table, columns: Sequence[Column]) -> bool:
    """A grid has one line for each game session, with several heroes on it."""
    lines = [cells for _, cells in table.lines[:_SAMPLE]]
    labels = table.having(Role.SESSION, Role.DATE)
    written = (tuple(cells[it.place].strip() for it in labels) for cells in lines)
    occasions = list(filter(any, written))
    has_company = any(
        sum(bool(rough_amount(cells[it.place])) for it in columns) > 1 for cells in lines
    )
    return len(set(occasions)) < len(occasions) or not has_company


def _awarded_alike(table: Table, names: Mapping[int, str]) -> set[str]:
    """The names that have the same number as another on a third of their lines, as a party has."""
    filled: Counter[int] = Counter()
    shared: Counter[int] = Counter()
    for _, cells in table.lines[:_SAMPLE]:
        figures = {it: figure for it in names if (figure := rough_amount(cells[it]))}
        awards = {(figure, names[place]) for place, figure in figures.items()}
        holders = Counter(figure for figure, _ in awards)
        filled.update(figures.keys())
        shared.update(place for place, figure in figures.items() if holders[figure] > 1)
    return {names[place] for place, count in shared.items() if count * 3 >= filled[place]}
