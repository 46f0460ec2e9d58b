"""The `import` command."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import tracker
from tracker.api.importing import Importing
from tracker.cli import options
from tracker.cli.columns import columns as aligned
from tracker.cli.context import CliContext
from tracker.cli.options import write_command
from tracker.exchange import archive, importing
from tracker.exchange.spreadsheets.outcome import reconciliation_table
from tracker.exchange.spreadsheets.questions import Question
from tracker.exchange.spreadsheets.reading import DECIMAL_MARKS
from tracker.model.errors import Misuse, Refusal, with_remedies
from tracker.model.text import quoted
from tracker.store import locations
from tracker.store.files import typed_path

LONG_IMPORT = 200_000
"""Bytes from which an import shows its progress."""
_PREVIEW = "This is a preview. To write it, add --apply."


@write_command("import")
@click.argument("file", type=typed_path)
@click.option("--apply", is_flag=True, help="Write it. Without this, only a preview.")
@click.option(
    "--hero",
    multiple=True,
    help="Whose log it is, where the file does not say. Each one named gets every row.",
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help=f"Roles: {', '.join(importing.ROLES)}.",
)
@click.option(
    "--match",
    "matches",
    multiple=True,
    metavar="TEXT=MEANING",
    help="What a word in the file means: a hero, an item, an amount, a pool, "
    "absent, award, spend, refund or ignore.",
)
@click.option("--new", is_flag=True, help="Add unknown items to the catalogue.")
@click.option(
    "--day-first/--month-first", default=None, help="How to read a date such as 03/04/2024."
)
@click.option("--newest-first/--oldest-first", default=None, help="Which way the file's rows run.")
@click.option("--decimal", type=click.Choice(list(DECIMAL_MARKS)), help="The decimal mark.")
@click.option("--encoding", default="", help="Such as utf-8 or windows-1250.")
@click.option(
    "--skip-problems", is_flag=True, help="Import the rest, and leave out the rows with problems."
)
def import_command(
    cli: CliContext,
    file: Path,
    apply: bool,
    columns: tuple[str, ...],
    matches: tuple[str, ...],
    decimal: str | None,
    **given: Any,
) -> None:
    """A JSON export becomes a new campaign, named by -c or else after the file."""
    previewing = cli.details["dry_run"] = cli.details.get("dry_run", False) or not apply
    if archive.is_archive(file):
        _import_archive(cli, file, previewing)
        return
    if cli.snapshot.cover.sample and not cli.named:
        raise Refusal(
            "sample",
            "The current campaign is the sample. Make your own with `tracker new NAME`, "
            f"or name the sample with -c {cli.campaign.name}.",
        )
    try:
        with _progress(file) as progress:
            receipt = cli.api(Importing).import_file(
                file,
                columns=_columns(columns),
                matches=_matches(matches),
                decimal=decimal or "",
                progress=progress,
                **given,
                **cli.details,
            )
    except importing.ImportProblems as found:
        _show_questions(cli, found)
        return
    more = list(_balances(receipt.result))
    if previewing and receipt.entries:
        more.append(_PREVIEW)
    cli.report(receipt, more)


def _columns(words: Sequence[str]) -> dict[str, list[str]]:
    chosen: dict[str, list[str]] = {}
    for word in words:
        for role, header in options.pairs([word], "ROLE=HEADER").items():
            chosen.setdefault(role, []).append(header)
    return chosen


def _matches(words: Sequence[str]) -> dict[str, str]:
    """A cell may hold an equals sign, so the last one divides."""
    meanings = {}
    for word in words:
        text, _, meaning = word.rpartition("=")
        if not (text.strip() and meaning.strip()):
            raise Misuse(f"{quoted(word)} should be written TEXT=MEANING.")
        meanings[text] = meaning
    return meanings


def _balances(report: importing.ImportReport) -> Iterator[str]:
    if report.heroes:
        yield from aligned(reconciliation_table(report.heroes), indent="  ")


def _show_questions(cli: CliContext, found: importing.ImportProblems) -> None:
    cli.status = found.status
    report = found.report
    if cli.json:
        problems = [replace(it, message=_with_answer(cli, it.question)) for it in report.problems]
        report = replace(report, problems=problems)
    asked = found.explained(cli.spell).splitlines()
    cli.show(report, [*found.lines, *_balances(report), *found.notices, "", *asked])


def _with_answer(cli: CliContext, question: Question) -> str:
    remedies = [answer.remedy for answer in question.answers[:2]]
    return with_remedies(str(question), [*remedies, *question.remedies], cli.spell)


def _import_archive(cli: CliContext, file: Path, previewing: bool) -> None:
    report = tracker.import_json(file, to=cli.named, dry_run=previewing)
    if not previewing and locations.chosen() is None:
        locations.make_current(report.path)
    cli.show(report, [*report.lines, _PREVIEW] if previewing else report.lines)


@contextmanager
def _progress(file: Path) -> Iterator[Callable[[str, int, int], None] | None]:
    if not (sys.stderr.isatty() and file.is_file() and file.stat().st_size > LONG_IMPORT):
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )
