"""What a hero holds. Folding needs no rules: each step says what changed and what was paid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.model import payloads
from tracker.model.entries import Entry
from tracker.model.kinds import EntryKind


class Item(NamedTuple):
    """Anything with levels: a skill, a stat, a talent. A child's id is `parent/key`."""

    id: str
    kind: str
    name: str
    effects: tuple[tuple[str, int], ...] = ()
    trait: str = ""
    section: str = ""

    @property
    def parent(self) -> str:
        return self.id.rpartition("/")[0]

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def stored_fields(self) -> dict[str, Any]:
        """The keywords of any payload that extends `payloads.Item`."""
        return {
            "item": self.id,
            "kind": self.kind,
            "name": self.name,
            "effects": dict(self.effects),
            "trait": self.trait,
            "section": self.section,
        }


def item_from(stored: payloads.Item) -> Item:
    return Item(
        id=stored.item,
        kind=stored.kind,
        name=stored.name,
        effects=tuple(stored.effects.items()),
        trait=stored.trait,
        section=stored.section,
    )


class ItemEdit(NamedTuple):
    """A campaign's change to an item of its catalogue."""

    item: Item
    aliases: tuple[str, ...] = ()
    removed: bool = False


CatalogueChange = Item | ItemEdit
"""A plain item is a new one, or a new name for one that is listed."""


def change_from(stored: payloads.CatalogueItem) -> CatalogueChange:
    item = item_from(stored)
    if stored.edited or stored.removed:
        return ItemEdit(item, aliases=tuple(stored.aliases), removed=stored.removed)
    return item


def changed_item(change: CatalogueChange) -> Item:
    return change.item if isinstance(change, ItemEdit) else change


class Step(NamedTuple):
    """One move of one item. None is "not held", which level 0 is not."""

    item: Item
    before: int | None
    after: int | None
    how: str = EntryKind.BUY
    """kit, buy, grant or refund"""
    pool: str = ""
    cost: int = 0
    creation: bool = False
    returns: int = 0
    """For a refund, the entry whose price comes back."""
    entry: int = 0
    arc: int = 0
    pick: int | None = None
    """The level of the batch of picks that paid for it."""
    shown: tuple[int, ...] = ()
    """What the sheet showed before and after, where that is not the level itself."""

    def shown_level(self, item: Item, level: int) -> int:
        if not self.shown:
            return level
        return self.shown[1] if level == self.after else self.shown[0]

    @property
    def rises(self) -> bool:
        return self.after is not None and (self.before is None or self.after > self.before)

    @property
    def payload(self) -> payloads.Step:
        return payloads.Step(
            **self.item.stored_fields,
            before=self.before,
            after=self.after,
            creation=self.creation,
            returns=self.returns,
            pick=self.pick,
            shown=list(self.shown),
        )


def costs_of(steps: Iterable[Step]) -> dict[str, int]:
    costs: dict[str, int] = {}
    for step in steps:
        if step.pool:
            costs[step.pool] = costs.get(step.pool, 0) + step.cost
    return {pool: cost for pool, cost in costs.items() if cost} or costs


def steps_of(entry: Entry) -> list[Step]:
    if entry.kind != EntryKind.KIT:
        return [step_of(entry)]
    return [
        Step(item, before=None, after=level, how=EntryKind.KIT, entry=entry.id)
        for item, level in _kit(entry.payload)
    ]


def step_of(entry: Entry) -> Step:
    item, stored = _step(entry.payload)
    return Step(
        item=item,
        before=stored.before,
        after=stored.after,
        how=entry.kind,
        pool=entry.pool,
        cost=-entry.amount,
        creation=stored.creation,
        returns=stored.returns,
        entry=entry.id,
        arc=entry.arc,
        pick=stored.pick,
        shown=tuple(stored.shown),
    )


# The same few payloads recur through a whole campaign.
@lru_cache(maxsize=20_000)
def _step(payload: str) -> tuple[Item, payloads.Step]:
    stored = payloads.Step.read(payload)
    return item_from(stored), stored


@lru_cache(maxsize=16)
def _kit(payload: str) -> list[tuple[Item, int]]:
    return [
        (Item(given.item, given.kind, given.name, tuple(given.effects.items())), given.level)
        for given in payloads.Kit.read(payload).items
    ]


class Holdings:
    """Each item held, as the stack of steps that led to its level."""

    __slots__ = ("bonuses", "kinds", "stacks", "under")

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.stacks: dict[str, tuple[Step, ...]] = {}
        self.bonuses: dict[str, int] = {}
        self.kinds: dict[str, tuple[str, ...]] = {}
        self.under: dict[str, tuple[str, ...]] = {}
        for step in steps:
            self.apply(step)

    def copy(self) -> "Holdings":
        twin = Holdings()
        twin.stacks = self.stacks.copy()
        twin.bonuses = self.bonuses.copy()
        twin.kinds = self.kinds.copy()
        twin.under = self.under.copy()
        return twin

    def __iter__(self) -> Iterator[Item]:
        return (stack[-1].item for stack in self.stacks.values())

    def level(self, item: str) -> int | None:
        stack = self.stacks.get(item)
        return stack[-1].after if stack else None

    def start(self, item: str) -> int | None:
        """The level that the hero had for nothing from the first."""
        stack = self.stacks.get(item)
        return stack[0].after if stack and stack[0].how == EntryKind.KIT else None

    def children(self, parent: str, kind: str = "") -> list[Item]:
        items = [self.stacks[child][-1].item for child in self.under.get(parent, ())]
        return [item for item in items if item.kind == kind] if kind else items

    def ids(self, kind: str, parent: str = "") -> Sequence[str]:
        """Of the items of a kind: all of them, or those under one parent."""
        if parent:
            return [item.id for item in self.children(parent, kind)]
        return self.kinds.get(kind, ())

    def apply(self, step: Step) -> None:
        stack = self.stacks.get(step.item.id, ())
        if step.how != EntryKind.REFUND:
            self._put(step.item, (*stack, step))
        elif stack:
            self._put(step.item, stack[:-1])
            if step.returns not in (0, stack[-1].entry):
                self._pass_on_price(stack[-1], step.returns)

    def forget(self, family: str) -> None:
        for item in (*self.under.get(family, ()), family):
            if stack := self.stacks.get(item):
                self._put(stack[-1].item, ())

    def _pass_on_price(self, given_up: Step, returned: int) -> None:
        """A sibling's price came back in place of this one's, so the two swap prices."""
        for sibling in self.ids(given_up.item.kind, given_up.item.parent):
            *below, top = self.stacks[sibling]
            if top.entry == returned:
                self.stacks[sibling] = (
                    *below,
                    top._replace(cost=given_up.cost, entry=given_up.entry),
                )

    def _put(self, item: Item, stack: tuple[Step, ...]) -> None:
        old = self.stacks.get(item.id, ())
        if old and old[0].item.effects:
            self._add_effects(old[0].item, -len(old))
        if stack and stack[0].item.effects:
            self._add_effects(stack[0].item, len(stack))
        if not stack:
            del self.stacks[item.id]
            self._unlist(old[0].item)
            return
        self.stacks[item.id] = stack
        if not old:
            self._list(stack[0].item)

    def _add_effects(self, item: Item, times: int) -> None:
        for target, size in item.effects:
            self.bonuses[target] = self.bonuses.get(target, 0) + size * times

    def _list(self, item: Item) -> None:
        self.kinds[item.kind] = (*self.kinds.get(item.kind, ()), item.id)
        if parent := item.parent:
            self.under[parent] = (*self.under.get(parent, ()), item.id)

    def _unlist(self, item: Item) -> None:
        self.kinds[item.kind] = _without(self.kinds[item.kind], item.id)
        if parent := item.parent:
            self.under[parent] = _without(self.under[parent], item.id)


def _without(ids: tuple[str, ...], unwanted: str) -> tuple[str, ...]:
    return tuple(other for other in ids if other != unwanted)


def last_steps(steps: Iterable[Step]) -> list[Step]:
    """The last of each item's."""
    return list({step.item.id: step for step in steps}.values())
