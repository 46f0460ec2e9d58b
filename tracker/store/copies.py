"""Which copies are a campaign's, and which campaign a copy is of. Its first action decides."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tracker.model.entries import Action
from tracker.model.errors import Field, FileError, Remedy
from tracker.model.text import listing, match_key
from tracker.store import backup_names, locations
from tracker.store.ledger import Ledger, latest
from tracker.store.mirror import WAIT, Mirror, all_mirrors, campaign_id, identify, mirrors_at
from tracker.store.save import Copy

MIRROR = "mirror"


@dataclass(frozen=True)
class KeptCopy:
    taken: datetime
    action: int
    why: str
    """`mirror`, or why the backup was taken."""
    path: Path


@dataclass(frozen=True)
class Orphan:
    """A campaign that now exists only as its mirror."""

    mirror: Mirror
    home: Path
    """Where a restore puts it. No other campaign is there, and no other orphan would go there."""


def orphans() -> list[Orphan]:
    lost = [mirror for mirror in all_mirrors() if mirror.is_orphan()]
    # One that was at that very path has the first claim to it.
    lost.sort(key=lambda mirror: not _was_at(mirror, _usual_home(mirror)))
    found = []
    claims = Counter(match_key(path.stem) for path in locations.saves())
    for mirror in lost:
        home = _usual_home(mirror)
        name = locations.name_of(home)
        if os.path.lexists(home) or claims[match_key(name)]:
            mark = mirror.campaign_id[:4] + mirror.path.parent.name[-2:]
            home = home.with_name(f"{name}-{mark}{locations.SUFFIX}")
        claims[match_key(name)] += 1
        found.append(Orphan(mirror=mirror, home=home))
    return found


def _was_at(mirror: Mirror, path: Path) -> bool:
    label = mirror.label()
    return label is not None and label.save == path


def _usual_home(mirror: Mirror) -> Path:
    label = mirror.label()
    if label is None:
        return locations.folder() / (mirror.path.parent.name + locations.SUFFIX)
    # The saves folder may have moved since, as it does with a new checkout.
    return locations.folder() / label.save.name if label.in_saves_folder else label.save


def orphan_named(name: str) -> Orphan | None:
    path = locations.path_for(name)
    for orphan in orphans():
        same_name = match_key(orphan.home.stem) == match_key(path.stem)
        if orphan.home == path or (same_name and not locations.is_path(name)):
            return orphan
    return None


def mirror_of(save: Path) -> Mirror | None:
    """For a save in any state, even one that is gone."""
    if known := identify(save):
        return Mirror.of(save, known)
    if not os.path.lexists(save):
        for orphan in orphans():
            if orphan.home == save:
                return orphan.mirror
    return next(iter(mirrors_at(save)), None)


def campaign_at(save: Path) -> str | None:
    """The id of the campaign that is at a path, or was until its save was lost."""
    if mirror := mirror_of(save):
        return mirror.campaign_id
    known = (identify(backup.path) for backup in backup_names.good_backups(save))
    return next(filter(None, known), None)


def copies_of(save: Path) -> list[KeptCopy]:
    """Those that open, with the one to restore first. Restoring checks a copy in full."""
    campaign = campaign_at(save)
    mirror = mirror_of(save)
    found = []
    for backup in backup_names.good_backups(save):
        with suppress(FileError):
            ledger = latest(Copy(backup.path, WAIT))
            if campaign_id(ledger) == campaign:
                found.append((KeptCopy(**backup._asdict()), ledger))
    # A line that the GM left behind is the last resort.
    found.sort(key=lambda pair: pair[0].why == backup_names.REPLACED)
    mirrored = mirror.ledger() if mirror else None
    if mirror is None or mirrored is None:
        return [copy for copy, _ in found]
    own = KeptCopy(
        taken=mirror.changed(), action=mirrored.head.number, why=MIRROR, path=mirror.path
    )
    ahead = [copy for copy, ledger in found if _supersedes(copy, ledger, own, mirrored.head)]
    return [*ahead, own, *(copy for copy, _ in found if copy not in ahead)]


def _supersedes(backup: KeptCopy, ledger: Ledger, mirror: KeptCopy, mirrored: Action) -> bool:
    """Whether a backup was taken since the mirror last changed, and has all that the mirror has."""
    if backup.why == backup_names.REPLACED:
        return False
    with suppress(FileError, OSError):
        return backup.path.stat().st_mtime >= mirror.taken.timestamp() and ledger.holds(mirrored)
    return False


def saves_of(copy: Path) -> list[Path]:
    """The saves, present or lost, that a file is a copy of."""
    campaign = campaign_id(latest(Copy(copy)))
    lost = {orphan.mirror.path: orphan.home for orphan in orphans()}
    places = [locations.chosen(), *locations.saves()]
    for mirror in all_mirrors(campaign):
        label = mirror.label()
        place = lost.get(mirror.path) or (label.save if label else None)
        if place and mirror.path.samefile(copy):
            return [place]
        places.append(place)
    # Saves that went separate ways share a first action, but each keeps its own backups.
    owner = backup_names.backed_up_from(copy)
    if owner and campaign_at(owner) == campaign:
        return [owner]
    distinct = {os.path.realpath(place): place for place in reversed(places) if place}
    distinct.pop(os.path.realpath(copy), None)
    return sorted(place for place in distinct.values() if campaign_at(place) == campaign)


def advice(save: Path) -> tuple[str, list[Remedy]]:
    """What to add to the news that a save is lost or damaged."""
    found = copies_of(save)
    if not found:
        return "", []
    restore = Remedy(Field.RESTORE, "To bring it back, use")
    return f" Its newest good copy is {found[0].path}.", [restore, *locations.naming(save)]


def none_chosen() -> FileError:
    message = "No campaign is chosen."
    remedies = []
    if locations.saves():
        remedies.append(Remedy(Field.CHOOSE, "Pick one with"))
    if lost := orphans():
        names = listing(locations.name_of(orphan.home) for orphan in lost)
        message += f" These are missing, but have a mirror: {names}."
        remedies.append(Remedy(Field.RESTORE, "To bring one back, use"))
        remedies.append(Remedy(Field.CAMPAIGN, "Name it with", value="NAME"))
    if not remedies:
        remedies = [Remedy(Field.CREATE, "Make one with"), Remedy(Field.SAMPLE, "Or try")]
    return FileError("no-campaign", message, *remedies)
