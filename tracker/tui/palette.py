"""What the command palette finds: every action, every tab and every hero."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import FuzzySearch

from tracker.model.errors import TrackerError
from tracker.model.text import match_key
from tracker.tui import actions
from tracker.tui.action_table import ACTIONS, TABS
from tracker.tui.text import Tone, literal

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

LABEL_WIDTH = 17
KEY_WIDTH = 7
_FOUND_BY_ITS_WORDS = 0.5
_UNAVAILABLE = 0.01


@dataclass(frozen=True)
class Command:
    label: str
    key: str
    about: str
    run: Callable[[], object]
    why_not: str = ""

    def prompt(self, matched: tuple[int, ...] = ()) -> Content:
        label = literal(self.label, Tone.MUTED if self.why_not else Tone.STRONG)
        for place in matched:
            label = label.stylize("underline", place, place + 1)
        return Content.assemble(
            label.pad_right(max(1, LABEL_WIDTH - label.cell_length)),
            literal(self.key.ljust(KEY_WIDTH), Tone.KEY),
            literal(self.why_not or self.about, Tone.MUTED),
        )


class Commands(Provider):
    async def startup(self) -> None:
        app = cast("TrackerApp", self.app)
        self._commands = sorted(_actions(app), key=lambda command: bool(command.why_not))
        if app.state.path:
            # The banner tells of a save that cannot be read.
            with suppress(TrackerError):
                self._commands += _places(app)

    async def discover(self) -> Hits:
        for command in self._commands:
            yield DiscoveryHit(command.prompt(), command.run, text=command.label)

    async def search(self, query: str) -> Hits:
        # Textual's own highlighter would read a hero's name as markup.
        fuzzy = FuzzySearch()
        for command in self._commands:
            score, matched = fuzzy.match(query, command.label)
            if not score and match_key(query) in match_key(f"{command.label} {command.about}"):
                score = _FOUND_BY_ITS_WORDS
            if command.why_not:
                score *= _UNAVAILABLE
            if score:
                yield Hit(score, command.prompt(tuple(matched)), command.run, text=command.label)


def palette() -> CommandPalette:
    return CommandPalette([Commands], placeholder="Type a command, a tab or a hero")


def _actions(app: "TrackerApp") -> Iterator[Command]:
    here = actions.on_tab(app.tab.NAME)
    for action in here:
        yield Command(
            label=action.label,
            key=actions.key_name(action),
            about=action.help,
            run=partial(actions.perform, app, action),
            why_not=actions.why_not(app, action),
        )
    listed = {action.label for action in here}
    for action in ACTIONS:
        if app.state.path and action.tabs[0] in TABS and action.label not in listed:
            listed.add(action.label)
            about = f"{action.tabs[0]} tab: {action.help}"
            yield Command(action.label, "", about, partial(actions.perform, app, action))


def _places(app: "TrackerApp") -> Iterator[Command]:
    def open_sheet(hero: int) -> None:
        app.state.hero_id = hero
        app.main.show_tab("Hero")

    for number, tab in enumerate(TABS, start=1):
        yield Command(f"Go to {tab}", str(number), "", partial(app.main.show_tab, tab))
    for hero in app.state.snapshot.heroes.values():
        yield Command(hero.name, "", "Open their sheet", partial(open_sheet, hero.id))
