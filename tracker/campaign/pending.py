"""One action in the writing. Nothing reaches the save until the whole of it is recorded."""

import getpass
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from tracker.campaign.snapshot import Snapshot, find_hero
from tracker.model import dates, payloads
from tracker.model.entries import Entry, Filing
from tracker.model.errors import Misuse
from tracker.model.heroes import Hero, hero_after
from tracker.model.holdings import Item, Step, steps_of
from tracker.model.kinds import HERO_KINDS, ActionKind, Bucket, EntryKind
from tracker.model.payloads import Payload
from tracker.model.text import clean_name, clean_note
from tracker.rules.quote import Quote
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

T = TypeVar("T", covariant=True)
R = TypeVar("R")


class ActionMeta(NamedTuple):
    """Who is acting, and what they say of it."""

    by: str = ""
    note: str = ""
    private: bool = False
    date: str = ""
    story_date: str = ""

    def completed(self) -> "ActionMeta":
        return ActionMeta(
            by=clean_name(self.by or _login()),
            note=clean_note(self.note),
            private=self.private,
            date=dates.parse(self.date) if self.date else date.today().isoformat(),
            story_date=clean_note(self.story_date, "story date"),
        )


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # an account with no name, on one system or another
        return "unknown"


@dataclass(frozen=True)
class Receipt(Generic[T]):
    """What an operation did, or would do."""

    action: int | None
    """Its number. None where nothing was written."""
    result: T
    lines: list[str]
    notices: list[str]
    entries: list[Entry]

    @property
    def summary(self) -> str:
        return " ".join(self.lines)

    @property
    def dealings(self) -> list[tuple[object, ...]]:
        """What must be the same in a write as in its preview."""
        return [_dealing(entry) for entry in self.entries]


def _dealing(entry: Entry) -> tuple[object, ...]:
    rules = entry.payload if entry.kind == EntryKind.RULES else ""
    return entry.kind, entry.hero, entry.pool, entry.amount, entry.reverses, rules


class PendingAction:
    """Its heroes, rules, sheets and balances are as they will be, with its entries so far."""

    def __init__(self, snapshot: Snapshot, meta: ActionMeta) -> None:
        self.snapshot = snapshot
        self.meta = meta
        self.kind = ""
        self.about = payloads.About()
        self.entries: list[Entry] = []
        self.row = 0
        """The row that new entries join. Row 0 is for what the other rows rest on."""
        self.lines: list[str] = []
        self.notices: list[str] = []
        self.moved: dict[tuple[int, str], int] = {}
        """By hero and pool."""
        self.earned: dict[tuple[int, str], int] = {}
        """The part of that which is earnings."""
        self._sheets: dict[int, Sheet] = {}
        self._number = snapshot.head.number + 1
        self._first_id = snapshot.head.last + 1

    @cached_property
    def heroes(self) -> dict[int, Hero]:
        return dict(self.snapshot.heroes)

    @cached_property
    def rules(self) -> Ruleset:
        return self.snapshot.rules

    @cached_property
    def filing(self) -> Filing:
        return self.snapshot.filing

    def hero(self, name: str) -> Hero:
        return find_hero(self.heroes.values(), name)

    def hero_ids(self, names: Iterable[str]) -> set[int]:
        return {self.hero(name).id for name in names}

    def sheet(self, hero: Hero) -> Sheet:
        if hero.id not in self._sheets:
            self._sheets[hero.id] = self._opening_sheet(hero)
        sheet = self._sheets[hero.id]
        sheet.hero = self.heroes[hero.id]
        sheet.rules = self.rules
        sheet.arc = self.filing.arc
        sheet.sums = self._sums_after(self.moved, hero.id, self.snapshot.balances)
        sheet.earned = self.earnings(hero.id)
        return sheet

    def _opening_sheet(self, hero: Hero) -> Sheet:
        if known := self.snapshot.heroes.get(hero.id):
            return self.snapshot.sheet(known).copy()
        return Sheet(hero, self.rules, campaign_fields=self.snapshot.cover.fields)

    def balance(self, hero: int, pool: str) -> int:
        """The ledger's sum, which for any pool but an allowance is the balance."""
        before = self.snapshot.balances(hero).get(pool, 0) if hero < self._first_id else 0
        return before + self.moved.get((hero, pool), 0)

    def earnings(self, hero: int) -> dict[str, int]:
        return self._sums_after(self.earned, hero, self.snapshot.earnings)

    def _sums_after(
        self, moved: dict[tuple[int, str], int], hero: int, read: Callable[[int], dict[str, int]]
    ) -> dict[str, int]:
        before = read(hero) if hero < self._first_id else {}
        pools = self.rules.book.pools
        return {pool: before.get(pool, 0) + moved.get((hero, pool), 0) for pool in pools}

    @property
    def next_id(self) -> int:
        return self._first_id + len(self.entries)

    @property
    def stored_about(self) -> str:
        return self.about.stored()

    def receipt(self, action: int | None, result: R) -> Receipt[R]:
        return Receipt(
            action=action,
            result=result,
            lines=self.lines,
            notices=list(dict.fromkeys(self.notices)),
            entries=self.entries,
        )

    def begin(self, kind: ActionKind) -> None:
        """Names the action. When one operation calls on another, the first name stays."""
        self.kind = self.kind or str(kind)

    def next_row(self) -> None:
        self.row += 1

    def need_note(self, what: str) -> None:
        if not self.meta.note:
            raise Misuse(f"Add a note that says {what}.")

    def add(
        self,
        kind: str,
        payload: Payload | None = None,
        *,
        hero: int = 0,
        pool: str = "",
        bucket: str = "",
        amount: int = 0,
        filing: Filing | None = None,
        reverses: int | None = None,
        amends: int | None = None,
        waived: str = "",
        reason: str = "",
    ) -> Entry:
        filing = filing or self.filing
        entry = Entry(
            id=self.next_id,
            action=self._number,
            row=self.row,
            kind=str(kind),
            hero=hero,
            pool=pool,
            bucket=str(bucket),
            amount=amount,
            arc=filing.arc,
            session=filing.session,
            reverses=reverses,
            amends=amends,
            date=self.meta.date,
            story_date=self.meta.story_date,
            note=self.meta.note,
            private=int(self.meta.private),
            waived=str(waived),
            reason=reason if waived else "",
            payload=payloads.EMPTY if payload is None else payload.stored(),
        )
        self.entries.append(entry)
        if amount:
            self.moved[hero, pool] = self.moved.get((hero, pool), 0) + amount
            if bucket != Bucket.SPENT:
                self.earned[hero, pool] = self.earned.get((hero, pool), 0) + amount
        if kind in HERO_KINDS and (changed := hero_after(self.heroes.get(hero), entry)):
            self.heroes[hero] = changed
        return entry

    def absorb(self, draft: "PendingAction") -> None:
        """Takes on all that a draft of this action, begun from the same snapshot, has written."""
        self.entries = draft.entries
        self.moved = draft.moved
        self.earned = draft.earned
        self.heroes = draft.heroes
        self.rules = draft.rules
        self._sheets = draft._sheets

    def add_row(self, kind: EntryKind, payload: Payload | None = None, hero: int = 0) -> Entry:
        """A row of one entry, which moves no points."""
        self.next_row()
        return self.add(kind, payload, hero=hero)

    def add_item(self, item: Item) -> None:
        """Brings an item into the campaign's catalogue."""
        row = self.row
        self.row = 0
        self.add(EntryKind.ITEM, payloads.CatalogueItem(**item.stored_fields))
        self.row = row
        self.rules = self.rules.with_changes([item])

    def hold(self, entry: Entry) -> None:
        """Puts the steps of an entry that was just added on its hero's sheet."""
        sheet = self._sheets.get(entry.hero) or self.sheet(self.heroes[entry.hero])
        for step in steps_of(entry):
            sheet.held.apply(step)

    def add_steps(
        self,
        quoted: Quote,
        reason: str = "",
        one_row: bool = False,
        first: payloads.ImportedRow | None = None,
    ) -> None:
        """Writes a quote's steps. `first` is more to say in the first one's payload."""
        for place, step in enumerate(quoted.steps):
            if not one_row:
                self.next_row()
            payload = step.payload
            if first and not place:
                payload = payloads.ImportedStep(**dict(payload), **dict(first))
            self.add_step(quoted.after.hero.id, step, quoted.waived.get(place, ()), reason, payload)

    def add_step(
        self, hero: int, step: Step, waived: Iterable[str], reason: str, payload: Payload
    ) -> None:
        entry = self.add(
            step.how,
            payload,
            hero=hero,
            pool=step.pool,
            bucket=Bucket.SPENT if step.pool else "",
            amount=-step.cost if step.pool else 0,
            waived=",".join(dict.fromkeys(filter(None, waived))),
            reason=reason,
        )
        self.hold(entry)


Operation = Callable[[PendingAction], R]
