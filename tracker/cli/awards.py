"""The `award`, `adjust` and `spend` commands."""

import click

from tracker.campaign import awards
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import POINTS, write_command


@write_command("award")
@click.argument("amount", type=POINTS, metavar="N")
@click.argument("heroes", nargs=-1, metavar="[HERO | HERO=N]...")
@options.sharing
@options.filing
def award_command(
    cli: CliContext,
    amount: int,
    heroes: tuple[str, ...],
    without: tuple[str, ...],
    split: bool,
    pool: str,
    arc: str | None,
    session: int | None,
) -> None:
    """With no hero named, N goes to each hero in play who was at the open arc's latest game session.

    HERO=N changes one share, and does not narrow the list.
    """
    shares = awards.Shares(
        amount, *options.heroes_and_shares(cli.snapshot, heroes), without, split, pool
    )
    cli.write(
        lambda pending: awards.award(
            pending, shares, awards.occasion(pending.snapshot, arc, session)
        )
    )


@write_command("adjust")
@click.argument("hero")
@click.option("--amount", type=POINTS, required=True, help="Such as 2 or -2.")
@options.pool
@options.override
@options.filing
def adjust_command(
    cli: CliContext,
    hero: str,
    amount: int,
    pool: str,
    override: str,
    arc: str | None,
    session: int | None,
) -> None:
    """It needs a --note that says why."""
    cli.write(
        lambda pending: awards.adjust(
            pending, hero, amount, pool, override, awards.occasion(pending.snapshot, arc, session)
        )
    )


@write_command("spend")
@click.argument("hero")
@click.argument("amount", type=POINTS, metavar="N")
@options.pool
def spend_command(cli: CliContext, hero: str, amount: int, pool: str) -> None:
    """It needs a --note that says on what."""
    cli.write(lambda pending: awards.spend(pending, hero, amount, pool))
