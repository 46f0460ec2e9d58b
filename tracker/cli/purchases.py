"""The `buy`, `quote`, `grant`, `refund` and `item` commands."""

from typing import Any

import click

from tracker.campaign import catalogue, purchases
from tracker.campaign.pending import PendingAction
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import group, write_command
from tracker.rules import notation
from tracker.rules.quote import Terms
from tracker.rules.wants import Naming

item_command = group("item")
_purchase = together(
    click.argument("hero"),
    options.wants,
    options.price,
    options.override,
    options.pay,
    options.naming,
)


def _buy(
    cli: CliContext,
    hero: str,
    wants: tuple[str, ...],
    price: int | None,
    override: str,
    pay: str,
    **naming: Any,
) -> None:
    def itemised(pending: PendingAction) -> None:
        bought = purchases.buy(pending, hero, wants, Terms(price, override, pay), Naming(**naming))
        sheet, steps = bought.after, bought.steps
        rows = [
            (
                notation.step_text(sheet.rules, s, sheet),
                notation.priced(sheet.rules, s.cost, s.pool),
            )
            for s in steps
        ]
        pending.lines += (
            columns(rows, right=(1,), indent="  ") if len(rows) > 1 and not cli.json else ()
        )

    cli.write(itemised)


@write_command("buy")
@_purchase
def buy_command(cli: CliContext, **purchase: Any) -> None:
    """A want is the state to reach: "Skill" for its next level, "Skill 3" for every step up to 3, or "Skill (part)".

    Several wants succeed or fail together.
    """
    _buy(cli, **purchase)


@write_command("quote")
@_purchase
def quote_command(cli: CliContext, **purchase: Any) -> None:
    cli.dry_run = True
    _buy(cli, **purchase)


@write_command("grant")
@click.argument("hero")
@options.wants
@options.override
@options.naming
def grant_command(
    cli: CliContext, hero: str, wants: tuple[str, ...], override: str, **naming: Any
) -> None:
    """It needs a --note that says why."""
    cli.write(lambda pending: purchases.grant(pending, hero, wants, override, Naming(**naming)))


@write_command("refund")
@click.argument("hero")
@click.argument("item")
@click.option("--to", type=int, metavar="LEVEL", help="Go back to this level.")
@click.option("--all", "everything", is_flag=True, help="Give up all of it, and what is under it.")
@options.price
@options.override
def refund_command(
    cli: CliContext,
    hero: str,
    item: str,
    to: int | None,
    everything: bool,
    price: int | None,
    override: str,
) -> None:
    """One step, unless told otherwise. ITEM may be "Skill (part)"."""
    cli.write(
        lambda pending: purchases.refund(
            pending, hero, item, to, everything, Terms(price, override)
        )
    )


@write_command("rename", item_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Rename an item on every sheet."""
    cli.write(lambda pending: catalogue.rename_item(pending, old, new))
