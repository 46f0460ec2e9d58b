"""The first part of a snapshot: its entries, and the rules that they put in force."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from tracker.model import kinds, payloads
from tracker.model.cover import Cover, fold_cover
from tracker.model.entries import Action, Entry, amended
from tracker.model.errors import Refusal
from tracker.model.holdings import CatalogueChange, change_from
from tracker.model.kinds import EntryKind
from tracker.rules.layers import NO_RULES, FaultyRules, Layer, Layers, read_layers, rulebook
from tracker.rules.ruleset import Ruleset
from tracker.store.ledger import Ledger


class SettingSnapshot:
    def __init__(self, ledger: Ledger, past: str = "") -> None:
        self.ledger = ledger
        self.past = past
        """For a view of the past, when it is."""

    @property
    def head(self) -> Action:
        return self.ledger.head

    # Entries

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        return self.ledger.standing(of_kinds, hero)

    def settled(self, entries: Sequence[Entry]) -> list[Entry]:
        """These entries, and those that they amend, as the amendments that stand have left them."""
        originals = {entry.id: entry for entry in entries if entry.amends is None}
        targets = {entry.amends for entry in entries if entry.amends is not None}
        found = sorted([*originals.values(), *self.ledger.fetch(targets - originals.keys())])
        if not found:
            return []
        return amended([*found, *self.ledger.amendments(found[0].id, found[-1].id)])

    def action(self, number: int) -> Action:
        if found := self.ledger.action(number):
            return found
        raise Refusal(
            "unknown-action", f"There is no action {number}. The latest is {self.head.number}."
        )

    @cached_property
    def first_action(self) -> Action:
        return self.action(1)

    def _facts_of(self, entry: int) -> payloads.Payload | None:
        # A damaged save may hold anything where an id should be.
        found = self.ledger.fetch([entry]) if type(entry) is int and entry else []
        return found[0].facts if found else None

    # The campaign and its rules

    @cached_property
    def _setting(self) -> list[Entry]:
        return self.standing(kinds.SETTING_KINDS)

    @cached_property
    def cover(self) -> Cover:
        return fold_cover(of_kind(self._setting, EntryKind.CAMPAIGN))

    @cached_property
    def layers(self) -> Layers | None:
        """None in a save whose rules are damaged. It can still be read, as if it had none."""
        stored = of_kind(self._setting, EntryKind.RULES)
        return layers_of(stored[-1]) if stored else None

    @cached_property
    def item_entries(self) -> list[Entry]:
        return of_kind(self._setting, EntryKind.ITEM)

    @cached_property
    def campaign_items(self) -> list[CatalogueChange]:
        return items_of(self.item_entries)

    @cached_property
    def rules(self) -> Ruleset:
        return Ruleset(rulebook(self.layers or read_layers(NO_RULES)), self.campaign_items)


def of_kind(entries: Iterable[Entry], *wanted: EntryKind) -> list[Entry]:
    return [entry for entry in entries if entry.kind in wanted]


def items_of(entries: Iterable[Entry]) -> list[CatalogueChange]:
    return [change_from(entry.read(payloads.CatalogueItem)) for entry in entries]


def layers_of(entry: Entry) -> Layers | None:
    try:
        layers = tuple(Layer(layer.name, layer.text) for layer in entry.read(payloads.Rules).layers)
        return layers if rulebook(layers).pools else None
    except (FaultyRules, ValueError, KeyError, TypeError, AttributeError):
        return None
