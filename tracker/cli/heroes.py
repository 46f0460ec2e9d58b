"""The `hero` commands."""

from typing import Any

import click

from tracker.api.heroes import Heroes
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import group, write_command

hero_command = group("hero")
_ranks = click.option(
    "--ranks", default="", metavar="ASPECT=N,...", help="Creation ranks, one for each aspect."
)
_pooled = click.option("--pooled", is_flag=True, help="Any ranks that come to the pooled total.")


@write_command("add", hero_command)
@click.argument("name")
@click.option("--player", default="")
@click.option("--creating", is_flag=True, help="Start in creation. --ranks implies it.")
@_ranks
@_pooled
@click.option("--start-xp", metavar="N", help="Start with this, in place of the ruleset's figure.")
@click.option(
    "--match", default="", metavar="HERO|lowest", help="Start with what another hero has earned."
)
@click.option("--inherit", default="", metavar="HERO", help="Take over a retired hero's balance.")
def add(cli: CliContext, **given: Any) -> None:
    """Add a hero, in play at once or in creation."""
    cli.report(cli.api(Heroes).add_hero(**given, **cli.details))


@write_command("finish", hero_command)
@click.argument("name")
def finish(cli: CliContext, name: str) -> None:
    """End creation. Creation points that are left are lost."""
    cli.report(cli.api(Heroes).finish_hero(name, **cli.details))


@write_command("edit", hero_command)
@click.argument("name")
@click.option("--player")
@options.fields
@_ranks
@_pooled
def edit(cli: CliContext, fields: tuple[str, ...], **given: Any) -> None:
    """Change a hero's player, fields or creation ranks."""
    typed = options.pairs(fields, "FIELD=VALUE")
    cli.report(cli.api(Heroes).edit_hero(fields=typed, **given, **cli.details))


@write_command("set", hero_command)
@click.argument("hero")
@click.argument("wants", nargs=-1, metavar="[WANT]...")
@click.option("--without", multiple=True, metavar="ITEM", help="Take this off the sheet.")
@options.override
@options.naming
def set_sheet(cli: CliContext, hero: str, wants: tuple[str, ...], **given: Any) -> None:
    """Make a sheet match the paper one, up or down. No points move. It needs a --note."""
    cli.report(cli.api(Heroes).set_sheet(hero, *wants, **given, **cli.details))


@write_command("rename", hero_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Give a hero another name."""
    cli.report(cli.api(Heroes).rename_hero(old, new, **cli.details))


@write_command("retire", hero_command)
@click.argument("name")
@click.option("--dead", is_flag=True)
def retire(cli: CliContext, name: str, dead: bool) -> None:
    """Take a hero out of play."""
    cli.report(cli.api(Heroes).retire_hero(name, dead=dead, **cli.details))


@write_command("return", hero_command)
@click.argument("name")
def come_back(cli: CliContext, name: str) -> None:
    """Bring a retired hero back."""
    cli.report(cli.api(Heroes).return_hero(name, **cli.details))
