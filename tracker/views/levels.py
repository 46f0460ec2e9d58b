"""A hero's level, and the way to the next."""

from dataclasses import dataclass
from decimal import Decimal

from tracker.model import amounts
from tracker.model.text import sentence
from tracker.rules import levels
from tracker.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Progress:
    level: int
    to_next: Decimal | None
    """None at the highest level."""
    toward_next: Decimal
    """What has been earned since this level was reached."""
    text: str
    """Such as "Level 4, 3,700 XP to level 5"."""

    @property
    def share(self) -> float:
        """How much of the way to the next level has been gone, from 0 to 1."""
        if self.to_next is None:
            return 1
        return max(0, float(self.toward_next / (self.toward_next + self.to_next)))


def progress(rules: Ruleset, earned: int) -> Progress | None:
    """From what was earned in the pool that gives levels. None in a game without them."""
    rule = rules.book.level
    if rule is None:
        return None
    level = levels.level_at(rule, earned)
    text = f"{sentence(rules.level_name)} {level}"
    to_next = None
    if level < levels.highest(rule):
        missing = levels.threshold(rule, level + 1) - earned
        to_next = amounts.points(missing)
        pool = rules.pool_name(rules.level_pool, one=missing == amounts.POINT)
        text += f", {amounts.shown(missing)} {pool} to {rules.level_name} {level + 1}"
    toward = amounts.points(earned - levels.threshold(rule, level))
    return Progress(level=level, to_next=to_next, toward_next=toward, text=text)
