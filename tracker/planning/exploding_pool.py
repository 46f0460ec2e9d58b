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
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.text import match_key, pick, quoted
from tracker.planning.checks import Check, Odds, Roll, Throw, within
from tracker.planning.faces import faces_text, throw_dice
from tracker.rules.schema import ExplodingPool
from tracker.rules.sheet import Sheet

_FARTHEST = 8 * bounds.TARGET
"""An untrained roll is followed this far; a result that it has not reached by then is out of reach."""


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
        hand, tn, chance = (
            self._hand(sheet, check, throw.effect_helper),
            self._tn(check),
            Random(throw.seed),
        )
        faces = throw_dice(hand.size, hand.sides, True, throw.dice, chance)
        result = self._result(hand, check, max(map(sum, faces), default=0))
        lines = [
            *hand.notes,
            f"{hand.leader.hero.name} rolls {hand.label}: {faces_text(faces)}.",
            f"{result} against TN {tn}: {'success' if result >= tn else 'failure'}.",
        ]
        data = {"dice": hand.label, "tn": tn, "faces": faces, "leader": hand.leader.hero.name}
        if (
            throw.effect
            or throw.effect_dice
            or throw.effect_helper
            or throw.effect_number is not None
        ):
            total, effect, line = self._effect(hand, check, throw, chance)
            lines.append(line if result >= tn else "A failed task has no effect.")
            data |= {"effect_total": total, "effect": effect} if result >= tn else {"effect": None}
        return Roll(result, result >= tn, lines, data)

    def _tn(self, check: Check) -> int:
        return (
            self.dice.usual
            if check.tn is None
            else within(check.tn, 1, bounds.TARGET, "The target number")
        )

    def _columns(self, sheet: Sheet, check: Check, tns: Sequence[int]) -> list[Odds]:
        hand, columns = self._hand(sheet, check), []
        data = {
            "dice": f"{hand.size}d{hand.sides}",
            "modifier": hand.modifier,
            "trained": hand.trained,
        }
        for tn in tns:
            needed = tn - hand.modifier if hand.trained else self._untrained_needs(hand, check, tn)
            chance = (
                Fraction(0) if needed is None else chance_to_reach(hand.size, hand.sides, needed)
            )
            columns.append(Odds(chance, hand.label, f"TN {tn}", {**data, "tn": tn}, hand.notes))
        return columns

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
        dice, skill, rules = self.dice, check.skill, sheet.rules
        trait, training = self.traits(sheet, check)
        helpers = (check.helper, effect_helper)
        leader = _leader(sheet, [helper for helper in helpers if helper], skill, (trait, training))
        name, level, sides = leader.hero.name, leader.level(skill.id), leader.total(trait.id)
        notes = (
            []
            if leader is sheet
            else [f"{name} leads, being better at {skill.name}, and {sheet.hero.name} helps."]
        )
        if not 2 <= sides <= bounds.TARGET:
            raise Refusal(
                "no-die", f"{name} has no {trait.name} die that can be rolled. Grant one first."
            )
        bonuses = [0, 0]
        for place, (helper, source) in enumerate(
            zip(helpers, (dice.check_help, dice.effect_help), strict=True)
        ):
            if helper:
                helper = sheet if helper.hero.name == name else helper
                bonuses[place] = math.floor(
                    helper.value(source, skill, level=helper.total(skill.id))
                )
                notes.append(
                    f"{helper.hero.name} adds {bonuses[place]} to the {('check', 'effect')[place]}."
                )
        modifier, count = check.modifier + bonuses[0], dice.untrained_dice
        if level is None:
            notes.append(f"{name} is untrained in {skill.name}.")
            if dice.trained_only and match_key(dice.trained_only) in leader.tags(skill):
                notes.append(
                    f"The {rules.book.gm} decides whether this task can be tried untrained."
                )
        else:
            known = {"training": leader.total(training.id), "level": leader.total(skill.id)}
            known["own_training"] = leader.total(
                sheet.rules.dice_counts.get(skill.trait, training.id)
            )
            count = max(0, math.floor(leader.value(dice.pool, skill, **known)))
            bounds.at_most(count, bounds.DICE, "dice")
            if check.speciality and leader.level(check.speciality.id) is None:
                modifier += dice.missing_speciality
                lacks = f"the {rules.kind_name(dice.speciality)} {rules.name(check.speciality)}"
                notes.append(f"{name} lacks {lacks}: {dice.missing_speciality:+}.")
        label = (
            f"{count}d{sides}" if level is not None else f"½ {count if count > 1 else ''}d{sides}"
        )
        label += f"{modifier:+}" if modifier else ""
        return Hand(leader, count, sides, modifier, level is not None, bonuses[1], label, notes)

    def _effect(
        self, hand: Hand, check: Check, throw: Throw, chance: Random
    ) -> tuple[int, int, str]:
        """The total, the effect that it comes to, and the working."""
        if not (match := re.fullmatch(r"([0-9]{0,9}) ?[dD]([0-9]{1,9})", throw.effect.strip())):
            fault = (
                f"{quoted(throw.effect)} is not a set of dice"
                if throw.effect
                else "An effect needs its dice"
            )
            raise Misuse(f"{fault}. Name them as in --effect 3d6.")
        count = within(int(match[1] or 1), 1, bounds.DICE, "The number of effect dice")
        sides = within(int(match[2]), 2, bounds.TARGET, "The size of the effect die")
        number = 1 if throw.effect_number is None else throw.effect_number
        within(number, 1, bounds.TARGET, "The effect number")
        faces = throw_dice(count, sides, self.dice.effect_explodes, throw.effect_dice, chance)
        total = sum(map(sum, faces))
        line = f"Effect {count}d{sides}: {faces_text(faces)} makes {total}"
        if not hand.trained:
            total = math.floor(
                hand.leader.value(self.dice.untrained_effect, check.skill, roll=total, modifier=0)
            )
            line += f", or {total} untrained"
        total += hand.effect_bonus
        line += f", and {total} with help" if hand.effect_bonus else ""
        return (
            total,
            total // number,
            f"{line}. Divided by {number}, the effect is {total // number}.",
        )


def _trait(sheet: Sheet, check: Check) -> Item:
    rules = sheet.rules
    if (key := check.trait or check.skill.trait) in rules.dice_counts:
        return rules.items[key]
    if not check.trait:
        raise Refusal(
            "needs-trait", f"{check.skill.name} has no trait to roll. Name one with --trait."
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
            why = f"{member.hero.name} is untrained in {skill.name}, and so can neither help nor lead a helper"
            raise Refusal("bad-helper", f"{why}. Roll without them.")
    return max(
        (sheet, *helpers), key=lambda member: [member.total(item.id) for item in (skill, *traits)]
    )
