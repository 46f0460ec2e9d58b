"""Players asking and the GM answering."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tracker.campaign import purchases
from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import Purchase
from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import want_text
from tracker.model import payloads
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.kinds import ActionKind, EntryKind, Verdict
from tracker.model.results import SPREAD
from tracker.model.text import clean_note, listing
from tracker.model.wishes import Request, Want, stored_want
from tracker.planning.goals import named_price
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Terms, fulfilled, quote
from tracker.rules.wants import Naming


@dataclass(frozen=True)
class Requested:
    purchase: Purchase = field(metadata=SPREAD)
    """What approving it would buy."""
    request: int


@dataclass(frozen=True)
class Approved:
    purchase: Purchase = field(metadata=SPREAD)
    price_changed: bool
    request: int


@dataclass(frozen=True)
class Answered:
    request: int


def waiting(snapshot: Snapshot) -> list[Request]:
    return [request for request in snapshot.requests.values() if request.verdict == Verdict.WAITING]


def waiting_of(snapshot: Snapshot, hero: Hero) -> list[Request]:
    return [it for it in snapshot.requests_of(hero.id) if it.verdict == Verdict.WAITING]


def request_text(snapshot: Snapshot, request: Request) -> str:
    return listing(want_text(snapshot, request.hero, want) for want in request.wants)


def add_request(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> Requested:
    pending.begin(ActionKind.REQUEST)
    wished = purchases.wishlist(pending, name, wants, naming)
    return ask(pending, pending.hero(name), wished.wants, terms)


def ask(
    pending: PendingAction,
    hero: Hero,
    wants: Sequence[Want],
    terms: Terms | None = None,
    by: str = "",
) -> Requested:
    """A request may run ahead of the balance, and leave the price to the GM."""
    pending.begin(ActionKind.REQUEST)
    terms = terms or Terms()
    priced = quote(pending.sheet(hero), wants, Terms(price=terms.price, pay=terms.pay))
    priced.accepted(SHORT, NEEDS_PRICE)
    request = payloads.Request(
        number=pending.snapshot.ledger.count(EntryKind.REQUEST) + 1,
        wants=[stored_want(want) for want in wants],
        costs=priced.costs,
        by=by or pending.meta.by,
        price=terms.price,
        pay=terms.pay,
    )
    pending.add_row(EntryKind.REQUEST, request, hero.id)
    texts = listing(notation.want_text(pending.rules, want, priced.after) for want in wants)
    price = notation.costs_text(pending.rules, priced.costs)
    pending.lines.append(f"Request {request.number}: {hero.name} asks for {texts}, at {price}.")
    for problem in priced.problems:
        pending.notices.append(f"It cannot be approved as it stands: {problem.why}.")
    return Requested(purchase=purchases.purchase_of(priced), request=request.number)


def approve(
    pending: PendingAction, number: int, price: int | None = None, override: str = "", pay: str = ""
) -> Approved:
    pending.begin(ActionKind.APPROVE)
    request = _waiting(pending.snapshot, number)
    sheet = pending.sheet(pending.heroes[request.hero])
    terms = Terms(
        price=named_price(sheet, request) if price is None else price,
        override=clean_note(override, "reason"),
        pay=pay or request.pay,
    )
    still_wanted = [want for want in request.wants if not fulfilled(sheet, want)]
    priced = quote(sheet, still_wanted, terms).accepted()
    purchase = purchases.take(pending, priced, terms.override)
    price_changed = priced.costs != request.costs
    if price_changed:
        then = notation.costs_text(pending.rules, request.costs)
        now = notation.costs_text(pending.rules, priced.costs)
        pending.notices.append(
            f"The price has changed since it was asked for: it was {then}, and is now {now}."
        )
    _answer(pending, request, Verdict.APPROVED)
    return Approved(purchase=purchase, price_changed=price_changed, request=number)


def deny(pending: PendingAction, number: int, reply: str = "") -> Answered:
    """The player sees the `reply`, and never the note."""
    pending.begin(ActionKind.DENY)
    request = _waiting(pending.snapshot, number)
    reply = clean_note(reply, "reply")
    if not reply:
        pending.need_note("why it is denied, or a reply to the player")
    return _answer(pending, request, Verdict.DENIED, reply)


def withdraw(pending: PendingAction, number: int) -> Answered:
    pending.begin(ActionKind.WITHDRAW)
    return _answer(pending, _waiting(pending.snapshot, number), Verdict.WITHDRAWN)


def _answer(
    pending: PendingAction, request: Request, verdict: Verdict, reply: str = ""
) -> Answered:
    answer = payloads.Answer(
        request=request.id,
        number=request.number,
        verdict=verdict,
        by=pending.meta.by,
        asked_by=request.by,
        reply=reply,
    )
    pending.add_row(EntryKind.ANSWER, answer, request.hero)
    pending.lines.append(f"Request {request.number}, from {request.by}, is {verdict}.")
    return Answered(request.number)


def _waiting(snapshot: Snapshot, number: int) -> Request:
    numbered = {request.number: request for request in snapshot.requests.values()}
    if number not in numbered:
        numbers = listing(request.number for request in waiting(snapshot))
        raise Refusal(
            "unknown-request", f"There is no request {number}. Waiting: {numbers or 'none'}."
        )
    request = numbered[number]
    if request.verdict == Verdict.MET:
        hero = snapshot.hero_name(request.hero)
        raise Refusal("answered", f"Request {number} is met: {hero} already has all of it.")
    if request.verdict != Verdict.WAITING:
        raise Refusal(
            "answered",
            f"Request {number} is already {request.verdict}. To reopen it, undo that answer.",
        )
    return request
