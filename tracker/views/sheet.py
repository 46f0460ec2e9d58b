"""One hero's sheet."""

from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign.levelling import waiting_choices
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Entry
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import Item, Step
from tracker.model.kinds import EntryKind, Waiver
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import joined
from tracker.rules import limits, notation
from tracker.rules.formulas import Number
from tracker.rules.sheet import Sheet
from tracker.views.party import HeroPoints, hero_points


@dataclass(frozen=True)
class HeldItem:
    kind: str
    name: str
    level: int | None
    """As bought."""
    parent: str | None
    total: int
    """With its bonuses."""
    shown: str


@dataclass(frozen=True)
class SheetLine:
    """An item as a sheet prints it, with its children."""

    item: Item
    name: str
    level: str
    rank: str
    """The level's own name, where it has one."""
    children: str

    @property
    def text(self) -> str:
        named = joined(" ", self.name, self.level)
        return f"{named} ({self.children})" if self.children else named


@dataclass(frozen=True)
class PrintedSheet:
    """The printed part of a sheet, which a draft or a plan has too."""

    derived: dict[str, str]
    groups: dict[str, list[SheetLine]]
    """By heading."""
    flags: list[str]
    other_pools: dict[str, Decimal]
    """By name, those besides the main one that hold anything."""


@dataclass(frozen=True)
class SheetView(HeroPoints):
    derived: dict[str, Number]
    items: list[HeldItem]
    fields: dict[str, str]
    ranks: dict[str, int]
    flags: list[str]
    pool: str = field(metadata=NOT_IN_JSON)
    """The name of the main pool."""
    about: dict[str, str] = field(metadata=NOT_IN_JSON)
    """The hero's fields, by name."""
    shared: dict[str, str] = field(metadata=NOT_IN_JSON)
    """The campaign's fields, by name."""
    past: str = field(metadata=NOT_IN_JSON)
    """For a view of the past, when it is."""
    points: str = field(metadata=NOT_IN_JSON)
    """The main pool, in words."""
    is_spent: bool = field(metadata=NOT_IN_JSON)
    """False where the main pool is a running total."""
    level_name: str = field(metadata=NOT_IN_JSON)
    choices: str = field(metadata=NOT_IN_JSON)
    """The picks that wait to be used, in words."""
    holdings: PrintedSheet = field(metadata=NOT_IN_JSON, repr=False)


def sheet_view(snapshot: Snapshot, hero: Hero) -> SheetView:
    sheet = snapshot.sheet(hero)
    rules = snapshot.rules
    printed = holdings(sheet)
    fields = {key: text for key, text in hero.fields.items() if text}
    return SheetView(
        **vars(hero_points(snapshot, hero)),
        derived=sheet.derived(),
        items=[_held_item(sheet, item) for item in sheet.held],
        fields=fields,
        ranks=dict(hero.ranks),
        flags=printed.flags,
        pool=rules.pool_name(rules.main_pool),
        about={rules.field_name(key): text for key, text in fields.items()},
        shared=campaign_fields(snapshot),
        past=snapshot.past,
        points=_points_text(snapshot, hero),
        is_spent=not rules.main_is_total,
        level_name=rules.level_name,
        choices=waiting_choices(sheet),
        holdings=printed,
    )


def _points_text(snapshot: Snapshot, hero: Hero) -> str:
    rules = snapshot.rules
    totals = snapshot.totals(hero)
    balance = notation.priced(rules, totals.balance)
    if rules.main_is_total:
        return balance
    return f"{balance} ({amounts.shown(totals.earned)} earned, {amounts.shown(totals.spent)} spent)"


def campaign_fields(snapshot: Snapshot) -> dict[str, str]:
    """What the whole party shares, by name."""
    fields = snapshot.cover.fields
    return {snapshot.rules.field_name(key): text for key, text in fields.items() if text}


def holdings(sheet: Sheet) -> PrintedSheet:
    rules = sheet.rules
    return PrintedSheet(
        derived=notation.derived_texts(sheet),
        groups={
            heading: [_line(sheet, item) for item in items]
            for heading, items in notation.held_groups(sheet).items()
        },
        flags=limits.flags(sheet),
        other_pools={
            rules.pool_name(pool, one=abs(left) == amounts.POINT): amounts.points(left)
            for pool, left in sheet.pools().items()
            if left and pool != rules.main_pool
        },
    )


def _line(sheet: Sheet, item: Item) -> SheetLine:
    return SheetLine(
        item=item,
        name=item.name,
        level=notation.held_level(sheet, item),
        rank=notation.level_name(sheet, item),
        children=notation.held_children(sheet, item),
    )


def _held_item(sheet: Sheet, item: Item) -> HeldItem:
    parent = sheet.item(item.parent)
    return HeldItem(
        kind=item.kind,
        name=sheet.rules.name(item),
        level=sheet.level(item.id),
        parent=parent.name if parent else None,
        total=sheet.total(item.id),
        shown=notation.held_level(sheet, item),
    )


def item_history(snapshot: Snapshot, hero: Hero, item: Item) -> list[str]:
    """How the hero came by an item's level, the latest step first."""
    steps = snapshot.sheet(hero).held.stacks.get(item.id, ())
    bought = [step.entry for step in steps if step.how != EntryKind.KIT]
    entries = {entry.id: entry for entry in snapshot.settled(snapshot.ledger.fetch(bought))}
    return [
        _step_in_history(snapshot, step, entries.get(step.entry, Entry()))
        for step in reversed(steps)
    ]


def _step_in_history(snapshot: Snapshot, step: Step, entry: Entry) -> str:
    rules = snapshot.rules
    levels = (level for level in (step.before, step.after) if level is not None)
    move = " → ".join(notation.level_text(rules, step.item, level, step) for level in levels)
    if step.how == EntryKind.KIT:
        return f"{move} from the start"
    if step.before is None:
        move = "Taken" if notation.is_single(rules, step.item) else f"Learned ({move})"
    if step.creation:
        return f"{move} at creation"
    if arc := snapshot.arcs.get(step.arc):
        move += f" in {arc.title}"
    move += f" on {entry.date}"
    if Waiver.MATCHED in entry.waived:
        return f"{move}, to match the paper sheet"
    if step.how == EntryKind.GRANT:
        return f"{move}, granted"
    return f"{move}, for {notation.priced(rules, step.cost, step.pool)}"


def hero_then(now: Snapshot, then: Snapshot, name: str) -> Hero:
    """A hero in a view of the past, by today's name or by the one that they had."""
    try:
        hero = now.hero(name)
    except Refusal:
        return then.hero(name)
    if hero.id not in then.heroes:
        raise Refusal("unknown-hero", f"{hero.name} had not joined by {then.past}.")
    return then.heroes[hero.id]
