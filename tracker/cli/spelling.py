"""How the command line spells the field that a remedy points to."""

import shlex
from collections.abc import Collection

from tracker.model.errors import Field, Remedy

_COMMANDS = {
    Field.ACCEPT: "tracker accept",
    Field.ADD_ARC: "tracker arc add",
    Field.AMEND: "tracker amend",
    Field.CHOOSE: "tracker use NAME",
    Field.CREATE: "tracker new NAME",
    Field.FORGET: "tracker forget",
    Field.RESTORE: "tracker restore",
    Field.SAMPLE: "tracker demo",
}
_FLAGS = {
    Field.CAMPAIGN: "-c",
    Field.DATE_ORDER: "--day-first",
    Field.EVERYTHING: "--all",
    Field.FILE: "-o",
}


def spell(remedy: Remedy, offered: Collection[str]) -> str | None:
    """None where the command that failed has no such option among those `offered`."""
    if command := _COMMANDS.get(remedy.field):
        return f"`{command}{_value(remedy)}`"
    flag = _FLAGS.get(remedy.field) or "--" + remedy.field.replace("_", "-")
    if flag not in offered:
        return None
    if remedy.field is Field.DATE_ORDER:
        return f"--{remedy.value}" if remedy.value else "--day-first or --month-first"
    return flag + _value(remedy)


def _value(remedy: Remedy) -> str:
    """Ready to paste: double quotes are the ones that every shell takes."""
    value = remedy.value
    if not value:
        return ""
    if shlex.quote(value) == value or not set(value).isdisjoint('"$`!'):
        return f" {shlex.quote(value)}"
    return f' "{value}"'
