"""The Rules tab: the prices and limits in force, and which of them are house rules."""

from itertools import groupby

from tracker.model.text import counted
from tracker.rules.describe import RuleLine, rule_lines
from tracker.tui.desk import Tab
from tracker.tui.ink import Lines, say, section
from tracker.tui.listing import Column, Heading, Row


class RulesTab(Tab):
    name = "Rules"
    share = 0.68
    columns = (Column(""), Column(""), Column("", 5))

    def load(self) -> None:
        layers = self.desk.snapshot.layers
        self.lines = rule_lines(layers) if layers else []
        shown = (
            line
            for line in self.lines
            if self.passes(line.group, line.label, line.value, "house" * line.house)
        )
        groups = groupby(shown, lambda line: line.group)
        self.list.fill(
            [item for group, lines in groups for item in (Heading(group), *lines)],
            lambda line: line.key,
        )

    def title(self) -> str:
        house = sum(line.house for line in self.lines)
        return self.desk.snapshot.rules.book.name + (
            f" · {counted(house, 'house rule')}" if house else ""
        )

    def empty(self) -> str:
        return "This save's rules cannot be read. Press R to restore it from a backup."

    def row(self, item: RuleLine) -> Row:
        return Row([item.label, item.value, "house" * item.house], "warn" if item.house else "")

    def detail(self, item: RuleLine, width: int) -> tuple[str, Lines]:
        lines = [say(item.label, "heading"), say(item.value)]
        lines += [say("A house rule. Press x to take it out.", "warn")] if item.house else []
        lines += section("In a rules file", [say(f"{item.key} = {item.text}")])
        credit = self.desk.snapshot.rules.book.credit
        return item.group, lines + section("Credit", [say(credit, "faint")] if credit else [])
