"""The `award`, `adjust` and `spend` commands."""

from typing import Any

import click

from tracker.api.points import PointsInAndOut
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import write_command


@write_command("award")
@click.argument("amount", metavar="N")
@click.argument("heroes", nargs=-1, metavar="[HERO | HERO=N]...")
@options.sharing
@options.filing
def award_command(cli: CliContext, amount: str, heroes: tuple[str, ...], **given: Any) -> None:
    """With no hero named, N goes to each hero in play who was at the latest game session.

    HERO=N, or HERO=half, changes one share and does not narrow the list.
    """
    only_shares = "=" in amount
    to, own = options.heroes_and_shares(cli.snapshot, (amount, *heroes) if only_shares else heroes)
    each = None if only_shares else amount
    cli.report(cli.api(PointsInAndOut).award(each, *to, own=own, **given, **cli.details))


@write_command("adjust")
@click.argument("hero")
@click.option("--amount", required=True, metavar="N", help="Such as 2 or -2.")
@options.pool
@options.override
@options.filing
def adjust_command(cli: CliContext, **given: Any) -> None:
    """It needs a --note that says why."""
    cli.report(cli.api(PointsInAndOut).adjust(**given, **cli.details))


@write_command("spend")
@click.argument("hero")
@click.argument("amount", metavar="N")
@options.pool
@options.filing
def spend_command(cli: CliContext, **given: Any) -> None:
    """It needs a --note that says on what."""
    cli.report(cli.api(PointsInAndOut).spend(**given, **cli.details))
