"""Requests to the GM, with their verdicts."""

from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign.requests import request_text
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Action
from tracker.model.kinds import ActionKind, Verdict
from tracker.model.results import NOT_IN_JSON
from tracker.model.wishes import Request
from tracker.planning.goals import terms_of
from tracker.rules import notation
from tracker.rules.quote import Quote, quote
from tracker.views.audience import GM, Audience


@dataclass(frozen=True)
class RequestView:
    request: int
    hero: str
    wants: str
    cost: Decimal
    """Of the main pool, when it was asked for."""
    price: str
    by: str
    note: str
    status: Verdict
    answer: str
    """The GM's own note on the verdict."""
    reply: str
    """What the GM said to the player."""
    answered_by: str = field(metadata=NOT_IN_JSON)
    id: int = field(metadata=NOT_IN_JSON)
    hero_id: int = field(metadata=NOT_IN_JSON)


def request_views(
    snapshot: Snapshot, audience: Audience = GM, answered: bool = False
) -> list[RequestView]:
    """Those that wait; and with `answered`, the rest too."""
    if audience.hero is None:
        requests = list(snapshot.requests.values())
    else:
        requests = snapshot.requests_of(audience.hero)
    return [
        _view(snapshot, audience, request)
        for request in requests
        if answered or request.verdict == Verdict.WAITING
    ]


def requests_since(snapshot: Snapshot, seen: Action) -> list[RequestView]:
    """Those that players have sent through their links since that action, and that still wait."""
    later = snapshot.ledger.actions(seen.number + 1) if snapshot.head != seen else ()
    heroes = {action.details.player for action in later if action.kind == ActionKind.REQUEST}
    return [
        _view(snapshot, GM, request)
        for hero in sorted(heroes - {0})
        for request in snapshot.requests_of(hero)
        if request.action > seen.number and request.verdict == Verdict.WAITING
    ]


def _view(snapshot: Snapshot, audience: Audience, request: Request) -> RequestView:
    return RequestView(
        request=request.number,
        hero=snapshot.hero_name(request.hero),
        wants=request_text(snapshot, request),
        cost=amounts.points(request.costs.get(snapshot.rules.main_pool, 0)),
        price=notation.costs_text(snapshot.rules, request.costs),
        by=request.by,
        note=audience.gm_only(request.note),
        status=request.verdict,
        answer=audience.gm_only(request.answer),
        reply=request.reply,
        answered_by=request.answered_by,
        id=request.id,
        hero_id=request.hero,
    )


def quote_today(snapshot: Snapshot, view: RequestView) -> Quote:
    request = snapshot.requests[view.id]
    sheet = snapshot.sheet(snapshot.heroes[request.hero])
    return quote(sheet, request.wants, terms_of(sheet, request))
