"""The formats that a campaign goes out in, and writing one to a file."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.exchange import archive, ledger_csv, recap
from tracker.model.errors import FileError, Misuse
from tracker.model.text import listing, quoted
from tracker.store import locations

FORMATS = ("json", "csv", "markdown", "html")

_SAVE_ENDINGS = (locations.SUFFIX, "-journal", "-wal", "-shm")
_SQLITE = b"SQLite format 3\0"


def export(
    snapshot: Snapshot, format: str, hero: str | None = None, arc: str | None = None
) -> Iterator[str]:
    """The text in pieces, with its own line ends. A wrong format or name is refused before the first piece."""
    if format not in FORMATS:
        raise Misuse(
            f"There is no format called {quoted(format)}. Choose {listing(FORMATS, 'or')}."
        )
    if format == "json":
        if hero is not None or arc is not None:
            raise Misuse(
                "A JSON export is the whole campaign. For one hero or arc, choose csv, markdown or html."
            )
        return archive.written(snapshot)
    whose = None if hero is None else snapshot.hero(hero)
    when = None if arc is None else snapshot.arc(arc)
    if format == "html":
        from tracker.exchange.page import render

        return render.written(snapshot, whose, when)
    return (ledger_csv.written if format == "csv" else recap.written)(snapshot, whose, when)


def export_to(
    path: Path, snapshot: Snapshot, format: str, hero: str | None = None, arc: str | None = None
) -> None:
    write_file(path, export(snapshot, format, hero, arc), snapshot)


def write_file(path: Path, pieces: Iterable[str], snapshot: Snapshot) -> None:
    """Whole or not at all, and never over a save."""
    try:
        target = path.resolve()
        _check_target(path, target, snapshot.ledger.save.path)
        with locations.scratch(target) as draft:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.writelines(pieces)
            draft.replace(target)
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError
        why = getattr(error, "strerror", None) or error
        raise FileError(
            "unusable-file", f"{path} cannot be written: {why}. Choose another place."
        ) from None


def _check_target(path: Path, target: Path, live: Path) -> None:
    if target.exists() and not target.is_file():
        raise FileError("unusable-file", f"{path} is not an ordinary file. Name a file to write.")
    named = any(name.casefold().endswith(_SAVE_ENDINGS) for name in (path.name, target.name))
    # The live save is known without opening it: closing any handle on it would drop SQLite's locks.
    if named or (target.exists() and (target.samefile(live) or _is_database(target))):
        raise FileError(
            "is-a-save",
            f"{path} is a save or is named like one, so it is untouched. Choose another name.",
        )
    if target.exists() and not target.stat().st_mode & 0o222:
        raise FileError(
            "read-only", f"{path} is read-only, so it is untouched. Choose another name."
        )


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE
