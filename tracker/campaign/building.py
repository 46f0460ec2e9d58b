"""A hero in creation, built up in a draft and saved as one action."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tracker.campaign import heroes
from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import refund_quote, wishlist
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind
from tracker.model.wishes import Target
from tracker.rules import notation
from tracker.rules.breach import STANDING
from tracker.rules.quote import SHORT, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming

_LOOK_BACK = 3
"""Earlier moves of the same item that a new one is tried against."""


class Move(NamedTuple):
    """A want to buy; or with `down`, an item to give one step of back."""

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
    """The sheet as a draft would leave it. Budgets may run over, so that points can be shuffled."""
    pending.begin(ActionKind.BUILD)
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
        pending.add_steps(priced.accepted(SHORT, STANDING))
    return pending.sheet(hero)


def build(pending: PendingAction, name: str, draft: Draft) -> None:
    """Saves a draft as one action."""
    sheet = sketch(pending, name, draft)
    heroes.check_built(pending.snapshot.sheet(pending.snapshot.hero(name)), sheet)
    if not pending.entries:
        raise Refusal("no-change", "The draft changes nothing yet.")
    pending.lines.append(f"{sheet.hero.name}'s draft is saved.")


def build_and_finish(pending: PendingAction, name: str, draft: Draft) -> None:
    sketch(pending, name, draft)
    heroes.finish_hero(pending, name)


def lowering(sheet: Sheet, item: Item) -> Move:
    """One step down: a refund, or below the free level, whatever step the rules have."""
    rules = sheet.rules
    level = sheet.level(item.id)
    start = sheet.held.start(item.id)
    if level is not None and start is not None and level <= start:
        if rules.tariff(item, creating=True).lower:
            target = Target(item, level - rules.kind(item.kind).stride)
            return Move(notation.want_text(rules, (target,), sheet))
    return Move(notation.in_full(rules, item, None, sheet), down=True)


def with_move(draft: Draft, move: Move, sheet_of: Callable[[Draft], Sheet]) -> Draft:
    """A move that only takes back an earlier one drops that one, sparing the ledger both."""
    longer = draft._replace(moves=(*draft.moves, move))
    sheet = sheet_of(draft)
    before = _levels(sheet)
    after = _levels(sheet_of(longer))
    changed = (sheet.item(key) for key in before if before[key] != after.get(key))
    names = {item.name for item in changed if item}
    places = [at for at, old in enumerate(draft.moves) if any(name in old.text for name in names)]
    for place in reversed(places[-_LOOK_BACK:]):
        shorter = draft._replace(moves=draft.moves[:place] + draft.moves[place + 1 :])
        with suppress(Refusal):
            if _levels(sheet_of(shorter)) == after:
                return shorter
    return longer


def _levels(sheet: Sheet) -> dict[str, int | None]:
    return {item.id: sheet.level(item.id) for item in sheet.held}
