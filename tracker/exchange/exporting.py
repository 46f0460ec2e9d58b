"""The formats that a campaign goes out in."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from tracker.campaign.snapshot import Snapshot
from tracker.exchange import archive, ledger_csv, recap
from tracker.exchange.files import check_target, write_file
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import listing, match_key, quoted
from tracker.store.files import safe_file_name


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    CHRONICLE = "chronicle"
    HTML = "html"

    @property
    def suffix(self) -> str:
        return ".md" if self in (Format.MARKDOWN, Format.CHRONICLE) else f".{self.value}"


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
    if format == Format.CHRONICLE:
        if when:
            raise Misuse("The chronicle is the whole story. For one arc, choose markdown.")
        return recap.chronicle(snapshot, whose)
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


def hero_pages(folder: Path, snapshot: Snapshot) -> dict[str, Path]:
    """Where each hero's own page goes. Those who have retired get none."""
    pages: dict[str, Path] = {}
    taken: set[str] = set()
    for hero in snapshot.heroes.values():
        name = safe_file_name(hero.name)
        # Two names can come to the same, once a file system has had its say.
        if match_key(name) in taken:
            name = f"{name} {hero.id}"
        taken.add(match_key(name))
        if not hero.retired:
            pages[hero.name] = folder / f"{name}{Format.HTML.suffix}"
    return pages


def export_pages(folder: Path, snapshot: Snapshot, force: bool = False) -> dict[str, Path]:
    """Every hero's own page. No page is written unless all of them can be."""
    pages = hero_pages(folder, snapshot)
    if not pages:
        raise Refusal("no-heroes", "There is no hero to write a page for. Add one first.")
    for path in pages.values():
        check_target(path, snapshot, force)
    for hero, path in pages.items():
        export_to(path, snapshot, Format.HTML, hero, force=force)
    return pages
