"""The `arc` and `session` commands."""

from typing import Any

import click

from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command, group, write_command
from tracker.model.text import listing

arc_command = group("arc")
session_command = group("session")
_absent = click.option(
    "--absent", multiple=True, metavar="HERO", help="Who was not there; may be repeated."
)


@write_command("start", arc_command)
@click.argument("title")
def start(cli: CliContext, title: str) -> None:
    """Start an arc. One is open at a time."""
    cli.report(cli.campaign.start_arc(title, **cli.details))


@write_command("close", arc_command)
@click.argument("shares", nargs=-1, metavar="[HERO=N]...")
@click.option("--award", metavar="N", help="For each hero who was in play during the arc.")
@options.sharing
def close(cli: CliContext, shares: tuple[str, ...], award: str | None, **given: Any) -> None:
    """Close the open arc, with its award."""
    to, own = options.heroes_and_shares(cli.snapshot, shares)
    cli.report(cli.campaign.close_arc(award, *to, own=own, **given, **cli.details))


@write_command("rename", arc_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Give an arc another title."""
    cli.report(cli.campaign.rename_arc(old, new, **cli.details))


@command("list", under=arc_command)
def list_arcs(cli: CliContext) -> None:
    """List the arcs."""
    arcs = cli.campaign.arcs()
    rows = [(it.arc, it.title, it.date, it.sessions, "open" if it.open else "") for it in arcs]
    table = columns([("Arc", "Title", "Begun", "Sessions"), *rows], right=(0, 3))
    none = ["No arcs yet. Start one with `tracker arc start TITLE`."]
    cli.show({"arcs": arcs}, table if arcs else none)


@write_command("add", session_command)
@click.argument("title", default="")
@_absent
def add(cli: CliContext, **given: Any) -> None:
    """Add a game session to the latest arc."""
    cli.report(cli.campaign.add_session(**given, **cli.details))


@write_command("edit", session_command)
@click.argument("number", type=int)
@click.argument("new_title", required=False, metavar="[TITLE]")
@click.option("--title", help="The same as giving TITLE.")
@_absent
@click.option("--present", multiple=True, metavar="HERO", help="Who was there after all.")
def edit(cli: CliContext, new_title: str | None, title: str | None, **given: Any) -> None:
    """Change a game session's title, date or attendance."""
    title = new_title if title is None else title
    cli.report(cli.campaign.edit_session(title=title, **given, **cli.details))


@command("list", under=session_command)
def list_sessions(cli: CliContext) -> None:
    """List the game sessions."""
    sessions = cli.campaign.sessions()
    rows = [(it.session, it.date, it.arc or "", it.title, listing(it.absent)) for it in sessions]
    table = columns([("Session", "Date", "Arc", "Title", "Absent"), *rows], right=(0,))
    none = ["No game sessions yet. Add one with `tracker session add`."]
    cli.show({"sessions": sessions}, table if sessions else none)
