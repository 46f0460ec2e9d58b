"""A hero's sheet, quotes and odds as text: for the Hero and Plan tabs, dialogs and the builder."""

from textual.content import Content

from tracker.model import amounts
from tracker.model.text import sentence
from tracker.planning import odds
from tracker.planning.checks import Check, Odds
from tracker.rules import notation
from tracker.rules.quote import SHORT, Quote
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.tui.text import Lines, Tone, bar, literal, literals, section
from tracker.tui.widgets.lazy_table import Column, Heading, Row
from tracker.views import offers
from tracker.views.offers import OfferLine
from tracker.views.sheet import holdings

_LONGEST_BAR = 24


def offer_columns(rules: Ruleset) -> list[Column]:
    return [
        Column("Name"),
        Column("Level", 10),
        Column("", 13, needs=60 if rules.book.dice else 0),
        Column("Roll" if rules.book.dice else "", 10),
        Column("Next", 16, right=True),
        Column("", needs=88),
    ]


def offer_items(sheet: Sheet, search: str = "") -> list[OfferLine | Heading]:
    items: list[OfferLine | Heading] = []
    for heading, lines in offers.offer_lines(sheet, search).items():
        items += [Heading(heading), *lines]
    return items


def offer_row(sheet: Sheet, line: OfferLine) -> Row:
    offer = offers.offer(sheet, line)
    if line.item is None:
        return Row([offer.label])
    cells = [offer.label, offer.level, offer.rank, offer.roll, offer.price, offer.why_not]
    return Row(cells, Tone.MUTED if offer.why_not else Tone.PLAIN)


def quote_lines(priced: Quote) -> Lines:
    is_short_of_points = priced.needs_level is None and not priced.after.rules.floor(priced.pool)
    if problems := priced.problems_besides(SHORT if is_short_of_points else ""):
        return literals((f"{sentence(problem.why)}." for problem in problems[:2]), Tone.WARNING)
    verb = "Gives" if priced.cost < 0 else "Costs"
    cost = notation.priced(priced.after.rules, abs(priced.cost), priced.pool)
    left = priced.after.balance(priced.pool)
    if left < 0:
        return [literal(f"{verb} {cost}, {amounts.shown(-left)} short", Tone.BAD)]
    return [literal(f"{verb} {cost}, leaves {amounts.shown(left)}", Tone.GOOD)]


def odds_lines(before: Sheet, after: Sheet | None, check: Check | None, width: int) -> Lines:
    if check is None:
        return []
    sheets = [before, after] if after else [before]
    labels = dict.fromkeys(odds.odds(sheet, check).label for sheet in sheets)
    tables = [odds.odds_table(sheet, check) for sheet in sheets]
    return section(" → ".join(labels), [_chance(row, width) for row in zip(*tables, strict=True)])


def _chance(stages: tuple[Odds, ...], width: int) -> Content:
    now = stages[0]
    chances = " → ".join(f"{odds.percent(stage.chance):>6}" for stage in stages)
    text = literal(f"{now.against:<5} {chances} ")
    room = max(0, min(_LONGEST_BAR, width - text.cell_length))
    return text + bar(now.chance, room, gain=stages[-1].chance - now.chance)


def flag_lines(flags: list[str]) -> Lines:
    return literals((f"! {flag}." for flag in flags), Tone.WARNING)


def summary_lines(sheet: Sheet, with_pools: bool = True) -> Lines:
    """Where the sheet stands outside the rules, its derived values, and its other pools."""
    printed = holdings(sheet)
    figures = [f"{name} {value}" for name, value in printed.derived.items()]
    if with_pools:
        figures += [
            notation.priced(sheet.rules, left, pool)
            for pool, left in sheet.pools().items()
            if left and pool != sheet.rules.main_pool and not sheet.rules.book.pools[pool].picks
        ]
    return [*flag_lines(printed.flags), *literals([" · ".join(figures)])]


def changed_sheet_lines(sheet: Sheet, was: Sheet) -> Lines:
    """The whole sheet, with a mark on what differs from `was`."""
    old = {line.text for group in holdings(was).groups.values() for line in group}
    lines: Lines = []
    for heading, group in holdings(sheet).groups.items():
        lines.append(literal(heading, Tone.STRONG))
        for line in group:
            is_new = line.text not in old
            lines.append(literal(f"{line.text} ▲", Tone.GOOD) if is_new else literal(line.text))
    return lines
