"""A roll of the dice, whichever the game uses. It writes nothing."""

from tracker.planning.checks import Check, Roll, Throw
from tracker.planning.odds import mechanic_for
from tracker.rules.sheet import Sheet

__all__ = ["Roll", "Throw", "roll"]


def roll(sheet: Sheet, check: Check, throw: Throw) -> Roll:
    return mechanic_for(sheet, check, throw).roll(sheet, check, throw)
