"""Buying, granting and refunding. The quote judges; this writes what it says."""

from collections.abc import Sequence
from typing import Any

from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.errors import Misuse
from tracker.model.holdings import Step
from tracker.model.text import clean_note, listing
from tracker.rules import notation, refunds
from tracker.rules.quote import Quote, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, Wishlist, find_item, read_wants


def wishlist(
    pending: PendingAction, name: str, wants: Sequence[str], naming: Naming | None
) -> Wishlist:
    """Reads the wants, and adds to the catalogue whatever they bring in."""
    if not wants:
        raise Misuse("Name something, such as a skill and the level to reach.")
    wished = read_wants(pending.sheet(pending.hero(name)), wants, naming)
    for item in wished.added:
        pending.add_item(item)
        pending.notices.append(
            f"{item.name} is a new {pending.rules.kind_name(item.kind)} in this campaign."
        )
        if pending.rules.kind(item.kind).sign and not item.effects:
            pending.notices.append("It names no value of the sheet, so it is description only.")
    return wished


def buy(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> Quote:
    pending.begin("buy")
    terms = _cleaned(terms)
    wished = wishlist(pending, name, wants, naming)
    return take(
        pending,
        quote(pending.sheet(pending.hero(name)), wished.wants, terms).accepted(),
        terms.override,
    )


def grant(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    override: str = "",
    naming: Naming | None = None,
) -> Quote:
    pending.begin("grant")
    pending.need_note("why it is given")
    return buy(pending, name, wants, Terms(override=override, free=True), naming)


def refund(
    pending: PendingAction,
    name: str,
    item: str,
    to: int | None = None,
    everything: bool = False,
    terms: Terms | None = None,
) -> Quote:
    pending.begin("refund")
    terms = _cleaned(terms)
    if to is not None and everything:
        raise Misuse("Give a level to go back to, or give up all of it; not both.")
    return take(
        pending,
        refund_quote(pending.sheet(pending.hero(name)), item, terms, to, everything).accepted(),
        terms.override,
    )


def refund_quote(
    sheet: Sheet, text: str, terms: Terms, to: int | None = None, everything: bool = False
) -> Quote:
    parent, child = find_item(sheet, text)
    return refunds.refund(sheet, child or parent, terms, to, everything)


def _cleaned(terms: Terms | None) -> Terms:
    return (terms or Terms())._replace(
        override=clean_note(terms.override if terms else "", "reason")
    )


def take(pending: PendingAction, accepted: Quote, reason: str = "") -> Quote:
    """Writes an accepted quote, and says what it did."""
    pending.add_steps(accepted, reason)
    after = accepted.after
    left = listing(
        notation.priced(after.rules, after.balance(pool), pool) for pool in accepted.costs
    )
    pending.lines.append(
        f"{after.hero.name} {notation.steps_phrase(after, accepted.steps)}{left and f', leaving {left}'}."
    )
    pending.notices += accepted.notices
    pending.data |= quote_data(accepted)
    return accepted


def steps_data(sheet: Sheet, steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [
        {
            "what": notation.step_text(sheet.rules, step, sheet),
            "cost": amounts.number(step.cost),
            "pool": step.pool or None,
        }
        for step in steps
    ]


def quote_data(priced: Quote) -> dict[str, Any]:
    return {
        "cost": amounts.number(priced.cost),
        "costs": {pool: amounts.number(cost) for pool, cost in priced.costs.items()},
        "steps": steps_data(priced.after, priced.steps),
        "balance": amounts.number(priced.after.balance()),
    }
