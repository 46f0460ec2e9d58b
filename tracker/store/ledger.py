"""Reading the ledger as it stood at one action.

Rows never change, so a ledger pinned to an action gives the same answers however many short
reads it takes.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from sqlmodel import Session, and_, bindparam, case, col, func, or_, select
from sqlmodel.sql.expression import Select, SelectOfScalar

from tracker.model.entries import Action, Entry, Filing
from tracker.model.kinds import STEP_KINDS, ActionKind, Bucket, EntryKind
from tracker.store import bulk
from tracker.store.chain import PAGE
from tracker.store.save import Save
from tracker.store.standing import IN_FORCE, KNOWN, STANDS, Condition, unindexed
from tracker.store.tables import ActionRow, EntryRow

T = TypeVar("T")
Columns = TypeVarTuple("Columns")
Key = TypeVar("Key", int, str, int | str)

OF_THE_ACTION = col(EntryRow.id).between(ActionRow.first, ActionRow.last)
ACTION_IN_FORCE = select(EntryRow.id).where(OF_THE_ACTION, IN_FORCE).correlate(ActionRow).exists()
_WITH_EVERY_ARC = 200
"""Heroes to a read, where each has a row for every arc."""
_LATEST_FIRST = select(ActionRow).order_by(col(ActionRow.number).desc())


class Sum(NamedTuple):
    hero: int
    pool: str
    bucket: str
    amount: int


class UpTo(NamedTuple):
    """A point in the story: some arcs whole, and some game sessions of one more."""

    arcs: Collection[int]
    arc: int
    sessions: Collection[int]


def head_of(session: Session) -> Action | None:
    row = session.exec(_LATEST_FIRST.limit(1)).first()
    return row.as_action() if row else None


def latest(save: Save) -> "Ledger":
    with save.reading() as session:
        head = head_of(session)
    if head is None or type(head.last) is not int:
        raise save.fault("damaged-save", "is damaged: its list of actions cannot be read.")
    return Ledger(save, head)


class Ledger:
    def __init__(self, save: Save, head: Action, upto: UpTo | None = None) -> None:
        self.save = save
        self.head = head
        self.upto = upto
        """Where its sums stop."""

    # Actions.
    def action(self, number: int) -> Action | None:
        if not 0 < number <= self.head.number:
            return None
        with self.save.reading() as session:
            row = session.get(ActionRow, number)
            return row.as_action() if row else None

    def holds(self, action: Action) -> bool:
        """Whether this ledger has that action, and so, by the chain, all that came before it."""
        own = self.head if action.number == self.head.number else self.action(action.number)
        return own is not None and own.hash == action.hash

    def actions_of_kind(self, kind: str) -> list[Action]:
        statement = select(ActionRow).where(
            ActionRow.kind == kind, ActionRow.number <= self.head.number
        )
        return [row.as_action() for row in self._read(statement.order_by(col(ActionRow.number)))]

    def has_action_about(self, about: str) -> bool:
        statement = select(ActionRow.number).where(
            ActionRow.about == about, ActionRow.number <= self.head.number
        )
        return bool(self._read(statement.limit(1)))

    def actions(self, first: int = 1) -> Iterator[Action]:
        rows = self._pages(select(ActionRow), ActionRow.number, first, self.head.number)
        return map(Action._make, rows)

    def last_undo(self) -> Action | None:
        """The latest undo that has not been taken back."""
        statement = _LATEST_FIRST.where(
            ActionRow.kind == ActionKind.UNDO, ActionRow.number <= self.head.number, ACTION_IN_FORCE
        )
        rows = self._read(statement.limit(1))
        return rows[0].as_action() if rows else None

    # Entries.
    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Every entry, reversed or not, exactly as it is stored."""
        return self._between(first, last)

    def standing_between(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        entries = self._between(first, last, STANDS)
        return (entry for entry in entries if entry.readable)

    def in_force(self, action: Action, row: int | None = None) -> list[Entry]:
        """What is not reversed of an action, which may itself be an undo."""
        where = [IN_FORCE]
        if row is not None:
            where.append(col(EntryRow.row) == row)
        return list(self._between(action.first, action.last, *where))

    def standing(self, kinds: Collection[str] = (), hero: int | None = None) -> list[Entry]:
        statement = select(EntryRow)
        if kinds:
            statement = statement.where(col(EntryRow.kind).in_(kinds))
        if hero is not None:
            statement = statement.where(EntryRow.hero == hero)
        return self._many(statement.where(STANDS).order_by(col(EntryRow.id)))

    def spending_under(
        self, arc: int, heroes: Collection[int], pools: Collection[str]
    ) -> list[Entry]:
        """What stands under an arc and is not earnings. Naming the pools lets the index find it."""
        statement = select(EntryRow).where(
            col(EntryRow.pool).in_(["", *pools]),
            col(EntryRow.bucket).in_(["", Bucket.SPENT]),
            EntryRow.arc == arc,
        )
        found: list[Entry] = []
        for batch in _batches(heroes):
            found += self._many(statement.where(col(EntryRow.hero).in_(batch), STANDS))
        return sorted(found)

    def ids_by_filing(self, arc: int | None = None) -> dict[Filing, list[int]]:
        """Of every hero's entries, standing or not, where each was first filed."""
        statement = (
            select(EntryRow.arc, EntryRow.session, func.group_concat(EntryRow.id))
            .where(EntryRow.hero > 0, KNOWN)
            .group_by(col(EntryRow.arc), col(EntryRow.session))
        )
        if arc is not None:
            statement = statement.where(EntryRow.arc == arc)
        return {
            Filing(filed_arc, session): list(map(int, ids.split(",")))
            for filed_arc, session, ids in self._read_rows(statement)
        }

    def standing_in_order(self, ids: Iterable[int]) -> Iterator[Entry]:
        """Those of these entries that stand, in the order given."""
        remaining = iter(ids)
        while page := list(islice(remaining, PAGE)):
            statement = select(EntryRow).where(col(EntryRow.id).in_(page), STANDS)
            found = {entry.id: entry for entry in self._many(statement)}
            yield from (found[key] for key in page if key in found)

    def last_steps(self) -> dict[str, list[int]]:
        """By payload, the heroes for whom it is the last step of its item that stands."""
        payload = col(EntryRow.payload)
        item = case((func.json_valid(payload), func.json_extract(payload, "$.item")))
        lasts = (
            select(func.max(EntryRow.id))
            .where(col(EntryRow.kind).in_(STEP_KINDS), STANDS)
            .group_by(col(EntryRow.hero), item)
        )
        statement = (
            select(payload, func.group_concat(EntryRow.hero))
            .where(
                col(EntryRow.id).in_(lasts.correlate(None)), func.typeof(EntryRow.hero) == "integer"
            )
            .group_by(payload)
        )
        with self.save.reading() as session:
            rows = bulk.read(session, statement, head=self.head.last)
        return {stored: list(map(int, heroes.split(","))) for stored, heroes in rows}

    def standing_with(self, column: str, values: Collection[int | str], after: int) -> list[Entry]:
        """What stands from `after` on, and names one of these heroes, arcs, sessions or pools."""
        # From the hero's index, SQLite would sort every row again for each page.
        named = unindexed(EntryRow.hero) if column == "hero" else col(getattr(EntryRow, column))
        found: list[Entry] = []
        for batch in _batches(values):
            found += self._between(after, None, named.in_(batch), STANDS)
        return found

    def amendments(self, first: int, last: int) -> list[Entry]:
        """The amendments that stand on the entries from `first` to `last`."""
        statement = select(EntryRow).where(col(EntryRow.amends).between(first, last), STANDS)
        return sorted(self._many(statement))

    def fetch(self, ids: Collection[int]) -> list[Entry]:
        found: list[Entry] = []
        for batch in _batches(ids):
            found += self._many(select(EntryRow).where(col(EntryRow.id).in_(batch)))
        return sorted(found)

    def corrected_ids(self) -> set[int]:
        """The entries that some reversal or amendment names."""
        found: set[int] = set()
        for column in (col(EntryRow.reverses), col(EntryRow.amends)):
            named = self._read(select(column).where(column.is_not(None)))
            found.update(entry for entry in named if entry is not None)
        return found

    def last_standing(self) -> Entry | None:
        """Players' actions aside; and conversions, which follow from other entries."""
        about = col(ActionRow.about)
        player = case((func.json_valid(about), func.json_extract(about, "$.player")))
        players = select(ActionRow.number).where(ActionRow.number == EntryRow.action, player > 0)
        statement = select(EntryRow).where(
            EntryRow.kind != EntryKind.CONVERT, STANDS, ~players.correlate(EntryRow).exists()
        )
        found = self._few(statement.order_by(col(EntryRow.id).desc()).limit(1))
        return found[0] if found else None

    def count(self, kind: str) -> int:
        """How many entries of a kind were ever made."""
        statement = select(func.count()).where(EntryRow.kind == kind, EntryRow.id <= self.head.last)
        return self._read(statement)[0]

    def awards_filed(
        self, heroes: Collection[int], pools: Collection[str], filing: Filing, most: int
    ) -> list[Entry]:
        """The last awards and their amendments under an arc, or under one of its game sessions."""
        awarded = select(EntryRow.id).where(
            col(EntryRow.pool).in_(pools),
            EntryRow.bucket == Bucket.AWARDED,
            EntryRow.arc == filing.arc,
        )
        if filing.session:
            awarded = awarded.where(EntryRow.session == filing.session)
        ids: list[int] = []
        for batch in _batches(heroes):
            ids += self._read(awarded.where(col(EntryRow.hero).in_(batch)))
        statement = select(EntryRow).where(col(EntryRow.id).in_(sorted(ids)[-most:]), STANDS)
        found = self._many(statement.order_by(col(EntryRow.id)))
        return [entry for entry in found if entry.kind in (EntryKind.AWARD, EntryKind.AMEND)]

    def strays(self) -> list[tuple[int, int]]:
        """Entries, by id and action, outside every action. An action below 1 is given id 0."""
        outside = or_(EntryRow.id < 1, EntryRow.id > self.head.last)
        entries = self._read_rows(select(EntryRow.id, EntryRow.action).where(outside).limit(1))
        actions = self._read(select(ActionRow.number).where(ActionRow.number < 1).limit(1))
        return [*entries, *((0, number) for number in actions)]

    # Sums. A reversal is filed with what it reverses, so the pair adds up to nothing.
    def sums(self, hero: int | None = None) -> list[Sum]:
        """Every balance comes from here."""
        whose = col(EntryRow.hero) > 0 if hero is None else col(EntryRow.hero) == hero
        return [total for total in self._sums(whose, *self._filed) if total.pool]

    def sums_in_arc(
        self, arc: int, heroes: Collection[int], pool: str, buckets: Sequence[str]
    ) -> list[Sum]:
        found: list[Sum] = []
        for batch in _batches(heroes):
            found += self._sums(
                col(EntryRow.hero).in_(batch),
                col(EntryRow.pool) == pool,
                col(EntryRow.bucket).in_(buckets),
                col(EntryRow.arc) == arc,
            )
        return found

    def sums_by_arc(
        self, heroes: Collection[int], pool: str, buckets: Sequence[str]
    ) -> dict[int, dict[int, int]]:
        """By hero, then by arc."""
        found: dict[int, dict[int, int]] = {hero: {} for hero in heroes}
        statement = (
            select(EntryRow.hero, EntryRow.arc, func.sum(EntryRow.amount))
            .where(EntryRow.pool == pool, col(EntryRow.bucket).in_(buckets), KNOWN, *self._filed)
            # In the order of the index, which spares a sort.
            .group_by(col(EntryRow.hero), col(EntryRow.bucket), col(EntryRow.arc))
        )
        # Heroes have the same few arcs and amounts, so each of those numbers is kept once.
        shared = cache(lambda number: number)
        for batch in _batches(heroes, _WITH_EVERY_ARC):
            with self.save.reading() as session:
                of_batch = statement.where(col(EntryRow.hero).in_(batch))
                rows = bulk.read(session, of_batch, head=self.head.last)
            for hero, arc, amount in rows:
                by_arc = found[hero]
                by_arc[shared(arc)] = shared(by_arc.get(arc, 0) + int(amount))
        return found

    def _sums(self, *where: Condition) -> list[Sum]:
        statement = (
            select(EntryRow.hero, EntryRow.pool, EntryRow.bucket, func.sum(EntryRow.amount))
            .where(*where, KNOWN)
            .group_by(col(EntryRow.hero), col(EntryRow.pool), col(EntryRow.bucket))
        )
        return [
            Sum(hero=hero, pool=pool, bucket=bucket, amount=int(amount))
            for hero, pool, bucket, amount in self._read_rows(statement)
        ]

    @cached_property
    def _filed(self) -> list[Condition]:
        if self.upto is None:
            return []
        arc = col(EntryRow.arc)
        in_last_arc = and_(arc == self.upto.arc, col(EntryRow.session).in_(self.upto.sessions))
        return [or_(arc.in_(self.upto.arcs), in_last_arc)]

    # Small reads go through the session.
    def _read(self, statement: SelectOfScalar[T]) -> Sequence[T]:
        with self.save.reading() as session:
            return session.exec(statement, params={"head": self.head.last}).all()

    def _read_rows(self, statement: Select[*Columns]) -> Sequence[tuple[*Columns]]:
        with self.save.reading() as session:
            return session.exec(statement, params={"head": self.head.last}).all()

    def _few(self, statement: SelectOfScalar[EntryRow]) -> list[Entry]:
        entries = (row.as_entry() for row in self._read(statement))
        return [entry for entry in entries if entry.readable]

    # Reads that grow with the campaign take the bulk path.
    def _many(self, statement: SelectOfScalar[EntryRow]) -> list[Entry]:
        with self.save.reading() as session:
            rows = bulk.read(session, statement, head=self.head.last)
        return [entry for entry in map(Entry._make, rows) if entry.readable]

    def _between(self, first: int, last: int | None, *where: Condition) -> Iterator[Entry]:
        if last is None:
            last = self.head.last
        rows = self._pages(select(EntryRow).where(*where), EntryRow.id, first, last)
        return map(Entry._make, rows)

    def _pages(
        self, statement: SelectOfScalar[T], key: int, first: int, last: int
    ) -> Iterator[tuple[Any, ...]]:
        """One short read for each page. The key is the table's first column."""
        in_range = col(key).between(bindparam("low"), bindparam("high"))
        statement = statement.where(in_range).order_by(col(key)).limit(PAGE)
        while True:
            with self.save.reading() as session:
                page = bulk.read(session, statement, head=self.head.last, low=first, high=last)
            yield from page
            if len(page) < PAGE:
                return
            first = page[-1][0] + 1


def _batches(values: Collection[Key], size: int = PAGE) -> Iterator[list[Key]]:
    ordered = sorted(values)
    for start in range(0, len(ordered), size):
        yield ordered[start : start + size]
