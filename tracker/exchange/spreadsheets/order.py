"""The order in which things happened."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import merge
from operator import itemgetter

from tracker.exchange.spreadsheets.questions import Findings, at
from tracker.exchange.spreadsheets.records import Role, Row, Table
from tracker.exchange.spreadsheets.spellings import session_label
from tracker.model.text import match_key


def runs_newest_first(table: Table, days: Mapping[str, str]) -> bool | None:
    """By the dates, or else by the game sessions' numbers. None if neither tells."""
    hero = table.place(Role.HERO)
    date = table.place(Role.DATE)
    session = table.place(Role.SESSION)
    arc = table.place(Role.ARC)
    lines = [cells for _, cells in table.lines]
    # Each hero's own rows come first, since a log may be sorted by hero.
    trend = (
        _trend((cells[hero], days.get(cells[date], "")) for cells in lines)
        or _trend(("", days.get(cells[date], "")) for cells in lines)
        or _trend((cells[hero] + cells[arc], _sortable(cells[session])) for cells in lines)
        or _trend(("", _sortable(cells[session])) for cells in lines)
    )
    return trend < 0 if trend else None


def _sortable(session: str) -> str:
    number = session_label(session.strip())[0]
    return "" if number is None else f"{number:06}"


def _trend(moments: Iterable[tuple[str, str]]) -> int:
    """How many more steps go forward than back, within each group."""
    latest: dict[str, str] = {}
    trend = 0
    for group, moment in moments:
        if moment:
            before = latest.get(group, moment)
            latest[group] = moment
            if moment != before:
                trend += 1 if moment > before else -1
    return trend


def put_in_order(table: Table, newest_first: bool) -> None:
    """An arc is often written once: at the top of its rows, or else beside its first."""
    arc = table.place(Role.ARC)
    if newest_first:
        if table.lines and table.lines[0][1][arc].strip():
            _fill_down(table, arc)
        table.lines.reverse()
    _fill_down(table, arc)


def _fill_down(table: Table, place: int) -> None:
    above = ""
    for _, cells in table.lines:
        if cells[place].strip():
            above = cells[place]
        else:
            cells[place] = above


def mention_dates(rows: Sequence[Row], findings: Findings) -> None:
    latest: dict[str, Row] = {}
    told = set()
    undated = []
    for row in rows:
        if not row.date:
            undated.append(row)
            continue
        hero = match_key(row.hero)
        before = latest.get(hero, row)
        latest[hero] = row
        if row.date < before.date and row.line not in told:
            told.add(row.line)
            said = (
                f"the date {row.date} is out of order, after {before.date} in row {before.line}. "
                "It is kept as it is."
            )
            findings.notice("dates out of order", at(row.tab, row.line, said))
    if undated and latest:
        said = f"it has no date, and none is guessed. Rows with none: {len(undated):,}."
        findings.notice("dates", at(undated[0].tab, undated[0].line, said))


def woven(tabs: Sequence[list[Row]]) -> list[Row]:
    """Several tabs as one story, by date. Each keeps its own order."""
    if len(tabs) == 1:
        return tabs[0]
    return [row for _, row in merge(*map(_dated, tabs), key=itemgetter(0))]


def _dated(rows: Sequence[Row]) -> Iterator[tuple[str, Row]]:
    day = ""
    for row in rows:
        day = row.date or day
        yield day, row
