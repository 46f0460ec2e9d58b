"""Changing the rules, always after a preview."""

from functools import partial

from tracker.campaign import house_rules
from tracker.campaign.house_rules import RulesChanged
from tracker.campaign.pending import PendingAction
from tracker.rules.describe import RuleLine
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.common import file_to_read


def change(app: TrackerApp) -> RecordForm[RulesChanged]:
    line: RuleLine = app.tab.chosen
    value = TextField("Value", line.text, required=True, hint="a number or a formula")

    def write(pending: PendingAction) -> RulesChanged:
        return house_rules.set_rule(pending, line.key, value.value)

    return RecordForm(app, f"{line.group}: {line.label}", [value], write, "Apply", slow=True)


def set_any(app: TrackerApp) -> RecordForm[RulesChanged]:
    key = TextField("Key", required=True, hint="as in a rules file, such as kinds.KIND.max")
    value = TextField("Value", hint="empty takes the house rule out")

    def write(pending: PendingAction) -> RulesChanged:
        return house_rules.set_rule(pending, key.value, value.value)

    return RecordForm(app, "Set any rule", [key, value], write, "Apply", slow=True)


def take_out(app: TrackerApp) -> RecordForm[RulesChanged]:
    write = partial(house_rules.set_rule, key=app.tab.chosen.key, value="")
    return RecordForm(app, "Take a house rule out", [], write, "Apply", slow=True, eager=True)


def apply_file(app: TrackerApp) -> RecordForm[RulesChanged]:
    file = file_to_read(hint="a rules file")

    def write(pending: PendingAction) -> RulesChanged:
        # With no ending, it is the name of a game that comes with the tracker.
        source = str(file.path()) if file.path().suffix else file.value
        return house_rules.apply_file(pending, source)

    return RecordForm(app, "Check and apply a rules file", [file], write, "Apply", slow=True)


def update_base(app: TrackerApp) -> RecordForm[RulesChanged]:
    title = "Update the base rules"
    return RecordForm(app, title, [], house_rules.update_base, "Apply", slow=True, eager=True)
