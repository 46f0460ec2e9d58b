"""The Hero tab: one sheet, with the price and the odds of each next step."""

from tracker.campaign.levelling import waiting_choices
from tracker.model.holdings import Item
from tracker.model.text import joined, sentence
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Quote
from tracker.rules.ruleset import Ruleset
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
    COLUMNS = ()

    def __init__(self) -> None:
        super().__init__()
        self._rules: Ruleset | None = None
        self._choices = (0, "")

    def load(self) -> None:
        rules = self.state.snapshot.rules
        if self._rules is None or rules.book is not self._rules.book:
            self._rules = rules
            self.table.set_columns(sheet_text.offer_columns(rules))
        if not self.state.snapshot.heroes:
            self.table.fill([])
            return
        items = sheet_text.offer_items(self.state.sheet, self.filter_text)
        # A trait takes one line, which stands for its dice as well as its die.
        counters = {OfferLine(rules.items[key]) for key in rules.dice_counts.values()}
        self.table.fill([item for item in items if item not in counters], lambda line: line.key)
        self._lead_to_choice(self.state.sheet)

    def _lead_to_choice(self, sheet: Sheet) -> None:
        """The cursor goes to the first thing that a new pick can buy."""
        choices = (sheet.hero.id, waiting_choices(sheet))
        if choices != self._choices and choices[1] and not self.filter_text:
            current = self.table.current
            if not (current and _takes_a_pick(sheet, current)):
                self.table.find(lambda line: _takes_a_pick(sheet, line))
        self._choices = choices

    def heading(self) -> str:
        snapshot = self.state.snapshot
        if not snapshot.heroes:
            return self.NAME
        points = hero_points(snapshot, self.state.hero)
        if points.progress:
            return joined(" · ", points.name, points.state, points.progress.text)
        balance = notation.priced(snapshot.rules, self.state.sheet.balance())
        standing = points.state or f"{points.earned:,} earned, {points.spent:,} spent"
        return f"{points.name} · {balance} ({standing})"

    def intro(self) -> Lines:
        state = self.state
        if not state.snapshot.heroes:
            return []
        lines = sheet_text.summary_lines(state.sheet)
        if choices := waiting_choices(state.sheet):
            lines.append(literal(f"{choices} to choose. Press enter on a line.", Tone.GOOD))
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
        if key := sheet.rules.dice_counts.get(item.item.id):
            counter = sheet.rules.items[key]
            more = _next_step(sheet, item.item, offers.next_quote(sheet, counter), width)
            lines += section(f"{sentence(sheet.rules.kind_name(counter.kind))} (d)", more)
            history += item_history(self.state.snapshot, self.state.hero, counter)[:-1]
        return title, lines + section("History", literals(history))


def _takes_a_pick(sheet: Sheet, line: OfferLine) -> bool:
    priced = offers.offer(sheet, line).quote
    return bool(priced and not priced.problems and priced.steps[-1].pick is not None)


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
