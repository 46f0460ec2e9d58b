"""The whole snapshot: to the story it adds the heroes, their sheets and their points."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tracker.campaign.snapshot.setting import of_kind
from tracker.campaign.snapshot.story import StorySnapshot
from tracker.model import kinds, payloads, wishes
from tracker.model.arcs import Arc
from tracker.model.entries import Entry, amended
from tracker.model.heroes import Hero, fold_heroes
from tracker.model.holdings import Holdings, Item, Step, step_of, steps_of
from tracker.model.kinds import Bucket, EntryKind, Verdict
from tracker.model.text import pick
from tracker.rules.quote import fulfilled
from tracker.rules.sheet import Sheet
from tracker.store.ledger import Ledger, Sum

RECENT_ARCS = 3
_WISH_KINDS = (*kinds.GOAL_KINDS, *kinds.REQUEST_KINDS)


class Totals(NamedTuple):
    earned: int = 0
    spent: int = 0

    @property
    def balance(self) -> int:
        return self.earned - self.spent


class PartyLevels(NamedTuple):
    items: dict[str, Item]
    """All that anyone has, or once had."""
    levels: dict[str, dict[int, int]]
    """By item, then by hero."""

    def put(self, step: Step, heroes: Iterable[int]) -> None:
        self.items[step.item.id] = step.item
        holders = self.levels.setdefault(step.item.id, {})
        for hero in heroes:
            if step.after is None:
                holders.pop(hero, None)
            else:
                holders[hero] = step.after


class Snapshot(StorySnapshot):
    def __init__(self, ledger: Ledger, past: str = "") -> None:
        super().__init__(ledger, past)
        self._sheets: dict[int, Sheet] = {}
        self._sums: dict[int, list[Sum]] = {}
        self._earnings: dict[int, dict[int, int]] = {}
        self._wishes: dict[int, list[Entry]] = {}

    # Heroes

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return fold_heroes(self.standing(kinds.HERO_KINDS))

    def hero(self, name: str) -> Hero:
        return find_hero(self.heroes.values(), name)

    def hero_name(self, hero: int) -> str:
        if hero in self.heroes:
            return self.heroes[hero].name
        undone = self._facts_of(hero)
        return undone.name if isinstance(undone, payloads.NewHero) else ""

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

    @cached_property
    def party_levels(self) -> PartyLevels:
        """From each item's last step, which spares folding a sheet for every hero."""
        found = PartyLevels({}, {})
        for entry in self.standing((EntryKind.KIT,)):
            for step in steps_of(entry):
                found.put(step, [entry.hero])
        for payload, whose in self._last_steps().items():
            # Only a damaged save holds a step that cannot be read.
            with suppress(ValueError):
                found.put(step_of(Entry(payload=payload)), whose)
        return found

    def _last_steps(self) -> dict[str, list[int]]:
        return self.ledger.last_steps()

    def steps_under(self, arc: int, heroes: Collection[int]) -> list[Entry]:
        """The steps of these heroes that stand under an arc, as amended."""
        self.read_all_sums()
        pools = {row.pool for hero in heroes for row in self.sums(hero)}
        filed = self.ledger.spending_under(arc, heroes, pools)
        wanted = (*kinds.STEP_KINDS, EntryKind.AMEND)
        found = self.settled([entry for entry in filed if entry.kind in wanted])
        return [entry for entry in found if entry.arc == arc and entry.kind in kinds.STEP_KINDS]

    def goals(self, hero: Hero) -> list[wishes.Goal]:
        return wishes.fold_goals(of_kind(self._wishes_of(hero.id), *kinds.GOAL_KINDS))

    @cached_property
    def requests(self) -> dict[int, wishes.Request]:
        return self._requests(self.standing(kinds.REQUEST_KINDS))

    def requests_of(self, hero: int) -> list[wishes.Request]:
        """It reads no other hero's sheet, as `requests` must to tell which are met."""
        return list(self._requests(of_kind(self._wishes_of(hero), *kinds.REQUEST_KINDS)).values())

    def _wishes_of(self, hero: int) -> list[Entry]:
        if hero not in self._wishes:
            self._wishes[hero] = self.standing(_WISH_KINDS, hero)
        return self._wishes[hero]

    def read_all_wishes(self) -> None:
        """One pass for everyone's goals and requests, in place of one for each hero."""
        if self._wishes.keys() >= self.heroes.keys():
            return
        found: dict[int, list[Entry]] = {hero: [] for hero in self.heroes}
        for entry in self.standing(_WISH_KINDS):
            found.setdefault(entry.hero, []).append(entry)
        self._wishes = found

    def _requests(self, entries: Sequence[Entry]) -> dict[int, wishes.Request]:
        requests = wishes.fold_requests(self.settled(entries))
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

    def gains_in(self, arc: int, heroes: Collection[int]) -> dict[int, Totals]:
        """What each of these heroes earned and spent of the main pool in one arc."""
        rows = self.ledger.sums_in_arc(arc, heroes, self.rules.main_pool, list(Bucket))
        return {hero: totals_of(sums) for hero, sums in _by_hero(rows).items()}

    def pace(self, hero: Hero) -> Fraction | None:
        """The mean earned over the last three closed arcs that the hero was in."""
        earned = self.earned_by_arc(hero)
        played = [
            earned.get(arc.id, 0)
            for arc in self.arcs.values()
            if arc.closed and (earned.get(arc.id) or _was_there(hero, arc))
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


def find_hero(heroes: Iterable[Hero], name: str) -> Hero:
    party = list(heroes)
    return pick(name, party, lambda hero: [hero.name], "hero", "" if party else "Add one first.")


def _was_there(hero: Hero, arc: Arc) -> bool:
    """Who was in play when an older arc was typed in says nothing of who played it."""
    return not arc.added_late and hero.played(arc.id, arc.end)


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
