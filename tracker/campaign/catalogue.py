"""Renaming a skill or any other item. Its id stays, so nothing that names it changes."""

from tracker.campaign.pending import PendingAction
from tracker.model import payloads
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import clean_name, listing, match_key, quoted, suggest
from tracker.rules.ruleset import Ruleset


def rename_item(pending: PendingAction, old: str, new: str) -> None:
    pending.begin(ActionKind.ITEM)
    item = _item_called(pending, old)
    name = clean_name(new)
    _check_free(pending.rules, item, name)
    if name == item.name:
        raise Refusal("no-change", f"It is already called {name}.")
    renamed = payloads.CatalogueItem(**item._replace(name=name).stored_fields, was=item.name)
    pending.add_row(EntryKind.ITEM, renamed)
    pending.lines.append(f"{item.name} is now {name}, on every sheet.")


def _check_free(rules: Ruleset, item: Item, name: str) -> None:
    for other in rules.items.values():
        rival = other.parent == item.parent and other.id != item.id
        if rival and match_key(name) in map(match_key, rules.names(other)):
            raise Refusal(
                "name-taken", f"Something is already called {quoted(name)}. Choose another name."
            )


def _item_called(pending: PendingAction, text: str) -> Item:
    key = match_key(text)
    if listed := pending.rules.by_name.get(key):
        return listed
    sheets = (pending.snapshot.sheet(hero) for hero in pending.heroes.values())
    everything = {item.id: item for sheet in sheets for item in sheet.held} | pending.rules.items

    def in_full(item: Item) -> str:
        parent = everything.get(item.parent)
        return f"{parent.name} ({item.name})" if parent else item.name

    found = [
        item
        for item in everything.values()
        if key in (match_key(item.name), match_key(in_full(item)))
    ]
    if len(found) > 1:
        options = listing(map(in_full, found), "or")
        raise Refusal("ambiguous-item", f"{quoted(text)} could be {options}. Name one in full.")
    if not found:
        hint = suggest(text, map(in_full, everything.values()))
        raise Refusal("unknown-item", f"Nothing is called {quoted(text)}.{hint}")
    return found[0]
