"""A rule that a step or a sheet breaks."""

from typing import NamedTuple

LIMIT = "limit"
NEEDS_CHILD = "needs-child"
PER_ARC = "per-arc"
STANDING = "standing"


class Breach(NamedTuple):
    code: str
    item: str
    """The item at fault; or for a rule of the whole hero, the rule."""
    why: str
    by: int = 1
    latest: str = ""
    """For a standing rule, the item whose step last bore on it."""

    @property
    def whole_hero(self) -> bool:
        return self.code == LIMIT
