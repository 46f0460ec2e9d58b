"""The campaigns on this computer, with those that now exist only as a mirror."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.model.errors import FileError
from tracker.model.results import IF_GIVEN, NOT_IN_JSON
from tracker.store import copies, locations

GLANCE = 1.0
"""Seconds that a list waits for a locked save."""


@dataclass(frozen=True)
class KnownCampaign:
    name: str
    """What `restore_target` and `forget` take."""
    path: Path
    """Where its save is, or where a restore would put it."""
    title: str | None = field(default=None, metadata=IF_GIVEN)
    rules: str | None = field(default=None, metadata=IF_GIVEN)
    heroes: int | None = field(default=None, metadata=IF_GIVEN)
    action: int | None = field(default=None, metadata=IF_GIVEN)
    played: str | None = field(default=None, metadata=NOT_IN_JSON)
    """When its last action was recorded, in UTC."""
    problem: str | None = field(default=None, metadata=IF_GIVEN)
    error: FileError | None = field(default=None, metadata=NOT_IN_JSON)
    """The problem, with its remedies."""
    current: bool = False
    missing: bool = False
    """Whether it now exists only as its mirror."""
    mirror: Path | None = field(default=None, metadata=IF_GIVEN)
    """Given for one that is missing."""
    lacks: int = 0
    """How many actions made here its save lacks."""


def known_campaigns(named: str = "") -> list[KnownCampaign]:
    """Those in the saves folder, the current one wherever it is, and then the missing ones."""
    current = locations.chosen(named)
    paths = locations.saves()
    if current and current.exists() and current not in paths:
        paths.append(current)
    # These come first: a save that was moved takes its old mirror's place.
    found = [describe(path) for path in paths]
    for orphan in sorted(copies.orphans(), key=lambda orphan: orphan.home.name):
        held = _contents(Campaign(orphan.mirror.path, GLANCE, mirrored=False))
        name = locations.name_of(orphan.home)
        found.append(replace(held, name=name, path=orphan.home, missing=True, mirror=held.path))
    return [replace(known, current=known.path == current) for known in found]


def describe(path: Path) -> KnownCampaign:
    return _contents(Campaign(path, GLANCE))


def _contents(campaign: Campaign) -> KnownCampaign:
    try:
        snapshot = campaign.snapshot()
        missing = campaign.check_mirror()
        return KnownCampaign(
            name=campaign.name,
            path=campaign.path,
            title=snapshot.cover.title,
            rules=snapshot.rules.book.name,
            heroes=len(snapshot.heroes),
            action=snapshot.head.number,
            played=str(snapshot.head.recorded_at),
            lacks=missing.count if missing else 0,
        )
    except FileError as error:
        return KnownCampaign(
            name=campaign.name, path=campaign.path, problem=error.message, error=error
        )
