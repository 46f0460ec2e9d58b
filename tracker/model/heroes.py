"""Heroes, folded from the entries that stand."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.model import payloads
from tracker.model.entries import STILL, Entry
from tracker.model.kinds import EntryKind, Status


class Hero(NamedTuple):
    id: int
    name: str
    player: str = ""
    status: Status = Status.ACTIVE
    fields: Mapping[str, str] = {}
    ranks: Mapping[str, int] = {}
    pooled: bool = False
    former_names: tuple[str, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()
    """When they were in play, by entry number."""

    @property
    def creating(self) -> bool:
        return self.status == Status.CREATING

    @property
    def retired(self) -> bool:
        return self.status in (Status.RETIRED, Status.DEAD)

    def played(self, start: int, end: int) -> bool:
        for joined, left in self.spans:  # noqa: SIM110 - any() takes three times as long
            if joined < end and left > start:
                return True
        return False


def hero_after(hero: Hero | None, entry: Entry) -> Hero | None:
    if entry.kind == EntryKind.HERO:
        return _new_hero(entry)
    if hero is None:
        return None
    if entry.kind == EntryKind.HERO_EDIT:
        return _edited(hero, entry.read(payloads.HeroEdit))
    if entry.kind == EntryKind.RETIRE:
        status = Status.DEAD if entry.read(payloads.Retirement).dead else Status.RETIRED
        spans = tuple((joined, min(left, entry.id)) for joined, left in hero.spans)
        return hero._replace(status=status, spans=spans)
    if entry.kind == EntryKind.RETURN and not hero.spans:
        return hero._replace(status=Status.CREATING)
    return hero._replace(status=Status.ACTIVE, spans=(*hero.spans, (entry.id, STILL)))


def _new_hero(entry: Entry) -> Hero:
    new = entry.read(payloads.NewHero)
    return Hero(
        id=entry.hero,
        name=new.name,
        player=new.player,
        status=Status.CREATING if new.creating else Status.ACTIVE,
        fields=new.fields or {},
        ranks=new.ranks or {},
        pooled=bool(new.pooled),
        spans=() if new.creating else ((entry.id, STILL),),
    )


def _edited(hero: Hero, edit: payloads.HeroEdit) -> Hero:
    if edit.name is not None and edit.name != hero.name:
        hero = hero._replace(name=edit.name, former_names=(*hero.former_names, hero.name))
    if edit.player is not None:
        hero = hero._replace(player=edit.player)
    if edit.ranks is not None:
        hero = hero._replace(ranks=edit.ranks, pooled=bool(edit.pooled))
    return hero._replace(fields={**hero.fields, **(edit.fields or {})})


def fold_heroes(entries: Iterable[Entry]) -> dict[int, Hero]:
    heroes: dict[int, Hero] = {}
    for entry in entries:
        if hero := hero_after(heroes.get(entry.hero), entry):
            heroes[hero.id] = hero
    return heroes
