"""A campaign's first action."""

from tracker.campaign.pending import ActionMeta
from tracker.model import payloads
from tracker.model.entries import Action, Entry
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_name
from tracker.rules.layers import Layers, read_layers
from tracker.store import chain
from tracker.store.files import typed_path


def read_rules(source: str, kept: Layers = ()) -> Layers:
    """A bundled game, or a rules file by its path as someone typed or dragged it."""
    return read_layers(str(typed_path(source)), kept)


def stored_rules(layers: Layers, changes: list[str] | None = None) -> payloads.Rules:
    stored = [payloads.RulesLayer(name=layer.name, text=layer.text) for layer in layers]
    return payloads.Rules(layers=stored, changes=changes)


def founding(
    title: str, layers: Layers, meta: ActionMeta, sample: bool = False
) -> tuple[Action, list[Entry]]:
    meta = meta.completed()
    shared = Entry(
        action=1,
        row=1,
        date=meta.date,
        story_date=meta.story_date,
        note=meta.note,
        private=int(meta.private),
    )
    cover = payloads.Cover(title=clean_name(title, "title"), sample=sample)
    entries = [
        shared._replace(id=1, kind=EntryKind.CAMPAIGN.value, payload=cover.stored()),
        shared._replace(id=2, kind=EntryKind.RULES.value, payload=stored_rules(layers).stored()),
    ]
    return chain.sealed(None, ActionKind.NEW.value, meta.by, payloads.EMPTY, entries), entries
