"""The party and a hero's sheet as plain data, for scripts and exports."""

from typing import Any

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.story import Hero
from tracker.rules import limits, notation


def hero_then(now: Snapshot, then: Snapshot, name: str) -> Hero:
    """A hero in a view of the past, by today's name or by the one that they had."""
    try:
        hero = now.hero(name)
    except Refusal:
        return then.hero(name)
    if hero.id not in then.heroes:
        raise Refusal("unknown-hero", f"{hero.name} had not joined by {then.past}.")
    return then.heroes[hero.id]


def hero_data(snapshot: Snapshot, hero: Hero) -> dict[str, Any]:
    totals = snapshot.totals(hero)
    points = {"balance": totals.balance, "earned": totals.earned, "spent": totals.spent}
    return {"name": hero.name, "player": hero.player, "status": hero.status} | {
        key: amounts.number(amount) for key, amount in points.items()
    }


def party_data(snapshot: Snapshot) -> list[dict[str, Any]]:
    snapshot.read_all_sums()
    return [hero_data(snapshot, hero) for hero in snapshot.heroes.values()]


def sheet_data(snapshot: Snapshot, hero: Hero) -> dict[str, Any]:
    sheet, rules = snapshot.sheet(hero), snapshot.rules
    items = [
        {
            "kind": item.kind,
            "name": rules.name(item),
            "level": sheet.level(item.id),
            "parent": parent.name if (parent := sheet.item(item.parent)) else None,
            "total": sheet.total(item.id),
            "shown": notation.held_level(sheet, item),
        }
        for item in sheet.held
    ]
    return hero_data(snapshot, hero) | {
        "pools": {pool: amounts.number(left) for pool, left in sheet.pools().items()},
        "derived": {
            name: value if isinstance(value, int) else float(value)
            for name, value in sheet.derived().items()
        },
        "items": items,
        "fields": {key: text for key, text in hero.fields.items() if text},
        "ranks": dict(hero.ranks),
        "flags": limits.flags(sheet),
    }
