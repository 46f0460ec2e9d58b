"""A hero's level, from what they have earned."""

from bisect import bisect_right

from tracker.model.amounts import POINT
from tracker.model.holdings import Item
from tracker.rules.schema import Levels

LEVEL = Item(id="@level", kind="@level", name="Level")
"""What a goal names when it aims for a level. It is never bought or held."""
HIGHEST = 1_000
"""Where levels stop if the rules do not say."""


def highest(rule: Levels) -> int:
    top = rule.first + (len(rule.at) - 1 if rule.at else HIGHEST)
    return top if rule.most is None else min(top, rule.most)


def level_at(rule: Levels, earned: int) -> int:
    points = max(0, earned) // POINT
    gained = bisect_right(rule.at, points) - 1 if rule.at else points // (rule.every or 1)
    return min(rule.first + max(0, gained), highest(rule))


def threshold(rule: Levels, level: int) -> int:
    """What must be earned to reach a level, which is one that the rules have."""
    gained = level - rule.first
    return (rule.at[gained] if rule.at else gained * (rule.every or 1)) * POINT
