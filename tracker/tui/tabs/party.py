"""The Party tab: everyone's points, who lags, and the requests that wait."""

from fractions import Fraction

from tracker.campaign.levelling import waiting_choices
from tracker.model.heroes import Hero
from tracker.model.text import counted, sentence
from tracker.rules import limits
from tracker.tui import actions
from tracker.tui.request_text import request_detail
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, bar, fitted, literal, literals, section
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views.earnings import latest_earnings
from tracker.views.party import HeroPoints, party_view
from tracker.views.plan import next_goal, plan_view
from tracker.views.requests import RequestView, request_views

CHARTED_ARCS = 12
_FEW_FIGURES = 3
_LONGEST_TITLE = 8


class PartyTab(TableTab):
    NAME = "Party"
    BINDINGS = actions.bindings(NAME)
    SHARE = 68
    COLUMNS = ()

    def load(self) -> None:
        self._party = party_view(self.state.snapshot)
        self.state.snapshot.read_all_wishes()
        self._requests = request_views(self.state.snapshot)
        heroes = [hero for hero in self._party.heroes if self.passes(hero.name, hero.player)]
        items: list[HeroPoints | RequestView | Heading] = [it for it in heroes if not it.retired]
        if waiting := [request for request in self._requests if self.passes(request.hero)]:
            items += [Heading("Waiting requests"), *waiting]
        if retired := [hero for hero in heroes if hero.retired]:
            items += [Heading("Out of play"), *retired]
        self.table.set_columns(self._columns())
        self.table.fill(items, lambda item: item.id)

    def _columns(self) -> list[Column]:
        party = self._party
        titles = list(party.figures(party.heroes[0])) if party.heroes else []
        # A narrow table has room for only the last word of "story chips".
        figures = [Column(_short(title), 13, right=True) for title in titles]
        goal = Column(" Next goal", needs=0 if len(titles) <= _FEW_FIGURES else 66)
        return [Column("Hero"), Column("Player", 12, needs=84), *figures, goal]

    def redraw(self) -> None:
        """The cursor follows the hero in view, who may have been changed on another tab."""
        super().redraw()
        chosen = self.table.current
        if isinstance(chosen, HeroPoints) and chosen.id != self.state.hero_id:
            if self.table.find(lambda item: item.id == self.state.hero_id):
                self.show_chosen()
        self.cursor_moved()

    def cursor_moved(self) -> None:
        if chosen := self.table.current:
            self.state.hero_id = chosen.hero_id if isinstance(chosen, RequestView) else chosen.id

    def open_sheet(self) -> None:
        self.app.main.show_tab("Hero")

    def go_to_requests(self) -> None:
        self.table.find(lambda item: isinstance(item, RequestView))
        self.on_lazy_table_moved()

    def heading(self) -> str:
        playing = sum(not hero.retired for hero in self._party.heroes)
        parts = [counted(playing, "hero", "heroes"), self._party.pool]
        if self._requests:
            parts.append(f"{counted(len(self._requests), 'request')} waiting")
        return " · ".join(parts)

    def intro(self) -> Lines:
        way_on = "This is a sample. Press o to begin your own campaign."
        is_sample = self.state.snapshot.cover.sample
        return literals([way_on if is_sample else "", self._party.lagging], Tone.MUTED)

    def when_empty(self) -> str:
        return "No heroes yet. Press n to add one, or I to import a spreadsheet."

    def row(self, item: HeroPoints | RequestView) -> Row:
        if isinstance(item, RequestView):
            return Row([f"{item.request}. {item.hero}: {item.wants}"], Tone.WARNING)
        snapshot = self.state.snapshot
        aim = f"({item.state})" if item.state else next_goal(snapshot, snapshot.heroes[item.id])
        figures = self._party.figures(item).values()
        points = (figure if isinstance(figure, str) else f"{figure:,}" for figure in figures)
        cells = [item.name, item.player, *points, f" {aim}"]
        return Row(cells, Tone.MUTED if item.retired else Tone.PLAIN)

    def detail(self, item: HeroPoints | RequestView, width: int) -> tuple[str, Lines]:
        snapshot = self.state.snapshot
        if isinstance(item, RequestView):
            return request_detail(snapshot, item)
        hero = snapshot.heroes[item.id]
        lines = [literal(f"Played by {item.player}")] if item.player else []
        lines += literals([sentence(item.state)], Tone.MUTED)
        if item.progress:
            lines += [literal(item.progress.text), bar(Fraction(item.progress.share), width)]
        if choices := waiting_choices(snapshot.sheet(hero)):
            lines.append(literal(f"{choices} to choose", Tone.GOOD))
        flags = limits.flags(snapshot.sheet(hero))
        lines += literals((f"! {flag}." for flag in flags), Tone.WARNING)
        lines += section("Earned by arc", self._chart(hero, width))
        plan = plan_view(snapshot, hero)
        if plan.goals:
            goals = [*(goal.want for goal in plan.goals), sentence(plan.outlook)]
            lines += section("Goals", literals(goals))
        about = (f"{snapshot.rules.field_name(key)}: {it}" for key, it in hero.fields.items() if it)
        return item.name, lines + section("About", literals(about))

    def _chart(self, hero: Hero, width: int) -> Lines:
        arcs = latest_earnings(self.state.snapshot, hero, CHARTED_ARCS)
        if not arcs:
            return [literal("Nothing yet. Press a to award.", Tone.MUTED)]
        digits = max(len(f"{arc.earned:,}") for arc in arcs)
        title_width = width // 2
        return [
            fitted(literal(arc.arc), title_width)
            + literal(f" {arc.earned:>{digits},} ")
            + bar(arc.share, width - title_width - digits - 2)
            for arc in arcs
        ]


def _short(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else sentence(title.split()[-1])
