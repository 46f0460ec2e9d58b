"""A recap of an arc or a hero, and the whole chronicle, in the Markdown that chat apps share."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.markdown import plain, prose
from tracker.model import amounts
from tracker.model.arcs import Arc
from tracker.model.entries import Entry
from tracker.model.heroes import Hero
from tracker.model.text import counted, joined, listing
from tracker.views.audience import TABLE, Audience, player_of
from tracker.views.gains import Gain, gains, growth_in
from tracker.views.history import History, Moment, import_actions
from tracker.views.plan import plan_view
from tracker.views.sheet import sheet_view
from tracker.views.story import SessionView, arc_label, story_view
from tracker.views.threads import ThreadView

MOST = 100
"""Events in one recap."""


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    writer = _Writer(snapshot, hero)
    if hero and not arc:
        return writer.sealed(writer.of_hero(hero))
    arc = arc or snapshot.latest_arc
    return writer.sealed(writer.of_arc(arc.id if arc else 0))


def chronicle(snapshot: Snapshot, hero: Hero | None) -> Iterator[str]:
    writer = _Writer(snapshot, hero)
    return writer.sealed(writer.whole_story())


class _Writer:
    """Each part yields paragraphs, and nothing where it has nothing to tell."""

    def __init__(self, snapshot: Snapshot, hero: Hero | None) -> None:
        self.snapshot = snapshot
        self.audience: Audience = player_of(hero) if hero else TABLE
        story = story_view(snapshot, self.audience)
        self.arcs = {arc.id: arc for arc in story.arcs}
        self.threads = story.threads
        self.sessions: dict[int, list[SessionView]] = {}
        for session in story.sessions:
            self.sessions.setdefault(session.arc_id, []).append(session)

    def sealed(self, paragraphs: Iterable[str]) -> Iterator[str]:
        for paragraph in paragraphs:
            yield f"{paragraph}\n\n"
        yield f"Seal: {plain(self.snapshot.head.seal)}\n"

    def of_arc(self, arc: int) -> Iterator[str]:
        """What happened, then who grew and how, and the bookkeeping last."""
        still_open = " (this arc is still open)" if arc and self.arcs[arc].open else ""
        title = plain(self.snapshot.cover.title)
        yield f"# {plain(arc_label(self.snapshot, arc))}\n{title}{still_open}"
        yield from self._happenings(arc, "##", MOST)
        yield from _section("## Threads", self._thread_news(arc))
        gained = gains(self.snapshot, arc, self.audience.heroes(self.snapshot))
        yield from _section("## Who grew", self._growth({it.hero: it.growth for it in gained}))
        yield from self._events(self.audience.events(self.snapshot, arc), lambda _: "The books")
        yield from self._standings(arc, gained)

    def whole_story(self) -> Iterator[str]:
        yield f"# {plain(self.snapshot.cover.title)}"
        heroes = self.audience.heroes(self.snapshot)
        yield from map(_credit, heroes)
        for arc in ([0] if 0 in self.sessions else []) + list(self.arcs):
            yield f"## {plain(arc_label(self.snapshot, arc))}"
            yield from self._happenings(arc, "###")
            grown = growth_in(self.snapshot, arc, [hero.id for hero in heroes])
            yield from _section("### Who grew", self._growth(grown))
        if self.threads:
            yield "## Threads"
        for thread in self.threads:
            yield from _whole_thread(thread)

    def _happenings(self, arc: int, heading: str, most: int = 0) -> Iterator[str]:
        if view := self.arcs.get(arc):
            yield from _written_up(view.summary, view.notes)
        sessions = self.sessions.get(arc, [])
        if most and len(sessions) > most:
            yield f"The latest {most} of its {len(sessions):,} game sessions follow."
        for session in sessions[-most:]:
            away = f"absent: {listing(session.absent)}" if session.absent else ""
            title = f"{heading} {plain(session.label)}"
            yield joined("\n", title, plain(joined("; ", session.date, away)))
            yield from _written_up(session.summary, session.notes)

    def _growth(self, grown: dict[int, list[str]]) -> Iterator[str]:
        for hero, changes in grown.items():
            if changes:
                yield f"- **{plain(self.snapshot.hero_name(hero))}**: {plain(', '.join(changes))}"

    def _thread_news(self, arc: int) -> Iterator[str]:
        for thread in self.threads:
            news = [note.text for note in thread.notes if note.arc_id == arc]
            if thread.arc_id == arc:
                news.insert(0, thread.summary or "Begun.")
            if thread.closed_in == arc:
                news.append("Closed.")
            if news:
                yield f"- **{plain(thread.title)}**: {plain(' '.join(news))}"

    def _standings(self, arc: int, gained: list[Gain]) -> Iterator[str]:
        snapshot = self.snapshot
        then = snapshot.at(arc=self.arcs[arc].title) if arc else snapshot
        then.read_all_sums()
        lines = []
        for gain in gained:
            balance = amounts.points(then.totals(snapshot.heroes[gain.hero]).balance)
            lines.append(f"- **{plain(gain.name)}**: {_figures(gain.earned, gain.spent, balance)}")
        yield from _section(
            f"## {plain(snapshot.rules.pool_name(snapshot.rules.main_pool))}", lines
        )

    def of_hero(self, hero: Hero) -> Iterator[str]:
        snapshot = self.snapshot
        sheet = sheet_view(snapshot, hero)
        played_by = f"played by {sheet.player}" if sheet.player else ""
        yield f"# {plain(sheet.name)}\n{plain(joined(', ', snapshot.cover.title, played_by))}"
        yield f"**{plain(sheet.pool)}**: {_figures(sheet.earned, sheet.spent, sheet.balance)}"
        held = (
            f"- **{plain(heading)}**: {plain(', '.join(line.text for line in lines))}"
            for heading, lines in sheet.holdings.groups.items()
        )
        yield from _section("## Sheet", held)
        plan = plan_view(snapshot, hero, self.audience)
        if plan.goals:
            goals = (_bullet(f"{it.want}: {it.impossible or it.price}") for it in plan.goals)
            yield from _section("## Goals", goals)
            yield plain(plan.outlook)
        events = self.audience.events(snapshot)
        yield from self._events(events, lambda moment: arc_label(snapshot, moment.arc))

    def _events(self, events: Iterable[Entry], heading: Callable[[Moment], str]) -> Iterator[str]:
        history = History(self.snapshot, MOST, import_actions(self.snapshot))
        for entry in events:
            history.add(entry)
        if history.left_out:
            earlier = counted(history.left_out, "earlier one")
            yield f"The latest {MOST} events follow, without {earlier}."
        for title, moments in groupby(history.moments(), heading):
            lines = (
                _bullet(moment.text, joined("; ", moment.story_date, *moment.marks), moment.note)
                for moment in moments
            )
            yield from _section(f"## {plain(title)}", lines)


def _section(heading: str, lines: Iterable[str]) -> Iterator[str]:
    if body := "\n".join(lines):
        yield f"{heading}\n{body}"


def _written_up(summary: str, notes: list[str]) -> Iterator[str]:
    if summary:
        yield prose(summary)
    yield from (f"> {plain(note)}" for note in notes)


def _credit(hero: Hero) -> str:
    played_by = f", played by {plain(hero.player)}" if hero.player else ""
    return f"**{plain(hero.name)}**{played_by}"


def _whole_thread(thread: ThreadView) -> Iterator[str]:
    title = f"### {plain(thread.title)}" + ("" if thread.open else " (closed)")
    yield joined("\n", title, plain(listing(thread.heroes)))
    yield from _written_up(thread.summary, [])
    for note in thread.notes:
        yield f"**{plain(note.when)}**: {prose(note.text)}"


def _figures(earned: Decimal, spent: Decimal, balance: Decimal) -> str:
    return f"earned {earned:,}, spent {spent:,}, has {balance:,}"


def _bullet(text: str, aside: str = "", note: str = "") -> str:
    said = plain(f"{text} ({aside})" if aside else text)
    return f"- {said} — {plain(note)}" if note else f"- {said}"
