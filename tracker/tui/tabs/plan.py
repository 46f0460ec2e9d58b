"""The Plan tab: a hero's goals in order, the best next buys, and their requests."""

from tracker.model.kinds import Verdict
from tracker.model.text import sentence
from tracker.planning import odds
from tracker.rules import notation
from tracker.rules.quote import quote
from tracker.rules.wants import read_wants
from tracker.tui import actions, preconditions, sheet_text
from tracker.tui.request_text import request_detail
from tracker.tui.tabs.table_tab import HeroInViewTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views.dice import BestBuy, best_buys
from tracker.views.offers import check_of
from tracker.views.plan import GoalView, plan_view
from tracker.views.requests import RequestView, request_views

Part = GoalView | BestBuy | RequestView

LATEST_REQUESTS = 5
BEST_BUYS = 12


class PlanTab(HeroInViewTab):
    NAME = "Plan"
    BINDINGS = actions.bindings(NAME)
    COLUMNS = (Column("Goal"), Column("Cost", 13, right=True), Column())

    def load(self) -> None:
        known = {_key(item) for item in self.table.items if isinstance(item, GoalView)}
        self.table.fill(self._items() if self.state.snapshot.heroes else [], _key)
        self.table.find(lambda item: isinstance(item, GoalView) and _key(item) not in known)

    def _items(self) -> list[Part | Heading]:
        snapshot = self.state.snapshot
        hero = self.state.hero
        self._plan = plan_view(snapshot, hero)
        items: list[Part | Heading] = [goal for goal in self._plan.goals if self.passes(goal.want)]
        if asked := [it for it in request_views(snapshot, answered=True) if it.hero_id == hero.id]:
            items += [Heading("Requests"), *asked[-LATEST_REQUESTS:]]
        if best := best_buys(snapshot, hero, BEST_BUYS, self.filter_text):
            items += [Heading("Best next buys for the price"), *best]
        return items

    def heading(self) -> str:
        if not self.state.snapshot.heroes:
            return self.NAME
        sheet = self.state.sheet
        return f"{self.state.hero.name} · {notation.priced(sheet.rules, sheet.balance())}"

    def intro(self) -> Lines:
        if not self.state.snapshot.heroes:
            return []
        plan = self._plan
        if plan.goals:
            pace = f", at {plan.pace:,} an arc" if plan.short and plan.pace is not None else ""
            return [literal(f"{sentence(plan.outlook)}{pace}.")]
        advice = ", or i for advice" if self.state.snapshot.rules.book.dice else ""
        invitation = f"No goals yet. Press g to add one{advice}."
        return [literal(preconditions.catalogue(self.app) or invitation, Tone.MUTED)]

    def when_empty(self) -> str:
        return "" if self.state.snapshot.heroes else self.NO_HEROES

    def row(self, item: Part) -> Row:
        if isinstance(item, BestBuy):
            step = item.steps[0]
            rise = f" {odds.percent(step.before)} → {odds.percent(step.after)}"
            return Row([item.text, step.price, rise])
        if isinstance(item, RequestView):
            tone = Tone.PLAIN if item.status == Verdict.WAITING else Tone.MUTED
            return Row([item.wants, item.price, f" {item.status}"], tone)
        cells = [f"{item.goal}. {item.want}", item.price, f" {item.when}"]
        return Row(cells, Tone.MUTED if item.impossible else Tone.PLAIN)

    def detail(self, item: Part, width: int) -> tuple[str, Lines]:
        if isinstance(item, RequestView):
            return request_detail(self.state.snapshot, item)
        if isinstance(item, BestBuy):
            return item.steps[0].want, self._step_lines(item, width)
        if item.impossible:
            return item.want, [literal(f"{sentence(item.impossible)}.", Tone.WARNING)]
        return item.want, self._goal_lines(item, width)

    def _step_lines(self, buy: BestBuy, width: int) -> Lines:
        sheet = self.state.sheet
        wants = read_wants(sheet, [buy.steps[0].want]).wants
        priced = quote(sheet, wants)
        chances = sheet_text.odds_lines(
            sheet, priced.after, check_of(sheet, wants[0][-1].item), width
        )
        why = literals([sentence(buy.why)], Tone.ACCENT)
        alike = section("As good", literals(step.want for step in buy.steps[1:]))
        return why + sheet_text.quote_lines(priced) + chances + alike

    def _goal_lines(self, goal: GoalView, width: int) -> Lines:
        sheet = self.state.sheet
        after = self._plan.after
        lines = [spread(literal(step.what), literal(step.price), width) for step in goal.steps]
        if goal.when != "now":
            lines.append(literal(sentence(goal.when), Tone.WARNING))
        if goal.goal > 1 and goal.running:
            lines.append(literal(f"{goal.running} with the goals above", Tone.MUTED))
        check = check_of(sheet, goal.stored.want[-1].item)
        lines += sheet_text.odds_lines(sheet, after, check, width)
        return lines + section("With every goal met", sheet_text.changed_sheet_lines(after, sheet))


def _key(item: Part) -> object:
    if isinstance(item, GoalView):
        return item.stored.id
    return item.id if isinstance(item, RequestView) else item.steps[0].want
