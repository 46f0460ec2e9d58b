"""Making, listing and choosing campaigns."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from tracker.campaign import story
from tracker.campaign.campaign import Campaign, create
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command, write_command
from tracker.model.errors import FileError, Misuse
from tracker.model.text import counted
from tracker.rules.layers import DEFAULT, bundled_games
from tracker.store import locations


@command("demo")
@click.option(
    "--rules", default=DEFAULT, metavar="GAME", help=f"Whose sample. [default: {DEFAULT}]"
)
@click.option("--no-open", is_flag=True, help="Make it, and stay on the command line.")
def demo_command(cli: CliContext, rules: str, no_open: bool) -> None:
    from tracker.campaign.demo import sample

    path = sample(rules)
    if no_open or cli.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        cli.show(
            _about(path) | {"campaign": path.stem},
            [f"The sample is at {path}. Open it with `tracker -c {path.stem}`."],
        )
    else:
        cli.open_app(path)


@write_command("new")
@click.argument("name")
@click.option(
    "--rules",
    default=DEFAULT,
    help=f"{', '.join(bundled_games())}, or a rules file. [default: {DEFAULT}]",
)
@click.option("--title", default="", help="[default: the name]")
def new_command(cli: CliContext, name: str, rules: str, title: str) -> None:
    if cli.dry_run:
        raise Misuse(
            "A new campaign has no dry run. To try a rules file, use `tracker rules check`."
        )
    path = locations.path_for(name)
    campaign = create(
        path, rules, title or Path(name).name.removesuffix(locations.SUFFIX), cli.meta
    )
    locations.make_current(path)
    snapshot = campaign.snapshot()
    made = f"{snapshot.cover.title} is a new {snapshot.rules.book.name} campaign, at {path}."
    cli.show(
        {"action": 1, "campaign": campaign.name, "path": path},
        [made, "Next: tracker hero add NAME"],
    )


def _about(path: Path) -> dict[str, Any]:
    campaign = Campaign(path, wait=1)
    about: dict[str, Any] = {"name": campaign.name, "path": path}
    try:
        snapshot = campaign.snapshot()
        held = {
            "title": snapshot.cover.title,
            "rules": snapshot.rules.book.name,
            "heroes": len(snapshot.heroes),
        }
        return about | held | {"action": snapshot.head.number}
    except FileError as error:
        return about | {"problem": error.message}


@command("list")
def list_command(cli: CliContext) -> None:
    current = locations.chosen(cli.named)
    paths = dict.fromkeys(
        [*locations.saves(), *([current] if current and current.exists() else [])]
    )
    found = [_about(path) | {"current": path == current} for path in paths]
    cli.show({"folder": locations.folder(), "campaigns": found}, _listed(found))


def _listed(found: list[dict[str, Any]]) -> Iterator[str]:
    def held(about: dict[str, Any]) -> tuple[str, ...]:
        if "problem" in about:
            return ("cannot be opened",)
        return about["title"], about["rules"], counted(about["heroes"], "hero", "heroes")

    yield f"Saves folder: {locations.folder()}"
    yield from columns([("*" * about["current"], about["name"], *held(about)) for about in found])
    yield from (about["problem"] for about in found if "problem" in about)
    if not found:
        yield "No campaigns yet. Make one with `tracker new NAME`, or try `tracker demo`."


@command("use")
@click.argument("name")
def use_command(cli: CliContext, name: str) -> None:
    campaign = Campaign(locations.find(name))
    title = campaign.snapshot().cover.title
    locations.make_current(campaign.path)
    cli.show(
        {"campaign": campaign.name, "path": campaign.path},
        [f"The current campaign is {title} ({campaign.path})."],
    )


@write_command("edit")
@click.option("--title")
@options.fields
def edit_command(cli: CliContext, title: str | None, fields: tuple[str, ...]) -> None:
    cli.write(
        lambda pending: story.edit_campaign(pending, title, options.pairs(fields, "FIELD=VALUE"))
    )
