"""What the ledger holds: actions, and the entries that make them up."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, get_args

from tracker.model.kinds import AMOUNT_KINDS, HERO_KINDS, STEP_KINDS

Facts = Mapping[str, Any]

PAYLOAD_VERSION = 1

_LEVEL = (int, type(None))
_ITEM = {"item": str, "kind": str, "name": str}
_TARGETS = [_ITEM | {"level": int}]
_STEP = {**_ITEM, "from": _LEVEL, "to": _LEVEL}
# Every kind of entry, with the facts that its payload must have.
SHAPES: Mapping[str, Mapping[str, Any]] = {
    **{
        kind: {}
        for kind in (*AMOUNT_KINDS, "bequest", "convert", "reversal", "campaign", *HERO_KINDS)
    },
    **dict.fromkeys(STEP_KINDS, _STEP),
    "rules": {"layers": [{"name": str, "text": str}]},
    "item": _ITEM,
    "hero": {"name": str},
    "kit": {"items": _TARGETS},
    "arc": {"title": str},
    "arc-edit": {"arc": int, "title": str},
    "arc-close": {"arc": int},
    "session": {"number": int, "title": str, "absent": [int]},
    "session-edit": {"session": int},
    "goal": {"targets": _TARGETS},
    "goal-drop": {"goal": int},
    "goal-order": {"goals": [int]},
    "request": {"number": int, "wants": [_TARGETS], "costs": dict, "by": str},
    "answer": {"request": int, "verdict": str, "by": str},
    "amend": {"was": dict, "now": dict},
}


class Filing(NamedTuple):
    """Where in the story an entry belongs. Filings sort in story order; 0 is "none"."""

    arc: int = 0
    session: int = 0


class Action(NamedTuple):
    number: int
    kind: str
    by: str
    recorded_at: str
    about: str
    first: int
    last: int
    rows: int
    hash: str

    @property
    def seal(self) -> str:
        return f"{self.number}-{str(self.hash)[:16]}"

    def ref(self, row: int | None = None) -> str:
        """What `undo` and `amend` take."""
        return f"{self.number}" if row is None else f"{self.number}.{row}"


class Entry(NamedTuple):
    id: int
    action: int
    row: int
    kind: str
    hero: int
    pool: str
    bucket: str
    amount: int
    arc: int
    session: int
    reverses: int | None
    amends: int | None
    date: str
    story_date: str
    note: str
    private: int
    waived: str
    reason: str
    version: int
    payload: str

    @property
    def facts(self) -> Facts:
        return _facts(self.kind, self.payload) or {}

    @property
    def readable(self) -> bool:
        """False only in a damaged save, which must still open."""
        return tuple(map(type, self)) in _SORTS and _facts(self.kind, self.payload) is not None

    @property
    def filing(self) -> Filing:
        return Filing(self.arc, self.session)


BLANK = Entry(0, 0, 0, "", 0, "", "", 0, 0, 0, None, None, "", "", "", 0, "", "", 0, "")
_SORTS = set(product(*(get_args(sort) or (sort,) for sort in Entry.__annotations__.values())))


@lru_cache(maxsize=4096)
def _facts(kind: str, payload: str) -> Facts | None:
    try:
        facts = json.loads(payload)
        whole = _fits(facts, SHAPES[kind])
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return facts if whole else None


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            _fits(value[key], part) for key, part in shape.items()
        )
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(each, shape[0]) for each in value)
    return isinstance(value, shape)


def payload_of(facts: Facts | None) -> str:
    return json.dumps(facts, ensure_ascii=False, separators=(",", ":")) if facts else "{}"


AMENDABLE = ("hero", "amount", "date", "story_date", "note", "private")


def amended(entries: Iterable[Entry]) -> list[Entry]:
    """The entries as their amendments left them, without the amendments themselves."""
    current: dict[int, Entry] = {}
    for entry in entries:
        if entry.kind != "amend":
            current[entry.id] = entry
        elif target := current.get(entry.amends or 0):
            now = {
                name: value
                for name, value in entry.facts.get("now", {}).items()
                if name in AMENDABLE
            }
            if entry.waived:
                now |= {"waived": entry.waived, "reason": entry.reason}
            current[target.id] = target._replace(**now)
    return list(current.values())
