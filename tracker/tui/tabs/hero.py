"""The Hero tab: one sheet, with the price and the odds of each next step."""

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.holdings import Item, Step
from tracker.rules import notation
from tracker.rules.quote import NEEDS_PRICE, SHORT, Quote
from tracker.rules.sheet import Sheet
from tracker.tui import sheets
from tracker.tui.desk import Tab
from tracker.tui.ink import Lines, say, says, section
from tracker.tui.listing import Row
from tracker.tui.sheets import SheetLine


class HeroTab(Tab):
    name = "Hero"
    columns = sheets.COLUMNS

    def basis(self) -> object:
        return super().basis(), self.desk.hero_id

    def load(self) -> None:
        lines = (
            sheets.sheet_lines(self.desk.sheet, self.passes) if self.desk.snapshot.heroes else []
        )
        self.list.fill(lines, SheetLine.identity)

    def title(self) -> str:
        if not self.desk.snapshot.heroes:
            return self.name
        snapshot, hero = self.desk.snapshot, self.desk.hero
        totals = snapshot.totals(hero)
        state = f"{amounts.shown(totals.earned)} earned, {amounts.shown(totals.spent)} spent"
        state = "in creation" if hero.creating else hero.status if hero.retired else state
        return f"{hero.name} · {notation.priced(snapshot.rules, totals.balance)} ({state})"

    def intro(self) -> Lines:
        desk = self.desk
        if not desk.snapshot.heroes:
            return []
        drafted = desk.hero.creating and (desk.path, desk.hero.id) in desk.drafts
        return (
            sheets.summary(desk.sheet)
            + [say("There is an unsaved draft. Press c to go back to it.", "warn")] * drafted
        )

    def empty(self) -> str:
        if not self.desk.snapshot.heroes:
            return "No heroes yet. Press n to add one."
        return "These rules list nothing to buy. Press s to record a spend, and 4 to see the spends so far."

    def row(self, item: SheetLine) -> Row:
        return sheets.sheet_row(self.desk.sheet, item)

    def detail(self, item: SheetLine, width: int) -> tuple[str, Lines]:
        sheet, thing = self.desk.sheet, item.item
        if thing is None or (priced := sheets.next_of(sheet, item)) is None:
            return sheets.label(sheet, item), [say("Press enter to name it and see its price.")]
        title = notation.in_full(sheet.rules, thing, None, sheet)
        if item.adds:
            return title, [
                say(sheets.label(sheet, item).strip(), "heading"),
                *sheets.quote_lines(sheet, priced),
            ]
        whole = sheet.level(thing.id) is not None and notation.is_single(sheet.rules, thing)
        lines = (
            [say("Held")]
            if whole
            else [say(_rise(sheet, priced, thing)), *sheets.quote_lines(sheet, priced)]
        )
        after = None if priced.problems_besides(SHORT, NEEDS_PRICE) else priced.after
        lines += sheets.odds_lines(sheet, after, sheets.check_of(sheet, thing), width)
        steps = reversed(sheet.held.stacks.get(thing.id, ()))
        return title, lines + section(
            "History", says(_past(self.desk.snapshot, step) for step in steps)
        )


def _rise(sheet: Sheet, priced: Quote, item: Item) -> str:
    def level(of: Sheet) -> str:
        held = f"{notation.held_level(of, item)} {notation.level_name(of, item)}".strip() or "held"
        return "Not learned" if of.level(item.id) is None else held

    return " → ".join(dict.fromkeys([level(sheet), level(priced.after)]))


def _past(snapshot: Snapshot, step: Step) -> str:
    levels = (
        notation.level_text(snapshot.rules, step.item, at)
        for at in (step.before, step.after)
        if at is not None
    )
    move = " → ".join(levels)
    if step.how == "kit":
        return f"{move} from the start"
    if step.before is None:
        move = "Taken" if notation.is_single(snapshot.rules, step.item) else f"Learned ({move})"
    if step.creation:
        return f"{move} at creation"
    when = f" in arc {snapshot.arcs[step.arc].number}" if step.arc in snapshot.arcs else ""
    paid = (
        "granted"
        if step.how == "grant"
        else f"for {notation.priced(snapshot.rules, step.cost, step.pool)}"
    )
    return f"{move}{when}, {paid}"
