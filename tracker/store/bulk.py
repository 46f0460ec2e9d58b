"""The bulk path: rows as plain tuples, for verify, import, export, mirrors and long histories.

Model objects cost several times as much. The statements are still written on the models.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, cast

from sqlalchemy import Connection, Executable, Table
from sqlmodel import Session, insert

from tracker.model.entries import Action, Entry
from tracker.store.chain import PAGE
from tracker.store.tables import ACTIONS, ENTRIES, FORMAT


def forgiving_text(raw: bytes) -> str:
    """One rotten byte must not hide the rest of a save."""
    return raw.decode(errors="replace")


def database_of(session: Session) -> sqlite3.Connection:
    return cast(sqlite3.Connection, session.connection().connection.driver_connection)


def read(session: Session, statement: Executable, **values: int) -> Sequence[tuple[Any, ...]]:
    database = database_of(session)
    # SQLite's own decoding is much quicker, and fails only in a damaged save.
    database.text_factory = str
    try:
        return _fetch(session.connection(), statement, values)
    except sqlite3.OperationalError as error:
        if "decode" not in str(error):
            raise
    finally:
        database.text_factory = forgiving_text
    return _fetch(session.connection(), statement, values)


def _fetch(
    connection: Connection, statement: Executable, values: dict[str, int]
) -> Sequence[tuple[Any, ...]]:
    with connection.execute(statement, values) as result:
        return cast(sqlite3.Cursor, result.cursor).fetchall()


def mark_format(session: Session) -> None:
    """The whole migration from format 1. It is undone with the write, if that fails."""
    session.connection().exec_driver_sql(f"PRAGMA user_version={FORMAT}")


def append(session: Session, actions: Iterable[Action], entries: Iterable[Entry]) -> None:
    mark_format(session)
    _insert(session.connection(), ACTIONS, actions)
    _insert(session.connection(), ENTRIES, entries)


@contextmanager
def indexed_afterwards(session: Session) -> Iterator[None]:
    """For a write that outnumbers the ledger: sorting once is quicker than inserting in order."""
    connection = session.connection()
    indexes = sorted(ENTRIES.indexes, key=lambda index: str(index.name))
    for index in indexes:
        index.drop(connection, checkfirst=True)
    yield
    for index in indexes:
        index.create(connection)


def _insert(connection: Connection, table: Table, rows: Iterable[tuple[object, ...]]) -> None:
    statement = str(insert(table).compile(connection))
    # The records are already in column order. SQLite binds a plain tuple a third sooner.
    remaining = (row[:] for row in rows)
    while page := list(islice(remaining, PAGE)):
        connection.exec_driver_sql(statement, page)
