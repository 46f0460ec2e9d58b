"""What the ledger holds: actions, and the entries that make them up."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeVar, cast, get_args

from tracker.model import payloads
from tracker.model.kinds import EntryKind
from tracker.model.payloads import Payload

P = TypeVar("P", bound=Payload)


STILL = 2**62
"""In place of an id: the end of a span that has not ended."""


class Filing(NamedTuple):
    """Where in the story an entry belongs. 0 is "none". `Snapshot.place` puts them in order."""

    arc: int = 0
    session: int = 0


class Action(NamedTuple):
    """One thing that a person did."""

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

    @property
    def details(self) -> payloads.About:
        with suppress(ValueError):
            return payloads.About.read(self.about)
        return payloads.About()

    @property
    def local_day(self) -> str:
        """The day on which it was recorded, by this machine's clock."""
        with suppress(ValueError, TypeError, OSError, OverflowError):
            return datetime.fromisoformat(self.recorded_at).astimezone().date().isoformat()
        return ""

    def ref(self, row: int | None = None) -> str:
        """How an undo or an amendment names it."""
        return f"{self.number}" if row is None else f"{self.number}.{row}"


class Entry(NamedTuple):
    """One fact. Its kind and bucket are plain text, because a damaged save may hold anything."""

    id: int = 0
    action: int = 0
    row: int = 0
    kind: str = ""
    hero: int = 0
    pool: str = ""
    bucket: str = ""
    amount: int = 0
    arc: int = 0
    session: int = 0
    reverses: int | None = None
    amends: int | None = None
    date: str = ""
    story_date: str = ""
    note: str = ""
    private: int = 0
    waived: str = ""
    reason: str = ""
    version: int = payloads.VERSION
    payload: str = payloads.EMPTY

    def read(self, payload_type: type[P]) -> P:
        """Raises ValueError where the payload is not of that type."""
        return cast(P, _parsed(payload_type, self.payload))

    @property
    def facts(self) -> Payload | None:
        """The payload, as the type that its kind has. None only in a damaged save."""
        return _facts(self.kind, self.payload)

    @property
    def readable(self) -> bool:
        """False only in a damaged save, which must still open."""
        return tuple(map(type, self)) in _COLUMN_TYPES and self.facts is not None

    @property
    def filing(self) -> Filing:
        return Filing(self.arc, self.session)


_COLUMN_TYPES = set(
    product(*(get_args(hint) or (hint,) for hint in Entry.__annotations__.values()))
)


# The same few payloads recur through a whole campaign.
@lru_cache(maxsize=8192)
def _parsed(payload_type: type[Payload], stored: str) -> Payload:
    return payload_type.read(stored)


@lru_cache(maxsize=8192)
def _facts(kind: str, stored: str) -> Payload | None:
    try:
        return _parsed(payloads.TYPES[kind], stored)
    except (ValueError, KeyError):
        return None


def amended(entries: Iterable[Entry]) -> list[Entry]:
    """The entries as their amendments left them, without the amendments themselves."""
    current: dict[int, Entry] = {}
    for entry in entries:
        if entry.kind != EntryKind.AMEND:
            current[entry.id] = entry
        elif target := current.get(entry.amends or 0):
            current[target.id] = _corrected(target, entry)
    return list(current.values())


def _corrected(target: Entry, amendment: Entry) -> Entry:
    if amendment.waived:
        target = target._replace(waived=amendment.waived, reason=amendment.reason)
    if isinstance(facts := amendment.facts, payloads.Amendment):
        target = target._replace(**facts.now.given())
    return target
