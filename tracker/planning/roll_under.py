"""Roll one die at or under a target, and spend the margin on Quality and Pace."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from tracker.model import amounts, bounds
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.holdings import Item
from tracker.model.text import clean_name, counted, pick, quoted, sentence
from tracker.planning.checks import Check, Odds, Roll, Throw, UnderCheck, UnderRoll, within
from tracker.planning.faces import throw_dice
from tracker.rules.formulas import identifier
from tracker.rules.schema import RollUnder
from tracker.rules.sheet import Sheet

_MODIFIERS = (2, 0, -2, -4, -6)
"""The columns of a table, easiest first."""


@dataclass(frozen=True)
class Under:
    dice: RollUnder

    @property
    def options(self) -> Sequence[str]:
        offered = ["trait", "modifier"]
        if self.dice.most_boost > 0:
            offered.append("boost")
        if self.dice.most_slow > 0:
            offered.append("slow")
        return [*offered, "quality", "pace", "quality_penalty", "pace_penalty", "no_cap", "time"]

    @property
    def formulas(self) -> Sequence[str]:
        return (self.dice.target,)

    def at(self, check: Check, difficulty: int) -> Check:
        return check._replace(modifier=difficulty)

    def traits(self, sheet: Sheet, check: Check) -> list[Item]:
        rules = sheet.rules
        if not (name := check.trait or check.skill.trait):
            return []
        stats = (item for item, _ in rules.kit if item.kind != self.dice.skill)
        return [pick(name, stats, lambda stat: [*rules.names(stat), stat.id], "stat")]

    def odds(self, sheet: Sheet, check: Check) -> Odds:
        details = self._details(sheet, check)
        chance = Fraction(min(max(details.target, 0), self.dice.die), self.dice.die)
        label = f"target {details.target}"
        return Odds(chance, label, f"{check.modifier:+}", details, self._notes(sheet, check))

    def _details(self, sheet: Sheet, check: Check) -> UnderCheck:
        self._allow(sheet, check)
        known = {
            "level": sheet.total(check.skill.id),
            "talent": sheet.total(check.speciality.id) if check.speciality else 0,
            "stat": sum(sheet.total(stat.id) for stat in self.traits(sheet, check)),
            "boost": check.boost,
            "slow": check.slow,
            "modifier": check.modifier,
        }

        def whole(source: str) -> int:
            return math.floor(sheet.value(source, check.skill, **known))

        return UnderCheck(
            target=whole(self.dice.target),
            quality_cap=whole(self.dice.quality_cap),
            pace_cap=whole(self.dice.pace_cap),
        )

    def _notes(self, sheet: Sheet, check: Check) -> list[str]:
        notes = []
        if sheet.level(check.skill.id) is None:
            notes.append(f"{sheet.hero.name} has not learned {check.skill.name}.")
        if check.speciality and not sheet.total(check.speciality.id):
            kind = sheet.rules.kind_name(self.dice.speciality)
            notes.append(f"{sheet.hero.name} lacks the {kind} {check.speciality.name}.")
        return notes

    def table(self, sheet: Sheet, check: Check) -> list[Odds]:
        modifiers = sorted({*_MODIFIERS, check.modifier}, reverse=True)
        return [self.odds(sheet, self.at(check, modifier)) for modifier in modifiers]

    def roll(self, sheet: Sheet, check: Check, throw: Throw) -> Roll:
        limits = self._details(sheet, check)
        quality = -within(throw.quality_penalty, 0, bounds.TARGET, "The Quality penalty")
        pace = -within(throw.pace_penalty, 0, bounds.TARGET, "The Pace penalty") - check.slow
        quality_room = None if throw.no_cap else limits.quality_cap - quality
        pace_room = 0 if check.slow else limits.pace_cap - pace
        _allow_split(check, throw, quality_room, pace_room)
        [[face]] = throw_dice(1, self.dice.die, False, throw.dice, Random(throw.seed))
        margin = limits.target - face
        verdict = f"success by {margin}" if margin >= 0 else f"failure by {-margin}"
        lines = self._notes(sheet, check)
        lines.append(f"{sheet.hero.name} rolls {face} against target {limits.target}: {verdict}.")
        if margin < 0:
            quality += margin
        else:
            on_quality, on_pace = _split(margin, throw, quality_room, pace_room)
            quality += on_quality
            pace += on_pace
            lines += _split_notes(margin, throw, on_quality, on_pace)
        time = self._time_taken(pace, check.slow, throw.time)
        outcome = f"Quality {quality}, Pace {pace}."
        lines.append(f"{outcome} Time taken: {time}." if time else outcome)
        details = UnderRoll(**vars(limits), margin=margin, quality=quality, pace=pace, time=time)
        return Roll(details=details, result=face, success=margin >= 0, lines=lines)

    def _allow(self, sheet: Sheet, check: Check) -> None:
        within(check.slow, 0, self.dice.most_slow, "Slowing down")
        if check.boost:
            name = sentence(self.dice.boost or "boost")
            within(check.boost, 0, self.dice.most_boost, f"The {name} spent")
            key = identifier(self.dice.boost)
            if key in sheet.rules.by_identifier and (has := sheet.value(key)) < check.boost:
                raise Refusal(
                    "too-little",
                    f"{sheet.hero.name} has {has} {name}, and cannot spend {check.boost}.",
                )

    def _time_taken(self, pace: int, slow: int, usual: str) -> str:
        times = self.dice.times
        if slow and pace == -slow:
            # Slowing down doubles the time exactly, where the table gives only a range.
            return _time_text(f"{2**slow}×", usual)
        if not times:
            return ""
        nearest = _time_text(times[min(times, key=lambda listed: abs(listed - pace))], usual)
        if pace < min(times):
            return f"more than {nearest}"
        return f"less than {nearest}" if pace > max(times) else nearest


def _split_notes(margin: int, throw: Throw, on_quality: int, on_pace: int) -> Iterator[str]:
    if on_quality < (throw.quality or 0) or on_pace < (throw.pace or 0):
        yield "The margin does not stretch to the split that was asked for."
    if unspent := margin - on_quality - on_pace:
        yield f"{counted(unspent, 'point')} of the margin cannot be used, or was not asked for."


def _allow_split(check: Check, throw: Throw, quality_room: int | None, pace_room: int) -> None:
    if check.slow and throw.pace:
        raise Refusal(
            "bad-split",
            "The margin of a slowed roll goes to Quality only.",
            Remedy(Field.PACE, "Leave out"),
        )
    for what, asked, room in (
        ("Quality", throw.quality, quality_room),
        ("Pace", throw.pace, pace_room),
    ):
        within(asked or 0, 0, bounds.TARGET, what)
        if asked and room is not None and asked > room:
            raise Refusal(
                "bad-split", f"{what} takes {room} points at most on this roll. Ask for fewer."
            )


def _split(margin: int, throw: Throw, quality_room: int | None, pace_room: int) -> tuple[int, int]:
    """A split named before the program rolls is a wish, as a refusal would grant a re-roll."""
    if throw.dice and (asked := (throw.quality or 0) + (throw.pace or 0)) > margin:
        raise Refusal(
            "bad-split", f"The margin is {margin}, and the split comes to {asked}. Ask for less."
        )
    if throw.quality is not None:
        quality = min(margin, throw.quality)
    else:
        quality = max(
            0, min(margin - (throw.pace or 0), margin if quality_room is None else quality_room)
        )
    return quality, max(0, min(margin - quality, pace_room if throw.pace is None else throw.pace))


def _factors(words: str) -> list[Fraction]:
    """What `3–4×` or `¾` multiplies the time by. Other words multiply it by nothing."""
    if len(words) == 1 and (part := unicodedata.numeric(words, 0)):
        return [Fraction(part).limit_denominator()]
    number = r"([0-9]{1,9}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?)"
    match = re.fullmatch(rf"{number}(?:[–-]{number})? ?[×x]?", words)
    return [Fraction(factor) for factor in match.groups() if factor] if match else []


def _time_text(words: str, usual: str) -> str:
    factors = _factors(words)
    if not usual:
        return f"{words}{' of' if factors and factors[-1] < 1 else ''} the usual time"
    usual = clean_name(usual, "time")
    match = re.fullmatch(r"([0-9.,]+) ?([^0-9]*)", usual)
    if not match or not (length := amounts.reading(match[1], ".")):
        advice = 'Give one number and its unit, as in "6 hours".'
        raise Misuse(f"{quoted(usual)} is not a length of time. {advice}")
    if not factors:
        return f"{words} {usual}"
    taken = "–".join(amounts.shown(round(length * factor)) for factor in factors)
    unit = match[2]
    if len(unit) > 2 and unit.isascii() and unit.isalpha():
        unit = unit.removesuffix("s") + ("" if taken == "1" else "s")
    return f"{taken} {unit}".strip()
