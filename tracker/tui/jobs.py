"""Slow work, such as a write that waits for a lock. It runs on another thread, one at a time."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from tracker.store.connections import cancellable

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

T = TypeVar("T")

TICK = 0.25
PATIENCE = 1.5
"""Seconds after which keys are no longer kept for later: by then they are not typing ahead."""
QUIT = "ctrl+q"


@dataclass(frozen=True)
class Job:
    doing: str
    work: Callable[[], Any]
    then: Callable[[Any], object]


class Jobs:
    def __init__(self, app: "TrackerApp") -> None:
        self._app = app
        self._waiting: deque[Job] = deque()
        self._idle = asyncio.Event()
        self._idle.set()
        self.cancelled = Event()
        self.progress = ""
        """The work may set this, to say how far it has got."""
        self.tried_patience = False

    @property
    def busy(self) -> bool:
        return not self._idle.is_set()

    async def finished(self) -> None:
        await self._idle.wait()

    def start(self, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`then` gets the result, back on the screen's thread. A failure is reported instead."""
        self._waiting.append(Job(doing=doing, work=work, then=then))
        if not self.busy:
            self._idle.clear()
            self._app.run_worker(self._run_all())

    async def _run_all(self) -> None:
        try:
            while self._waiting:
                await self._run(self._waiting.popleft())
        except asyncio.CancelledError:
            # The thread outlives the app, and must not write once no one can be told.
            self.cancelled.set()
            raise
        finally:
            self._idle.set()

    async def _run(self, job: Job) -> None:
        self.cancelled = Event()
        self.progress = f"{job.doing}…"
        started = monotonic()
        running = asyncio.ensure_future(asyncio.to_thread(self._work, job))
        await asyncio.wait([running], timeout=TICK)
        while not running.done():
            self.tried_patience = monotonic() - started >= PATIENCE
            self._heed_keys()
            self._app.show_progress("Stopping…" if self.cancelled.is_set() else self.progress)
            await asyncio.wait([running], timeout=TICK)
        self.tried_patience = False
        self._app.show_progress("")
        with self._app.reporting_errors():
            job.then(running.result())

    def _work(self, job: Job) -> Any:
        with cancellable(self.cancelled):
            return job.work()

    def _heed_keys(self) -> None:
        keys = self._app.keys
        if keys.holds(QUIT, "ctrl+c"):
            self.cancel()

    def cancel(self) -> None:
        """What was typed ahead counted on this work, so it goes too."""
        self.cancelled.set()
        self._app.keys.keep_only(QUIT)
