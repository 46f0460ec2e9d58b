"""The ways in which one hero's points move without an award or a purchase."""

from functools import partial

from tracker.campaign import adjustments
from tracker.campaign.pending import PendingAction
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.chooser import Choice, Chooser
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import OccasionFields, note_field, override_field, pool_choice
from tracker.views.party import small_pools


def adjust(app: TrackerApp) -> RecordForm[None]:
    name = app.state.hero.name
    amount = TextField("Amount", required=True, hint="such as 2 or -2")
    why = note_field("Why")
    pool = pool_choice(app.state.now.rules)
    override = override_field()
    when = OccasionFields(app.state.now)

    def write(pending: PendingAction) -> None:
        occasion = when.occasion(pending.snapshot)
        adjustments.adjust(
            pending, name, amount.amount() or 0, pool.value, override.value, occasion
        )

    fields = [amount, why, pool, override, *when.fields]
    return RecordForm(app, f"Adjust {name}'s points", fields, write, "Adjust", note=why)


def spend(app: TrackerApp) -> RecordForm[None]:
    hero = app.state.hero
    amount = TextField("Amount", required=True)
    what = note_field("On what")
    pool = pool_choice(app.state.now.rules, allowances=hero.creating, picks=True)
    when = OccasionFields(app.state.now)

    def write(pending: PendingAction) -> None:
        when.file(pending, hero.name)
        adjustments.spend(pending, hero.name, amount.amount() or 0, pool.value)

    fields = [amount, what, pool, *when.fields]
    return RecordForm(app, f"{hero.name} spends", fields, write, "Spend", note=what)


def one_more(app: TrackerApp) -> None:
    _nudge(app, up=True)


def one_fewer(app: TrackerApp) -> None:
    _nudge(app, up=False)


def _nudge(app: TrackerApp, up: bool) -> None:
    """It is written at once: it is small, and the table is waiting."""
    rules = app.state.now.rules
    name = app.state.hero.name

    def write(pool: str) -> None:
        app.record(partial(adjustments.nudge, name=name, pool=pool, up=up))

    choices = [Choice(rules.pool_name(pool), pool) for pool in small_pools(rules)]
    if len(choices) == 1:
        write(choices[0].value)
    else:
        app.open_dialog(Chooser("Of what?", choices), write)
