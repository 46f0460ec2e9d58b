"""Typing ahead. Textual loses keys that come while a dialog is opening, so they wait here."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from textual import events
from textual.dom import DOMNode

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

Typed = events.Key | events.Paste

ECHO = 0.3
"""Seconds after a write in which another Enter is the same one, doubled or held down."""
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
_RECHECK = 0.02


class KeyQueue:
    """Hands on one key at a time, so that each meets the screen that the one before it left."""

    def __init__(self, app: "TrackerApp", deliver: Callable[[Typed], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._waiting: deque[Typed] = deque()
        self._arrived = asyncio.Event()
        self._echo_from: float | None = None
        self.idle = asyncio.Event()
        self.idle.set()

    def put(self, event: Typed) -> None:
        if not _is_modifier_alone(event):
            self._waiting.append(event)
            self.idle.clear()
            self._arrived.set()

    def holds(self, *keys: str) -> bool:
        return any(_key_of(event) in keys for event in self._waiting)

    def keep_only(self, *keys: str) -> None:
        self._waiting = deque(event for event in self._waiting if _key_of(event) in keys)

    def expect_echo(self) -> None:
        # Events keep their own clock.
        self._echo_from = events.Key("enter", None).time

    async def serve(self) -> None:
        while await self._arrived.wait():
            await self.settle()
            while self._waiting:
                await self._hand_on(self._waiting.popleft())
                await self._wait_for_jobs()
            self._arrived.clear()
            self.idle.set()

    async def _hand_on(self, event: Typed) -> None:
        if self._is_echo(event):
            return
        if isinstance(event, events.Key) and not event.is_printable:
            await self.wait_for_searches()
        with self._app.drawing_once():
            await self._deliver(event)
            await self._drain()

    def _is_echo(self, event: Typed) -> bool:
        since = self._echo_from
        self._echo_from = None
        if since is None or _key_of(event) != "enter" or self._app.screen.is_modal:
            return False
        if event.time - since >= ECHO:
            return False
        self._echo_from = max(since, event.time)
        return True

    async def wait_for_searches(self) -> None:
        """The palette finds its commands, and a field its completion, in a worker."""
        nodes = (self._app.screen, self._app.focused)
        while any(it.node in nodes and not it.is_finished for it in self._app.workers):
            await asyncio.sleep(_RECHECK / 4)
            await self.settle()

    async def settle(self) -> None:
        """Waits until all that was set going is done: messages, mounting and slow work."""
        await self._drain()
        await self._wait_for_jobs()

    async def _wait_for_jobs(self) -> None:
        while self._app.jobs.busy:
            await self._app.jobs.finished()
            await self._drain()

    async def _drain(self) -> None:
        quiet_rounds = 0
        while quiet_rounds < 2:
            chain = self._focus_chain()
            for node in chain:
                await _caught_up(node)
            if chain == self._focus_chain() and self._app.screen.is_mounted:
                quiet_rounds += 1
            else:
                quiet_rounds = 0

    def _focus_chain(self) -> list[DOMNode]:
        return (self._app.focused or self._app.screen).ancestors_with_self


async def _caught_up(node: DOMNode) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(_resolve, reached):
        # A widget that is removed meanwhile never gets to it.
        while not reached.done() and node.is_attached:
            await asyncio.wait([reached], timeout=_RECHECK)


def _resolve(future: asyncio.Future[None]) -> None:
    """Textual reads each callback's signature, which is slow for a built-in method."""
    future.set_result(None)


def _key_of(event: Typed) -> str:
    return event.key if isinstance(event, events.Key) else ""


def _is_modifier_alone(event: Typed) -> bool:
    """Terminals with the kitty protocol send these as keys, such as `left_shift`."""
    name = _key_of(event).rpartition("+")[2]
    return "_" in name and name.rpartition("_")[2] in _MODIFIERS
