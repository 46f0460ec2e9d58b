"""A hero's sheet as lines that can be bought: for the Hero tab, and for the builder."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rich.text import Text

from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.holdings import Item
from tracker.model.text import listing, sentence
from tracker.model.wishes import Want
from tracker.planning import odds
from tracker.planning.odds import Check, Odds
from tracker.rules import limits, notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Quote, next_want, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import Naming
from tracker.tui.desk import Desk
from tracker.tui.dialogs import Chooser, Option
from tracker.tui.fields import Words
from tracker.tui.ink import Lines, bar, say, says, section
from tracker.tui.listing import Column, Heading, Row

COLUMNS = (
    Column("Name"),
    Column("Level", 10),
    Column("", 13, needs=60),
    Column("", 10),
    Column("Next", 16, right=True),
    Column("", needs=88),
)


class SheetLine(NamedTuple):
    """An item. With `adds`, the place to add something of those kinds: under the item, or with none, to the sheet."""

    item: Item | None
    adds: tuple[str, ...] = ()

    def identity(self) -> object:
        return self.item and self.item.id, bool(self.adds) if self.item else self.adds


def sheet_lines(
    sheet: Sheet, passes: Callable[[str], bool] = lambda text: True
) -> list[SheetLine | Heading]:
    rules = sheet.rules
    # What was learned comes before what every hero is born with.
    groups = sorted(
        notation.held_groups(sheet).items(),
        key=lambda g: rules.kind(g[1][0].kind).start is not None,
    )
    counters = set(rules.dice_counts.values())
    unheld = [
        i
        for i in rules.items.values()
        if not i.parent and sheet.level(i.id) is None and i.id not in counters
    ]
    lines: list[SheetLine | Heading] = []
    for heading, items in (
        *groups,
        ("Not yet learned", sorted(unheld, key=lambda item: item.name.casefold())),
    ):
        found = [
            i for i in items if passes(f"{i.name} {i.section} {notation.held_children(sheet, i)}")
        ]
        lines += (
            [Heading(heading), *(line for item in found for line in _family(sheet, item))]
            if found
            else []
        )
    kinds = (
        key
        for key, kind in rules.book.kinds.items()
        if not kind.parents and (kind.open or kind.start is None)
    )
    new = [SheetLine(None, (kind,)) for kind in kinds if passes(rules.kind_name(kind))]
    return [*lines, Heading("Something new"), *new] if new else lines


def _family(sheet: Sheet, item: Item) -> list[SheetLine]:
    rules = sheet.rules
    if sheet.level(item.id) is None:
        return [SheetLine(item)]
    counter = [rules.items[rules.dice_counts[item.id]]] if item.id in rules.dice_counts else []
    kinds = (kind for kind in rules.child_kinds(item) if not rules.kind(kind).granted)
    adds = tuple(kind for kind in kinds if rules.is_open(item, kind) or _unheld(sheet, item, kind))
    lines = [SheetLine(member) for member in (item, *counter, *sheet.held.children(item.id))]
    return lines + [SheetLine(item, adds)] * bool(adds)


def _unheld(sheet: Sheet, parent: Item, kind: str) -> list[Item]:
    return [child for child in sheet.rules.choices(parent, kind) if sheet.level(child.id) is None]


def label(sheet: Sheet, line: SheetLine) -> str:
    rules, item = sheet.rules, line.item
    if line.adds or item is None:
        return f"{'  ' * bool(item)}+ {listing(map(rules.kind_name, line.adds), 'or')}"
    if item.id in rules.dice_counts.values():
        return f"  {rules.kind_name(item.kind)}"
    return (
        f"  {notation.at_level(rules, item, sheet.level(item.id))}"
        if item.parent
        else rules.name(item)
    )


def _children_needed(sheet: Sheet, line: SheetLine) -> tuple[str, ...]:
    unlearned = line.item and sheet.level(line.item.id) is None
    return line.adds or (
        tuple(sheet.rules.needed_children(line.item)) if line.item and unlearned else ()
    )


def next_of(sheet: Sheet, line: SheetLine) -> Quote | None:
    """The quote for a line's next step. Where a name is still to be chosen, any stands in for it."""
    if line.item is None:
        return None
    want: Want = next_want(sheet, line.item)
    for kind in _children_needed(sheet, line)[:1]:
        child = next(
            iter(_unheld(sheet, line.item, kind)), Item(f"{line.item.id}/…", kind, "another")
        )
        want = next_want(sheet, child)
    return quote(sheet, [want])


def _verdict(priced: Quote) -> tuple[str, str]:
    """What the next step costs or why there is none, in a word or two; and the reason in full."""
    codes = [problem.code for problem in priced.problems]
    barred = priced.problems_besides(NEEDS_PRICE, SHORT)
    if barred:
        return {"cap": "highest", "per-arc": "next arc", "slots": "no slot"}.get(
            barred[0].code, "barred"
        ), barred[0].why
    if NEEDS_PRICE in codes:
        return "ask", ""
    short = -priced.after.balance(priced.pool)
    cost = amounts.shown(priced.cost)
    return (
        (f"{cost} ({amounts.shown(short)} short)", priced.problems[0].why) if codes else (cost, "")
    )


def sheet_row(sheet: Sheet, line: SheetLine) -> Row:
    if line.item is None or (priced := next_of(sheet, line)) is None:
        return Row([label(sheet, line)])
    item, (price, why) = line.item, _verdict(priced)
    if line.adds:
        return Row([label(sheet, line), "", "", "", price, why], "faint" if why else "")
    check, held = check_of(sheet, item), sheet.level(item.id) is not None
    level = "" if item.parent else notation.held_level(sheet, item) if held else "–"
    cells = [
        label(sheet, line),
        level,
        notation.level_name(sheet, item),
        odds.odds(sheet, check).label if check else "",
    ]
    if held and notation.is_single(sheet.rules, item):
        return Row([*cells, "", ""])
    return Row([*cells, price, why], "faint" if why else "")


def check_of(sheet: Sheet, item: Item) -> Check | None:
    """A roll that cannot be worked out shows no odds, and the rest of the sheet is none the worse."""
    with suppress(Refusal):
        if check := odds.check_for(sheet, item):
            odds.odds(sheet, check)
            return check
    return None


def odds_lines(before: Sheet, after: Sheet | None, check: Check | None, width: int) -> Lines:
    if check is None:
        return []
    now = odds.odds_table(before, check)
    then = odds.odds_table(after, check) if after else now
    change = " → ".join(
        dict.fromkeys([odds.odds(sheet, check).label for sheet in (before, after or before)])
    )
    return section(
        change, [_chance(*pair, width, after is not None) for pair in zip(now, then, strict=True)]
    )


def _chance(now: Odds, then: Odds, width: int, both: bool) -> Text:
    text = f"{now.against:<5} {odds.percent(now.chance):>6}" + (
        f" → {odds.percent(then.chance):>6}" if both else ""
    )
    return say(f"{text} ") + bar(
        now.chance, max(0, min(24, width - len(text) - 1)), then.chance - now.chance
    )


def quote_lines(sheet: Sheet, priced: Quote) -> Lines:
    rules, lines = sheet.rules, Lines()
    if not priced.problems_besides(SHORT):
        left = priced.after.balance(priced.pool)
        verb = "Gives" if priced.cost < 0 else "Costs"
        rest = f"leaves {amounts.shown(left)}" if left >= 0 else f"{amounts.shown(-left)} short"
        lines.append(
            say(
                f"{verb} {notation.priced(rules, abs(priced.cost), priced.pool)}, {rest}",
                "bad" if left < 0 else "good",
            )
        )
    lines += says(
        (f"{sentence(problem.why)}." for problem in priced.problems_besides(SHORT)[:2]), "warn"
    )
    return lines


def summary(sheet: Sheet, pools: bool = True) -> Lines:
    """The other pools, the derived values, and where the sheet stands outside the rules."""
    rules = sheet.rules
    others = [
        notation.priced(rules, left, pool)
        for pool, left in sheet.pools().items()
        if pool != rules.main_pool
    ]
    derived = [f"{name} {float(value):g}" for name, value in sheet.derived().items()]
    figures = [" · ".join(derived + others * pools)] if derived or others * pools else []
    return says((f"! {flag}." for flag in limits.flags(sheet)), "warn") + says(figures)


def written_out(sheet: Sheet, was: Sheet) -> Lines:
    """The whole sheet, with a mark on what differs from `was`."""

    def text(of: Sheet, item: Item) -> str:
        children = notation.held_children(of, item)
        return f"{item.name} {notation.held_level(of, item)}".strip() + (
            f" ({children})" if children else ""
        )

    def line(item: Item) -> Text:
        same = was.level(item.id) is not None and text(was, item) == text(sheet, item)
        return say(text(sheet, item)) if same else say(f"{text(sheet, item)} ▲", "good")

    groups = notation.held_groups(sheet).items()
    return [
        part
        for heading, items in groups
        for part in section(heading, [line(item) for item in items])
    ]


def settle_want(
    desk: Desk, sheet: Sheet, line: SheetLine, then: Callable[[str, Naming], object]
) -> None:
    """Gives `then` the want for a line's next step, after asking for a name if that takes one."""
    rules, item, kinds = sheet.rules, line.item, _children_needed(sheet, line)
    if item and not kinds:
        then(notation.want_text(rules, next_want(sheet, item)), Naming())
        return

    def listed(child: Item) -> Option:
        want = next_want(sheet, child)
        price, _ = _verdict(quote(sheet, [want]))
        return Option(child.name, partial(then, notation.want_text(rules, want), Naming()), price)

    def typed(name: Words) -> Option:
        if item:
            return Option(name.value, partial(then, f"{item.name} ({name.value})", Naming()), "new")
        return Option(
            name.value,
            partial(then, name.value, Naming(not rules.kind(kinds[0]).open, kinds[0])),
            "new",
        )

    options = (
        [listed(child) for kind in kinds for child in _unheld(sheet, item, kind)] if item else []
    )
    what = listing(map(rules.kind_name, kinds), "or")
    hint = "choose one, or type a name" if options else "type its name"
    Chooser(desk, f"{item.name}: which {what}?" if item else f"New {what}", options, typed, hint)
