"""A campaign as it stood at one moment. Each part is read when it is first asked for."""

from tracker.campaign.snapshot.party import Snapshot, Totals, find_hero, totals_of
from tracker.campaign.snapshot.setting import items_of, layers_of, of_kind
from tracker.campaign.snapshot.story import Place

__all__ = [
    "Place",
    "Snapshot",
    "Totals",
    "find_hero",
    "items_of",
    "layers_of",
    "of_kind",
    "totals_of",
]
