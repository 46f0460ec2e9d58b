"""Paging through the log by action number, with its filters."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlmodel import and_, bindparam, case, func, literal, or_, select

from tracker.model.entries import Action, Entry
from tracker.store.ledger import IN_FORCE, STANDS, A, E, Ledger, stands
from tracker.store.tables import ACTIONS, ENTRIES

WINDOW = 10_000
"""Actions searched in one read."""


class Text(NamedTuple):
    """What a search finds: entries that `matches` by kind, payload or note, and all those of these heroes and arcs."""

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


def _present_hero() -> Any:
    """An entry's hero once amended: the last entry of an amendment is always that hero's."""
    later = ENTRIES.alias("amendment")
    last = (
        select(later.c.hero)
        .where(later.c.amends == E.id, stands(later))
        .order_by(later.c.id.desc())
        .limit(1)
    )
    return func.coalesce(last.correlate(ENTRIES).scalar_subquery(), E.hero)


class Search:
    def __init__(self, ledger: Ledger, only: Filter) -> None:
        self.ledger, self.only = ledger, only
        # "+ 0" keeps SQLite on the action's own rows, and off the hero's index.
        asked = [] if only.hero is None else [E.hero + 0 == only.hero]
        if text := only.text:
            words = (
                and_(column != "", func.matches(column))
                for column in (E.note, E.story_date, E.reason)
            )
            asked.append(
                or_(
                    E.hero.in_(text.heroes),
                    E.arc.in_(text.arcs),
                    *words,
                    func.matches_facts(E.kind, E.payload),
                )
            )
        # An entry is also found by what an amendment made of it.
        amended = select(E.amends).where(E.amends.is_not(None), *asked, STANDS).correlate(None)
        self._where = [or_(and_(*asked), (E.id + 0).in_(amended))] if asked else []
        self._where += [] if only.arc is None else [E.arc + 0 == only.arc]
        self._where += [] if only.audit else [E.amends.is_(None), STANDS]
        self._where += [] if only.audit or only.hero is None else [_present_hero() == only.hero]

    def actions(self, start: int, step: int, limit: int, each: int) -> Iterator[Found]:
        """Up to `limit` actions from number `start`, forward or (with a `step` of -1) back, with `each` entries."""
        own = E.id.between(A.first, A.last)
        passes = select(E.id).where(own, *self._where).correlate(ACTIONS).exists()
        alive = select(E.id).where(own, IN_FORCE).correlate(ACTIONS).exists()
        reversed_ = select(E.id).where(
            E.reverses.between(A.first, A.last), E.id + 0 <= bindparam("head")
        )
        odd = (
            reversed_.group_by(E.reverses).having(func.count() % 2 == 1).correlate(ACTIONS).exists()
        )
        statement = ACTIONS.select().add_columns(alive, case((odd, literal(0)), else_=1))
        statement = statement.where(A.number.between(bindparam("low"), bindparam("high")), passes)
        statement = statement.order_by(A.number if step > 0 else A.number.desc()).limit(
            bindparam("most")
        )
        entries = self._entries(1)
        with self.ledger.save.reading() as connection:
            self._teach(connection)
            while limit > 0 and 0 < start <= self.ledger.head.number:
                low, high = sorted(
                    (start, min(start + step * (WINDOW - 1), self.ledger.head.number))
                )
                for row in self.ledger.rows_on(
                    connection, statement, low=low, high=high, most=limit
                ):
                    action = Action._make(row[:-2])
                    first = self.ledger.rows_on(
                        connection, entries, low=action.first, high=action.last, most=each
                    )
                    yield Found(
                        action,
                        [Entry._make(entry[:-1]) for entry in first],
                        bool(row[-2]),
                        bool(row[-1]),
                    )
                    limit -= 1
                start += step * WINDOW

    def entries(self, low: int, high: int, step: int, limit: int) -> list[tuple[Entry, bool]]:
        """Up to `limit` entries between two ids, from either end, each with whether it is in force."""
        with self.ledger.save.reading() as connection:
            self._teach(connection)
            rows = self.ledger.rows_on(
                connection, self._entries(step), low=low, high=high, most=limit
            )
        return [(Entry._make(row[:-1]), bool(row[-1])) for row in rows]

    def _entries(self, step: int) -> Any:
        between = E.id.between(bindparam("low"), bindparam("high"))
        statement = ENTRIES.select().add_columns(IN_FORCE).where(between, *self._where)
        return statement.order_by(E.id if step > 0 else E.id.desc()).limit(bindparam("most"))

    def _teach(self, connection: Connection) -> None:
        if text := self.only.text:
            database: Any = connection.connection.driver_connection
            database.create_function("matches", 1, text.matches, deterministic=True)
            database.create_function("matches_facts", 2, text.matches_facts, deterministic=True)
