"""The formats that a campaign goes out in."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.exchange import archive, ledger_csv, recap
from tracker.exchange.files import write_file
from tracker.model.errors import Misuse
from tracker.model.text import listing, quoted


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    HTML = "html"

    @property
    def suffix(self) -> str:
        return ".md" if self is Format.MARKDOWN else f".{self.value}"


def export(
    snapshot: Snapshot, format: str, hero: str | None = None, arc: str | None = None
) -> Iterator[str]:
    """The text in pieces, with its own line ends. Any refusal comes before the first piece."""
    if format not in list(Format):
        formats = listing(Format, "or")
        raise Misuse(f"There is no format called {quoted(format)}. Choose {formats}.")
    if format == Format.JSON:
        if hero is not None or arc is not None:
            raise Misuse(
                "A JSON export is the whole campaign. "
                "For one hero or arc, choose csv, markdown or html."
            )
        return archive.written(snapshot)
    whose = None if hero is None else snapshot.hero(hero)
    when = None if arc is None else snapshot.arc(arc)
    if format == Format.CSV:
        return ledger_csv.written(snapshot, whose, when)
    if format == Format.MARKDOWN:
        return recap.written(snapshot, whose, when)
    from tracker.exchange.page import render

    return render.written(snapshot, whose, when)


def export_to(
    path: Path,
    snapshot: Snapshot,
    format: str,
    hero: str | None = None,
    arc: str | None = None,
    force: bool = False,
) -> None:
    write_file(path, export(snapshot, format, hero, arc), snapshot, force)
