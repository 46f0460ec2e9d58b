"""The `rules` commands."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import click

import tracker
from tracker.api.rules import Rules
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command, group, write_command
from tracker.model.errors import FileError
from tracker.model.text import printable
from tracker.rules.describe import RuleLine
from tracker.rules.layers import FaultyRules
from tracker.views.rules import RulesView

rules_command = group("rules")


@command("show", under=rules_command)
def show(cli: CliContext) -> None:
    """Show the prices and limits in force."""
    view = cli.api(Rules).rules()
    cli.show(view, _lines(view))


def _lines(view: RulesView) -> Iterator[str]:
    yield from filter(None, (view.name, view.credit))
    for heading, run in groupby(view.rules, lambda line: line.group):
        yield f"\n{heading}"
        yield from columns([_row(line) for line in run], indent="  ")


def _row(line: RuleLine) -> tuple[str, str, str]:
    value = f"{line.value} (house rule)" if line.house else line.value
    return line.label, value, f"[{line.key}]"


@command("export", under=rules_command)
@click.option(
    "--house", is_flag=True, help="Only the house rules, as a file that extends the base."
)
@click.option("-o", "--output", metavar="FILE")
@options.force
def export(cli: CliContext, house: bool, output: str | None, force: bool) -> None:
    """Write the rules in force as a file to edit and apply."""
    if output:
        path = cli.api(Rules).export_rules_to(output, house=house, force=force)
        cli.show({"path": path}, [f"The rules are in {path}."])
    elif cli.json:
        cli.show({"text": cli.api(Rules).export_rules(house=house)}, ())
    else:
        sys.stdout.write(printable(cli.api(Rules).export_rules(house=house)))


@command("check", under=rules_command)
@click.argument("file")
def check(cli: CliContext, file: str) -> None:
    """Check a rules file. If it is for this campaign's game, say what applying it would change."""
    campaign = None
    with suppress(FileError):  # a file can be checked without any campaign
        campaign = cli.api(Rules)
    try:
        checked = tracker.check_rules(file, campaign)
    except FaultyRules as faulty:
        if not cli.json:
            raise
        problems = [problem._asdict() for problem in faulty.problems]
        error = {"code": faulty.code, "message": faulty.message, "problems": problems}
        cli.status = faulty.status
        cli.show({"error": error}, ())
        return
    lines = [f"{file} is sound."]
    if campaign and checked.preview:
        lines += [f"If it were applied to {campaign.name}:", *checked.preview]
    cli.show(checked, lines)


@write_command("apply", rules_command)
@click.argument("file")
def apply(cli: CliContext, file: str) -> None:
    """Put a rules file in force, in place of the present house rules."""
    cli.report(cli.api(Rules).apply_rules(file, **cli.details))


@write_command("set", rules_command)
@click.argument("key")
@click.argument("value")
def set_rule(cli: CliContext, key: str, value: str) -> None:
    """Change one rule, by the key that `rules show` gives.

    An empty value takes the house rule away.
    """
    cli.report(cli.api(Rules).set_rule(key, value, **cli.details))


@write_command("update", rules_command)
def update(cli: CliContext) -> None:
    """Move to this program's copy of the base game, keeping the house rules."""
    cli.report(cli.api(Rules).update_rules(**cli.details))
