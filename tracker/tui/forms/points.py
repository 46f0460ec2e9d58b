"""The ways in which one hero's points move without an award or a purchase."""

from tracker.campaign import adjustments
from tracker.campaign.pending import PendingAction
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import OccasionFields, note_field, override_field, pool_choice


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
    pool = pool_choice(app.state.now.rules, allowances=hero.creating)

    def write(pending: PendingAction) -> None:
        adjustments.spend(pending, hero.name, amount.amount() or 0, pool.value)

    return RecordForm(app, f"{hero.name} spends", [amount, what, pool], write, "Spend", note=what)
