"""The widgets: panes of ready-made lines, on the main screen and in a window over it."""

from typing import ClassVar

from rich.text import Span, Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget

from tracker.tui.ink import Lines, say

TONES = ("good", "bad", "warn", "key", "heading", "faint", "cursor", "field", "hint")


class Pane(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = set(TONES)
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Pane {
        & > .good { color: $text-success; }
        & > .bad { color: $text-error; }
        & > .warn { color: $text-warning; }
        & > .key { color: $text-primary; text-style: bold; }
        & > .heading { text-style: bold; }
        & > .faint { color: $text-muted; }
        & > .cursor { color: $block-cursor-foreground; background: $block-cursor-background; text-style: bold; }
        & > .field { background: $foreground 10%; }
        & > .hint { color: $text-muted; background: $foreground 10%; }
    }
    """

    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    class Picked(Message):
        def __init__(self, row: int, double: bool) -> None:
            super().__init__()
            self.row, self.double = row, double

    def __init__(self, name: str, wheel: tuple[str, str] = ("up", "down")) -> None:
        super().__init__(id=name)
        self.lines: Lines = []
        self.wheel = wheel

    def show(self, lines: Lines, title: str = "", corner: str = "") -> None:
        if lines != self.lines:
            self.lines = lines
            self.refresh()
        self.border_title, self.border_subtitle = (
            say(title) if title else None,
            say(corner) if corner else None,
        )

    def fit(self, lines: Lines) -> int:
        """Shows these lines, at just their height, and gives that."""
        self.show(lines)
        self.display, self.styles.height = bool(lines), len(lines)
        return len(lines)

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else say("")
        spans = [
            Span(start, end, self.get_component_rich_style(str(style)) if style in TONES else style)
            for start, end, style in line.spans
        ]
        segments = Text(line.plain.replace("\n", " "), spans=spans).render(self.app.console)
        return Strip(segments).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        meaning = event.style.meta
        if "key" in meaning:
            self.post_message(self.Pressed(meaning["key"]))
        elif "row" in meaning:
            self.post_message(self.Picked(meaning["row"], event.chain == 2))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pressed(self.wheel[0]))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pressed(self.wheel[1]))


class Main(Screen[None]):
    DEFAULT_CSS = """
    Main {
        overflow: hidden;
        & Pane { padding: 0 1; }
        & #top, & #keys { background: $panel; }
        & #banner { background: $warning-muted; }
        & #toast { background: $primary-muted; }
        & Horizontal { height: 1fr; }
        & #list, & #detail { height: 100%; border-title-color: $foreground; border-title-style: bold; }
        & #list { border: round $primary; padding: 0; }
        & #detail { border: round $foreground 30%; width: 1fr; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.top, self.banner, self.intro, self.rows = (
            Pane("top"),
            Pane("banner"),
            Pane("intro"),
            Pane("list"),
        )
        self.detail, self.toast, self.keys = (
            Pane("detail", ("ctrl+u", "ctrl+d")),
            Pane("toast"),
            Pane("keys"),
        )

    def compose(self) -> ComposeResult:
        yield from (
            self.top,
            self.banner,
            self.intro,
            Horizontal(self.rows, self.detail),
            self.toast,
            self.keys,
        )


class Window(ModalScreen[None]):
    DEFAULT_CSS = """
    Window {
        align-horizontal: center;
        overflow: hidden;
        & Pane {
            background: $surface;
            border: round $primary;
            border-title-color: $foreground;
            border-title-style: bold;
            padding: 0 1;
        }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.pane = Pane("dialog")

    def compose(self) -> ComposeResult:
        yield self.pane
