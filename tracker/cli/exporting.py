"""The `export` command."""

import sys
from typing import Any

import click

from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.exchange.exporting import Format


@command("export")
@click.option(
    "--format", type=click.Choice([it.value for it in Format], case_sensitive=False), required=True
)
@click.option("-o", "--output", metavar="FILE", help="[default: standard output]")
@click.option("--arc", metavar="TITLE")
@click.option("--hero")
@options.force
def export_command(
    cli: CliContext, format: str, output: str | None, force: bool, **only: Any
) -> None:
    campaign = cli.campaign
    said = {"format": format, "seal": cli.snapshot.head.seal}
    if output:
        path = campaign.export_to(output, format, force=force, **only)
        cli.show(said | {"path": path}, [f"{campaign.name} is exported to {path}."])
    elif cli.json and format != Format.JSON:
        cli.show(said | {"text": campaign.export(format, **only)}, ())
    else:
        sys.stdout.flush()
        # As bytes, so that redirecting it gives the same file as -o on every system.
        pieces = campaign.export_pieces(format, **only)
        sys.stdout.buffer.writelines(piece.encode(errors="replace") for piece in pieces)
