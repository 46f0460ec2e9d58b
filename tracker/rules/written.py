"""The ways in which a sheet writes a number, and reads one back."""

import re

from tracker.rules.schema import Written

PIPS_IN_A_DIE = 3
_PIPS = re.compile(r"(?P<dice>[0-9]+) ?[dD](?: ?\+ ?(?P<pips>[0-2]))?")


def write(style: Written, value: int) -> str:
    match style:
        case Written.SIGNED:
            return f"{value:+}"
        case Written.DIE:
            return f"d{value}"
        case Written.PIPS:
            dice, pips = divmod(value, PIPS_IN_A_DIE)
            return f"{dice}D+{pips}" if pips else f"{dice}D"
    return str(value)


def read(style: Written, text: str) -> int | None:
    """None where the text is not in this style. A die comes without its d."""
    if style == Written.PIPS:
        match = _PIPS.fullmatch(text)
        return int(match["dice"]) * PIPS_IN_A_DIE + int(match["pips"] or 0) if match else None
    digits = r"[+-]?[0-9]+" if style == Written.SIGNED else r"-?[0-9]+"
    return int(text) if re.fullmatch(digits, text) else None
