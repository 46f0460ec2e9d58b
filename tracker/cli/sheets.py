"""The `party` and `sheet` commands."""

from collections.abc import Iterator

import click

from tracker.campaign import views
from tracker.campaign.books import Books
from tracker.cli import options
from tracker.cli.call import Call
from tracker.cli.columns import columns
from tracker.cli.options import command
from tracker.model import amounts
from tracker.model.story import Hero
from tracker.rules import limits, notation
from tracker.rules.sheet import Sheet


@command("party")
@options.moment
def party_command(call: Call, at_arc: str | None, at_session: int | None, at_action: int | None) -> None:
    books = call.books.at(at_arc, at_session, at_action)
    books.read_all_sums()
    call.show(call.json and {"campaign": call.campaign.name, "heroes": views.party_data(books)}, _party(books))


def _status(hero: Hero) -> str:
    return {"active": "", "creating": "in creation"}.get(hero.status, hero.status)


def _party(books: Books) -> Iterator[str]:
    now = (
        f"as at {books.past}"
        if books.past
        else books.open_arc and f"arc {books.open_arc.number}: {books.open_arc.title}"
    )
    yield " · ".join(filter(None, (books.cover.title, books.rules.book.name, now)))
    rows = [("Hero", books.rules.pool_name(books.rules.main_pool), "Earned", "Spent", "", "")]
    for hero in books.heroes.values():
        totals = books.totals(hero)
        balance, earned, spent = map(amounts.shown, (totals.balance, *totals))
        rows.append((hero.name, balance, earned, spent, hero.player, _status(hero)))
    yield from (
        columns(rows, right=(1, 2, 3)) if books.heroes else ["No heroes yet. Add one with `tracker hero add NAME`."]
    )


@command("sheet")
@click.argument("hero")
@options.moment
def sheet_command(call: Call, hero: str, at_arc: str | None, at_session: int | None, at_action: int | None) -> None:
    now = call.books
    books = now.at(at_arc, at_session, at_action)
    found = views.hero_then(now, books, hero)
    call.show(views.sheet_data(books, found), _sheet(books, found))


def _sheet(books: Books, hero: Hero) -> Iterator[str]:
    sheet, rules, totals = books.sheet(hero), books.rules, books.totals(hero)
    played_by, then = hero.player and f"played by {hero.player}", books.past and f"as at {books.past}"
    yield " · ".join(filter(None, (hero.name, played_by, _status(hero), then)))
    others = [notation.priced(rules, left, pool) for pool, left in sheet.pools().items() if pool != rules.main_pool]
    earned, spent = map(amounts.shown, totals)
    points = f"{notation.priced(rules, totals.balance)} ({earned} earned, {spent} spent)"
    yield " · ".join([points, *others])
    if hero.ranks:
        yield "Ranks: " + ", ".join(f"{aspect} {rank}" for aspect, rank in hero.ranks.items())
    yield from (
        f"{rules.field_name(key)}: {text}" for key, text in {**hero.fields, **books.cover.fields}.items() if text
    )
    yield from holdings(sheet)


def holdings(sheet: Sheet) -> Iterator[str]:
    if derived := sheet.derived():
        yield "\n" + " · ".join(f"{name} {value}" for name, value in derived.items())
    for heading, items in notation.held_groups(sheet).items():
        yield f"\n{heading}"
        parts = (notation.held_level, notation.level_name, notation.held_children)
        yield from columns([(item.name, *(part(sheet, item) for part in parts)) for item in items], indent="  ")
    if flags := limits.flags(sheet):
        yield "\nOutside the rules"
        yield from (f"  {flag}" for flag in flags)
