"""A campaign as it stood at one moment. Each part is read when it is first asked for."""

from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tracker.model import kinds, story, wishes
from tracker.model.entries import Action, Entry, Filing, amended
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Holdings, Item, item_from, steps_of
from tracker.model.kinds import Bucket
from tracker.model.story import Arc, Cover, Hero, Session
from tracker.model.text import match_key, pick
from tracker.rules.layers import NO_RULES, FaultyRules, Layer, Layers, read_layers, rulebook
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

if TYPE_CHECKING:
    from tracker.store.ledger import Ledger, Sum

RECENT_ARCS = 3


class Totals(NamedTuple):
    earned: int = 0
    spent: int = 0

    @property
    def balance(self) -> int:
        return self.earned - self.spent


class Snapshot:
    def __init__(self, ledger: "Ledger", past: str = "") -> None:
        self.ledger = ledger
        self.past = past
        """For a view of the past, when it is."""
        self._sheets: dict[int, Sheet] = {}
        self._sums: dict[int, list[Sum]] = {}

    @property
    def head(self) -> Action:
        return self.ledger.head

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        return self.ledger.standing(of_kinds, hero)

    def settled(self, entries: Sequence[Entry]) -> list[Entry]:
        """These entries, and those that they amend, as the amendments that stand have left them."""
        ids = {entry.id for entry in entries}
        originals = [entry for entry in entries if entry.amends is None]
        originals += self.ledger.fetch(
            {e.amends for e in entries if e.amends is not None and e.amends not in ids}
        )
        if not originals:
            return []
        originals.sort()
        return amended([*originals, *self.ledger.amendments(originals[0].id, originals[-1].id)])

    def history(self, hero: Hero) -> list[Entry]:
        """All that stands of one hero's, as amended."""
        return [
            entry
            for entry in self.settled(self.ledger.standing((), hero.id))
            if entry.hero == hero.id
        ]

    @cached_property
    def _setting(self) -> list[Entry]:
        return self.standing(("campaign", "rules", "item"))

    @cached_property
    def cover(self) -> Cover:
        return story.fold_cover(entry for entry in self._setting if entry.kind == "campaign")

    @cached_property
    def layers(self) -> Layers | None:
        """None in a save whose rules are damaged. It can still be read, as if it had none."""
        stored = [entry for entry in self._setting if entry.kind == "rules"]
        return layers_of(stored[-1]) if stored else None

    @cached_property
    def campaign_items(self) -> list[Item]:
        return [item_from(entry.facts) for entry in self._setting if entry.kind == "item"]

    @cached_property
    def rules(self) -> Ruleset:
        return Ruleset(rulebook(self.layers or read_layers(NO_RULES)), self.campaign_items)

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return story.fold_heroes(self.standing(kinds.HERO_KINDS))

    @cached_property
    def arcs(self) -> dict[int, Arc]:
        return story.fold_arcs(self.settled(self.standing(kinds.ARC_KINDS)))

    @cached_property
    def sessions(self) -> dict[int, Session]:
        return story.fold_sessions(self.settled(self.standing(kinds.SESSION_KINDS)))

    @cached_property
    def requests(self) -> dict[int, wishes.Request]:
        return wishes.fold_requests(self.settled(self.standing(kinds.REQUEST_KINDS)))

    def goals(self, hero: Hero) -> list[wishes.Goal]:
        return wishes.fold_goals(self.standing(kinds.GOAL_KINDS, hero.id))

    @property
    def latest_arc(self) -> Arc | None:
        return next(reversed(self.arcs.values()), None)

    @property
    def open_arc(self) -> Arc | None:
        return self.latest_arc if self.latest_arc and not self.latest_arc.closed else None

    def sessions_in(self, arc: int) -> list[Session]:
        return self._sessions_by_arc.get(arc, [])

    @cached_property
    def _sessions_by_arc(self) -> dict[int, list[Session]]:
        by_arc: dict[int, list[Session]] = {}
        for session in self.sessions.values():
            by_arc.setdefault(session.arc, []).append(session)
        return by_arc

    def end_of(self, arc: int) -> Filing:
        return Filing(arc, max((session.id for session in self.sessions_in(arc)), default=0))

    @cached_property
    def filing(self) -> Filing:
        """Where a new entry goes."""
        return self.end_of(self.latest_arc.id if self.latest_arc else 0)

    def hero(self, name: str) -> Hero:
        return find_hero(self.heroes.values(), name)

    def hero_name(self, hero: int) -> str:
        return self.heroes[hero].name if hero in self.heroes else self._undone_name(hero, "name")

    def arc_title(self, arc: int) -> str:
        return self.arcs[arc].title if arc in self.arcs else self._undone_name(arc, "title")

    def _undone_name(self, entry: int, key: str) -> str:
        found = self.ledger.fetch([entry]) if type(entry) is int and entry else []
        return str(found[0].facts.get(key, "")) if found else ""

    def arc(self, title: str) -> Arc:
        """By its title, or else by its number."""
        arcs = self.arcs.values()
        numbered = [arc for arc in arcs if str(arc.number) == title.strip()]
        if numbered and not any(match_key(arc.title) == match_key(title) for arc in arcs):
            return numbered[0]
        return pick(title, arcs, lambda arc: [arc.title], "arc")

    def session(self, number: int) -> Session:
        for session in self.sessions.values():
            if session.number == number:
                return session
        raise Refusal(
            "unknown-session",
            f"There is no game session {number}. `tracker session list` shows them.",
        )

    def action(self, number: int) -> Action:
        if found := self.ledger.action(number):
            return found
        raise Refusal(
            "unknown-action", f"There is no action {number}. The latest is {self.head.number}."
        )

    def sums(self, hero: int) -> "list[Sum]":
        if hero not in self._sums:
            self._sums[hero] = self.ledger.sums(hero)
        return self._sums[hero]

    def read_all_sums(self) -> None:
        """One pass for the whole party, in place of one for each hero."""
        self._sums = self._all_sums

    @cached_property
    def _all_sums(self) -> "dict[int, list[Sum]]":
        with ThreadPoolExecutor(1) as beside:
            # SQLite adds up on another core while the rest of what a party's view needs is read.
            rows = beside.submit(self.ledger.sums)
            sums: dict[int, list[Sum]] = {hero: [] for hero in self.heroes}
            _ = self.rules, self.arcs
        for row in rows.result():
            sums.setdefault(row.hero, []).append(row)
        return sums

    def totals(self, hero: Hero, pool: str = "") -> Totals:
        return totals_of(
            row for row in self.sums(hero.id) if row.pool == (pool or self.rules.main_pool)
        )

    def balances(self, hero: int) -> dict[str, int]:
        balances: dict[str, int] = {}
        for row in self.sums(hero):
            balances[row.pool] = balances.get(row.pool, 0) + row.amount
        return balances

    def holding_entries(self, hero: int) -> list[Entry]:
        return amended(self.standing((*kinds.HOLDING_KINDS, "amend"), hero))

    def sheet(self, hero: Hero) -> Sheet:
        """Shared between callers: copy it before changing it."""
        if hero.id not in self._sheets:
            held = Holdings(
                step for entry in self.holding_entries(hero.id) for step in steps_of(entry)
            )
            arc = self.latest_arc.id if self.latest_arc else 0
            self._sheets[hero.id] = Sheet(
                hero, self.rules, held, self.balances(hero.id), arc, self.cover.fields
            )
        return self._sheets[hero.id]

    def earned_by_arc(self, hero: Hero) -> dict[int, int]:
        """Of the main pool, with starting points left out."""
        return self.ledger.sums_by_arc(
            hero.id, self.rules.main_pool, (Bucket.AWARDED, Bucket.CONVERTED)
        )

    def gains_in(self, arc: int) -> dict[int, Totals]:
        """What each hero earned and spent of the main pool in one arc."""
        rows: dict[int, list[Sum]] = {}
        for row in self.ledger.sums_in_arc(
            arc,
            self.heroes,
            self.rules.main_pool,
            (Bucket.STARTING, Bucket.AWARDED, Bucket.CONVERTED, Bucket.SPENT),
        ):
            rows.setdefault(row.hero, []).append(row)
        return {hero: totals_of(sums) for hero, sums in rows.items()}

    def pace(self, hero: Hero) -> Fraction | None:
        """The mean earned over the last three closed arcs that the hero was in."""
        earned = self.earned_by_arc(hero)
        closed = [arc for arc in self.arcs.values() if arc.closed]
        recent = [
            earned.get(arc.id, 0)
            for arc in closed
            if earned.get(arc.id) or hero.played(arc.id, arc.end)
        ]
        return Fraction(sum(recent[-RECENT_ARCS:]), len(recent[-RECENT_ARCS:])) if recent else None

    def at(
        self, arc: str | None = None, session: int | None = None, action: int | None = None
    ) -> "Snapshot":
        from tracker.store.ledger import Ledger

        if sum(moment is not None for moment in (arc, session, action)) > 1:
            raise Misuse("Choose one moment: an arc, a game session or an action.")
        if action is not None:
            return Snapshot(Ledger(self.ledger.save, self.action(action)), f"action {action}")
        if session is not None:
            return Snapshot(
                Ledger(self.ledger.save, self.head, self.session(session).filing),
                f"game session {session}",
            )
        if arc is not None:
            found = self.arc(arc)
            upto = Filing(found.id, story.STILL)
            return Snapshot(
                Ledger(self.ledger.save, self.head, upto), f"arc {found.number}, {found.title}"
            )
        return self


def find_hero(heroes: Iterable[Hero], name: str) -> Hero:
    party = list(heroes)
    return pick(name, party, lambda hero: [hero.name], "hero", "" if party else "Add one first.")


def totals_of(sums: "Iterable[Sum]") -> Totals:
    rows = list(sums)
    return Totals(
        sum(row.amount for row in rows if row.bucket != Bucket.SPENT),
        -sum(r.amount for r in rows if r.bucket == Bucket.SPENT),
    )


def layers_of(entry: Entry) -> Layers | None:
    try:
        layers = tuple(Layer(layer["name"], layer["text"]) for layer in entry.facts["layers"])
        return layers if rulebook(layers).pools else None
    except (FaultyRules, ValueError, KeyError, TypeError, AttributeError):
        return None
