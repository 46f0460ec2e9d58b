"""Heroes coming, changing and going."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.campaign.pending import PendingAction
from tracker.model import amounts, payloads
from tracker.model.errors import Misuse, Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import Item
from tracker.model.kinds import ActionKind, Bucket, EntryKind, Status
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import clean_name, listing, match_key, optional_name
from tracker.rules import limits, picks
from tracker.rules.fields import checked_field
from tracker.rules.notation import priced
from tracker.rules.ranks import fields_from_ranks, read_ranks
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet

LOWEST = "lowest"
"""In place of a hero to match: whoever has earned least."""


class Start(NamedTuple):
    """What a new hero has of the main pool, if not the ruleset's figure. One of these at most."""

    points: int | None = None
    match: str = ""
    inherit: str = ""


@dataclass(frozen=True)
class HeroAdded:
    hero: str
    id: int = field(metadata=NOT_IN_JSON)


def add_hero(
    pending: PendingAction,
    name: str,
    player: str = "",
    *,
    creating: bool = False,
    ranks: str = "",
    pooled: bool = False,
    start: Start | None = None,
) -> HeroAdded:
    pending.begin(ActionKind.HERO)
    start = start or Start()
    opening = _opening_points(pending, start)
    pending.next_row()
    hero = enrol(pending, name, player, creating=creating, ranks=ranks, pooled=pooled)
    _give_starting_points(pending, hero, opening)
    # A running total is never spent, so an heir takes nothing from whoever left it.
    if start.inherit and opening and not pending.rules.main_is_total:
        pending.add(
            EntryKind.BEQUEST,
            payloads.Bequest(to=hero.id),
            hero=pending.hero(start.inherit).id,
            pool=pending.rules.main_pool,
            bucket=Bucket.SPENT,
            amount=-opening,
        )
    arrival = f"{hero.name} is in creation" if hero.creating else f"{hero.name} joins"
    pools = pending.sheet(hero).pools()
    having = listing(priced(pending.rules, left, pool) for pool, left in pools.items() if left)
    pending.lines.append(f"{arrival}, with {having}." if having else f"{arrival}.")
    return HeroAdded(hero=hero.name, id=hero.id)


def enrol(
    pending: PendingAction,
    name: str,
    player: str = "",
    *,
    creating: bool = False,
    ranks: str = "",
    pooled: bool = False,
) -> Hero:
    """A hero with the starting kit and no points."""
    ranked = _ranking(pending.rules, ranks, pooled) if ranks or pooled else payloads.HeroEdit()
    new = payloads.NewHero(
        name=_free_name(pending, name),
        player=optional_name(player, "player's name"),
        ranks=ranked.ranks,
        pooled=ranked.pooled,
        fields=ranked.fields,
        creating=creating or bool(ranks),
    )
    entry = pending.add(EntryKind.HERO, new, hero=pending.next_id)
    hero = pending.heroes[entry.id]
    give_kit(pending, hero, pending.rules.kit)
    return hero


def give_kit(pending: PendingAction, hero: Hero, kit: Sequence[tuple[Item, int]]) -> None:
    items = [
        payloads.KitItem(
            item=item.id, kind=item.kind, name=item.name, level=level, effects=dict(item.effects)
        )
        for item, level in kit
    ]
    if items:
        pending.hold(pending.add(EntryKind.KIT, payloads.Kit(items=items), hero=hero.id))


def _give_starting_points(pending: PendingAction, hero: Hero, opening: int | None) -> None:
    sheet = pending.sheet(hero)
    starts = {pool: sheet.amount(rule.start) for pool, rule in pending.rules.book.pools.items()}
    if opening is not None:
        starts[pending.rules.main_pool] = opening
    for pool, amount in starts.items():
        if amount:
            pending.add(
                EntryKind.START, hero=hero.id, pool=pool, bucket=Bucket.STARTING, amount=amount
            )


def _opening_points(pending: PendingAction, start: Start) -> int | None:
    if [start.points is not None, bool(start.match), bool(start.inherit)].count(True) > 1:
        raise Misuse(
            "Choose one way to start: a number of points, matching a hero, or inheriting from one."
        )
    if start.inherit:
        return _inheritance(pending, pending.hero(start.inherit))
    if start.match:
        return max(0, _earned_by(pending, start.match))
    return amounts.positive(start.points, "Starting points") if start.points else start.points


def _inheritance(pending: PendingAction, giver: Hero) -> int:
    if not giver.retired:
        raise Refusal(
            "not-retired", f"{giver.name} is still in play, so no one inherits. Retire them first."
        )
    left = pending.snapshot.totals(giver).balance
    if left <= 0:
        pending.notices.append(f"{giver.name} left nothing to inherit.")
    return max(0, left)


def _earned_by(pending: PendingAction, name: str) -> int:
    snapshot = pending.snapshot
    party = pending.heroes.values()
    if match_key(name) != LOWEST or any(match_key(hero.name) == LOWEST for hero in party):
        return snapshot.totals(pending.hero(name)).earned
    snapshot.read_all_sums()
    earned = [snapshot.totals(hero).earned for hero in party if hero.status == Status.ACTIVE]
    if not earned:
        raise Refusal(
            "no-heroes", "No hero is in play to match. Give a number of starting points instead."
        )
    return min(earned)


def _free_name(pending: PendingAction, name: str, own: int = 0) -> str:
    name = clean_name(name, "hero's name")
    key = match_key(name)
    for other in pending.heroes.values():
        if match_key(other.name) == key and other.id != own:
            advice = "Return them to play, or choose" if other.retired else "Choose"
            raise Refusal(
                "name-taken",
                f"There is already a hero called {other.name}. {advice} another name.",
            )
    return name


def _ranking(rules: Ruleset, text: str, pooled: bool) -> payloads.HeroEdit:
    ranks = read_ranks(rules, text, pooled)
    return payloads.HeroEdit(ranks=ranks, pooled=pooled, fields=fields_from_ranks(rules, ranks))


def changed_fields(
    rules: Ruleset, typed: Mapping[str, str], held: Mapping[str, str], campaign: bool = False
) -> dict[str, str]:
    """By key, those of the typed fields that differ from what is held."""
    changed = {}
    for name, text in typed.items():
        key = rules.find_field(name, campaign)
        if text == held.get(key, ""):
            continue
        value = checked_field(rules, key, text)
        if value != held.get(key, ""):
            changed[key] = value
    return changed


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
    pending.begin(ActionKind.HERO_EDIT)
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
    for breach in limits.new_breaches(before, after):
        if breach.code == picks.UNEARNED:
            left = limits.left_with(after, breach)
            raise Refusal("leaves", f"That would leave {hero.name} {left}. Refund that first.")
        pending.notices.append(f"{limits.flag(after, breach)}.")
    if after.hero.name == hero.name:
        pending.lines.append(f"{hero.name} is updated.")
    else:
        pending.lines.append(f"{hero.name} is now {after.hero.name}.")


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
    ranked = _new_ranking(pending.rules, hero, ranks, pooled)
    typed = changed_fields(pending.rules, fields or {}, hero.fields)
    if not hero.spans:
        _check_not_from_ranks(pending.rules, ranked.ranks or hero.ranks, typed)
    name = hero.name if new_name is None else _free_name(pending, new_name, hero.id)
    player = hero.player if player is None else optional_name(player, "player's name")
    edit = payloads.HeroEdit(
        ranks=ranked.ranks,
        pooled=ranked.pooled,
        fields=(ranked.fields or {}) | typed if typed else ranked.fields,
        name=None if name == hero.name else name,
        player=None if player == hero.player else player,
    )
    if edit == payloads.HeroEdit():
        return False
    pending.add_row(EntryKind.HERO_EDIT, edit, hero.id)
    return True


def _new_ranking(rules: Ruleset, hero: Hero, ranks: str, pooled: bool) -> payloads.HeroEdit:
    if not ranks:
        return payloads.HeroEdit()
    if not hero.creating:
        raise Refusal("in-play", f"{hero.name} is in play, and ranks are set in creation.")
    ranked = _ranking(rules, ranks, pooled)
    same = ranked.ranks == hero.ranks and pooled == hero.pooled
    return payloads.HeroEdit() if same else ranked


def _check_not_from_ranks(
    rules: Ruleset, ranks: Mapping[str, int], typed: Mapping[str, str]
) -> None:
    for key, text in fields_from_ranks(rules, ranks).items():
        if typed.get(key, text) != text:
            raise Refusal(
                "from-rank",
                f"{rules.field_name(key)} comes from its rank. Change the ranks instead.",
            )


def check_built(before: Sheet, after: Sheet) -> None:
    """New ranks may not take away what has been bought with the old ones."""
    check_budgets(after)
    for breach in limits.new_breaches(before, after):
        left = limits.left_with(after, breach)
        raise Refusal(breach.code, f"That would leave {after.hero.name} {left}. Give it up first.")


def check_budgets(sheet: Sheet) -> None:
    over = [priced(sheet.rules, -left, pool) for pool, left in sheet.pools().items() if left < 0]
    if over:
        raise Refusal(
            "too-little",
            f"{sheet.hero.name} would be over budget by {listing(over)}. Give something up first.",
        )


def finish_hero(pending: PendingAction, name: str) -> None:
    pending.begin(ActionKind.FINISH)
    hero = pending.hero(name)
    if not hero.creating:
        raise Refusal("in-play", f"{hero.name} is not in creation, so there is nothing to finish.")
    sheet = pending.sheet(hero)
    rules = pending.rules
    check_budgets(sheet)
    lost = listing(
        priced(rules, left, pool)
        for pool, left in sheet.pools().items()
        if left and rules.book.pools[pool].creation
    )
    if lost and rules.book.creation.spend_all:
        raise Refusal("unspent", f"{hero.name} cannot finish with {lost} left. Spend them first.")
    if lost:
        pending.notices.append(f"Unspent, and lost: {lost}.")
    pending.notices += [f"{flag}." for flag in limits.flags(sheet)]
    pending.add_row(EntryKind.FINISH, hero=hero.id)
    pending.lines.append(f"{hero.name} is finished, and in play.")


def retire_hero(pending: PendingAction, name: str, dead: bool = False) -> None:
    pending.begin(ActionKind.RETIRE)
    hero = pending.hero(name)
    if hero.retired:
        raise Refusal("retired", f"{hero.name} is already {hero.status}.")
    pending.add_row(EntryKind.RETIRE, payloads.Retirement(dead=dead), hero.id)
    left = priced(pending.rules, pending.snapshot.totals(hero).balance)
    if not pending.rules.main_is_total:
        left += " unspent"
    goes = "dies" if dead else "retires"
    pending.lines.append(f"{hero.name} {goes} with {left}, which a successor can inherit.")


def return_hero(pending: PendingAction, name: str) -> None:
    pending.begin(ActionKind.RETURN)
    hero = pending.hero(name)
    if not hero.retired:
        raise Refusal("in-play", f"{hero.name} has not retired, so cannot return.")
    pending.add_row(EntryKind.RETURN, hero=hero.id)
    pending.lines.append(f"{hero.name} returns.")


def check_present(hero: Hero, doing: str) -> None:
    if hero.retired:
        raise Refusal(
            "retired",
            f"{hero.name} cannot {doing}: they are {hero.status}. Return them to play first.",
        )
