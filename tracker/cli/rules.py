"""The `rules` commands."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import click

from tracker.campaign import house_rules
from tracker.cli.call import Call
from tracker.cli.columns import columns
from tracker.cli.options import command, group, write_command
from tracker.model.errors import FileError, Refusal
from tracker.model.text import printable
from tracker.rules import describe
from tracker.rules.check import checked
from tracker.rules.layers import FaultyRules, Layers, read_layers

rules_command = group("rules")


@command("show", under=rules_command)
def show(call: Call) -> None:
    """Show the prices and limits in force."""
    book, lines = call.books.rules.book, describe.rule_lines(call.books.layers or ())

    def text() -> Iterator[str]:
        yield from filter(None, (book.name, book.credit))
        for heading, run in groupby(lines, lambda line: line.group):
            yield f"\n{heading}"
            yield from columns([(r.label, r.value + " (house rule)" * r.house, f"[{r.key}]") for r in run], indent="  ")

    call.show({"name": book.name, "credit": book.credit, "rules": [line._asdict() for line in lines]}, text())


@command("export", under=rules_command)
@click.option("--house", "house_only", is_flag=True, help="Only the house rules, as a file that extends the base.")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE")
def export(call: Call, house_only: bool, output: Path | None) -> None:
    """Write the rules in force as a file to edit and apply."""
    from tracker.exchange.exporting import write_file
    from tracker.rules.house import exported

    text = exported(call.books.layers or (), house_only)
    if output:
        write_file(output, [text], call.books)
        call.show({"path": output}, [f"The rules are in {output}."])
    elif call.json:
        call.show({"text": text}, ())
    else:
        sys.stdout.write(printable(text))


@command("check", under=rules_command)
@click.argument("file")
def check(call: Call, file: str) -> None:
    """Check a rules file, and say what applying it to the campaign would change."""
    kept: Layers = ()
    with suppress(FileError):  # a file can be checked without any campaign
        kept = call.books.layers or ()
    try:
        book = checked(read_layers(file, kept))
    except FaultyRules as faulty:
        if not call.json:
            raise
        problems = [problem._asdict() for problem in faulty.problems]
        call.status = faulty.status
        return call.show({"error": {"code": faulty.code, "message": faulty.message, "problems": problems}}, ())
    preview: list[str] = []
    if kept:
        try:
            preview = call.campaign.preview(lambda pen: house_rules.apply_file(pen, file)).lines
        except Refusal as refusal:
            preview = [refusal.message]
        preview.insert(0, f"If it were applied to {call.campaign.name}:")
    return call.show({"ok": True, "name": book.name, "preview": preview[1:]}, [f"{file} is sound.", *preview])


@write_command("apply", rules_command)
@click.argument("file")
def apply(call: Call, file: str) -> None:
    """Put a rules file in force, in place of the present house rules."""
    call.write(lambda pen: house_rules.apply_file(pen, file))


@write_command("set", rules_command)
@click.argument("key")
@click.argument("value")
def set_rule(call: Call, key: str, value: str) -> None:
    """Change one rule, by the key that `rules show` gives. An empty value takes the house rule away."""
    call.write(lambda pen: house_rules.set_rule(pen, key, value.strip()))


@write_command("update", rules_command)
def update(call: Call) -> None:
    """Move to this program's copy of the base game, keeping the house rules."""
    call.write(house_rules.update_base)
