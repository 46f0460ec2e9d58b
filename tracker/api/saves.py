"""The API: making, finding and restoring campaigns. Only `use` changes the current one."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from tracker.api.base import Details, Place, check_keywords, meta_of, path_of
from tracker.api.campaign import Campaign
from tracker.campaign import campaign, restoring
from tracker.campaign.known_campaigns import KnownCampaign, known_campaigns
from tracker.model.errors import Misuse
from tracker.rules.layers import DEFAULT
from tracker.store import locations

if TYPE_CHECKING:
    from tracker.exchange.archive import ArchiveReport


def _named(name: Place | None) -> str:
    """A `Path` is always a path. Text is one if it looks like one, and otherwise a name."""
    if name is None or isinstance(name, str):
        return name or ""
    return str(Path(name).absolute())


def create(
    name: Place, *, rules: Place = DEFAULT, title: str = "", **details: Unpack[Details]
) -> Campaign:
    """`rules` is a bundled game or a rules file."""
    check_keywords(details)
    if details.get("dry_run"):
        raise Misuse("A new campaign has no dry run. To try a rules file, check it.")
    name = _named(name)
    path = locations.path_for(name)
    title = title or locations.title_for(name)
    campaign.create(path, os.fspath(rules), title, meta_of(details))
    return Campaign(path)


def open(name: Place | None = None) -> Campaign:
    """By its name or path; or with neither, the current campaign."""
    opened = Campaign(locations.find(_named(name)))
    opened.check_mirror()
    return opened


def use(name: Place) -> Campaign:
    """Opens a campaign, and makes it the current one."""
    opened = open(name)
    locations.make_current(opened.path)
    return opened


def campaigns() -> list[KnownCampaign]:
    return known_campaigns()


def restore(source: Place | None = None, *, to: Place | None = None) -> restoring.Restored:
    """A copy goes back to its own campaign, unless `to` names another save.

    With no source, it is the newest good copy of `to`, or of the current campaign.
    """
    copy = path_of(source) if source else None
    return restoring.restore_campaign(copy, restoring.restore_target(copy, _named(to)))


def forget(name: Place) -> restoring.Forgotten:
    """Drops the mirror of a campaign that was deleted on purpose."""
    return restoring.forget(_named(name))


def import_json(file: Place, *, to: Place | None = None, dry_run: bool = False) -> "ArchiveReport":
    """Makes a new campaign of a JSON export, named by `to` or else after the file."""
    from tracker.exchange.archive import read_archive

    source = path_of(file)
    target = locations.path_for(_named(to) or source.stem)
    return read_archive(source, target, apply=not dry_run)
