"""The builder's draft, and the forms that add to it. Nothing here writes to the save."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.content import Content

from tracker.campaign import building
from tracker.campaign.building import Draft, Move
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import sentence
from tracker.rules import ranks
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.tui.app import TrackerApp
from tracker.tui.dialogs.fields import ChoiceField, FormField, TickField
from tracker.tui.dialogs.form import Form
from tracker.tui.forms.common import NamingFields, SheetFields, price_field, wants_field
from tracker.tui.forms.wants import Wanted
from tracker.tui.sheet_text import summary_lines
from tracker.tui.text import Lines, Tone, literal
from tracker.views.budgets import Budget, budgets


class Drafting:
    """One hero's draft, with the sheet that it makes. It is kept until the app closes."""

    sheet: Sheet
    draft: Draft

    def __init__(self, app: TrackerApp) -> None:
        self.app = app
        self.name = app.state.hero.name
        self._key = (app.state.path, app.state.hero.id)
        self.lost = ""
        """Why an earlier draft could not be taken up again."""
        try:
            self.keep(app.state.drafts.get(self._key, Draft()))
        except Refusal as refusal:
            self.lost = f"The unsaved draft no longer fits, and is dropped. {refusal.message}"
            self.keep(Draft())

    def sketch(self, draft: Draft) -> Sheet:
        operation = partial(building.sketch, name=self.name, draft=draft)
        return self.app.state.reader.preview(operation).result

    def keep(self, draft: Draft) -> None:
        self.sheet = self.sketch(draft)
        self.draft = draft
        self.app.state.drafts[self._key] = draft
        if draft == Draft():
            self.forget()

    def move(self, move: Move) -> None:
        self.keep(building.with_move(self.draft, move, self.sketch))

    def forget(self) -> None:
        self.app.state.drafts.pop(self._key, None)


class DraftForm(Form[Sheet]):
    eager = True

    def __init__(
        self,
        drafting: Drafting,
        title: str,
        fields: Sequence[FormField],
        drafted: Callable[[], Draft],
    ) -> None:
        super().__init__(drafting.app, title, fields, "Put in the draft")
        self._drafting = drafting
        self._drafted = drafted

    def preview(self) -> Sheet:
        return self._drafting.sketch(self._drafted())

    def describe(self, shown: Sheet) -> Lines:
        return budget_lines(shown)

    def submit(self, shown: Sheet) -> None:
        self._drafting.keep(self._drafted())
        self.close()
        self.app.redraw()


def want_form(drafting: Drafting, wanted: Wanted) -> DraftForm:
    rules = drafting.sheet.rules
    wants = wants_field(rules, "What", wanted.text)
    price = price_field()
    naming = NamingFields(rules, wanted.naming)

    def drafted() -> Draft:
        if price.value and len(wants.several()) > 1:
            raise Misuse("A price is for one thing. Add these one at a time.")
        more = (Move(want, price=price.amount(), naming=naming.value) for want in wants.several())
        return drafting.draft._replace(moves=(*drafting.draft.moves, *more))

    return DraftForm(drafting, "Add to the draft", [wants, price, *naming.fields], drafted)


class RanksForm(DraftForm):
    def __init__(self, drafting: Drafting) -> None:
        rules = drafting.sheet.rules
        hero = drafting.sheet.hero
        creation = rules.book.creation
        self._ranks = {
            aspect: str(hero.ranks.get(aspect, max(1, ranks.highest_rank(rules) - place)))
            for place, aspect in enumerate(creation.aspects)
        }
        self._choices = {
            aspect: ChoiceField(sentence(aspect), _rank_options(rules, aspect), rank)
            for aspect, rank in self._ranks.items()
        }
        hint = f"any ranks that come to {creation.pooled}"
        self._pooled = TickField("Pooled", hero.pooled, hint=hint, when=lambda: creation.pooled)
        fields = [*self._choices.values(), self._pooled]
        super().__init__(drafting, f"{hero.name}'s ranks", fields, self._with_ranks)

    def _with_ranks(self) -> Draft:
        if not self._pooled.value:
            self._swap_clashes()
        self._ranks = {aspect: choice.value for aspect, choice in self._choices.items()}
        text = ranks.ranks_text({aspect: int(rank) for aspect, rank in self._ranks.items()})
        return self._drafting.draft._replace(ranks=text, pooled=self._pooled.value)

    def _swap_clashes(self) -> None:
        """Whichever aspect had the rank that was just chosen takes the one that it left."""
        for aspect, was in self._ranks.items():
            changed = self._choices[aspect]
            if changed.value != was:
                for other in self._choices.values():
                    if other is not changed and other.value == changed.value:
                        other.choose(was)
                return


def _rank_options(rules: Ruleset, aspect: str) -> dict[str, str]:
    rows = rules.book.creation.aspects[aspect]
    options = {}
    for rank in range(1, ranks.highest_rank(rules) + 1):
        gives = (f"{row.replace('_', ' ')} {values[rank - 1]}" for row, values in rows.items())
        options[str(rank)] = f"{rank}: {', '.join(gives)}"
    return options


def about_form(drafting: Drafting) -> DraftForm:
    sheet = drafting.sheet
    about = SheetFields(sheet.rules, sheet.hero.fields)
    for set_by_a_rank in sheet.rules.rank_rows:
        about.by_key.pop(set_by_a_rank, None)

    def drafted() -> Draft:
        return drafting.draft._replace(fields=tuple(about.value.items()))

    return DraftForm(drafting, f"About {drafting.name}", about.fields, drafted)


def budget_lines(sheet: Sheet) -> Lines:
    left = Content(" · ").join(map(_budget, budgets(sheet)))
    return [literal("Left: ", Tone.STRONG) + left, *summary_lines(sheet, with_pools=False)]


def _budget(budget: Budget) -> Content:
    text = f"{budget.name} {budget.left:,}"
    if budget.size is not None:
        text += f"/{budget.size:,}"
    if budget.left < 0:
        return literal(f"{text} over!", Tone.BAD)
    return literal(text, Tone.GOOD if budget.left else Tone.PLAIN)
