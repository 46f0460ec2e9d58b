"""Changing the rules, always after a preview, and writing them out."""

from tracker.campaign import house_rules
from tracker.campaign.pending import PendingAction
from tracker.rules import house
from tracker.rules.describe import RuleLine
from tracker.tui.desk import Desk
from tracker.tui.fields import Tick, Words
from tracker.tui.form import recording
from tracker.tui.forms.common import file_field
from tracker.tui.forms.transfers import writing


def change(desk: Desk) -> None:
    line: RuleLine = desk.chosen
    value = Words(line.label, line.text, required=True, hint="a number or a formula")

    def write(pending: PendingAction) -> None:
        house_rules.set_rule(pending, line.key, value.value)

    recording(desk, f"Change a rule: {line.group}", [value], write, "Apply", slow=True)


def add(desk: Desk) -> None:
    key = Words("Key", required=True, hint="as in a rules file, such as kinds.KIND.max")
    value = Words("Value", hint="empty takes the house rule out")

    def write(pending: PendingAction) -> None:
        house_rules.set_rule(pending, key.value, value.value)

    recording(desk, "Set any rule", [key, value], write, "Apply", slow=True)


def take_out(desk: Desk) -> None:
    key = desk.chosen.key
    form = recording(
        desk,
        "Take a house rule out",
        [],
        lambda pending: house_rules.set_rule(pending, key, ""),
        "Apply",
        slow=True,
    )
    form.look_ahead()


def apply_file(desk: Desk) -> None:
    file = file_field(hint="a rules file")

    def write(pending: PendingAction) -> None:
        house_rules.apply_file(pending, str(file.path()) if file.path().suffix else file.value)

    recording(desk, "Check and apply a rules file", [file], write, "Apply", slow=True)


def update_base(desk: Desk) -> None:
    recording(
        desk, "Update the base rules", [], house_rules.update_base, "Apply", slow=True
    ).look_ahead()


def export(desk: Desk) -> None:
    from tracker.exchange import exporting

    file, only = file_field(f"{desk.reader.name}-rules.toml"), Tick("House rules only")

    def write() -> None:
        exporting.write_file(
            file.path(), [house.exported(desk.snapshot.layers or (), only.on)], desk.snapshot
        )

    writing(desk, "Write the rules to a file", [file, only], file.path, write)
