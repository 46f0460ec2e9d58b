"""Buying, and everything else that is asked for in wants: grants, goals, requests and refunds."""

from tracker.campaign import plans, purchases, requests
from tracker.campaign.levelling import waiting_choices
from tracker.campaign.pending import PendingAction, Receipt
from tracker.campaign.purchases import Purchase
from tracker.model import amounts
from tracker.model.errors import Field
from tracker.planning.goals import named_price
from tracker.rules import notation
from tracker.rules.quote import Terms
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import FormField, TextField, TickField
from tracker.tui.dialogs.form import RecordForm, receipt_lines
from tracker.tui.forms.common import (
    NamingFields,
    OccasionFields,
    note_field,
    override_field,
    pay_field,
    price_field,
    wants_field,
)
from tracker.tui.forms.wants import Wanted, chosen_name, with_chosen_want
from tracker.tui.sheet_text import odds_lines
from tracker.tui.text import Lines, literal, section
from tracker.views.offers import check_of, next_want_text
from tracker.views.plan import GoalView

_ODDS_WIDTH = 60


class WantFields:
    """What is wanted, and on what terms."""

    def __init__(self, app: TrackerApp, wanted: Wanted) -> None:
        rules = app.state.now.rules
        self.wants = wants_field(rules, "What", wanted.text)
        self.naming = NamingFields(rules, wanted.naming)
        self.price = price_field()
        self.override = override_field()
        self.pay = pay_field(app.state.sheet)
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
        if self._before.rules.main_is_total:
            has = waiting_choices(self._before) or "nothing to choose"
        title = f"Buy for {self._name}, who has {has}"
        self._part_price = TextField(
            "Part's price",
            hint="of the part that the rules leave to you",
            remedy=Field.PART_PRICE,
            rare=True,
        )
        self._when = OccasionFields(app.state.now)
        fields = [self.asked.wants, self._part_price, *self.asked.details, self.asked.override]
        fields += self._when.fields
        super().__init__(app, title, fields, self._write, "Buy", eager=True)

    def _write(self, pending: PendingAction) -> Purchase:
        asked = self.asked
        wants = asked.wants.several()
        terms = asked.terms._replace(part_price=self._part_price.amount())
        self._when.file(pending, self._name)
        return purchases.buy(pending, self._name, wants, terms, asked.naming.value)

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
    if (price := named_price(app.state.sheet, goal.stored)) is not None:
        form.asked.price.text = amounts.plain(price)
        form.asked.price.rare = False
    if goal.stored.pay:
        form.asked.pay.chosen = goal.stored.pay
        form.asked.pay.rare = False
    form.open()


def buy_dice(app: TrackerApp) -> BuyForm:
    sheet = app.state.sheet
    counter = sheet.rules.items[sheet.rules.dice_counts[app.tab.chosen.item.id]]
    return BuyForm(app, Wanted(next_want_text(sheet, counter)))


def grant(app: TrackerApp) -> None:
    with_chosen_want(app, lambda wanted: _grant_form(app, wanted).open())


def _grant_form(app: TrackerApp, wanted: Wanted) -> RecordForm[Purchase]:
    name = app.state.hero.name
    asked = WantFields(app, wanted)
    why = note_field("Why")
    when = OccasionFields(app.state.now)

    def write(pending: PendingAction) -> Purchase:
        when.file(pending, name)
        wants = asked.wants.several()
        return purchases.grant(pending, name, wants, asked.override.value, asked.naming.value)

    fields = [asked.wants, why, *asked.naming.fields, asked.override, *when.fields]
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
