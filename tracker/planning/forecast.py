"""What the arcs to come are likely to give."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

Expected = Sequence[int | None]
"""The award that each coming arc was planned with, or None where it has none."""


def coming_awards(pace: Fraction | None, expected: Expected) -> Iterator[Fraction]:
    """Without end: an arc's own award where it has one, and otherwise the hero's pace."""
    usual = pace or Fraction(0)
    for award in expected:
        yield usual if award is None else Fraction(award)
    while True:
        yield usual


def arcs_to_earn(short: int, pace: Fraction | None, expected: Expected = ()) -> int | None:
    """None where nothing says that it will ever be earned."""
    if pace is None and not any(expected):
        return None
    left = Fraction(short)
    arcs = 0
    for award in coming_awards(pace, expected):
        if left <= 0:
            return arcs
        if arcs == len(expected):
            break
        left -= award
        arcs += 1
    return arcs + math.ceil(left / pace) if pace and pace > 0 else None
