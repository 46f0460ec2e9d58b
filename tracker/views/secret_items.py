"""Which items of a campaign's catalogue the table has not been shown."""

from functools import lru_cache
from itertools import islice

from tracker.campaign.snapshot import Snapshot
from tracker.model import payloads
from tracker.model.entries import Action, Entry
from tracker.model.kinds import ActionKind, Verdict
from tracker.rules.ruleset import Ruleset

NO_HERO = 0


@lru_cache(maxsize=1)
def secret_items(snapshot: Snapshot) -> dict[str, int]:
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
            secrets[item.item] = NO_HERO
        elif (owner := _secret_owner(snapshot, entry)) is not None:
            secrets[item.item] = owner
    return secrets


def _secret_owner(snapshot: Snapshot, item: Entry) -> int | None:
    """None unless it came in by a private action, or by a request that is not approved."""
    action = snapshot.action(item.action)
    if action.kind == ActionKind.IMPORT:
        return _secret_importer(snapshot, item, action)
    entries = snapshot.settled(snapshot.ledger.in_force(action))
    secret = any(entry.private for entry in entries)
    if action.kind == ActionKind.REQUEST:
        asked = (it for it in snapshot.requests.values() if it.action == action.number)
        secret = secret or not any(request.verdict == Verdict.APPROVED for request in asked)
    return next((entry.hero for entry in entries if entry.hero), NO_HERO) if secret else None


def _secret_importer(snapshot: Snapshot, item: Entry, action: Action) -> int | None:
    """An imported item is as private as the row that it came in for, which is the next one."""
    # One at a time, as a read of the range would fetch thousands.
    following = range(item.id + 1, action.last + 1)
    entries = (entry for it in following for entry in snapshot.ledger.entries(it, it))
    row = snapshot.settled(list(islice((entry for entry in entries if entry.row), 1)))
    return NO_HERO if item.private or any(entry.private for entry in row) else None
