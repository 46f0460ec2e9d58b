"""Changing the rules in mid-campaign. The past is never repriced, and no hero loses anything."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tracker.campaign.founding import read_rules, stored_rules
from tracker.campaign.heroes import give_kit
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model.amounts import shown
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import listing
from tracker.rules import limits, notation
from tracker.rules.check import checked
from tracker.rules.differences import differences
from tracker.rules.house import with_change, with_fresh_base
from tracker.rules.layers import Layers
from tracker.rules.prices import price_of
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet, level_after

STORED_CHANGES = 20


class Price(NamedTuple):
    """Of an item's next level. The amount is None where the GM names it."""

    level: int
    pool: str
    amount: int | None

    def text(self, rules: Ruleset) -> str:
        return "unpriced" if self.amount is None else notation.priced(rules, self.amount, self.pool)


@dataclass(frozen=True)
class RulesChanged:
    changes: list[str]
    affected: list[str]
    """A line for each hero whose sheet or next step is touched."""


def apply_file(pending: PendingAction, source: str) -> RulesChanged:
    return apply_layers(pending, read_rules(source, pending.snapshot.layers or ()))


def set_rule(pending: PendingAction, key: str, value: str) -> RulesChanged:
    return apply_layers(pending, with_change(pending.snapshot.layers or (), key, value))


def update_base(pending: PendingAction) -> RulesChanged:
    return apply_layers(pending, with_fresh_base(pending.snapshot.layers or ()))


def apply_layers(pending: PendingAction, layers: Layers) -> RulesChanged:
    pending.begin(ActionKind.RULES)
    snapshot = pending.snapshot
    rules = Ruleset(checked(layers), snapshot.campaign_items)
    if layers == snapshot.layers:
        raise Refusal("no-change", "These rules are already in force.")
    _check_pools_kept(snapshot, rules)
    changes = differences(snapshot.layers or (), layers)
    pending.add_row(EntryKind.RULES, stored_rules(layers, changes[:STORED_CHANGES]))
    pending.rules = rules
    snapshot.read_all_sheets()
    affected = [line for hero in snapshot.heroes.values() if (line := _bring_under(pending, hero))]
    pending.lines.append("The rules change." if changes else "The rules change in wording only.")
    pending.lines += [f"  {change}" for change in changes]
    pending.lines += affected or ["No hero's sheet or next step is affected."]
    return RulesChanged(changes=changes, affected=affected)


def _check_pools_kept(snapshot: Snapshot, rules: Ruleset) -> None:
    dropped = snapshot.rules.book.pools.keys() - rules.book.pools.keys()
    if uses := snapshot.ledger.standing_with("pool", dropped, 1):
        pool = uses[0].pool
        raise Refusal(
            "pool-in-use",
            f"These rules drop {snapshot.rules.pool_name(pool)}, which "
            f"{snapshot.hero_name(uses[0].hero)} has used. Keep pools.{pool}.",
        )


def _bring_under(pending: PendingAction, hero: Hero) -> str:
    """Gives the hero what is now free to all, and says how the new rules touch them."""
    before = pending.snapshot.sheet(hero)
    kit = [(item, level) for item, level in pending.rules.kit if before.level(item.id) is None]
    give_kit(pending, hero, kit)
    if hero.retired:
        return ""
    said = list(_consequences(before, pending.sheet(hero)))
    if kit:
        gains = listing(notation.at_level(pending.rules, item, level) for item, level in kit)
        said.insert(0, f"gains {gains}")
    return f"{hero.name}: {'; '.join(said)}." if said else ""


def _consequences(before: Sheet, after: Sheet) -> Iterator[str]:
    if before.hero_level != after.hero_level and after.rules.book.level:
        yield f"is now {after.rules.level_name} {after.hero_level}"
    had = before.pools()
    for pool, left in after.pools().items():
        if left != had.get(pool, 0):
            yield f"has {notation.priced(after.rules, left, pool)} (was {shown(had.get(pool, 0))})"
    old_kit = dict(before.rules.kit)
    below = [
        item.name
        for item, level in after.rules.kit
        if old_kit.get(item) != level and (after.level(item.id) or 0) < level
    ]
    if below:
        yield f"stays below the new free level of {listing(below)}, unless it is granted"
    flags = limits.flags(after)
    known = limits.flags(before) if flags else []
    if flags := [flag for flag in flags if flag not in known]:
        yield f"keeps what they have ({listing(flags, most=2)})"
    unlisted = before.rules.items.keys() - after.rules.items.keys()
    if dropped := [item.name for item in before.held if item.id in unlisted]:
        yield f"keeps {listing(dropped)}, no longer in the catalogue"
    if repriced := list(_repriced(before, after)):
        yield f"next, {listing(repriced, most=3)}"


def _repriced(before: Sheet, after: Sheet) -> Iterator[str]:
    for item in before.held:
        old = _next_price(before, item)
        new = _next_price(after, item)
        if old and new and old.level == new.level and old != new:
            what = notation.in_full(after.rules, item, new.level, after)
            yield f"{what} at {new.text(after.rules)} (was {old.text(before.rules)})"


def _next_price(sheet: Sheet, item: Item) -> Price | None:
    level = sheet.level(item.id)
    higher = level_after(sheet.rules, item, level)
    most = limits.cap(sheet, item)
    if item.kind not in sheet.rules.book.kinds or (most is not None and higher > most):
        return None
    return Price(higher, *price_of(sheet, item, level, higher))
