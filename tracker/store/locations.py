"""Where saves and their backups are kept, and which campaign is the current one."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker.model.errors import FileError
from tracker.model.text import clean_name, match_key, suggest

SUFFIX = ".campaign"
SAMPLE = "sample"
_BACKUP = r"(\d{4}-\d\d-\d\dT\d{6})-(\d+)-([a-z-]+)\.campaign"


def at_home(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises for an unknown ~user


def folder() -> Path:
    if chosen := os.environ.get("TRACKER_SAVES"):
        return at_home(chosen).absolute()
    project = Path(__file__).resolve().parents[2]
    if (project / "pyproject.toml").is_file() and (project / "saves").is_dir():
        return project / "saves"
    from platformdirs import user_data_path

    return user_data_path("tracker", appauthor=False) / "saves"


def saves() -> list[Path]:
    return sorted(folder().glob(f"*{SUFFIX}"), key=lambda path: match_key(path.stem))


def path_for(name: str) -> Path:
    """Where a name or a path leads, whether or not a save is there."""
    if os.sep in name or "/" in name or name.endswith(SUFFIX):
        path = at_home(name)
        in_folder = (
            path.name == name and not os.path.lexists(path) and os.path.lexists(folder() / name)
        )
        return folder() / name if in_folder else path.absolute()
    named = sorted(
        (path for path in saves() if match_key(path.stem) == match_key(name)),
        key=lambda path: path.stem != name,
    )
    return (
        named[0] if named else folder() / (re.sub(r'[<>:"\\|?*]', "-", clean_name(name)) + SUFFIX)
    )


def is_sample(path: Path) -> bool:
    return path.parent == folder() and path.stem.partition("-of-")[0] == SAMPLE


def chosen(name: str = "") -> Path | None:
    """The save that was named, or else the current one."""
    if name:
        return path_for(name)
    if current := setting("current"):
        return folder() / current
    candidates = [path for path in saves() if not is_sample(path)] or saves()[:1]
    return candidates[0] if len(candidates) == 1 else None


def find(name: str = "") -> Path:
    path = chosen(name)
    if path is None:
        advice = (
            "Pick one with `tracker use NAME`."
            if saves()
            else "Make one with `tracker new NAME`, or try `tracker demo`."
        )
        raise FileError("no-campaign", f"No campaign is chosen. {advice}")
    if not os.path.lexists(path):
        hint = backup_advice(path) or suggest(path.stem, (save.stem for save in saves()))
        raise FileError("no-save", f"There is no campaign at {path}.{hint}")
    return path


def make_current(path: Path) -> None:
    remember("current", path.name if path.parent == folder() else str(path))


def setting(key: str) -> str:
    return str(_settings().get(key, ""))


def _settings() -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder() / ".settings.json").read_bytes()))
    return {}


def remember(key: str, value: str) -> None:
    path = folder() / ".settings.json"
    try:
        with scratch(path) as draft:
            draft.write_text(json.dumps(_settings() | {key: value}))
            draft.replace(path)
    except OSError as error:
        raise FileError(
            "unusable-folder", f"{folder()} cannot be written: {error.strerror}."
        ) from None


def check_free(path: Path) -> None:
    # A journal left by an earlier file of this name would be played into the new one.
    for taken in (path, journal_of(path)):
        if os.path.lexists(taken):
            raise FileError(
                "exists", f"{taken} already exists, and is untouched. Choose another name."
            )


def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """An empty file on the same disk as `beside`, which is gone afterwards unless it was moved."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    draft = beside.parent / f".{os.urandom(8).hex()}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        journal_of(draft).unlink(missing_ok=True)


def place(draft: Path, path: Path) -> None:
    """Gives a finished file its name, and never takes one that is in use."""
    check_free(path)
    path.touch(exist_ok=False)
    draft.replace(path)
    # Backups left by an earlier save of this name are another campaign's.
    with suppress(OSError):
        earlier = backup_folder(path)
        earlier.rename(earlier.with_name(f"{earlier.name}-until-{datetime.now():%Y-%m-%dT%H%M%S}"))


class Backup(NamedTuple):
    taken: datetime
    action: int
    why: str
    path: Path


def backup_folder(save: Path) -> Path:
    return save.parent / "backups" / save.name.removesuffix(SUFFIX)


def backups(save: Path) -> list[Backup]:
    """Newest first."""
    found = []
    with suppress(OSError):
        for path in backup_folder(save).iterdir():
            if match := re.fullmatch(_BACKUP, path.name):
                with suppress(ValueError):
                    found.append(
                        Backup(datetime.fromisoformat(match[1]), int(match[2]), match[3], path)
                    )
    return sorted(found, reverse=True)


def good_backups(save: Path) -> list[Backup]:
    return [backup for backup in backups(save) if backup.why != "damaged"]


def backup_path(save: Path, action: int, why: str) -> Path:
    return backup_folder(save) / f"{datetime.now():%Y-%m-%dT%H%M%S}-{action}-{why}{SUFFIX}"


def backup_advice(save: Path, restoring: bool = True) -> str:
    good = good_backups(save)
    remedy = "; `tracker restore` brings it back" * restoring
    return f" The latest good backup is {good[0].path}{remedy}." if good else ""
