"""A campaign's first action."""

from typing import Any

from tracker.campaign.pending import ActionMeta
from tracker.model.entries import PAYLOAD_VERSION, Action, Entry, payload_of
from tracker.model.text import clean_name
from tracker.rules.layers import Layers
from tracker.store import chain


def rules_facts(layers: Layers) -> dict[str, Any]:
    return {"layers": [layer._asdict() for layer in layers]}


def founding(
    title: str, layers: Layers, meta: ActionMeta, sample: bool = False
) -> tuple[Action, list[Entry]]:
    """A campaign's first action."""
    by, note, private, day, story_date = meta.completed()
    cover = {"title": clean_name(title, "title")} | ({"sample": True} if sample else {})
    said = (day, story_date, note, int(private), "", "", PAYLOAD_VERSION)
    entries = [
        Entry(number, 1, 1, kind, 0, "", "", 0, 0, 0, None, None, *said, payload_of(facts))
        for number, (kind, facts) in enumerate(
            (("campaign", cover), ("rules", rules_facts(layers))), 1
        )
    ]
    return chain.sealed(None, "new", by, "{}", entries), entries
