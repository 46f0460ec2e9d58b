"""The `undo`, `redo` and `amend` commands."""

from typing import Any

import click

from tracker.api.corrections import Corrections
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import write_command

_cascade = click.option(
    "--cascade", is_flag=True, help="Also undo whatever depends on it, as one action."
)
_debt = click.option(
    "--override",
    default="",
    metavar="WHY",
    help="Take back an award that was spent, leaving a debt.",
)


@write_command("undo")
@click.argument("action", required=False, metavar="[ACTION[.ROW]]")
@_cascade
@_debt
def undo_command(cli: CliContext, **given: Any) -> None:
    """By default, the latest action that stands and is not itself an undo."""
    cli.report(cli.api(Corrections).undo(**given, **cli.details))


@write_command("redo")
@_cascade
@_debt
def redo_command(cli: CliContext, **given: Any) -> None:
    cli.report(cli.api(Corrections).redo(**given, **cli.details))


@write_command("amend")
@click.argument("action", metavar="ACTION[.ROW]")
@click.option("--hero", help="Move it to this hero; or, of several shares, pick this hero's.")
@click.option("--amount", metavar="N", help="What the amount should have been.")
@options.filing
@options.override
def amend_command(cli: CliContext, **given: Any) -> None:
    """Here --note, --date, --story-date and --private give the action's new values."""
    cli.report(cli.api(Corrections).amend(**given, **cli.details))
