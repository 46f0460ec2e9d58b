"""Who sees what. This is the one rule, and it reads flags, never words.

What an audience may not see is never put in its views, so no screen or template can leak it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tracker.campaign.snapshot import Snapshot
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.holdings import Item, changed_item
from tracker.model.kinds import POINT_KINDS, STEP_KINDS, EntryKind
from tracker.model.text import one_line
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.views.secret_items import secret_items

DEALINGS = frozenset((*POINT_KINDS, *STEP_KINDS))
"""The kinds of entry that move points or change a sheet."""
_EVENTS = DEALINGS | {EntryKind.HERO, EntryKind.FINISH, EntryKind.RETIRE, EntryKind.RETURN}
# Not goals, requests or answers; nor a conversion, which may follow from an undo.
_NOTES_TOLD = (_EVENTS - {EntryKind.CONVERT}) | {EntryKind.ARC, EntryKind.SESSION}


@dataclass(frozen=True)
class Audience:
    """The GM, the whole table, or one hero's player."""

    is_gm: bool = False
    hero: int | None = None

    def sees_hero(self, hero: int) -> bool:
        """Their sheet, history, goals, requests and absences."""
        return self.hero in (None, hero)

    def heroes(self, snapshot: Snapshot) -> list[Hero]:
        return [hero for hero in snapshot.heroes.values() if self.sees_hero(hero.id)]

    def sees_secret(self, private: bool) -> bool:
        return self.is_gm or not private

    def events(self, snapshot: Snapshot, arc: int | None = None) -> Iterator[Entry]:
        """What happened to the heroes, in story order. Whatever was undone is not among it."""
        if self.hero is None:
            entries = snapshot.whole_history(arc)
        else:
            own = snapshot.history(snapshot.heroes[self.hero])
            entries = (entry for entry in own if arc in (None, entry.arc))
        return (self.redacted(entry) for entry in entries if entry.kind in _EVENTS)

    def redacted(self, entry: Entry) -> Entry:
        if self.is_gm or not (entry.note or entry.reason):
            return entry
        # Row 0 only borrows the note of a row that may since have been made private.
        told = entry.kind in _NOTES_TOLD and entry.row and not entry.private
        note = one_line(str(entry.note)) if told else ""
        if note == entry.note and not entry.reason:
            return entry
        return entry._replace(note=note, reason="")

    def gm_only(self, text: str) -> str:
        return text if self.is_gm else ""

    def catalogue_sheet(self, snapshot: Snapshot, hero: Hero) -> Sheet:
        """The hero's sheet, under a catalogue without the items that are others' secrets."""
        sheet = snapshot.sheet(hero)
        if self.is_gm:
            return sheet
        hidden = {
            item
            for item, owner in secret_items(snapshot).items()
            if owner != hero.id and item not in sheet.held.stacks
        }
        return sheet.under_rules(_without(snapshot.rules, frozenset(hidden))) if hidden else sheet


GM = Audience(is_gm=True)
TABLE = Audience()


def player_of(hero: Hero) -> Audience:
    return Audience(hero=hero.id)


@lru_cache(maxsize=8)
def _without(rules: Ruleset, hidden: frozenset[str]) -> Ruleset:
    """Most heroes are kept from the same things, and can share a catalogue."""
    kept = [change for change in rules.changes if not _is_among(changed_item(change), hidden)]
    return Ruleset(rules.book, kept)


def _is_among(item: Item, ids: frozenset[str]) -> bool:
    return item.id in ids or item.family in ids
