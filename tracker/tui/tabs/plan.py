"""The Plan tab: a hero's goals in order, the best next buys, and their requests."""

from contextlib import suppress

from tracker.campaign import plans, requests
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.text import counted, sentence
from tracker.model.wishes import Request
from tracker.planning import odds
from tracker.planning.advice import NextStep, next_steps
from tracker.planning.goals import Planned
from tracker.rules import notation
from tracker.rules.quote import quote
from tracker.rules.wants import read_wants
from tracker.tui import needs, sheets
from tracker.tui.desk import Tab
from tracker.tui.ink import Lines, say, says, section, spread
from tracker.tui.listing import Column, Heading, Row
from tracker.tui.tabs.party import request_lines

Part = Planned | NextStep | Request


class PlanTab(Tab):
    name = "Plan"
    columns = (Column("Goal"), Column("Cost", 13, right=True), Column("", 24))

    def basis(self) -> object:
        return super().basis(), self.desk.hero_id

    def load(self) -> None:
        snapshot, items = self.desk.snapshot, list[Part | Heading]()
        if snapshot.heroes:
            hero, self.plan = self.desk.hero, plans.plan_of(snapshot, self.desk.hero)
            asked = [request for request in snapshot.requests.values() if request.hero == hero.id][
                -5:
            ]
            best: list[NextStep] = []
            with suppress(Refusal):  # rules with no dice still have goals
                best = [
                    step
                    for step in next_steps(self.desk.sheet)
                    if step.gain > 0 and self.passes(step.want)
                ]
            items += [goal for goal in self.plan.goals if self.passes(goal.text)]
            items += [Heading("Requests"), *asked] if asked else []
            items += [Heading("Best next buys for the price"), *best] if best else []
        known = {item.goal.id for item in self.list.items if isinstance(item, Planned)}
        self.list.fill(items, _identity)
        self.list.find(lambda item: isinstance(item, Planned) and item.goal.id not in known)

    def title(self) -> str:
        if not self.desk.snapshot.heroes:
            return self.name
        return f"{self.desk.hero.name} · {notation.priced(self.desk.snapshot.rules, self.desk.sheet.balance())}"

    def intro(self) -> Lines:
        if not self.desk.snapshot.heroes:
            return []
        if not self.plan.goals:
            advice = "" if needs.dice(self.desk) else ", or i for advice"
            return [
                say(
                    needs.catalogue(self.desk) or f"No goals yet. Press g to add one{advice}.",
                    "faint",
                )
            ]
        pace = (
            "" if self.plan.pace is None else f", at {amounts.shown(round(self.plan.pace))} an arc"
        )
        return [say(f"{sentence(plans.outlook(self.plan))}{pace if self.plan.short else ''}.")]

    def empty(self) -> str:
        return "" if self.desk.snapshot.heroes else "No heroes yet. Press n to add one."

    def row(self, item: Part) -> Row:
        if isinstance(item, NextStep):
            return Row(
                [
                    item.want,
                    amounts.shown(item.cost),
                    f" {odds.percent(item.before)} → {odds.percent(item.after)}",
                ]
            )
        if isinstance(item, Request):
            cost = amounts.shown(next(iter(item.costs.values()), 0))
            text, waits = requests.request_text(self.desk.snapshot, item), item.verdict == "waiting"
            return Row([text, cost, f" {item.verdict}"], "" if waits else "faint")
        arcs = f", {counted(item.arcs_to_go, 'arc')}" if item.arcs_to_go else ""
        state = (
            "impossible"
            if item.impossible
            else f"{amounts.shown(item.short)} short{arcs}"
            if item.short
            else "now"
        )
        cost = amounts.shown(item.costs.get(self.plan.pool, next(iter(item.costs.values()), 0)))
        return Row(
            [f"{item.number}. {item.text}", cost, f" {state}"], "faint" if item.impossible else ""
        )

    def detail(self, item: Part, width: int) -> tuple[str, Lines]:
        sheet, rules = self.desk.sheet, self.desk.snapshot.rules
        if isinstance(item, Request):
            return f"Request {item.number}", request_lines(self.desk.snapshot, item)
        if isinstance(item, NextStep):
            wants = read_wants(sheet, [item.want]).wants
            priced, check = quote(sheet, wants), sheets.check_of(sheet, wants[0][-1].item)
            return item.want, sheets.quote_lines(sheet, priced) + sheets.odds_lines(
                sheet, priced.after, check, width
            )
        if item.impossible:
            return item.text, [say(f"{sentence(item.impossible)}.", "warn")]
        lines = [
            spread(
                say(notation.step_text(rules, step, sheet)),
                say(notation.priced(rules, step.cost, step.pool)),
                width,
            )
            for step in item.steps
        ]
        lines += says(
            [f"{notation.priced(rules, item.running)} with the goals above"] * (item.number > 1),
            "faint",
        )
        lines += sheets.odds_lines(
            sheet, self.plan.after, sheets.check_of(sheet, item.goal.want[-1].item), width
        )
        return item.text, lines + section(
            "With every goal met", sheets.written_out(self.plan.after, sheet)[1:]
        )


def _identity(item: Part) -> object:
    return (
        item.goal.id
        if isinstance(item, Planned)
        else item.id
        if isinstance(item, Request)
        else item.want
    )
