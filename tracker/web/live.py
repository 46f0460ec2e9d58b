"""Telling open pages that something has changed."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from functools import cache

from sse_starlette import ServerSentEvent

from tracker.campaign.campaign import Campaign
from tracker.campaign.links import linked_hero
from tracker.campaign.snapshot import Snapshot
from tracker.model.entries import Action
from tracker.model.errors import TrackerError
from tracker.model.heroes import Hero
from tracker.views.party import balance_text
from tracker.web import limits
from tracker.web.table import WAIT, LiveTable, Visit

POLL = 0.1
"""Seconds between looks at the save, which any program may write."""
LINK_CHECK = 2.0
RETRY_MS = 1_000
FEW_ENTRIES = 1_000

_TROUBLE = ServerSentEvent("The campaign cannot be opened just now.", event="trouble")
_GONE = ServerSentEvent("This link no longer works.", event="gone")


@dataclass(eq=False)
class Listener:
    """One open page."""

    secret: str
    link: str
    hero: Hero
    head: Action | None
    """What it was last told of. None after trouble."""
    news: ServerSentEvent
    """Only the latest matters, so a slow phone holds no queue."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: ServerSentEvent) -> None:
        self.news = news
        self.has_news.set()


def listener_for(visit: Visit, secret: str, link: str) -> Listener:
    snapshot = visit.snapshot
    news = _changed(snapshot, visit.hero)
    return Listener(secret=secret, link=link, hero=visit.hero, head=snapshot.head, news=news)


class Broadcast:
    def __init__(self, table: LiveTable) -> None:
        self._table = table
        # Its own, so that news never queues behind pages.
        self._campaign = Campaign(table.campaign.path, WAIT)
        self._listeners: set[Listener] = set()
        self.closed = False

    def connected(self) -> set[int]:
        """The heroes who have a page open. Any thread may ask."""
        return {listener.hero.id for listener in self._listeners.copy()}

    def join(self, listener: Listener) -> None:
        if sum(other.link == listener.link for other in self._listeners) >= limits.STREAMS:
            raise limits.TooMuchError(
                f"This link is open on {limits.STREAMS} pages already. Close some of them."
            )
        self._listeners.add(listener)

    def leave(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def close(self) -> None:
        self.closed = True
        for listener in self._listeners:
            listener.has_news.set()

    async def stream(self, listener: Listener) -> AsyncIterator[ServerSentEvent]:
        yield ServerSentEvent(retry=RETRY_MS)
        listener.has_news.set()
        while not self.closed:
            if listener.news is _GONE or not self._table.links.name_for(listener.secret):
                yield _GONE
                return
            if listener.has_news.is_set():
                listener.has_news.clear()
                yield listener.news
            try:
                await asyncio.wait_for(listener.has_news.wait(), LINK_CHECK)
            except TimeoutError:
                continue

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            if self._listeners:
                for listener, news in await asyncio.to_thread(self._news, [*self._listeners]):
                    listener.tell(news)

    def _news(self, listeners: list[Listener]) -> list[tuple[Listener, ServerSentEvent]]:
        try:
            snapshot = self._campaign.snapshot()
            news = _news_since(snapshot, [it for it in listeners if it.head != snapshot.head])
            head = snapshot.head
        except Exception as error:
            # A damaged save may hold anything, and news must go on once it is restored.
            if not isinstance(error, TrackerError) and any(it.head for it in listeners):
                logging.getLogger(__name__).exception("The save could not be read.")
            news = [(listener, _TROUBLE) for listener in listeners if listener.head]
            head = None
        for listener in listeners:
            listener.head = head
        return news


def _news_since(
    snapshot: Snapshot, behind: list[Listener]
) -> list[tuple[Listener, ServerSentEvent]]:
    @cache
    def follows(head: Action | None) -> bool:
        return head is not None and snapshot.ledger.holds(head)

    @cache
    def touched(head: Action | None) -> set[int]:
        """The heroes of the entries since. Hero 0 stands for what concerns everyone."""
        if not (head and follows(head)) or snapshot.head.last - head.last > FEW_ENTRIES:
            return {0}
        return {entry.hero for entry in snapshot.ledger.entries(head.last + 1)}

    concerned = [it for it in behind if touched(it.head) & {0, it.hero.id}]
    if len(concerned) > len(snapshot.heroes) / 4:
        snapshot.read_all_sums()
    news = []
    for listener in concerned:
        if follows(listener.head):
            hero = snapshot.heroes.get(listener.hero.id)
        else:
            hero = linked_hero(snapshot, listener.link)
        news.append((listener, _changed(snapshot, hero) if hero else _GONE))
    return news


def _changed(snapshot: Snapshot, hero: Hero) -> ServerSentEvent:
    """It carries the balance, which a crowd of phones then need not wait their turn to show."""
    data = {"seal": snapshot.head.seal, "balance": balance_text(snapshot, hero)}
    return ServerSentEvent(json.dumps(data), event="changed")
