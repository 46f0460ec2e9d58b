"""The `undo`, `redo` and `amend` commands."""

import click

from tracker.campaign import undo
from tracker.campaign.amend import Correction, amend
from tracker.campaign.pending import ActionMeta
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import POINTS, write_command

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
def undo_command(cli: CliContext, action: str | None, cascade: bool, override: str) -> None:
    """By default, the latest action that stands and is not itself an undo."""
    cli.write(lambda pending: undo.undo(pending, action, cascade, override))


@write_command("redo")
@_cascade
@_debt
def redo_command(cli: CliContext, cascade: bool, override: str) -> None:
    cli.write(lambda pending: undo.redo(pending, cascade, override))


@write_command("amend")
@click.argument("action", metavar="ACTION[.ROW]")
@click.option("--hero", help="Move it to this hero; or, of several shares, pick this hero's.")
@click.option("--amount", type=POINTS, help="What the amount should have been.")
@options.override
def amend_command(
    cli: CliContext, action: str, hero: str | None, amount: int | None, override: str
) -> None:
    """Here --note, --date, --story-date and --private give the action's new values."""
    correction = Correction(
        hero, amount, cli.note, cli.date or None, cli.story_date, cli.private, override
    )
    cli.write(lambda pending: amend(pending, action, correction), ActionMeta(cli.by))
