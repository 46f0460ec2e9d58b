import asyncio
from contextlib import AsyncExitStack

import pytest
from textual import events

from tracker.tui.app import POLL, Tracker


class Seat:
    """Someone at a terminal, with the app open."""

    def __init__(self, path, size):
        self._runner, self._stack = asyncio.Runner(), AsyncExitStack()
        self.app = Tracker(path)
        self.pilot = self._runner.run(self._stack.enter_async_context(self.app.run_test(size=size)))
        self.press()

    def press(self, *keys):
        """Keys come with no pause between them. Each is a key's name, or else text to type."""
        names = (
            "enter",
            "escape",
            "tab",
            "up",
            "down",
            "left",
            "right",
            "home",
            "end",
            "pageup",
            "pagedown",
        )
        for key in keys:
            named = key in (*names, "backspace") or key.startswith(("ctrl+", "shift+"))
            for name, character in (
                [(key, None)] if named else ((c.replace(" ", "space"), c) for c in key)
            ):
                self.app.post_message(events.Key(name, character))
        return self._settle()

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self._settle()

    def fill(self, label, *keys):
        """Tabs to a field of the open form, unfolding the rare ones if need be, and types there."""
        for _ in range(80):
            focus = self.app.desk.dialogs[-1].focus.label
            if focus == label:
                return self.press(*keys)
            self.press("enter" if focus == "More…" else "tab")
        raise AssertionError(f"No field is called {label}:\n{self.screen}")

    def go_to(self, text):
        """Moves the cursor down the list to the first line that says this."""
        self.press("home")
        for _ in range(150):
            if any(
                text in line.partition("▸")[2].partition("│")[0]
                for line in self.screen.splitlines()
            ):
                return self.screen
            self.press("down")
        raise AssertionError(f"No line says {text}:\n{self.screen}")

    def click(self, text, times=1):
        y, line = next((y, line) for y, line in enumerate(self.screen.splitlines()) if text in line)
        self._runner.run(self.pilot.click(offset=(line.index(text), y), times=times))
        return self._settle()

    def wait_for(self, text, there=True):
        for _ in range(40):
            if (text in self.words) == there:
                return self.screen
            self._runner.run(asyncio.sleep(POLL / 2))
        raise AssertionError(f"Waited in vain over {text}:\n{self.screen}")

    def _settle(self):
        async def settled():
            await self.pilot.pause(0)
            served = asyncio.ensure_future(self.app.inputs.join())
            while not served.done() and self.app.is_running and not self.app._exit:
                await asyncio.wait([served], timeout=0.1)
            served.cancel()
            await self.pilot.pause(0)

        self._runner.run(settled())
        return self.words if not self.app._exit else ""

    @property
    def screen(self):
        async def read():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

        return self._runner.run(read())

    @property
    def words(self):
        """The screen with its frames taken out, so that a sentence in a dialog reads on across lines."""
        return " ".join(self.screen.replace("│", " ").split())

    def leave(self):
        self._runner.run(self._stack.aclose())
        self._runner.close()


@pytest.fixture
def sit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seats = []

    def seat(campaign=None, size=(80, 24)):
        seats.append(Seat(getattr(campaign, "path", campaign), size))
        return seats[-1]

    yield seat
    for one in seats:
        one.leave()
