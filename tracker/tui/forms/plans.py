"""Goals and advice."""

from fractions import Fraction
from functools import partial

from textual.content import Content

from tracker.campaign import plans
from tracker.campaign.purchases import Purchase
from tracker.model.errors import Refusal
from tracker.model.text import listing
from tracker.planning import odds
from tracker.tui import preconditions
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import TextField
from tracker.tui.dialogs.form import Form, RecordForm
from tracker.tui.forms.common import wants_field
from tracker.tui.text import Lines, Tone, bar, fitted, literal, section
from tracker.views.dice import AdviceView, advice_view
from tracker.views.plan import plan_view


def drop(app: TrackerApp) -> RecordForm[None]:
    write = partial(plans.drop_goal, name=app.state.hero.name, number=app.tab.chosen.goal)
    return RecordForm(app, "Drop a goal", [], write, "Drop")


def move_up(app: TrackerApp) -> None:
    _move(app, -1)


def move_down(app: TrackerApp) -> None:
    _move(app, 1)


def _move(app: TrackerApp, step: int) -> None:
    hero = app.state.hero
    number = app.tab.chosen.goal
    if 0 < number + step <= len(plan_view(app.state.now, hero).goals):
        app.record(partial(plans.move_goal, name=hero.name, number=number, to=number + step))


def buy_affordable(app: TrackerApp) -> RecordForm[Purchase]:
    write = partial(plans.buy_goals, name=app.state.hero.name)
    return RecordForm(app, "Buy what is affordable, in order", [], write, "Buy")


class AdviceForm(Form[AdviceView]):
    slow = True

    def __init__(self, app: TrackerApp) -> None:
        self._name = app.state.hero.name
        self._aims = wants_field(app.state.snapshot.rules, "To be good at")
        self._aims.hint = "skills, with ; between. @9 sets a difficulty, *2 a weight"
        self._budget = TextField("Budget", hint="the balance")
        fields = [self._aims, self._budget]
        super().__init__(app, f"Advice for {self._name}", fields, "Make these goals")

    def preview(self) -> AdviceView:
        return advice_view(self.app.state.sheet, self._aims.several(), self._budget.amount())

    def describe(self, shown: AdviceView) -> Lines:
        verdict = "Nothing within this budget helps."
        if shown.wants:
            verdict = f"Buy {listing(shown.wants, most=40)} for {shown.price}."
        chances = [_chance(line.text, line.before, line.after) for line in shown.goals]
        chances.append(_chance("Weighted mean", shown.before, shown.after))
        return [literal(verdict, Tone.GOOD), *section("Chances", chances)]

    def submit(self, shown: AdviceView) -> None:
        if why_not := preconditions.today(self.app):
            raise Refusal("unavailable", why_not)
        self.app.record(partial(plans.adopt_advice, name=self._name, wants=shown.wants), self.close)


def _chance(text: str, before: Fraction, after: Fraction) -> Content:
    figures = literal(f" {odds.percent(before):>6} → {odds.percent(after):>6} ")
    return fitted(literal(text), 28) + figures + bar(before, 20, gain=after - before)
