"""Making, listing and choosing campaigns."""

import sys
from collections.abc import Iterator

import click

import tracker
from tracker.api.story import Story
from tracker.campaign.known_campaigns import KnownCampaign, describe, known_campaigns
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command, write_command
from tracker.model.results import as_object
from tracker.model.text import counted
from tracker.rules.layers import DEFAULT, bundled_games
from tracker.store import locations


@command("demo")
@click.option(
    "--rules", default=DEFAULT, metavar="GAME", help=f"Whose sample. [default: {DEFAULT}]"
)
@click.option("--no-open", is_flag=True, help="Make it, and stay on the command line.")
def demo_command(cli: CliContext, rules: str, no_open: bool) -> None:
    path = tracker.sample(rules).path
    if no_open or cli.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        cli.show(
            as_object(describe(path)) | {"campaign": path.stem},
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
    campaign = tracker.create(name, rules=rules, title=title, **cli.details)
    path = campaign.path
    locations.make_current(path)
    snapshot = campaign.snapshot()
    made = f"{snapshot.cover.title} is a new {snapshot.rules.book.name} campaign, at {path}."
    notices = campaign.update_mirror()
    cli.show(
        {"action": 1, "campaign": campaign.name, "path": path, "notices": notices},
        [made, *notices, "Next: tracker hero add NAME"],
    )


@command("list")
def list_command(cli: CliContext) -> None:
    found = known_campaigns(cli.named)
    folders = {"folder": locations.folder(), "mirrors": locations.mirrors_folder()}
    cli.show(folders | {"campaigns": found}, _listed(cli, found))


def _listed(cli: CliContext, found: list[KnownCampaign]) -> Iterator[str]:
    yield f"Saves folder: {locations.folder()}"
    yield from columns([_row(known) for known in found])
    yield from (known.error.explained(cli.spell) for known in found if known.error)
    if any(known.missing for known in found):
        yield (
            "A missing campaign is safe in its mirror. Bring it back with"
            " `tracker restore -c NAME`, or drop it with `tracker forget NAME`."
        )
    if any(known.lacks for known in found):
        yield (
            "To bring back what a save lacks, use `tracker restore -c NAME`."
            " To go on with it as it is, use `tracker accept -c NAME`."
        )
    if not found:
        yield "No campaigns yet. Make one with `tracker new NAME`, or try `tracker demo`."


def _row(known: KnownCampaign) -> list[object]:
    row: list[object] = ["*" if known.current else "", known.name]
    if known.heroes is None:
        row.append("cannot be opened")
    else:
        row += [known.title, known.rules, counted(known.heroes, "hero", "heroes")]
    if known.missing:
        row.append("missing")
    if known.lacks:
        row.append(f"lacks {counted(known.lacks, 'action')}")
    return row


@command("use")
@click.argument("name")
def use_command(cli: CliContext, name: str) -> None:
    cli.campaign_name = name
    campaign = cli.campaign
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
    typed = options.pairs(fields, "FIELD=VALUE")
    cli.report(cli.api(Story).edit(title=title, fields=typed, **cli.details))
