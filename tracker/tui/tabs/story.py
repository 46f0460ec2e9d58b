"""The Story tab: arcs, their game sessions, and what came of each."""

from tracker.model.entries import Filing
from tracker.model.text import listing
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, Row
from tracker.views.gains import awards_under, gains, present_at
from tracker.views.story import ArcStatus, ArcView, SessionView, story_view


class StoryTab(TableTab):
    NAME = "Story"
    BINDINGS = actions.bindings(NAME)
    SHARE = 58
    COLUMNS = (Column("Arcs and game sessions"), Column("", 4), Column("Date", 10))

    def load(self) -> None:
        known = len(self.table.items)
        parts = story_view(self.state.snapshot, search=self.filter_text).in_order()
        played = [part for part in parts if not _is_planned(part)]
        self.table.fill(played, lambda part: part.id)
        if len(played) > known:
            self.table.go_to(len(played))

    def view_past(self) -> None:
        part = self.chosen
        if isinstance(part, ArcView):
            self.state.view(arc=part.title)
        else:
            self.state.view(session=part.session)
        self.app.main.show_tab("Party")

    def when_empty(self) -> str:
        return "No arcs yet. Press n to start one."

    def row(self, item: ArcView | SessionView) -> Row:
        if isinstance(item, ArcView):
            return Row([item.label, "open" if item.open else "", item.date], Tone.STRONG)
        return Row([f"  {item.label}", "", item.date])

    def detail(self, item: ArcView | SessionView, width: int) -> tuple[str, Lines]:
        if isinstance(item, ArcView):
            return item.label, self._gains(item, width) + self._awards(Filing(item.id))
        session = self.state.snapshot.sessions[item.id]
        present = (hero.name for hero in present_at(self.state.snapshot, session))
        lines = [
            literal(f"Present: {listing(present) or 'no one'}"),
            literal(f"Absent: {listing(item.absent) or 'no one'}"),
        ]
        return item.label, lines + self._awards(session.filing)

    def _gains(self, arc: ArcView, width: int) -> Lines:
        titles = literal("Earned Spent There", Tone.HEADING)
        lines = [spread(literal("Hero", Tone.HEADING), titles, width)]
        for gain in gains(self.state.snapshot, arc.id):
            there = f"{gain.attended}/{gain.sessions}" if gain.sessions else "–"
            figures = literal(f"{gain.earned:>6,} {gain.spent:>5,} {there:>5}")
            lines.append(spread(literal(gain.name), figures, width))
        return lines

    def _awards(self, filing: Filing) -> Lines:
        lines: Lines = []
        for award in awards_under(self.state.snapshot, filing):
            lines += [literal(award.text), *literals([award.note], Tone.MUTED)]
        return section("Latest awards", lines)


def _is_planned(part: ArcView | SessionView) -> bool:
    return isinstance(part, ArcView) and part.status == ArcStatus.PLANNED
