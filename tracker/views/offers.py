"""What a hero could buy next.

Listing the lines is cheap. Pricing one takes a quote, so a long list prices only those in sight.
"""

from dataclasses import dataclass

from tracker.model import amounts
from tracker.model.holdings import Item, Step
from tracker.model.text import listing, match_key
from tracker.model.wishes import Want
from tracker.planning import odds
from tracker.planning.checks import Check
from tracker.rules import notation
from tracker.rules.breach import PER_ARC, STANDING
from tracker.rules.quote import NEEDS_PRICE, SHORT, Quote, next_want, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming

NOT_LEARNED = "Not yet learned"
SOMETHING_NEW = "Something new"

_BARRED = {
    "cap": "highest",
    PER_ARC: "next arc",
    "slots": "no slot",
    "granted": "by grant",
    STANDING: "not alone",
}


@dataclass(frozen=True)
class OfferLine:
    """An item. With `adds`, the place to add something of those kinds, under the item if any."""

    item: Item | None
    adds: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The same for as long as the line means the same thing."""
        if self.item is None:
            return f"new {self.adds[0]}"
        return f"under {self.item.id}" if self.adds else self.item.id


@dataclass(frozen=True)
class Offer:
    """A line with its next step priced."""

    label: str
    level: str = ""
    rank: str = ""
    roll: str = ""
    price: str = ""
    """What the step costs, or in a word or two why there is none."""
    why_not: str = ""
    quote: Quote | None = None
    """None where there is no next step, or it has no name yet."""


@dataclass(frozen=True)
class Option:
    """One of the listed things that a line could add."""

    name: str
    want: str
    price: str


def offer_lines(sheet: Sheet, search: str = "") -> dict[str, list[OfferLine]]:
    """By heading. What was learned comes before what every hero is born with."""
    rules = sheet.rules
    held = notation.held_groups(sheet)
    headings = sorted(held, key=lambda heading: rules.kind(held[heading][0].kind).start is not None)
    items = {heading: held[heading] for heading in headings} | {NOT_LEARNED: _unlearned(sheet)}
    key = match_key(search)
    groups = {
        heading: [
            line
            for item in members
            if key in match_key(f"{item.name} {item.section} {notation.held_children(sheet, item)}")
            for line in family_lines(sheet, item)
        ]
        for heading, members in items.items()
    }
    groups[SOMETHING_NEW] = [
        OfferLine(None, (name,))
        for name, kind in rules.book.kinds.items()
        if not kind.parents and (kind.open or kind.start is None)
        if key in match_key(rules.kind_name(name))
    ]
    return {heading: lines for heading, lines in groups.items() if lines}


def _unlearned(sheet: Sheet) -> list[Item]:
    counters = set(sheet.rules.dice_counts.values())
    items = [
        item
        for item in sheet.rules.items.values()
        if not item.parent and sheet.level(item.id) is None and item.id not in counters
    ]
    return sorted(items, key=lambda item: item.name.casefold())


def family_lines(sheet: Sheet, item: Item) -> list[OfferLine]:
    rules = sheet.rules
    lines = [OfferLine(item)]
    if sheet.level(item.id) is None:
        return lines
    if counter := rules.dice_counts.get(item.id):
        lines.append(OfferLine(rules.items[counter]))
    lines += [OfferLine(child) for child in sheet.held.children(item.id)]
    kinds = buyable_kinds(sheet, item)
    if adds := [kind for kind in kinds if rules.is_open(item, kind) or unheld(sheet, item, kind)]:
        lines.append(OfferLine(item, tuple(adds)))
    return lines


def buyable_kinds(sheet: Sheet, parent: Item) -> list[str]:
    rules = sheet.rules
    return [kind for kind in rules.child_kinds(parent) if not rules.kind(kind).granted]


def unheld(sheet: Sheet, parent: Item, kind: str) -> list[Item]:
    return [child for child in sheet.rules.choices(parent, kind) if sheet.level(child.id) is None]


def unnamed_child(parent: Item, kind: str, which: str = "new") -> Item:
    """Stands in for a child that is still to be named. No real id has a space in it."""
    return Item(f"{parent.id}/{which} {kind}", kind, "another")


def unnamed(parent: Item | None, kind: str) -> Item:
    return unnamed_child(parent, kind) if parent else Item(f"new {kind}", kind, "another")


def step_label(sheet: Sheet, step: Step) -> str:
    """A word or a figure for a button."""
    rules = sheet.rules
    kind = rules.kind(step.item.kind)
    level = step.after or 0
    if not step.item.parent:
        single = notation.is_single(rules, step.item)
        return "take" if single else notation.level_text(rules, step.item, level, step)
    if level in kind.levels:
        return kind.levels[level]
    if step.before is None:
        return "take"
    return f"×{level}" if kind.stacks else str(level)


def is_under(sheet: Sheet, line: OfferLine) -> bool:
    """Whether it belongs to a line above it."""
    item = line.item
    return bool(item and (line.adds or item.parent or item.id in sheet.rules.dice_counts.values()))


def label(sheet: Sheet, line: OfferLine) -> str:
    return f"  {name_of(sheet, line)}" if is_under(sheet, line) else name_of(sheet, line)


def name_of(sheet: Sheet, line: OfferLine) -> str:
    rules = sheet.rules
    item = line.item
    if item is None or line.adds:
        return f"+ {kinds_text(sheet, line)}"
    if item.parent:
        return notation.at_level(rules, item, sheet.level(item.id), sheet)
    if item.id in rules.dice_counts.values():
        return rules.kind_name(item.kind)
    return rules.name(item)


def kinds_to_name(sheet: Sheet, line: OfferLine) -> tuple[str, ...]:
    """The kinds of thing of which the line's next step needs one to be chosen or named."""
    if line.item and not line.adds and sheet.level(line.item.id) is None:
        return tuple(sheet.rules.needed_children(line.item))
    return line.adds


def kinds_text(sheet: Sheet, line: OfferLine) -> str:
    return listing(map(sheet.rules.kind_name, kinds_to_name(sheet, line)), "or")


def next_want_text(sheet: Sheet, item: Item) -> str:
    return notation.want_text(sheet.rules, next_want(sheet, item), sheet)


def options(sheet: Sheet, line: OfferLine) -> list[Option]:
    if line.item is None:
        return []
    kinds = kinds_to_name(sheet, line)
    children = [child for kind in kinds for child in unheld(sheet, line.item, kind)]
    return [
        Option(
            name=child.name,
            want=next_want_text(sheet, child),
            price=_price_text(next_quote(sheet, child)),
        )
        for child in children
    ]


def named_want(sheet: Sheet, line: OfferLine, name: str) -> tuple[str, Naming]:
    """The want for a name that someone typed on this line."""
    if line.item:
        return f"{line.item.name} ({name})", Naming()
    kind = line.adds[0]
    return name, Naming(new=not sheet.rules.kind(kind).open, kind=kind)


def next_quote(sheet: Sheet, item: Item) -> Quote:
    want: Want = next_want(sheet, item)
    return quote(sheet, [want])


def offer(sheet: Sheet, line: OfferLine) -> Offer:
    item = line.item
    if item is None:
        return Offer(label(sheet, line))
    bought = item
    if kinds := kinds_to_name(sheet, line):
        # Any name will do for the price.
        bought = next(iter(unheld(sheet, item, kinds[0])), unnamed_child(item, kinds[0]))
    held = sheet.level(item.id) is not None
    if held and not line.adds and notation.is_single(sheet.rules, item):
        return Offer(label(sheet, line), roll=_roll_text(sheet, item))
    priced = next_quote(sheet, bought)
    problems = priced.problems_besides(NEEDS_PRICE, SHORT) or priced.problems_besides(NEEDS_PRICE)
    return Offer(
        label=label(sheet, line),
        level="" if line.adds or item.parent else notation.held_level(sheet, item) or "–",
        rank="" if line.adds else notation.level_name(sheet, item),
        roll="" if line.adds else _roll_text(sheet, item),
        price=_price_text(priced),
        why_not=problems[0].why if problems else "",
        quote=priced,
    )


def _price_text(priced: Quote) -> str:
    if barred := priced.problems_besides(NEEDS_PRICE, SHORT):
        return _BARRED.get(barred[0].code, "barred")
    if priced.needs_price:
        return "ask"
    cost = amounts.shown(priced.cost)
    if priced.needs_level is not None:
        return f"{priced.after.rules.level_name} {priced.needs_level}"
    if priced.problems:
        short = priced.after.rules.floor(priced.pool) - priced.after.balance(priced.pool)
        return f"{cost} ({amounts.shown(short)} short)"
    return cost


def check_of(sheet: Sheet, item: Item) -> Check | None:
    """The roll that an item bears on, if it can be worked out."""
    return odds.check_for(sheet, item) if odds.usual_odds(sheet, item) else None


def rolls_of(sheet: Sheet) -> dict[str, odds.Odds]:
    """By item, for each line of the sheet that is rolled."""
    rolls = {item.id: odds.usual_odds(sheet, item) for item in sheet.held if not item.parent}
    return {key: roll for key, roll in rolls.items() if roll}


def _roll_text(sheet: Sheet, item: Item) -> str:
    found = odds.usual_odds(sheet, item)
    return found.label if found else ""
