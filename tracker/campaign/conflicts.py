"""What would go wrong if some entries were reversed, or brought back."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Entry
from tracker.model.holdings import Holdings, Step, steps_of
from tracker.model.kinds import HERO_KINDS, STEP_KINDS, Bucket
from tracker.model.story import Hero
from tracker.model.text import match_key
from tracker.rules import limits, notation
from tracker.rules.sheet import Sheet


class Conflict(NamedTuple):
    why: str
    blockers: Sequence[Entry] = ()
    """What would have to go too. With none, no cascade can help."""
    debt: bool = False
    """Whether an override would let it stand as a debt."""
    owed_before: bool = False
    """A debt that is no deeper than it was before the action, and so is not new."""


class HypotheticalSnapshot(Snapshot):
    """The books as they would be with some entries gone and others back."""

    def __init__(
        self, snapshot: Snapshot, gone: dict[int, Entry], back: dict[int, Entry], undone: int
    ) -> None:
        super().__init__(snapshot.ledger)
        self.now, self.gone, self.back = snapshot, gone, back
        self._undone = undone

    @cached_property
    def earlier(self) -> Snapshot:
        """As it was just before the action that is being undone."""
        return self.now.at(action=self._undone - 1)

    @cached_property
    def changes(self) -> dict[int, dict[str, int]]:
        """For each hero touched, how each pool moves."""
        changes: dict[int, dict[str, int]] = {}
        for sign, entries in ((-1, self.gone), (1, self.back)):
            for entry in entries.values():
                pools = changes.setdefault(entry.hero, {})
                pools[entry.pool] = pools.get(entry.pool, 0) + sign * entry.amount
        return changes

    def standing(self, of_kinds: Collection[str], hero: int | None = None) -> list[Entry]:
        back = [e for e in self.back.values() if e.kind in of_kinds and hero in (None, e.hero)]
        return sorted(self.staying(self.now.standing(of_kinds, hero)) + back)

    def staying(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.id not in self.gone]

    def balances(self, hero: int) -> dict[str, int]:
        now, changes = self.now.balances(hero), self.changes.get(hero, {})
        return {
            pool: now.get(pool, 0) + changes.get(pool, 0) for pool in now.keys() | changes.keys()
        }


def conflicts(then: HypotheticalSnapshot, allow_debt: bool) -> list[Conflict]:
    """Those of the first sort that has any, since each sort takes the ones before it as settled."""
    for sort in (_amendments, _references, _rules, _story, _steps, _limits):
        if found := list(sort(then)):
            return found
    return [
        conflict
        for conflict in debts(then)
        if not (conflict.debt and (allow_debt or conflict.owed_before))
    ]


def _of_kind(entries: dict[int, Entry], *kinds: str) -> list[Entry]:
    return [entry for entry in entries.values() if entry.kind in kinds]


def _amendments(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for entry in _of_kind(then.gone, "amend") + _of_kind(then.back, "amend"):
        target = entry.amends or 0
        others = then.staying(then.ledger.amendments(target, target))
        if later := [other for other in others if other.action > entry.action]:
            yield Conflict("it was amended again later", later)
        elif entry.id in then.back and target not in then.back:
            original = list(then.ledger.standing_between(target, target))
            earlier = [
                e
                for e in _of_kind(then.back, "amend")
                if e.amends == target and e.action < entry.action
            ]
            current = then.now.settled(original)
            if not current or (
                not earlier
                and any(getattr(current[0], k) != v for k, v in entry.facts["was"].items())
            ):
                yield Conflict("what it amends has since been undone or changed")


def _references(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for kind, why in (
        ("hero", "the hero has a history"),
        ("arc", "the arc has entries"),
        ("session", "the game session has entries"),
    ):
        if ids := [entry.id for entry in _of_kind(then.gone, kind)]:
            if users := then.staying(then.ledger.standing_with(kind, ids, min(ids))):
                yield Conflict(why, users)
    if ids := [entry.id for entry in _of_kind(then.gone, "arc")]:
        if renames := [
            entry for entry in then.standing(("arc-edit",)) if entry.facts["arc"] in ids
        ]:
            yield Conflict("the arc was renamed", renames)
    if ids := [entry.id for entry in _of_kind(then.gone, "request")]:
        if answers := [
            entry for entry in then.standing(("answer",)) if entry.facts["request"] in ids
        ]:
            yield Conflict("the request has been answered", answers)
    if unlisted := {
        entry.facts["item"] for entry in _of_kind(then.gone, "item") if "was" not in entry.facts
    }:
        named = then.standing((*STEP_KINDS, "item"))
        if users := [
            entry
            for entry in named
            if unlisted & {entry.facts["item"], entry.facts["item"].partition("/")[0]}
        ]:
            yield Conflict("what it added to the catalogue is in use", users)
    for entry in then.back.values():
        needs = (
            ("hero", entry.hero, then.heroes),
            ("arc", entry.arc, then.arcs),
            ("game session", entry.session, then.sessions),
        )
        for what, key, standing in needs:
            if key and key not in standing:
                yield Conflict(f"its {what} has been undone, and must be brought back first")
        if entry.kind == "answer":
            answers = [
                other
                for other in then.standing(("answer",))
                if other.facts["request"] == entry.facts["request"]
            ]
            if entry.facts["request"] not in then.requests or len(answers) > 1:
                yield Conflict(
                    "the request has since been undone or answered",
                    [e for e in answers if e.id != entry.id],
                )
        if entry.amount and entry.pool not in then.rules.book.pools:
            yield Conflict(f"the rules no longer have {entry.pool}")


def _rules(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for entry in _of_kind(then.gone, "rules") + _of_kind(then.back, "rules"):
        if later := [
            other
            for other in then.standing(("rules",))
            if other.id > entry.id and other.id not in then.back
        ]:
            yield Conflict("the rules were changed again later", later)
        elif dropped := then.now.rules.book.pools.keys() - then.rules.book.pools.keys():
            if users := then.staying(then.ledger.standing_with("pool", dropped, 1)):
                yield Conflict(
                    f"{then.now.rules.pool_name(users[0].pool)} would be dropped, and is in use",
                    users,
                )


def _story(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    touched = {entry.kind for entry in (*then.gone.values(), *then.back.values())}
    if touched & {"hero", "hero-edit"}:
        named = then.standing(("hero", "hero-edit"))
        yield from _twins(
            then,
            "heroes called",
            then.heroes,
            lambda key: then.heroes[key].name,
            {entry.hero: entry for entry in named if "name" in entry.facts},
        )
    if touched & {"arc", "arc-edit", "arc-close"}:
        entries = then.standing(("arc", "arc-edit", "arc-close"))
        starts = {entry.id: entry for entry in entries if entry.kind == "arc"}
        titled = {
            entry.facts.get("arc", entry.id): entry
            for entry in entries
            if entry.kind != "arc-close"
        }
        yield from _twins(then, "arcs called", then.arcs, lambda key: then.arcs[key].title, titled)
        for arc, following in pairwise(then.arcs.values()):
            if arc.end > following.id:
                yield Conflict(
                    f"{arc.title} would still be open when {following.title} began",
                    [starts[following.id]],
                )
        closings = [entry for entry in entries if entry.kind == "arc-close"]
        for first, second in pairwise(closings):
            if first.facts["arc"] == second.facts["arc"]:
                yield Conflict(
                    "the arc would be closed twice", [first if second.id in then.back else second]
                )
    if "session" in touched:
        added = {entry.id: entry for entry in then.standing(("session",))}
        yield from _twins(
            then,
            "game sessions numbered",
            then.sessions,
            lambda key: str(then.sessions[key].number),
            added,
        )
    if "item" in touched:
        listed = {entry.facts["item"]: entry for entry in then.standing(("item",))}
        tops = [key for key, item in then.rules.items.items() if not item.parent]
        yield from _twins(
            then, "items called", tops, lambda key: then.rules.items[key].name, listed
        )


def _twins(
    then: HypotheticalSnapshot,
    what: str,
    keys: Iterable[Any],
    name: Callable[[Any], str],
    namers: dict[Any, Entry],
) -> Iterator[Conflict]:
    """`namers` has the entry that gave each its name. Of two that would share one, the later naming is in the way."""
    seen: dict[str, Any] = {}
    for key in keys:
        if (twin := seen.setdefault(match_key(name(key)), key)) != key:
            namings = sorted(
                namers[k] for k in (twin, key) if k in namers and namers[k].id not in then.back
            )
            if twin in namers or key in namers:
                yield Conflict(f"there would be two {what} {name(key)}", namings[-1:])


def _heroes_touched(then: HypotheticalSnapshot, *kinds: str) -> list[Hero]:
    touched = {entry.hero for entry in _of_kind(then.gone, *kinds) + _of_kind(then.back, *kinds)}
    return [hero for key, hero in then.heroes.items() if key in touched]


_SHEET_KINDS = (*STEP_KINDS, "kit", "amend", *HERO_KINDS)


def _steps(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for hero in _heroes_touched(then, *_SHEET_KINDS):
        known = {entry.id for entry, _ in _misfits(then.now, hero)}
        for entry, why in _misfits(then, hero):
            if entry.id not in known:
                yield Conflict(why, [entry])


def _misfits(snapshot: Snapshot, hero: Hero) -> Iterator[tuple[Entry, str]]:
    """The hero's steps that do not follow from those before them."""
    held, phases = Holdings(), snapshot.standing(("hero", "finish"), hero.id)
    finished = next((entry.id for entry in phases if not entry.facts.get("creating")), None)
    yield from ((entry, f"{hero.name} would be finished twice") for entry in phases[2:])
    for entry in snapshot.holding_entries(hero.id):
        for step in steps_of(entry):
            if why := _misfit(
                held, step, finished is None or entry.id < finished, bool(entry.waived)
            ):
                yield entry, f"{hero.name}'s {notation.step_text(snapshot.rules, step)} {why}"
            else:
                held.apply(step)


def _misfit(held: Holdings, step: Step, creating: bool, waived: bool) -> str:
    item, level = step.item, held.level(step.item.id)
    if level != step.before:
        return (
            "would be there twice"
            if step.before is None
            else "would lose the level that it builds on"
        )
    if item.parent and item.parent not in held.stacks:
        return "would lose what it belongs to"
    if step.after is None and held.under.get(item.id):
        return "would be given up with parts still under it"
    if step.how != "kit" and step.creation != creating:
        return "belongs to creation" if step.creation else "belongs to play, after creation"
    if step.how == "refund":
        tops = [held.stacks[key][-1] for key in held.under.get(item.parent) or (item.id,)]
        if not any(
            top.entry == step.returns and (waived or top.cost == -step.cost) for top in tops
        ):
            return "was refunded, and would return a price that was never paid"
    return ""


def _limits(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for hero in _heroes_touched(then, *_SHEET_KINDS):
        after = then.sheet(hero)
        breaches = [breach for breach in _breaches_since(then.now, after) if not breach.whole_hero]
        # What was outside the rules before the action, by a waiver or a later change of rules, may be so again.
        for breach in breaches and [
            breach for breach in _breaches_since(then.earlier, after) if breach in breaches
        ]:
            last = then.ledger.fetch([after.held.stacks[breach.item][-1].entry])
            why = f"it would leave {hero.name} with {limits.flag(after, breach)}"
            yield Conflict(why, [entry for entry in last if entry.kind != "kit"])


def _breaches_since(snapshot: Snapshot, after: Sheet) -> list[limits.Breach]:
    hero = snapshot.heroes.get(after.hero.id)
    return limits.new_breaches(
        snapshot.sheet(hero).under_rules(after.rules) if hero else Sheet(after.hero, after.rules),
        after,
    )


def debts(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    sheets = {hero.id for hero in _heroes_touched(then, *_SHEET_KINDS)}
    if len(then.changes) > 2:
        then.now.read_all_sums()
    for hero in (then.heroes[key] for key in then.changes if key in then.heroes):
        before, after = then.now.balances(hero.id), then.balances(hero.id)
        if hero.id in sheets or any(
            rule.allowance and key in then.changes[hero.id]
            for key, rule in then.rules.book.pools.items()
        ):
            after = then.sheet(hero).pools()
            before = (
                then.now.sheet(then.now.heroes[hero.id]).pools()
                if hero.id in then.now.heroes
                else {}
            )
        for pool, left in after.items():
            if left < min(0, before.get(pool, 0)):
                why = f"{hero.name} would have {amounts.shown(left)} {then.rules.pool_name(pool)}"
                back = [
                    entry
                    for entry in then.back.values()
                    if (entry.hero, entry.pool) == (hero.id, pool)
                ]
                overspends = any(
                    entry.bucket == Bucket.SPENT and entry.amount < 0 for entry in back
                )
                earned = pool in then.rules.book.pools and not then.rules.book.pools[pool].allowance
                owed = before.get(pool, 0) < 0 and left >= then.earlier.balances(hero.id).get(
                    pool, 0
                )
                blockers = [] if overspends else _newest_spend(then, hero, pool)
                yield Conflict(why, blockers, earned and not overspends, owed)


def _newest_spend(then: HypotheticalSnapshot, hero: Hero, pool: str) -> list[Entry]:
    """One at a time: reversing it may free more than its own amount, so the next is looked for afterwards."""
    entries = then.staying(then.now.standing((), hero.id))
    spends = [
        e
        for e in entries
        if e.pool == pool
        and e.amount < 0
        and e.bucket in (Bucket.SPENT, Bucket.CONVERTED)
        and not e.amends
    ]
    return spends[-1:]
