"""A campaign progression tracker over an append-only ledger. docs/python.md describes this API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tracker.model.errors import FileError, Misuse, Refusal, TrackerError

if TYPE_CHECKING:
    from tracker.api.campaign import Campaign
    from tracker.api.demo import sample
    from tracker.api.rules import check_rules
    from tracker.api.saves import campaigns, create, forget, import_json, open, restore, use
    from tracker.campaign.pending import Receipt

_HOMES = {
    "Campaign": "tracker.api.campaign",
    "Receipt": "tracker.campaign.pending",
    "check_rules": "tracker.api.rules",
    "sample": "tracker.api.demo",
}

__all__ = [
    "Campaign",
    "FileError",
    "Misuse",
    "Receipt",
    "Refusal",
    "TrackerError",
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


def __getattr__(name: str) -> Any:
    """The API is loaded on first use: it imports SQLModel, which the help has no need of."""
    if name in __all__:
        return getattr(import_module(_HOMES.get(name, "tracker.api.saves")), name)
    raise AttributeError(f"module 'tracker' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
