"""Reading the ledger as it stood at one action.

Rows never change, so a ledger pinned to an action gives the same answers however many short reads it takes.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlmodel import and_, bindparam, func, or_, select, tuple_

from tracker.model.entries import Action, Entry, Filing
from tracker.model.kinds import Bucket
from tracker.store.chain import PAGE
from tracker.store.save import Save
from tracker.store.tables import ACTIONS, ENTRIES

A, E = ACTIONS.c, ENTRIES.c
_LATER = ENTRIES.alias("later").c


def in_force(table: Any) -> Any:
    """Every reversal names the original entry, so each one flips it, and flips the reversals before it."""
    original = func.coalesce(table.c.reverses, table.c.id)
    later = (_LATER.reverses == original, _LATER.id > table.c.id, _LATER.id <= bindparam("head"))
    return select(func.count()).where(*later).correlate(table).scalar_subquery() % 2 == 0


def stands(table: Any) -> Any:
    return and_(table.c.reverses.is_(None), table.c.id + 0 <= bindparam("head"), in_force(table))


IN_FORCE, STANDS = in_force(ENTRIES), stands(ENTRIES)
_HEAD = ACTIONS.select().order_by(A.number.desc()).limit(1)


class Sum(NamedTuple):
    hero: int
    pool: str
    bucket: str
    amount: int


def _all(connection: Connection, statement: Any, values: dict[str, Any]) -> Sequence[Any]:
    """Plain tuples: wrapping each row once more would slow every long read by a fifth."""
    try:
        return connection.execute(statement, values).cursor.fetchall()
    except sqlite3.OperationalError as error:
        if "decode" not in str(error):
            raise
    # One rotten byte must not hide the rest of a save. The forgiving way is slower, so it is not the first.
    database: Any = connection.connection.driver_connection
    database.text_factory = lambda raw: raw.decode(errors="replace")
    return connection.execute(statement, values).cursor.fetchall()


def head_of(connection: Connection) -> Action | None:
    rows = _all(connection, _HEAD, {})
    return Action._make(rows[0]) if rows else None


def latest(save: Save) -> "Ledger":
    with save.reading() as connection:
        head = head_of(connection)
    if head is None or type(head.last) is not int:
        raise save.fault("damaged-save", "is damaged: its list of actions cannot be read.")
    return Ledger(save, head)


class Ledger:
    def __init__(self, save: Save, head: Action, upto: Filing | None = None) -> None:
        self.save, self.head, self.upto = save, head, upto

    def rows(self, statement: Any, **values: Any) -> Sequence[Any]:
        with self.save.reading() as connection:
            return self.rows_on(connection, statement, **values)

    def rows_on(self, connection: Connection, statement: Any, **values: Any) -> Sequence[Any]:
        return _all(connection, statement, {"head": self.head.last, **values})

    def _entries(self, statement: Any, **values: Any) -> list[Entry]:
        return [
            entry for entry in map(Entry._make, self.rows(statement, **values)) if entry.readable
        ]

    @cached_property
    def _filed(self) -> list[Any]:
        return [tuple_(E.arc, E.session) <= tuple_(*self.upto)] if self.upto else []

    def action(self, number: int) -> Action | None:
        rows = (
            self.rows(ACTIONS.select().where(A.number == number))
            if 0 < number <= self.head.number
            else []
        )
        return Action._make(rows[0]) if rows else None

    def actions_of_kind(self, kind: str) -> list[Action]:
        statement = (
            ACTIONS.select().where(A.kind == kind, A.number <= self.head.number).order_by(A.number)
        )
        return [Action._make(row) for row in self.rows(statement)]

    def actions(self) -> Iterator[Action]:
        return map(Action._make, self._pages(ACTIONS, A.number, 1, self.head.number))

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Every entry, reversed or not, exactly as it is stored."""
        return map(
            Entry._make, self._pages(ENTRIES, E.id, first, self.head.last if last is None else last)
        )

    def standing_between(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        rows = self._pages(
            ENTRIES, E.id, first, self.head.last if last is None else last, STANDS, *self._filed
        )
        return (entry for entry in map(Entry._make, rows) if entry.readable)

    def in_force(self, action: Action, row: int | None = None) -> list[Entry]:
        """What is not reversed of an action, which may itself be an undo."""
        only = [] if row is None else [E.row == row]
        return list(
            map(Entry._make, self._pages(ENTRIES, E.id, action.first, action.last, IN_FORCE, *only))
        )

    def _pages(self, table: Any, key: Any, first: int, last: int, *where: Any) -> Iterator[Any]:
        statement = table.select().where(key.between(bindparam("low"), bindparam("high")), *where)
        statement = statement.order_by(key).limit(PAGE)
        while page := self.rows(statement, low=first, high=last):
            yield from page
            if len(page) < PAGE:
                return
            first = page[-1][0] + 1

    def standing(self, kinds: Collection[str] = (), hero: int | None = None) -> list[Entry]:
        where = [E.kind.in_(kinds)] if kinds else []
        where += [] if hero is None else [E.hero == hero]
        return self._entries(ENTRIES.select().where(*where, STANDS, *self._filed).order_by(E.id))

    def standing_with(self, column: str, values: Collection[int | str], after: int) -> list[Entry]:
        """What stands, from `after` on, and names one of these heroes, arcs, game sessions or pools."""
        found: list[Entry] = []
        # "+ 0" keeps SQLite off the hero's index, from which it would sort every row again for each page.
        named = E.hero + 0 if column == "hero" else E[column]
        for batch in _batches(values):
            found += map(
                Entry._make,
                self._pages(ENTRIES, E.id, after, self.head.last, named.in_(batch), STANDS),
            )
        return found

    def amendments(self, first: int, last: int) -> list[Entry]:
        """The amendments that stand on the entries from `first` to `last`."""
        return sorted(self._entries(ENTRIES.select().where(E.amends.between(first, last), STANDS)))

    def fetch(self, ids: Collection[int]) -> list[Entry]:
        pages = (self._entries(ENTRIES.select().where(E.id.in_(batch))) for batch in _batches(ids))
        return sorted(entry for page in pages for entry in page)

    def corrected_ids(self) -> set[int]:
        """The entries that some reversal or amendment names."""
        lists = (
            self.rows(select(column).where(column.is_not(None)))
            for column in (E.reverses, E.amends)
        )
        return {row[0] for rows in lists for row in rows}

    def last_standing(self) -> Entry | None:
        """Conversions aside: they follow from other entries, and an undo can make them too."""
        found = self._entries(
            ENTRIES.select().where(E.kind != "convert", STANDS).order_by(E.id.desc()).limit(1)
        )
        return found[0] if found else None

    def last_undo(self) -> Action | None:
        """The latest undo that has not been taken back."""
        alive = (
            select(E.id).where(E.id.between(A.first, A.last), IN_FORCE).correlate(ACTIONS).exists()
        )
        statement = ACTIONS.select().where(A.kind == "undo", A.number <= self.head.number, alive)
        rows = self.rows(statement.order_by(A.number.desc()).limit(1))
        return Action._make(rows[0]) if rows else None

    def count(self, kind: str) -> int:
        """How many entries of a kind were ever made."""
        return int(
            self.rows(select(func.count()).where(E.kind == kind, E.id <= self.head.last))[0][0]
        )

    def sums(self, hero: int | None = None) -> list[Sum]:
        """Every balance comes from here. A reversal is filed with what it reverses, so the pair adds up to nothing."""
        groups = (E.hero, E.pool, E.bucket)
        whose = E.hero > 0 if hero is None else E.hero == hero
        statement = select(*groups, func.sum(E.amount)).where(
            whose, E.id + 0 <= self.head.last, *self._filed
        )
        # The sort makes SQLite finish before its first row, so it never waits for the interpreter on the way.
        return [
            _sum(*row) for row in self.rows(statement.group_by(*groups).order_by(E.pool)) if row[1]
        ]

    def sums_by_arc(self, hero: int, pool: str, buckets: Sequence[str]) -> dict[int, int]:
        where = (
            E.hero == hero,
            E.pool == pool,
            E.bucket.in_(buckets),
            E.id + 0 <= self.head.last,
            *self._filed,
        )
        return {
            arc: int(sum_)
            for arc, sum_ in self.rows(
                select(E.arc, func.sum(E.amount)).where(*where).group_by(E.arc)
            )
        }

    def sums_in_arc(
        self, arc: int, heroes: Collection[int], pool: str, buckets: Sequence[str]
    ) -> list[Sum]:
        groups = (E.hero, E.pool, E.bucket)
        where = (E.pool == pool, E.bucket.in_(buckets), E.arc == arc, E.id + 0 <= self.head.last)
        statement = select(*groups, func.sum(E.amount)).where(*where).group_by(*groups)
        pages = (self.rows(statement.where(E.hero.in_(batch))) for batch in _batches(heroes))
        return [_sum(*row) for page in pages for row in page]

    def awards_filed(
        self, heroes: Collection[int], pools: Collection[str], filing: Filing, most: int
    ) -> list[Entry]:
        """The last of the awards that stand under an arc, or under one of its game sessions if that is given."""
        where = [E.pool.in_(pools), E.bucket == Bucket.AWARDED, E.arc == filing.arc]
        where += [E.session == filing.session] if filing.session else []
        found = (
            self.rows(select(E.id).where(E.hero.in_(batch), *where)) for batch in _batches(heroes)
        )
        ids = sorted(row[0] for rows in found for row in rows)[-most:]
        return self._entries(
            ENTRIES.select().where(E.id.in_(ids), E.kind + "" == "award", STANDS).order_by(E.id)
        )

    def strays(self) -> list[tuple[int, int]]:
        """Entries, by id and action, that lie outside every action; actions numbered below 1 have id 0."""
        entries = self.rows(
            select(E.id, E.action).where(or_(E.id < 1, E.id > self.head.last)).limit(1)
        )
        actions = self.rows(select(A.number).where(A.number < 1).limit(1))
        return [(row[0], row[1]) for row in entries] + [(0, row[0]) for row in actions]


def _sum(hero: int, pool: str, bucket: str, amount: int) -> Sum:
    return Sum(hero, pool, bucket, int(amount))


def _batches(values: Collection[Any]) -> Iterator[list[Any]]:
    ordered = sorted(values)
    return (ordered[start : start + PAGE] for start in range(0, len(ordered), PAGE))
