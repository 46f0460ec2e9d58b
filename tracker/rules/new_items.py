"""Making an item that the catalogue does not have."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.holdings import Item
from tracker.model.text import clean_name, listing, pick, quoted, slug
from tracker.rules.ruleset import Ruleset


class Naming(NamedTuple):
    """What to make of a name that the catalogue does not have."""

    new: bool = False
    kind: str = ""
    trait: str = ""
    section: str = ""
    effect: str = ""


def top_kinds(rules: Ruleset) -> list[str]:
    return [key for key, kind in rules.book.kinds.items() if not kind.parents]


def usual_kind(rules: Ruleset) -> str:
    """What a new name is taken for: the kind that is rolled, or the first that must be learned."""
    kinds = top_kinds(rules)
    if not kinds:
        raise Refusal(
            "no-catalogue", f"{rules.book.name} has nothing to buy. Record a named spend instead."
        )
    if rules.book.dice:
        return rules.book.dice.skill
    return next((key for key in kinds if rules.kind(key).start is None), kinds[0])


def listed_kind(rules: Ruleset) -> str:
    """What people mean by the skill list: the kind that is rolled, or else the longest list."""
    usual = usual_kind(rules)
    if rules.book.dice or not rules.items:
        return usual
    return max(top_kinds(rules), key=lambda kind: (len(rules.of_kind(kind)), kind == usual))


def new_item(
    rules: Ruleset, name: str, kind: str, naming: Naming, parent: str, taken: Callable[[str], bool]
) -> Item:
    """`taken` says whether an id is in use outside the catalogue."""
    name = clean_name(name)
    stem = f"{parent}/{slug(name)}" if parent else slug(name)
    key = stem
    while key in rules.items or key in rules.book.derived or taken(key):
        key = f"{stem}-{kind}" if key == stem else key + "+"
    effects = typed_effects(rules, naming.effect)
    if not effects and rules.kind(kind).sign:
        effects = rules.effects_in(name)
    item = Item(id=key, kind=kind, name=name, effects=effects)
    if parent:
        return item
    _check_needs_no_numbers(rules, item)
    return item._replace(
        trait=chosen_trait(rules, item, naming.trait),
        section=chosen_section(rules, item, naming.section),
    )


def _check_needs_no_numbers(rules: Ruleset, item: Item) -> None:
    """Where each item of a kind has its own number, such as a tier, none can be guessed."""
    own = (name for other in rules.of_kind(item.kind) for name in rules.listing(other.id).numbers)
    for name in own:
        if name not in rules.kind(item.kind).numbers:
            key = f"items.{item.kind}.{item.id}.numbers.{name}"
            message = f"{quoted(item.name)} needs a {name}. Add it by setting the house rule {key}."
            raise Refusal("needs-number", message)


def typed_effects(rules: Ruleset, text: str) -> tuple[tuple[str, int], ...]:
    if not text:
        return ()
    effects = rules.effects_in(text.replace(",", "&"))
    if not effects or len(effects) < len(re.findall(r"[+-] ?\d", text)):
        raise Refusal(
            "bad-effect", f"{quoted(text)} is no effect. Write +1, then a value of the sheet."
        )
    return effects


def traits_for(rules: Ruleset, kind: str) -> list[Item]:
    """What an item of this kind can be linked to, going by the others of its kind."""
    linked = (rules.items.get(item.trait) for item in rules.of_kind(kind))
    kinds = {trait.kind for trait in linked if trait}
    return [item for item in rules.items.values() if item.kind in kinds]


def chosen_trait(rules: Ruleset, item: Item, typed: str) -> str:
    traits = traits_for(rules, item.kind)
    if typed:
        return pick(typed, traits, rules.names, "trait").id
    if traits:
        names = listing((trait.name for trait in traits), "or")
        raise Refusal(
            "needs-trait",
            f"{quoted(item.name)} needs a trait.",
            Remedy(Field.TRAIT, "Give", f" with {names}."),
        )
    return ""


def chosen_section(rules: Ruleset, item: Item, typed: str) -> str:
    sections = rules.book.sections
    if typed:
        return pick(typed, sections, lambda section: [section], "section")
    if any(other.section for other in rules.of_kind(item.kind)):
        raise Refusal(
            "needs-section",
            f"{quoted(item.name)} needs a section.",
            Remedy(Field.SECTION, "Give", f" with {listing(sections, 'or')}."),
        )
    return ""
