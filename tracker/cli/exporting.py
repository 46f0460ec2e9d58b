"""The `export` command."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from tracker.api.files import Files
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.exchange.exporting import Format
from tracker.model.errors import Misuse


@command("export")
@click.option(
    "--format", type=click.Choice([it.value for it in Format], case_sensitive=False), required=True
)
@click.option("-o", "--output", metavar="FILE", help="[default: standard output]")
@click.option("--arc", metavar="TITLE")
@click.option("--hero")
@click.option("--each", is_flag=True, help="With html: each hero's own page, in the folder -o.")
@click.option("--parts", is_flag=True, help="With markdown: in parts that fit a chat message.")
@options.force
def export_command(
    cli: CliContext,
    format: str,
    output: str | None,
    each: bool,
    parts: bool,
    force: bool,
    **only: Any,
) -> None:
    if each and (format != Format.HTML or not output or parts or any(only.values())):
        raise Misuse("--each takes --format html and -o FOLDER, and no hero or arc.")
    if parts and (format != Format.MARKDOWN or output):
        raise Misuse("--parts takes --format markdown, and prints them: leave out -o.")
    campaign = cli.api(Files)
    said = {"format": format, "seal": cli.snapshot.head.seal}
    if each and output:
        pages = campaign.export_pages(output, force=force)
        cli.show(said | {"pages": pages}, [f"{hero}: {path}" for hero, path in pages.items()])
    elif parts:
        messages = campaign.recap(**only)
        cli.show(said | {"parts": messages}, _numbered(messages))
    elif output:
        path = campaign.export_to(output, format, force=force, **only)
        cli.show(said | {"path": path}, [f"{campaign.name} is exported to {path}."])
    elif cli.json and format != Format.JSON:
        cli.show(said | {"text": campaign.export(format, **only)}, ())
    else:
        sys.stdout.flush()
        # As bytes, so that redirecting it gives the same file as -o on every system.
        pieces = campaign.export_pieces(format, **only)
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)


def _numbered(messages: list[str]) -> Iterator[str]:
    for number, message in enumerate(messages, 1):
        yield f"----- Part {number} of {len(messages)} -----"
        yield message
