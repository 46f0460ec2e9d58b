"""The `party` and `sheet` commands."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.api.sheets import Sheets
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.results import as_object
from tracker.model.text import joined
from tracker.views.party import PartyView
from tracker.views.sheet import PrintedSheet, SheetView


@command("party")
@options.moment
def party_command(cli: CliContext, **moment: Any) -> None:
    party = cli.api(Sheets).party(**moment)
    cli.show({"campaign": cli.campaign.name} | as_object(party), _party_text(party))


def _party_text(party: PartyView) -> Iterator[str]:
    yield joined(" · ", party.title, party.game, party.when)
    if not party.heroes:
        yield "No heroes yet. Add one with `tracker hero add NAME`."
        return
    titles = ["Hero", *party.figures(party.heroes[0])]
    rows = [
        [hero.name, *party.figures(hero).values(), hero.player, hero.state] for hero in party.heroes
    ]
    yield from columns([titles, *rows], right=range(1, len(titles)))


@command("sheet")
@click.argument("hero")
@options.moment
def sheet_command(cli: CliContext, **given: Any) -> None:
    sheet = cli.api(Sheets).sheet(**given)
    cli.show(sheet, _sheet_text(sheet))


def _sheet_text(sheet: SheetView) -> Iterator[str]:
    played_by = f"played by {sheet.player}" if sheet.player else ""
    then = f"as at {sheet.past}" if sheet.past else ""
    yield joined(" · ", sheet.name, played_by, sheet.state, then)
    others = (f"{left:,} {pool}" for pool, left in sheet.holdings.other_pools.items())
    level = sheet.progress.text if sheet.progress else ""
    yield joined(" · ", level, sheet.points, *others)
    if sheet.ranks:
        yield "Ranks: " + ", ".join(f"{aspect} {rank}" for aspect, rank in sheet.ranks.items())
    for name, text in (sheet.about | sheet.shared).items():
        yield f"{name}: {text}"
    yield from holdings_text(sheet.holdings)


def holdings_text(holdings: PrintedSheet) -> Iterator[str]:
    if holdings.derived:
        yield "\n" + " · ".join(f"{name} {value}" for name, value in holdings.derived.items())
    for heading, lines in holdings.groups.items():
        yield f"\n{heading}"
        rows = [(line.name, line.level, line.rank, line.children) for line in lines]
        yield from columns(rows, indent="  ")
    if holdings.flags:
        yield "\nOutside the rules"
        yield from (f"  {flag}" for flag in holdings.flags)
