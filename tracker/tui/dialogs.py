"""Dialogs that write nothing: something to read, and a list to choose from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.model.text import match_key
from tracker.tui.desk import Desk, Dialog
from tracker.tui.fields import Words
from tracker.tui.ink import Lines, Scroll, say, wrapped
from tracker.tui.listing import Column, Listing, Row


class Notice(Dialog):
    width = 100

    def __init__(self, desk: Desk, title: str, lines: Lines) -> None:
        super().__init__(desk, title)
        self.lines, self.scroll = lines, Scroll("pagedown")

    def press(self, key: str, typed: str) -> None:
        if key in ("enter", "q", "?"):
            self.close()
        self.scroll.turn({"pageup": -1, "pagedown": 1, "space": 1}.get(key, 0))
        self.scroll.top += {"up": -1, "down": 1}.get(key, 0)

    def draw(self, width: int, height: int) -> Lines:
        return self.scroll.view(self.lines, width, height)


class Option(NamedTuple):
    label: str
    run: Callable[[], object]
    aside: str = ""
    help: str = ""
    why_not: str = ""


class Chooser(Dialog):
    def __init__(
        self,
        desk: Desk,
        title: str,
        options: Sequence[Option],
        other: Callable[[Words], Option] | None = None,
        hint: str = "type to narrow the list",
    ) -> None:
        """`other` makes an option of whatever is typed."""
        super().__init__(desk, title)
        self.options, self.other, self.search = options, other, Words("", hint=hint)
        self.list = Listing([Column(""), Column("", 24, right=True)], _row)
        self.list.fill(options)

    def press(self, key: str, typed: str) -> None:
        option = self.list.current
        if key == "enter" and option and not option.why_not:
            self.close()
            option.run()
        elif key != "enter" and not self.list.press(key):
            self.search.press(key, typed)
            self._narrow()

    def _narrow(self) -> None:
        typed = match_key(self.search.value)
        found = [option for option in self.options if typed in match_key(option.label)]
        found.sort(
            key=lambda option: (bool(option.why_not), not match_key(option.label).startswith(typed))
        )
        if self.other and typed and not any(match_key(option.label) == typed for option in found):
            found.append(self.other(self.search))
        self.list.fill(found)
        self.list.go(0)

    def click(self, row: int, double: bool) -> None:
        self.list.go(row)
        self.press("enter", "")

    def draw(self, width: int, height: int) -> Lines:
        option = self.list.current
        about = (
            wrapped([say(""), say(option.why_not, "warn")], width)
            if option and option.why_not
            else []
        )
        rows = self.list.draw(width, height - 5) or [
            say("Nothing matches." if self.search.value else "", "faint")
        ]
        return [self.search.draw(width, True), say(""), *rows, *about][:height]

    def keys(self) -> list[tuple[str, str]]:
        return [("enter", "Choose")]


def _row(option: Option) -> Row:
    return Row([option.label, option.aside], "faint" if option.why_not else "")
