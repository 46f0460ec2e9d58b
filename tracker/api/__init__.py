"""The Python API. The command line is a thin skin on it."""

from tracker.api.campaign import Campaign
from tracker.api.demo import sample
from tracker.api.rules import check_rules
from tracker.api.saves import campaigns, create, forget, import_json, open, restore, use
from tracker.campaign.pending import Receipt

__all__ = [
    "Campaign",
    "Receipt",
    "campaigns",
    "check_rules",
    "create",
    "forget",
    "import_json",
    "open",
    "restore",
    "sample",
    "use",
]
