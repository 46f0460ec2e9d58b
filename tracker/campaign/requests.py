"""Players asking and the GM answering. This is a record among friends, not access control."""

from collections.abc import Sequence

from tracker.campaign import purchases
from tracker.campaign.books import Books
from tracker.campaign.pen import Pen
from tracker.model.errors import Refusal
from tracker.model.story import Hero
from tracker.model.text import clean_note, listing
from tracker.model.wishes import Request, Want, terms_facts, want_facts
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Terms, fulfilled, quote
from tracker.rules.wants import Naming


def waiting(books: Books) -> list[Request]:
    return [request for request in books.requests.values() if request.verdict == "waiting"]


def request_text(books: Books, request: Request) -> str:
    return listing(notation.want_text(books.rules, want) for want in request.wants)


def add_request(
    pen: Pen, name: str, wants: Sequence[str], terms: Terms | None = None, naming: Naming | None = None
) -> None:
    pen.begin("request")
    ask(pen, pen.hero(name), purchases.wishlist(pen, name, wants, naming).wants, terms)


def ask(pen: Pen, hero: Hero, wants: Sequence[Want], terms: Terms | None = None, by: str = "") -> None:
    """A request may run ahead of the balance, and leave the price to the GM."""
    pen.begin("request")
    price, _, pay, _ = terms or Terms()
    priced = quote(pen.sheet(hero), wants, Terms(price, pay=pay)).accepted(SHORT, NEEDS_PRICE)
    number = pen.books.ledger.count("request") + 1
    facts = {
        "number": number,
        "wants": [want_facts(want) for want in wants],
        "costs": priced.costs,
        "by": by or pen.stamp.by,
    }
    pen.next_row()
    pen.add("request", facts | terms_facts(price, pay), hero=hero.id)
    texts = listing(notation.want_text(pen.rules, want) for want in wants)
    pen.lines.append(
        f"Request {number}: {hero.name} asks for {texts}, at {notation.costs_text(pen.rules, priced.costs)}."
    )
    pen.notices += [f"It cannot be approved as it stands: {problem.why}." for problem in priced.problems]
    pen.data |= purchases.quote_data(priced) | {"request": number}


def approve(pen: Pen, number: int, price: int | None = None, override: str = "") -> None:
    pen.begin("approve")
    request = _waiting(pen.books, number)
    sheet = pen.sheet(pen.heroes[request.hero])
    still_wanted = [want for want in request.wants if not fulfilled(sheet, want)]
    terms = Terms(request.price if price is None else price, clean_note(override, "reason"), request.pay)
    priced = quote(sheet, still_wanted or request.wants, terms).accepted()
    purchases.take(pen, priced, terms.override)
    if priced.costs != request.costs:
        then, now = (notation.costs_text(pen.rules, costs) for costs in (request.costs, priced.costs))
        pen.notices.append(f"The price has changed since it was asked for: it was {then}, and is now {now}.")
    pen.data["price_changed"] = priced.costs != request.costs
    _answer(pen, request, "approved")


def deny(pen: Pen, number: int) -> None:
    pen.begin("deny")
    request = _waiting(pen.books, number)
    pen.need_note("why it is denied")
    _answer(pen, request, "denied")


def withdraw(pen: Pen, number: int) -> None:
    pen.begin("withdraw")
    _answer(pen, _waiting(pen.books, number), "withdrawn")


def _answer(pen: Pen, request: Request, verdict: str) -> None:
    pen.next_row()
    facts = {
        "request": request.id,
        "number": request.number,
        "verdict": verdict,
        "by": pen.stamp.by,
        "asked_by": request.by,
    }
    pen.add("answer", facts, hero=request.hero)
    pen.lines.append(f"Request {request.number}, from {request.by}, is {verdict}.")
    pen.data["request"] = request.number


def _waiting(books: Books, number: int) -> Request:
    request = next((request for request in books.requests.values() if request.number == number), None)
    if request is None:
        numbers = listing(request.number for request in waiting(books))
        raise Refusal("unknown-request", f"There is no request {number}. Waiting: {numbers or 'none'}.")
    if request.verdict != "waiting":
        raise Refusal("answered", f"Request {number} is already {request.verdict}. To reopen it, undo that answer.")
    return request
