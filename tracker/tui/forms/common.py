"""Fields that several forms have."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from tracker.campaign import occasions
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model.errors import Field
from tracker.model.text import sentence
from tracker.rules import notation
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField, TickField, named


def note_field(label: str, required: bool = True) -> TextField:
    return TextField(
        label, required=required, hint="" if required else "optional", remedy=Field.NOTE
    )


def override_field() -> TextField:
    return TextField(
        "Override", hint="the reason for setting a rule aside", remedy=Field.OVERRIDE, rare=True
    )


def price_field(hint: str = "the whole price, if it is named or special") -> TextField:
    return TextField("Price", hint=hint, remedy=Field.PRICE, rare=True)


def pay_field(sheet: Sheet) -> ChoiceField:
    rules = sheet.rules
    pools = {
        pool: rules.pool_name(pool) for kind in rules.book.kinds.values() for pool in kind.also
    }
    return ChoiceField(
        "Pay with",
        {"": "the usual points"} | pools,
        remedy=Field.PAY,
        rare=not any(sheet.balance(pool) > 0 for pool in pools),
        when=lambda: pools,
    )


def file_to_read(label: str = "File", hint: str = "a path") -> TextField:
    return TextField(label, required=True, hint=hint, offers=_paths)


def file_to_write(text: str = "", hint: str = "a path") -> TextField:
    """Only folders are offered: finishing a new name as an old file's would replace that file."""

    def folders(typed: str) -> list[str]:
        return [path for path in _paths(typed) if path.endswith(os.sep)]

    return TextField("File", text, hint=hint, remedy=Field.FILE, offers=folders)


def _paths(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
    try:
        with os.scandir(Path(folder).expanduser()) as entries:
            return [folder + it.name + (os.sep if it.is_dir() else "") for it in entries]
    except (OSError, RuntimeError, ValueError):
        return []


def hero_choice(snapshot: Snapshot, label: str, none: str) -> ChoiceField:
    return ChoiceField(label, named((hero.name for hero in snapshot.heroes.values()), none))


def arc_choice(snapshot: Snapshot, none: str, rare: bool = False) -> ChoiceField:
    arcs = {arc.title: f"{arc.number} {arc.title}" for arc in reversed(snapshot.arcs.values())}
    return ChoiceField("Arc", {"": none} | arcs, remedy=Field.ARC, rare=rare, when=lambda: arcs)


def pool_choice(
    rules: Ruleset, allowances: bool = False, picks: bool = False, rare: bool = False
) -> ChoiceField:
    pools = {
        key: rules.pool_name(key)
        for key, pool in rules.book.pools.items()
        if allowances or not pool.is_allowance or (picks and pool.picks)
    }
    return ChoiceField("Pool", pools, rare=rare, when=lambda: len(pools) > 1)


def only_when(condition: Callable[[], object], *fields: FormField) -> None:
    """Adds a condition to whatever these fields already have."""

    def both(earlier: Callable[[], object]) -> Callable[[], object]:
        return lambda: condition() and earlier()

    for field in fields:
        field.when = both(field.when)


class OccasionFields:
    """They file something under an earlier arc or game session."""

    def __init__(self, snapshot: Snapshot, none: str = "now") -> None:
        sessions = {
            str(session.number): session.short_label
            for session in reversed(snapshot.sessions.values())
        }
        self.arc = arc_choice(snapshot, none, rare=True)
        self.session = ChoiceField(
            "Session", {"": none} | sessions, rare=True, when=lambda: sessions
        )
        self.fields: list[FormField] = [self.arc, self.session]

    @property
    def number(self) -> int | None:
        return int(self.session.value) if self.session.value else None

    def occasion(self, snapshot: Snapshot) -> occasions.Occasion:
        return occasions.occasion(snapshot, self.arc.value or None, self.number)

    def file(self, pending: PendingAction, hero: str) -> None:
        occasions.file_under(pending, hero, self.arc.value or None, self.number)


class SheetFields:
    """The lines of text that the rules give a hero, or the campaign."""

    def __init__(self, rules: Ruleset, held: Mapping[str, str], campaign: bool = False) -> None:
        self.by_key: dict[str, TextField | ChoiceField] = {}
        for key, rule in rules.book.fields.items():
            if rule.campaign != campaign:
                continue
            label = sentence(rules.field_name(key))
            text = held.get(key, "")
            if rule.choices:
                choices = filter(None, [*rule.choices, text])
                self.by_key[key] = ChoiceField(label, named(choices, "–"), text)
            else:
                self.by_key[key] = TextField(label, text)

    @property
    def fields(self) -> list[FormField]:
        return list(self.by_key.values())

    @property
    def value(self) -> dict[str, str]:
        return {key: field.value for key, field in self.by_key.items()}


def wants_field(rules: Ruleset, label: str, text: str = "") -> TextField:
    def offers(typed: str) -> list[str]:
        last = typed.rpartition(";")[2].lstrip()
        before = typed[: len(typed) - len(last)]
        names = (notation.in_full(rules, item, None) for item in rules.items.values())
        return [before + name for name in names] if last else []

    hint = "a name and a level; several with ; between"
    return TextField(label, text, required=True, hint=hint, offers=offers)


class NamingFields:
    """They say what to make of a name outside the catalogue."""

    def __init__(self, rules: Ruleset, given: Naming | None = None) -> None:
        given = given or Naming()
        kinds = {"": "the usual"} | {key: rules.kind_name(key) for key in rules.book.kinds}
        traits = _trait_names(rules)
        sections = rules.book.sections
        self._new = TickField(
            "New",
            given.new,
            hint="add this name to the campaign",
            remedy=Field.NEW,
            rare=not given.new,
        )
        self._kind = ChoiceField("Kind", kinds, given.kind, remedy=Field.KIND, rare=not given.kind)
        self._trait = ChoiceField(
            "Trait", named(traits, "–"), remedy=Field.TRAIT, rare=True, when=lambda: traits
        )
        self._section = ChoiceField(
            "Section", named(sections, "–"), remedy=Field.SECTION, rare=True, when=lambda: sections
        )
        only_when(lambda: self._new.value, self._trait, self._section)
        self._effect = TextField(
            "Effect",
            hint="such as +1, then a value of the sheet",
            remedy=Field.EFFECT,
            rare=not rules.kind(given.kind).open,
        )
        self.fields: list[FormField] = [
            self._new,
            self._kind,
            self._trait,
            self._section,
            self._effect,
        ]

    @property
    def value(self) -> Naming:
        naming = Naming(kind=self._kind.value, effect=self._effect.value)
        if self._new.value:
            return naming._replace(new=True, trait=self._trait.value, section=self._section.value)
        return naming


def _trait_names(rules: Ruleset) -> list[str]:
    keys = dict.fromkeys([*(item.trait for item in rules.items.values()), *rules.dice_counts])
    return [rules.items[key].name for key in keys if key in rules.items]
