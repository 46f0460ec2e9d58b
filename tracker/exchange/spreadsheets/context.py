"""What every stage of an import may consult."""

from functools import cached_property

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.spreadsheets.questions import Findings
from tracker.exchange.spreadsheets.reading import Glossary, Reading
from tracker.model.text import match_key


class Context:
    def __init__(self, snapshot: Snapshot, reading: Reading, earlier: Reading) -> None:
        self.snapshot = snapshot
        self.rules = snapshot.rules
        self.reading = reading
        self.earlier = earlier
        self.glossary = Glossary(reading.matches)
        self.findings = Findings()

    @cached_property
    def hero_ids(self) -> dict[str, int]:
        """By every name that a hero has had, folded. Today's names come before former ones."""
        heroes = self.snapshot.heroes.values()
        former = {match_key(name): hero.id for hero in heroes for name in hero.former_names}
        return former | {match_key(hero.name): hero.id for hero in heroes}

    @cached_property
    def arc_ids(self) -> dict[str, int]:
        arcs = self.snapshot.arcs.values()
        former = {match_key(title): arc.id for arc in arcs for title in arc.former_titles}
        return former | {match_key(arc.title): arc.id for arc in arcs}

    @cached_property
    def pool_names(self) -> dict[str, str]:
        """By folded name, the pools that can be earned."""
        return {
            match_key(name): key
            for key, pool in self.rules.book.pools.items()
            if not pool.is_allowance
            for name in (key, self.rules.pool_name(key), pool.one, *pool.aliases)
            if name
        }

    def pool_called(self, text: str) -> str:
        """By its own name or by one that the GM matched to it. Empty if there is none."""
        return self.pool_names.get(match_key(self.glossary.meaning(text) or text), "")

    def is_hero(self, name: str) -> bool:
        return match_key(self.glossary.meaning(name) or name) in self.hero_ids
