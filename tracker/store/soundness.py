"""Whether a file is as it was written: SQLite's own check, and the hash chain."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError
from tracker.store.chain import PAGE, Link
from tracker.store.comparing import identical_up_to
from tracker.store.faults import LOST
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Copy, Save

Follower = Callable[[Action, Sequence[Entry]], None]

_HIGHEST_ID = 2**63 - 2


@dataclass(frozen=True)
class Flaw:
    action: int | None
    """None where the fault is in the file and not in one action."""
    message: str


def flaws(copy: Save, follow: Follower | None = None, twin: Save | None = None) -> list[Flaw]:
    """Checks a copy that nobody is writing to. `follow` sees each sound action, page by page.

    A `twin` is a file that has taken only sound actions. Two files do not rot alike, so what is
    the same in both needs no hashing, which takes ten times as long as comparing.
    """
    with ThreadPoolExecutor(1) as beside:
        # SQLite lets go of the interpreter while it checks, so both run at once.
        integrity = beside.submit(_integrity, copy)
        try:
            ledger = latest(copy)
            known = identical_up_to(ledger, twin) if twin else None
            broken = first_break(ledger, known, follow) or _stray(ledger)
        except FileError as error:
            if error.code not in LOST:
                raise
            broken = Flaw(None, "Part of the ledger cannot be read.")
        return [broken, *integrity.result()] if broken else integrity.result()


def is_sound(save: Save) -> bool:
    with checkable_copy(save) as copy:
        return not flaws(copy)


@contextmanager
def checkable_copy(save: Save) -> Iterator[Copy]:
    """However long the check of a copy takes, it locks no writer out."""
    with save.translate_errors(), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Copy(Path(folder) / save.path.name)
        save.copy_to(copy.path, lasting=False)
        yield copy


def _integrity(copy: Save) -> list[Flaw]:
    try:
        with copy.reading() as session:
            connection = session.connection()
            connection.exec_driver_sql("PRAGMA cache_size=-65536")
            found = connection.exec_driver_sql("PRAGMA integrity_check(3)").scalars().all()
    except FileError as error:
        if error.code not in LOST:
            raise
        found = ["it cannot be read through"]
    return [
        Flaw(None, f"SQLite finds the file damaged: {fault}.") for fault in found if fault != "ok"
    ]


def first_break(
    ledger: Ledger, after: Action | None = None, follow: Follower | None = None
) -> Flaw | None:
    """Follows the chain from its start, or from an action that is known to be good."""
    first = after.number + 1 if after else 1
    previous = after.hash if after else ""
    entries = ledger.entries(after.last + 1 if after else 1, _HIGHEST_ID)
    for expected, action in enumerate(ledger.actions(first), first):
        if action.number != expected:
            return Flaw(expected, f"Action {expected} is missing.")
        if not _matches_hash(previous, action, entries, follow):
            why = "was changed after it was written: it no longer matches its hash"
            return Flaw(expected, f"Action {expected} {why}.")
        previous = action.hash
    return None


def is_intact(ledger: Ledger, number: int) -> bool:
    """Whether one action is there, and matches its hash."""
    action = ledger.action(number)
    before = ledger.action(number - 1)
    if action is None or type(action.last) is not int:
        return False
    if before and type(before.last) is not int:
        return False
    return first_break(Ledger(ledger.save, action), before) is None


def _stray(ledger: Ledger) -> Flaw | None:
    for entry, number in ledger.strays():
        if not entry:
            return Flaw(number, f"The chain has no action {number}.")
        return Flaw(
            number, f"Entry {entry} was added outside the chain, and claims action {number}."
        )
    return None


def _matches_hash(
    previous: str, action: Action, entries: Iterator[Entry], follow: Follower | None
) -> bool:
    """The last page is followed only if the hash holds, and most actions have only one."""
    try:
        link = Link(previous, action)
        left = action.last - action.first + 1
    except TypeError:  # a column holds the wrong sort of value
        return False
    while left > 0:
        page = list(islice(entries, min(left, PAGE)))
        left -= len(page)
        try:
            link.take(page)
        except TypeError:
            return False
        if not page or (not left and link.hash != action.hash):
            return False
        if follow:
            follow(action, page)
        if not left:
            return True
    return False
