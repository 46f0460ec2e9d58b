"""One action in the writing. Nothing reaches the save until the campaign records the whole of it."""

import getpass
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.campaign.snapshot import Snapshot, find_hero
from tracker.model import dates
from tracker.model.entries import PAYLOAD_VERSION, Entry, Facts, Filing, payload_of
from tracker.model.errors import Misuse
from tracker.model.holdings import Item, steps_of
from tracker.model.kinds import HERO_KINDS, Bucket
from tracker.model.story import Hero, hero_after
from tracker.model.text import clean_name, clean_note
from tracker.rules.quote import Quote
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

T = TypeVar("T")


class ActionMeta(NamedTuple):
    """Who is acting, and what they say of it."""

    by: str = ""
    note: str = ""
    private: bool = False
    date: str = ""
    story_date: str = ""

    def completed(self) -> "ActionMeta":
        day = dates.parse(self.date) if self.date else date.today().isoformat()
        story_date = clean_note(self.story_date, "story date")
        return ActionMeta(
            clean_name(self.by or _login()), clean_note(self.note), self.private, day, story_date
        )


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account with no name, as in some containers
        return "unknown"


@dataclass(frozen=True)
class Receipt(Generic[T]):
    """What an operation did, or would do."""

    action: int | None
    """Its number. None where nothing was written."""
    result: T
    lines: list[str]
    notices: list[str]
    data: dict[str, Any]
    entries: list[Entry]

    @property
    def dealings(self) -> list[tuple[object, ...]]:
        """What must be the same in a write as in its preview."""
        return [
            (e.kind, e.hero, e.pool, e.amount, e.reverses, e.kind == "rules" and e.payload)
            for e in self.entries
        ]


class PendingAction:
    def __init__(self, snapshot: Snapshot, meta: ActionMeta) -> None:
        self.snapshot, self.meta = snapshot, meta
        self.kind = ""
        self.about: dict[str, Any] = {}
        self.entries: list[Entry] = []
        self.row = 0
        """The row that new entries join. Row 0 is for what the other rows rest on, such as a new hero in an import."""
        self.lines: list[str] = []
        self.notices: list[str] = []
        self.data: dict[str, Any] = {}
        """What a script is told."""
        self.moved: dict[tuple[int, str], int] = {}
        self._sheets: dict[int, Sheet] = {}
        self._action, self._first = snapshot.head.number + 1, snapshot.head.last + 1

    # The campaign as it will be, with this action's entries so far.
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

    def sheet(self, hero: Hero) -> Sheet:
        if (sheet := self._sheets.get(hero.id)) is None:
            known = hero.id in self.snapshot.heroes
            sheet = (
                self.snapshot.sheet(self.snapshot.heroes[hero.id]).copy()
                if known
                else Sheet(hero, self.rules)
            )
            sheet.campaign_fields = self.snapshot.cover.fields
            self._sheets[hero.id] = sheet
        sheet.hero, sheet.rules, sheet.arc = self.heroes[hero.id], self.rules, self.filing.arc
        sheet.sums = {pool: self.balance(hero.id, pool) for pool in self.rules.book.pools}
        return sheet

    def balance(self, hero: int, pool: str) -> int:
        """The ledger's sum, which for any pool but an allowance is the balance."""
        before = self.snapshot.balances(hero).get(pool, 0) if hero < self._first else 0
        return before + self.moved.get((hero, pool), 0)

    @property
    def next_id(self) -> int:
        return self._first + len(self.entries)

    @property
    def stored_about(self) -> str:
        return payload_of(self.about)

    def receipt(self, action: int | None, result: T) -> Receipt[T]:
        notices = list(dict.fromkeys(self.notices))
        return Receipt(action, result, self.lines, notices, self.data, self.entries)

    def begin(self, kind: str) -> None:
        """Names the action. When one operation calls on another, the first name stays."""
        self.kind = self.kind or kind

    def next_row(self) -> None:
        self.row += 1

    def need_note(self, what: str) -> None:
        if not self.meta.note:
            raise Misuse(f"Add a note that says {what}.")

    def add(
        self,
        kind: str,
        facts: Facts | None = None,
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
        _, note, private, day, story_date = self.meta
        arc, session = filing or self.filing
        entry = Entry(
            self.next_id,
            self._action,
            self.row,
            str(kind),
            hero,
            pool,
            str(bucket),
            amount,
            arc,
            session,
            reverses,
            amends,
            day,
            story_date,
            note,
            int(private),
            str(waived),
            reason if waived else "",
            PAYLOAD_VERSION,
            payload_of(facts),
        )
        self.entries.append(entry)
        if amount:
            self.moved[hero, pool] = self.moved.get((hero, pool), 0) + amount
        if kind in HERO_KINDS and (changed := hero_after(self.heroes.get(hero), entry)):
            self.heroes[hero] = changed
        return entry

    def add_holding(self, kind: str, facts: Facts, hero: Hero, **columns: Any) -> None:
        held = self._sheets[hero.id].held if hero.id in self._sheets else self.sheet(hero).held
        for step in steps_of(self.add(kind, facts, hero=hero.id, **columns)):
            held.apply(step)

    def add_item(self, item: Item) -> None:
        """Brings an item into the campaign's catalogue, or renames one."""
        row, self.row = self.row, 0
        self.add("item", item.facts)
        self.row = row
        self.rules = Ruleset(
            self.rules.book, [*self.snapshot.campaign_items, *self._new_items, item]
        )
        self._new_items.append(item)

    @cached_property
    def _new_items(self) -> list[Item]:
        return []

    def add_steps(
        self, quoted: Quote, reason: str = "", one_row: bool = False, first: Facts | None = None
    ) -> None:
        """Writes a quote's steps. `first` is more to say in the first one's payload."""
        for place, step in enumerate(quoted.steps):
            if not one_row:
                self.next_row()
            facts = {**step.facts, **first} if first and not place else step.facts
            paid = (
                {"pool": step.pool, "bucket": Bucket.SPENT, "amount": -step.cost}
                if step.pool
                else {}
            )
            waived = ",".join(dict.fromkeys(quoted.waived.get(place, ())))
            self.add_holding(
                step.how, facts, quoted.after.hero, waived=waived, reason=reason, **paid
            )


Operation = Callable[[PendingAction], T]
