"""The campaign as the server holds it, and who is visiting."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from tracker.campaign.campaign import Campaign
from tracker.campaign.links import Links, linked_hero
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import FileError
from tracker.model.heroes import Hero
from tracker.rules.sheet import Sheet
from tracker.views.audience import Audience, player_of

T = TypeVar("T")

WAIT = 3.0
"""Seconds to wait for a locked save."""


class UnknownLinkError(Exception):
    """Wrong, revoked, another campaign's, or of a hero who is gone: all are answered alike."""


@dataclass(frozen=True)
class Visit:
    snapshot: Snapshot
    hero: Hero
    self_service: bool

    @property
    def audience(self) -> Audience:
        return player_of(self.hero)

    @property
    def sheet(self) -> Sheet:
        return self.audience.catalogue_sheet(self.snapshot, self.hero)


class LiveTable:
    def __init__(self, path: Path, self_service: bool) -> None:
        self.campaign = Campaign(path, WAIT)
        self.links = Links(self.campaign.snapshot())
        self.self_service = self_service
        # One at a time, as Python would gain nothing by more, and a snapshot is not for sharing.
        self._worker = CapacityLimiter(1)
        self._found_locked = -math.inf

    def link_name(self, secret: str) -> str:
        name = self.links.name_for(secret)
        if name is None:
            raise UnknownLinkError
        return name

    async def attend(self, link: str, work: Callable[[Visit], T]) -> T:
        """Runs off the event loop, since the save may be slow."""
        arrived = time.monotonic()
        return await to_thread.run_sync(self._attend, link, work, arrived, limiter=self._worker)

    def _attend(self, link: str, work: Callable[[Visit], T], arrived: float) -> T:
        # Whoever queued behind a wait for the lock has waited long enough too.
        if arrived < self._found_locked:
            raise FileError("locked", "The save is locked.")
        try:
            return work(self.visit(link))
        except FileError as error:
            if error.code == "locked":
                self._found_locked = time.monotonic()
            raise

    def visit(self, link: str) -> Visit:
        snapshot = self.campaign.snapshot()
        hero = linked_hero(snapshot, link)
        if hero is None:
            raise UnknownLinkError
        return Visit(snapshot=snapshot, hero=hero, self_service=self.self_service)
