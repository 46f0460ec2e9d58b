"""The Hero tab: one sheet, with the price and the odds of each next step."""

from tracker.model.holdings import Item
from tracker.model.text import joined
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Quote
from tracker.rules.sheet import Sheet
from tracker.tui import actions, sheet_text
from tracker.tui.tabs.table_tab import HeroInViewTab
from tracker.tui.text import Lines, Tone, literal, literals, section
from tracker.tui.widgets.lazy_table import Row
from tracker.views import offers
from tracker.views.offers import OfferLine
from tracker.views.party import hero_points
from tracker.views.sheet import item_history


class HeroTab(HeroInViewTab):
    NAME = "Hero"
    BINDINGS = actions.bindings(NAME)
    COLUMNS = sheet_text.OFFER_COLUMNS

    def load(self) -> None:
        items = []
        if self.state.snapshot.heroes:
            items = sheet_text.offer_items(self.state.sheet, self.filter_text)
        self.table.fill(items, lambda line: line.key)

    def heading(self) -> str:
        snapshot = self.state.snapshot
        if not snapshot.heroes:
            return self.NAME
        points = hero_points(snapshot, self.state.hero)
        balance = notation.priced(snapshot.rules, self.state.sheet.balance())
        standing = points.state or f"{points.earned:,} earned, {points.spent:,} spent"
        return f"{points.name} · {balance} ({standing})"

    def intro(self) -> Lines:
        state = self.state
        if not state.snapshot.heroes:
            return []
        lines = sheet_text.summary_lines(state.sheet)
        if (state.path, state.hero.id) in state.drafts:
            lines.append(literal("There is an unsaved draft. Press c to go on.", Tone.WARNING))
        return lines

    def when_empty(self) -> str:
        if not self.state.snapshot.heroes:
            return self.NO_HEROES
        return (
            "These rules list nothing to buy. "
            "Press s to record a spend, and 4 to see the spends so far."
        )

    def row(self, item: OfferLine) -> Row:
        return sheet_text.offer_row(self.state.sheet, item)

    def detail(self, item: OfferLine, width: int) -> tuple[str, Lines]:
        sheet = self.state.sheet
        offer = offers.offer(sheet, item)
        if item.item is None:
            return offer.label, [literal("Press enter to name it and see its price.")]
        title = notation.in_full(sheet.rules, item.item, None, sheet)
        if item.adds and offer.quote:
            what = literal(offer.label.strip(), Tone.STRONG)
            return title, [what, *sheet_text.quote_lines(offer.quote)]
        history = item_history(self.state.snapshot, self.state.hero, item.item)
        lines = _next_step(sheet, item.item, offer.quote, width)
        return title, lines + section("History", literals(history))


def _next_step(sheet: Sheet, item: Item, priced: Quote | None, width: int) -> Lines:
    check = offers.check_of(sheet, item)
    if priced is None:
        return [literal("Held"), *sheet_text.odds_lines(sheet, None, check, width)]
    rise = " → ".join(dict.fromkeys([_level(sheet, item), _level(priced.after, item)]))
    after = None if priced.problems_besides(SHORT, NEEDS_PRICE) else priced.after
    return [
        literal(rise),
        *sheet_text.quote_lines(priced),
        *sheet_text.odds_lines(sheet, after, check, width),
    ]


def _level(sheet: Sheet, item: Item) -> str:
    if sheet.level(item.id) is None:
        return "Not learned"
    return joined(" ", notation.held_level(sheet, item), notation.level_name(sheet, item)) or "held"
