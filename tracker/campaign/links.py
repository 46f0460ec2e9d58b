"""Players' links. Whoever has one acts as that hero's player."""

from dataclasses import dataclass
from hashlib import sha256

from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.text import slug
from tracker.store.link_files import LinkFiles
from tracker.store.mirror import campaign_id

PORT = 8642
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Link:
    hero: str
    path: str
    url: str
    """At the address where the campaign was last served."""


class Links:
    def __init__(self, snapshot: Snapshot) -> None:
        self._files = LinkFiles(campaign_id(snapshot.ledger))
        self._names: dict[bytes, str] = {}
        """By the digest of the secret, so that the time of a search gives nothing away."""

    def link(self, snapshot: Snapshot, hero: Hero, renew: bool = False) -> Link:
        """Makes one if the hero has none."""
        name = link_name(snapshot, hero)
        secret = "" if renew else self._files.secret(name)
        path = f"/h/{secret or self._files.renew(name)}/"
        address = self._files.address() or f"http://{LOOPBACK}:{PORT}"
        return Link(hero=hero.name, path=path, url=address + path)

    def revoke(self, snapshot: Snapshot, hero: Hero) -> None:
        name = link_name(snapshot, hero)
        if not self._files.secret(name):
            raise Refusal("no-link", f"{hero.name} has no link.")
        self._files.revoke(name)

    def remember_address(self, address: str) -> None:
        self._files.remember_address(address)

    def name_for(self, secret: str) -> str | None:
        """The link that has this secret now. It is asked without opening the save."""
        digest = _digest(secret)
        if digest not in self._names:
            names = self._files.names()
            self._names = {_digest(self._files.secret(name)): name for name in names}
        name = self._names.get(digest)
        if secret and name and _digest(self._files.secret(name)) == digest:
            return name
        return None


def link_name(snapshot: Snapshot, hero: Hero) -> str:
    """It holds the hash of the action that made the hero, as a restore can free an id."""
    [made] = snapshot.ledger.fetch([hero.id])
    return f"{hero.id}-{slug(str(snapshot.action(made.action).hash)[:32])}"


def linked_hero(snapshot: Snapshot, name: str) -> Hero | None:
    number = name.partition("-")[0]
    hero = snapshot.heroes.get(int(number)) if number.isdecimal() else None
    return hero if hero and link_name(snapshot, hero) == name else None


def _digest(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()
