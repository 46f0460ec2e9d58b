"""When an item's next steps, their prices and their odds must be the same for two heroes.

They hang on the item's own family, on its dice, and on whatever the formulas about it ask for.
What a hero can afford is no part of it, and nor are the standing rules.
"""

from collections.abc import Hashable
from typing import NamedTuple

from tracker.model.errors import Refusal
from tracker.model.holdings import Item, Step
from tracker.planning import odds
from tracker.rules.formula_uses import Use, formula_uses
from tracker.rules.formulas import Input, formula
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

_Place = tuple[object, ...]
"""Where formulas stand in the rules, such as ("kinds", "skill")."""

_ABOUT_EVERY_ITEM = ("modifiers", "limits", "dice")


class _Reads(NamedTuple):
    inputs: list[Input]
    totals: list[str]
    """The items that are rolled or written with it."""


class Likeness:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self._has_picks = any(pool.picks for pool in rules.book.pools.values())
        self._uses: dict[_Place, list[Use]] = {}
        for use in formula_uses(rules):
            self._uses.setdefault(_place_of(use), []).append(use)
        self._reads: dict[Item, _Reads | None] = {}

    def key(self, sheet: Sheet, item: Item) -> Hashable | None:
        """Equal where they are alike. None where more of the sheet may bear on the item."""
        try:
            if item not in self._reads:
                self._reads[item] = self._reads_of(sheet, item)
            reads = self._reads[item]
            if reads is None or _has_a_past_that_counts(sheet, item):
                return None
            answers = [sheet.look_up(name, words, item) for name, words in reads.inputs]
        except Refusal:  # a formula that cannot be worked out for this hero
            return None
        kind = self.rules.kind(item.kind)
        if kind.slots or kind.free_count:
            answers += [len(sheet.held.ids(item.kind)), sheet.count([item.kind])]
        answers += map(sheet.total, reads.totals)
        return self.rules, item, sheet.hero.creating, family_state(sheet, item), *answers

    def _reads_of(self, sheet: Sheet, item: Item) -> _Reads | None:
        rules = self.rules
        # One that the rules have dropped is described only by each sheet that has it.
        if item.id not in rules.items:
            return None
        # A pick is judged by all the others, and an effect by the cap of what it raises.
        if self._has_picks or any(it.effects for it in (item, *rules.choices(item))):
            return None
        check = odds.check_for(sheet, item)
        totals = [it.id for it in odds.mechanic_of(sheet).traits(sheet, check)] if check else []
        if counter := rules.dice_counts.get(item.id):
            totals.append(counter)
        return _Reads(inputs=self._inputs_of(item), totals=totals)

    def _inputs_of(self, item: Item) -> list[Input]:
        places: list[_Place] = [(table,) for table in _ABOUT_EVERY_ITEM]
        places += [("kinds", kind) for kind in (item.kind, *self.rules.child_kinds(item))]
        places.append(("items", item.id))
        inputs: list[Input] = []
        while places:
            for use in self._uses.get(places.pop(), ()):
                for asked in formula(use.source).inputs:
                    if asked[0] not in use.local and asked not in inputs:
                        inputs.append(asked)
                        places += self._places_behind(asked)
        return inputs

    def _places_behind(self, asked: Input) -> list[_Place]:
        """An answer that other formulas work out may move as the item does."""
        name, words = asked
        if name == "holds" and words:
            return [("pools", words[0])]
        return [("derived", self.rules.by_identifier.get(name))]


def family_state(sheet: Sheet, item: Item) -> Hashable:
    """What a sheet has of an item and its children."""
    held = sheet.held
    levels = [(stack[-1].item, stack[-1].after, len(stack)) for stack in _stacks(sheet, item)]
    bonuses = [pair for pair in held.bonuses.items() if pair[0].partition("/")[0] == item.id]
    return held.start(item.id), *levels, *bonuses


def _has_a_past_that_counts(sheet: Sheet, item: Item) -> bool:
    """Climbing back costs what stepping down gave, and what was bought keeps its effects."""
    start = sheet.held.start(item.id)
    if start is not None and (sheet.level(item.id) or 0) < start:
        return True
    return any(stack[0].item.effects or stack[-1].item.effects for stack in _stacks(sheet, item))


def _stacks(sheet: Sheet, item: Item) -> list[tuple[Step, ...]]:
    stacks = sheet.held.stacks
    return [stacks[key] for key in (item.id, *sheet.held.under.get(item.id, ())) if key in stacks]


def _place_of(use: Use) -> _Place:
    table = use.path[0]
    if table in _ABOUT_EVERY_ITEM:
        return (table,)
    return (table, use.path[2] if table == "items" else use.path[1])
