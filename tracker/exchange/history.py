"""What stands in the ledger, and how much of it players may be told."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import marks, summary
from tracker.model.entries import Entry, amended
from tracker.model.kinds import AMOUNT_KINDS, STEP_KINDS
from tracker.model.story import Hero
from tracker.model.text import one_line

DEALINGS = frozenset((*AMOUNT_KINDS, *STEP_KINDS, "convert", "bequest"))
"""The kinds of entry that move points or change a sheet."""
# Answers to requests are not among these, which keeps the reason for a denial from every player.
_TOLD = DEALINGS | {"hero", "finish", "retire", "return"}
_NOT_NAMES = {"the", "and", "von", "van", "der"}


def standing(snapshot: Snapshot) -> Iterator[Entry]:
    """Every entry that stands, as amended, in one pass."""
    corrections: dict[int | None, list[Entry]] = {}
    for amendment in snapshot.ledger.amendments(1, snapshot.head.last):
        corrections.setdefault(amendment.amends, []).append(amendment)
    for entry in snapshot.ledger.standing_between():
        if entry.amends is None:
            yield amended([entry, *corrections[entry.id]])[0] if entry.id in corrections else entry


class Moment(NamedTuple):
    """One thing that happened, in words that are fit for the audience."""

    date: str
    story_date: str
    arc: int
    session: int
    text: str
    note: str
    marks: list[str]
    amount: int
    """Of the main pool."""


class Audience:
    """The whole table, or one hero's player, who is told nothing of the others."""

    def __init__(self, snapshot: Snapshot, hero: Hero | None) -> None:
        self.snapshot, self.hero = snapshot, hero
        self._others = _others(snapshot, hero) if hero else None
        self._imports = {action.number for action in snapshot.ledger.actions_of_kind("import")}

    def entries(self) -> Iterator[Entry]:
        entries = self.snapshot.history(self.hero) if self.hero else standing(self.snapshot)
        return (entry for entry in entries if entry.kind in _TOLD)

    def fit(self, text: str) -> str:
        """Free text, or nothing where it names another hero."""
        text = one_line(str(text))
        return "" if self._others and self._others.search(_bare(text)) else text

    def note(self, entry: Entry) -> str:
        # Row 0 only borrows the note of a row that may since have been made private.
        return "" if entry.private or not entry.row else self.fit(entry.note)

    def arc_label(self, arc: int) -> str:
        if (found := self.snapshot.arcs.get(arc)) is None:
            return "Before the first arc" if self.snapshot.arcs else "So far"
        return f"Arc {found.number}" + (f": {title}" if (title := self.fit(found.title)) else "")

    def session_label(self, session: int) -> str:
        found = self.snapshot.sessions.get(session)
        return found._replace(title=self.fit(found.title)).label if found else ""

    def deed(self, entry: Entry) -> tuple[object, ...]:
        """What the entries of one moment have in common."""
        row = entry.row if entry.action in self._imports else 0
        return entry.action, row, entry.date, entry.note, entry.private

    def moment(self, entries: list[Entry]) -> Moment:
        lead, main = entries[0], self.snapshot.rules.main_pool
        return Moment(
            one_line(str(lead.date)),
            self.fit(lead.story_date),
            lead.arc,
            lead.session,
            one_line(summary(self.snapshot, entries)),
            self.note(lead),
            marks([entry._replace(reason="") for entry in entries]),
            sum(entry.amount for entry in entries if entry.pool == main),
        )


class Chronicle:
    """The latest moments of a history of any length."""

    def __init__(self, audience: Audience, most: int) -> None:
        self._audience, self._count = audience, 0
        self._latest: deque[list[Entry]] = deque(maxlen=most)
        self._deed: tuple[object, ...] = ()

    def add(self, entry: Entry) -> None:
        if (deed := self._audience.deed(entry)) != self._deed:
            self._latest.append([])
            self._deed, self._count = deed, self._count + 1
        self._latest[-1].append(entry)

    @property
    def left_out(self) -> int:
        return self._count - len(self._latest)

    def moments(self) -> list[Moment]:
        """In story order, so that a late award sits with the game that it was for."""
        moments = map(self._audience.moment, self._latest)
        return sorted(moments, key=lambda moment: (moment.arc, moment.session))


def _bare(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())


def _others(snapshot: Snapshot, hero: Hero) -> re.Pattern[str] | None:
    """Finds the other heroes by any name that they have had, or a word of one, and their players."""

    def names(of: Hero) -> set[str]:
        whole = {_bare(name) for name in (of.name, *of.former_names)}
        words = {word for name in whole for word in re.findall(r"\w{3,}", name)}
        return whole | (words - _NOT_NAMES) | {_bare(of.player)}

    theirs = (
        {name for other in snapshot.heroes.values() for name in names(other)} - names(hero) - {""}
    )
    return (
        re.compile(f"(?<![a-z0-9])(?:{'|'.join(map(re.escape, sorted(theirs)))})(?![a-z0-9])")
        if theirs
        else None
    )
