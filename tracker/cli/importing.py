"""The `import` command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tracker import api
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import write_command
from tracker.exchange import archive, importing
from tracker.model.errors import Refusal
from tracker.store import locations

LONG_IMPORT = 200_000
"""Bytes from which an import shows its progress."""
_PREVIEW = "This is a preview. To write it, add --apply."


@write_command("import")
@click.argument("file", type=locations.typed_path)
@click.option("--apply", is_flag=True, help="Write it. Without this, only a preview.")
@click.option("--hero", default="", help="Whose log it is, where the file does not say.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help=f"Roles: {', '.join(importing.ROLES)}.",
)
@click.option(
    "--day-first/--month-first", default=None, help="How to read a date such as 03/04/2024."
)
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark.")
@click.option("--encoding", default="")
@click.option(
    "--skip-problems", is_flag=True, help="Import the rest, and leave out the rows with problems."
)
def import_command(
    cli: CliContext,
    file: Path,
    apply: bool,
    columns: tuple[str, ...],
    decimal: str | None,
    **given: Any,
) -> None:
    """A JSON export becomes a new campaign, named by -c or else after the file."""
    previewing = cli.details["dry_run"] = cli.details.get("dry_run", False) or not apply
    if archive.is_archive(file):
        _import_archive(cli, file, previewing)
        return
    if cli.snapshot.cover.sample and not cli.named:
        raise Refusal(
            "sample",
            "The current campaign is the sample. Make your own with `tracker new NAME`, "
            f"or name the sample with -c {cli.campaign.name}.",
        )
    try:
        with _progress(file) as progress:
            receipt = cli.campaign.import_file(
                file,
                columns=options.pairs(columns, "ROLE=HEADER"),
                decimal=decimal or "",
                progress=progress,
                **given,
                **cli.details,
            )
    except importing.ImportProblems as found:
        cli.status = found.status
        cli.show(found.report, [*found.lines, *found.notices, found.message])
        return
    cli.report(receipt, [_PREVIEW] if previewing and receipt.entries else [])


def _import_archive(cli: CliContext, file: Path, previewing: bool) -> None:
    report = api.import_json(file, to=cli.named, dry_run=previewing)
    if not previewing and locations.chosen() is None:
        locations.make_current(report.path)
    cli.show(report, [*report.lines, _PREVIEW] if previewing else report.lines)


@contextmanager
def _progress(file: Path) -> Iterator[Callable[[str, int, int], None] | None]:
    if not (sys.stderr.isatty() and file.is_file() and file.stat().st_size > LONG_IMPORT):
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )
