"""The `arc` and `session` commands."""

import click

from tracker.campaign import awards, story
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import POINTS, command, group, write_command
from tracker.model.errors import Misuse
from tracker.model.text import listing

arc_command, session_command = group("arc"), group("session")
_absent = click.option(
    "--absent", multiple=True, metavar="HERO", help="Who was not there; may be repeated."
)


@write_command("start", arc_command)
@click.argument("title")
def start(cli: CliContext, title: str) -> None:
    """Start an arc. One is open at a time."""
    cli.write(lambda pending: story.start_arc(pending, title))


@write_command("close", arc_command)
@click.argument("shares", nargs=-1, metavar="[HERO=N]...")
@click.option("--award", type=POINTS, help="For each hero who was in play during the arc.")
@options.sharing
def close(
    cli: CliContext,
    shares: tuple[str, ...],
    award: int | None,
    without: tuple[str, ...],
    split: bool,
    pool: str,
) -> None:
    """Close the open arc, with its award."""
    named, own = options.heroes_and_shares(cli.snapshot, shares)
    if award is None and (named or without or split):
        raise Misuse("Say how much with --award N.")
    given = (
        awards.Shares(award, named, own, without, split, pool) if award is not None or own else None
    )
    cli.write(lambda pending: story.close_arc(pending, given))


@write_command("rename", arc_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Give an arc another title."""
    cli.write(lambda pending: story.rename_arc(pending, old, new))


@command("list", under=arc_command)
def list_arcs(cli: CliContext) -> None:
    """List the arcs."""
    snapshot = cli.snapshot
    played = {arc: len(snapshot.sessions_in(arc)) for arc in snapshot.arcs}
    arcs = [
        {
            "arc": arc.number,
            "title": arc.title,
            "date": arc.date,
            "sessions": played[arc.id],
            "open": not arc.closed,
        }
        for arc in snapshot.arcs.values()
    ]
    rows = [
        (arc.number, arc.title, arc.date, played[arc.id], "" if arc.closed else "open")
        for arc in snapshot.arcs.values()
    ]
    table = columns([("Arc", "Title", "Begun", "Sessions"), *rows], right=(0, 3))
    cli.show(
        {"arcs": arcs},
        table if rows else ["No arcs yet. Start one with `tracker arc start TITLE`."],
    )


@write_command("add", session_command)
@click.argument("title", default="")
@_absent
def add(cli: CliContext, title: str, absent: tuple[str, ...]) -> None:
    """Add a game session to the latest arc."""
    cli.write(lambda pending: story.add_session(pending, title, absent))


@write_command("edit", session_command)
@click.argument("number", type=int)
@click.argument("new_title", required=False, metavar="[TITLE]")
@click.option("--title", help="The same as giving TITLE.")
@_absent
@click.option("--present", multiple=True, metavar="HERO", help="Who was there after all.")
def edit(
    cli: CliContext,
    number: int,
    new_title: str | None,
    title: str | None,
    absent: tuple[str, ...],
    present: tuple[str, ...],
) -> None:
    """Change a game session's title, date or attendance."""
    title, day = new_title if title is None else title, cli.date or ""
    cli.write(
        lambda pending: story.edit_session(
            pending, number, title=title, date=day, absent=absent, present=present
        )
    )


@command("list", under=session_command)
def list_sessions(cli: CliContext) -> None:
    """List the game sessions."""
    snapshot = cli.snapshot
    played = [
        (s, snapshot.arc_title(s.arc), [snapshot.hero_name(hero) for hero in s.absent])
        for s in snapshot.sessions.values()
    ]
    data = [
        {"session": s.number, "title": s.title, "date": s.date, "arc": arc or None, "absent": away}
        for s, arc, away in played
    ]
    rows = [(s.number, s.date, arc, s.title, listing(away)) for s, arc, away in played]
    table = columns([("Session", "Date", "Arc", "Title", "Absent"), *rows], right=(0,))
    cli.show(
        {"sessions": data},
        table if rows else ["No game sessions yet. Add one with `tracker session add`."],
    )
