"""Paths and files, handled so that they work alike on Linux, Windows and macOS."""

import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.model.text import one_line

SCANNER_WAIT = 5.0
"""Seconds to wait for a virus scanner or a sync client to let go of a file."""
NAME_BYTES = 200
"""File systems allow 255, and endings are added to a name."""

_QUOTED = re.compile(r"""(?:& )?(["'])(.+)\1""")
_WINDOWS_PATH = re.compile(r"[A-Za-z]:\\|\\\\")
_SHELL_ESCAPE = re.compile(r"\\([^\w.])")
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]')
_DEVICE = re.compile(r"^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(\.|$))", re.I)


def at_home(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own raises for an unknown ~user


def typed_path(text: str) -> Path:
    """The path that someone typed, pasted, or dragged into a terminal."""
    if os.path.lexists(text) and text == text.strip():
        return Path(text)
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        # This is how a shell writes an apostrophe between single quotes.
        return at_home(quoted[2].replace("'\\''", "'"))
    if os.name == "nt" or _WINDOWS_PATH.match(text):
        return at_home(text)
    return at_home(_SHELL_ESCAPE.sub(r"\1", text))


def safe_file_name(text: str) -> str:
    """A name that every system takes for a file or a folder. Add any ending afterwards."""
    name = _FORBIDDEN.sub("-", one_line(text))
    name = name.encode()[:NAME_BYTES].decode(errors="ignore").strip(". ")
    return _DEVICE.sub(r"\1_", name) or "_"


def replace_file(source: Path, target: Path) -> None:
    """Renames a file, over any that has the name, and puts the new name on the disk."""
    _when_let_go(lambda: source.replace(target))
    flush_folder(target.parent)


def remove_file(path: Path) -> None:
    _when_let_go(lambda: path.unlink(missing_ok=True))


def _when_let_go(change: Callable[[], object]) -> None:
    """Windows denies access to a file for as long as another program has it open."""
    deadline = time.monotonic() + SCANNER_WAIT
    while True:
        try:
            change()
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def flush_folder(folder: Path) -> None:
    # Windows, and some network file systems, cannot do this for a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, text: str, private: bool = False) -> None:
    """Leaves the old contents or the new, whenever the power fails."""
    with scratch(path) as draft:
        if private:
            draft.chmod(0o600)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)


def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def move_database(path: Path, to: Path) -> None:
    """Takes its journal along, which would otherwise be played into the next file of its name."""
    to.parent.mkdir(parents=True, exist_ok=True)
    if journal_of(path).exists():
        replace_file(journal_of(path), journal_of(to))
    if path.exists():
        replace_file(path, to)


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """An empty file on the same disk as `beside`, which is gone afterwards unless it was moved."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    draft = beside.parent / f".{os.urandom(8).hex()}.part"
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):
            remove_file(draft)
            remove_file(journal_of(draft))


def sweep(folder: Path) -> None:
    """Removes the scratch files that killed programs left."""
    yesterday = time.time() - 24 * 3600
    with suppress(OSError):
        for leftover in folder.glob(".*.part*"):
            if leftover.stat().st_mtime < yesterday:
                leftover.unlink(missing_ok=True)
