"""The hash chain: an action's SHA-256 covers the hash before it, its fields and its entries."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from hashlib import sha256

from tracker.model.entries import Action, Entry

PAGE = 5_000


class Link:
    """One action's hash, taking its entries a page at a time.

    A number ends in a comma, and text follows its length.
    """

    def __init__(self, previous: str, action: Action) -> None:
        number, kind, by, at, about, first, last, rows, _ = action
        self._hash = sha256(
            f"{len(previous)}:{previous}{number},{len(kind)}:{kind}{len(by)}:{by}{len(at)}:{at}"
            f"{len(about)}:{about}{first},{last},{rows},".encode()
        )

    def take(self, entries: Iterable[Entry]) -> None:
        spelt = [
            f"{n},{action},{row},{len(kind)}:{kind}{hero},"
            f"{len(pool)}:{pool}{len(bucket)}:{bucket}{amount},"
            f"{arc},{session},"
            f"{'' if reverses is None else reverses},{'' if amends is None else amends},"
            f"{len(day)}:{day}{len(story)}:{story}{len(note)}:{note}{private},"
            f"{len(waived)}:{waived}{len(reason)}:{reason}{version},{len(payload)}:{payload}"
            for (
                n,
                action,
                row,
                kind,
                hero,
                pool,
                bucket,
                amount,
                arc,
                session,
                reverses,
                amends,
                day,
                story,
                note,
                private,
                waived,
                reason,
                version,
                payload,
            ) in entries
        ]
        self._hash.update("".join(spelt).encode())

    @property
    def hash(self) -> str:
        return self._hash.hexdigest()


def sealed(
    previous: Action | None, kind: str, by: str, about: str, entries: Sequence[Entry]
) -> Action:
    """The action that follows `previous` and holds these entries."""
    action = Action(
        number=entries[0].action,
        kind=kind,
        by=by,
        recorded_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        about=about,
        first=entries[0].id,
        last=entries[-1].id,
        rows=max(entry.row for entry in entries),
        hash="",
    )
    link = Link(previous.hash if previous else "", action)
    for start in range(0, len(entries), PAGE):
        link.take(entries[start : start + PAGE])
    return action._replace(hash=link.hash)
