"""A hero in creation, built up in a draft and saved as one action."""

from typing import NamedTuple

from tracker.campaign import heroes
from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import refund_quote, wishlist
from tracker.model.errors import Refusal
from tracker.rules.quote import SHORT, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming


class Move(NamedTuple):
    """One change in a builder's draft: a want to buy, or with `down`, an item to give one step of back."""

    text: str
    down: bool = False
    price: int | None = None
    naming: Naming = Naming()


class Draft(NamedTuple):
    ranks: str = ""
    pooled: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    moves: tuple[Move, ...] = ()


def sketch(pending: PendingAction, name: str, draft: Draft) -> Sheet:
    """The sheet as a draft would leave it. Budgets may run over here, so that a player can shuffle points about."""
    pending.begin("build")
    hero = pending.hero(name)
    if not hero.creating:
        raise Refusal(
            "in-play", f"{hero.name} is in play, and the builder is for heroes in creation."
        )
    heroes.revise(pending, hero, fields=dict(draft.fields), ranks=draft.ranks, pooled=draft.pooled)
    for move in draft.moves:
        if move.down:
            priced = refund_quote(pending.sheet(hero), move.text, Terms())
        else:
            wants = wishlist(pending, name, [move.text], move.naming).wants
            priced = quote(pending.sheet(hero), wants, Terms(price=move.price))
        pending.add_steps(priced.accepted(SHORT))
    return pending.sheet(hero)


def build(pending: PendingAction, name: str, draft: Draft) -> None:
    """Saves a builder's draft as one action."""
    sheet = sketch(pending, name, draft)
    heroes.check_built(pending.snapshot.sheet(pending.snapshot.hero(name)), sheet)
    if not pending.entries:
        raise Refusal("no-change", "The draft changes nothing yet.")
    pending.lines.append(f"{sheet.hero.name}'s draft is saved.")
