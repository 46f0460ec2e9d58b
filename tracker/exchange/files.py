"""Writing an export to a file: whole or not at all, and never over someone's own work."""

from collections.abc import Iterable
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Field, FileError, Remedy
from tracker.store import locations
from tracker.store.export_marks import ExportMark
from tracker.store.files import replace_file, scratch

_SAVE_ENDINGS = (locations.SUFFIX, "-journal", "-wal", "-shm")
_SQLITE = b"SQLite format 3\0"


def write_file(path: Path, pieces: Iterable[str], snapshot: Snapshot, force: bool = False) -> None:
    try:
        check_target(path, snapshot, force)
        target = path.resolve()
        with scratch(target) as draft:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(pieces)
            replace_file(draft, target)
        ExportMark(snapshot.ledger, target).renew()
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
    if not (force or _is_replaceable(target, snapshot)):
        raise FileError(
            "exists",
            f"{path} is not known to be an unedited export of this campaign, "
            "so it is untouched. Choose another name.",
            Remedy(Field.FORCE, "To replace it, use"),
        )


def _is_a_save(path: Path, target: Path, live: Path) -> bool:
    if any(name.casefold().endswith(_SAVE_ENDINGS) for name in (path.name, target.name)):
        return True
    if not target.exists():
        return False
    # The live save is known without opening it: closing any handle on it drops SQLite's locks.
    if target.samefile(live):
        return True
    with target.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _is_replaceable(target: Path, snapshot: Snapshot) -> bool:
    """An empty file is no loss."""
    return not target.stat().st_size or ExportMark(snapshot.ledger, target).holds()
