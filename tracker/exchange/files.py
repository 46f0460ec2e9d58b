"""Writing an export to a file: whole or not at all, and never over someone's own work."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.exchange import archive, ledger_csv
from tracker.model.errors import Field, FileError, Remedy
from tracker.store import locations
from tracker.store.files import replace_file, scratch

_SAVE_ENDINGS = (locations.SUFFIX, "-journal", "-wal", "-shm")
_SQLITE = b"SQLite format 3\0"
_GLIMPSE = 20_000
"""Bytes read from each end of a file to tell what it is."""
_SEAL = rb"\d+-[0-9a-f]{16}"
_RECAP_END = re.compile(rb"\nSeal: " + _SEAL + rb"\r?\n\Z")
_PAGE_END = re.compile(rb"Seal <code>" + _SEAL + rb"</code>.*</html>\s*\Z", re.DOTALL)
_ROW_OF_OURS = re.compile(rb"\d+,\d+,.*\r\n\Z")


def write_file(path: Path, pieces: Iterable[str], snapshot: Snapshot, force: bool = False) -> None:
    try:
        check_target(path, snapshot, force)
        target = path.resolve()
        with scratch(target) as draft:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(pieces)
            replace_file(draft, target)
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError
        why = getattr(error, "strerror", None) or error
        raise FileError(
            "unusable-file", f"{path} cannot be written: {why}. Choose another place."
        ) from None


def check_target(path: Path, snapshot: Snapshot, force: bool = False) -> None:
    """Refuses a place that an export must not take. No `force` replaces a save."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise FileError("unusable-file", f"{path} is not an ordinary file. Name a file to write.")
    if _is_a_save(path, target, snapshot.ledger.save.path):
        raise FileError(
            "is-a-save",
            f"{path} is a save or is named like one, so it is untouched. Choose another name.",
        )
    if not target.exists():
        return
    if not target.stat().st_mode & 0o222:
        raise FileError(
            "read-only", f"{path} is read-only, so it is untouched. Choose another name."
        )
    if not (force or _is_an_export(*_ends(target))):
        raise FileError(
            "exists",
            f"{path} is not an earlier export, so it is untouched. Choose another name.",
            Remedy(Field.FORCE, "To replace it, use"),
        )


def _is_a_save(path: Path, target: Path, live: Path) -> bool:
    if any(name.casefold().endswith(_SAVE_ENDINGS) for name in (path.name, target.name)):
        return True
    if not target.exists():
        return False
    # The live save is known without opening it: closing any handle on it drops SQLite's locks.
    return target.samefile(live) or _ends(target)[0].startswith(_SQLITE)


def _ends(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        head = file.read(_GLIMPSE)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _GLIMPSE))
        return head, file.read()


def _is_an_export(head: bytes, tail: bytes) -> bool:
    """One that has been added to since is someone's own work. An empty file is no loss."""
    if not head:
        return True
    if head.startswith(ledger_csv.OPENING.encode()):
        last_line = tail.splitlines(keepends=True)[-1]
        return last_line == head or bool(_ROW_OF_OURS.match(last_line))
    if head.startswith(b"<!doctype html>"):
        return bool(_PAGE_END.search(tail))
    if head.startswith(b"# "):
        return bool(_RECAP_END.search(tail))
    return head.startswith(archive.OPENING.encode())
