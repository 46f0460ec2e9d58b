"""Finding a tab's header."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from tracker.exchange.spreadsheets import limits
from tracker.exchange.spreadsheets import vocabulary as known
from tracker.exchange.spreadsheets.columns import (
    chosen_roles,
)
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.headers import heading_of
from tracker.exchange.spreadsheets.records import (
    POINT_ROLES,
    Line,
    Role,
    Tab,
)
from tracker.exchange.spreadsheets.spellings import is_day, is_number, session_label
from tracker.model.text import joined, match_key, one_line

_TITLE_LINES = 60
_SAMPLE = 200
_LONGEST_HEADER = 200
_UNDER_A_NAME = known.UNITS | known.AWARDED | known.SPENT | known.BALANCE | known.RUNNING


def _filled(tab: Tab) -> Iterator[Line]:
    return ((number, cells) for number, cells in enumerate(tab.lines, 1) if any(cells))


def top_lines(tab: Tab) -> Iterator[Line]:
    for number, cells in islice(_filled(tab), _TITLE_LINES):
        yield number, _as_headers(cells)


def _as_headers(cells: Sequence[str]) -> list[str]:
    return [one_line(cell[:_LONGEST_HEADER]) for cell in cells[: limits.MOST_COLUMNS]]


def find_header(tab: Tab, context: Context) -> int | None:
    """The line near the top that names the most columns. 0 is no header, and None no amounts."""
    last_number = {
        place: number
        for number, cells in islice(_filled(tab), _TITLE_LINES + _SAMPLE)
        for place, cell in enumerate(cells[: limits.MOST_COLUMNS])
        if cell and is_number(cell)
    }
    scores = {}
    for number, cells in top_lines(tab):
        numeric = {place for place, last in last_number.items() if last > number}
        scores[number] = _header_score(cells, numeric, context)
    best = max(scores, key=lambda number: scores[number], default=0)
    if best and scores[best] > 0:
        return best
    return 0 if last_number and not tab.name else None


def _header_score(cells: Sequence[str], numeric: set[int], context: Context) -> float:
    """A title such as "Arc:, Cold Start" can pass for the top of a grid, so a log wins a tie."""
    chosen = chosen_roles(cells, context)
    named = {match_key(name) for name in context.reading.columns}
    roles: dict[Role, None] = {}
    unknown = 0
    data = 0
    numbered = 0
    for place, cell in enumerate(cells):
        if not cell:
            continue
        role = chosen.get(place) if match_key(cell) in named else None
        heading = heading_of(cell, context)
        is_understood = not (is_number(cell) or (heading.rest and place in numeric))
        if role or (heading.role and is_understood):
            roles[role or heading.role or Role.IGNORE] = None
        elif session_label(cell)[0] is not None and Role.HERO in roles:
            numbered += 1
        elif is_number(cell) or is_day(cell):
            data += 1
        elif place in numeric and not heading.is_other:
            unknown += 1
    has_points = any(role in roles for role in (*POINT_ROLES, Role.WANT, Role.GRID, Role.BALANCE))
    if not (has_points or numbered or unknown):
        return 0
    return len(roles) + min(unknown + numbered, 2) * 0.9 - data * 2


def headers_at(tab: Tab, line: int) -> tuple[int, list[str]]:
    """The header's last line, and its cells. It may have a name over each "Earned" and "Spent"."""
    if not line:
        return 0, _as_headers([""] * max(map(len, tab.lines)))
    for last in (line, line + 1):
        if 1 < last <= len(tab.lines):
            upper = _as_headers(tab.lines[last - 2])
            lower = _as_headers(tab.lines[last - 1])
            if _repeats_a_word(lower) and sum(map(bool, upper)) > 1:
                return last, list(_stacked(upper, lower))
    return line, _as_headers(tab.lines[line - 1])


def _is_for_points(cell: str) -> bool:
    return bool(known.words_of(cell)) and _UNDER_A_NAME.issuperset(known.words_of(cell))


def _repeats_a_word(cells: Sequence[str]) -> bool:
    words = [match_key(cell) for cell in cells if _is_for_points(cell) and cell[0].isalpha()]
    return len(set(words)) < len(words) and not any(map(is_number, cells))


def _stacked(upper: Sequence[str], lower: Sequence[str]) -> Iterator[str]:
    name = ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        name = above or (name if _is_for_points(below) else "")
        yield joined(" ", name, below)
