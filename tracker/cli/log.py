"""The `log` command."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.api.corrections import Corrections
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.text import counted, joined
from tracker.views.log import ALL, Line


@command("log")
@click.option("--hero")
@click.option("--arc", metavar="TITLE")
@click.option("--search", default="", metavar="TEXT", help="In notes, reasons and names.")
@click.option(
    "--all",
    "audit",
    is_flag=True,
    help="The audit view: also reversed actions, undos and amendments.",
)
@click.option("--action", type=int, metavar="N", help="The rows of one action.")
@click.option(
    "--limit",
    type=click.IntRange(0, ALL),
    default=50,
    metavar="N",
    help="The latest N; 0 for all. [default: 50]",
)
def log_command(cli: CliContext, audit: bool, **given: Any) -> None:
    lines = cli.api(Corrections).log(audit=audit, **given)
    cli.show({"actions": lines}, log_text(lines, audit))


def log_text(lines: list[Line], audit: bool = False) -> Iterator[str]:
    if not lines:
        yield "Nothing in the log matches."
        return
    width = max(len(each.ref) for line in lines for each in (line, *(line.rows or ())))
    for line in lines:
        yield from _line_text(line, width, audit)
        rows = line.rows or []
        if rows and rows[0].row != 1:
            every = f"`tracker log --action {line.ref} --limit 0`"
            yield f"{'':{width}}  The last {counted(len(rows), 'row')}; {every} has all."
        for row in rows:
            yield from _line_text(row, width, audit)


def _line_text(line: Line, width: int, audit: bool) -> Iterator[str]:
    flags = "".join(f" [{mark}]" for mark in line.all_marks)
    recorded = f"{line.by}, {line.recorded_at}" if audit else line.by
    yield f"{line.ref:>{width}}  {line.date}  {line.summary}{flags} ({recorded})"
    private = "private" if line.private else ""
    if said := joined(" · ", line.story_date, line.note, private):
        yield f"{'':{width + 14}}{said}"
