"""The ledger as a spreadsheet: each entry that moves points or changes a sheet, in story order."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import marks, summary
from tracker.model import amounts, payloads
from tracker.model.arcs import Arc
from tracker.model.entries import Entry
from tracker.model.kinds import STEP_KINDS
from tracker.model.story import Hero
from tracker.model.text import one_line
from tracker.store.chain import PAGE
from tracker.views.audience import DEALINGS

# Only the main pool is under Amount, so that a plain sum of a hero's rows is their balance.
HEADER = (
    "Action",
    "Row",
    "Date",
    "Story date",
    "Arc",
    "Session",
    "Hero",
    "Kind",
    "What",
    "Amount",
    "Balance",
    "Other amount",
    "Other pool",
    "Note",
    "Private",
    "Exceptions",
    "By",
)
# Without the byte order mark, Excel reads the file in the computer's old code page.
FIRST_LINE = "\ufeff" + ",".join(HEADER) + "\r\n"

# A spreadsheet that splits at semicolons begins a cell after each one, whatever the quotes say.
_CELL_START = r"(^|;)"
_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""


@lru_cache(maxsize=4096)
def guarded(value: object) -> str:
    """Text in which no spreadsheet finds a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", one_line(str(value)))


def unguarded(cell: str) -> str:
    return re.sub(_CELL_START + "'" + _FORMULA, r"\1", cell)


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    yield FIRST_LINE
    rows = _Rows(snapshot).of(hero, arc)
    while page := list(islice(rows, PAGE)):
        text = StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(page)
        yield text.getvalue()


class _Rows:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._recorders = {
            action.number: guarded(action.by) for action in snapshot.ledger.actions()
        }
        self._points = lru_cache(maxsize=4096)(amounts.points)
        self._what = lru_cache(maxsize=65_536)(self._describe)

    def of(self, hero: Hero | None, arc: Arc | None) -> Iterator[tuple[object, ...]]:
        main_pool = self._snapshot.rules.main_pool
        balances: dict[int, int] = {}
        entries = self._snapshot.history(hero) if hero else self._snapshot.whole_history()
        for entry in entries:
            if entry.kind not in DEALINGS:
                continue
            main = entry.amount if entry.pool == main_pool else 0
            balances[entry.hero] = balances.get(entry.hero, 0) + main
            if arc is None or entry.arc == arc.id:
                yield self._row(entry, main, balances[entry.hero])

    def _row(self, entry: Entry, main: int, balance: int) -> tuple[object, ...]:
        snapshot = self._snapshot
        session = snapshot.sessions.get(entry.session)
        other = entry.amount - main
        payload = entry.payload if entry.kind in STEP_KINDS else payloads.EMPTY
        return (
            entry.action,
            entry.row,
            guarded(entry.date),
            guarded(entry.story_date),
            guarded(snapshot.arc_title(entry.arc)),
            session.number if session else "",
            guarded(snapshot.hero_name(entry.hero)),
            entry.kind,
            self._what(entry.kind, entry.hero, entry.pool, entry.amount, payload),
            self._points(main),
            self._points(balance),
            self._points(other) if other else "",
            guarded(snapshot.rules.pool_name(entry.pool)) if other else "",
            guarded(entry.note),
            "yes" if entry.private else "",
            guarded("; ".join(marks([entry]))) if entry.waived else "",
            self._recorders.get(entry.action, ""),
        )

    def _describe(self, kind: str, hero: int, pool: str, amount: int, payload: str) -> str:
        entry = Entry(kind=kind, hero=hero, pool=pool, amount=amount, payload=payload)
        return guarded(summary(self._snapshot, [entry]))
