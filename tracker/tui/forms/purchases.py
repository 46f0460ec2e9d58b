"""Buying, and everything else that is asked for in wants: grants, goals, requests and refunds."""

from collections.abc import Callable

from tracker.campaign import catalogue, plans, purchases, requests
from tracker.campaign.pending import PendingAction, Receipt
from tracker.model import amounts
from tracker.planning.advice import NextStep
from tracker.planning.goals import Planned
from tracker.rules import notation
from tracker.rules.quote import Quote, Terms
from tracker.rules.ruleset import Ruleset
from tracker.rules.wants import Naming
from tracker.tui import sheets
from tracker.tui.desk import Desk
from tracker.tui.fields import Choice, Field, Tick, Words, named
from tracker.tui.form import override, recording, told
from tracker.tui.forms.common import why
from tracker.tui.ink import Lines, say, section
from tracker.tui.sheets import SheetLine


def wants_field(rules: Ruleset, label: str, text: str = "") -> Words:
    def offers(typed: str) -> list[str]:
        done = typed[: len(typed) - len(typed.rpartition(";")[2].lstrip())]
        return [done + notation.in_full(rules, item, None) for item in rules.items.values()]

    return Words(
        label, text, required=True, hint="a name and a level; several with ; between", offers=offers
    )


class NewName:
    """The fields that say what to make of a name outside the catalogue."""

    def __init__(self, rules: Ruleset, given: Naming | None = None) -> None:
        given, book = given or Naming(), rules.book
        kinds = {key: rules.kind_name(key) for key in book.kinds}
        traits = [
            rules.items[key].name
            for key in dict.fromkeys(i.trait for i in rules.items.values())
            if key in rules.items
        ]
        traits += [
            i.name
            for i in rules.items.values()
            if i.id in rules.dice_counts and i.name not in traits
        ]
        self.new = Tick(
            "New", given.new, hint="add this name to the campaign", cue="--new", rare=not given.new
        )
        self.kind = Choice(
            "Kind", {"": "the usual"} | kinds, given.kind, cue="--kind", rare=not given.kind
        )
        self.trait = Choice(
            "Trait",
            named(traits, "–"),
            cue="--trait",
            rare=True,
            when=lambda: traits and self.new.on,
        )
        self.section = Choice("Section", named(book.sections, "–"), cue="--section", rare=True)
        self.section.when = lambda: book.sections and self.new.on
        self.effect = Words(
            "Effect",
            hint="such as +1, then a value of the sheet",
            rare=not rules.kind(given.kind).open,
        )
        self.fields: list[Field] = [self.new, self.kind, self.trait, self.section, self.effect]

    @property
    def value(self) -> Naming:
        trait, part = (field.value * self.new.on for field in (self.trait, self.section))
        return Naming(self.new.on, self.kind.value, trait, part, self.effect.value)


def price_field(hint: str = "the whole price, if it is named or special") -> Words:
    return Words("Price", hint=hint, cue="--price", rare=True)


class _Wish:
    def __init__(self, desk: Desk, text: str, naming: Naming | None) -> None:
        rules, self.name = desk.now.rules, desk.hero.name
        others = {
            pool: rules.pool_name(pool) for kind in rules.book.kinds.values() for pool in kind.also
        }
        self.wants, self.naming = wants_field(rules, "What", text), NewName(rules, naming)
        self.price, self.waiver = price_field(), override()
        unused = any(desk.sheet.balance(pool) > 0 for pool in others)
        self.pay = Choice(
            "Pay with", {"": "the usual points"} | others, rare=not unused, when=lambda: others
        )
        self.fields = [self.wants, self.price, self.pay, *self.naming.fields]

    @property
    def terms(self) -> Terms:
        return Terms(self.price.amount(), self.waiver.value, self.pay.value)


def buy(
    desk: Desk, text: str = "", naming: Naming | None = None, terms: Terms | None = None
) -> None:
    wish, before, last = _Wish(desk, text, naming), desk.sheet, list[Quote]()
    if terms:
        wish.price.put("" if terms.price is None else amounts.plain(terms.price))
        wish.price.rare, wish.pay.chosen = terms.price is None, terms.pay

    def write(pending: PendingAction) -> None:
        last[:] = [
            purchases.buy(
                pending, wish.name, wish.wants.several(), wish.terms, wish.naming.value
            ).quote
        ]

    def show(receipt: Receipt[object]) -> Lines:
        after, steps = last[0].after, last[0].steps
        each = [
            f"{notation.step_text(after.rules, s, after)}: {notation.priced(after.rules, s.cost, s.pool)}"
            for s in steps
        ]
        chances = sheets.odds_lines(before, after, sheets.check_of(after, steps[-1].item), 60)
        return (
            told(receipt)
            + section("Steps", [say(" · ".join(each))] if len(each) > 1 else [])
            + chances
        )

    has = notation.priced(before.rules, before.balance())
    title = f"Buy for {wish.name}, who has {has}"
    recording(desk, title, [*wish.fields, wish.waiver], write, "Buy", show=show).look_ahead()


def grant(desk: Desk, text: str = "", naming: Naming | None = None) -> None:
    wish, note = _Wish(desk, text, naming), why("Why")

    def write(pending: PendingAction) -> None:
        purchases.grant(
            pending, wish.name, wish.wants.several(), wish.waiver.value, wish.naming.value
        )

    fields = [wish.wants, note, *wish.naming.fields, wish.waiver]
    recording(desk, f"Grant to {wish.name}, free", fields, write, "Grant", note=note)


def aim(desk: Desk, text: str = "", naming: Naming | None = None) -> None:
    wish = _Wish(desk, text, naming)

    def write(pending: PendingAction) -> None:
        plans.add_goals(pending, wish.name, wish.wants.several(), wish.terms, wish.naming.value)

    recording(desk, f"A goal for {wish.name}", wish.fields, write, "Add the goal").look_ahead()


def ask(desk: Desk, text: str = "", naming: Naming | None = None) -> None:
    wish, note = _Wish(desk, text, naming), why("Why", False)

    def write(pending: PendingAction) -> None:
        requests.add_request(
            pending, wish.name, wish.wants.several(), wish.terms, wish.naming.value
        )

    fields = [wish.wants, note, *wish.fields[1:]]
    recording(
        desk, f"{wish.name} asks the {desk.now.rules.book.gm}", fields, write, "Ask", note=note
    )


def for_chosen(form: Callable[[Desk, str, Naming], object], desk: Desk) -> None:
    """Opens a form on the want that the cursor's line stands for, at its absolute level."""
    line = desk.chosen
    if isinstance(line, SheetLine):
        sheets.settle_want(desk, desk.sheet, line, lambda text, naming: form(desk, text, naming))
    elif isinstance(line, Planned) and form is buy:
        buy(desk, line.text, terms=Terms(line.goal.price, pay=line.goal.pay))
    else:
        text = (
            line.want
            if isinstance(line, NextStep)
            else line.text
            if isinstance(line, Planned)
            else ""
        )
        form(desk, "" if isinstance(line, Planned) and form is aim else text, Naming())


def chosen_name(desk: Desk) -> str:
    line = desk.chosen
    if isinstance(line, SheetLine) and line.item:
        return notation.in_full(desk.snapshot.rules, line.item, None, desk.sheet)
    return (
        line.text if isinstance(line, Planned) else line.want if isinstance(line, NextStep) else ""
    )


def refund(desk: Desk) -> None:
    name, item = desk.hero.name, Words("What", chosen_name(desk), required=True)
    to = Words("Back to", hint="a level; empty for one step", when=lambda: not whole.on)
    whole, price, waiver = (
        Tick("All of it", cue="--all"),
        price_field("what comes back, if not what was paid"),
        override(),
    )

    def write(pending: PendingAction) -> None:
        level = None if whole.on else to.number()
        purchases.refund(
            pending, name, item.value, level, whole.on, Terms(price.amount(), waiver.value)
        )

    recording(desk, f"Refund to {name}", [item, to, whole, price, waiver], write, "Refund")


def rename_item(desk: Desk) -> None:
    old, new = Words("What", chosen_name(desk), required=True), Words("New name", required=True)

    def write(pending: PendingAction) -> None:
        catalogue.rename_item(pending, old.value, new.text)

    recording(desk, "Rename, on every sheet", [old, new], write, "Rename").look_ahead()
