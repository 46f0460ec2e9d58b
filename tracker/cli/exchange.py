"""The `import` and `export` commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import command, write_command
from tracker.exchange import archive, exporting, importing
from tracker.model.errors import Refusal
from tracker.store import locations

LONG_IMPORT = 200_000
"""Bytes from which an import shows its progress."""


@write_command("import")
@click.argument("file", type=click.Path(path_type=Path))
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
    **asked: Any,
) -> None:
    """A JSON export becomes a new campaign, named by -c or else after the file."""
    cli.dry_run = cli.dry_run or not apply
    if archive.is_archive(file):
        return _import_archive(cli, file)
    if cli.snapshot.cover.sample and not cli.named:
        remedy = f"Make your own with `tracker new NAME`, or name the sample with -c {cli.campaign.name}."
        raise Refusal("sample", f"The current campaign is the sample. {remedy}")
    chosen = importing.Options(
        columns=options.pairs(columns, "ROLE=HEADER"), decimal=decimal or "", **asked
    )
    try:
        with _progress(file) as progress:
            reading = importing.read_file(file, chosen, progress)
            receipt = cli.attempt(
                lambda pending: importing.import_rows(pending, reading, chosen, progress)
            )
    except importing.ImportProblems as found:
        cli.status = found.status
        return cli.show(found.data, [*found.lines, *found.notices, found.message])
    more = ["This is a preview. To write it, add --apply."] * (
        cli.dry_run and bool(receipt.entries)
    )
    return cli.report(receipt, *more)


def _import_archive(cli: CliContext, file: Path) -> None:
    target = locations.path_for(cli.named or file.stem)
    lines, data = archive.read_archive(file, target, not cli.dry_run)
    if cli.dry_run:
        lines.append("This is a preview. To write it, add --apply.")
    elif locations.chosen() is None:
        locations.make_current(target)
    cli.show({"campaign": target.stem, "path": target} | data, lines)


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


@command("export")
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(exporting.FORMATS), case_sensitive=False),
    required=True,
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="[default: standard output]",
)
@click.option("--arc", metavar="TITLE")
@click.option("--hero")
def export_command(
    cli: CliContext, format_: str, output: Path | None, arc: str | None, hero: str | None
) -> None:
    snapshot = cli.snapshot
    said = {"format": format_, "seal": snapshot.head.seal}
    if output:
        exporting.export_to(output, snapshot, format_, hero, arc)
        cli.show(said | {"path": output}, [f"{cli.campaign.name} is exported to {output}."])
    elif cli.json and format_ != "json":
        cli.show(said | {"text": "".join(exporting.export(snapshot, format_, hero, arc))}, ())
    else:
        sys.stdout.flush()
        # As bytes, so that redirecting it gives the same file as -o on every system.
        sys.stdout.buffer.writelines(
            part.encode() for part in exporting.export(snapshot, format_, hero, arc)
        )
