"""The Skills tab: the party's skills side by side, and those that no one has."""

from dataclasses import dataclass

from tracker.model.text import counted, listing, sentence
from tracker.rules import notation
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views.skills import SkillRow, SkillsView, comparable_kinds, skills_view

BEST = "★"
_HERO_WIDTH = 6
_NAME_WIDTH = 19
_LISTED = 40
"""Holders that the right-hand pane names."""


@dataclass(frozen=True)
class Gap:
    name: str


class SkillsTab(TableTab):
    NAME = "Skills"
    BINDINGS = actions.bindings(NAME)
    SHARE = 73
    COLUMNS = ()

    def __init__(self) -> None:
        super().__init__()
        self._kind = 0
        self._first_hero = 0
        self._view = SkillsView(heroes=[], rows=[], gaps=[], what="skills")

    def basis(self) -> object:
        return super().basis(), self._kind, self._first_hero, self.app.size.width

    @property
    def kind(self) -> str:
        kinds = comparable_kinds(self.state.snapshot.rules)
        return kinds[self._kind % len(kinds)] if kinds else ""

    @property
    def _width(self) -> int:
        return self.app.size.width * self.SHARE // 100 - 4

    @property
    def _stride(self) -> int:
        """A wide table has wider gaps."""
        return _HERO_WIDTH + (2 if self._width >= 68 else 1)

    @property
    def _room(self) -> int:
        """How many heroes fit side by side."""
        return max(1, (self._width - _NAME_WIDTH) // self._stride)

    def load(self) -> None:
        if self.kind:
            self._view = skills_view(self.state.snapshot, self.filter_text, self.kind)
        self._first_hero = max(0, min(self._first_hero, len(self._view.heroes) - self._room))
        self._heroes = self._view.heroes[self._first_hero :][: self._room]
        columns = [Column(name.split()[0], _HERO_WIDTH, right=True) for name in self._heroes]
        names = max(1, self._width - len(columns) * self._stride)
        self.table.set_columns([Column(sentence(self._view.what), names), *columns])
        items: list[SkillRow | Gap | Heading] = [*self._view.rows]
        if self._view.gaps:
            items += [Heading("No one has"), *map(Gap, self._view.gaps)]
        self.table.fill(items, lambda item: item.name)

    def next_kind(self) -> None:
        self._kind += 1
        self.redraw()
        self.table.action_first()

    def earlier_heroes(self) -> None:
        self._first_hero -= self._room
        self.redraw()

    def later_heroes(self) -> None:
        self._first_hero += self._room
        self.redraw()

    def heading(self) -> str:
        heroes = len(self._view.heroes)
        who = counted(heroes, "hero", "heroes")
        if heroes > len(self._heroes):
            last = self._first_hero + len(self._heroes)
            who = f"heroes {self._first_hero + 1} to {last} of {heroes} (← →)"
        return f"{sentence(self._view.what)} · {who} · {BEST} best"

    def when_empty(self) -> str:
        if not self.kind:
            return "These rules list nothing to compare."
        return f"No one has any {self._view.what}. Press k for another kind."

    def row(self, item: SkillRow | Gap) -> Row:
        if isinstance(item, Gap):
            return Row([item.name], Tone.MUTED)
        return Row([item.name, *(_cell(item, hero) for hero in self._heroes)])

    def detail(self, item: SkillRow | Gap, width: int) -> tuple[str, Lines]:
        if isinstance(item, Gap):
            return item.name, [literal("No one has it.", Tone.MUTED), *self._about(item.name)]
        levels = {hero: level for hero, level in item.levels.items() if level is not None}
        ranked = sorted(levels, key=lambda hero: -levels[hero])[:_LISTED]
        lines = [spread(literal(hero), literal(_cell(item, hero)), width) for hero in ranked]
        return item.name, lines + self._about(item.name)

    def _about(self, name: str) -> Lines:
        rules = self.state.snapshot.rules
        item = next((it for it in rules.of_kind(self.kind) if it.name == name), None)
        if item is None:
            return []
        trait = rules.items.get(item.trait)
        lines = section("Trait", [literal(notation.at_level(rules, trait, None))] if trait else [])
        lines += section("Section", literals([item.section]))
        return lines + section("Also called", literals([listing(rules.listing(item.id).aliases)]))


def _cell(row: SkillRow, hero: str) -> str:
    return f"{BEST}{row.shown(hero)}" if row.stands_out(hero) else row.shown(hero) or "·"
