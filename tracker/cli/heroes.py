"""The `hero` commands."""

import click

from tracker.campaign import heroes
from tracker.cli import options
from tracker.cli.call import Call
from tracker.cli.options import POINTS, group, write_command

hero_command = group("hero")
_ranks = click.option("--ranks", default="", metavar="ASPECT=N,...", help="Creation ranks, one for each aspect.")
_pooled = click.option("--pooled", is_flag=True, help="Any ranks that come to the pooled total.")


@write_command("add", hero_command)
@click.argument("name")
@click.option("--player", default="")
@click.option("--creating", is_flag=True, help="Start in creation. --ranks implies it.")
@_ranks
@_pooled
@click.option("--start-xp", type=POINTS, help="Start with this, in place of the ruleset's figure.")
@click.option("--match", default="", metavar="HERO|lowest", help="Start with what another hero has earned.")
@click.option("--inherit", default="", metavar="HERO", help="Take over a retired hero's balance.")
def add(
    call: Call,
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
    call.write(
        lambda pen: heroes.add_hero(pen, name, player, creating=creating, ranks=ranks, pooled=pooled, start=start)
    )


@write_command("finish", hero_command)
@click.argument("name")
def finish(call: Call, name: str) -> None:
    """End creation. Creation points that are left are lost."""
    call.write(lambda pen: heroes.finish_hero(pen, name))


@write_command("edit", hero_command)
@click.argument("name")
@click.option("--player")
@options.fields
@_ranks
@_pooled
def edit(call: Call, name: str, player: str | None, fields: tuple[str, ...], ranks: str, pooled: bool) -> None:
    """Change a hero's player, fields or creation ranks."""
    typed = options.pairs(fields, "FIELD=VALUE")
    call.write(lambda pen: heroes.edit_hero(pen, name, player=player, fields=typed, ranks=ranks, pooled=pooled))


@write_command("rename", hero_command)
@click.argument("old")
@click.argument("new")
def rename(call: Call, old: str, new: str) -> None:
    """Give a hero another name."""
    call.write(lambda pen: heroes.edit_hero(pen, old, new_name=new))


@write_command("retire", hero_command)
@click.argument("name")
@click.option("--dead", is_flag=True)
def retire(call: Call, name: str, dead: bool) -> None:
    """Take a hero out of play."""
    call.write(lambda pen: heroes.retire_hero(pen, name, dead))


@write_command("return", hero_command)
@click.argument("name")
def come_back(call: Call, name: str) -> None:
    """Bring a retired hero back."""
    call.write(lambda pen: heroes.return_hero(pen, name))
