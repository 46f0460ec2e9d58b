"""The party's skills side by side: who is best at each, and what no one has."""

from dataclasses import dataclass, field

from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import match_key
from tracker.rules import notation
from tracker.rules.new_items import listed_kind
from tracker.rules.ruleset import Ruleset


@dataclass(frozen=True)
class SkillRow:
    name: str
    levels: dict[str, int | None]
    """By hero, the level that was bought. None is "not held", which level 0 is not."""
    best: list[str]
    item: Item = field(metadata=NOT_IN_JSON)
    spelling: dict[int, str] = field(metadata=NOT_IN_JSON)
    """Each of those levels as a sheet writes it."""

    def shown(self, hero: str) -> str:
        level = self.levels[hero]
        return "" if level is None else self.spelling[level]

    def stands_out(self, hero: str) -> bool:
        """No one does where everyone is as good."""
        return hero in self.best and len(self.best) < len(self.levels)


@dataclass(frozen=True)
class SkillsView:
    heroes: list[str]
    """Those who have not retired."""
    rows: list[SkillRow]
    gaps: list[str]
    """What the catalogue lists and none of them has."""
    what: str = field(metadata=NOT_IN_JSON)
    """Such as "skills"."""


def comparable_kinds(rules: Ruleset) -> list[str]:
    """The kinds that can be set side by side, the usual one first."""
    kinds = [key for key, kind in rules.book.kinds.items() if not kind.parents]
    usual = listed_kind(rules) if kinds else ""
    return sorted(kinds, key=lambda key: (key != usual, rules.kind(key).start is not None))


def skills_view(snapshot: Snapshot, search: str = "", kind: str = "") -> SkillsView:
    rules = snapshot.rules
    kinds = comparable_kinds(rules)
    if not kinds:
        raise Refusal("no-catalogue", f"{rules.book.name} lists no skills to compare.")
    kind = rules.find_kind(kind) if kind else kinds[0]
    heroes = {hero.id: hero.name for hero in snapshot.heroes.values() if not hero.retired}
    held, levels = snapshot.party_levels
    rows = []
    gaps = []
    for item in _listed(rules, held, kind, search):
        holders = {hero: at for hero, at in levels.get(item.id, {}).items() if hero in heroes}
        if rules.kind(kind).shows:
            holders = _as_shown(snapshot, item, holders)
        if holders:
            rows.append(_row(rules, item, heroes, holders))
        elif item.id in rules.items:
            gaps.append(_name(rules, item))
    return SkillsView(list(heroes.values()), rows=rows, gaps=gaps, what=rules.kind_plural(kind))


def _as_shown(snapshot: Snapshot, item: Item, holders: dict[int, int]) -> dict[int, int]:
    snapshot.read_all_sheets()
    sheets = {hero: snapshot.sheet(snapshot.heroes[hero]) for hero in holders}
    return {hero: sheets[hero].shown_level(item, level) for hero, level in holders.items()}


def _name(rules: Ruleset, item: Item) -> str:
    return notation.in_full(rules, item, None)


def _listed(rules: Ruleset, held: dict[str, Item], kind: str, search: str) -> list[Item]:
    key = match_key(search)
    items = [
        item
        for item in (held | rules.items).values()
        if item.kind == kind
        if any(key in match_key(word) for word in _words(rules, item))
    ]
    return sorted(items, key=lambda item: _name(rules, item).casefold())


def _words(rules: Ruleset, item: Item) -> list[str]:
    return [_name(rules, item), *rules.names(item), item.section, item.trait]


def _row(rules: Ruleset, item: Item, heroes: dict[int, str], holders: dict[int, int]) -> SkillRow:
    top = max(holders.values())
    single = notation.is_single(rules, item)
    return SkillRow(
        name=_name(rules, item),
        levels={name: holders.get(hero) for hero, name in heroes.items()},
        best=[name for hero, name in heroes.items() if holders.get(hero) == top],
        item=item,
        spelling={
            level: "yes" if single else notation.level_text(rules, item, level)
            for level in set(holders.values())
        },
    )
