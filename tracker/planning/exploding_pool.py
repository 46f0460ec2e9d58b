"""Roll a pool of dice that explode, keep the highest, and meet a target number."""

import math
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from tracker.model import bounds
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.holdings import Item
from tracker.model.text import match_key, pick, quoted
from tracker.planning.checks import Check, Effect, Odds, PoolCheck, PoolRoll, Roll, Throw, within
from tracker.planning.faces import faces_text, throw_dice
from tracker.rules.schema import ExplodingPool
from tracker.rules.sheet import Sheet

_FARTHEST = 8 * bounds.TARGET
"""An untrained roll is followed this far. A result that takes more is out of reach."""


@lru_cache(maxsize=4096)
def chance_to_reach(count: int, sides: int, needed: int) -> Fraction:
    """The chance that the highest of the dice comes to `needed` or more."""
    explosions, misses = divmod(max(needed, 1) - 1, sides)
    ways = sides ** (explosions + 1)
    throws = ways**count
    return Fraction(throws - (ways - sides + misses) ** count, throws)


class Hand(NamedTuple):
    """The dice as they are picked up."""

    leader: Sheet
    size: int
    sides: int
    modifier: int
    trained: bool
    effect_bonus: int
    label: str
    notes: list[str]


@dataclass(frozen=True)
class Pool:
    dice: ExplodingPool

    @property
    def options(self) -> Sequence[str]:
        return (
            "tn",
            "trait",
            "modifier",
            "helper",
            "effect",
            "effect_dice",
            "effect_number",
            "effect_helper",
        )

    @property
    def formulas(self) -> Sequence[str]:
        return self.dice.pool, self.dice.untrained

    def at(self, check: Check, difficulty: int) -> Check:
        return check._replace(tn=difficulty)

    def traits(self, sheet: Sheet, check: Check) -> list[Item]:
        trait = _trait(sheet, check)
        return [trait, sheet.rules.items[sheet.rules.dice_counts[trait.id]]]

    def odds(self, sheet: Sheet, check: Check) -> Odds:
        return self._columns(sheet, check, [self._tn(check)])[0]

    def table(self, sheet: Sheet, check: Check) -> list[Odds]:
        return self._columns(sheet, check, sorted({*self.dice.targets, self._tn(check)}))

    def roll(self, sheet: Sheet, check: Check, throw: Throw) -> Roll:
        hand = self._hand(sheet, check, throw.effect_helper)
        tn = self._tn(check)
        chance = Random(throw.seed)
        faces = throw_dice(hand.size, hand.sides, True, throw.dice, chance)
        result = self._result(hand, check, max(map(sum, faces), default=0))
        success = result >= tn
        leader = hand.leader.hero.name
        lines = [
            *hand.notes,
            f"{leader} rolls {hand.label}: {faces_text(faces)}.",
            f"{result} against TN {tn}: {'success' if success else 'failure'}.",
        ]
        task = None
        is_task = throw.effect or throw.effect_dice or throw.effect_helper
        if is_task or throw.effect_number is not None:
            task, working = self._effect(hand, check, throw, chance)
            if not success:
                task = Effect(effect_total=None, effect=None)
            lines.append(working if success else "A failed task has no effect.")
        details = PoolRoll(dice=hand.label, tn=tn, faces=faces, leader=leader, task=task)
        return Roll(details=details, result=result, success=success, lines=lines)

    def _tn(self, check: Check) -> int:
        if check.tn is None:
            return self.dice.usual
        return within(check.tn, 1, bounds.TARGET, "The target number")

    def _columns(self, sheet: Sheet, check: Check, tns: Sequence[int]) -> list[Odds]:
        hand = self._hand(sheet, check)
        return [self._column(hand, check, tn) for tn in tns]

    def _column(self, hand: Hand, check: Check, tn: int) -> Odds:
        needed = tn - hand.modifier if hand.trained else self._untrained_needs(hand, check, tn)
        chance = Fraction(0) if needed is None else chance_to_reach(hand.size, hand.sides, needed)
        dice = f"{hand.size}d{hand.sides}"
        details = PoolCheck(dice=dice, modifier=hand.modifier, trained=hand.trained, tn=tn)
        return Odds(chance, hand.label, f"TN {tn}", details, hand.notes)

    def _untrained_needs(self, hand: Hand, check: Check, tn: int) -> int | None:
        """The least roll that succeeds. A higher roll is taken never to give a lower result."""
        most = 1
        while self._result(hand, check, most) < tn:
            if most > _FARTHEST:
                return None
            most *= 2
        return bisect_left(
            range(most), tn, most // 2 + 1, key=lambda roll: self._result(hand, check, roll)
        )

    def _result(self, hand: Hand, check: Check, roll: int) -> int:
        if hand.trained:
            return roll + hand.modifier
        return math.floor(
            hand.leader.value(self.dice.untrained, check.skill, roll=roll, modifier=hand.modifier)
        )

    def _hand(self, sheet: Sheet, check: Check, effect_helper: Sheet | None = None) -> Hand:
        skill = check.skill
        trait, training = self.traits(sheet, check)
        helpers = [helper for helper in (check.helper, effect_helper) if helper]
        leader = _leader(sheet, helpers, skill, (trait, training))
        name = leader.hero.name
        sides = leader.total(trait.id)
        if not 2 <= sides <= bounds.TARGET:
            raise Refusal(
                "no-die", f"{name} has no {trait.name} die that can be rolled. Grant one first."
            )
        notes = []
        if leader is not sheet:
            notes.append(
                f"{name} leads, being better at {skill.name}, and {sheet.hero.name} helps."
            )

        def help_from(helper: Sheet | None, source: str, what: str) -> int:
            if helper is None:
                return 0
            if helper.hero.name == name:
                helper = sheet
            bonus = math.floor(helper.value(source, skill, level=helper.total(skill.id)))
            notes.append(f"{helper.hero.name} adds {bonus} to the {what}.")
            return bonus

        modifier = check.modifier + help_from(check.helper, self.dice.check_help, "check")
        effect_bonus = help_from(effect_helper, self.dice.effect_help, "effect")
        trained = leader.level(skill.id) is not None
        if trained:
            count = self._pool_size(leader, skill, training)
            if check.speciality and leader.level(check.speciality.id) is None:
                modifier += self.dice.missing_speciality
                notes.append(self._lacks(leader, check.speciality))
        else:
            count = self.dice.untrained_dice
            notes += self._untrained_notes(leader, skill)
        return Hand(
            leader=leader,
            size=count,
            sides=sides,
            modifier=modifier,
            trained=trained,
            effect_bonus=effect_bonus,
            label=_label(count, sides, modifier, trained),
            notes=notes,
        )

    def _pool_size(self, sheet: Sheet, skill: Item, training: Item) -> int:
        own_training = sheet.rules.dice_counts.get(skill.trait, training.id)
        size = sheet.value(
            self.dice.pool,
            skill,
            training=sheet.total(training.id),
            own_training=sheet.total(own_training),
            level=sheet.total(skill.id),
        )
        count = max(0, math.floor(size))
        bounds.at_most(count, bounds.DICE, "dice")
        return count

    def _lacks(self, sheet: Sheet, speciality: Item) -> str:
        what = f"{sheet.rules.kind_name(self.dice.speciality)} {sheet.rules.name(speciality)}"
        return f"{sheet.hero.name} lacks the {what}: {self.dice.missing_speciality:+}."

    def _untrained_notes(self, sheet: Sheet, skill: Item) -> list[str]:
        notes = [f"{sheet.hero.name} is untrained in {skill.name}."]
        if self.dice.trained_only and match_key(self.dice.trained_only) in sheet.tags(skill):
            gm = sheet.rules.book.gm
            notes.append(f"The {gm} decides whether this task can be tried untrained.")
        return notes

    def _effect(self, hand: Hand, check: Check, throw: Throw, chance: Random) -> tuple[Effect, str]:
        """The effect, and the working."""
        count, sides = _effect_dice(throw.effect)
        number = 1 if throw.effect_number is None else throw.effect_number
        within(number, 1, bounds.TARGET, "The effect number")
        faces = throw_dice(count, sides, self.dice.effect_explodes, throw.effect_dice, chance)
        total = sum(map(sum, faces))
        working = f"Effect {count}d{sides}: {faces_text(faces)} makes {total}"
        if not hand.trained:
            source = self.dice.untrained_effect
            total = math.floor(hand.leader.value(source, check.skill, roll=total, modifier=0))
            working += f", or {total} untrained"
        if hand.effect_bonus:
            total += hand.effect_bonus
            working += f", and {total} with help"
        working += f". Divided by {number}, the effect is {total // number}."
        return Effect(effect_total=total, effect=total // number), working


def _label(count: int, sides: int, modifier: int, trained: bool) -> str:
    dice = f"{count}d{sides}"
    if not trained:
        dice = f"½ d{sides}" if count == 1 else f"½ {dice}"
    return f"{dice}{modifier:+}" if modifier else dice


def _effect_dice(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{0,9}) ?[dD]([0-9]{1,9})", text.strip())
    if not match:
        fault = f"{quoted(text)} is not a set of dice." if text else "An effect needs its dice."
        raise Misuse(fault, Remedy(Field.EFFECT, "Name them as in", value="3d6"))
    count = within(int(match[1] or 1), 1, bounds.DICE, "The number of effect dice")
    return count, within(int(match[2]), 2, bounds.TARGET, "The size of the effect die")


def _trait(sheet: Sheet, check: Check) -> Item:
    rules = sheet.rules
    if (key := check.trait or check.skill.trait) in rules.dice_counts:
        return rules.items[key]
    if not check.trait:
        raise Refusal(
            "needs-trait",
            f"{check.skill.name} has no trait to roll.",
            Remedy(Field.TRAIT, "Name one with"),
        )
    return pick(check.trait, (rules.items[key] for key in rules.dice_counts), rules.names, "trait")


def _leader(sheet: Sheet, helpers: Sequence[Sheet], skill: Item, traits: Sequence[Item]) -> Sheet:
    if not helpers:
        return sheet
    if any(helper.hero.name == sheet.hero.name for helper in helpers):
        raise Refusal(
            "bad-helper", f"{sheet.hero.name} cannot be their own helper. Name another hero."
        )
    for member in (*helpers, sheet):
        if member.level(skill.id) is None:
            raise Refusal(
                "bad-helper",
                f"{member.hero.name} is untrained in {skill.name}, and so can neither help nor "
                "lead a helper. Roll without them.",
            )
    return max(
        (sheet, *helpers), key=lambda member: [member.total(item.id) for item in (skill, *traits)]
    )
