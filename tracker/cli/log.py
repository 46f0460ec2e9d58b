"""The `log` command."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.campaign.log import ALL, Line, Log, Query
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.text import counted

IMPORTED_ROWS = 20
"""Of an import's rows, how many the log shows under it."""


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
def log_command(cli: CliContext, limit: int, **asked: Any) -> None:
    snapshot, query = cli.snapshot, Query(**asked)
    lines = Log(snapshot, query).before(limit=limit or ALL)
    imports = (line for line in lines if line.action.kind == "import" and line.row is None)
    most = min(limit, IMPORTED_ROWS) or ALL
    rows = {
        line.ref: Log(snapshot, query._replace(action=line.action.number)).before(limit=most)
        for line in imports
    }
    rows = {ref: [row for row in found if row.row] for ref, found in rows.items()}
    data = (
        [
            _data(line)
            | ({"rows": [_data(row) for row in rows[line.ref]]} if line.ref in rows else {})
            for line in lines
        ]
        if cli.json
        else []
    )
    cli.show(
        {"actions": data},
        _text(lines, rows, query.audit) if lines else ["Nothing in the log matches."],
    )


def _data(line: Line) -> dict[str, Any]:
    action, lead = line.action, line.lead
    return ({} if line.row is None else {"row": line.row}) | {
        "action": action.number,
        "kind": action.kind,
        "by": action.by,
        "recorded_at": action.recorded_at,
        "date": line.date,
        "story_date": lead.story_date,
        "note": lead.note,
        "private": bool(lead.private),
        "summary": line.summary,
        "marks": line.marks,
        "undone": line.undone,
    }


def _text(lines: list[Line], rows: dict[str, list[Line]], audit: bool) -> Iterator[str]:
    wide = max(
        len(line.ref) for line in (*lines, *(row for found in rows.values() for row in found))
    )
    for line in lines:
        yield from _entry(line, wide, audit)
        under = rows.get(line.ref, [])
        if under and (under[0].row or 0) > 1:
            every = f"`tracker log --action {line.ref} --limit 0`"
            yield f"{'':{wide}}  The last {counted(len(under), 'row')}; {every} has all."
        for row in under:
            yield from _entry(row, wide, audit)


def _entry(line: Line, wide: int, audit: bool) -> Iterator[str]:
    lead, when = line.lead, f", {line.action.recorded_at}" * audit
    flags = "".join(f" [{mark}]" for mark in (*["undone"] * line.undone, *line.marks))
    yield f"{line.ref:>{wide}}  {line.date}  {line.summary}{flags} ({line.action.by}{when})"
    if said := " · ".join(
        str(part)
        for part in (lead.story_date, lead.note, "private" if lead.private else "")
        if part
    ):
        yield f"{'':{wide + 14}}{said}"
