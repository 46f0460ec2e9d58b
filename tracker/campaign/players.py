"""What a player does through their link. Nothing here takes a price, an override or a name."""

from collections.abc import Sequence

from tracker.campaign import plans, purchases, requests
from tracker.campaign.basket import Purpose, fresh_wants
from tracker.campaign.pending import ActionMeta, PendingAction
from tracker.model import payloads
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.kinds import ActionKind
from tracker.model.wishes import Want
from tracker.planning.goals import unmet
from tracker.rules import notation
from tracker.rules.quote import Quote, Terms, quote

MOST_GOALS = 50
MOST_WAITING = 50
REPEATED = "repeated"


def player_meta(hero: Hero, note: str = "") -> ActionMeta:
    return ActionMeta(by=hero.player or hero.name, note=note)


def sign(pending: PendingAction, hero: Hero, form: str) -> None:
    """Marks the action as the player's. The same `form` is taken only once."""
    pending.about = payloads.About(player=hero.id, form=form)
    if pending.snapshot.ledger.has_action_about(pending.stored_about):
        raise Refusal(REPEATED, "That was already done.")


def add_goals(pending: PendingAction, hero: Hero, wants: Sequence[Want], pay: str) -> None:
    fresh = fresh_wants(pending, hero, wants, Purpose.GOALS)
    kept = unmet(pending.sheet(hero), pending.snapshot.goals(hero))
    if len(kept) + len(fresh) > MOST_GOALS:
        raise Refusal("too-large", f"A hero keeps {MOST_GOALS} goals at most. Drop one first.")
    plans.set_goals(pending, hero, fresh, Terms(pay=pay))


def drop_goal(pending: PendingAction, hero: Hero, goal: int) -> None:
    plans.drop_goal(pending, hero.name, _goal_number(pending, hero, goal))


def move_goal(pending: PendingAction, hero: Hero, goal: int, to: int) -> None:
    plans.move_goal(pending, hero.name, _goal_number(pending, hero, goal), to)


def _goal_number(pending: PendingAction, hero: Hero, goal: int) -> int:
    """A page names a goal by its id, because its place may have changed since it was shown."""
    for line in plans.plan_of(pending.snapshot, hero).goals:
        if line.goal.id == goal:
            return line.number
    raise Refusal("unknown-goal", "That is no longer one of your goals.")


def ask(pending: PendingAction, hero: Hero, wants: Sequence[Want], pay: str, shown: str) -> None:
    if len(requests.waiting_of(pending.snapshot, hero)) >= MOST_WAITING:
        message = f"A hero has {MOST_WAITING} requests waiting at most. Withdraw one first."
        raise Refusal("too-large", message)
    _check_price(quote(pending.sheet(hero), wants, Terms(pay=pay)), shown)
    fresh = fresh_wants(pending, hero, wants, Purpose.REQUEST)
    requests.ask(pending, hero, fresh, Terms(pay=pay))


def withdraw(pending: PendingAction, hero: Hero, number: int) -> None:
    if number not in (it.number for it in requests.waiting_of(pending.snapshot, hero)):
        raise Refusal("unknown-request", "That is not one of your waiting requests.")
    requests.withdraw(pending, number)


def buy(pending: PendingAction, hero: Hero, wants: Sequence[Want], pay: str, shown: str) -> None:
    pending.begin(ActionKind.BUY)
    priced = quote(pending.sheet(hero), wants, Terms(pay=pay))
    _check_price(priced, shown)
    if why := why_not_self_served(priced):
        raise Refusal("needs-gm", f"That cannot be bought here: {why}.")
    purchases.take(pending, priced)


def why_not_self_served(priced: Quote) -> str:
    if priced.problems:
        return priced.problems[0].why
    rules = priced.after.rules
    # A player could otherwise make points without end, by making up burdens.
    if any(step.cost < 0 and rules.kind(step.item.kind).open for step in priced.steps):
        return f"the {rules.book.gm} must agree to what you name yourself and gain points for"
    return ""


def price_shown(priced: Quote) -> str:
    return notation.costs_text(priced.after.rules, priced.costs)


def _check_price(priced: Quote, shown: str) -> None:
    if price_shown(priced) != shown:
        raise Refusal(
            "changed",
            f"The price has changed, and is now {price_shown(priced)}. Nothing was done.",
        )
