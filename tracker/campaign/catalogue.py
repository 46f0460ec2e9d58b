"""Renaming a skill or any other item. Its id stays, so nothing that names it changes."""

from tracker.campaign.pending import PendingAction
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.text import clean_name, listing, match_key, quoted, suggest


def rename_item(pending: PendingAction, old: str, new: str) -> None:
    pending.begin("item")
    item, rules, name = _item_called(pending, old), pending.rules, clean_name(new)
    rivals = [
        other
        for other in rules.items.values()
        if other.parent == item.parent and other.id != item.id
    ]
    if any(match_key(name) == match_key(label) for other in rivals for label in rules.names(other)):
        raise Refusal(
            "name-taken", f"Something is already called {quoted(name)}. Choose another name."
        )
    if name == item.name:
        raise Refusal("no-change", f"It is already called {name}.")
    pending.next_row()
    pending.add("item", item._replace(name=name).facts | {"was": item.name})
    pending.lines.append(f"{item.name} is now {name}, on every sheet.")


def _item_called(pending: PendingAction, text: str) -> Item:
    if listed := pending.rules.by_name.get(match_key(text)):
        return listed
    everything = {
        item.id: item
        for hero in pending.heroes.values()
        for item in pending.snapshot.sheet(hero).held
    } | pending.rules.items

    def in_full(item: Item) -> str:
        return (
            f"{everything[item.parent].name} ({item.name})"
            if item.parent in everything
            else item.name
        )

    found = [
        item
        for item in everything.values()
        if match_key(text) in (match_key(item.name), match_key(in_full(item)))
    ]
    if len(found) > 1:
        raise Refusal(
            "ambiguous-item",
            f"{quoted(text)} could be {listing(map(in_full, found), 'or')}. Name one in full.",
        )
    if not found:
        hint = suggest(text, map(in_full, everything.values()))
        raise Refusal("unknown-item", f"Nothing is called {quoted(text)}.{hint}")
    return found[0]
