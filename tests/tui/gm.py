"""Someone at a terminal, with the app open. Every step is real key presses or clicks."""

import asyncio
import re
from contextlib import AsyncExitStack

from textual import events
from textual.keys import Keys, _character_to_key

from tracker.tui.action_table import TABS
from tracker.tui.app import POLL, TrackerApp

_NAMED_KEYS = {key.value for key in Keys if len(key.value) > 1} | {"alt+down", "left_shift"}
_FRAMES = re.compile("[│╭╮╰╯─━╸╺▌▐▁▂▃▄▅▆▇▔▊▎]")


class Terminal:
    def __init__(self, path, size):
        self._runner = asyncio.Runner()
        self._stack = AsyncExitStack()
        self.app = TrackerApp(path)
        running = self.app.run_test(size=size, notifications=True)
        self.pilot = self.run(self._stack.enter_async_context(running))
        self.settle()

    def run(self, coroutine):
        return self._runner.run(coroutine)

    def leave(self):
        self.run(self._stack.aclose())
        self._runner.close()

    @property
    def has_quit(self):
        return self.app.return_code is not None

    def send(self, *keys):
        """In one burst, without waiting. Each is a key's name, or else text to type."""
        for key in keys:
            if key in _NAMED_KEYS:
                self.app.post_message(events.Key(key, " " if key == "space" else None))
            else:
                for character in key:
                    self.app.post_message(events.Key(_character_to_key(character), character))

    def press(self, *keys):
        """Gives the words that are then on the screen."""
        self.send(*keys)
        return self.settle()

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self.settle()

    def place_of(self, text):
        for y, line in enumerate(self.screen.splitlines()):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"Nothing says {text}:\n{self.screen}")

    def click(self, text, times=1):
        x, y = self.place_of(text)
        for _ in range(times):
            self._mouse(events.MouseDown, x, y)
            self._mouse(events.MouseUp, x, y)
        return self.settle()

    def drag_over(self, text):
        x, y = self.place_of(text)
        self._mouse(events.MouseDown, x, y)
        self._mouse(events.MouseMove, x + len(text) - 1, y)
        self._mouse(events.MouseUp, x + len(text) - 1, y)
        return self.settle()

    def turn_wheel_up(self, over, notches):
        x, y = self.place_of(over)
        for _ in range(notches):
            self._mouse(events.MouseScrollUp, x, y)
            self.settle()

    def _mouse(self, kind, x, y):
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        return self.settle()

    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    def wait_for(self, text, there=True):
        for _ in range(80):
            if (text in self.words) == there:
                return self.words
            self.wait(POLL / 4)
        raise AssertionError(f"Waited in vain over {text}:\n{self.screen}")

    def settle(self):
        self.run(self._until_quiet())
        return "" if self.has_quit else self.words

    async def _until_quiet(self):
        async def quiet():
            for _ in range(2):
                await self.pilot.pause(0)
                await self.app.keys.idle.wait()
                await self.app.keys.settle()
                await self.app.keys.wait_for_searches()
                while self.app._batch_count:  # as the palette closes, drawing is put off
                    await asyncio.sleep(0.01)
                await self.app.screen.wait_for_refresh()
            await self.pilot.pause(0)

        waiting = asyncio.ensure_future(quiet())
        for _ in range(600):
            if waiting.done() or self.has_quit:
                waiting.cancel()
                return
            await asyncio.wait([waiting], timeout=0.1)
        raise AssertionError("The app never came to rest.")

    @property
    def screen(self):
        async def read():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

        return self.run(read())

    def picture(self):
        async def take():
            return self.app.export_screenshot()

        return self.run(take())

    @property
    def words(self):
        """The screen without its frames, so that a sentence reads on across lines."""
        return " ".join(_FRAMES.sub(" ", self.screen).split())


class GM(Terminal):
    # Looking

    def sees(self, *parts):
        """One line of the screen has all of these, each as whole words."""
        patterns = [re.compile(rf"(?<!\w){re.escape(str(part))}(?!\w)") for part in parts]
        lines = (" ".join(line.split()) for line in self.screen.splitlines())
        found = any(all(pattern.search(line) for pattern in patterns) for line in lines)
        assert found, f"No line has {parts}:\n{self.screen}"

    def reads(self, text):
        """Somewhere, perhaps over several lines."""
        assert text in self.words, f"Nothing says {text}:\n{self.screen}"

    def does_not_read(self, text):
        assert text not in self.words, f"Something says {text}:\n{self.screen}"

    def is_told(self, text):
        """In a toast."""
        told = " ".join(toast.message for toast in self.app._notifications)
        assert text in " ".join(told.split()), f"The toast says {told!r}:\n{self.screen}"

    @property
    def chosen_row(self):
        lines = (line.partition("▸")[2].partition("│")[0] for line in self.screen.splitlines())
        return " ".join("".join(lines).split())

    @property
    def field(self):
        """The label of the form's field that has the focus."""
        field = self.app.screen.focused_field
        return field.label if field else None

    # Getting about

    def open_tab(self, name):
        return self.press(str(TABS.index(name) + 1))

    def go_to(self, text):
        """Moves the cursor down the list to the first row that says this."""
        self.press("home")
        for _ in range(150):
            if text in self.chosen_row:
                return self.words
            self.press("down")
        raise AssertionError(f"No row says {text}:\n{self.screen}")

    def filter(self, text):
        return self.press("/", text, "enter")

    def command(self, text):
        return self.press("ctrl+p", text, "enter")

    # In a dialog

    def fill(self, label, *keys):
        """Moves to a field, unfolding the rare ones if need be, and types there."""
        for _ in range(60):
            if self.field == label:
                return self.press(*keys)
            self.press("enter" if self.app.focused.id == "more" else "tab")
        raise AssertionError(f"No field is called {label}:\n{self.screen}")

    def on_hero(self, name, *keys, field="Heroes"):
        """Presses keys on one hero's line of a list of ticks."""
        self.fill(field, "home")
        while self.app.focused.member.name != name:
            self.press("down")
        return self.press(*keys)

    def choose(self, text):
        return self.press(text, "enter")

    def confirm(self):
        return self.press("enter")

    def cancel(self):
        return self.press("escape")

    # Whole steps

    def new_campaign(self, name, game=""):
        return self.press("n", game, "enter", name, "enter")

    def add_hero(self, name):
        return self.press("1", "n", name, "enter")

    def start_arc(self, title):
        return self.press("3", "n", title, "enter")

    def award(self, amount):
        return self.press("a", str(amount), "enter")

    def buy(self, wants):
        return self.press("b", wants, "enter")

    def undo(self):
        return self.press("u", "enter")
