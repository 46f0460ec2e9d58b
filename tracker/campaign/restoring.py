"""Bringing a campaign back from a copy, or going on without what its save has lost."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracker.campaign import mirroring
from tracker.campaign.campaign import Campaign
from tracker.model.errors import Field, FileError, Misuse, Refusal, Remedy
from tracker.model.text import counted, listing, suggest
from tracker.store import backups, copies, locations
from tracker.store.faults import LOST
from tracker.store.ledger import Ledger, latest
from tracker.store.mirror import Mirror, all_mirrors, mirror_for
from tracker.store.save import Copy, Save
from tracker.store.soundness import is_sound

_NAME_IT = Remedy(Field.CAMPAIGN, "Name the save to make or replace with", value="NAME")


@dataclass(frozen=True)
class Restored:
    campaign: str
    path: Path
    action: int
    source: Path | None
    """None where the save needed no restoring."""
    kept: list[Path]
    """The backups of what was replaced."""
    summary: str


@dataclass(frozen=True)
class Accepted:
    campaign: str
    action: int
    dropped: int
    """How many actions the campaign goes on without."""
    kept: Path | None
    summary: str


@dataclass(frozen=True)
class Forgotten:
    campaign: str
    summary: str


def restore_target(source: Path | None = None, named: str = "") -> Path:
    """The save that a restore is for. Unless it is named, it is the copy's own campaign."""
    if named:
        path = locations.path_for(named)
        orphan = None if os.path.lexists(path) else copies.orphan_named(named)
        return orphan.home if orphan else path
    current = locations.chosen()
    if source is None:
        return _current_or_only_orphan(current)
    if not os.path.lexists(source):
        by_name = Remedy(
            Field.CAMPAIGN, "If that is a campaign's name, give it as", value=source.name
        )
        raise FileError("no-save", f"There is no file at {source}.", by_name)
    if current and _same_file(source, current):
        return current
    saves = copies.saves_of(source)
    if current in saves:
        return current
    if len(saves) == 1:
        return saves[0]
    if saves:
        message = f"{source} is a copy of each of {listing(saves)}."
        raise Refusal("which-campaign", message, _NAME_IT)
    fresh = locations.path_for(locations.name_of(source))
    if current is None and not os.path.lexists(fresh):
        return fresh
    what = f"{locations.name_of(current)}, or of any campaign" if current else "any campaign"
    raise Refusal("other-campaign", f"{source} is not a copy of {what} known here.", _NAME_IT)


def _current_or_only_orphan(current: Path | None) -> Path:
    if current and not locations.is_sample(current):
        return current
    lost = [orphan.home for orphan in copies.orphans() if not locations.is_sample(orphan.home)]
    if len(lost) == 1:
        return lost[0]
    if current is None or lost:
        raise copies.none_chosen()
    return current


def _same_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def restore_campaign(source: Path | None, target: Path) -> Restored:
    """With no source, it takes the newest good copy, and leaves a save that lacks nothing."""
    if source is None:
        return _restore_newest(target)
    if _same_file(source, target):
        raise Misuse(f"{source} is the save itself. Name a backup to restore from.")
    return _restore_from(source, target)


def _restore_newest(target: Path) -> Restored:
    campaign = Campaign(target)
    sound = _ledger_if_sound(campaign.save)
    if sound and campaign.missing_actions() is None:
        campaign.update_mirror()
        return Restored(
            campaign=campaign.name,
            path=target,
            action=sound.head.number,
            source=None,
            kept=[],
            summary=f"{campaign.name} is sound and lacks nothing, so it is left as it is.",
        )
    passed_over: list[Path] = []
    for copy in copies.copies_of(target):
        if sound and sound.holds(latest(Copy(copy.path)).head):
            continue  # it would bring nothing back
        try:
            return _restore_from(copy.path, target, passed_over)
        except backups.UnsoundCopy:
            passed_over.append(copy.path)
    hint = suggest(campaign.name, (orphan.home.stem for orphan in copies.orphans()))
    raise FileError("no-copy", f"No good copy of {target} is known here.{hint}")


def _ledger_if_sound(save: Save) -> Ledger | None:
    try:
        ledger = latest(save)
        return ledger if is_sound(save) else None
    except FileError as error:
        if error.code not in LOST:
            raise
    return None


def _restore_from(source: Path, target: Path, passed_over: list[Path] | None = None) -> Restored:
    save = Save(target)
    orphan = copies.mirror_of(target) if not os.path.lexists(target) else None
    replaced = backups.restore(Copy(source), save)
    ledger = latest(save)
    name = locations.name_of(target)
    said = [f"{name} is restored to action {ledger.head.number}, from {source}."]
    said += [f"A newer copy, {path}, is not sound." for path in passed_over or ()]
    kept = []
    if replaced:
        kept.append(replaced)
        said.append(f"The file that it replaced is kept as {replaced}.")
    mirror = mirror_for(ledger)
    try:
        if other_line := mirror.follow(save, already_kept=replaced):
            kept.append(other_line)
            said.append(f"The actions that it lacks are kept as {other_line}.")
        _drop_if_superseded(orphan or _mirror_in(source), mirror)
    except FileError as error:
        said.append(mirroring.not_updated(error))
    return Restored(
        campaign=name,
        path=target,
        action=ledger.head.number,
        source=source,
        kept=kept,
        summary=" ".join(said),
    )


def _mirror_in(file: Path) -> Mirror | None:
    return next((mirror for mirror in all_mirrors() if _same_file(mirror.path, file)), None)


def _drop_if_superseded(old: Mirror | None, new: Mirror) -> None:
    """A campaign that came back at another path is no longer missing from its old one."""
    if old is None or old.path == new.path:
        return
    with suppress(FileError):
        if old.is_orphan() and latest(new.copy).holds(latest(old.copy).head):
            old.drop()


def accept(campaign: Campaign) -> Accepted:
    """Goes on with a save that lacks actions made here. They are kept as a backup."""
    missing = campaign.missing_actions()
    ledger = latest(campaign.save)
    kept = mirror_for(ledger).follow(campaign.save) if missing else None
    if missing and kept:
        summary = (
            f"{campaign.name} goes on from action {ledger.head.number},"
            f" without {counted(missing.count, 'action')} made here. That line is kept as {kept}."
        )
    else:
        summary = f"{campaign.name} lacks nothing, so there is nothing to accept."
    return Accepted(
        campaign=campaign.name,
        action=ledger.head.number,
        dropped=missing.count if missing else 0,
        kept=kept,
        summary=summary,
    )


def forget(name: str) -> Forgotten:
    """Drops the mirror of a campaign that was deleted on purpose. Any backups stay."""
    path = locations.path_for(name)
    if os.path.lexists(path):
        message = f"{path} is still there, so its mirror is kept. Delete the save first."
        raise Refusal("still-there", message)
    orphan = copies.orphan_named(name)
    if orphan is None:
        hint = suggest(path.stem, (each.home.stem for each in copies.orphans()))
        raise FileError("no-save", f"No missing campaign is called {path.stem}.{hint}")
    orphan.mirror.drop()
    if locations.setting("current") and locations.chosen() == orphan.home:
        locations.remember("current", "")
    name = locations.name_of(orphan.home)
    return Forgotten(campaign=name, summary=f"The mirror of {name} is deleted.")
