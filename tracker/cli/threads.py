"""The `thread` commands."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.api.threads import Threads
from tracker.cli import options
from tracker.cli.columns import columns, indented
from tracker.cli.context import CliContext
from tracker.cli.options import TEXT, command, group, write_command
from tracker.model.text import joined, listing
from tracker.views.threads import ThreadView

thread_command = group("thread")
_heroes = click.option(
    "--hero", "heroes", multiple=True, metavar="HERO", help="Whose it is; may be repeated."
)


@write_command("add", thread_command)
@click.argument("title")
@_heroes
@options.summary
def add(cli: CliContext, **given: Any) -> None:
    """Open a side plot, or a hero's own goal. With --private, players see nothing of it."""
    cli.report(cli.api(Threads).add_thread(**options.given_only(given), **cli.details))


@write_command("note", thread_command)
@click.argument("title")
@click.argument("text", type=TEXT)
def note(cli: CliContext, title: str, text: str) -> None:
    """Say what became of a thread. With --private, players do not see it."""
    cli.report(cli.api(Threads).note_thread(title, text, **cli.details))


@write_command("edit", thread_command)
@click.argument("title")
@click.option("--title", "new_title", metavar="TITLE", help="Its new title.")
@_heroes
@options.summary
@click.option("--reopen", is_flag=True, help="Open it again.")
def edit(cli: CliContext, heroes: tuple[str, ...], **given: Any) -> None:
    """Change a thread. --private hides it, and --public reveals it."""
    cli.report(cli.api(Threads).edit_thread(heroes=heroes or None, **given, **cli.details))


@write_command("close", thread_command)
@click.argument("title")
def close(cli: CliContext, title: str) -> None:
    """Close a thread."""
    cli.report(cli.api(Threads).close_thread(title, **cli.details))


@command("list", under=thread_command)
@click.option("--all", "closed", is_flag=True, help="Also those that are closed.")
def list_threads(cli: CliContext, closed: bool) -> None:
    """List the open threads, and how long each has been left alone."""
    threads = cli.api(Threads).threads(closed=closed)
    rows = [(it.title, it.age, listing(it.heroes), _secrecy(it.private)) for it in threads]
    table = columns([("Thread", "Last touched"), *rows])
    none = ["No thread is open. Add one with `tracker thread add TITLE`."]
    cli.show({"threads": threads}, table if threads else none)


def _secrecy(private: bool) -> str:
    return "private" if private else ""


def thread_text(thread: ThreadView) -> Iterator[str]:
    about = (listing(thread.heroes), thread.age, _secrecy(thread.private))
    yield joined(" · ", f"Thread: {thread.title}", *about)
    yield from indented(thread.summary, "  ")
    for each in thread.notes:
        yield from indented(f"{joined(', ', each.when, _secrecy(each.private))}: {each.text}", "  ")
