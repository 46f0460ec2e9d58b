"""The API's one class, put together from its parts."""

from tracker.api.catalogue import Catalogue
from tracker.api.corrections import Corrections
from tracker.api.dice import Dice
from tracker.api.files import Files
from tracker.api.heroes import Heroes
from tracker.api.importing import Importing
from tracker.api.links import PlayerLinks
from tracker.api.plans import Plans
from tracker.api.points import PointsInAndOut
from tracker.api.purchases import Purchases
from tracker.api.questions import Questions
from tracker.api.rules import Rules
from tracker.api.sheets import Sheets
from tracker.api.story import Story
from tracker.api.threads import Threads


class Campaign(
    Heroes,
    Sheets,
    Story,
    Threads,
    Questions,
    PointsInAndOut,
    Purchases,
    Catalogue,
    Corrections,
    Plans,
    Dice,
    PlayerLinks,
    Rules,
    Importing,
    Files,
):
    """One save. It holds no file open, so there is nothing to close.

    A write gives a `Receipt`, or raises a `TrackerError` and writes nothing.
    """

    def __repr__(self) -> str:
        return f"Campaign({str(self.path)!r})"
