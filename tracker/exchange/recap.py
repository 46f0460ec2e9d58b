"""A recap of an arc or a hero, in the little Markdown that chat apps share: headings, bold and lists."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from tracker.campaign import plans
from tracker.campaign.snapshot import Snapshot, Totals
from tracker.exchange.history import Audience, Chronicle, Moment
from tracker.model import amounts
from tracker.model.story import Arc, Hero
from tracker.model.text import counted, listing, one_line
from tracker.rules import notation

MOST = 100
"""Events in one recap."""

_MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|^[-+=]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
# A backslash stops neither a mention nor a bare link. A space of no width does.
_LIVE = re.compile(r"@|:(?=//)|\bwww(?=\.)", re.IGNORECASE)


def plain(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def written(snapshot: Snapshot, hero: Hero | None, arc: Arc | None) -> Iterator[str]:
    audience = Audience(snapshot, hero)
    arc = arc or (None if hero else snapshot.latest_arc)
    lines = _of_hero(audience, hero) if hero and not arc else _of_arc(audience, arc)
    for line in (*lines, "", f"Seal: {plain(snapshot.head.seal)}"):
        yield line + "\n"


def _of_arc(audience: Audience, arc: Arc | None) -> Iterator[str]:
    snapshot, key = audience.snapshot, arc.id if arc else 0
    yield f"# {plain(audience.arc_label(key))}"
    yield plain(snapshot.cover.title) + (
        " (this arc is still open)" if arc and not arc.closed else ""
    )
    said = _story_notes(audience)
    if said.get(key):
        yield from ("", f"> {plain(said[key])}")
    if sessions := snapshot.sessions_in(key):
        yield from ("", "## Game sessions")
    for session in sessions[-MOST:]:
        absent = [hero for hero in session.absent if not audience.hero or hero == audience.hero.id]
        away = f"absent: {listing(map(snapshot.hero_name, absent))}" if absent else ""
        details = "; ".join(filter(None, (str(session.date), away)))
        yield _bullet(
            audience.session_label(session.id) + (f" ({details})" if details else ""),
            said.get(session.id),
        )
    yield from _events(audience, arc, lambda _: "What happened")
    yield from _standings(audience, arc)


def _story_notes(audience: Audience) -> dict[int, str]:
    entries = audience.snapshot.settled(audience.snapshot.standing(("arc", "session")))
    return {entry.id: audience.note(entry) for entry in entries}


def _standings(audience: Audience, arc: Arc | None) -> Iterator[str]:
    snapshot = audience.snapshot
    gains = snapshot.gains_in(arc.id if arc else 0)
    then = snapshot.at(arc=arc.title) if arc and arc != snapshot.latest_arc else snapshot
    then.read_all_sums()
    present = (
        hero
        for hero in snapshot.heroes.values()
        if hero.id in gains or not arc or hero.played(arc.id, arc.end)
    )
    if heroes := [audience.hero] if audience.hero else list(present):
        yield from ("", f"## {plain(snapshot.rules.pool_name(snapshot.rules.main_pool))}")
    for hero in heroes:
        yield f"- **{plain(hero.name)}**: {_figures(gains.get(hero.id, Totals()), then.totals(hero).balance)}"


def _figures(totals: Totals, balance: int) -> str:
    return f"earned {amounts.shown(totals.earned)}, spent {amounts.shown(totals.spent)}, has {amounts.shown(balance)}"


def _of_hero(audience: Audience, hero: Hero) -> Iterator[str]:
    snapshot, sheet = audience.snapshot, audience.snapshot.sheet(hero)
    totals, rules = snapshot.totals(hero), snapshot.rules
    yield f"# {plain(hero.name)}"
    yield plain(snapshot.cover.title + (f", played by {hero.player}" if hero.player else ""))
    yield from (
        "",
        f"**{plain(rules.pool_name(rules.main_pool))}**: {_figures(totals, totals.balance)}",
    )
    if groups := notation.held_groups(sheet):
        yield from ("", "## Sheet")
    for heading, items in groups.items():
        parts = (
            (item.name, notation.held_level(sheet, item), notation.held_children(sheet, item))
            for item in items
        )
        held = (
            f"{name} {level}".strip() + (f" ({children})" if children else "")
            for name, level, children in parts
        )
        yield f"- **{plain(heading)}**: {plain(', '.join(held))}"
    if (plan := plans.plan_of(snapshot, hero)).goals:
        yield from ("", "## Goals")
        for goal in plan.goals:
            yield _bullet(
                f"{goal.text}: {goal.impossible or notation.costs_text(rules, goal.costs)}"
            )
        yield from ("", plain(plans.outlook(plan)))
    yield from _events(audience, None, lambda moment: audience.arc_label(moment.arc))


def _events(audience: Audience, arc: Arc | None, heading: Callable[[Moment], str]) -> Iterator[str]:
    chronicle = Chronicle(audience, MOST)
    for entry in audience.entries():
        if arc is None or entry.arc == arc.id:
            chronicle.add(entry)
    if chronicle.left_out:
        yield from (
            "",
            f"The latest {MOST} events follow, without {counted(chronicle.left_out, 'earlier one')}.",
        )
    for title, moments in groupby(chronicle.moments(), heading):
        yield from ("", f"## {plain(title)}")
        for moment in moments:
            asides = "; ".join(filter(None, (moment.story_date, *moment.marks)))
            yield _bullet(moment.text + (f" ({asides})" if asides else ""), moment.note)


def _bullet(text: str, note: str | None = None) -> str:
    return f"- {plain(text)}" + (f" — {plain(note)}" if note else "")
