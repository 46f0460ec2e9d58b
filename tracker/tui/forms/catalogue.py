"""Editing the list of skills and other items. Nothing is bought."""

from functools import partial

from tracker.campaign import catalogue
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Field
from tracker.rules import new_items
from tracker.rules.new_items import Naming
from tracker.rules.ruleset import Ruleset
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, FormField, TextField, named
from tracker.tui.dialogs.form import RecordForm
from tracker.tui.forms.wants import chosen_name
from tracker.tui.tabs.skills import SkillsTab


class _ListingFields:
    def __init__(self, rules: Ruleset, kind: str) -> None:
        traits = {trait.id: trait.name for trait in new_items.traits_for(rules, kind)}
        sections = rules.book.sections if any(it.section for it in rules.of_kind(kind)) else []
        self._traits = traits
        self.trait = ChoiceField(
            "Trait", {"": "–"} | traits, remedy=Field.TRAIT, when=lambda: traits
        )
        self.section = ChoiceField(
            "Section", named(sections, "–"), remedy=Field.SECTION, when=lambda: sections
        )
        self.aliases = TextField("Also called", hint="other names, with ; between")
        self.fields: list[FormField] = [self.trait, self.section, self.aliases]

    @property
    def trait_name(self) -> str:
        return self._traits.get(self.trait.value, "")


def add(app: TrackerApp) -> RecordForm[None]:
    assert isinstance(app.tab, SkillsTab)
    rules = app.state.now.rules
    kind = app.tab.kind
    name = TextField("Name", required=True)
    about = _ListingFields(rules, kind)

    def write(pending: PendingAction) -> None:
        naming = Naming(kind=kind, trait=about.trait_name, section=about.section.value)
        catalogue.add_item(pending, name.value, naming, about.aliases.several())

    return RecordForm(app, f"New {rules.kind_name(kind)}", [name, *about.fields], write, "Add")


def edit(app: TrackerApp) -> RecordForm[None]:
    rules = app.state.now.rules
    item = catalogue.listed_item(app.state.now, app.tab.chosen.name)
    aliases = rules.listing(item.id).aliases
    about = _ListingFields(rules, item.kind)
    about.trait.chosen = item.trait
    about.section.chosen = item.section
    about.aliases.text = "; ".join(aliases)

    def write(pending: PendingAction) -> None:
        typed = about.aliases.several()
        catalogue.edit_item(
            pending,
            item.name,
            trait=about.trait_name,
            section=about.section.value,
            aliases=[alias for alias in typed if alias not in aliases],
            without_aliases=[alias for alias in aliases if alias not in typed],
        )

    return RecordForm(app, f"Edit {item.name}", about.fields, write, "Save")


def remove(app: TrackerApp) -> RecordForm[None]:
    name = app.tab.chosen.name
    write = partial(catalogue.remove_item, name=name)
    return RecordForm(app, f"Remove {name} from the list", [], write, "Remove")


def rename(app: TrackerApp) -> RecordForm[None]:
    chosen = app.tab.chosen
    name = chosen.name if chosen and isinstance(app.tab, SkillsTab) else chosen_name(app)
    old = TextField("What", name, required=True)
    new = TextField("New name", required=True)

    def write(pending: PendingAction) -> None:
        catalogue.rename_item(pending, old.value, new.value)

    return RecordForm(app, "Rename, on every sheet", [old, new], write, "Rename", eager=True)
