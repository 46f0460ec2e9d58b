"""What a field of the sheet may hold."""

from tracker.model.errors import Refusal
from tracker.model.text import clean_note, match_key, pick, quoted, suggest
from tracker.rules.formula_uses import formula_uses
from tracker.rules.formulas import formula
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import listed_names


def checked_field(rules: Ruleset, key: str, typed: str) -> str:
    value = clean_note(typed, rules.field_name(key).lower())
    if not value:
        return ""
    if choices := rules.book.fields[key].choices:
        return pick(value, choices, lambda choice: [choice], key)
    kinds = _kinds_priced_by(rules, key)
    # An open kind takes any name, so no name in the list can be called wrong.
    if kinds and not any(rules.kind(kind).open for kind in kinds):
        _check_list(rules, key, value)
    return value


def _kinds_priced_by(rules: Ruleset, field: str) -> set[str]:
    """The kinds of item that some formula looks for in this field."""
    kinds: set[str] = set()
    for use in formula_uses(rules):
        inputs = formula(use.source).inputs
        if use.item and any(name == "listed" and field in words for name, words in inputs):
            kinds.update([use.item.kind] if use.item.kind else rules.book.kinds)
    return kinds


def _check_list(rules: Ruleset, field: str, value: str) -> None:
    known = {*rules.by_name, *rules.tags, *rules.items}
    for name in listed_names(value):
        if match_key(name) not in known:
            names = [*rules.tags.values(), *(item.name for item in rules.by_name.values())]
            raise Refusal(
                "unknown-item",
                f"{rules.field_name(field)} names {quoted(name)}, which is not in these rules."
                + suggest(name, dict.fromkeys(names)),
            )
