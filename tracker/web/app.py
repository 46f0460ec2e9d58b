"""The server's routes, and what it answers when it cannot go on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import quote

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker.campaign.basket import spell_picks, wants_of
from tracker.model.errors import FileError, Misuse, Refusal, TrackerError
from tracker.web import forms, limits, pages
from tracker.web.live import Broadcast, Listener, listener_for
from tracker.web.pages import CARRIED, Query
from tracker.web.table import LiveTable, UnknownLinkError, Visit

HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": pages.POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_BASKET_EDITS = {"add", "name", "remove"}


class Site:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.broadcast = Broadcast(table)
        self._writes = limits.WriteLimit()

    def app(self) -> ASGIApp:
        starlette = Starlette(
            routes=[
                Route("/h/{secret}", self.add_slash),
                Route("/h/{secret}/", self.show),
                Route("/h/{secret}/events", self.events),
                Route("/h/{secret}/{page}", self.show),
                Route("/h/{secret}/{page}", self.write, methods=["POST"]),
            ],
            exception_handlers={
                404: _not_found,
                UnknownLinkError: _not_found,
                TrackerError: _unavailable,
                limits.TooMuchError: _too_much,
            },
            lifespan=self._lifespan,
            max_body_size=limits.BODY_BYTES,
        )
        starlette.router.redirect_slashes = False
        return _with_headers(starlette)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(self.broadcast.watch())
        yield
        watching.cancel()

    def _link(self, request: Request) -> str:
        return self.table.link_name(request.path_params["secret"])

    async def add_slash(self, request: Request) -> Response:
        await self.table.attend(self._link(request), lambda visit: None)
        return RedirectResponse(request.path_params["secret"] + "/", 303)

    async def show(self, request: Request) -> Response:
        page = _page(request)
        query = request.query_params
        if page == "plan" and _BASKET_EDITS & query.keys():
            return await self.table.attend(self._link(request), lambda it: _edit_basket(it, query))
        html = await self.table.attend(
            self._link(request), lambda it: pages.render(page, it, query)
        )
        return HTMLResponse(html)

    async def write(self, request: Request) -> Response:
        page = _page(request)
        link = self._link(request)
        self._writes.count(link)
        async with request.form(max_files=0, max_fields=limits.FORM_FIELDS) as sent:
            form = {name: str(text) for name, text in sent.items()}
        return await self.table.attend(link, lambda visit: self._write(visit, link, page, form))

    def _write(self, visit: Visit, link: str, page: str, form: forms.Form) -> Response:
        try:
            forms.perform(self.table.campaign, visit, link, form)
        except (Refusal, Misuse) as error:
            html = pages.render(page, self.table.visit(link), form, error.message)
            return HTMLResponse(html, 409 if isinstance(error, Refusal) else 400)
        action = forms.ACTIONS[form["do"]]
        kept = () if action.empties_basket else CARRIED
        return RedirectResponse(pages.address(action.then, form, *kept, done=form["do"]), 303)

    async def events(self, request: Request) -> Response:
        link = self._link(request)
        secret = request.path_params["secret"]
        listener = await self.table.attend(link, lambda visit: listener_for(visit, secret, link))
        self.broadcast.join(listener)
        return _Stream(self.broadcast, listener)


class _Stream(EventSourceResponse):
    def __init__(self, broadcast: Broadcast, listener: Listener) -> None:
        super().__init__(broadcast.stream(listener), send_timeout=30)
        self._broadcast = broadcast
        self._listener = listener

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._broadcast.leave(self._listener)


def _page(request: Request) -> str:
    page: str = request.path_params.get("page", "sheet")
    if page not in pages.PAGES:
        raise UnknownLinkError
    return page


def _edit_basket(visit: Visit, query: Query) -> Response:
    """Leads to an address that holds the basket, so that a reload adds nothing twice."""
    try:
        picks = pages.edited_basket(visit, query)
        wants_of(visit.sheet, picks)
    except Refusal as refusal:
        return HTMLResponse(pages.render("plan", visit, query, refusal.message), 409)
    place = pages.address("plan", query, "pay", "search", basket=spell_picks(picks))
    return RedirectResponse(f"{place}#{quote(query.get('at', 'basket'))}", 303)


async def _not_found(request: Request, error: Exception) -> Response:
    text = "Check that you have the whole link, or ask whoever runs your game for a new one."
    return HTMLResponse(pages.notice("This link does not work", text), 404)


async def _unavailable(request: Request, error: Exception) -> Response:
    """The error's own words are for the GM: they hold paths, and actions that may be private."""
    if isinstance(error, FileError) and error.code == "locked":
        text = "Another program is using the campaign. Nothing was changed. Try again in a moment."
    else:
        text = (
            "The campaign's save needs attention from whoever runs your game. Nothing was changed."
        )
    html = pages.notice("Not just now", text, retry=request.method == "GET")
    return HTMLResponse(html, 503, {"Retry-After": "5"})


async def _too_much(request: Request, error: Exception) -> Response:
    return HTMLResponse(pages.notice("Too much at once", str(error)), 429, {"Retry-After": "60"})


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped
