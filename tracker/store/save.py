"""Opening a save, its transactions, and what to say when the file cannot be used."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, create_engine, insert

from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError
from tracker.store import locations
from tracker.store.chain import PAGE
from tracker.store.tables import ACTIONS, APPLICATION_ID, ENTRIES, FORMAT, TRIGGERS

WAIT = 30.0
"""Seconds to wait for another writer. Sixteen at once on a slow disk need this long."""
LOST = ("no-save", "empty-save", "not-a-save", "damaged-save")
"""The faults that a restore mends."""


class Save:
    """Every transaction has its own connection, so a failed commit can never ride along with the next one."""

    def __init__(self, path: Path, wait: float = WAIT) -> None:
        self.path, self.wait = path, wait
        self._engine = create_engine("sqlite://", creator=self.connect, poolclass=NullPool)
        self._will_be: Path | None = None
        """For a save in the making, the name that it is to take."""

    def connect(self) -> sqlite3.Connection:
        if self.path.is_dir():
            raise self.fault("not-a-save", "is a folder, not a campaign.")
        if not self.path.is_file():
            raise self.fault("no-save", "is missing. If it was moved, open it where it is now.")
        # Read-write even to read: after a crash, only a writable connection can roll the journal back.
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        database = sqlite3.connect(address, uri=True, timeout=self.wait, isolation_level=None)
        try:
            if self._will_be is None:
                self._check_header(database)
        except BaseException:
            database.close()
            raise
        return database

    def _check_header(self, database: sqlite3.Connection) -> None:
        marks = ("application_id", "user_version", "page_size")
        mark, version, page = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in marks)
        if not (size := self.path.stat().st_size):
            raise self.fault("empty-save", "is empty.")
        if mark != APPLICATION_ID or version < 1:
            raise self.fault("not-a-save", "is not a campaign.")
        if version > FORMAT:
            advice = f"and this tracker reads up to format {FORMAT}. Upgrade tracker to open it; the file is untouched."
            raise FileError("newer-save", f"{self.path} has format {version}, {advice}")
        if size % page:
            raise self.fault("damaged-save", "is cut off.")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Each statement is its own short read, and so holds no writer up."""
        with self.translate_errors(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        self.check_writable()
        with self.translate_errors(), self._engine.connect() as connection, connection.begin():
            for setting in (
                "foreign_keys=ON",
                "recursive_triggers=ON",
                "synchronous=EXTRA",
                "cache_size=-262144",
            ):
                connection.exec_driver_sql(f"PRAGMA {setting}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def check_writable(self) -> None:
        with self.translate_errors():
            # The mode is asked too, because an administrator may write anything.
            if self.path.is_file() and not (
                self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)
            ):
                raise self.fault("read-only", _READ_ONLY)

    @contextmanager
    def translate_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            name = getattr(cause, "sqlite_errorname", "")
            found = (
                fault for start, fault in _FAULTS.items() if name.startswith(f"SQLITE_{start}")
            )
            raise self.fault(
                *next(found, ("damaged-save", f"is damaged or cut off ({cause})."))
            ) from None
        except OSError as error:
            raise self.fault(
                "unusable-save", f"cannot be used: {error.strerror}. Nothing was written."
            ) from None

    def fault(self, code: str, what: str) -> FileError:
        advice = locations.backup_advice(self.path, restoring=code in LOST)
        return FileError(code, f"{self._will_be or self.path} {what}{advice}")

    def copy_to(self, copy: Path, lasting: bool = True) -> None:
        """SQLite's own backup, in one step: it restarts at every write if it takes several."""
        with self.translate_errors():
            source, target = self.connect(), sqlite3.connect(copy)
            try:
                target.execute(f"PRAGMA synchronous={'FULL' if lasting else 'OFF'}")
                source.execute("BEGIN")
                # Takes the read lock first: the backup call would wait for it for ever.
                source.execute("SELECT count(*) FROM sqlite_master").fetchall()
                source.backup(target)
            finally:
                source.close()
                target.close()


_READ_ONLY = (
    "is read-only, so nothing was written. It can still be viewed; to change it, make it writable."
)
_FAULTS = {
    "BUSY": (
        "locked",
        "is locked by another program, and nothing was written. Close that one, or try again.",
    ),
    "FULL": (
        "disk-full",
        "cannot be written: the disk is full. Nothing was written; free some space.",
    ),
    "READONLY_DBMOVED": (
        "no-save",
        "was moved or replaced just now, and nothing was written. Try again.",
    ),
    "READONLY": ("read-only", _READ_ONLY),
    "NOTADB": ("not-a-save", "is not a campaign."),
    "CANTOPEN": (
        "unusable-save",
        "cannot be opened. Check that it and its folder allow reading and writing.",
    ),
    "IOERR": ("disk-error", "cannot be used: the disk is full or failing. Nothing was written."),
}


def append(connection: Connection, actions: Iterable[Action], entries: Iterable[Entry]) -> None:
    for table, rows in ((ACTIONS, actions), (ENTRIES, entries)):
        # The records are already in column order, which spares a dictionary for each row.
        statement, remaining = str(insert(table).compile(connection)), iter(rows)
        page: list[Any]
        while page := list(islice(remaining, PAGE)):
            connection.exec_driver_sql(statement, page)


@contextmanager
def creating(path: Path, actions: Iterable[Action], entries: Iterable[Entry]) -> Iterator[Save]:
    """Makes a save under another name, for the caller to check. It takes its own name only when that is done."""
    locations.check_free(path)
    with Save(path).translate_errors(), locations.scratch(path) as draft:
        blank = Save(draft)
        blank._will_be = path
        with blank.writing() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version={FORMAT}")
            SQLModel.metadata.create_all(connection, [ACTIONS, ENTRIES], checkfirst=False)
            for trigger in TRIGGERS:
                connection.exec_driver_sql(trigger)
            append(connection, actions, entries)
        yield Save(draft)
        locations.place(draft, path)
