"""What operations and views give back is frozen dataclasses. This turns any of them into JSON."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

NOT_IN_JSON = {"json": None}
"""Field metadata: it is for screens and Python callers only."""
SPREAD = {"json": "*"}
"""Field metadata: its own fields stand among those of its owner."""
IF_GIVEN = {"json": "?"}
"""Field metadata: it is left out while it is None."""


def named_in_json(key: str) -> Mapping[str, str]:
    """Field metadata: for a key that cannot be a Python name."""
    return {"json": key}


def as_object(result: object) -> dict[str, Any]:
    """The keys of a result's JSON object, with their values."""
    if isinstance(result, Mapping):
        return dict(result)
    if not is_dataclass(result):
        return {}
    found: dict[str, Any] = {}
    for field in fields(result):
        key = field.metadata.get("json", field.name)
        if key is None:
            continue
        value = getattr(result, field.name)
        if key == "*":
            found |= as_object(value)
        elif key != "?":
            found[key] = value
        elif value is not None:
            found[field.name] = value
    return found


def _plain(value: object) -> object:
    if is_dataclass(value):
        return as_object(value)
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, Fraction):
        return float(value)
    # Paths and times; and bytes, which only a damaged save holds.
    return str(value)


def to_json(value: object) -> str:
    """In ASCII, because PowerShell re-encodes whatever is redirected to a file."""
    return json.dumps(value, default=_plain)
