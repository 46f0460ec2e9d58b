"""Who sees what. This is the one rule, and it reads flags, never words.

What an audience may not see is never put in its views, so no screen or template can leak it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from tracker.campaign.snapshot import Snapshot
from tracker.model import payloads
from tracker.model.entries import Entry
from tracker.model.holdings import Item, changed_item
from tracker.model.kinds import POINT_KINDS, STEP_KINDS, ActionKind, EntryKind, Verdict
from tracker.model.story import Hero
from tracker.model.text import one_line
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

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
        return entry._replace(note=one_line(str(entry.note)) if told else "", reason="")

    def gm_only(self, text: str) -> str:
        return text if self.is_gm else ""

    def catalogue_sheet(self, snapshot: Snapshot, hero: Hero) -> Sheet:
        """The hero's sheet, under a catalogue without the items that are others' secrets."""
        sheet = snapshot.sheet(hero)
        if self.is_gm:
            return sheet
        hidden = {
            item
            for item, owner in _secret_items(snapshot).items()
            if owner != hero.id and item not in sheet.held.stacks
        }
        if not hidden:
            return sheet
        changes = snapshot.campaign_items
        items = [change for change in changes if not _is_among(changed_item(change), hidden)]
        return sheet.under_rules(Ruleset(snapshot.rules.book, items))


GM = Audience(is_gm=True)
TABLE = Audience()


def player_of(hero: Hero) -> Audience:
    return Audience(hero=hero.id)


def _is_among(item: Item, ids: set[str]) -> bool:
    return item.id in ids or item.family in ids


@lru_cache(maxsize=1)
def _secret_items(snapshot: Snapshot) -> dict[str, int]:
    """Each item that the table has not been shown, with the hero for whom it came in."""
    listed = set(Ruleset(snapshot.rules.book).items)
    secrets: dict[str, int] = {}
    for entry in snapshot.item_entries:
        item = entry.read(payloads.CatalogueItem)
        if item.removed:
            listed.discard(item.item)
            secrets.pop(item.item, None)
        if item.removed or item.item in listed:
            continue
        listed.add(item.item)
        if item.was is not None:
            # A renaming of something that stands on one hero's sheet, and in no list.
            secrets[item.item] = 0
        elif (owner := _secret_owner(snapshot, entry)) is not None:
            secrets[item.item] = owner
    return secrets


def _secret_owner(snapshot: Snapshot, item: Entry) -> int | None:
    """None unless it came in by a private action, or by a request that is not approved."""
    action = snapshot.action(item.action)
    if action.kind == ActionKind.IMPORT:
        return _secret_importer(snapshot, item)
    entries = snapshot.settled(snapshot.ledger.in_force(action))
    secret = any(entry.private for entry in entries)
    if action.kind == ActionKind.REQUEST:
        asked = (it for it in snapshot.requests.values() if it.action == action.number)
        secret = secret or not any(request.verdict == Verdict.APPROVED for request in asked)
    return next((entry.hero for entry in entries if entry.hero), 0) if secret else None


def _secret_importer(snapshot: Snapshot, item: Entry) -> int | None:
    """An imported item is as private as the row that it came in for, which is the next one."""
    following = range(item.id + 1, snapshot.action(item.action).last + 1)
    entries = (entry for it in following for entry in snapshot.ledger.entries(it, it))
    row = snapshot.settled(list(islice((entry for entry in entries if entry.row), 1)))
    return 0 if item.private or any(entry.private for entry in row) else None
