"""The `rules` commands."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import click

from tracker.campaign import house_rules
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command, group, write_command
from tracker.model.errors import FileError, Refusal
from tracker.model.text import printable
from tracker.rules import describe
from tracker.rules.check import checked
from tracker.rules.layers import FaultyRules, Layers, read_layers

rules_command = group("rules")


@command("show", under=rules_command)
def show(cli: CliContext) -> None:
    """Show the prices and limits in force."""
    book, lines = cli.snapshot.rules.book, describe.rule_lines(cli.snapshot.layers or ())

    def text() -> Iterator[str]:
        yield from filter(None, (book.name, book.credit))
        for heading, run in groupby(lines, lambda line: line.group):
            yield f"\n{heading}"
            yield from columns(
                [(r.label, r.value + " (house rule)" * r.house, f"[{r.key}]") for r in run],
                indent="  ",
            )

    cli.show(
        {"name": book.name, "credit": book.credit, "rules": [line._asdict() for line in lines]},
        text(),
    )


@command("export", under=rules_command)
@click.option(
    "--house",
    "house_only",
    is_flag=True,
    help="Only the house rules, as a file that extends the base.",
)
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE")
def export(cli: CliContext, house_only: bool, output: Path | None) -> None:
    """Write the rules in force as a file to edit and apply."""
    from tracker.exchange.exporting import write_file
    from tracker.rules.house import exported

    text = exported(cli.snapshot.layers or (), house_only)
    if output:
        write_file(output, [text], cli.snapshot)
        cli.show({"path": output}, [f"The rules are in {output}."])
    elif cli.json:
        cli.show({"text": text}, ())
    else:
        sys.stdout.write(printable(text))


@command("check", under=rules_command)
@click.argument("file")
def check(cli: CliContext, file: str) -> None:
    """Check a rules file, and say what applying it to the campaign would change."""
    kept: Layers = ()
    with suppress(FileError):  # a file can be checked without any campaign
        kept = cli.snapshot.layers or ()
    try:
        book = checked(read_layers(file, kept))
    except FaultyRules as faulty:
        if not cli.json:
            raise
        problems = [problem._asdict() for problem in faulty.problems]
        cli.status = faulty.status
        return cli.show(
            {"error": {"code": faulty.code, "message": faulty.message, "problems": problems}}, ()
        )
    preview: list[str] = []
    if kept:
        try:
            preview = cli.campaign.preview(
                lambda pending: house_rules.apply_file(pending, file)
            ).lines
        except Refusal as refusal:
            preview = [refusal.message]
        preview.insert(0, f"If it were applied to {cli.campaign.name}:")
    return cli.show(
        {"ok": True, "name": book.name, "preview": preview[1:]}, [f"{file} is sound.", *preview]
    )


@write_command("apply", rules_command)
@click.argument("file")
def apply(cli: CliContext, file: str) -> None:
    """Put a rules file in force, in place of the present house rules."""
    cli.write(lambda pending: house_rules.apply_file(pending, file))


@write_command("set", rules_command)
@click.argument("key")
@click.argument("value")
def set_rule(cli: CliContext, key: str, value: str) -> None:
    """Change one rule, by the key that `rules show` gives. An empty value takes the house rule away."""
    cli.write(lambda pending: house_rules.set_rule(pending, key, value.strip()))


@write_command("update", rules_command)
def update(cli: CliContext) -> None:
    """Move to this program's copy of the base game, keeping the house rules."""
    cli.write(house_rules.update_base)
