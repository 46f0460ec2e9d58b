"""The `undo`, `redo` and `amend` commands."""

import click

from tracker.campaign import undo
from tracker.campaign.amend import Correction, amend
from tracker.campaign.pen import Stamp
from tracker.cli import options
from tracker.cli.call import Call
from tracker.cli.options import POINTS, write_command

_cascade = click.option("--cascade", is_flag=True, help="Also undo whatever depends on it, as one action.")
_debt = click.option("--override", default="", metavar="WHY", help="Take back an award that was spent, leaving a debt.")


@write_command("undo")
@click.argument("action", required=False, metavar="[ACTION[.ROW]]")
@_cascade
@_debt
def undo_command(call: Call, action: str | None, cascade: bool, override: str) -> None:
    """By default, the latest action that stands and is not itself an undo."""
    call.write(lambda pen: undo.undo(pen, action, cascade, override))


@write_command("redo")
@_cascade
@_debt
def redo_command(call: Call, cascade: bool, override: str) -> None:
    call.write(lambda pen: undo.redo(pen, cascade, override))


@write_command("amend")
@click.argument("action", metavar="ACTION[.ROW]")
@click.option("--hero", help="Move it to this hero; or, of several shares, pick this hero's.")
@click.option("--amount", type=POINTS, help="What the amount should have been.")
@options.override
def amend_command(call: Call, action: str, hero: str | None, amount: int | None, override: str) -> None:
    """Here --note, --date, --story-date and --private give the action's new values."""
    correction = Correction(hero, amount, call.note, call.date or None, call.story_date, call.private, override)
    call.write(lambda pen: amend(pen, action, correction), Stamp(call.by))
