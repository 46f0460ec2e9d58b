"""What a hero holds. Folding needs no rules, because each step says what changed and what was paid."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.model.entries import Entry, Facts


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
    def facts(self) -> dict[str, Any]:
        extras = {"effects": dict(self.effects), "trait": self.trait, "section": self.section}
        return {"item": self.id, "kind": self.kind, "name": self.name} | {
            k: v for k, v in extras.items() if v
        }


def item_from(facts: Facts) -> Item:
    effects = tuple(facts.get("effects", {}).items())
    return Item(
        facts["item"],
        facts["kind"],
        facts["name"],
        effects,
        facts.get("trait", ""),
        facts.get("section", ""),
    )


class Step(NamedTuple):
    """One move of one item. None is "not held", which level 0 is not."""

    item: Item
    before: int | None
    after: int | None
    how: str = "buy"
    """kit, buy, grant or refund"""
    pool: str = ""
    cost: int = 0
    creation: bool = False
    returns: int = 0
    """For a refund, the entry whose price comes back."""
    entry: int = 0
    arc: int = 0

    @property
    def rises(self) -> bool:
        return self.after is not None and (self.before is None or self.after > self.before)

    @property
    def facts(self) -> dict[str, Any]:
        extras = {"creation": self.creation, "returns": self.returns}
        return (
            self.item.facts
            | {"from": self.before, "to": self.after}
            | {k: v for k, v in extras.items() if v}
        )


def costs_of(steps: Iterable[Step]) -> dict[str, int]:
    costs: dict[str, int] = {}
    for step in steps:
        if step.pool:
            costs[step.pool] = costs.get(step.pool, 0) + step.cost
    return {pool: cost for pool, cost in costs.items() if cost} or costs


def steps_of(entry: Entry) -> list[Step]:
    if entry.kind == "kit":
        return [
            Step(item, None, level, "kit", entry=entry.id) for item, level in _kit(entry.payload)
        ]
    return [step_of(entry)]


def step_of(entry: Entry) -> Step:
    if (shape := _SHAPES.get(entry.payload)) is None:
        facts = entry.facts
        shape = (
            item_from(facts),
            facts["from"],
            facts["to"],
            facts.get("creation", False),
            facts.get("returns", 0),
        )
        if len(_SHAPES) < 20_000:
            _SHAPES[entry.payload] = shape
    item, before, after, creation, returns = shape
    return Step(
        item,
        before,
        after,
        entry.kind,
        entry.pool,
        -entry.amount,
        creation,
        returns,
        entry.id,
        entry.arc,
    )


# The same few payloads recur through a whole campaign.
_SHAPES: dict[str, tuple[Item, int | None, int | None, bool, int]] = {}


@lru_cache(maxsize=16)
def _kit(payload: str) -> list[tuple[Item, int]]:
    return [(item_from(facts), facts["level"]) for facts in json.loads(payload)["items"]]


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
        twin.stacks, twin.bonuses = self.stacks.copy(), self.bonuses.copy()
        twin.kinds, twin.under = self.kinds.copy(), self.under.copy()
        return twin

    def __iter__(self) -> Iterator[Item]:
        return (stack[-1].item for stack in self.stacks.values())

    def level(self, item: str) -> int | None:
        stack = self.stacks.get(item)
        return stack[-1].after if stack else None

    def start(self, item: str) -> int | None:
        """The level that the hero had for nothing from the first."""
        stack = self.stacks.get(item)
        return stack[0].after if stack and stack[0].how == "kit" else None

    def children(self, parent: str, kind: str = "") -> list[Item]:
        items = [self.stacks[child][-1].item for child in self.under.get(parent, ())]
        return [item for item in items if item.kind == kind] if kind else items

    def apply(self, step: Step) -> None:
        stack = self.stacks.get(step.item.id, ())
        if step.how != "refund":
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
        """A sibling's price came back in place of this one's, so the sibling now stands at this one's price."""
        for sibling in self.under.get(given_up.item.parent, ()):
            *below, top = self.stacks[sibling]
            if top.entry == returned:
                self.stacks[sibling] = (
                    *below,
                    top._replace(cost=given_up.cost, entry=given_up.entry),
                )

    def _put(self, item: Item, stack: tuple[Step, ...]) -> None:
        old = self.stacks.get(item.id, ())
        if stack:
            self.stacks[item.id] = stack
        else:
            del self.stacks[item.id]
        for sign, steps in ((-1, old), (1, stack)):
            if steps and steps[0].item.effects:
                for target, size in steps[0].item.effects:
                    self.bonuses[target] = self.bonuses.get(target, 0) + sign * size * len(steps)
        if not (old and stack):
            for index, key in (
                (self.kinds, (old or stack)[0].item.kind),
                (self.under, item.parent),
            ):
                if key:
                    held = index.get(key, ())
                    index[key] = (
                        (*held, item.id)
                        if stack
                        else tuple(other for other in held if other != item.id)
                    )
