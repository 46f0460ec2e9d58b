"""Taking, thinning and restoring backups."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from tracker.model.errors import FileError
from tracker.store import locations
from tracker.store.ledger import latest
from tracker.store.save import LOST, Save
from tracker.store.soundness import Flaw, flaws

NEWEST = 10
# Beyond the newest, the last copy of each of this many days, weeks, months and years stays.
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 12, "%Y": 10}


def taken_today(save: Save) -> bool:
    return any(backup.taken.date() == date.today() for backup in locations.backups(save.path))


def take(save: Save, why: str) -> tuple[Path, list[Flaw]]:
    """A copy among the save's backups. One with flaws is marked as damaged, and pushes no good one out."""
    with (
        save.translate_errors(),
        locations.scratch(locations.backup_path(save.path, 0, why)) as draft,
    ):
        save.copy_to(draft)
        return _shelve(save, draft, why)


def take_to(save: Save, path: Path) -> list[Flaw]:
    locations.check_free(path)
    with Save(path).translate_errors(), locations.scratch(path) as draft:
        save.copy_to(draft)
        found = flaws(Save(draft))
        locations.place(draft, path)
    return found


def _shelve(save: Save, draft: Path, why: str) -> tuple[Path, list[Flaw]]:
    found = flaws(Save(draft))
    path = _unused(
        save, 0 if found else latest(Save(draft)).head.number, "damaged" if found else why
    )
    draft.replace(path)
    # Thinning can wait for another day; the write that asked for this backup should not fail for it.
    with suppress(OSError):
        _prune(save, damaged=bool(found))
    return path, found


def _unused(save: Save, action: int, why: str) -> Path:
    """Two restores within a second keep different files, which must not share a name."""
    while (path := locations.backup_path(save.path, action, why)).exists() and why in (
        "replaced",
        "damaged",
    ):
        time.sleep(0.2)
    return path


def _prune(save: Save, damaged: bool) -> None:
    alike = [
        backup for backup in locations.backups(save.path) if (backup.why == "damaged") == damaged
    ]
    for backup in set(alike) - kept(alike):
        backup.path.unlink(missing_ok=True)
    for leftover in locations.backup_folder(save.path).glob(".*.part*"):
        if leftover.stat().st_mtime < time.time() - 24 * 3600:
            leftover.unlink(missing_ok=True)


def kept(newest_first: Sequence[locations.Backup]) -> set[locations.Backup]:
    keep = set(newest_first[:NEWEST])
    # What a restore replaced may hold history that no other file has.
    keep.update([backup for backup in newest_first if backup.why == "replaced"][:NEWEST])
    for period, count in PERIODS.items():
        lasts: dict[str, locations.Backup] = {}
        for backup in newest_first:
            lasts.setdefault(backup.taken.strftime(period), backup)
        keep.update(list(lasts.values())[:count])
    return keep


def restore(source: Save, save: Save) -> Path | None:
    """Makes `save` a copy of `source`, and gives the place where the file that it replaced is kept."""
    save.check_writable()
    with save.translate_errors(), locations.scratch(save.path) as draft:
        source.copy_to(draft)
        if found := flaws(Save(draft)):
            raise FileError(
                "damaged-save",
                f"{source.path} is not sound, so nothing was restored. {found[0].message}",
            )
        try:
            latest(save)
            return _overwrite(draft, save)
        except FileError as error:
            if error.code not in LOST or save.path.is_dir():
                raise
        return _swap(draft, save)


def _overwrite(draft: Path, save: Save) -> Path:
    """Through SQLite and under one lock, so that no write falls between keeping the old and putting in the new."""
    replaced = locations.scratch(locations.backup_path(save.path, 0, "replaced"))
    with save.translate_errors(), replaced as old, closing(save.connect()) as live:
        live.execute("PRAGMA locking_mode=EXCLUSIVE")
        live.execute("BEGIN EXCLUSIVE")
        live.execute("COMMIT")
        with closing(sqlite3.connect(old)) as keep:
            live.backup(keep)
        kept_at = _shelve(save, old, "replaced")[0]
        with closing(sqlite3.connect(draft)) as new:
            new.backup(live)
    return kept_at


def _swap(draft: Path, save: Save) -> Path | None:
    """For a file that SQLite cannot open: it is moved aside as it is, with its journal."""
    aside = _unused(save, 0, "damaged")
    aside.parent.mkdir(parents=True, exist_ok=True)
    for old, new in (
        (locations.journal_of(save.path), locations.journal_of(aside)),
        (save.path, aside),
    ):
        if old.exists():
            old.replace(new)
    draft.replace(save.path)
    return aside if aside.exists() else None
