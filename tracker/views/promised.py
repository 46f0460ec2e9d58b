"""What a hero's points are already meant for: their waiting requests, then their goals."""

from collections.abc import Iterable
from dataclasses import dataclass

from tracker.campaign import requests
from tracker.campaign.snapshot import Snapshot
from tracker.model.wishes import Want
from tracker.planning import goals
from tracker.rules.quote import NEEDS_PRICE, Terms, fulfilled, quote
from tracker.rules.sheet import Sheet

ASKED = "asked"
GOAL = "goal"


@dataclass(frozen=True)
class Promised:
    now: Sheet
    asked: Sheet
    """With the waiting requests approved."""
    after: Sheet
    """With the goals met too."""

    def mark(self, item: str, level: int) -> str:
        """Which of them takes an item to this level, if either does."""
        for sheet, mark in ((self.now, ""), (self.asked, ASKED), (self.after, GOAL)):
            held = sheet.level(item)
            if held is not None and held >= level:
                return mark
        return ""

    @property
    def what(self) -> str:
        """In words, or nothing where there is neither."""
        parts = []
        if self.after is not self.asked:
            parts.append("goals")
        if self.asked is not self.now:
            parts.append("waiting requests")
        return " and ".join(parts)


def promised(snapshot: Snapshot, sheet: Sheet) -> Promised:
    asked = sheet
    for request in requests.waiting_of(snapshot, sheet.hero):
        asked = having(asked, request.wants, goals.terms_of(sheet, request))
    after = goals.plan(asked, snapshot.goals(sheet.hero), None).after
    return Promised(now=sheet, asked=asked, after=after)


def having(sheet: Sheet, wants: Iterable[Want], terms: Terms) -> Sheet:
    """The sheet with those wants bought, in debt if need be; or as it is, if they cannot be had."""
    wanted = [want for want in wants if not fulfilled(sheet, want)]
    priced = quote(sheet, wanted, terms)
    if not wanted or priced.problems_besides(NEEDS_PRICE, *goals.PASSES_WITH_TIME):
        return sheet
    return priced.after
