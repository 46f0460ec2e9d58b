"""The `item` commands."""

from typing import Any

import click

from tracker.api.catalogue import Catalogue
from tracker.cli.context import CliContext, together
from tracker.cli.options import group, write_command

item_command = group("item")
_listing = together(
    click.option("--trait", default="", help="The trait that it is linked to."),
    click.option("--section", default="", help="The part of the sheet that it stands in."),
    click.option("--alias", "aliases", multiple=True, metavar="NAME", help="Another name for it."),
)


@write_command("add", item_command)
@click.argument("name")
@click.option("--kind", default="", help="[default: a skill]")
@_listing
def add(cli: CliContext, **given: Any) -> None:
    """Add an item to this campaign's catalogue, and buy nothing."""
    cli.report(cli.api(Catalogue).add_item(**given, **cli.details))


@write_command("edit", item_command)
@click.argument("name")
@_listing
@click.option(
    "--without-alias", "without_aliases", multiple=True, metavar="NAME", help="Drop another name."
)
def edit(cli: CliContext, **given: Any) -> None:
    """Change an item's trait, section or other names."""
    cli.report(cli.api(Catalogue).edit_item(**given, **cli.details))


@write_command("rename", item_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Rename an item on every sheet."""
    cli.report(cli.api(Catalogue).rename_item(old, new, **cli.details))


@write_command("remove", item_command)
@click.argument("name")
def remove(cli: CliContext, name: str) -> None:
    """Stop offering an item that no one has."""
    cli.report(cli.api(Catalogue).remove_item(name, **cli.details))
