"""Paging through the log by action number, with its filters."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import Session, and_, bindparam, col, func, or_, select
from sqlmodel.sql.expression import Select

from tracker.model.entries import Action, Entry
from tracker.store import bulk
from tracker.store.ledger import ACTION_IN_FORCE, OF_THE_ACTION, Ledger
from tracker.store.standing import IN_FORCE, KNOWN, STANDS, Condition, stands, unindexed
from tracker.store.tables import ActionRow, EntryRow

WINDOW = 10_000
"""Actions searched in one read."""


_Amendment = aliased(EntryRow, name="amendment")


class Text(NamedTuple):
    """Finds the entries whose words match, and all those of these heroes and arcs."""

    matches: Callable[[str], bool]
    matches_facts: Callable[[str, str], bool]
    heroes: Collection[int]
    arcs: Collection[int]


class Filter(NamedTuple):
    hero: int | None = None
    arc: int | None = None
    text: Text | None = None
    audit: bool = False


class Found(NamedTuple):
    action: Action
    entries: list[Entry]
    """The first of those that pass the filter."""
    stands: bool
    whole: bool
    """Whether none of it is reversed."""


class Search:
    def __init__(self, ledger: Ledger, only: Filter) -> None:
        self.ledger = ledger
        self.only = only
        self._where = _conditions(only)

    def actions(self, start: int, step: int, limit: int, each: int) -> Iterator[Found]:
        """Up to `limit` actions from `start`, with `each` entries. A `step` of -1 goes back."""
        head = self.ledger.head
        actions = self._actions(step)
        entries = self._entries(1)
        with self._reading() as session:
            while limit > 0 and 0 < start <= head.number:
                end = min(start + step * (WINDOW - 1), head.number)
                low, high = sorted((start, end))
                rows = bulk.read(session, actions, head=head.last, low=low, high=high, most=limit)
                for *columns, in_force, partly_reversed in rows:
                    action = Action._make(columns)
                    first = self._read(session, entries, action.first, action.last, each)
                    yield Found(
                        action=action,
                        entries=[entry for entry, _ in first],
                        stands=bool(in_force),
                        whole=not partly_reversed,
                    )
                limit -= len(rows)
                start += step * WINDOW

    def entries(self, low: int, high: int, step: int, limit: int) -> list[tuple[Entry, bool]]:
        """Up to `limit` entries between two ids, from either end, and whether each is in force."""
        with self._reading() as session:
            return self._read(session, self._entries(step), low, high, limit)

    def _read(
        self,
        session: Session,
        entries: Select[EntryRow, bool],
        low: int,
        high: int,
        most: int,
    ) -> list[tuple[Entry, bool]]:
        head = self.ledger.head.last
        rows = bulk.read(session, entries, head=head, low=low, high=high, most=most)
        return [(Entry._make(columns), bool(in_force)) for *columns, in_force in rows]

    def _actions(self, step: int) -> Select[ActionRow, bool, bool]:
        number = col(ActionRow.number)
        passes = select(EntryRow.id).where(OF_THE_ACTION, *self._where).correlate(ActionRow)
        partly_reversed = (
            select(EntryRow.id)
            .where(col(EntryRow.reverses).between(ActionRow.first, ActionRow.last), KNOWN)
            .group_by(col(EntryRow.reverses))
            .having(func.count() % 2 == 1)
            .correlate(ActionRow)
        )
        return (
            select(ActionRow, ACTION_IN_FORCE, partly_reversed.exists())
            .where(number.between(bindparam("low"), bindparam("high")), passes.exists())
            .order_by(number if step > 0 else number.desc())
            .limit(bindparam("most"))
        )

    def _entries(self, step: int) -> Select[EntryRow, bool]:
        key = col(EntryRow.id)
        return (
            select(EntryRow, IN_FORCE)
            .where(key.between(bindparam("low"), bindparam("high")), *self._where)
            .order_by(key if step > 0 else key.desc())
            .limit(bindparam("most"))
        )

    @contextmanager
    def _reading(self) -> Iterator[Session]:
        with self.ledger.save.reading() as session:
            if text := self.only.text:
                database = bulk.database_of(session)
                database.create_function("matches", 1, text.matches, deterministic=True)
                database.create_function("matches_facts", 2, text.matches_facts, deterministic=True)
            yield session


def _conditions(only: Filter) -> list[Condition]:
    """None of them uses an index, so that SQLite stays on each action's own rows."""
    asked = []
    if only.hero is not None:
        asked.append(unindexed(EntryRow.hero) == only.hero)
    if only.text:
        asked.append(_has_text(only.text))
    where = []
    if asked:
        # An entry is also found by what an amendment made of it.
        amended = select(EntryRow.amends).where(col(EntryRow.amends).is_not(None), *asked, STANDS)
        where.append(or_(and_(*asked), unindexed(EntryRow.id).in_(amended.correlate(None))))
    if only.arc is not None:
        arc = unindexed(EntryRow.arc) if only.audit else _as_amended(EntryRow.arc, _Amendment.arc)
        where.append(arc == only.arc)
    if not only.audit:
        where += [col(EntryRow.amends).is_(None), STANDS]
        if only.hero is not None:
            where.append(_as_amended(EntryRow.hero, _Amendment.hero) == only.hero)
    return where


def _has_text(text: Text) -> Condition:
    written = (EntryRow.note, EntryRow.story_date, EntryRow.reason)
    return or_(
        col(EntryRow.hero).in_(text.heroes),
        col(EntryRow.arc).in_(text.arcs),
        *(and_(column != "", func.matches(column)) for column in written),
        func.matches_facts(EntryRow.kind, EntryRow.payload),
    )


def _as_amended(column: int, of_amendment: int) -> ColumnElement[int]:
    """An entry's hero or arc today: the last entry of an amendment always has the new one."""
    last = (
        select(of_amendment)
        .where(_Amendment.amends == EntryRow.id, stands(_Amendment))
        .order_by(col(_Amendment.id).desc())
        .limit(1)
        .correlate(EntryRow)
    )
    return func.coalesce(last.scalar_subquery(), column)
