"""Adding a hero, changing one, and seeing one off."""

from functools import partial

from tracker.campaign import heroes, purchases
from tracker.campaign.pending import PendingAction
from tracker.model.story import Hero
from tracker.rules.notation import priced
from tracker.tui.desk import Desk
from tracker.tui.dialogs import Chooser, Option
from tracker.tui.fields import Choice, Tick, Words, named
from tracker.tui.form import override, recording
from tracker.tui.forms import builder
from tracker.tui.forms.common import sheet_fields, typed
from tracker.tui.forms.purchases import NewName, wants_field

_WAYS = {
    "": "in play at once",
    "creating": "in creation, with the builder",
    "veteran": "a veteran, with a sheet",
}


def add(desk: Desk) -> None:
    snapshot = desk.now
    name, player, way = (
        Words("Name", required=True),
        Words("Player", hint="optional"),
        Choice("Joins", _WAYS),
    )
    playing = [hero.name for hero in snapshot.heroes.values() if not hero.retired]
    gone = [hero.name for hero in snapshot.heroes.values() if hero.retired]
    starts = {"": "what the rules give", "points": "a number of points"}
    starts |= {"match": "what another has earned (a late joiner)"} if playing else {}
    starts |= {"inherit": "a retired hero's balance (a successor)"} if gone else {}
    start = Choice("Starts with", starts)
    points = Words(
        snapshot.rules.pool_name(snapshot.rules.main_pool),
        required=True,
        when=lambda: start.value == "points",
    )
    match = Choice(
        "Matching",
        {"lowest": "whoever has least"} | named(playing),
        when=lambda: start.value == "match",
    )
    inherit = Choice("From", named(gone), when=lambda: start.value == "inherit")
    sheet, naming, waiver = wants_field(snapshot.rules, "Has"), NewName(snapshot.rules), override()
    for field in (sheet, *naming.fields, waiver):
        field.when = partial(lambda shown: way.value == "veteran" and shown(), field.when)

    def write(pending: PendingAction) -> None:
        opening = heroes.Start(
            points.amount() if points.when() else None,
            match.value * bool(match.when()),
            inherit.value * bool(inherit.when()),
        )
        hero = heroes.add_hero(
            pending, name.text, player.text, creating=way.value == "creating", start=opening
        )
        if sheet.when():
            pending.meta = pending.meta._replace(note=pending.meta.note or "Their sheet on joining")
            purchases.grant(pending, hero.hero, sheet.several(), waiver.value, naming.value)

    def added() -> None:
        desk.hero_id = max(desk.now.heroes, default=0)
        if way.value == "creating":
            desk.show("Hero")
            builder.build(desk)

    fields = [name, player, way, sheet, start, points, match, inherit, *naming.fields, waiver]
    recording(desk, "New hero", fields, write, "Add", then=added)


def edit(desk: Desk) -> None:
    hero = desk.hero
    name, player = Words("Name", hero.name, required=True), Words("Player", hero.player)
    fields = sheet_fields(desk.now.rules, hero.fields.items())

    def write(pending: PendingAction) -> None:
        heroes.edit_hero(
            pending, hero.name, new_name=name.text, player=player.text, fields=typed(fields)
        )

    recording(desk, f"Edit {hero.name}", [name, player, *fields.values()], write, "Save")


def retire_or_return(desk: Desk) -> None:
    hero, dead = desk.hero, Tick("Dead")
    if hero.retired:
        recording(
            desk,
            f"Return {hero.name} to play",
            [],
            lambda pending: heroes.return_hero(pending, hero.name),
            "Return",
        )
    else:
        recording(
            desk,
            f"Retire {hero.name}",
            [dead],
            lambda pending: heroes.retire_hero(pending, hero.name, dead.on),
            "Retire",
        )


def finish(desk: Desk) -> None:
    hero = desk.hero
    recording(
        desk,
        f"Finish {hero.name}",
        [],
        lambda pending: heroes.finish_hero(pending, hero.name),
        "Finish",
    )


def choose(desk: Desk) -> None:
    snapshot = desk.snapshot
    snapshot.read_all_sums()

    def option(hero: Hero) -> Option:
        aside = (
            hero.status if hero.retired else priced(snapshot.rules, snapshot.totals(hero).balance)
        )
        return Option(hero.name, partial(setattr, desk, "hero_id", hero.id), aside)

    Chooser(desk, "Which hero?", [option(hero) for hero in snapshot.heroes.values()])


def turn(desk: Desk, step: int) -> None:
    ids = list(desk.snapshot.heroes)
    desk.hero_id = ids[(ids.index(desk.hero.id) + step) % len(ids)]
