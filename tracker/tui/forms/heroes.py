"""Adding a hero, changing one, and seeing one off."""

from functools import partial

from tracker.campaign import heroes, purchases
from tracker.campaign.pending import PendingAction
from tracker.tui import actions
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField, TickField, named
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import (
    NamingFields,
    SheetFields,
    only_when,
    override_field,
    wants_field,
)
from tracker.views.party import PartyView, party_view

_WAYS = {
    "": "in play at once",
    "creating": "in creation, with the builder",
    "veteran": "a veteran, with a sheet",
}


class _StartFields:
    """The points with which a new hero starts."""

    def __init__(self, party: PartyView) -> None:
        playing = [hero.name for hero in party.heroes if not hero.retired]
        gone = [hero.name for hero in party.heroes if hero.retired]
        starts = {"": "what the rules give", "points": "a number of points"}
        if playing:
            starts["match"] = "what another has earned (a late joiner)"
        if gone:
            starts["inherit"] = "a retired hero's balance (a successor)"
        way = ChoiceField("Starts with", starts)
        self._points = TextField(party.pool, required=True, when=lambda: way.value == "points")
        self._match = ChoiceField(
            "Matching",
            {"lowest": "whoever has least"} | named(playing),
            when=lambda: way.value == "match",
        )
        self._inherit = ChoiceField("From", named(gone), when=lambda: way.value == "inherit")
        self.fields: list[FormField] = [way, self._points, self._match, self._inherit]

    @property
    def value(self) -> heroes.Start:
        if self._points.when():
            return heroes.Start(points=self._points.amount())
        if self._match.when():
            return heroes.Start(match=self._match.value)
        if self._inherit.when():
            return heroes.Start(inherit=self._inherit.value)
        return heroes.Start()


class NewHeroForm(RecordForm[None]):
    def __init__(self, app: TrackerApp) -> None:
        snapshot = app.state.now
        self._name = TextField("Name", required=True)
        self._player = TextField("Player", hint="optional")
        self._way = ChoiceField("Joins", _WAYS)
        self._start = _StartFields(party_view(snapshot))
        self._sheet = wants_field(snapshot.rules, "Has")
        self._naming = NamingFields(snapshot.rules)
        self._override = override_field()
        for_veterans = [*self._naming.fields, self._override]
        only_when(lambda: self._way.value == "veteran", self._sheet, *for_veterans)
        fields = [self._name, self._player, self._way, self._sheet, *self._start.fields]
        super().__init__(
            app, "New hero", [*fields, *for_veterans], self._write, "Add", then=self._added
        )

    def _write(self, pending: PendingAction) -> None:
        added = heroes.add_hero(
            pending,
            self._name.value,
            self._player.value,
            creating=self._way.value == "creating",
            start=self._start.value,
        )
        if self._way.value == "veteran":
            purchases.grant_on_joining(
                pending, added.hero, self._sheet.several(), self._override.value, self._naming.value
            )

    def _added(self) -> None:
        self.app.state.hero_id = max(self.app.state.now.heroes, default=0)
        if self._way.value == "creating":
            self.app.main.show_tab("Hero")
            actions.call(self.app, "builder.build")


def edit(app: TrackerApp) -> RecordForm[None]:
    hero = app.state.hero
    name = TextField("Name", hero.name, required=True)
    player = TextField("Player", hero.player)
    about = SheetFields(app.state.now.rules, hero.fields)

    def write(pending: PendingAction) -> None:
        heroes.edit_hero(
            pending, hero.name, new_name=name.value, player=player.value, fields=about.value
        )

    return RecordForm(app, f"Edit {hero.name}", [name, player, *about.fields], write, "Save")


def retire_or_return(app: TrackerApp) -> RecordForm[None]:
    name = app.state.hero.name
    if app.state.hero.retired:
        write = partial(heroes.return_hero, name=name)
        return RecordForm(app, f"Return {name} to play", [], write, "Return")
    dead = TickField("Dead")

    def retire(pending: PendingAction) -> None:
        heroes.retire_hero(pending, name, dead.value)

    return RecordForm(app, f"Retire {name}", [dead], retire, "Retire")


def finish(app: TrackerApp) -> RecordForm[None]:
    name = app.state.hero.name
    return RecordForm(app, f"Finish {name}", [], partial(heroes.finish_hero, name=name), "Finish")


def choose(app: TrackerApp) -> None:
    def turn_to(hero: int) -> None:
        app.state.hero_id = hero
        app.redraw()

    party = party_view(app.state.snapshot)
    choices = [
        Choice(hero.name, hero.id, hero.state or f"{hero.balance:,} {party.pool}")
        for hero in party.heroes
    ]
    app.open_dialog(Chooser("Which hero?", choices), turn_to)
