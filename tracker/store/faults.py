"""What SQLite's errors mean for a save."""

from typing import NamedTuple

LOST = ("no-save", "empty-save", "not-a-save", "damaged-save")
"""The codes of the faults that a restore mends."""


class Fault(NamedTuple):
    code: str
    what: str
    """Follows the file's name in a sentence."""


READ_ONLY = Fault(
    "read-only",
    "is read-only, so nothing was written. It can still be viewed; to change it, make it writable.",
)
_BY_NAME = {
    "SQLITE_BUSY": Fault(
        "locked",
        "is locked by another program, and nothing was written. Close that one, or try again.",
    ),
    "SQLITE_FULL": Fault(
        "disk-full", "cannot be written: the disk is full. Nothing was written; free some space."
    ),
    "SQLITE_READONLY_DBMOVED": Fault(
        "moved-save", "was moved or replaced just now, and nothing was written. Try again."
    ),
    "SQLITE_READONLY": READ_ONLY,
    "SQLITE_NOTADB": Fault("not-a-save", "is not a campaign."),
    "SQLITE_CANTOPEN": Fault(
        "unusable-save", "cannot be opened. Check that it and its folder allow reading and writing."
    ),
    "SQLITE_IOERR": Fault(
        "disk-error", "cannot be used: the disk is full or failing. Nothing was written."
    ),
}
_DAMAGE_NAMES = ("SQLITE_CORRUPT", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH")
# SQLite has no error code of their own for these.
_DAMAGE_TEXTS = ("no such table", "no such column", "integer overflow", "unsupported file format")


def fault_of(error: BaseException | None) -> Fault:
    name = getattr(error, "sqlite_errorname", "")
    for start, fault in _BY_NAME.items():
        if name.startswith(start):
            return fault
    if name.startswith(_DAMAGE_NAMES) or str(error).startswith(_DAMAGE_TEXTS):
        return Fault("damaged-save", f"is damaged or cut off ({error}).")
    return Fault("unusable-save", f"cannot be used ({error}). Nothing was written.")
