"""A backup's file name says when it was taken, at which action, and why."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tracker.store.locations import SUFFIX, backup_folder, time_stamp

DAMAGED = "damaged"
BEFORE_UPGRADE = "before-upgrade"
REPLACED = "replaced"
"""Why a backup was taken, where it holds a line of history that the GM left behind."""
_BACKUP = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}Z?)-(\d+)-([a-z-]+)\.campaign")


class Backup(NamedTuple):
    taken: datetime
    """In this machine's time zone."""
    action: int
    why: str
    path: Path


def backup_path(save: Path, action: int, why: str) -> Path:
    return backup_folder(save) / f"{time_stamp()}-{action}-{why}{SUFFIX}"


def backups(save: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backup_folder(save).glob(f"*{SUFFIX}"):
        if match := _BACKUP.fullmatch(path.name):
            with suppress(OSError, ValueError, OverflowError):
                written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                # A name with no Z is in the time of wherever the machine then was.
                taken = min(datetime.fromisoformat(match[1]).astimezone(), written.astimezone())
                backup = Backup(taken=taken, action=int(match[2]), why=match[3], path=path)
                found.append((taken, written, backup))
    return [backup for _, _, backup in sorted(found, reverse=True)]


def good_backups(save: Path) -> list[Backup]:
    return [backup for backup in backups(save) if backup.why != DAMAGED]


def backed_up_from(copy: Path) -> Path | None:
    """The save among whose own backups a file lies."""
    home = copy.absolute().parent
    if home.parent.name != "backups" or "-until-" in home.name or not _BACKUP.fullmatch(copy.name):
        return None
    return home.parent.parent / (home.name + SUFFIX)
