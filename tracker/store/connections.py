"""SQLite connections whose wait for a lock can be cancelled."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import Event
from typing import Any, Self, TypeVar
from urllib.parse import quote

from tracker.model.errors import Refusal

T = TypeVar("T")

_TURN = 0.1
"""Seconds that SQLite waits at a time. Nothing can interrupt it, not even ctrl+c."""
_cancelled: ContextVar[Event | None] = ContextVar("cancelled", default=None)


@contextmanager
def cancellable(cancelled: Event | None) -> Iterator[None]:
    """Within this, setting the event from another thread ends any wait for a lock."""
    token = _cancelled.set(cancelled)
    try:
        yield
    finally:
        _cancelled.reset(token)


def check_not_cancelled() -> None:
    cancelled = _cancelled.get()
    if cancelled and cancelled.is_set():
        raise Refusal("cancelled", "It was cancelled, and nothing was written.")


class Database(sqlite3.Connection):
    wait = 0.0

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return super().cursor(_Cursor)

    def execute(self, sql: str, parameters: Any = (), /) -> "_Cursor":
        return self.cursor().execute(sql, parameters)

    def commit(self) -> None:
        self.when_unlocked(super().commit)

    def when_unlocked(self, attempt: Callable[[], T]) -> T:
        deadline = time.monotonic() + self.wait
        while True:
            try:
                return attempt()
            except sqlite3.OperationalError as error:
                busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not busy or time.monotonic() >= deadline:
                    raise
            check_not_cancelled()


class _Cursor(sqlite3.Cursor):
    connection: Database

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        execute = super().execute
        return self.connection.when_unlocked(lambda: execute(sql, parameters))


def address(path: Path) -> str:
    # Path.as_uri() makes a host of \\nas\games, which SQLite refuses. The mode is read-write even
    # to read: after a crash, only a writable connection can roll the journal back.
    return f"file:{quote(bytes(path.absolute()), safe='')}?mode=rw"


def connect(path: Path, wait: float = 0.0) -> Database:
    """Opens a file that exists. The caller begins each transaction itself."""
    database = sqlite3.connect(
        address(path), uri=True, timeout=min(wait, _TURN), isolation_level=None, factory=Database
    )
    database.wait = wait
    # Without this, macOS leaves a commit in the drive's own cache.
    database.execute("PRAGMA fullfsync=ON")
    return database
