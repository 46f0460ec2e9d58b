"""Players asking and the GM answering. This is a record among friends, not access control."""

from collections.abc import Sequence

from tracker.campaign import purchases
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Refusal
from tracker.model.story import Hero
from tracker.model.text import clean_note, listing
from tracker.model.wishes import Request, Want, terms_facts, want_facts
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Terms, fulfilled, quote
from tracker.rules.wants import Naming


def waiting(snapshot: Snapshot) -> list[Request]:
    return [request for request in snapshot.requests.values() if request.verdict == "waiting"]


def request_text(snapshot: Snapshot, request: Request) -> str:
    return listing(notation.want_text(snapshot.rules, want) for want in request.wants)


def add_request(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> None:
    pending.begin("request")
    ask(pending, pending.hero(name), purchases.wishlist(pending, name, wants, naming).wants, terms)


def ask(
    pending: PendingAction,
    hero: Hero,
    wants: Sequence[Want],
    terms: Terms | None = None,
    by: str = "",
) -> None:
    """A request may run ahead of the balance, and leave the price to the GM."""
    pending.begin("request")
    price, _, pay, _ = terms or Terms()
    priced = quote(pending.sheet(hero), wants, Terms(price, pay=pay)).accepted(SHORT, NEEDS_PRICE)
    number = pending.snapshot.ledger.count("request") + 1
    facts = {
        "number": number,
        "wants": [want_facts(want) for want in wants],
        "costs": priced.costs,
        "by": by or pending.meta.by,
    }
    pending.next_row()
    pending.add("request", facts | terms_facts(price, pay), hero=hero.id)
    texts = listing(notation.want_text(pending.rules, want) for want in wants)
    pending.lines.append(
        f"Request {number}: {hero.name} asks for {texts}, at {notation.costs_text(pending.rules, priced.costs)}."
    )
    pending.notices += [
        f"It cannot be approved as it stands: {problem.why}." for problem in priced.problems
    ]
    pending.data |= purchases.quote_data(priced) | {"request": number}


def approve(
    pending: PendingAction, number: int, price: int | None = None, override: str = ""
) -> None:
    pending.begin("approve")
    request = _waiting(pending.snapshot, number)
    sheet = pending.sheet(pending.heroes[request.hero])
    still_wanted = [want for want in request.wants if not fulfilled(sheet, want)]
    terms = Terms(
        request.price if price is None else price, clean_note(override, "reason"), request.pay
    )
    priced = quote(sheet, still_wanted or request.wants, terms).accepted()
    purchases.take(pending, priced, terms.override)
    if priced.costs != request.costs:
        then, now = (
            notation.costs_text(pending.rules, costs) for costs in (request.costs, priced.costs)
        )
        pending.notices.append(
            f"The price has changed since it was asked for: it was {then}, and is now {now}."
        )
    pending.data["price_changed"] = priced.costs != request.costs
    _answer(pending, request, "approved")


def deny(pending: PendingAction, number: int) -> None:
    pending.begin("deny")
    request = _waiting(pending.snapshot, number)
    pending.need_note("why it is denied")
    _answer(pending, request, "denied")


def withdraw(pending: PendingAction, number: int) -> None:
    pending.begin("withdraw")
    _answer(pending, _waiting(pending.snapshot, number), "withdrawn")


def _answer(pending: PendingAction, request: Request, verdict: str) -> None:
    pending.next_row()
    facts = {
        "request": request.id,
        "number": request.number,
        "verdict": verdict,
        "by": pending.meta.by,
        "asked_by": request.by,
    }
    pending.add("answer", facts, hero=request.hero)
    pending.lines.append(f"Request {request.number}, from {request.by}, is {verdict}.")
    pending.data["request"] = request.number


def _waiting(snapshot: Snapshot, number: int) -> Request:
    request = next(
        (request for request in snapshot.requests.values() if request.number == number), None
    )
    if request is None:
        numbers = listing(request.number for request in waiting(snapshot))
        raise Refusal(
            "unknown-request", f"There is no request {number}. Waiting: {numbers or 'none'}."
        )
    if request.verdict != "waiting":
        raise Refusal(
            "answered",
            f"Request {number} is already {request.verdict}. To reopen it, undo that answer.",
        )
    return request
