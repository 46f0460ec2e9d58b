"""The Story tab: arcs, game sessions and threads, and what was written of each."""

from tracker.model.entries import Filing
from tracker.model.text import joined, listing, one_line
from tracker.tui import actions
from tracker.tui.tabs.table_tab import TableTab
from tracker.tui.text import Lines, Tone, literal, literals, section, spread
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views.gains import awards_under, gains, present_at
from tracker.views.story import ArcStatus, ArcView, SessionView, is_planned, story_view
from tracker.views.threads import ThreadView

Part = ArcView | SessionView | ThreadView

_LISTED = 24
_OPENING = 80
_LONG_ALONE = 5
"""Game sessions after which a thread stands out as forgotten."""


class StoryTab(TableTab):
    NAME = "Story"
    BINDINGS = actions.bindings(NAME)
    SHARE = 52
    COLUMNS = (Column(), Column(width=16, right=True))
    FILTER_HINT = "words in titles, summaries, prep and notes"

    def __init__(self) -> None:
        super().__init__()
        self._newest: int | None = None

    def load(self) -> None:
        story = story_view(self.state.snapshot, search=self.filter_text)
        parts = story.in_order()
        items: list[Part | Heading] = [*parts]
        if story.threads:
            items += [Heading("Threads"), *story.threads]
        self.table.fill(items, lambda part: part.id)
        if not self.filter_text:
            self._follow(parts, [*parts, *story.threads])

    def _follow(self, parts: list[ArcView | SessionView], everything: list[Part]) -> None:
        """The cursor starts at the present, and moves to whatever is added."""
        newest = max((part.id for part in everything), default=0)
        if self._newest is None:
            played = [part.id for part in parts if not is_planned(part)]
            self.table.find(lambda part: [part.id] == played[-1:])
        elif newest > self._newest:
            self.table.find(lambda part: part.id == newest)
        self._newest = newest

    def view_past(self) -> None:
        part = self.chosen
        if isinstance(part, ArcView):
            self.state.view(arc=part.title)
        else:
            self.state.view(session=part.session)
        self.app.main.show_tab("Party")

    def when_empty(self) -> str:
        return "No arcs yet. Press n to start one, or p to plan one."

    def row(self, item: Part) -> Row:
        if isinstance(item, SessionView):
            opening = "" if item.title else one_line(item.summary[:_OPENING])
            label = self.state.snapshot.sessions[item.id].short_label
            return Row([f"  {label} {opening}", item.date])
        if isinstance(item, ThreadView):
            title = f"{item.title} (private)" if item.private else item.title
            return Row([title, item.age], _thread_tone(item))
        if is_planned(item):
            return Row([f"· {item.title}", item.status], Tone.MUTED)
        return Row([item.label, item.status], Tone.STRONG)

    def detail(self, item: Part, width: int) -> tuple[str, Lines]:
        if isinstance(item, ThreadView):
            return item.title, _thread_lines(item)
        lines = _prose(item.summary) or [literal(_invitation(item), Tone.MUTED)]
        lines += section("Prep (only you)", _prose(item.prep))
        lines += section("Notes", literals(item.notes))
        if isinstance(item, SessionView):
            filing = self.state.snapshot.sessions[item.id].filing
            return item.label, lines + self._attendance(item) + self._awards(filing)
        if item.award and item.status != ArcStatus.CLOSED:
            lines += section("Expected award", [literal(f"{item.award:,} each")])
        if not is_planned(item):
            lines += self._gains(item, width) + self._awards(Filing(item.id))
        return item.label, lines

    def _attendance(self, item: SessionView) -> Lines:
        snapshot = self.state.snapshot
        present = (hero.name for hero in present_at(snapshot, snapshot.sessions[item.id]))
        lines = [
            literal(f"Present: {listing(present) or 'no one'}"),
            literal(f"Absent: {listing(item.absent) or 'no one'}"),
        ]
        return section("At the table", lines)

    def _gains(self, arc: ArcView, width: int) -> Lines:
        titles = literal("Earned Spent There", Tone.HEADING)
        lines = [literal(""), spread(literal("Hero", Tone.HEADING), titles, width)]
        snapshot = self.state.snapshot
        end = snapshot.arcs[arc.id].end
        # Those who were in play come first, so that a long list is cut among the others.
        played = {hero.id for hero in snapshot.heroes.values() if hero.played(arc.id, end)}
        heroes = sorted(snapshot.heroes.values(), key=lambda hero: hero.id not in played)
        for gain in gains(snapshot, arc.id, heroes[:_LISTED]):
            there = f"{gain.attended}/{gain.sessions}" if gain.sessions else "–"
            figures = literal(f"{gain.earned:>6,} {gain.spent:>5,} {there:>5}")
            lines.append(spread(literal(gain.name), figures, width))
            if gain.growth:
                lines.append(literal(f"  {listing(gain.growth, most=4)}", Tone.MUTED))
        if more := sum(hero.id in played for hero in heroes[_LISTED:]):
            lines.append(literal(f"and {more} more, who are in the recap (r)", Tone.MUTED))
        return lines

    def _awards(self, filing: Filing) -> Lines:
        lines: Lines = []
        for award in awards_under(self.state.snapshot, filing):
            lines += [literal(award.text), *literals([award.note], Tone.MUTED)]
        return section("Latest awards", lines)


def _prose(text: str) -> Lines:
    if not text:
        return []
    # The Markdown parser is slow to import, and many parts of a story have no text.
    from tracker.tui.prose import prose_lines

    return list(prose_lines(text))


def _invitation(part: ArcView | SessionView) -> str:
    if is_planned(part):
        return "Enter starts it, and e edits its prep."
    return "No summary yet. Press w to write one."


def _thread_tone(thread: ThreadView) -> Tone:
    if not thread.open:
        return Tone.MUTED
    return Tone.WARNING if thread.idle >= _LONG_ALONE else Tone.PLAIN


def _thread_lines(thread: ThreadView) -> Lines:
    lines = literals([listing(thread.heroes)], Tone.ACCENT) + _prose(thread.summary)
    for note in thread.notes:
        lines += section(
            joined(", ", note.when, "only you" if note.private else ""), _prose(note.text)
        )
    if not thread.notes:
        lines.append(literal("No notes yet. Enter adds one.", Tone.MUTED))
    return lines
