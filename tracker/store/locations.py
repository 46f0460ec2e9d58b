"""Where saves, backups and mirrors are kept, and which campaign is the current one."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.model.errors import Field, FileError, Remedy
from tracker.model.text import clean_name, match_key, suggest
from tracker.store.files import (
    at_home,
    journal_of,
    replace_file,
    safe_file_name,
    typed_path,
    write_whole,
)

SUFFIX = ".campaign"
SAMPLE = "sample"


def folder() -> Path:
    if chosen := os.environ.get("TRACKER_SAVES"):
        return at_home(chosen).absolute()
    project = Path(__file__).resolve().parents[2]
    # A checkout whose saves folder was lost is still a checkout.
    marks = (project / "saves", project / ".gitignore")
    if (project / "pyproject.toml").is_file() and any(mark.exists() for mark in marks):
        return project / "saves"
    from platformdirs import user_data_path

    return user_data_path("tracker", appauthor=False) / "saves"


def mirrors_folder() -> Path:
    """Not in AppData: the Microsoft Store's Python moves that to a place that a reset clears."""
    return at_home(os.environ.get("TRACKER_MIRRORS") or "~/.campaign-tracker/mirrors").absolute()


def name_of(save: Path) -> str:
    return save.name.removesuffix(SUFFIX)


def saves() -> list[Path]:
    # On a stick or a share, macOS keeps a file's attributes in a second one named "._FILE".
    found = (path for path in folder().glob(f"*{SUFFIX}") if not path.name.startswith("._"))
    return sorted(found, key=lambda path: match_key(path.stem))


def title_for(name: str) -> str:
    """Of a new campaign that was given only a name, or a path."""
    return name_of(path_for(name)) if is_path(name) else name


def is_path(name: str) -> bool:
    return os.sep in name or "/" in name or name.endswith(SUFFIX)


def path_for(name: str) -> Path:
    """Where a name or a path leads, whether or not a save is there."""
    if is_path(name):
        path = typed_path(name)
        if path.name == name and not os.path.lexists(path) and os.path.lexists(folder() / name):
            return folder() / name
        return path.absolute()
    present = saves()
    for spelling in (name, safe_file_name(name)):
        alike = [path for path in present if match_key(path.stem) == match_key(spelling)]
        exact = [path for path in alike if path.stem == spelling]
        if alike:
            return (exact or alike)[0]
    return folder() / (safe_file_name(clean_name(name)) + SUFFIX)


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
    if path is not None and os.path.lexists(path):
        return path
    # Advice opens the copies, and the modules that do so are built on this one.
    from tracker.store import copies

    if path is None:
        raise copies.none_chosen()
    advice, remedies = copies.advice(path)
    hint = advice or suggest(path.stem, (save.stem for save in saves()))
    raise FileError("no-save", f"There is no campaign at {path}.{hint}", *remedies)


def naming(save: Path) -> list[Remedy]:
    """What must go with any other remedy for a save that is not the current one."""
    if save == chosen():
        return []
    name = name_of(save) if save.parent == folder() else str(save)
    return [Remedy(Field.CAMPAIGN, "Name this campaign with", value=name)]


def make_current(path: Path) -> None:
    remember("current", path.name if path.parent == folder() else str(path))


def setting(key: str) -> str:
    return str(_settings().get(key, ""))


def _settings() -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder() / ".settings.json").read_bytes()))
    return {}


def remember(key: str, value: str) -> None:
    try:
        write_whole(folder() / ".settings.json", json.dumps(_settings() | {key: value}))
    except OSError as error:
        message = f"{folder()} cannot be written: {error.strerror}."
        raise FileError("unusable-folder", message) from None


def check_free(path: Path) -> None:
    # A journal left by an earlier file of this name would be played into the new one.
    for taken in (path, journal_of(path)):
        if os.path.lexists(taken):
            message = f"{taken} already exists, and is untouched. Choose another name."
            raise FileError("exists", message)


def place(draft: Path, path: Path) -> None:
    """Gives a finished file its name, and never takes one that is in use."""
    check_free(path)
    path.touch(exist_ok=False)
    replace_file(draft, path)
    # Backups left by an earlier save of this name are another campaign's.
    with suppress(OSError):
        earlier = backup_folder(path)
        replace_file(earlier, earlier.with_name(f"{earlier.name}-until-{time_stamp()}"))


def backup_folder(save: Path) -> Path:
    return save.parent / "backups" / safe_file_name(name_of(save))


def time_stamp() -> str:
    return f"{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}"
