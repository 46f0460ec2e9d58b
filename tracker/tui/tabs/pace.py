"""The Pace tab: who is behind, why, and where everyone will be some arcs from now."""

from tracker.model import bounds
from tracker.model.text import counted, sentence
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, Row
from tracker.views.charts import TODAY, sparklines
from tracker.views.pace import ARCS_AHEAD, HeroPace, pace_view


class PaceTab(TableTab):
    NAME = "Pace"
    BINDINGS = actions.bindings(NAME)
    SHARE = 72
    COLUMNS = ()

    def __init__(self) -> None:
        super().__init__()
        self._arcs = ARCS_AHEAD

    def basis(self) -> object:
        return super().basis(), self._arcs

    def load(self) -> None:
        pace = pace_view(self.state.snapshot, self._arcs)
        self._pace = pace
        self._charts = dict(zip((hero.id for hero in pace.heroes), sparklines(pace), strict=True))
        self.table.set_columns(
            [
                Column("Hero"),
                Column("Earned", 13, right=True),
                Column("An arc", 10, right=True, needs=66),
                Column("There", 11, right=True, needs=76),
                Column(f"In {pace.arcs}", 20, right=True),
                Column(f"Past{TODAY}to come", 30),
                Column("Behind", needs=86),
            ]
        )
        self.table.fill([it for it in pace.heroes if self.passes(it.name)], lambda hero: hero.id)

    def look_further(self) -> None:
        self._arcs = min(self._arcs + 1, bounds.ARCS_AHEAD)
        self.redraw()

    def look_nearer(self) -> None:
        self._arcs = max(self._arcs - 1, 1)
        self.redraw()

    def heading(self) -> str:
        return f"{sentence(self._pace.pool)} earned, and in {counted(self._arcs, 'arc')}"

    def intro(self) -> Lines:
        return literals([self._pace.caveat], Tone.MUTED)

    def when_empty(self) -> str:
        return "No hero is in play."

    def row(self, item: HeroPace) -> Row:
        cells = [
            item.name,
            f"{item.earned:,}",
            item.per_arc_text,
            f"{item.attended}/{item.sessions}",
            item.forecast_text,
            self._charts[item.id],
            f"{item.behind:,}: {item.why}" if item.behind else "",
        ]
        return Row(cells)

    def detail(self, item: HeroPace, width: int) -> tuple[str, Lines]:
        lines = [literal("No one has earned more.", Tone.GOOD)]
        if item.behind:
            lines = [literal(f"{item.behind:,} behind: {item.why}.", Tone.WARNING)]
        lines.append(literal(f"At {item.attended} of {counted(item.sessions, 'session')}."))
        lines.append(literal(f"{item.per_arc_text} an arc, of late."))
        played = len(item.chart) - self._arcs
        ahead = zip(self._pace.chart_arcs[played:], item.chart[played:], strict=True)
        forecast = [spread(literal(f"Arc {arc}"), literal(f"{it:,}"), width) for arc, it in ahead]
        return item.name, lines + section("Forecast", forecast)
