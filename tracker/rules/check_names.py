"""Whether each key of a rulebook is fit to be an id, and each name stands for something."""

import re
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from tracker.model import bounds
from tracker.model.text import match_key, near, one_line, quoted, slug
from tracker.rules.faults import Faults, KeyPath
from tracker.rules.formulas import identifier
from tracker.rules.ruleset import Ruleset, label
from tracker.rules.schema import OWN, Choice, Gated, Kind, Listing, Prices, RollUnder

_RESERVED = ("new", "current", "price", "parent", "creating", "none", "ask")
_NOT_A_NAME = "a formula could not name this. Use letters, digits and underscores."
_HAS_A_MEANING = "this word has its own meaning in a formula. Choose another."


def check_names(rules: Ruleset, faults: Faults) -> None:
    for key in ("name", "gm"):
        if not getattr(rules.book, key):
            faults.add((key,), "this is empty. Fill it in, or leave the line out.")
    _keys(rules, faults)
    _twins(rules, faults)
    _pools(rules, faults)
    _ranks(rules, faults)
    book = rules.book
    targets = dict.fromkeys((*rules.items, *book.derived))
    for key, kind in book.kinds.items():
        _kind(rules, faults, ("kinds", key), kind)
        _choices(rules, faults, ("kinds", key, "choices"), kind.choices, targets)
    for key, listings in book.items.items():
        faults.known(("items", key), [key], book.kinds, "kind")
        if rules.kind(key).parents:
            faults.add(
                ("items", key),
                "this kind has parents. List its items as choices, under each parent.",
            )
        for item, listing in listings.items():
            _listing(rules, faults, ("items", key, item), listing, targets)
    for key, limit in book.limits.items():
        faults.known(("limits", key, "kinds"), limit.kinds, book.kinds, "kind")
    for key, modifier in book.modifiers.items():
        faults.known(("modifiers", key, "kinds"), modifier.kinds, book.kinds, "kind")
        known_tags(rules, faults, ("modifiers", key, "tag"), [modifier.tag])
    _dice(rules, faults)


def known_tags(rules: Ruleset, faults: Faults, path: KeyPath, tags: Iterable[str]) -> None:
    faults.known(
        path,
        (tag for tag in tags if tag and match_key(tag) not in rules.tags),
        rules.tags.values(),
        "tag",
    )


def _keys(rules: Ruleset, faults: Faults) -> None:
    book = rules.book
    tables = ("pools", "fields", "kinds", "limits", "standing", "modifiers", "derived", "settings")
    paths: list[KeyPath] = [(table, key) for table in tables for key in getattr(book, table)]
    paths += [("items", kind, key) for kind, listings in book.items.items() for key in listings]
    paths += [("creation", "aspects", aspect) for aspect in book.creation.aspects]
    figures: list[KeyPath] = [("settings", key) for key in book.settings]
    figures += [
        ("creation", "aspects", aspect, row) for row, (aspect, _) in rules.figure_rows.items()
    ]
    for path in paths:
        key = path[-1]
        if (
            re.search(r'[/=,"]', key)
            or key != one_line(key)
            or len(key) > bounds.NAME
            or not re.search(r"[^\W_]", key)
        ):
            advice = 'Use letters, digits and hyphens, and put the rest in "name".'
            faults.add(path, f"this key cannot be an id. {advice}")
    for path in figures:
        if not path[-1].isidentifier():
            faults.add(path, _NOT_A_NAME)
    for path in (*figures, *(("derived", key) for key in book.derived)):
        if path[-1] in _RESERVED:
            faults.add(path, _HAS_A_MEANING)
    named = [*figures, *(path for path in paths if path[0] in ("items", "derived"))]
    spellings = [(path, [identifier(path[-1])]) for path in named]
    counters = [
        (("kinds", rules.items[key].kind, "dice"), [identifier(c)])
        for key, c in rules.dice_counts.items()
    ]
    _unique(faults, [*counters, *spellings], "id")


def _twins(rules: Ruleset, faults: Faults) -> None:
    book = rules.book
    for table in ("pools", "fields", "kinds"):
        parts = getattr(book, table).items()
        _unique(
            faults,
            [((table, key), [label(key, part), key, *part.aliases]) for key, part in parts],
            "name",
        )
    _unique(faults, [(("derived", key), [rules.derived_name(key)]) for key in book.derived], "name")
    tops = [item for item in rules.items.values() if not item.parent]
    _unique(faults, [(("items", item.kind, item.id), rules.names(item)) for item in tops], "name")


def _unique(faults: Faults, spellings: Iterable[tuple[KeyPath, Sequence[str]]], what: str) -> None:
    owners: dict[str, KeyPath] = {}
    for path, names in spellings:
        for name in names:
            if (owner := owners.setdefault(match_key(name), path)) != path:
                older, newer = sorted((owner, path), key=faults.source)
                faults.add(
                    newer, f"the {what} {quoted(name)} already belongs to {'.'.join(older)}."
                )
            elif name and not match_key(name):
                faults.add(path, f"this {what} has nothing in it that can be typed.")


def _pools(rules: Ruleset, faults: Faults) -> None:
    pools = rules.book.pools
    if pools[rules.main_pool].is_allowance or pools[rules.main_pool].creation:
        why = "the first pool is the main one, so it cannot be an allowance or end with creation"
        faults.add(("pools", rules.main_pool), f"{why}. Put another first.")
    for key, pool in pools.items():
        if pool.is_allowance and pool.start != "0":
            faults.add(
                ("pools", key, "start"), "an allowance has no start. Add it to the allowance."
            )
        if pool.converts:
            faults.known(("pools", key, "converts", "to"), [pool.converts.to], pools, "pool")
            if pool.is_allowance or pools.get(pool.converts.to, pool).is_allowance:
                faults.add(
                    ("pools", key, "converts"), "an allowance cannot take part in a conversion."
                )
    try:
        TopologicalSorter(
            {key: [pool.converts.to] for key, pool in pools.items() if pool.converts}
        ).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        faults.add(
            ("pools", loop[0], "converts"), f"these conversions are a loop: {' to '.join(loop)}."
        )


def _ranks(rules: Ruleset, faults: Faults) -> None:
    creation = rules.book.creation
    fields = rules.book.fields
    rows = {
        ("creation", "aspects", a, row): v
        for a, table in creation.aspects.items()
        for row, v in table.items()
    }
    _unique(faults, [(path, [path[-1]]) for path in rows], "row")
    sizes = [len(values) for values in rows.values()]
    ranks = max(dict.fromkeys(sizes), key=sizes.count, default=0)
    aspects = len(creation.aspects)
    for aspect, table in creation.aspects.items():
        if not table and not faults.dropped:
            faults.add(
                ("creation", "aspects", aspect),
                "this aspect needs a row, with a figure for each rank.",
            )
    for path, values in rows.items():
        if len(values) != ranks or not values:
            advice = f"Give one for each of the {ranks or 'available'} ranks."
            faults.add(path, f"this row has {len(values)} figures. {advice}")
        if path[-1] in fields and fields[path[-1]].choices:
            faults.known(path, values, fields[path[-1]].choices, "choice")
    if creation.pooled is None and 0 < ranks < aspects:
        faults.add(
            ("creation", "aspects"),
            f"{aspects} aspects cannot each take a different one of {ranks} ranks.",
        )
    if creation.pooled is not None and not aspects <= creation.pooled <= aspects * ranks:
        faults.add(
            ("creation", "pooled"), f"ranks can only total from {aspects} to {aspects * ranks}."
        )


def _paid_from(
    rules: Ruleset, faults: Faults, path: KeyPath, pool: str, in_play: bool = True
) -> None:
    faults.known(path, filter(None, [pool]), rules.book.pools, "pool")
    if in_play and pool in rules.book.pools and rules.book.pools[pool].creation:
        faults.add(
            path,
            f"{quoted(pool)} ends with creation, so it can pay only under the kind's creation key.",
        )


def _start(faults: Faults, path: KeyPath, start: int | None, kind: Kind) -> None:
    if start is None or not faults.dropped.isdisjoint(("first", "stride")):
        return
    if start < kind.first or (start - kind.first) % kind.stride:
        faults.add(
            (*path, "start"),
            f"there is no level {start}: they run from {kind.first}, {kind.stride} apart.",
        )


def _numbers(rules: Ruleset, faults: Faults, path: KeyPath, part: Gated) -> None:
    taken = (_RESERVED, ("level", "trait", OWN), rules.by_identifier, rules.book.settings)
    for name in part.numbers:
        if not name.isidentifier():
            faults.add((*path, "numbers", name), _NOT_A_NAME)
        elif any(name in names for names in taken):
            faults.add((*path, "numbers", name), _HAS_A_MEANING)


def _kind(rules: Ruleset, faults: Faults, path: KeyPath, kind: Kind) -> None:
    kinds = rules.book.kinds
    tiers: list[tuple[KeyPath, Prices]] = [(path, kind), ((*path, "creation"), kind.creation)]
    for place, tier in tiers:
        _paid_from(rules, faults, (*place, "pool"), tier.pool, tier is kind)
    for pool in kind.also:
        _paid_from(rules, faults, (*path, "also", pool), pool)
    _start(faults, path, kind.start, kind)
    _numbers(rules, faults, path, kind)
    faults.known((*path, "parents"), kind.parents, kinds, "kind")
    for parent in kind.parents:
        if rules.kind(parent).parents:
            faults.add(
                (*path, "parents"),
                f"{quoted(parent)} has parents itself, and a child can have no children.",
            )
    faults.known((*path, "dice"), filter(None, [kind.dice]), kinds, "kind")
    if kind.dice and (kind.parents or rules.kind(kind.dice).parents or rules.kind(kind.dice).dice):
        faults.add(
            (*path, "dice"), "dice are counted by another kind, and neither kind may have parents."
        )
    for key in ("choices", "included"):
        if getattr(kind, key) and not kind.parents and "parents" not in faults.dropped:
            faults.add((*path, key), "only a kind with parents can have this.")


def _listing(
    rules: Ruleset, faults: Faults, path: KeyPath, listing: Listing, targets: dict[str, None]
) -> None:
    book = rules.book
    _paid_from(rules, faults, (*path, "pool"), listing.pool)
    _start(faults, path, listing.start, rules.kind(path[1]))
    _numbers(rules, faults, path, listing)
    faults.known((*path, "trait"), filter(None, [listing.trait]), rules.items, "item")
    faults.known((*path, "section"), filter(None, [listing.section]), book.sections, "section")
    faults.known((*path, "effects"), listing.effects, targets, "item or derived value")
    for key, kinds in (("open", listing.open), ("choices", list(listing.choices))):
        faults.known((*path, key), kinds, book.kinds, "kind")
        for kind in kinds:
            if kind in book.kinds and path[1] not in book.kinds[kind].parents:
                faults.add(
                    (*path, key), f"{quoted(path[1])} is not among the parents of {quoted(kind)}."
                )
    every = [choice for choices in listing.choices.values() for choice in choices]
    _choices(rules, faults, (*path, "choices"), every, targets)


def _choices(
    rules: Ruleset, faults: Faults, path: KeyPath, choices: list[Choice], targets: dict[str, None]
) -> None:
    seen: set[str] = set()
    for choice in choices:
        faults.known(path, choice.effects or (), targets, "item or derived value")
        if not match_key(choice.name) or {slug(choice.name), match_key(choice.name)} & seen:
            faults.add(
                path, f"each choice needs a name of its own, and {quoted(choice.name)} is not one."
            )
        seen |= {slug(choice.name), match_key(choice.name)}
        spelt = re.fullmatch(r"[+-] ?[0-9]+ ?([^+&;-]+)", choice.name)
        if spelt and choice.effects is None and not rules.effects_in(choice.name):
            likely = near(spelt[1], targets, 0.8) if faults.hint(spelt[1], targets) else []
            if likely:
                why = f"{quoted(choice.name)} would change nothing. Did you mean {likely[0]}?"
                faults.add(path, f"{why} If it is only a description, give it effects = {{}}.")


def _dice(rules: Ruleset, faults: Faults) -> None:
    if not (dice := rules.book.dice):
        return
    faults.known(("dice", "skill"), [dice.skill], rules.book.kinds, "kind")
    faults.known(("dice", "speciality"), filter(None, [dice.speciality]), rules.book.kinds, "kind")
    if rules.kind(dice.skill).parents:
        faults.add(("dice", "skill"), "what is rolled must be a kind without parents.")
    if {dice.skill, dice.speciality} <= rules.book.kinds.keys() and dice.skill not in rules.kind(
        dice.speciality
    ).parents:
        faults.add(
            ("dice", "speciality"),
            f"this kind does not have {quoted(dice.skill)} among its parents.",
        )
    if isinstance(dice, RollUnder):
        faults.known(
            ("dice", "boost"), filter(None, [identifier(dice.boost)]), rules.by_identifier, "value"
        )
    else:
        known_tags(rules, faults, ("dice", "trained_only"), [dice.trained_only])
