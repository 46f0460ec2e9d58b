"""Fields that several forms have."""

from collections.abc import Callable, Iterable

from tracker.campaign.snapshot import Snapshot
from tracker.model.text import sentence
from tracker.rules.ruleset import Ruleset
from tracker.tui.fields import Choice, Field, Words, named, paths_from


def why(label: str, required: bool = True, hint: str = "") -> Words:
    return Words(label, required=required, hint=hint or ("" if required else "optional"))


def file_field(text: str = "", required: bool = True, hint: str = "a path") -> Words:
    return Words("File", text, required=required, hint=hint, offers=paths_from)


def hero_choice(
    snapshot: Snapshot, label: str, none: str, when: Callable[[], object] = lambda: True
) -> Choice:
    return Choice(label, named((hero.name for hero in snapshot.heroes.values()), none), when=when)


def arc_choice(snapshot: Snapshot, none: str, rare: bool = False) -> Choice:
    arcs = {arc.title: f"{arc.number} {arc.title}" for arc in reversed(snapshot.arcs.values())}
    return Choice("Arc", {"": none} | arcs, rare=rare, when=lambda: arcs)


def pool_choice(rules: Ruleset, allowances: bool = False) -> Choice:
    pools = {
        key: rules.pool_name(key)
        for key, pool in rules.book.pools.items()
        if allowances or not pool.allowance
    }
    return Choice("Pool", pools, when=lambda: len(pools) > 1)


def sheet_fields(
    rules: Ruleset, held: Iterable[tuple[str, str]], campaign: bool = False
) -> dict[str, Field]:
    """The ruleset's lines of text, for a hero or for the campaign."""
    values, fields = dict(held), dict[str, Field]()
    for key, rule in rules.book.fields.items():
        name, value = sentence(rules.field_name(key)), values.get(key, "")
        if rule.campaign == campaign:
            choices = named([*rule.choices, *[value] * bool(value)], "–")
            fields[key] = Choice(name, choices, value) if rule.choices else Words(name, value)
    return fields


def typed(fields: dict[str, Field]) -> dict[str, str]:
    return {key: str(field.value) for key, field in fields.items()}
