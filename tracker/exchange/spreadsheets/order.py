"""The order in which rows happened."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

from tracker.exchange.spreadsheets.records import Findings, Row, remark
from tracker.model.text import match_key


def runs_newest_first(rows: Sequence[Row]) -> bool:
    """By each hero's own rows where they tell, since a log may be sorted by hero."""
    trend = sum(1 if row.date > before.date else -1 for before, row in _changes_of_day(rows))
    days = [row.date for row in rows if row.date] if not trend else []
    return (trend or sum((later > day) - (later < day) for day, later in pairwise(days))) < 0


def turned_over(rows: Sequence[Row]) -> list[Row]:
    """The rows of one line keep their order."""
    lines = [list(run) for _, run in groupby(rows, attrgetter("line"))]
    return [row for line in reversed(lines) for row in line]


def mention_strays(rows: Sequence[Row], findings: Findings) -> None:
    told = set()
    for before, row in _changes_of_day(rows):
        if row.date < before.date and row.line not in told:
            told.add(row.line)
            said = f"the date {row.date} is out of order, after {before.date} in row {before.line}. It is kept as it is."
            findings.notice("dates out of order", remark(row, said))


def _changes_of_day(rows: Sequence[Row]) -> Iterator[tuple[Row, Row]]:
    latest: dict[str, Row] = {}
    for row in rows:
        if row.date:
            before = latest.get(hero := match_key(row.hero))
            latest[hero] = row
            if before and before.date != row.date:
                yield before, row


def with_sessions_carried(rows: list[Row]) -> list[Row]:
    """What happens between game sessions belongs to the one before."""
    for place in range(1, len(rows)):
        row, before = rows[place], rows[place - 1]
        if before.session and not row.session and row.arc == before.arc:
            rows[place] = row._replace(session=before.session)
    return rows


def woven(tabs: Sequence[list[Row]]) -> list[Row]:
    """Several tabs as one story, by date. Each keeps its own order."""
    return (
        tabs[0]
        if len(tabs) == 1
        else [row for _, row in merge(*map(_dated, tabs), key=itemgetter(0))]
    )


def _dated(rows: Sequence[Row]) -> Iterator[tuple[str, Row]]:
    day = ""
    for row in rows:
        yield (day := row.date or day), row
