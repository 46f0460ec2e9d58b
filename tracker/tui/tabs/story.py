"""The Story tab: arcs, their game sessions, and what came of each."""

from itertools import groupby

from tracker.campaign import occasions
from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import summary
from tracker.model import amounts
from tracker.model.arcs import Arc, Session
from tracker.model.entries import Filing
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
        snapshot, known = self.desk.snapshot, len(self.list.items)
        # Ids run in the order of events, which puts each game session under its arc.
        parts: dict[int, Arc | Session] = {**snapshot.arcs, **snapshot.sessions}
        self.list.fill(
            [part for _, part in sorted(parts.items()) if self.passes(_name(part))],
            lambda part: part.id,
        )
        if len(self.list.items) > known:
            self.list.press("end")

    def empty(self) -> str:
        return "No arcs yet. Press n to start one."

    def row(self, item: Arc | Session) -> Row:
        if isinstance(item, Arc):
            return Row([_name(item), "" if item.closed else "open", item.date], "heading")
        return Row([f"  {item.label}", "", item.date])

    def detail(self, item: Arc | Session, width: int) -> tuple[str, Lines]:
        snapshot = self.desk.snapshot
        if isinstance(item, Arc):
            return _name(item), _gains(snapshot, item, width) + _awards(snapshot, Filing(item.id))
        there = [
            hero.name
            for hero in snapshot.heroes.values()
            if occasions.attended(snapshot, hero, [item])
        ]
        lines = says(
            [
                f"Present: {listing(there) or 'no one'}",
                f"Absent: {listing(map(snapshot.hero_name, item.absent)) or 'no one'}",
            ]
        )
        return item.label, lines + _awards(snapshot, item.filing)


def _name(part: Arc | Session) -> str:
    return f"Arc {part.number}: {part.title}" if isinstance(part, Arc) else part.label


def _gains(snapshot: Snapshot, arc: Arc, width: int) -> Lines:
    gains, sessions = snapshot.gains_in(arc.id), snapshot.sessions_in(arc.id)
    lines = [spread(say("Hero", "heading"), say("Earned Spent There", "heading"), width)]
    for hero in snapshot.heroes.values():
        if hero.id in gains or hero.played(arc.id, arc.end):
            earned, spent = map(amounts.shown, gains.get(hero.id, (0, 0)))
            there = (
                f"{occasions.attended(snapshot, hero, sessions)}/{len(sessions)}"
                if sessions
                else "–"
            )
            lines.append(spread(say(hero.name), say(f"{earned:>6} {spent:>5} {there:>5}"), width))
    return lines


def _awards(snapshot: Snapshot, filing: Filing) -> Lines:
    awards = snapshot.settled(
        snapshot.ledger.awards_filed(snapshot.heroes, snapshot.rules.book.pools, filing, SHARES)
    )
    lines = Lines()
    for _, run in groupby(awards, lambda entry: entry.action):
        shares = list(run)
        lines += [
            say(summary(snapshot, shares)),
            *says([shares[0].note] if shares[0].note else [], "faint"),
        ]
    return section(
        "Awards" if len(awards) < SHARES else "The latest shares (enter shows all)", lines
    )
