"""The `buy`, `quote`, `grant` and `refund` commands."""

from typing import Any

import click

from tracker.api.purchases import Purchases
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import write_command

_purchase = together(
    click.argument("hero"),
    options.wants,
    options.price,
    click.option("--part-price", metavar="N", help="The price of only the part that the GM names."),
    options.override,
    options.pay,
    options.naming,
    options.filing,
)


def _buy(cli: CliContext, hero: str, wants: tuple[str, ...], **given: Any) -> None:
    receipt = cli.api(Purchases).buy(hero, *wants, **given, **cli.details)
    rows = [(step.what, step.price) for step in receipt.result.steps]
    itemised = columns(rows, right=(1,), indent="  ") if len(rows) > 1 else ()
    cli.report(receipt, itemised)


@write_command("buy")
@_purchase
def buy_command(cli: CliContext, **given: Any) -> None:
    """A want is the state to reach: "Skill" for its next level, "Skill 3", or "Skill (part)".

    Several wants succeed or fail together.
    """
    _buy(cli, **given)


@write_command("quote")
@_purchase
def quote_command(cli: CliContext, **given: Any) -> None:
    cli.details["dry_run"] = True
    _buy(cli, **given)


@write_command("grant")
@click.argument("hero")
@options.wants
@options.override
@options.naming
@options.filing
def grant_command(cli: CliContext, hero: str, wants: tuple[str, ...], **given: Any) -> None:
    """It needs a --note that says why."""
    cli.report(cli.api(Purchases).grant(hero, *wants, **given, **cli.details))


@write_command("refund")
@click.argument("hero")
@click.argument("item")
@click.option("--to", type=int, metavar="LEVEL", help="Go back to this level.")
@click.option("--all", "everything", is_flag=True, help="Give up all of it, and what is under it.")
@options.price
@options.override
def refund_command(cli: CliContext, **given: Any) -> None:
    """One step, unless told otherwise. ITEM may be "Skill (part)"."""
    cli.report(cli.api(Purchases).refund(**given, **cli.details))
