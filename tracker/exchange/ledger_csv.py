"""The ledger as a spreadsheet: one row for each entry that moves points or changes a sheet."""

import csv
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import chain, islice

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import marks, summary
from tracker.exchange.history import DEALINGS, standing
from tracker.model import amounts
from tracker.model.entries import BLANK
from tracker.model.kinds import STEP_KINDS
from tracker.model.story import Arc, Hero
from tracker.model.text import one_line
from tracker.store.chain import PAGE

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
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    # Without the mark, Excel reads the file in the computer's old code page.
    yield "\ufeff"
    rows = chain([HEADER], _rows(snapshot, hero, arc))
    while page := list(islice(rows, PAGE)):
        csv.writer(text := StringIO()).writerows(page)
        yield text.getvalue()


@lru_cache(maxsize=4096)
def _text(value: object) -> str:
    """A cell that no spreadsheet takes for a formula."""
    text = one_line(str(value))
    return "'" + text if text.startswith(_FORMULA_SIGNS) else text


def _rows(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[tuple[object, ...]]:
    rules, balances = snapshot.rules, dict[int, int]()
    actions, action = snapshot.ledger.actions(), None
    plain, arc_title = lru_cache(4096)(amounts.plain), lru_cache(4096)(snapshot.arc_title)

    @lru_cache(maxsize=65_536)
    def what(kind: str, whose: int, pool: str, amount: int, payload: str) -> str:
        return _text(
            summary(
                snapshot,
                [BLANK._replace(kind=kind, hero=whose, pool=pool, amount=amount, payload=payload)],
            )
        )

    for entry in standing(snapshot):
        if entry.kind not in DEALINGS or (hero and entry.hero != hero.id):
            continue
        main = entry.amount if entry.pool == rules.main_pool else 0
        balance = balances[entry.hero] = balances.get(entry.hero, 0) + main
        if arc and entry.arc != arc.id:
            continue
        while not action or action.number < entry.action:
            if (action := next(actions, None)) is None:
                break
        session = snapshot.sessions.get(entry.session)
        other = (
            (plain(entry.amount), _text(rules.pool_name(entry.pool)))
            if entry.amount != main
            else ("", "")
        )
        yield (
            entry.action,
            entry.row,
            _text(entry.date),
            _text(entry.story_date),
            _text(arc_title(entry.arc)),
            session.number if session else "",
            _text(snapshot.hero_name(entry.hero)),
            entry.kind,
            what(
                entry.kind,
                entry.hero,
                entry.pool,
                entry.amount,
                entry.payload if entry.kind in STEP_KINDS else "{}",
            ),
            plain(main),
            plain(balance),
            *other,
            _text(entry.note),
            "yes" if entry.private else "",
            _text("; ".join(marks([entry]))) if entry.waived else "",
            _text(action.by) if action else "",
        )
