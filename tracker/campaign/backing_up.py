"""A backup that someone asks for."""

from datetime import date
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.model.errors import Refusal
from tracker.store import backups, locations
from tracker.store.copies import advice
from tracker.store.ledger import latest


def backup_file(campaign: Campaign, to: Path) -> Path:
    """In a folder, the copy is named for the campaign, the day and its last action."""
    if not to.is_dir():
        return to
    action = latest(campaign.save).head.number
    return to / f"{campaign.name}-{date.today()}-{action}{locations.SUFFIX}"


def back_up(campaign: Campaign, to: Path | None = None) -> Path:
    latest(campaign.save)
    if to:
        to = backup_file(campaign, to)
        found = backups.take_to(campaign.save, to)
    else:
        to, found = backups.take(campaign.save, "asked")
    if found:
        newest, remedies = advice(campaign.path)
        message = f"The save was copied to {to}, but it is not sound. {found[0].message}{newest}"
        raise Refusal("damaged-save", message, *remedies)
    return to
