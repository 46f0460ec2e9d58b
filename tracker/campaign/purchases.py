"""Buying, granting and refunding. The quote judges; this writes what it says."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.errors import Misuse
from tracker.model.holdings import Item, Step
from tracker.model.kinds import ActionKind
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import clean_note, listing
from tracker.rules import notation, refunds
from tracker.rules.quote import Quote, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, Wishlist, find_item, read_wants


@dataclass(frozen=True)
class PricedStep:
    what: str
    cost: Decimal
    pool: str | None
    price: str = field(metadata=NOT_IN_JSON)
    """The cost in words, such as "3 XP"."""


@dataclass(frozen=True)
class Purchase:
    cost: Decimal
    """In the pool that pays."""
    costs: dict[str, Decimal]
    steps: list[PricedStep]
    balance: Decimal
    """Of the main pool, afterwards."""
    quote: Quote = field(metadata=NOT_IN_JSON, repr=False, compare=False)


def priced_step(sheet: Sheet, step: Step) -> PricedStep:
    return PricedStep(
        what=notation.step_text(sheet.rules, step, sheet),
        cost=amounts.points(step.cost),
        pool=step.pool or None,
        price=notation.priced(sheet.rules, step.cost, step.pool),
    )


def purchase_of(priced: Quote) -> Purchase:
    return Purchase(
        cost=amounts.points(priced.cost),
        costs={pool: amounts.points(cost) for pool, cost in priced.costs.items()},
        steps=[priced_step(priced.after, step) for step in priced.steps],
        balance=amounts.points(priced.after.balance()),
        quote=priced,
    )


def wishlist(
    pending: PendingAction, name: str, wants: Sequence[str], naming: Naming | None
) -> Wishlist:
    """Reads the wants, and adds to the catalogue whatever they bring in."""
    if not wants:
        raise Misuse("Name something, such as a skill and the level to reach.")
    wished = read_wants(pending.sheet(pending.hero(name)), wants, naming)
    add_new_items(pending, wished.added)
    return wished


def add_new_items(pending: PendingAction, items: Sequence[Item]) -> None:
    for item in items:
        pending.add_item(item)
        kind = pending.rules.kind_name(item.kind)
        pending.notices.append(f"{item.name} is a new {kind} in this campaign.")
        if pending.rules.kind(item.kind).sign and not item.effects:
            pending.notices.append("It names no value of the sheet, so it is description only.")


def buy(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> Purchase:
    pending.begin(ActionKind.BUY)
    terms = _cleaned(terms)
    wished = wishlist(pending, name, wants, naming)
    priced = quote(pending.sheet(pending.hero(name)), wished.wants, terms)
    return take(pending, priced.accepted(), terms.override)


def grant(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    override: str = "",
    naming: Naming | None = None,
) -> Purchase:
    pending.begin(ActionKind.GRANT)
    pending.need_note("why it is given")
    return buy(pending, name, wants, Terms(override=override, free=True), naming)


def grant_on_joining(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    override: str = "",
    naming: Naming | None = None,
) -> Purchase:
    """A veteran's sheet, which needs no note."""
    pending.meta = pending.meta._replace(note=pending.meta.note or "Their sheet on joining")
    return grant(pending, name, wants, override, naming)


def refund(
    pending: PendingAction,
    name: str,
    item: str,
    to: int | None = None,
    everything: bool = False,
    terms: Terms | None = None,
) -> Purchase:
    pending.begin(ActionKind.REFUND)
    terms = _cleaned(terms)
    if to is not None and everything:
        raise Misuse("Give a level to go back to, or give up all of it; not both.")
    priced = refund_quote(pending.sheet(pending.hero(name)), item, terms, to, everything)
    return take(pending, priced.accepted(), terms.override)


def refund_quote(
    sheet: Sheet, text: str, terms: Terms, to: int | None = None, everything: bool = False
) -> Quote:
    parent, child = find_item(sheet, text)
    return refunds.refund(sheet, child or parent, terms, to, everything)


def _cleaned(terms: Terms | None) -> Terms:
    terms = terms or Terms()
    return terms._replace(override=clean_note(terms.override, "reason"))


def take(pending: PendingAction, accepted: Quote, reason: str = "") -> Purchase:
    """Writes an accepted quote, and says what it did."""
    pending.add_steps(accepted, reason)
    after = accepted.after
    done = f"{after.hero.name} {notation.steps_phrase(after, accepted.steps)}"
    left = listing(
        notation.priced(after.rules, after.balance(pool), pool) for pool in accepted.costs
    )
    pending.lines.append(f"{done}, leaving {left}." if left else f"{done}.")
    pending.notices += accepted.notices
    return purchase_of(accepted)
