"""The ledger as a spreadsheet: each entry that moves points or changes a sheet, in story order."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from itertools import islice

from pydantic import Field

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import marks, steps_phrase, summary
from tracker.model import amounts, payloads
from tracker.model.arcs import Arc
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.holdings import Item, item_from
from tracker.model.kinds import POINT_KINDS, STEP_KINDS, Bucket, EntryKind, Status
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
    "Session title",
    "Details",
)
# Without the byte order mark, Excel reads the file in the computer's old code page.
FIRST_LINE = "\ufeff" + ",".join(HEADER) + "\r\n"

# A spreadsheet that splits at semicolons begins a cell after each one, whatever the quotes say.
_CELL_START = r"(^|;)"
_FORMULA = r"""(?=[\s"']*[=+\-@＝＋－＠])"""


BUCKETS = {
    EntryKind.START.value: Bucket.STARTING,
    EntryKind.AWARD.value: Bucket.AWARDED,
    EntryKind.ADJUST.value: Bucket.AWARDED,
    EntryKind.CONVERT.value: Bucket.CONVERTED,
}
"""Where the amounts of each kind of entry usually count. All others are spent."""


class HeroDetails(payloads.Payload):
    player: str = ""
    status: Status = Status.ACTIVE
    ranks: dict[str, int] = Field(default_factory=dict)
    pooled: bool = False
    fields: dict[str, str] = Field(default_factory=dict)


class Details(payloads.Payload):
    """The last column: what an import needs, besides the other columns, to make the entry again."""

    pool: str | None = None
    """None for the main pool. A gift has an empty one."""
    refunds: bool = False
    """Whether an adjustment gives back points that were spent."""
    step: payloads.Step | None = None
    in_catalogue: bool = False
    """Whether the campaign added the step's item to its catalogue."""
    waived: str = ""
    reason: str = ""
    hero: HeroDetails | None = None
    """On each hero's first row."""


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
        self._step = lru_cache(maxsize=65_536)(lambda entry: steps_phrase(snapshot, [entry]))
        self._details = lru_cache(maxsize=65_536)(self._details_of)
        self._added_items = {it.id for it in snapshot.campaign_items if isinstance(it, Item)}
        self._introduced: set[int] = set()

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
        # A hero with no such entry has the one that brought them in, so that no one is lost.
        party = [hero.id] if hero else self._snapshot.heroes
        unlisted = [] if arc else [key for key in party if key not in balances]
        for entry in self._snapshot.settled(self._snapshot.ledger.fetch(unlisted)):
            yield self._row(entry, 0, 0)

    def _row(self, entry: Entry, main: int, balance: int) -> tuple[object, ...]:
        snapshot = self._snapshot
        session = snapshot.sessions.get(entry.session)
        other = entry.amount - main
        payload = payloads.EMPTY if entry.kind in POINT_KINDS else entry.payload
        newcomer = 0 if entry.hero in self._introduced else entry.hero
        self._introduced.add(entry.hero)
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
            guarded(session.title) if session else "",
            self._details(
                entry.kind, entry.pool, entry.bucket, entry.waived, entry.reason, payload, newcomer
            ),
        )

    def _details_of(
        self, kind: str, pool: str, bucket: str, waived: str, reason: str, payload: str, hero: int
    ) -> str:
        snapshot = self._snapshot
        step = None
        if kind in STEP_KINDS:
            step = payloads.Step.read(payload)
            name = snapshot.rules.name(item_from(step))
            step = step.model_copy(update={"name": name, "returns": 0})
        details = Details(
            pool=None if pool == snapshot.rules.main_pool else pool,
            refunds=kind == EntryKind.ADJUST and bucket == Bucket.SPENT,
            step=step,
            in_catalogue=step is not None and step.item in self._added_items,
            waived=waived,
            reason=reason,
            hero=_hero_details(snapshot.heroes[hero]) if hero in snapshot.heroes else None,
        )
        return "" if details == Details() else guarded(details.stored())

    def _describe(self, kind: str, hero: int, pool: str, amount: int, payload: str) -> str:
        if kind in STEP_KINDS:
            step = Entry(kind=kind, pool=pool, amount=amount, payload=payload)
            return guarded(f"{self._snapshot.hero_name(hero)} {self._step(step)}")
        entry = Entry(kind=kind, hero=hero, pool=pool, amount=amount, payload=payload)
        return guarded(summary(self._snapshot, [entry]))


def _hero_details(hero: Hero) -> HeroDetails:
    return HeroDetails(
        player=hero.player,
        status=hero.status,
        ranks=dict(hero.ranks),
        pooled=hero.pooled,
        fields=dict(hero.fields),
    )
