"""The `party` and `sheet` commands."""

from collections.abc import Iterator

import click

from tracker.campaign import views
from tracker.campaign.snapshot import Snapshot
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model import amounts
from tracker.model.story import Hero
from tracker.rules import limits, notation
from tracker.rules.sheet import Sheet


@command("party")
@options.moment
def party_command(
    cli: CliContext, at_arc: str | None, at_session: int | None, at_action: int | None
) -> None:
    snapshot = cli.snapshot.at(at_arc, at_session, at_action)
    snapshot.read_all_sums()
    cli.show(
        cli.json and {"campaign": cli.campaign.name, "heroes": views.party_data(snapshot)},
        _party(snapshot),
    )


def _status(hero: Hero) -> str:
    return {"active": "", "creating": "in creation"}.get(hero.status, hero.status)


def _party(snapshot: Snapshot) -> Iterator[str]:
    now = (
        f"as at {snapshot.past}"
        if snapshot.past
        else snapshot.open_arc and f"arc {snapshot.open_arc.number}: {snapshot.open_arc.title}"
    )
    yield " · ".join(filter(None, (snapshot.cover.title, snapshot.rules.book.name, now)))
    rows = [("Hero", snapshot.rules.pool_name(snapshot.rules.main_pool), "Earned", "Spent", "", "")]
    for hero in snapshot.heroes.values():
        totals = snapshot.totals(hero)
        balance, earned, spent = map(amounts.shown, (totals.balance, *totals))
        rows.append((hero.name, balance, earned, spent, hero.player, _status(hero)))
    yield from (
        columns(rows, right=(1, 2, 3))
        if snapshot.heroes
        else ["No heroes yet. Add one with `tracker hero add NAME`."]
    )


@command("sheet")
@click.argument("hero")
@options.moment
def sheet_command(
    cli: CliContext, hero: str, at_arc: str | None, at_session: int | None, at_action: int | None
) -> None:
    now = cli.snapshot
    snapshot = now.at(at_arc, at_session, at_action)
    found = views.hero_then(now, snapshot, hero)
    cli.show(views.sheet_data(snapshot, found), _sheet(snapshot, found))


def _sheet(snapshot: Snapshot, hero: Hero) -> Iterator[str]:
    sheet, rules, totals = snapshot.sheet(hero), snapshot.rules, snapshot.totals(hero)
    played_by, then = (
        hero.player and f"played by {hero.player}",
        snapshot.past and f"as at {snapshot.past}",
    )
    yield " · ".join(filter(None, (hero.name, played_by, _status(hero), then)))
    others = [
        notation.priced(rules, left, pool)
        for pool, left in sheet.pools().items()
        if pool != rules.main_pool
    ]
    earned, spent = map(amounts.shown, totals)
    points = f"{notation.priced(rules, totals.balance)} ({earned} earned, {spent} spent)"
    yield " · ".join([points, *others])
    if hero.ranks:
        yield "Ranks: " + ", ".join(f"{aspect} {rank}" for aspect, rank in hero.ranks.items())
    yield from (
        f"{rules.field_name(key)}: {text}"
        for key, text in {**hero.fields, **snapshot.cover.fields}.items()
        if text
    )
    yield from holdings(sheet)


def holdings(sheet: Sheet) -> Iterator[str]:
    if derived := sheet.derived():
        yield "\n" + " · ".join(f"{name} {value}" for name, value in derived.items())
    for heading, items in notation.held_groups(sheet).items():
        yield f"\n{heading}"
        parts = (notation.held_level, notation.level_name, notation.held_children)
        yield from columns(
            [(item.name, *(part(sheet, item) for part in parts)) for item in items], indent="  "
        )
    if flags := limits.flags(sheet):
        yield "\nOutside the rules"
        yield from (f"  {flag}" for flag in flags)
