"""A recap of an arc or a hero, in the little Markdown that chat apps share."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import groupby

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.kinds import EntryKind
from tracker.model.story import Arc, Hero
from tracker.model.text import counted, joined, listing, one_line
from tracker.views import story
from tracker.views.audience import TABLE, Audience, player_of
from tracker.views.history import History, Moment, import_actions
from tracker.views.plan import plan_view
from tracker.views.sheet import sheet_view

MOST = 100
"""Events in one recap."""

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# A backslash stops neither a mention nor a bare link. A space of no width does.
_LIVE = re.compile(r"@|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    audience = player_of(hero) if hero else TABLE
    if hero and not arc:
        lines = _of_hero(snapshot, audience, hero)
    else:
        lines = _of_arc(snapshot, audience, arc or snapshot.latest_arc)
    for line in (*lines, "", f"Seal: {plain(snapshot.head.seal)}"):
        yield line + "\n"


def _of_arc(snapshot: Snapshot, audience: Audience, arc: Arc | None) -> Iterator[str]:
    key = arc.id if arc else 0
    still_open = " (this arc is still open)" if arc and not arc.closed else ""
    yield f"# {plain(story.arc_label(snapshot, key))}"
    yield plain(snapshot.cover.title) + still_open
    entries = snapshot.settled(snapshot.standing((EntryKind.ARC, EntryKind.SESSION)))
    notes = {entry.id: audience.redacted(entry).note for entry in entries}
    if notes.get(key):
        yield from ("", f"> {plain(notes[key])}")
    if sessions := snapshot.sessions_in(key):
        yield from ("", "## Game sessions")
    for session in sessions[-MOST:]:
        view = story.session_view(snapshot, session, audience)
        away = f"absent: {listing(view.absent)}" if view.absent else ""
        yield _bullet(view.label, joined("; ", view.date, away), notes.get(session.id, ""))
    yield from _events(snapshot, audience, arc, lambda _: "What happened")
    yield from _standings(snapshot, audience, arc)


def _standings(snapshot: Snapshot, audience: Audience, arc: Arc | None) -> Iterator[str]:
    then = snapshot.at(arc=arc.title) if arc and arc != snapshot.latest_arc else snapshot
    then.read_all_sums()
    if gains := story.gains(snapshot, arc, audience):
        yield from ("", f"## {plain(snapshot.rules.pool_name(snapshot.rules.main_pool))}")
    for gain in gains:
        balance = amounts.points(then.totals(snapshot.heroes[gain.hero]).balance)
        yield f"- **{plain(gain.name)}**: {_figures(gain.earned, gain.spent, balance)}"


def _figures(earned: Decimal, spent: Decimal, balance: Decimal) -> str:
    return f"earned {earned:,}, spent {spent:,}, has {balance:,}"


def _of_hero(snapshot: Snapshot, audience: Audience, hero: Hero) -> Iterator[str]:
    sheet = sheet_view(snapshot, hero)
    played_by = f"played by {sheet.player}" if sheet.player else ""
    yield f"# {plain(sheet.name)}"
    yield plain(joined(", ", snapshot.cover.title, played_by))
    yield ""
    yield f"**{plain(sheet.pool)}**: {_figures(sheet.earned, sheet.spent, sheet.balance)}"
    if sheet.holdings.groups:
        yield from ("", "## Sheet")
    for heading, lines in sheet.holdings.groups.items():
        yield f"- **{plain(heading)}**: {plain(', '.join(line.text for line in lines))}"
    plan = plan_view(snapshot, hero)
    if plan.goals:
        yield from ("", "## Goals")
        yield from (_bullet(f"{goal.want}: {goal.impossible or goal.price}") for goal in plan.goals)
        yield from ("", plain(plan.outlook))
    yield from _events(snapshot, audience, None, lambda it: story.arc_label(snapshot, it.arc))


def _events(
    snapshot: Snapshot, audience: Audience, arc: Arc | None, heading: Callable[[Moment], str]
) -> Iterator[str]:
    history = History(snapshot, MOST, import_actions(snapshot))
    for entry in audience.events(snapshot):
        if arc is None or entry.arc == arc.id:
            history.add(entry)
    if history.left_out:
        earlier = counted(history.left_out, "earlier one")
        yield from ("", f"The latest {MOST} events follow, without {earlier}.")
    for title, moments in groupby(history.moments(), heading):
        yield from ("", f"## {plain(title)}")
        for moment in moments:
            yield _bullet(moment.text, joined("; ", moment.story_date, *moment.marks), moment.note)


def _bullet(text: str, aside: str = "", note: str = "") -> str:
    said = plain(f"{text} ({aside})" if aside else text)
    return f"- {said} — {plain(note)}" if note else f"- {said}"
