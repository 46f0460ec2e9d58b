"""The `hero` commands."""

import click

from tracker.campaign import heroes
from tracker.cli import options
from tracker.cli.context import CliContext
from tracker.cli.options import POINTS, group, write_command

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
@click.option("--start-xp", type=POINTS, help="Start with this, in place of the ruleset's figure.")
@click.option(
    "--match", default="", metavar="HERO|lowest", help="Start with what another hero has earned."
)
@click.option("--inherit", default="", metavar="HERO", help="Take over a retired hero's balance.")
def add(
    cli: CliContext,
    name: str,
    player: str,
    creating: bool,
    ranks: str,
    pooled: bool,
    start_xp: int | None,
    match: str,
    inherit: str,
) -> None:
    """Add a hero, in play at once or in creation."""
    start = heroes.Start(start_xp, match, inherit)
    cli.write(
        lambda pending: heroes.add_hero(
            pending, name, player, creating=creating, ranks=ranks, pooled=pooled, start=start
        )
    )


@write_command("finish", hero_command)
@click.argument("name")
def finish(cli: CliContext, name: str) -> None:
    """End creation. Creation points that are left are lost."""
    cli.write(lambda pending: heroes.finish_hero(pending, name))


@write_command("edit", hero_command)
@click.argument("name")
@click.option("--player")
@options.fields
@_ranks
@_pooled
def edit(
    cli: CliContext,
    name: str,
    player: str | None,
    fields: tuple[str, ...],
    ranks: str,
    pooled: bool,
) -> None:
    """Change a hero's player, fields or creation ranks."""
    typed = options.pairs(fields, "FIELD=VALUE")
    cli.write(
        lambda pending: heroes.edit_hero(
            pending, name, player=player, fields=typed, ranks=ranks, pooled=pooled
        )
    )


@write_command("rename", hero_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Give a hero another name."""
    cli.write(lambda pending: heroes.edit_hero(pending, old, new_name=new))


@write_command("retire", hero_command)
@click.argument("name")
@click.option("--dead", is_flag=True)
def retire(cli: CliContext, name: str, dead: bool) -> None:
    """Take a hero out of play."""
    cli.write(lambda pending: heroes.retire_hero(pending, name, dead))


@write_command("return", hero_command)
@click.argument("name")
def come_back(cli: CliContext, name: str) -> None:
    """Bring a retired hero back."""
    cli.write(lambda pending: heroes.return_hero(pending, name))
