"""The Story tab: arcs, their game sessions, and what came of each."""

from itertools import groupby

from tracker.campaign import story
from tracker.campaign.books import Books
from tracker.campaign.summaries import summary
from tracker.model import amounts
from tracker.model.entries import Filing
from tracker.model.story import Arc, Session
from tracker.model.text import listing
from tracker.tui.desk import Tab
from tracker.tui.ink import Lines, say, says, section, spread
from tracker.tui.listing import Column, Row

SHARES = 120
"""The most shares of awards that are described. The Ledger tab has them all."""


class StoryTab(Tab):
    name = "Story"
    share = 0.58
    columns = (Column("Arcs and game sessions"), Column("", 4), Column("Date", 10))

    def load(self) -> None:
        books, known = self.desk.books, len(self.list.items)
        # Ids run in the order of events, which puts each game session under its arc.
        parts: dict[int, Arc | Session] = {**books.arcs, **books.sessions}
        self.list.fill([part for _, part in sorted(parts.items()) if self.passes(_name(part))], lambda part: part.id)
        if len(self.list.items) > known:
            self.list.press("end")

    def empty(self) -> str:
        return "No arcs yet. Press n to start one."

    def row(self, item: Arc | Session) -> Row:
        if isinstance(item, Arc):
            return Row([_name(item), "" if item.closed else "open", item.date], "heading")
        return Row([f"  {item.label}", "", item.date])

    def detail(self, item: Arc | Session, width: int) -> tuple[str, Lines]:
        books = self.desk.books
        if isinstance(item, Arc):
            return _name(item), _gains(books, item, width) + _awards(books, Filing(item.id))
        there = [hero.name for hero in books.heroes.values() if story.attended(books, hero, [item])]
        lines = says(
            [
                f"Present: {listing(there) or 'no one'}",
                f"Absent: {listing(map(books.hero_name, item.absent)) or 'no one'}",
            ]
        )
        return item.label, lines + _awards(books, item.filing)


def _name(part: Arc | Session) -> str:
    return f"Arc {part.number}: {part.title}" if isinstance(part, Arc) else part.label


def _gains(books: Books, arc: Arc, width: int) -> Lines:
    gains, sessions = books.gains_in(arc.id), books.sessions_in(arc.id)
    lines = [spread(say("Hero", "heading"), say("Earned Spent There", "heading"), width)]
    for hero in books.heroes.values():
        if hero.id in gains or hero.played(arc.id, arc.end):
            earned, spent = map(amounts.shown, gains.get(hero.id, (0, 0)))
            there = f"{story.attended(books, hero, sessions)}/{len(sessions)}" if sessions else "–"
            lines.append(spread(say(hero.name), say(f"{earned:>6} {spent:>5} {there:>5}"), width))
    return lines


def _awards(books: Books, filing: Filing) -> Lines:
    awards = books.settled(books.ledger.awards_filed(books.heroes, books.rules.book.pools, filing, SHARES))
    lines = Lines()
    for _, run in groupby(awards, lambda entry: entry.action):
        shares = list(run)
        lines += [say(summary(books, shares)), *says([shares[0].note] if shares[0].note else [], "faint")]
    return section("Awards" if len(awards) < SHARES else "The latest shares (enter shows all)", lines)
