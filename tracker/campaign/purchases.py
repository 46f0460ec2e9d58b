"""Buying, granting and refunding. The quote judges; this writes what it says."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.campaign import heroes
from tracker.campaign.pen import Pen
from tracker.model import amounts
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item, Step
from tracker.model.text import clean_name, clean_note, folded, listing, quoted, suggest
from tracker.rules import notation, refunds
from tracker.rules.quote import SHORT, Quote, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming, Wishlist, find_item, read_wants


def wishlist(pen: Pen, name: str, wants: Sequence[str], naming: Naming | None) -> Wishlist:
    """Reads the wants, and adds to the catalogue whatever they bring in."""
    if not wants:
        raise Misuse("Name something, such as a skill and the level to reach.")
    wished = read_wants(pen.sheet(pen.hero(name)), wants, naming)
    for item in wished.added:
        pen.add_item(item)
        pen.notices.append(f"{item.name} is a new {pen.rules.kind_name(item.kind)} in this campaign.")
    return wished


def buy(pen: Pen, name: str, wants: Sequence[str], terms: Terms | None = None, naming: Naming | None = None) -> Quote:
    pen.begin("buy")
    terms = _cleaned(terms)
    wished = wishlist(pen, name, wants, naming)
    return take(pen, quote(pen.sheet(pen.hero(name)), wished.wants, terms).accepted(), terms.override)


def grant(pen: Pen, name: str, wants: Sequence[str], override: str = "", naming: Naming | None = None) -> Quote:
    pen.begin("grant")
    pen.need_note("why it is given")
    return buy(pen, name, wants, Terms(override=override, free=True), naming)


def refund(
    pen: Pen, name: str, item: str, to: int | None = None, everything: bool = False, terms: Terms | None = None
) -> Quote:
    pen.begin("refund")
    terms = _cleaned(terms)
    if to is not None and everything:
        raise Misuse("Give a level to go back to, or give up all of it; not both.")
    return take(pen, _refund_quote(pen.sheet(pen.hero(name)), item, terms, to, everything).accepted(), terms.override)


def _refund_quote(sheet: Sheet, text: str, terms: Terms, to: int | None = None, everything: bool = False) -> Quote:
    parent, child = find_item(sheet, text)
    return refunds.refund(sheet, child or parent, terms, to, everything)


def _cleaned(terms: Terms | None) -> Terms:
    return (terms or Terms())._replace(override=clean_note(terms.override if terms else "", "reason"))


def take(pen: Pen, accepted: Quote, reason: str = "") -> Quote:
    """Writes an accepted quote, and says what it did."""
    pen.add_steps(accepted, reason)
    after = accepted.after
    left = listing(notation.priced(after.rules, after.balance(pool), pool) for pool in accepted.costs)
    pen.lines.append(f"{after.hero.name} {steps_phrase(after, accepted.steps)}{left and f', leaving {left}'}.")
    pen.notices += accepted.notices
    pen.data |= quote_data(accepted)
    return accepted


def steps_phrase(sheet: Sheet, steps: Sequence[Step]) -> str:
    """Such as "buys Driving 3 for 7 XP". The steps are all bought, all granted or all refunded."""
    rules, how = sheet.rules, steps[0].how
    finals = {step.item.id: step for step in steps}.values()
    costs = Quote(sheet, list(steps)).costs
    gains = bool(costs) and all(cost <= 0 for cost in costs.values()) and (how == "refund" or any(costs.values()))
    price = notation.costs_text(rules, {pool: -cost if gains else cost for pool, cost in costs.items()})
    if how == "refund":
        gone = (notation.in_full(rules, step.item, None, sheet) for step in finals if step.after is None)
        whole = {step.item.id for step in finals if step.after is None}
        lowered = (notation.step_text(rules, s, sheet) for s in steps if s.item.id not in whole)
        return f"gives up {listing([*gone, *lowered], most=6)}" + (
            f" {'for' if gains else 'and repays'} {price}" if costs else ""
        )
    what = listing(_grouped(sheet, list(finals)), most=8)
    return (
        f"is granted {what}"
        if how == "grant"
        else f"takes {what} and gains {price}"
        if gains
        else f"buys {what} for {price}"
    )


def _grouped(sheet: Sheet, finals: Sequence[Step]) -> list[str]:
    """Children go in brackets after their parent, as on a sheet."""
    families: dict[str, list[Step]] = {}
    for step in finals:
        families.setdefault(step.item.family, []).append(step)
    texts = []
    for family, steps in families.items():
        heads = [notation.at_level(sheet.rules, step.item, step.after) for step in steps if not step.item.parent]
        children = ", ".join(
            notation.at_level(sheet.rules, step.item, step.after) for step in steps if step.item.parent
        )
        parent = sheet.item(family)
        head = heads[0] if heads else parent.name if parent else family.replace("-", " ").title()
        texts.append(f"{head} ({children})" if children else head)
    return texts


def steps_data(sheet: Sheet, steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [
        {
            "what": notation.step_text(sheet.rules, step, sheet),
            "cost": amounts.number(step.cost),
            "pool": step.pool or None,
        }
        for step in steps
    ]


def quote_data(priced: Quote) -> dict[str, Any]:
    return {
        "cost": amounts.number(priced.cost),
        "costs": {pool: amounts.number(cost) for pool, cost in priced.costs.items()},
        "steps": steps_data(priced.after, priced.steps),
        "balance": amounts.number(priced.after.balance()),
    }


class Move(NamedTuple):
    """One change in a builder's draft: a want to buy, or with `down`, an item to give one step of back."""

    text: str
    down: bool = False
    price: int | None = None
    naming: Naming = Naming()


class Draft(NamedTuple):
    ranks: str = ""
    pooled: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    moves: tuple[Move, ...] = ()


def sketch(pen: Pen, name: str, draft: Draft) -> Sheet:
    """The sheet as a draft would leave it. Budgets may run over here, so that a player can shuffle points about."""
    pen.begin("build")
    hero = pen.hero(name)
    if not hero.creating:
        raise Refusal("in-play", f"{hero.name} is in play, and the builder is for heroes in creation.")
    heroes.revise(pen, hero, fields=dict(draft.fields), ranks=draft.ranks, pooled=draft.pooled)
    for move in draft.moves:
        if move.down:
            priced = _refund_quote(pen.sheet(hero), move.text, Terms())
        else:
            wants = wishlist(pen, name, [move.text], move.naming).wants
            priced = quote(pen.sheet(hero), wants, Terms(price=move.price))
        pen.add_steps(priced.accepted(SHORT))
    return pen.sheet(hero)


def build(pen: Pen, name: str, draft: Draft) -> None:
    """Saves a builder's draft as one action."""
    sheet = sketch(pen, name, draft)
    heroes.check_budgets(sheet)
    if not pen.entries:
        raise Refusal("no-change", "The draft changes nothing yet.")
    pen.lines.append(f"{sheet.hero.name}'s draft is saved.")


def rename_item(pen: Pen, old: str, new: str) -> None:
    pen.begin("item")
    item, rules, name = _item_called(pen, old), pen.rules, clean_name(new)
    rivals = [other for other in rules.items.values() if other.parent == item.parent and other.id != item.id]
    if any(folded(name) == folded(label) for other in rivals for label in rules.names(other)):
        raise Refusal("name-taken", f"Something is already called {quoted(name)}. Choose another name.")
    if name == item.name:
        raise Refusal("no-change", f"It is already called {name}.")
    pen.next_row()
    pen.add("item", item._replace(name=name).facts | {"was": item.name})
    pen.lines.append(f"{item.name} is now {name}, on every sheet.")


def _item_called(pen: Pen, text: str) -> Item:
    if listed := pen.rules.by_name.get(folded(text)):
        return listed
    everything = {
        item.id: item for hero in pen.heroes.values() for item in pen.books.sheet(hero).held
    } | pen.rules.items

    def in_full(item: Item) -> str:
        return f"{everything[item.parent].name} ({item.name})" if item.parent in everything else item.name

    found = [item for item in everything.values() if folded(text) in (folded(item.name), folded(in_full(item)))]
    if len(found) > 1:
        raise Refusal(
            "ambiguous-item", f"{quoted(text)} could be {listing(map(in_full, found), 'or')}. Name one in full."
        )
    if not found:
        hint = suggest(text, map(in_full, everything.values()))
        raise Refusal("unknown-item", f"Nothing is called {quoted(text)}.{hint}")
    return found[0]
