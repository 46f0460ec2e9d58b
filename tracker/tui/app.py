"""The terminal app: what is open, and the few things that every screen asks of it."""

import asyncio
import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.screen import Screen

from tracker.campaign.mirroring import BEHIND
from tracker.campaign.pending import ActionMeta, Operation, PendingAction, Receipt
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import FileError, Refusal, TrackerError
from tracker.model.kinds import ActionKind
from tracker.model.text import printable
from tracker.store import locations
from tracker.tui import actions
from tracker.tui.action_table import TABS
from tracker.tui.dialogs.dialog import Dialog
from tracker.tui.jobs import QUIT, Jobs
from tracker.tui.keyboard import KeyQueue
from tracker.tui.main_screen import MainScreen
from tracker.tui.state import REPLACED, AppState, Change, continues, translate_os_errors
from tracker.views.requests import requests_since

if TYPE_CHECKING:
    from tracker.tui.tabs.table_tab import TableTab
    from tracker.web.server import TableServer

T = TypeVar("T")

POLL = 0.4
"""Seconds between looks at the file, for what other programs have written."""
LONGEST_TOAST = 400
_SOON_NEEDED = ["forms.awards", *(f"tabs.{name.lower()}" for name in TABS), "forms.purchases"]
_BREATH = 0.005
_WAYS_BACK: dict[str, str] = {ActionKind.UNDO: "U redoes it.", ActionKind.REDO: ""}


class TrackerApp(App[None]):
    TITLE = "tracker"
    CSS_PATH = "app.tcss"
    NOTIFICATION_TIMEOUT = 8
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "Commands"),
    ]

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.animation_level = "none"
        self.state = AppState()
        self.jobs = Jobs(self)
        self.keys = KeyQueue(self, super().on_event)
        self.server: TableServer | None = None
        self.farewell = ""
        """What happened too late to be read on the screen. It is printed afterwards."""
        self._opening_error: TrackerError | None = None
        if (theme := locations.setting("theme")) in self.available_themes:
            self.theme = theme
        try:
            with translate_os_errors():
                if path:
                    self.state.open(path)
        except TrackerError as error:
            self._opening_error = error
        self.state.look_again()

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen()
        return self.main

    def on_mount(self) -> None:
        self.run_worker(self.keys.serve())
        self.set_interval(POLL, self._poll)
        if self._opening_error:
            self.report(self._opening_error)
        self.call_after_refresh(self._check_mirror)
        self.call_after_refresh(self.run_worker, self._import_ahead)

    async def _import_ahead(self) -> None:
        """Between keys, so that neither the first screen nor a first key waits for these."""
        for module in _SOON_NEEDED:
            await asyncio.sleep(_BREATH)
            await self.keys.idle.wait()
            import_module(f"tracker.tui.{module}")

    def on_unmount(self) -> None:
        if self.server:
            self.server.stop()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._take_key(event)
        elif not (self.jobs.busy and isinstance(event, events.MouseDown)):
            await super().on_event(event)

    def _take_key(self, event: events.Key | events.Paste) -> None:
        key = event.key if isinstance(event, events.Key) else ""
        if not self.jobs.tried_patience or key == QUIT:
            self.keys.put(event)
        elif key in ("escape", "ctrl+c"):
            self.jobs.cancel()

    # What is on the screen

    @property
    def tab(self) -> "TableTab":
        return self.main.tab

    @property
    def dialogs(self) -> list[Dialog[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, Dialog)]

    def open_dialog(
        self, dialog: Screen[T], then: Callable[[T], object] = lambda answer: None
    ) -> None:
        """`then` gets the answer, unless the dialog is left with none."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                with self.reporting_errors():
                    then(answer)

        self.clear_notifications()
        self.push_screen(dialog, answered)

    def close_dialogs(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def redraw(self) -> None:
        self.main.redraw()
        for dialog in self.dialogs:
            dialog.redraw()

    @contextmanager
    def drawing_once(self) -> Iterator[None]:
        """Nothing is laid out or drawn until all the changes inside are made."""
        with self.batch_update():
            yield
        # The end of a batch does not wake the screens by itself.
        for screen in self.screen_stack:
            screen.check_idle()

    def show_progress(self, text: str) -> None:
        top = self.dialogs[-1] if self.dialogs else self.main
        top.show_progress(text)

    def tell(self, *lines: str, severity: SeverityLevel = "information") -> None:
        """A toast, in place of the one before."""
        message = printable("\n".join(line for line in lines if line))
        if self.keys.holds(QUIT):
            self.farewell = message
        self.clear_notifications()
        timeout = self.NOTIFICATION_TIMEOUT * max(1, len(message) / 150)
        self.notify(message, severity=severity, timeout=timeout, markup=False)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            with translate_os_errors():
                yield
        except TrackerError as error:
            self.report(error)

    def report(self, error: TrackerError) -> None:
        if self.keys.holds(QUIT):
            self.farewell = printable(error.message)
        elif error.code == BEHIND:
            self.look_again(even_if_unchanged=True)
            with self.reporting_errors():
                actions.call(self, "mirror.review_missing")
        elif not (self.dialogs and self.dialogs[-1].show_error(error)):
            self.tell(error.explained(actions.spell), severity="error")

    # The campaign

    def open_campaign(self, path: Path, make_current: bool = False) -> None:
        """The current campaign is the one that the command line uses. Looking never changes it."""
        if path != self.state.path:
            self.stop_serving()
        self.state.open(path)
        if make_current and not locations.is_sample(path):
            # A folder that takes no settings should not stop anyone from playing.
            with suppress(FileError):
                locations.make_current(path)
        self.close_dialogs()
        self.main.start_afresh()
        self._check_mirror()

    def stop_serving(self) -> None:
        if self.server:
            self.server.stop()
            self.server = None
            self.main.redraw()
            self.tell("The live table has stopped. The links will work when it starts again.")

    def close_campaign(self) -> None:
        self.stop_serving()
        self.state.close()
        self.state.look_again()
        self.main.start_afresh()

    def _check_mirror(self) -> None:
        def catch_up() -> None:
            # The banner tells of a save that cannot be read.
            with suppress(FileError):
                self.state.reader.check_mirror()

        if self.state.path:
            self.jobs.start("Updating the mirror", catch_up, lambda _: None)

    def _poll(self) -> None:
        if not self.jobs.busy and self.keys.idle.is_set():
            self.look_again()
            # Now, or it would be in the middle of some later key.
            gc.collect(1)

    def look_again(self, even_if_unchanged: bool = False) -> None:
        """A change to a mirror leaves the save itself unchanged."""
        if even_if_unchanged:
            self.state.file_marks = None
        seen = self.state.now if self.state.path else None
        change = self.state.look_again()
        if seen and change is Change.SOME:
            self._tell_of_requests(seen)
        if change is Change.REPLACED and self.dialogs:
            self.close_dialogs()
            self.tell(REPLACED, severity="warning")
        if change is not Change.NONE:
            self.redraw()

    def _tell_of_requests(self, seen: Snapshot) -> None:
        with suppress(FileError):  # the banner tells of a save that cannot be read
            if news := requests_since(self.state.now, seen.head):
                latest = f"{news[-1].hero} asks for {news[-1].wants}."
                more = f" In all, {len(news)} requests are new." if len(news) > 1 else ""
                self.notify(printable(f"{latest}{more} Press y on the Party tab."), markup=False)

    def record(
        self,
        operation: Operation[T],
        then: Callable[[], object] = lambda: None,
        meta: ActionMeta | None = None,
        shown: Receipt[T] | None = None,
    ) -> None:
        """Writes one action, on another thread. If a preview was `shown`, only that is written."""
        seen = self.state.now
        meta = meta or ActionMeta(by=self.state.by)

        def on_what_was_seen(pending: PendingAction) -> T:
            if not continues(pending.snapshot, seen):
                raise Refusal("replaced", REPLACED)
            return operation(pending)

        def write() -> Receipt[T]:
            return self.state.writer.record(on_what_was_seen, meta, shown, self.jobs.cancelled)

        def written(receipt: Receipt[T]) -> None:
            self.keys.expect_echo()
            self.state.look_again()
            then()
            self.redraw()
            self.tell_receipt(receipt.lines[:2], receipt)

        self.jobs.start("Writing", write, written)

    def tell_receipt(self, lines: Sequence[str], receipt: Receipt[object]) -> None:
        news = "\n".join([*lines, *receipt.notices])
        if len(news) > LONGEST_TOAST:
            news = news[:LONGEST_TOAST] + "…"
        way_back = _WAYS_BACK.get(self.state.now.head.kind, "u undoes it.")
        self.tell(f"{news}  {way_back}" if receipt.action else news)

    # Keys that Textual binds

    def action_command_palette(self) -> None:
        from tracker.tui.palette import palette

        if not self.screen.is_modal:
            self.open_dialog(palette())

    def action_help_quit(self) -> None:
        self.tell("ctrl+c copies what is selected. To quit, press ctrl+q.")

    async def action_quit(self) -> None:
        actions.call(self, "general.leave")


def run(path: Path | None) -> int:
    # What the imports made will never be garbage, so it need not be searched again and again.
    gc.freeze()
    # Drawing makes thousands of short-lived objects, and the usual threshold pauses for them often.
    # With this one, nearly all are collected between keys.
    gc.set_threshold(150_000, 10, 40)
    gc.enable()
    app = TrackerApp(path)
    app.run()
    if app.farewell:
        print(app.farewell)
    return app.return_code or 0
