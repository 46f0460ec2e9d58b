"""What a change of rules changes, in a GM's words."""

from collections.abc import Iterator
from typing import Any

from tracker.model.text import listing
from tracker.rules.describe import RuleLine, as_typed, rule_lines
from tracker.rules.layers import Layers, dotted, is_whole, merged, rulebook
from tracker.rules.ruleset import Ruleset, label


def differences(old: Layers, new: Layers) -> list[str]:
    before = {line.key: line for line in rule_lines(old)}
    after = {line.key: line for line in rule_lines(new)}
    lines = before | after
    said, told = _catalogue_changes(Ruleset(rulebook(old)), Ruleset(rulebook(new)))
    for key, line in lines.items():
        if change := _change(before.get(key), after.get(key)):
            said.append(f"{line.group}, {line.label}: {change}.")
    old_leaves = dict(_leaves(merged(old), ()))
    new_leaves = dict(_leaves(merged(new), ()))
    for path in old_leaves | new_leaves:
        was = old_leaves.get(path)
        now = new_leaves.get(path)
        if was != now and dotted(path) not in lines and told.isdisjoint((path[:2], path[:3], path)):
            said.append(f"{dotted(path)}: {now or 'not set'} (was {was or 'not set'}).")
    return said


def _change(was: RuleLine | None, now: RuleLine | None) -> str:
    if was and now:
        return f"{now.value} (was {was.value})" if was.value != now.value else ""
    if was:
        return f"no longer {was.value}"
    return f"now {now.value}" if now else ""


def _catalogue_changes(old: Ruleset, new: Ruleset) -> tuple[list[str], set[tuple[str, ...]]]:
    """The sentences, and the keys that they account for."""
    said: list[str] = []
    told: set[tuple[str, ...]] = set()
    if old.main_pool != new.main_pool:
        said.append(f"The main pool becomes {new.pool_name(new.main_pool)}.")
    for verb, rules, other in (("Adds", new, old), ("Drops", old, new)):
        for table in ("pools", "kinds", "fields"):
            parts = getattr(rules.book, table)
            keys = [key for key in parts if key not in getattr(other.book, table)]
            said += [f"{verb} the {table[:-1]} {label(key, parts[key])}." for key in keys]
            told |= {(table, key) for key in keys}
        names: dict[str, list[str]] = {}
        for item in (item for item in rules.items.values() if item.id not in other.items):
            under = f" ({rules.items[item.parent].name})" if item.parent else ""
            names.setdefault(item.kind, []).append(item.name + under)
            owner = rules.items[item.family]
            told.add(
                ("items", owner.kind, owner.id, *(("choices", item.kind) if item.parent else ()))
            )
        for kind, some in names.items():
            noun = rules.kind_plural(kind) if some[1:] else rules.kind_name(kind)
            said.append(f"{verb} the {noun} {listing(some, most=40)}.")
    for item in old.items.values():
        if (name := new.name(item)) != item.name:
            said.append(f"Renames {item.name} to {name}.")
            told.add(("items", item.kind, item.id, "name"))
    return said, told


def _leaves(table: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, value in table.items():
        if isinstance(value, dict) and not is_whole((*path, key)):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), as_typed(value)
