"""Buying, and everything else that is asked for in wants: grants, goals, requests and refunds."""

from tracker.campaign import catalogue, plans, purchases, requests
from tracker.campaign.pending import PendingAction, Receipt
from tracker.campaign.purchases import Purchase
from tracker.model import amounts
from tracker.model.errors import Field
from tracker.rules import notation
from tracker.rules.quote import Terms
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField, TickField
from tracker.tui.dialogs.form import RecordForm, receipt_lines
from tracker.tui.forms.common import (
    NamingFields,
    note_field,
    override_field,
    price_field,
    wants_field,
)
from tracker.tui.forms.wants import Wanted, chosen_name, with_chosen_want
from tracker.tui.sheet_text import odds_lines
from tracker.tui.text import Lines, literal, section
from tracker.views.offers import check_of
from tracker.views.plan import GoalView

_ODDS_WIDTH = 60


class WantFields:
    """What is wanted, and on what terms."""

    def __init__(self, app: TrackerApp, wanted: Wanted) -> None:
        rules = app.state.now.rules
        kinds = rules.book.kinds.values()
        pools = {pool: rules.pool_name(pool) for kind in kinds for pool in kind.also}
        self.wants = wants_field(rules, "What", wanted.text)
        self.naming = NamingFields(rules, wanted.naming)
        self.price = price_field()
        self.override = override_field()
        self.pay = ChoiceField(
            "Pay with",
            {"": "the usual points"} | pools,
            remedy=Field.PAY,
            rare=not any(app.state.sheet.balance(pool) > 0 for pool in pools),
            when=lambda: pools,
        )
        self.details: list[FormField] = [self.price, self.pay, *self.naming.fields]

    @property
    def terms(self) -> Terms:
        return Terms(price=self.price.amount(), override=self.override.value, pay=self.pay.value)


class BuyForm(RecordForm[Purchase]):
    def __init__(self, app: TrackerApp, wanted: Wanted | None = None) -> None:
        self._before = app.state.sheet
        self._name = app.state.hero.name
        self.asked = WantFields(app, wanted or Wanted())
        has = notation.priced(self._before.rules, self._before.balance())
        title = f"Buy for {self._name}, who has {has}"
        fields = [self.asked.wants, *self.asked.details, self.asked.override]
        super().__init__(app, title, fields, self._write, "Buy", eager=True)

    def _write(self, pending: PendingAction) -> Purchase:
        asked = self.asked
        wants = asked.wants.several()
        return purchases.buy(pending, self._name, wants, asked.terms, asked.naming.value)

    def describe(self, shown: Receipt[Purchase]) -> Lines:
        lines = receipt_lines(shown)
        steps = shown.result.steps
        if len(steps) > 1:
            each = " · ".join(f"{step.what}: {step.price}" for step in steps)
            lines += section("Steps", [literal(each)])
        priced = shown.result.quote
        if priced.steps:
            check = check_of(priced.after, priced.steps[-1].item)
            lines += odds_lines(self._before, priced.after, check, _ODDS_WIDTH)
        return lines


def buy_chosen(app: TrackerApp) -> None:
    goal = app.tab.chosen
    if not isinstance(goal, GoalView):
        with_chosen_want(app, lambda wanted: BuyForm(app, wanted).open())
        return
    form = BuyForm(app, Wanted(goal.want))
    if goal.stored.price is not None:
        form.asked.price.text = amounts.plain(goal.stored.price)
        form.asked.price.rare = False
    if goal.stored.pay:
        form.asked.pay.chosen = goal.stored.pay
        form.asked.pay.rare = False
    form.open()


def grant(app: TrackerApp) -> None:
    with_chosen_want(app, lambda wanted: _grant_form(app, wanted).open())


def _grant_form(app: TrackerApp, wanted: Wanted) -> RecordForm[Purchase]:
    name = app.state.hero.name
    asked = WantFields(app, wanted)
    why = note_field("Why")

    def write(pending: PendingAction) -> Purchase:
        wants = asked.wants.several()
        return purchases.grant(pending, name, wants, asked.override.value, asked.naming.value)

    fields = [asked.wants, why, *asked.naming.fields, asked.override]
    return RecordForm(app, f"Grant to {name}, free", fields, write, "Grant", note=why)


def add_goal(app: TrackerApp) -> None:
    if isinstance(app.tab.chosen, GoalView):
        _goal_form(app, Wanted()).open()
    else:
        with_chosen_want(app, lambda wanted: _goal_form(app, wanted).open())


def _goal_form(app: TrackerApp, wanted: Wanted) -> RecordForm[None]:
    name = app.state.hero.name
    asked = WantFields(app, wanted)

    def write(pending: PendingAction) -> None:
        plans.add_goals(pending, name, asked.wants.several(), asked.terms, asked.naming.value)

    fields = [asked.wants, *asked.details]
    return RecordForm(app, f"A goal for {name}", fields, write, "Add the goal", eager=True)


def ask(app: TrackerApp) -> None:
    with_chosen_want(app, lambda wanted: _request_form(app, wanted).open())


def _request_form(app: TrackerApp, wanted: Wanted) -> RecordForm[None]:
    name = app.state.hero.name
    asked = WantFields(app, wanted)
    why = note_field("Why", required=False)

    def write(pending: PendingAction) -> None:
        requests.add_request(pending, name, asked.wants.several(), asked.terms, asked.naming.value)

    title = f"{name} asks the {app.state.now.rules.book.gm}"
    return RecordForm(app, title, [asked.wants, why, *asked.details], write, "Ask", note=why)


def refund(app: TrackerApp) -> RecordForm[Purchase]:
    name = app.state.hero.name
    item = TextField("What", chosen_name(app), required=True)
    whole = TickField("All of it", remedy=Field.EVERYTHING)
    back_to = TextField("Back to", hint="a level; empty for one step", when=lambda: not whole.value)
    price = price_field("what comes back, if not what was paid")
    override = override_field()

    def write(pending: PendingAction) -> Purchase:
        level = None if whole.value else back_to.number()
        terms = Terms(price=price.amount(), override=override.value)
        return purchases.refund(pending, name, item.value, level, whole.value, terms)

    fields = [item, back_to, whole, price, override]
    return RecordForm(app, f"Refund to {name}", fields, write, "Refund")


def rename_item(app: TrackerApp) -> RecordForm[None]:
    old = TextField("What", chosen_name(app), required=True)
    new = TextField("New name", required=True)

    def write(pending: PendingAction) -> None:
        catalogue.rename_item(pending, old.value, new.value)

    return RecordForm(app, "Rename, on every sheet", [old, new], write, "Rename", eager=True)
