"""The `arc`, `session` and `story` commands."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.api.story import Story
from tracker.cli import options
from tracker.cli.columns import columns, indented
from tracker.cli.context import CliContext
from tracker.cli.options import command, group, write_command
from tracker.cli.threads import thread_text
from tracker.model.text import joined, listing
from tracker.views.story import ArcStatus, ArcView, SessionView, StoryView

arc_command = group("arc")
session_command = group("session")
_absent = click.option(
    "--absent", multiple=True, metavar="HERO", help="Who was not there; may be repeated."
)
_expected = click.option("--award", metavar="N", help="What it is expected to give each hero.")


@write_command("plan", arc_command)
@click.argument("title")
@options.prep
@_expected
def plan(cli: CliContext, **given: Any) -> None:
    """Plan an arc ahead. Players see nothing of it until it starts."""
    cli.report(cli.api(Story).plan_arc(**options.given_only(given), **cli.details))


@write_command("drop", arc_command)
@click.argument("title")
def drop(cli: CliContext, title: str) -> None:
    """Drop a planned arc."""
    cli.report(cli.api(Story).drop_arc(title, **cli.details))


@write_command("start", arc_command)
@click.argument("title")
def start(cli: CliContext, title: str) -> None:
    """Start a new arc, or a planned one. One is open at a time."""
    cli.report(cli.api(Story).start_arc(title, **cli.details))


@write_command("add", arc_command)
@click.argument("title")
@click.option("--before", required=True, metavar="TITLE", help="The arc that came after it.")
@options.summary
def add_older(cli: CliContext, **given: Any) -> None:
    """Add an arc that was played before another. The open arc stays open."""
    cli.report(cli.api(Story).add_arc(**options.given_only(given), **cli.details))


@write_command("edit", arc_command)
@click.argument("title")
@options.summary
@options.prep
@_expected
@click.option("--before", metavar="TITLE", help="Move it to just before this arc.")
def edit_arc(cli: CliContext, **given: Any) -> None:
    """Write an arc up, or move it in the story."""
    cli.report(cli.api(Story).edit_arc(**given, **cli.details))


@write_command("close", arc_command)
@click.argument("shares", nargs=-1, metavar="[HERO=N]...")
@click.option("--award", metavar="N", help="For each hero who was in play during the arc.")
@click.option(
    "--by-attendance", is_flag=True, help="Scale N by each hero's share of the game sessions."
)
@options.sharing
@options.summary
def close(cli: CliContext, shares: tuple[str, ...], award: str | None, **given: Any) -> None:
    """Close the open arc, with its award."""
    to, own = options.heroes_and_shares(cli.snapshot, shares)
    cli.report(cli.api(Story).close_arc(award, *to, own=own, **given, **cli.details))


@write_command("rename", arc_command)
@click.argument("old")
@click.argument("new")
def rename(cli: CliContext, old: str, new: str) -> None:
    """Give an arc another title."""
    cli.report(cli.api(Story).rename_arc(old, new, **cli.details))


@command("list", under=arc_command)
def list_arcs(cli: CliContext) -> None:
    """List the arcs, in story order."""
    arcs = cli.api(Story).arcs()
    rows = [(it.arc, it.title, it.date, it.sessions or "", _state(it)) for it in arcs]
    table = columns([("Arc", "Title", "Begun", "Sessions"), *rows], right=(0, 3))
    none = ["No arcs yet. Start one with `tracker arc start TITLE`."]
    cli.show({"arcs": arcs}, table if arcs else none)


def _state(arc: ArcView) -> str:
    if arc.status == ArcStatus.CLOSED:
        return ""
    return f"{arc.status}, for {arc.award:,}" if arc.award else arc.status


@write_command("add", session_command)
@click.argument("title", default="")
@_absent
@click.option(
    "--present", multiple=True, metavar="HERO", help="Who came, with everyone else absent."
)
@options.summary
@options.prep
def add_session(cli: CliContext, **given: Any) -> None:
    """Add a game session to the latest arc."""
    cli.report(cli.api(Story).add_session(**options.given_only(given), **cli.details))


@write_command("edit", session_command)
@click.argument("number", type=int)
@click.option("--title")
@_absent
@click.option("--present", multiple=True, metavar="HERO", help="Who was there after all.")
@options.summary
@options.prep
def edit_session(cli: CliContext, **given: Any) -> None:
    """Write a game session up, or change its title, date or attendance."""
    cli.report(cli.api(Story).edit_session(**given, **cli.details))


@command("list", under=session_command)
def list_sessions(cli: CliContext) -> None:
    """List the game sessions."""
    sessions = cli.api(Story).sessions()
    rows = [(it.session, it.date, it.arc or "", it.title, listing(it.absent)) for it in sessions]
    table = columns([("Session", "Date", "Arc", "Title", "Absent"), *rows], right=(0,))
    none = ["No game sessions yet. Add one with `tracker session add`."]
    cli.show({"sessions": sessions}, table if sessions else none)


@command("story")
@click.option("--search", default="", metavar="TEXT", help="In titles, summaries, prep and notes.")
def story_command(cli: CliContext, search: str) -> None:
    """It is the GM's own view, with prep and private threads."""
    story = cli.api(Story).story(search)
    if story.arcs or story.sessions or story.threads:
        cli.show(story, _story_text(story))
    else:
        cli.show(story, ["Nothing in the story matches." if search else "There is no story yet."])


def _story_text(story: StoryView) -> Iterator[str]:
    for part in story.in_order():
        if isinstance(part, ArcView):
            yield joined(" · ", part.label, part.date, "open" if part.open else "")
            yield from _written(part, "  ")
        else:
            away = f"absent: {listing(part.absent)}" if part.absent else ""
            yield "  " + joined(" · ", part.label, part.date, away)
            yield from _written(part, "    ")
    for thread in story.threads:
        yield from thread_text(thread)


def _written(part: ArcView | SessionView, indent: str) -> Iterator[str]:
    yield from indented(part.summary, indent)
    for note in part.notes:
        yield from indented(f"Note: {note}", indent)
    if part.prep:
        yield from indented(f"Prep (only you): {part.prep}", indent)
