"""Heroes, arcs and game sessions, folded from the entries that stand.

The id of each is the number of the entry that brought it in, so ids also sort in the order of events.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.model.entries import Entry, Filing

STILL = 2**62
"""The end of a span that has not ended."""


class Hero(NamedTuple):
    id: int
    name: str
    player: str = ""
    status: str = "active"
    """creating, active, retired or dead"""
    fields: Mapping[str, str] = {}
    ranks: Mapping[str, int] = {}
    pooled: bool = False
    former_names: tuple[str, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()
    """When they were in play, by entry number."""

    @property
    def creating(self) -> bool:
        return self.status == "creating"

    @property
    def retired(self) -> bool:
        return self.status in ("retired", "dead")

    def played(self, start: int, end: int) -> bool:
        return any(joined < end and left > start for joined, left in self.spans)


class Arc(NamedTuple):
    id: int
    number: int
    title: str
    date: str
    end: int = STILL
    former_titles: tuple[str, ...] = ()

    @property
    def closed(self) -> bool:
        return self.end != STILL


class Session(NamedTuple):
    id: int
    number: int
    arc: int
    title: str
    date: str
    absent: tuple[int, ...]

    @property
    def filing(self) -> Filing:
        return Filing(self.arc, self.id)

    @property
    def label(self) -> str:
        return f"Session {self.number}" + (f": {self.title}" if self.title else "")


def hero_after(hero: Hero | None, entry: Entry) -> Hero | None:
    facts, began = entry.facts, ((entry.id, STILL),)
    if entry.kind == "hero":
        hero = Hero(entry.hero, facts["name"], spans=began)
        hero = hero._replace(status="creating", spans=()) if facts.get("creating") else hero
    if hero is None:
        return None
    if entry.kind == "retire":
        spans = tuple((joined, min(left, entry.id)) for joined, left in hero.spans)
        return hero._replace(status="dead" if facts.get("dead") else "retired", spans=spans)
    if entry.kind in ("finish", "return"):
        unfinished = entry.kind == "return" and not hero.spans
        return (
            hero._replace(status="creating")
            if unfinished
            else hero._replace(status="active", spans=hero.spans + began)
        )
    name = facts.get("name", hero.name)
    return hero._replace(
        name=name,
        player=facts.get("player", hero.player),
        fields={**hero.fields, **facts.get("fields", {})},
        ranks=facts.get("ranks", hero.ranks),
        pooled=facts.get("pooled", hero.pooled),
        former_names=hero.former_names + ((hero.name,) if name != hero.name else ()),
    )


def fold_heroes(entries: Iterable[Entry]) -> dict[int, Hero]:
    heroes: dict[int, Hero] = {}
    for entry in entries:
        if hero := hero_after(heroes.get(entry.hero), entry):
            heroes[hero.id] = hero
    return heroes


def fold_arcs(entries: Iterable[Entry]) -> dict[int, Arc]:
    arcs: dict[int, Arc] = {}
    for entry in entries:
        if entry.kind == "arc":
            arcs[entry.id] = Arc(entry.id, len(arcs) + 1, entry.facts["title"], entry.date)
        elif (arc := arcs.get(entry.facts["arc"])) and entry.kind == "arc-close":
            arcs[arc.id] = arc._replace(end=entry.id)
        elif arc:
            arcs[arc.id] = arc._replace(
                title=entry.facts["title"], former_titles=(*arc.former_titles, arc.title)
            )
    return arcs


def fold_sessions(entries: Iterable[Entry]) -> dict[int, Session]:
    sessions: dict[int, Session] = {}
    for entry in entries:
        facts = entry.facts
        if entry.kind == "session":
            absent = tuple(facts["absent"])
            sessions[entry.id] = Session(
                entry.id, facts["number"], entry.arc, facts["title"], entry.date, absent
            )
        elif session := sessions.get(facts["session"]):
            sessions[session.id] = session._replace(
                title=facts.get("title", session.title),
                date=facts.get("date", session.date),
                absent=tuple(facts.get("absent", session.absent)),
            )
    return sessions


class Cover(NamedTuple):
    """The campaign's own title and fields."""

    title: str = "Campaign"
    fields: Mapping[str, str] = {}
    sample: bool = False


def fold_cover(entries: Iterable[Entry]) -> Cover:
    cover = Cover()
    for facts in (entry.facts for entry in entries):
        fields = {**cover.fields, **facts.get("fields", {})}
        cover = Cover(facts.get("title", cover.title), fields, facts.get("sample", cover.sample))
    return cover
