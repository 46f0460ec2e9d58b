"""What a player's forms do. The hero is the link's, whatever a form may say."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import NamedTuple

from tracker.campaign import players
from tracker.campaign.basket import read_picks
from tracker.campaign.campaign import Campaign
from tracker.campaign.links import linked_hero
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Misuse, Refusal
from tracker.model.heroes import Hero
from tracker.model.wishes import Want
from tracker.views.basket import picked_wants
from tracker.web.table import UnknownLinkError, Visit

Form = Mapping[str, str]


def _wants(pending: PendingAction, hero: Hero, form: Form) -> list[Want]:
    wants = picked_wants(pending.snapshot, hero, read_picks(form.get("basket", "")))
    if not wants:
        raise Misuse("Pick something first.")
    return wants


def _number(form: Form, name: str) -> int:
    text = form.get(name, "")
    if not (text.isdecimal() and len(text) <= 15):
        raise Misuse("That form is incomplete. Reload the page, and try again.")
    return int(text)


def _ask(pending: PendingAction, hero: Hero, form: Form) -> None:
    wants = _wants(pending, hero, form)
    players.ask(pending, hero, wants, form.get("pay", ""), form.get("shown", ""))


def _buy(pending: PendingAction, hero: Hero, form: Form) -> None:
    wants = _wants(pending, hero, form)
    players.buy(pending, hero, wants, form.get("pay", ""), form.get("shown", ""))


def _aim(pending: PendingAction, hero: Hero, form: Form) -> None:
    players.add_goals(pending, hero, _wants(pending, hero, form), form.get("pay", ""))


def _drop(pending: PendingAction, hero: Hero, form: Form) -> None:
    players.drop_goal(pending, hero, _number(form, "goal"))


def _move(pending: PendingAction, hero: Hero, form: Form) -> None:
    players.move_goal(pending, hero, _number(form, "goal"), _number(form, "to"))


def _withdraw(pending: PendingAction, hero: Hero, form: Form) -> None:
    players.withdraw(pending, hero, _number(form, "request"))


class FormAction(NamedTuple):
    run: Callable[[PendingAction, Hero, Form], None]
    then: str
    """The page that shows what it did."""
    done: str
    empties_basket: bool


ACTIONS = {
    "ask": FormAction(_ask, then="requests", done="Your request is sent.", empties_basket=True),
    "buy": FormAction(_buy, then="./", done="Bought. It is on your sheet.", empties_basket=True),
    "aim": FormAction(_aim, then="plan", done="Added to your goals.", empties_basket=True),
    "drop": FormAction(_drop, then="plan", done="The goal is dropped.", empties_basket=False),
    "move": FormAction(_move, then="plan", done="The goal is moved.", empties_basket=False),
    "withdraw": FormAction(_withdraw, then="requests", done="Withdrawn.", empties_basket=False),
}


def perform(campaign: Campaign, visit: Visit, link: str, form: Form) -> None:
    """Records what the form asks for, unless this very form has been recorded before."""
    action = ACTIONS.get(form.get("do", ""))
    if action is None or not form.get("seal"):
        raise Misuse("That form is incomplete. Reload the page, and try again.")
    if action.run is _buy and not visit.self_service:
        gm = visit.snapshot.rules.book.gm
        raise Refusal("needs-gm", f"At this table the {gm} approves each purchase. Send a request.")
    # The seal says when the page was drawn, so the same wish on a later page is a new form.
    digest = sha256(repr(sorted(form.items())).encode()).hexdigest()[:16]

    def operation(pending: PendingAction) -> None:
        hero = linked_hero(pending.snapshot, link)
        if hero is None:
            raise UnknownLinkError
        players.sign(pending, hero, digest)
        action.run(pending, hero, form)

    note = form.get("note", "") if action.run is _ask else ""
    try:
        campaign.record(operation, players.player_meta(visit.hero, note))
    except Refusal as refusal:
        if refusal.code != players.REPEATED:
            raise
