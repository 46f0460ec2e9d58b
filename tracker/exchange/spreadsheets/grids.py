"""Grids: a column for each hero and a line for each game session, or the other way round."""

from collections.abc import Sequence
from statistics import median_low

from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.proposal import Proposal
from tracker.exchange.spreadsheets.records import POINT_ROLES, Column, Role
from tracker.exchange.spreadsheets.spellings import is_number, session_label
from tracker.model.text import match_key

_TIMES = 10
"""How many times larger than the other heroes' awards a hero's may usually be."""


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
        proposal.doubt(column, "is unlike the heroes' columns", Role.IGNORE, Role.GRID)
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
