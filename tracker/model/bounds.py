"""The stated limits: far above real play, so that a slip of the finger is no long wait."""

from tracker.model.errors import Refusal

NAME = 120
NOTE = 10_000
TEXT = 50_000
WANT = 2_000
POINTS = 10_000_000
LEVEL = 1_000
STEPS = 200
WANTS = 200
DICE = 1_100
TARGET = 1_000
GOALS = 30
ARCS_AHEAD = 100
FORMULA = 400
RULES_BYTES = 1_000_000


def at_most(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refusal("too-large", f"Too many {what}: {count:,}. The limit is {most:,}.")
