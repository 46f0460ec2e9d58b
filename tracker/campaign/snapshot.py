"""A campaign as it stood at one moment. Each part is read when it is first asked for."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from tracker.model import kinds, payloads, story, wishes
from tracker.model.arcs import Arc, Arcs, PlannedArc, Session, fold_arcs, fold_sessions
from tracker.model.entries import STILL, Action, Entry, Filing, amended
from tracker.model.errors import Refusal
from tracker.model.holdings import CatalogueChange, Holdings, change_from, steps_of
from tracker.model.kinds import Bucket, EntryKind, Verdict
from tracker.model.story import Cover, Hero
from tracker.model.text import match_key, pick
from tracker.model.threads import Thread, fold_threads
from tracker.rules.layers import NO_RULES, FaultyRules, Layer, Layers, read_layers, rulebook
from tracker.rules.quote import fulfilled
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.store.ledger import Ledger, Sum

RECENT_ARCS = 3


class Place(NamedTuple):
    """A filing's place in the story. Places sort in story order."""

    arc: int
    session: int


class Totals(NamedTuple):
    earned: int = 0
    spent: int = 0

    @property
    def balance(self) -> int:
        return self.earned - self.spent


class Snapshot:
    def __init__(self, ledger: Ledger, past: str = "") -> None:
        self.ledger = ledger
        self.past = past
        """For a view of the past, when it is."""
        self._sheets: dict[int, Sheet] = {}
        self._sums: dict[int, list[Sum]] = {}
        self._earnings: dict[int, dict[int, int]] = {}

    @property
    def head(self) -> Action:
        return self.ledger.head

    # Entries

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        return self.ledger.standing(of_kinds, hero)

    def settled(self, entries: Sequence[Entry]) -> list[Entry]:
        """These entries, and those that they amend, as the amendments that stand have left them."""
        originals = {entry.id: entry for entry in entries if entry.amends is None}
        targets = {entry.amends for entry in entries if entry.amends is not None}
        found = sorted([*originals.values(), *self.ledger.fetch(targets - originals.keys())])
        if not found:
            return []
        return amended([*found, *self.ledger.amendments(found[0].id, found[-1].id)])

    def history(self, hero: Hero) -> list[Entry]:
        """All that stands of one hero's, as amended and in story order."""
        entries = self.settled(self.ledger.standing((), hero.id))
        own = (entry for entry in entries if entry.hero == hero.id)
        return sorted(own, key=lambda entry: self.place(entry.filing))

    def whole_history(self, arc: int | None = None) -> Iterator[Entry]:
        """Every hero's entries that stand, as amended and in story order; or those of one arc."""
        corrected = self.settled(self.ledger.amendments(1, self.head.last))
        as_amended = {entry.id: entry for entry in corrected}
        filed = self.ledger.ids_by_filing(arc)
        for filing, ids in filed.items():
            filed[filing] = [key for key in ids if key not in as_amended]
        for entry in corrected:
            if entry.hero and arc in (None, entry.arc):
                filed.setdefault(entry.filing, []).append(entry.id)
        order = (key for filing in sorted(filed, key=self.place) for key in sorted(filed[filing]))
        for entry in self.ledger.standing_in_order(order):
            if entry.amends is None:
                yield as_amended.get(entry.id, entry)

    def filed_under(self, of_kinds: Collection[str], arc: int) -> list[Entry]:
        """What stands under an arc, as amended."""
        found = self.settled(self.ledger.standing((*of_kinds, EntryKind.AMEND), arc=arc))
        return [entry for entry in found if entry.arc == arc and entry.kind in of_kinds]

    def action(self, number: int) -> Action:
        if found := self.ledger.action(number):
            return found
        raise Refusal(
            "unknown-action", f"There is no action {number}. The latest is {self.head.number}."
        )

    # The campaign and its rules

    @cached_property
    def _setting(self) -> list[Entry]:
        return self.standing(kinds.SETTING_KINDS)

    @cached_property
    def cover(self) -> Cover:
        return story.fold_cover(of_kind(self._setting, EntryKind.CAMPAIGN))

    @cached_property
    def layers(self) -> Layers | None:
        """None in a save whose rules are damaged. It can still be read, as if it had none."""
        stored = of_kind(self._setting, EntryKind.RULES)
        return layers_of(stored[-1]) if stored else None

    @cached_property
    def item_entries(self) -> list[Entry]:
        return of_kind(self._setting, EntryKind.ITEM)

    @cached_property
    def campaign_items(self) -> list[CatalogueChange]:
        return items_of(self.item_entries)

    @cached_property
    def rules(self) -> Ruleset:
        return Ruleset(rulebook(self.layers or read_layers(NO_RULES)), self.campaign_items)

    # The story

    @cached_property
    def story_entries(self) -> list[Entry]:
        """Those of the arcs and the game sessions, as amended."""
        return self.settled(self.standing((*kinds.ARC_KINDS, *kinds.SESSION_KINDS)))

    @cached_property
    def _arcs(self) -> Arcs:
        return fold_arcs(self.story_entries)

    @cached_property
    def arcs(self) -> dict[int, Arc]:
        """Those that have begun, in story order."""
        return self._arcs.begun

    @cached_property
    def planned_arcs(self) -> dict[int, PlannedArc]:
        return self._arcs.planned

    @property
    def all_arcs(self) -> list[Arc | PlannedArc]:
        return [*self.arcs.values(), *self.planned_arcs.values()]

    @cached_property
    def sessions(self) -> dict[int, Session]:
        """In story order."""
        return fold_sessions(self.story_entries, self.arcs)

    @cached_property
    def threads(self) -> dict[int, Thread]:
        return fold_threads(self.settled(self.standing(kinds.THREAD_KINDS)))

    def place(self, filing: Filing) -> Place:
        """What is filed under an arc and no game session comes before its first."""
        arc = self.arcs.get(filing.arc)
        session = self.sessions.get(filing.session)
        return Place(arc=arc.number if arc else 0, session=session.number if session else -1)

    @cached_property
    def open_arc(self) -> Arc | None:
        return next((arc for arc in self.arcs.values() if not arc.closed), None)

    @property
    def latest_arc(self) -> Arc | None:
        """The open arc, or else the last in the story."""
        return self.open_arc or next(reversed(self.arcs.values()), None)

    @property
    def coming_arcs(self) -> list[Arc | PlannedArc]:
        """The open arc, and each planned arc after it."""
        return [arc for arc in (self.open_arc, *self.planned_arcs.values()) if arc]

    @property
    def expected_awards(self) -> list[int | None]:
        return [arc.award for arc in self.coming_arcs]

    def sessions_in(self, arc: int) -> list[Session]:
        return self._sessions_by_arc.get(arc, [])

    @cached_property
    def _sessions_by_arc(self) -> dict[int, list[Session]]:
        by_arc: dict[int, list[Session]] = {}
        for session in self.sessions.values():
            by_arc.setdefault(session.arc, []).append(session)
        return by_arc

    @cached_property
    def session_ends(self) -> dict[int, int]:
        """For each game session, the entry that ended it: the next, or the close of its arc."""
        ends: dict[int, int] = {}
        for arc, sessions in self._sessions_by_arc.items():
            close = self.arcs[arc].end if arc in self.arcs else min(self.arcs, default=STILL)
            ids = sorted(session.id for session in sessions)
            for own, following in pairwise([*ids, close]):
                # One that was added after its arc closed has no end yet.
                ends[own] = following if following > own else STILL
        return ends

    def end_of(self, arc: int) -> Filing:
        sessions = self.sessions_in(arc)
        return Filing(arc, sessions[-1].id if sessions else 0)

    @cached_property
    def filing(self) -> Filing:
        """Where a new entry goes."""
        return self.end_of(self.latest_arc.id if self.latest_arc else 0)

    def any_arc(self, title: str) -> Arc | PlannedArc:
        """By its title, or else by its number."""
        arcs = self.all_arcs
        if not any(match_key(arc.title) == match_key(title) for arc in arcs):
            for number, arc in enumerate(arcs, 1):
                if str(number) == title.strip():
                    return arc
        return pick(title, arcs, lambda arc: [arc.title], "arc")

    def arc(self, title: str) -> Arc:
        found = self.any_arc(title)
        if isinstance(found, PlannedArc):
            raise Refusal("only-planned", f"{found.title} is only planned. Start it first.")
        return found

    def planned_arc(self, title: str) -> PlannedArc | None:
        plans = self.planned_arcs.values()
        return next((arc for arc in plans if match_key(arc.title) == match_key(title)), None)

    def arc_title(self, arc: int) -> str:
        if found := self.arcs.get(arc) or self.planned_arcs.get(arc):
            return found.title
        gone = self._facts_of(arc)
        return gone.title if isinstance(gone, payloads.NewArc | payloads.ArcPlan) else ""

    def thread(self, title: str) -> Thread:
        return pick(title, self.threads.values(), lambda thread: [thread.title], "thread")

    def thread_title(self, thread: int) -> str:
        if thread in self.threads:
            return self.threads[thread].title
        gone = self._facts_of(thread)
        return gone.title if isinstance(gone, payloads.NewThread) else ""

    def session(self, number: int) -> Session:
        for session in self.sessions.values():
            if session.number == number:
                return session
        numbers = [session.number for session in self.sessions.values()]
        latest = f"The latest is {max(numbers)}." if numbers else "There are none yet."
        raise Refusal("unknown-session", f"There is no game session {number}. {latest}")

    # Heroes

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return story.fold_heroes(self.standing(kinds.HERO_KINDS))

    def hero(self, name: str) -> Hero:
        return find_hero(self.heroes.values(), name)

    def hero_name(self, hero: int) -> str:
        if hero in self.heroes:
            return self.heroes[hero].name
        undone = self._facts_of(hero)
        return undone.name if isinstance(undone, payloads.NewHero) else ""

    def _facts_of(self, entry: int) -> payloads.Payload | None:
        # A damaged save may hold anything where an id should be.
        found = self.ledger.fetch([entry]) if type(entry) is int and entry else []
        return found[0].facts if found else None

    def holding_entries(self, hero: int) -> list[Entry]:
        return amended(self.standing((*kinds.HOLDING_KINDS, EntryKind.AMEND), hero))

    def sheet(self, hero: Hero) -> Sheet:
        """Shared between callers: copy it before changing it."""
        if hero.id not in self._sheets:
            self._sheets[hero.id] = self._sheet_from(hero, self.holding_entries(hero.id))
        return self._sheets[hero.id]

    def read_all_sheets(self) -> None:
        """One pass for the whole party, in place of one for each hero."""
        if self._sheets.keys() >= self.heroes.keys():
            return
        self.read_all_sums()
        entries: dict[int, list[Entry]] = {hero: [] for hero in self.heroes}
        for entry in amended(self.standing((*kinds.HOLDING_KINDS, EntryKind.AMEND))):
            entries.setdefault(entry.hero, []).append(entry)
        for hero in self.heroes.values():
            self._sheets[hero.id] = self._sheet_from(hero, entries[hero.id])

    def _sheet_from(self, hero: Hero, entries: Iterable[Entry]) -> Sheet:
        return Sheet(
            hero=hero,
            rules=self.rules,
            held=Holdings(step for entry in entries for step in steps_of(entry)),
            sums=self.balances(hero.id),
            arc=self.filing.arc,
            campaign_fields=self.cover.fields,
            earned=self.earnings(hero.id),
        )

    def last_steps(self) -> dict[str, list[int]]:
        """The payload of each hero's last step in each item, with the heroes whose it is."""
        heroes: dict[str, list[int]] = {}
        for hero, payload in self._last_steps():
            heroes.setdefault(payload, []).append(hero)
        return heroes

    def _last_steps(self) -> Iterable[tuple[int, str]]:
        return self.ledger.last_steps()

    def goals(self, hero: Hero) -> list[wishes.Goal]:
        return wishes.fold_goals(self.standing(kinds.GOAL_KINDS, hero.id))

    @cached_property
    def requests(self) -> dict[int, wishes.Request]:
        return self._requests(None)

    def requests_of(self, hero: int) -> list[wishes.Request]:
        """It reads no other hero's sheet, as `requests` must to tell which are met."""
        return list(self._requests(hero).values())

    def _requests(self, hero: int | None) -> dict[int, wishes.Request]:
        requests = wishes.fold_requests(self.settled(self.standing(kinds.REQUEST_KINDS, hero)))
        for key, request in requests.items():
            if request.verdict == Verdict.WAITING and self._is_met(request):
                requests[key] = request._replace(verdict=Verdict.MET)
        return requests

    def _is_met(self, request: wishes.Request) -> bool:
        hero = self.heroes.get(request.hero)
        return hero is not None and all(fulfilled(self.sheet(hero), want) for want in request.wants)

    # Points

    def sums(self, hero: int) -> list[Sum]:
        if hero not in self._sums:
            self._sums[hero] = self.ledger.sums(hero)
        return self._sums[hero]

    def read_all_sums(self) -> None:
        """One pass for the whole party, in place of one for each hero."""
        self._sums = self._all_sums

    @cached_property
    def _all_sums(self) -> dict[int, list[Sum]]:
        return {hero: [] for hero in self.heroes} | _by_hero(self.ledger.sums())

    def totals(self, hero: Hero, pool: str = "") -> Totals:
        pool = pool or self.rules.main_pool
        return totals_of([row for row in self.sums(hero.id) if row.pool == pool])

    def balances(self, hero: int) -> dict[str, int]:
        balances: dict[str, int] = {}
        for row in self.sums(hero):
            balances[row.pool] = balances.get(row.pool, 0) + row.amount
        return balances

    def earnings(self, hero: int) -> dict[str, int]:
        """All that the hero has earned, by pool."""
        earned: dict[str, int] = {}
        for row in self.sums(hero):
            if row.bucket != Bucket.SPENT:
                earned[row.pool] = earned.get(row.pool, 0) + row.amount
        return earned

    def earned_by_arc(self, hero: Hero) -> dict[int, int]:
        """Of the main pool, with starting points left out."""
        if hero.id not in self._earnings:
            self.read_earnings([hero.id])
        return self._earnings[hero.id]

    def read_earnings(self, heroes: Collection[int]) -> None:
        buckets = (Bucket.AWARDED, Bucket.CONVERTED)
        self._earnings |= self.ledger.sums_by_arc(heroes, self.rules.main_pool, buckets)

    def gains_in(self, arc: int) -> dict[int, Totals]:
        """What each hero earned and spent of the main pool in one arc."""
        rows = self.ledger.sums_in_arc(arc, self.heroes, self.rules.main_pool, list(Bucket))
        return {hero: totals_of(sums) for hero, sums in _by_hero(rows).items()}

    def pace(self, hero: Hero) -> Fraction | None:
        """The mean earned over the last three closed arcs that the hero was in."""
        earned = self.earned_by_arc(hero)
        played = [
            earned.get(arc.id, 0)
            for arc in self.arcs.values()
            if arc.closed and (earned.get(arc.id) or hero.played(arc.id, arc.end))
        ]
        recent = played[-RECENT_ARCS:]
        return Fraction(sum(recent), len(recent)) if recent else None

    # The past

    def at(
        self, arc: str | None = None, session: int | None = None, action: int | None = None
    ) -> "Snapshot":
        # That module extends this class.
        from tracker.campaign.past import snapshot_at

        return snapshot_at(self, arc, session, action)


def of_kind(entries: Iterable[Entry], *wanted: EntryKind) -> list[Entry]:
    return [entry for entry in entries if entry.kind in wanted]


def find_hero(heroes: Iterable[Hero], name: str) -> Hero:
    party = list(heroes)
    return pick(name, party, lambda hero: [hero.name], "hero", "" if party else "Add one first.")


def _by_hero(rows: Iterable[Sum]) -> dict[int, list[Sum]]:
    by_hero: dict[int, list[Sum]] = {}
    for row in rows:
        by_hero.setdefault(row.hero, []).append(row)
    return by_hero


def totals_of(sums: Sequence[Sum]) -> Totals:
    return Totals(
        earned=sum(row.amount for row in sums if row.bucket != Bucket.SPENT),
        spent=-sum(row.amount for row in sums if row.bucket == Bucket.SPENT),
    )


def items_of(entries: Iterable[Entry]) -> list[CatalogueChange]:
    return [change_from(entry.read(payloads.CatalogueItem)) for entry in entries]


def layers_of(entry: Entry) -> Layers | None:
    try:
        layers = tuple(Layer(layer.name, layer.text) for layer in entry.read(payloads.Rules).layers)
        return layers if rulebook(layers).pools else None
    except (FaultyRules, ValueError, KeyError, TypeError, AttributeError):
        return None
