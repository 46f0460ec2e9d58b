"""The party: everyone's points."""

from dataclasses import dataclass, field
from decimal import Decimal

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.heroes import Hero
from tracker.model.kinds import Status
from tracker.model.results import IF_GIVEN, NOT_IN_JSON
from tracker.model.text import listing, sentence
from tracker.rules import notation
from tracker.rules.ruleset import Ruleset
from tracker.views.audience import GM, Audience
from tracker.views.levels import Progress, progress


@dataclass(frozen=True)
class HeroPoints:
    """The figures are of the main pool."""

    name: str
    player: str
    status: Status
    balance: Decimal
    earned: Decimal
    spent: Decimal
    pools: dict[str, Decimal]
    """The balance of every pool that the hero has now."""
    level: int | None = field(metadata=IF_GIVEN)
    to_next_level: Decimal | None = field(metadata=IF_GIVEN)
    progress: Progress | None = field(metadata=NOT_IN_JSON)
    id: int = field(metadata=NOT_IN_JSON)

    @property
    def state(self) -> str:
        """The status in words, or nothing for a hero in play."""
        if self.status == Status.ACTIVE:
            return ""
        return "in creation" if self.status == Status.CREATING else self.status.value

    @property
    def retired(self) -> bool:
        return self.status in (Status.RETIRED, Status.DEAD)


@dataclass(frozen=True)
class PartyView:
    heroes: list[HeroPoints]
    title: str = field(metadata=NOT_IN_JSON)
    game: str = field(metadata=NOT_IN_JSON)
    pool: str = field(metadata=NOT_IN_JSON)
    """The name of the main pool."""
    other_pools: dict[str, str] = field(metadata=NOT_IN_JSON)
    """By key, the name of each other pool in which anyone has anything."""
    when: str = field(metadata=NOT_IN_JSON)
    """The open arc, or the moment in the past."""
    level_name: str = field(metadata=NOT_IN_JSON)
    """Empty in a game without levels."""
    is_spent: bool = field(metadata=NOT_IN_JSON)
    """False where the main pool is a running total."""

    def figures(self, hero: HeroPoints) -> dict[str, Decimal | int | str]:
        """A hero's row of the party's table, by the heading of each column."""
        row: dict[str, Decimal | int | str] = {}
        if hero.level is not None:
            row[self.level_name] = hero.level
        row[sentence(self.pool)] = hero.balance
        if self.is_spent:
            row |= {"Earned": hero.earned, "Spent": hero.spent}
        if hero.level is not None:
            row["To next"] = "" if hero.to_next_level is None else hero.to_next_level
        return row | {sentence(name): hero.pools[key] for key, name in self.other_pools.items()}

    @property
    def lagging(self) -> str:
        """Who has earned least, if anyone has."""
        playing = [hero for hero in self.heroes if hero.status == Status.ACTIVE]
        least = min((hero.earned for hero in playing), default=0)
        most = max((hero.earned for hero in playing), default=0)
        if least == most:
            return ""
        last = listing((hero.name for hero in playing if hero.earned == least), most=3)
        return f"Lagging: {last}, {most - least:,} {self.pool} behind the most earned."


def hero_points(snapshot: Snapshot, hero: Hero) -> HeroPoints:
    totals = snapshot.totals(hero)
    way = progress(snapshot.rules, snapshot.totals(hero, snapshot.rules.level_pool).earned)
    return HeroPoints(
        name=hero.name,
        player=hero.player,
        status=hero.status,
        balance=amounts.points(totals.balance),
        earned=amounts.points(totals.earned),
        spent=amounts.points(totals.spent),
        pools={pool: amounts.points(left) for pool, left in _pools(snapshot, hero).items()},
        level=way.level if way else None,
        to_next_level=way.to_next if way else None,
        progress=way,
        id=hero.id,
    )


def _pools(snapshot: Snapshot, hero: Hero) -> dict[str, int]:
    """Only an allowance needs the sheet, which is slow to read for a large party."""
    pools = snapshot.rules.book.pools
    if hero.creating or _has_allowance_in_play(snapshot.rules):
        return snapshot.sheet(hero).pools()
    balances = snapshot.balances(hero.id)
    return {key: balances.get(key, 0) for key, pool in pools.items() if not pool.creation}


def _has_allowance_in_play(rules: Ruleset) -> bool:
    return any(pool.is_allowance and not pool.creation for pool in rules.book.pools.values())


def small_pools(rules: Ruleset) -> list[str]:
    """Those counted one at a time, such as story chips: every hero starts with none."""
    return [
        key
        for key, pool in rules.book.pools.items()
        if key != rules.main_pool and not pool.is_allowance and pool.start == "0"
    ]


def party_view(snapshot: Snapshot, audience: Audience = GM) -> PartyView:
    if audience.hero is None:
        snapshot.read_all_sums()
        if _has_allowance_in_play(snapshot.rules):
            snapshot.read_all_sheets()
    heroes = [hero_points(snapshot, hero) for hero in audience.heroes(snapshot)]
    return PartyView(
        heroes=heroes,
        other_pools=_other_pools(snapshot.rules, heroes),
        title=snapshot.cover.title,
        game=snapshot.rules.book.name,
        pool=snapshot.rules.pool_name(snapshot.rules.main_pool),
        when=_when(snapshot),
        level_name=sentence(snapshot.rules.level_name) if snapshot.rules.book.level else "",
        is_spent=not snapshot.rules.main_is_total,
    )


def _other_pools(rules: Ruleset, heroes: list[HeroPoints]) -> dict[str, str]:
    return {
        key: rules.pool_name(key)
        for key, pool in rules.book.pools.items()
        if key != rules.main_pool and not pool.creation
        if any(hero.pools[key] for hero in heroes)
    }


def _when(snapshot: Snapshot) -> str:
    if snapshot.past:
        return f"as at {snapshot.past}"
    arc = snapshot.open_arc
    return f"arc {arc.number}: {arc.title}" if arc else ""


def balance_text(snapshot: Snapshot, hero: Hero) -> str:
    """What heads a player's pages: the main pool, after the level where the game has one."""
    rules = snapshot.rules
    balance = notation.priced(rules, snapshot.totals(hero).balance)
    way = progress(rules, snapshot.totals(hero, rules.level_pool).earned)
    return f"{sentence(rules.level_name)} {way.level} · {balance}" if way else balance
