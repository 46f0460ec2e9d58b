"""What every dice mechanic is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.results import IF_GIVEN, NOT_IN_JSON, SPREAD
from tracker.rules.sheet import Sheet


class Check(NamedTuple):
    skill: Item
    speciality: Item | None = None
    tn: int | None = None
    trait: str = ""
    """The trait or stat that the GM calls for, by name or id."""
    modifier: int = 0
    boost: int = 0
    slow: int = 0
    helper: Sheet | None = None


class Throw(NamedTuple):
    seed: int | None = None
    dice: str = ""
    """The faces that the player threw: `8,7`."""
    effect: str = ""
    effect_dice: str = ""
    effect_number: int | None = None
    effect_helper: Sheet | None = None
    quality: int | None = None
    """Points of the margin, as `pace` is."""
    pace: int | None = None
    quality_penalty: int = 0
    pace_penalty: int = 0
    no_cap: bool = False
    time: str = ""


@dataclass(frozen=True)
class PoolCheck:
    dice: str
    modifier: int
    trained: bool
    tn: int


@dataclass(frozen=True)
class UnderCheck:
    target: int
    quality_cap: int
    pace_cap: int


class Odds(NamedTuple):
    chance: Fraction
    label: str
    """What is rolled: `6d10-2`, `target 7`."""
    against: str
    """The heading of its column in a table: `TN 7`, `+0`."""
    details: PoolCheck | UnderCheck
    notes: list[str]


@dataclass(frozen=True)
class Effect:
    """Both are None for a task that failed."""

    effect_total: int | None = field(metadata=IF_GIVEN)
    effect: int | None


@dataclass(frozen=True)
class PoolRoll:
    dice: str
    tn: int
    faces: list[list[int]]
    leader: str
    task: Effect | None = field(metadata=SPREAD)


@dataclass(frozen=True)
class UnderRoll(UnderCheck):
    margin: int
    quality: int
    pace: int
    time: str


@dataclass(frozen=True)
class Roll:
    details: PoolRoll | UnderRoll = field(metadata=SPREAD)
    result: int
    success: bool
    lines: list[str] = field(metadata=NOT_IN_JSON)


class Mechanic(Protocol):
    @property
    def options(self) -> Sequence[str]:
        """The fields of Check and Throw that mean something here."""

    @property
    def formulas(self) -> Sequence[str]:
        """Those that a lone hero's chance depends on."""

    def at(self, check: Check, difficulty: int) -> Check:
        """The check, at the number that follows a goal's @."""

    def traits(self, sheet: Sheet, check: Check) -> list[Item]:
        """What can be raised to help this check, besides its skill and speciality."""

    def odds(self, sheet: Sheet, check: Check) -> Odds: ...

    def table(self, sheet: Sheet, check: Check) -> list[Odds]: ...

    def roll(self, sheet: Sheet, check: Check, throw: Throw) -> Roll: ...


def within(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise Refusal(
            "out-of-range", f"{what} is out of range. Give a number from {least:,} to {most:,}."
        )
    return number
