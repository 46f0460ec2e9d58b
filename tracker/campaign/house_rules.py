"""Changing the rules in mid-campaign. The past is never repriced, and no hero loses anything."""

from tracker.campaign.founding import rules_facts
from tracker.campaign.heroes import give_kit
from tracker.campaign.pending import PendingAction
from tracker.model.errors import Refusal
from tracker.model.story import Hero
from tracker.model.text import listing
from tracker.rules import describe, limits, notation
from tracker.rules.check import checked
from tracker.rules.house import with_change, with_fresh_base
from tracker.rules.layers import Layers, read_layers
from tracker.rules.prices import price_of
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet, level_after


def apply_file(pending: PendingAction, source: str) -> None:
    apply_layers(pending, read_layers(source, pending.snapshot.layers or ()))


def set_rule(pending: PendingAction, key: str, value: str) -> None:
    apply_layers(pending, with_change(pending.snapshot.layers or (), key, value))


def update_base(pending: PendingAction) -> None:
    apply_layers(pending, with_fresh_base(pending.snapshot.layers or ()))


def apply_layers(pending: PendingAction, layers: Layers) -> None:
    pending.begin("rules")
    snapshot, rules = pending.snapshot, Ruleset(checked(layers), pending.snapshot.campaign_items)
    if layers == snapshot.layers:
        raise Refusal("no-change", "These rules are already in force.")
    dropped = snapshot.rules.book.pools.keys() - rules.book.pools.keys()
    for entry in snapshot.ledger.standing_with("pool", dropped, 1)[:1]:
        used = f"{snapshot.rules.pool_name(entry.pool)}, which {snapshot.hero_name(entry.hero)} has used"
        raise Refusal("pool-in-use", f"These rules drop {used}. Keep pools.{entry.pool}.")
    snapshot.read_all_sums()
    changes = describe.differences(snapshot.layers or (), layers)
    pending.next_row()
    pending.add("rules", rules_facts(layers) | {"changes": changes[:20]})
    pending.rules = rules
    affected = [line for hero in snapshot.heroes.values() for line in _consequences(pending, hero)]
    pending.lines += [
        f"The rules change{'' if changes else ' in wording only'}.",
        *(f"  {change}" for change in changes),
    ]
    pending.lines += affected or ["No hero's sheet or next step is affected."]
    pending.data |= {"changes": changes, "affected": affected}


def _consequences(pending: PendingAction, hero: Hero) -> list[str]:
    before = pending.snapshot.sheet(hero)
    kit = [(item, level) for item, level in pending.rules.kit() if before.level(item.id) is None]
    give_kit(pending, hero, kit)
    if hero.retired:
        return []
    after, known = pending.sheet(hero), limits.flags(before)
    said = (
        [f"gains {listing(notation.at_level(pending.rules, *start) for start in kit)}"]
        if kit
        else []
    )
    old_kit = dict(before.rules.kit())
    raised = ((item, level) for item, level in pending.rules.kit() if old_kit.get(item) != level)
    if below := [item.name for item, level in raised if (after.level(item.id) or 0) < level]:
        said.append(f"stays below the new free level of {listing(below)}, unless it is granted")
    if flags := [flag for flag in limits.flags(after) if flag not in known]:
        said.append(f"keeps what they have ({listing(flags, most=2)})")
    if dropped := [
        item.name
        for item in before.held
        if item.id in before.rules.items and item.id not in pending.rules.items
    ]:
        said.append(f"keeps {listing(dropped)}, no longer in the catalogue")
    old, new = _next_prices(before), _next_prices(after)
    if repriced := [
        f"{what} at {price} (was {old[what]})"
        for what, price in new.items()
        if old.get(what, price) != price
    ]:
        said.append(f"next, {listing(repriced, most=3)}")
    return [f"{hero.name}: {'; '.join(said)}."] if said else []


def _next_prices(sheet: Sheet) -> dict[str, str]:
    prices = {}
    for item in sheet.held:
        level = sheet.level(item.id)
        higher, most = level_after(sheet.rules, item, level), limits.cap(sheet, item)
        if item.kind in sheet.rules.book.kinds and (most is None or higher <= most):
            pool, price = price_of(sheet, item, level, higher)
            shown = "unpriced" if price is None else notation.priced(sheet.rules, price, pool)
            prices[notation.in_full(sheet.rules, item, higher, sheet)] = shown
    return prices
