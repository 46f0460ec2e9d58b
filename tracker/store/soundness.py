"""Whether a file is as it was written: SQLite's own check, and the hash chain."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from tracker.model.entries import Action, Entry
from tracker.model.errors import FileError
from tracker.store.chain import PAGE, Link
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Save

Follower = Callable[[Action, Sequence[Entry]], None]


class Flaw(NamedTuple):
    action: int | None
    """None where the fault is in the file and not in one action."""
    message: str


def flaws(copy: Save, follow: Follower | None = None) -> list[Flaw]:
    """Checks a copy that nobody is writing to. `follow` sees each sound action, a page of its entries at a time."""
    with ThreadPoolExecutor(1) as beside:
        # SQLite lets go of the interpreter while it checks, so both run at once.
        integrity = beside.submit(_integrity, copy)
        try:
            broken = list(islice(_chain(latest(copy), follow), 1))
        except FileError:
            broken = [Flaw(None, "Part of the ledger cannot be read.")]
        return broken + integrity.result()


def _integrity(copy: Save) -> list[Flaw]:
    try:
        with copy.reading() as connection:
            connection.exec_driver_sql("PRAGMA cache_size=-65536")
            found = connection.exec_driver_sql("PRAGMA integrity_check(3)").scalars().all()
    except FileError:
        found = ["it cannot be read through"]
    return [
        Flaw(None, f"SQLite finds the file damaged: {fault}.") for fault in found if fault != "ok"
    ]


def _chain(ledger: Ledger, follow: Follower | None) -> Iterator[Flaw]:
    entries, previous = ledger.entries(1, 2**63 - 2), ""
    for expected, action in enumerate(ledger.actions(), 1):
        if action.number != expected:
            yield Flaw(expected, f"Action {expected} is missing.")
        if not _holds(previous, action, entries, follow):
            yield Flaw(
                expected,
                f"Action {expected} was changed after it was written: it no longer matches its hash.",
            )
        previous = action.hash
    for entry, number in ledger.strays():
        what = (
            f"Entry {entry} was added outside the chain, and claims action"
            if entry
            else "The chain has no action"
        )
        yield Flaw(number, f"{what} {number}.")


def _holds(
    previous: str, action: Action, entries: Iterator[Entry], follow: Follower | None
) -> bool:
    try:
        link, left = Link(previous, action), action.last - action.first + 1
    except TypeError:  # a column holds the wrong sort of value
        return False
    while left > 0 and (page := list(islice(entries, min(left, PAGE)))):
        left -= len(page)
        try:
            link.take(page)
        except TypeError:
            return False
        if not left and link.hash != action.hash:
            return False
        if follow:
            follow(action, page)
    return left == 0 and link.hash == action.hash
