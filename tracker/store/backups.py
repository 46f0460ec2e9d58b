"""Taking, thinning and restoring backups."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from tracker.model.errors import FileError
from tracker.store import backup_names, connections, files, locations
from tracker.store.backup_names import DAMAGED, REPLACED, Backup
from tracker.store.faults import LOST
from tracker.store.ledger import latest
from tracker.store.save import Copy, Save
from tracker.store.soundness import Flaw, flaws

NEWEST = 10
# Beyond the newest, the last copy of each of this many days, weeks, months and years stays.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": 10}


class UnsoundCopy(FileError):
    """What was to be restored is no good, so another copy may do."""


def taken_today(save: Save) -> bool:
    return any(backup.taken.date() == date.today() for backup in backup_names.backups(save.path))


def take(
    save: Save, why: str, source: Save | None = None, twin: Save | None = None
) -> tuple[Path, list[Flaw]]:
    """Copies the save, or another `source`, into its backups.

    A copy with flaws is marked as damaged, and pushes no good one out.
    """
    with (
        save.translate_errors(),
        files.scratch(backup_names.backup_path(save.path, 0, why)) as draft,
    ):
        (source or save).copy_to(draft)
        return _shelve(save, draft, why, twin)


def take_to(save: Save, path: Path) -> list[Flaw]:
    locations.check_free(path)
    with Copy(path).translate_errors(), files.scratch(path) as draft:
        save.copy_to(draft)
        found = flaws(Copy(draft))
        locations.place(draft, path)
    return found


def _shelve(save: Save, draft: Path, why: str, twin: Save | None = None) -> tuple[Path, list[Flaw]]:
    found = flaws(Copy(draft), twin=twin)
    if found:
        path = _unused(save, 0, DAMAGED)
    else:
        path = _unused(save, latest(Copy(draft)).head.number, why)
    files.replace_file(draft, path)
    # Thinning can wait for another day; the write that asked for this backup should not fail.
    with suppress(OSError):
        _prune(save, damaged=bool(found))
    return path, found


def _unused(save: Save, action: int, why: str) -> Path:
    """Two restores within a second keep different files, which must not share a name."""
    path = backup_names.backup_path(save.path, action, why)
    while why in (REPLACED, DAMAGED) and path.exists():
        time.sleep(0.2)
        path = backup_names.backup_path(save.path, action, why)
    return path


def _prune(save: Save, damaged: bool) -> None:
    alike = [each for each in backup_names.backups(save.path) if (each.why == DAMAGED) == damaged]
    for backup in set(alike) - kept(alike):
        backup.path.unlink(missing_ok=True)
    files.sweep(locations.backup_folder(save.path))


def kept(newest_first: Sequence[Backup]) -> set[Backup]:
    keep = set(newest_first[:NEWEST])
    # What a restore replaced may hold history that no other file has.
    keep.update([backup for backup in newest_first if backup.why == REPLACED][:NEWEST])
    for period, count in PERIODS.items():
        lasts: dict[str, Backup] = {}
        for backup in newest_first:
            lasts.setdefault(backup.taken.strftime(period), backup)
        keep.update(list(lasts.values())[:count])
    return keep


def restore(source: Copy, save: Save) -> Path | None:
    """Makes `save` a copy of `source`, and says where the file that it replaced is kept."""
    save.check_writable()
    with save.translate_errors(), files.scratch(save.path) as draft:
        _copy_if_sound(source, draft)
        try:
            latest(save)
            return _overwrite(draft, save)
        except FileError as error:
            if error.code not in LOST or save.path.is_dir():
                raise
        return _swap(draft, save)


def _copy_if_sound(source: Copy, draft: Path) -> None:
    try:
        source.copy_to(draft)
    except FileError as error:
        if error.code in LOST:
            raise UnsoundCopy(error.code, error.message) from None
        raise
    if found := flaws(Copy(draft)):
        message = f"{source.path} is not sound, so nothing was restored. {found[0].message}"
        raise UnsoundCopy("damaged-save", message)


def _overwrite(draft: Path, save: Save) -> Path:
    """Under one lock, so that no write falls between keeping the old and putting in the new."""
    replaced = files.scratch(backup_names.backup_path(save.path, 0, REPLACED))
    with save.translate_errors(), replaced as old, save.alone() as live:
        with closing(connections.connect(old)) as keep:
            live.backup(keep)
        kept_at, _ = _shelve(save, old, REPLACED)
        with closing(connections.connect(draft)) as new:
            new.backup(live)
    return kept_at


def _swap(draft: Path, save: Save) -> Path | None:
    """For a file that SQLite cannot open: it is moved aside as it is."""
    aside = _unused(save, 0, DAMAGED)
    files.move_database(save.path, aside)
    files.replace_file(draft, save.path)
    return aside if aside.exists() else None
