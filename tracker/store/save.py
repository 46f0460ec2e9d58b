"""Opening a save, and its transactions."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from sqlalchemy import NullPool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel, create_engine

from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError
from tracker.store import bulk, connections, locations
from tracker.store.chain import PAGE
from tracker.store.faults import LOST, READ_ONLY, fault_of
from tracker.store.files import scratch
from tracker.store.tables import APPLICATION_ID, FORMAT, TRIGGERS, ActionRow, EntryRow

WAIT = 30.0
"""Seconds to wait for another writer. Sixteen at once on a slow disk need this long."""
ORDINARY = 100
"""An action with more entries than this is appended by the bulk path."""
_FOR_WRITING = (
    "PRAGMA foreign_keys=ON",
    "PRAGMA recursive_triggers=ON",
    "PRAGMA synchronous=EXTRA",
    "PRAGMA cache_size=-262144",
    "BEGIN IMMEDIATE",
)


class Save:
    """Each transaction has its own connection, so a failed commit never rides with the next."""

    def __init__(self, path: Path, wait: float = WAIT) -> None:
        self.path = path
        self.wait = wait
        self._engine = create_engine("sqlite://", creator=self.connect, poolclass=NullPool)

    def connect(self) -> sqlite3.Connection:
        if self.path.is_dir():
            raise self.fault("not-a-save", "is a folder, not a campaign.")
        if not self.path.is_file():
            raise self.fault("no-save", "is missing. If it was moved, open it where it is now.")
        database = connections.connect(self.path, self.wait)
        database.text_factory = bulk.forgiving_text
        try:
            self._check_header(database)
        except BaseException:
            database.close()
            raise
        return database

    def _check_header(self, database: sqlite3.Connection) -> None:
        (mark,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        size = self.path.stat().st_size
        if not size:
            raise self.fault("empty-save", "is empty.")
        if mark != APPLICATION_ID or version < 1:
            raise self.fault("not-a-save", "is not a campaign.")
        if version > FORMAT:
            raise self.fault(
                "newer-save",
                f"has format {version}, and this tracker reads up to format {FORMAT}."
                " Upgrade tracker to open it; the file is untouched.",
            )
        if size % page_size:
            raise self.fault("damaged-save", "is cut off.")

    def format(self) -> int:
        with self.translate_errors(), closing(self.connect()) as database:
            return int(database.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Each statement is its own short read, and so holds no writer up."""
        with self.translate_errors(), Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        self.check_writable()
        with self.translate_errors(), Session(self._engine) as session, session.begin():
            for statement in _FOR_WRITING:
                session.connection().exec_driver_sql(statement)
            yield session

    @contextmanager
    def alone(self) -> Iterator[sqlite3.Connection]:
        """A connection that keeps all others out, for writing over the whole file."""
        self.check_writable()
        with self.translate_errors(), closing(self.connect()) as database:
            database.execute("PRAGMA synchronous=EXTRA")
            database.execute("BEGIN EXCLUSIVE")
            database.execute("PRAGMA locking_mode=EXCLUSIVE")
            database.execute("COMMIT")
            yield database

    def check_writable(self) -> None:
        with self.translate_errors():
            if not self.path.is_file():
                return
            # The mode is asked too, because an administrator may write anything.
            if not (self.path.stat().st_mode & 0o222 and os.access(self.path, os.W_OK)):
                raise self.fault(*READ_ONLY)

    @contextmanager
    def translate_errors(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self.fault(*fault_of(error.orig)) from None
        except sqlite3.Error as error:
            raise self.fault(*fault_of(error)) from None
        except UnicodeDecodeError:  # SQLite's own message quotes a rotten schema
            raise self.fault("damaged-save", "is damaged: its tables cannot be read.") from None
        except OSError as error:
            what = f"cannot be used: {error.strerror}. Nothing was written."
            raise self.fault("unusable-save", what) from None

    def fault(self, code: str, what: str) -> FileError:
        if code not in LOST:
            return FileError(code, f"{self.path} {what}")
        # Advice opens the copies, and the modules that do so are built on this one.
        from tracker.store import copies

        advice, remedies = copies.advice(self.path)
        return FileError(code, f"{self.path} {what}{advice}", *remedies)

    def copy_to(self, copy: Path, lasting: bool = True) -> None:
        """SQLite's own backup, in one step: it restarts at every write if it takes several."""
        with self.held_still() as source, Copy(copy).translate_errors():
            copy.touch()
            with closing(connections.connect(copy)) as target:
                target.execute(f"PRAGMA synchronous={'FULL' if lasting else 'OFF'}")
                source.backup(target)

    @contextmanager
    def held_still(self) -> Iterator[sqlite3.Connection]:
        """A connection that has the read lock, for which a backup would wait for ever."""
        with self.translate_errors(), closing(self.connect()) as database:
            database.execute("BEGIN")
            database.execute("SELECT count(*) FROM sqlite_master").fetchall()
            yield database


class Copy(Save):
    """A file that is not being played. What is wrong with it is said with no advice to restore."""

    def fault(self, code: str, what: str) -> FileError:
        return FileError(code, f"{self.path} {what}")


class _Blank(Save):
    """A save in the making, which goes by the name that it is to take."""

    def __init__(self, path: Path, will_be: Path) -> None:
        super().__init__(path)
        self._will_be = will_be

    def _check_header(self, database: sqlite3.Connection) -> None:
        """It has none yet."""

    def fault(self, code: str, what: str) -> FileError:
        return FileError(code, f"{self._will_be} {what}")


def append(session: Session, action: Action, entries: Sequence[Entry]) -> None:
    if len(entries) > ORDINARY:
        is_most = len(entries) > max(PAGE, action.first)
        with bulk.indexed_afterwards(session) if is_most else nullcontext():
            bulk.append(session, [action], entries)
        return
    bulk.mark_format(session)
    session.add(ActionRow(**action._asdict()))
    # The entries' foreign key needs their action to be there.
    session.flush()
    session.add_all(EntryRow(**entry._asdict()) for entry in entries)
    session.flush()


@contextmanager
def creating(path: Path, actions: Iterable[Action], entries: Iterable[Entry]) -> Iterator[Save]:
    """Makes a save under another name for the caller to check, and then gives it its own."""
    locations.check_free(path)
    with Copy(path).translate_errors(), scratch(path) as draft:
        with _Blank(draft, will_be=path).writing() as session:
            connection = session.connection()
            connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            SQLModel.metadata.create_all(connection, checkfirst=False)
            for trigger in TRIGGERS:
                connection.exec_driver_sql(trigger)
            bulk.append(session, actions, entries)
        yield Copy(draft)
        locations.place(draft, path)
