"""Keeping a campaign safe: verifying it, backing it up, and restoring it."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tracker.campaign.campaign import Campaign
from tracker.campaign.replay import Replay
from tracker.model.errors import FileError, Misuse, Refusal
from tracker.model.text import quoted
from tracker.store import backups, locations
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Save
from tracker.store.soundness import Flaw, flaws


class Verdict(NamedTuple):
    seal: str
    actions: int
    problems: list[Flaw]
    """The first action that is wrong comes first."""


def verify(campaign: Campaign, seal: str = "") -> Verdict:
    """Works on a copy, so that however long it takes it locks no writer out."""
    with campaign.save.translate_errors(), TemporaryDirectory() as folder:
        copy = Save(Path(folder) / campaign.path.name)
        campaign.save.copy_to(copy.path, lasting=False)
        return verify_copy(copy, seal)


def verify_copy(copy: Save, seal: str = "") -> Verdict:
    try:
        ledger = latest(copy)
        replay = Replay(ledger)
    except FileError:
        return Verdict("", 0, flaws(copy))
    problems = _seal_flaws(ledger, seal) if seal else []
    problems += flaws(copy, replay.follow) + replay.flaws
    problems.sort(
        key=lambda flaw: flaw.action if type(flaw.action) is int else ledger.head.number + 1
    )
    return Verdict(ledger.head.seal, ledger.head.number, problems)


def _seal_flaws(ledger: Ledger, seal: str) -> list[Flaw]:
    if not (
        match := re.fullmatch(r"\W*(?:seal\W*)?([0-9]{1,15})-([0-9a-f]{8,64})\W*", seal.lower())
    ):
        raise Misuse(f"{quoted(seal)} is not a seal. A seal looks like {ledger.head.seal}.")
    number = int(match[1])
    if (action := ledger.action(number)) is None:
        return [
            Flaw(
                number,
                f"The seal is of action {number}, which this save lacks: its history was cut short.",
            )
        ]
    if not str(action.hash).startswith(match[2]):
        return [
            Flaw(
                number,
                f"Action {number} does not match the seal: the history up to it is not the one sealed.",
            )
        ]
    return []


def back_up(campaign: Campaign, to: Path | None = None) -> Path:
    latest(campaign.save)
    path, found = (
        (to, backups.take_to(campaign.save, to)) if to else backups.take(campaign.save, "asked")
    )
    if found:
        advice = locations.backup_advice(campaign.path)
        raise Refusal(
            "damaged-save",
            f"The save was copied to {path}, but it is not sound. {found[0].message}{advice}",
        )
    return path


def restore_target(source: Path, named: str = "") -> Path:
    """The save that a restore is for. Unless it is named, it is never another campaign than the backup's own."""
    if named:
        return locations.path_for(named)
    if source.absolute().parent.parent.name == "backups":
        return source.absolute().parents[2] / (source.absolute().parent.name + locations.SUFFIX)
    current = locations.chosen() or locations.path_for(source.name.removesuffix(locations.SUFFIX))
    founding = latest(Save(source)).action(1)
    try:
        if latest(Save(current)).action(1) == founding:
            return current
    except FileError:
        return current
    remedy = "Name the save to make or replace, with -c NAME."
    raise Refusal(
        "other-campaign",
        f"{source} is not a copy of {current.stem}, the current campaign. {remedy}",
    )


def restore(source: Path, target: Path) -> list[str]:
    """Gives what to tell the user."""
    if source.exists() and target.exists() and source.samefile(target):
        raise Misuse(f"{source} is the save itself. Name a backup to restore from.")
    kept = backups.restore(Save(source), Save(target))
    campaign = Campaign(target)
    said = [
        f"{campaign.name} is restored to action {campaign.snapshot().head.number}, from {source}."
    ]
    return said + ([f"The file that it replaced is kept as {kept}."] if kept else [])
