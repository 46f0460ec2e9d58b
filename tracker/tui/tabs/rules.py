"""The Rules tab: the prices and limits in force, and which of them are house rules."""

from itertools import groupby

from tracker.model.text import counted
from tracker.rules.describe import RuleLine
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views.rules import RulesView, rules_view


class RulesTab(TableTab):
    NAME = "Rules"
    BINDINGS = actions.bindings(NAME)
    SHARE = 68
    COLUMNS = (Column(), Column(), Column(width=5))

    def load(self) -> None:
        snapshot = self.state.snapshot
        unreadable = RulesView(name=self.NAME, credit="", rules=[])
        self._view = rules_view(snapshot) if snapshot.layers else unreadable
        shown = (it for it in self._view.rules if self.passes(it.group, *self.row(it).cells))
        items: list[RuleLine | Heading] = []
        for group, lines in groupby(shown, lambda line: line.group):
            items += [Heading(group), *lines]
        self.table.fill(items, lambda line: line.key)

    def heading(self) -> str:
        house = sum(line.house for line in self._view.rules)
        return f"{self._view.name} · {counted(house, 'house rule')}" if house else self._view.name

    def when_empty(self) -> str:
        return "This save's rules cannot be read. Press R to restore it."

    def row(self, item: RuleLine) -> Row:
        if item.house:
            return Row([item.label, item.value, "house"], Tone.WARNING)
        return Row([item.label, item.value, ""])

    def detail(self, item: RuleLine, width: int) -> tuple[str, Lines]:
        lines = [literal(item.label, Tone.STRONG), literal(item.value)]
        if item.house:
            lines.append(literal("A house rule. Press x to take it out.", Tone.WARNING))
        lines += section("In a rules file", [literal(f"{item.key} = {item.text}")])
        return item.group, lines + section("Credit", literals([self._view.credit], Tone.MUTED))
