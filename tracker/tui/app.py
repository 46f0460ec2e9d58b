"""The terminal app. Keys and clicks wait in one queue, so each meets the screen that the one before it left."""

import asyncio
import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App
from textual.timer import Timer

from tracker.model.errors import TrackerError
from tracker.tui import actions
from tracker.tui.desk import Desk, Job, translate_os_errors
from tracker.tui.ink import say
from tracker.tui.painting import paint_main, paint_window
from tracker.tui.screens import Main, Pane, Window
from tracker.tui.tabs.hero import HeroTab
from tracker.tui.tabs.ledger import LedgerTab
from tracker.tui.tabs.party import PartyTab
from tracker.tui.tabs.picker import PickerTab
from tracker.tui.tabs.plan import PlanTab
from tracker.tui.tabs.rules import RulesTab
from tracker.tui.tabs.story import StoryTab

POLL = 0.4
TOAST = 8.0
PATIENCE = 1.5
"""Seconds of work after which keys stop being kept for later: by then they are impatience, not typing ahead."""


class Tracker(App[None]):
    TITLE = "tracker"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.desk = Desk([PickerTab, PartyTab, HeroTab, StoryTab, LedgerTab, PlanTab, RulesTab])
        self.desk.themes = sorted(self.available_themes)
        self.inputs: asyncio.Queue[Callable[[], object]] = asyncio.Queue()
        self._window: Window | None = None
        self._fading: Timer | None = None
        self._toast = self.desk.toast
        self._working, self._deaf = False, False
        self._wear_theme()
        if path:
            self._try(partial(self.desk.adopt, path))

    def get_default_screen(self) -> Main:
        self.main = Main()
        return self.main

    def on_mount(self) -> None:
        self._paint()
        self.run_worker(self._serve())
        self.set_interval(POLL, self._poll)

    def on_resize(self) -> None:
        self.inputs.put_nowait(lambda: None)

    def _poll(self) -> None:
        if not self._working and self.inputs.empty() and self.desk.look_again():
            self._paint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            typed = event.character or "" if event.is_printable else ""
            self._press(typed if typed.strip() else event.key, typed)
        elif isinstance(event, events.Paste):
            self._press("paste", " ".join(event.text.split()))
        else:
            await super().on_event(event)

    def on_pane_pressed(self, message: Pane.Pressed) -> None:
        self._press(message.key, "")

    def on_pane_picked(self, message: Pane.Picked) -> None:
        if not self._working:
            self.inputs.put_nowait(partial(actions.click, self.desk, message.row, message.double))

    def _press(self, key: str, typed: str) -> None:
        if key in ("ctrl+q", "ctrl+c"):
            self.exit()
        elif not self._deaf:
            self.inputs.put_nowait(partial(actions.press, self.desk, key, typed))

    async def _serve(self) -> None:
        while True:
            self._try(await self.inputs.get())
            while self.desk.jobs:
                await self._work(self.desk.jobs.pop(0))
            if self.desk.leaving:
                self.exit()
            elif self.inputs.empty():
                self._paint()
            self.inputs.task_done()

    def _try(self, step: Callable[[], object]) -> None:
        try:
            with translate_os_errors():
                step()
        except TrackerError as error:
            self.desk.fail(error)

    async def _work(self, job: Job) -> None:
        self._working, waited = True, 0.0
        running = asyncio.ensure_future(asyncio.to_thread(job.work))
        while not (await asyncio.wait([running], timeout=0.25))[0]:
            waited += 0.25
            self._deaf = waited >= PATIENCE
            self.desk.progress = self.desk.progress or f"{job.doing}…"
            self._paint_progress()
        self._working, self._deaf, self.desk.progress = False, False, ""
        self._try(lambda: job.then(running.result()))

    def _paint_progress(self) -> None:
        if self.desk.dialogs and self._window:
            self._paint_dialog()
        else:
            self.main.toast.fit([say(self.desk.progress, "bold")])

    def _paint(self) -> None:
        self._wear_theme()
        paint_main(self.main, self.desk, self.size)
        self._paint_dialog()
        if self._toast is not self.desk.toast:
            self._toast = self.desk.toast
            if self._fading:
                self._fading.stop()
            self._fading = self.set_timer(TOAST * len(self._toast) or TOAST, self._fade)

    def _paint_dialog(self) -> None:
        if self.desk.dialogs:
            if not self._window:
                self._window = Window()
                self.push_screen(self._window)
            paint_window(self._window, self.desk, self.size)
        elif self._window:
            self._window = None
            self.pop_screen()

    def _fade(self) -> None:
        self.inputs.put_nowait(self._toast.clear)

    def _wear_theme(self) -> None:
        if self.desk.theme != self.theme and self.desk.theme in self.desk.themes:
            self.theme = self.desk.theme


def run(path: Path | None) -> int:
    gc.enable()
    app = Tracker(path)
    app.run()
    return app.return_code or 0
