"""The Party tab: everyone's points, who lags, and the requests that wait."""

from collections.abc import Sequence
from fractions import Fraction

from tracker.campaign import plans, requests
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.story import Hero
from tracker.model.text import counted, listing, sentence
from tracker.model.wishes import Request
from tracker.planning.goals import unmet
from tracker.rules import limits, notation
from tracker.rules.quote import Terms, quote
from tracker.tui import sheets
from tracker.tui.desk import Tab
from tracker.tui.ink import Lines, bar, fitted, say, says, section
from tracker.tui.listing import Column, Heading, Row

CHARTED = 12


class PartyTab(Tab):
    name = "Party"
    share = 0.66
    columns = (
        Column("Hero"),
        Column("Player", 12, needs=76),
        Column("Balance", 13, right=True),
        Column("Earned", 13, right=True),
        Column("Spent", 13, right=True),
        Column(" Next goal"),
    )

    def freshen(self) -> None:
        super().freshen()
        if isinstance(self.list.current, Hero) and self.list.current.id != self.desk.hero_id:
            self.list.find(lambda item: item.id == self.desk.hero_id)
        self.moved()

    def load(self) -> None:
        snapshot = self.desk.snapshot
        snapshot.read_all_sums()
        heroes = [hero for hero in snapshot.heroes.values() if self.passes(hero.name, hero.player)]
        waiting = [
            request
            for request in requests.waiting(snapshot)
            if self.passes(snapshot.hero_name(request.hero))
        ]
        groups: dict[str, Sequence[Hero | Request]] = {
            "Waiting requests": waiting,
            "Out of play": [hero for hero in heroes if hero.retired],
        }
        rest = (
            item
            for heading, items in groups.items()
            if items
            for item in (Heading(heading), *items)
        )
        self.list.fill(
            [*(hero for hero in heroes if not hero.retired), *rest], lambda item: item.id
        )
        self._lagging, self._aiming = (
            _lagging(snapshot),
            {entry.hero for entry in snapshot.standing(("goal",))},
        )

    def moved(self) -> None:
        if item := self.list.current:
            self.desk.hero_id = item.hero if isinstance(item, Request) else item.id

    def title(self) -> str:
        snapshot = self.desk.snapshot
        heroes = counted(
            sum(not hero.retired for hero in snapshot.heroes.values()), "hero", "heroes"
        )
        waiting = len(requests.waiting(snapshot))
        return f"{heroes} · {snapshot.rules.pool_name(snapshot.rules.main_pool)}" + (
            f" · {counted(waiting, 'request')} waiting" if waiting else ""
        )

    def intro(self) -> Lines:
        return self._lagging

    def empty(self) -> str:
        return "No heroes yet. Press n to add one, or I to import a spreadsheet."

    def row(self, item: Hero | Request) -> Row:
        snapshot = self.desk.snapshot
        if isinstance(item, Request):
            return Row(
                [
                    f"{item.number}. {snapshot.hero_name(item.hero)}: {requests.request_text(snapshot, item)}"
                ],
                "warn",
            )
        totals = snapshot.totals(item)
        goals = unmet(snapshot.sheet(item), snapshot.goals(item)) if item.id in self._aiming else []
        goal = notation.want_text(snapshot.rules, goals[0].want) if goals else ""
        state = "(in creation)" if item.creating else f"({item.status})" if item.retired else goal
        points = map(amounts.shown, (totals.balance, totals.earned, totals.spent))
        return Row([item.name, item.player, *points, f" {state}"], "faint" if item.retired else "")

    def detail(self, item: Hero | Request, width: int) -> tuple[str, Lines]:
        snapshot = self.desk.snapshot
        if isinstance(item, Request):
            return f"Request {item.number}", request_lines(snapshot, item)
        plan = plans.plan_of(snapshot, item)
        lines = says([f"Played by {item.player}"] if item.player else [])
        lines += says((f"! {flag}." for flag in limits.flags(snapshot.sheet(item))), "warn")
        lines += section(
            "Earned by arc",
            _chart(snapshot, item, width) or [say("Nothing yet. Press a to award.", "faint")],
        )
        goals = (
            [*(goal.text for goal in plan.goals), sentence(plans.outlook(plan))]
            if plan.goals
            else []
        )
        fields = [
            f"{snapshot.rules.field_name(key)}: {text}" for key, text in item.fields.items() if text
        ]
        lines += section("Goals", says(goals)) + section("About", says(fields))
        return item.name, lines if lines[0].plain else lines[1:]


def request_lines(snapshot: Snapshot, request: Request) -> Lines:
    sheet, asked = (
        snapshot.sheet(snapshot.heroes[request.hero]),
        notation.costs_text(snapshot.rules, request.costs),
    )
    lines = [
        say(requests.request_text(snapshot, request), "heading"),
        say(f"Asked by {request.by}, at {asked}"),
    ]
    lines += says([f"“{request.note}”", ""] if request.note else [""])
    if request.verdict != "waiting":
        return [
            *lines,
            say(f"{sentence(request.verdict)} by {request.answered_by}. {request.answer}"),
        ]
    return lines + sheets.quote_lines(
        sheet, quote(sheet, request.wants, Terms(request.price, pay=request.pay))
    )


def _lagging(snapshot: Snapshot) -> Lines:
    earned = {
        hero.name: snapshot.totals(hero).earned
        for hero in snapshot.heroes.values()
        if hero.status == "active"
    }
    least, most = min(earned.values(), default=0), max(earned.values(), default=0)
    last = listing((name for name, points in earned.items() if points == least), most=3)
    behind = (
        f"Lagging: {last}, {notation.priced(snapshot.rules, most - least)} behind the most earned."
    )
    return [say(behind, "faint")] if least < most else []


def _chart(snapshot: Snapshot, hero: Hero, width: int) -> Lines:
    earned = snapshot.earned_by_arc(hero)
    arcs = [
        (f"{arc.number} {arc.title}", earned.get(arc.id, 0))
        for arc in list(snapshot.arcs.values())[-CHARTED:]
    ]
    arcs = [("No arc", earned[0]), *arcs][-CHARTED:] if earned.get(0) else arcs
    most, name = max([1, *(points for _, points in arcs)]), width // 2
    digits = max((len(amounts.shown(points)) for _, points in arcs), default=0)
    return [
        fitted(say(title), name)
        + say(f" {amounts.shown(points):>{digits}} ")
        + bar(Fraction(points, most), width - name - digits - 2)
        for title, points in arcs
    ]
