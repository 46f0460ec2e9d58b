"""Whether each formula of a rulebook names only what it may, and can be worked out."""

from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter

from tracker.model.text import match_key, quoted
from tracker.rules.check_names import known_tags
from tracker.rules.faults import Faults, KeyPath
from tracker.rules.formula_uses import Use, formula_uses
from tracker.rules.formulas import FormulaError, Input, formula, identifier
from tracker.rules.ruleset import Ruleset
from tracker.rules.trial import Trial, asked_for, balance_of

MOST_FORMULAS = 2_000
MOST_LOOKUPS = 100
"""How many other formulas one may lean on. Without a limit, a chain could run for years."""


def check_formulas(rules: Ruleset, faults: Faults) -> None:
    uses = list(formula_uses(rules))
    if len({use.source for use in uses if not use.source.isdigit()}) > MOST_FORMULAS:
        why = (
            f"these rules hold more than {MOST_FORMULAS:,} different formulas, which is the limit."
        )
        faults.add(("items",), why)
        return
    names = dict.fromkeys((*rules.book.settings, *rules.figure_rows, *rules.by_identifier))
    names["creating"] = None
    if rules.book.level:
        names["level"] = None
    sound = [use for use in uses if _names_are_known(rules, faults, use, names)]
    broken = {name for use in set(uses) - set(sound) if (name := _defines(use))}
    dropped = {identifier(key) for key in faults.dropped} - names.keys()
    broken |= _tangled(faults, sound, broken | dropped)
    trial = Trial(rules, faults, broken)
    for use in sound:
        trial.attempt(use)


def _defines(use: Use) -> str:
    """The name by which other formulas lean on this one, if they can."""
    match use.path:
        case ("settings" | "derived", key, *_):
            return identifier(key)
        case ("creation", _, _, row):
            return row
        case ("pools", pool, "allowance" | "picks"):
            return balance_of(pool)
    return ""


def _names_are_known(rules: Ruleset, faults: Faults, use: Use, names: Collection[str]) -> bool:
    try:
        inputs = formula(use.source).inputs
    except FormulaError as error:
        faults.add_error(use.path, error)
        return False
    before = len(faults.found)
    local = _local_names(rules, use)
    narrower: dict[str, Collection[str]] = {"settings": rules.book.settings, "creation": ()}
    allowed = narrower.get(use.path[0], names)
    sound = True
    for name, words in inputs:
        if words and allowed is names:
            _check_question(rules, faults, use, (name, words))
        elif words or (name not in allowed and name not in local and not _links(rules, use, name)):
            sound = False
            _unknown_name(faults, use.path, name, allowed, local)
    return sound and len(faults.found) == before


def _local_names(rules: Ruleset, use: Use) -> Sequence[str]:
    may_be_a_child = use.item and (not use.item.kind or rules.kind(use.item.kind).parents)
    return (*use.local, "parent") if may_be_a_child else use.local


def _links(rules: Ruleset, use: Use, name: str) -> bool:
    return use.item is not None and (name == "trait" or name in rules.number_names)


def _unknown_name(
    faults: Faults, path: KeyPath, name: str, allowed: Collection[str], local: Sequence[str]
) -> None:
    if path[0] == "creation":
        faults.add(path, "a row holds numbers, unless it has the name of a field and fills that.")
        return
    if len(faults.dropped) <= MOST_FORMULAS and name in map(identifier, faults.dropped):
        return
    hint = faults.hint(name, allowed if len(allowed) > MOST_FORMULAS else [*local, *allowed])
    if local and not hint:
        hint = f" Here it can name {', '.join(local)}."
    faults.add(path, f"this formula cannot use {quoted(name)}.{hint}")


def _check_question(rules: Ruleset, faults: Faults, use: Use, asked: Input) -> None:
    question, words = asked
    book = rules.book
    path = use.path
    match question:
        case "under" | "tagged" | "listed" if not use.item:
            faults.add(
                path, f"{question} asks about the item being bought, and here there is none."
            )
        case "has" | "bought":
            listed = (word for word in words if not _is_open_child(rules, word))
            faults.known(path, listed, rules.items, "item")
        case "count" | "under":
            faults.known(path, words, book.kinds, "kind")
        case "sum":
            faults.known(path, words[:1], book.kinds, "kind")
            faults.known(path, words[1:], sorted(rules.number_names), "number")
        case "earned" | "holds":
            faults.known(path, words, book.pools, "pool")
        case "tagged":
            known_tags(rules, faults, path, words)
        case "listed":
            faults.known(path, words, book.fields, "field")
        case "chose":
            _check_choices(rules, faults, path, words[0], words[1:])


def _check_choices(
    rules: Ruleset, faults: Faults, path: KeyPath, field: str, words: Sequence[str]
) -> None:
    fields = rules.book.fields
    faults.known(path, [field], fields, "field")
    if field in fields and (choices := fields[field].choices):
        unknown = (word for word in words if match_key(word) not in map(match_key, choices))
        faults.known(path, unknown, choices, "choice")


def _is_open_child(rules: Ruleset, key: str) -> bool:
    parent = rules.items.get(key.partition("/")[0])
    if "/" not in key or not parent:
        return False
    offered = any(child.id == key for child in rules.choices(parent))
    return offered or any(rules.is_open(parent, kind) for kind in rules.child_kinds(parent))


def _tangled(faults: Faults, uses: Sequence[Use], broken: set[str]) -> set[str]:
    """The named values that cannot be worked out, or that lean on one that cannot."""
    graph: dict[str, list[str]] = {}
    paths: dict[str, KeyPath] = {}
    for use in uses:
        if use.path[0] != "creation" and (name := _defines(use)):
            graph.setdefault(name, []).extend(asked_for(use.source))
            paths.setdefault(name, use.path)
    lookups: dict[str, int] = {}
    for key in _in_order(faults, graph, paths, broken):
        lookups[key] = 1 + sum(lookups.get(name, 0) for name in graph[key])
        if not broken.isdisjoint(graph[key]):
            broken.add(key)
        elif lookups[key] > MOST_LOOKUPS:
            why = f"this leans on more than {MOST_LOOKUPS} other formulas, which is the limit."
            faults.add(paths[key], why)
            broken.add(key)
    return broken


def _in_order(
    faults: Faults, graph: dict[str, list[str]], paths: dict[str, KeyPath], broken: set[str]
) -> list[str]:
    """Each value after those that it leans on. A loop is reported, and cut."""
    while True:
        try:
            return [key for key in TopologicalSorter(graph).static_order() if key in graph]
        except CycleError as error:
            loop = error.args[1][::-1]
            faults.add(paths[loop[0]], f"these formulas are a loop: {' needs '.join(loop)}.")
            graph[loop[0]] = []
            broken.add(loop[0])
