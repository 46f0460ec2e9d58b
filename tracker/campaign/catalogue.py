"""Editing the list of skills and other items. An id never changes, so no sheet is disturbed."""

from collections.abc import Iterator, Sequence

from tracker.campaign.heroes import give_kit
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import bounds, payloads
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind, EntryKind, Verdict
from tracker.model.text import clean_name, listing, match_key, pick, quoted, suggest
from tracker.model.wishes import Want
from tracker.rules import new_items
from tracker.rules.new_items import Naming
from tracker.rules.ruleset import Ruleset

MOST_ALIASES = 20


def add_item(
    pending: PendingAction, name: str, naming: Naming, aliases: Sequence[str] = ()
) -> None:
    pending.begin(ActionKind.ITEM)
    rules = pending.rules
    kind = rules.find_kind(naming.kind) if naming.kind else new_items.listed_kind(rules)
    _check_can_be_listed(rules, kind)
    if pending.meta.private and rules.kind(kind).start is not None:
        plural = rules.kind_plural(kind)
        raise Refusal("not-private", f"All {plural} are on every sheet, so none can be private.")
    _check_free(rules, Item(id="", kind=kind, name=""), clean_name(name))
    held = _held_items(pending.snapshot)
    # What heroes already hold under this name and kind becomes the listed thing.
    item = new_items.new_item(
        rules, name, kind, naming, "", lambda key: key in held and held[key].kind != kind
    )
    pending.add_row(EntryKind.ITEM, payloads.CatalogueItem(**item.stored_fields))
    names = _with_aliases(rules, item, [], aliases)
    if names:
        edit = payloads.CatalogueItem(**item.stored_fields, edited=True, aliases=names)
        pending.add(EntryKind.ITEM, edit)
    pending.lines.append(f"{item.name} is a new {rules.kind_name(kind)} in this campaign.")
    start = rules.kind(kind).start
    if start is not None:
        for hero in pending.heroes.values():
            give_kit(pending, hero, [(item, start)])


def edit_item(
    pending: PendingAction,
    name: str,
    *,
    trait: str = "",
    section: str = "",
    aliases: Sequence[str] = (),
    without_aliases: Sequence[str] = (),
) -> None:
    pending.begin(ActionKind.ITEM)
    rules = pending.rules
    old = listed_item(pending.snapshot, name)
    if old.parent:
        raise Refusal(
            "is-a-part", f"{old.name} is part of something else, and can only be renamed."
        )
    item = old
    if trait:
        item = item._replace(trait=new_items.chosen_trait(rules, item, trait))
    if section:
        item = item._replace(section=new_items.chosen_section(rules, item, section))
    old_names = rules.listing(item.id).aliases
    dropped = [pick(alias, old_names, lambda it: [it], "alias") for alias in without_aliases]
    kept = [alias for alias in old_names if alias not in dropped]
    names = _with_aliases(rules, item, kept, aliases)
    if item == old and names == old_names:
        raise Refusal("no-change", f"That changes nothing about {item.name}.")
    edit = payloads.CatalogueItem(**item.stored_fields, edited=True, aliases=names)
    pending.add_row(EntryKind.ITEM, edit)
    pending.lines.append(f"{item.name} is edited: {described(rules, edit)}.")


def described(rules: Ruleset, edit: payloads.CatalogueItem) -> str:
    parts = []
    if trait := rules.items.get(edit.trait):
        parts.append(f"linked to {trait.name}")
    if edit.section:
        parts.append(f"under {edit.section}")
    parts.append(f"also called {listing(edit.aliases, 'or')}" if edit.aliases else "no other names")
    return ", ".join(parts)


def rename_item(pending: PendingAction, old: str, new: str) -> None:
    pending.begin(ActionKind.ITEM)
    item = _item_called(pending.snapshot, old)
    name = clean_name(new)
    _check_free(pending.rules, item, name)
    if name == item.name:
        raise Refusal("no-change", f"It is already called {name}.")
    renamed = payloads.CatalogueItem(**item._replace(name=name).stored_fields, was=item.name)
    pending.add_row(EntryKind.ITEM, renamed)
    pending.lines.append(f"{item.name} is now {name}, on every sheet.")


def remove_item(pending: PendingAction, name: str) -> None:
    pending.begin(ActionKind.ITEM)
    item = listed_item(pending.snapshot, name)
    if item in dict(pending.rules.kit) and pending.heroes:
        advice = "If it was added by mistake, undo that. Otherwise, rename it."
        raise Refusal("in-use", f"{item.name} is on every sheet, and cannot be removed. {advice}")
    if uses := list(dict.fromkeys(_uses(pending, item))):
        raise Refusal("in-use", f"{item.name} cannot be removed: {listing(uses, most=4)}.")
    pending.add_row(EntryKind.ITEM, payloads.CatalogueItem(**item.stored_fields, removed=True))
    pending.lines.append(f"{item.name} is no longer offered in this campaign.")


def _uses(pending: PendingAction, item: Item) -> Iterator[str]:
    def names_it(want: Want) -> bool:
        return any(target.item.id == item.id for target in want)

    snapshot = pending.snapshot
    rules = pending.rules
    snapshot.read_all_wishes()
    holders = snapshot.party_levels.levels.get(item.id, {})
    for hero in snapshot.heroes.values():
        if hero.id in holders:
            yield f"{hero.name} has it"
        elif any(names_it(goal.want) for goal in snapshot.goals(hero)):
            yield f"{hero.name} aims for it"
    for request in snapshot.requests.values():
        if request.verdict == Verdict.WAITING and any(map(names_it, request.wants)):
            yield f"{snapshot.hero_name(request.hero)} has asked for it"
    if item.id in rules.dice_counts.values():
        yield "it counts a trait's dice"
    for other in rules.items.values():
        if other.trait == item.id:
            yield f"{other.name} is linked to it"


def _check_can_be_listed(rules: Ruleset, kind: str) -> None:
    plural = rules.kind_plural(kind)
    if rules.kind(kind).parents:
        raise Refusal(
            "is-a-part", f"New {plural} belong to something, and are added as a hero takes one."
        )
    if any(other.dice and kind in (key, other.dice) for key, other in rules.book.kinds.items()):
        raise Refusal("has-dice", f"New {plural} come with dice. Add one with a house rule.")


def _with_aliases(rules: Ruleset, item: Item, kept: list[str], typed: Sequence[str]) -> list[str]:
    bounds.at_most(len(kept) + len(typed), MOST_ALIASES, "other names for one item")
    names = {match_key(alias): alias for alias in kept}
    for alias in typed:
        name = clean_name(alias)
        _check_free(rules, item, name)
        if match_key(name) != match_key(item.name):
            names.setdefault(match_key(name), name)
    return list(names.values())


def _check_free(rules: Ruleset, item: Item, name: str) -> None:
    for other in rules.items.values():
        rival = other.parent == item.parent and other.id != item.id
        if rival and match_key(name) in map(match_key, rules.names(other)):
            raise Refusal(
                "name-taken", f"Something is already called {quoted(name)}. Choose another name."
            )


def _held_items(snapshot: Snapshot) -> dict[str, Item]:
    items, levels = snapshot.party_levels
    return {key: item for key, item in items.items() if levels[key]}


def listed_item(snapshot: Snapshot, text: str) -> Item:
    item = _item_called(snapshot, text)
    if item.id not in snapshot.rules.items:
        raise Refusal("not-listed", f"{item.name} is on a hero's sheet, and not in the catalogue.")
    return item


def _item_called(snapshot: Snapshot, text: str) -> Item:
    key = match_key(text)
    if listed := snapshot.rules.by_name.get(key):
        return listed
    everything = _held_items(snapshot) | snapshot.rules.items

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
