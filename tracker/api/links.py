"""The API: players' links to the live table."""

from tracker.api.base import Base
from tracker.campaign.links import Link, Links


class PlayerLinks(Base):
    def link(self, hero: str, *, renew: bool = False) -> Link:
        """The hero's link, made now if there is none. With `renew`, the old one stops working."""
        snapshot = self.snapshot()
        return Links(snapshot).link(snapshot, snapshot.hero(hero), renew)

    def revoke_link(self, hero: str) -> None:
        snapshot = self.snapshot()
        Links(snapshot).revoke(snapshot, snapshot.hero(hero))
