"""Heroes coming, changing and going."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tracker.campaign.pending import PendingAction
from tracker.model import amounts
from tracker.model.errors import Misuse, Refusal
from tracker.model.holdings import Item
from tracker.model.kinds import Bucket
from tracker.model.story import Hero
from tracker.model.text import clean_name, clean_note, listing, match_key, pick
from tracker.rules import limits
from tracker.rules.notation import priced
from tracker.rules.ranks import fields_from_ranks, read_ranks
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet


class Start(NamedTuple):
    """What a new hero has of the main pool, if not the ruleset's figure. One of these at most."""

    points: int | None = None
    match: str = ""
    inherit: str = ""


def add_hero(
    pending: PendingAction,
    name: str,
    player: str = "",
    *,
    creating: bool = False,
    ranks: str = "",
    pooled: bool = False,
    start: Start | None = None,
) -> Hero:
    pending.begin("hero")
    start, rules = start or Start(), pending.rules
    if (start.points is not None) + bool(start.match) + bool(start.inherit) > 1:
        raise Misuse(
            "Choose one way to start: a number of points, matching a hero, or inheriting from one."
        )
    opening = _opening_points(pending, start)
    pending.next_row()
    facts = _rank_facts(rules, ranks, pooled) if ranks or pooled else {}
    hero = enrol(pending, name, player, facts | ({"creating": True} if creating or ranks else {}))
    starts = {
        pool: pending.sheet(hero).amount(rule.start) for pool, rule in rules.book.pools.items()
    }
    starts |= {} if opening is None else {rules.main_pool: opening}
    for pool, amount in starts.items():
        if amount:
            pending.add("start", hero=hero.id, pool=pool, bucket=Bucket.STARTING, amount=amount)
    if start.inherit and opening:
        giver = pending.hero(start.inherit).id
        pending.add(
            "bequest",
            {"to": hero.id},
            hero=giver,
            pool=rules.main_pool,
            bucket=Bucket.SPENT,
            amount=-opening,
        )
    having = listing(
        priced(rules, amount, pool)
        for pool, amount in pending.sheet(hero).pools().items()
        if amount
    )
    pending.lines.append(
        f"{hero.name} {'is in creation' if hero.creating else 'joins'}{having and f', with {having}'}."
    )
    pending.data["hero"] = hero.name
    return hero


def enrol(
    pending: PendingAction, name: str, player: str = "", more: Mapping[str, Any] | None = None
) -> Hero:
    """A hero with the starting kit and no points."""
    facts = {"name": _free_name(pending, name)} | (
        {"player": clean_name(player, "player's name")} if player.strip() else {}
    )
    hero = pending.heroes[pending.add("hero", {**facts, **(more or {})}, hero=pending.next_id).id]
    give_kit(pending, hero, pending.rules.kit())
    return hero


def give_kit(pending: PendingAction, hero: Hero, kit: Sequence[tuple[Item, int]]) -> None:
    if kit:
        items = [
            {"item": item.id, "kind": item.kind, "name": item.name, "level": level}
            for item, level in kit
        ]
        for facts, (item, _) in zip(items, kit, strict=True):
            facts |= {"effects": dict(item.effects)} if item.effects else {}
        pending.add_holding("kit", {"items": items}, hero)


def _opening_points(pending: PendingAction, start: Start) -> int | None:
    if start.inherit:
        giver = pending.hero(start.inherit)
        if not giver.retired:
            raise Refusal(
                "not-retired",
                f"{giver.name} is still in play, so no one inherits. Retire them first.",
            )
        if (left := pending.snapshot.totals(giver).balance) <= 0:
            pending.notices.append(f"{giver.name} left nothing to inherit.")
        return max(0, left)
    if match_key(start.match) == "lowest" and not any(
        match_key(hero.name) == "lowest" for hero in pending.heroes.values()
    ):
        pending.snapshot.read_all_sums()
        earned = [
            pending.snapshot.totals(hero).earned
            for hero in pending.heroes.values()
            if hero.status == "active"
        ]
        if not earned:
            raise Refusal(
                "no-heroes",
                "No hero is in play to match. Give a number of starting points instead.",
            )
        return max(0, min(earned))
    if start.match:
        return max(0, pending.snapshot.totals(pending.hero(start.match)).earned)
    return amounts.positive(start.points, "Starting points") if start.points else start.points


def _free_name(pending: PendingAction, name: str, own: int = 0) -> str:
    name = clean_name(name, "hero's name")
    key = match_key(name)
    for other in pending.heroes.values():
        if match_key(other.name) == key and other.id != own:
            remedy = (
                "Return them to play, or choose another name."
                if other.retired
                else "Choose another name."
            )
            raise Refusal("name-taken", f"There is already a hero called {other.name}. {remedy}")
    return name


def _rank_facts(rules: Ruleset, text: str, pooled: bool) -> dict[str, Any]:
    ranks = read_ranks(rules, text, pooled)
    return {"ranks": ranks, "pooled": pooled, "fields": fields_from_ranks(rules, ranks)}


def read_fields(
    rules: Ruleset, fields: Mapping[str, str], campaign: bool = False
) -> dict[str, str]:
    read = {}
    for name, text in fields.items():
        key = rules.find_field(name, campaign)
        choices, value = (
            rules.book.fields[key].choices,
            clean_note(text, rules.field_name(key).lower()),
        )
        read[key] = (
            pick(value, choices, lambda choice: [choice], key) if choices and value else value
        )
    return read


def edit_hero(
    pending: PendingAction,
    name: str,
    *,
    new_name: str | None = None,
    player: str | None = None,
    fields: Mapping[str, str] | None = None,
    ranks: str = "",
    pooled: bool = False,
) -> None:
    pending.begin("hero-edit")
    hero = pending.hero(name)
    before = pending.sheet(hero).copy()
    if not revise(
        pending, hero, new_name=new_name, player=player, fields=fields, ranks=ranks, pooled=pooled
    ):
        raise Refusal(
            "no-change",
            f"That changes nothing about {hero.name}. Give a new name, player or field.",
        )
    after = pending.sheet(hero)
    if ranks:
        check_built(before, after)
    pending.notices += [
        f"{limits.flag(after, breach)}." for breach in limits.new_breaches(before, after)
    ]
    pending.lines.append(
        f"{hero.name} is now {after.hero.name}."
        if after.hero.name != hero.name
        else f"{hero.name} is updated."
    )


def revise(
    pending: PendingAction,
    hero: Hero,
    *,
    new_name: str | None = None,
    player: str | None = None,
    fields: Mapping[str, str] | None = None,
    ranks: str = "",
    pooled: bool = False,
) -> bool:
    """Writes whatever differs from the hero as they are, and says whether anything did."""
    if ranks and not hero.creating:
        raise Refusal("in-play", f"{hero.name} is in play, and ranks are set in creation.")
    facts = _rank_facts(pending.rules, ranks, pooled) if ranks else {}
    if (facts.get("ranks"), pooled) == (hero.ranks, hero.pooled):
        facts = {}
    ranked = (
        fields_from_ranks(pending.rules, facts.get("ranks", hero.ranks)) if not hero.spans else {}
    )
    typed = {
        key: text
        for key, text in read_fields(pending.rules, fields or {}).items()
        if text != hero.fields.get(key, "")
    }
    for key in typed.keys() & ranked.keys():
        if typed[key] != ranked[key]:
            raise Refusal(
                "from-rank",
                f"{pending.rules.field_name(key)} comes from its rank. Change the ranks instead.",
            )
    if typed:
        facts["fields"] = facts.get("fields", {}) | typed
    if new_name is not None and (new_name := _free_name(pending, new_name, hero.id)) != hero.name:
        facts["name"] = new_name
    if (
        player is not None
        and (player := player.strip() and clean_name(player, "player's name")) != hero.player
    ):
        facts["player"] = player
    if facts:
        pending.next_row()
        pending.add("hero-edit", facts, hero=hero.id)
    return bool(facts)


def check_built(before: Sheet, after: Sheet) -> None:
    """New ranks may not take away what has been bought with the old ones."""
    check_budgets(after)
    for breach in limits.new_breaches(before, after):
        raise Refusal(
            breach.code,
            f"That would leave {after.hero.name} with {limits.flag(after, breach)}. Give it up first.",
        )


def check_budgets(sheet: Sheet) -> None:
    if over := [
        priced(sheet.rules, -left, pool) for pool, left in sheet.pools().items() if left < 0
    ]:
        raise Refusal(
            "too-little",
            f"{sheet.hero.name} would be over budget by {listing(over)}. Give something up first.",
        )


def finish_hero(pending: PendingAction, name: str) -> None:
    pending.begin("finish")
    hero = pending.hero(name)
    if not hero.creating:
        raise Refusal("in-play", f"{hero.name} is not in creation, so there is nothing to finish.")
    sheet, pools = pending.sheet(hero), pending.rules.book.pools
    check_budgets(sheet)
    if lost := [
        priced(pending.rules, left, pool)
        for pool, left in sheet.pools().items()
        if left and pools[pool].creation
    ]:
        if pending.rules.book.creation.spend_all:
            raise Refusal(
                "unspent", f"{hero.name} cannot finish with {listing(lost)} left. Spend them first."
            )
        pending.notices.append(f"Unspent, and lost: {listing(lost)}.")
    pending.notices += [f"{flag}." for flag in limits.flags(sheet)]
    pending.next_row()
    pending.add("finish", hero=hero.id)
    pending.lines.append(f"{hero.name} is finished, and in play.")


def retire_hero(pending: PendingAction, name: str, dead: bool = False) -> None:
    pending.begin("retire")
    hero = pending.hero(name)
    if hero.retired:
        raise Refusal("retired", f"{hero.name} is already {hero.status}.")
    pending.next_row()
    pending.add("retire", {"dead": True} if dead else None, hero=hero.id)
    left = priced(pending.rules, pending.snapshot.totals(hero).balance)
    pending.lines.append(
        f"{hero.name} {'dies' if dead else 'retires'} with {left} unspent, which a successor can inherit."
    )


def return_hero(pending: PendingAction, name: str) -> None:
    pending.begin("return")
    hero = pending.hero(name)
    if not hero.retired:
        raise Refusal("in-play", f"{hero.name} has not retired, so cannot return.")
    pending.next_row()
    pending.add("return", hero=hero.id)
    pending.lines.append(f"{hero.name} returns.")


def check_present(hero: Hero, doing: str) -> None:
    if hero.retired:
        raise Refusal(
            "retired",
            f"{hero.name} cannot {doing}: they are {hero.status}. Return them to play first.",
        )
