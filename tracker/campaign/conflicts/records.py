"""Conflicts among entries that name one another: amendments, heroes, arcs, requests and rules."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

from tracker.campaign.conflicts.hypothetical import Conflict, HypotheticalSnapshot
from tracker.campaign.snapshot import of_kind
from tracker.model import payloads
from tracker.model.entries import Entry
from tracker.model.kinds import ARC_KINDS, STEP_KINDS, THREAD_KINDS, EntryKind
from tracker.model.text import match_key

K = TypeVar("K")

_POINT_COLUMNS = frozenset(("amount", "hero", "arc", "session"))


def amendments(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for entry in then.flipping(EntryKind.AMEND):
        target = entry.amends or 0
        others = then.staying(then.ledger.amendments(target, target))
        later = [other for other in others if other.action > entry.action and _clash(entry, other)]
        if later:
            yield Conflict("it was amended again later", later)
        elif entry.id in then.back and not _still_applies(then, entry):
            yield Conflict("what it amends has since been undone or changed")


def _moves_points(amendment: Entry) -> bool:
    return not _POINT_COLUMNS.isdisjoint(amendment.read(payloads.Amendment).now.given())


def _clash(one: Entry, other: Entry) -> bool:
    """Wording is simply the latest that stands, but each change of points builds on the last."""
    return _moves_points(one) and _moves_points(other)


def _still_applies(then: HypotheticalSnapshot, amendment: Entry) -> bool:
    target = amendment.amends or 0
    if target in then.back or not _moves_points(amendment):
        return True
    current = then.now.settled(list(then.ledger.standing_between(target, target)))
    if not current:
        return False
    for other in of_kind(then.back.values(), EntryKind.AMEND):
        if other.amends == target and other.action < amendment.action:
            return True
    was = amendment.read(payloads.Amendment).was
    now = amendment.read(payloads.Amendment).now
    if any(getattr(current[0], key) != value for key, value in was.given().items()):
        return False
    # Its entries move the amount of that day, from the hero and the filing of that day.
    before = current[0]
    after = before._replace(**now.given())
    return (amendment.hero, amendment.filing, amendment.amount) in (
        (before.hero, before.filing, -before.amount),
        (after.hero, after.filing, after.amount),
        (before.hero, before.filing, after.amount - before.amount),
    )


def users(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    """What stays, and rests on something that goes."""
    for kind, why in (
        (EntryKind.HERO, "the hero has a history"),
        (EntryKind.ARC, "the arc has entries"),
        (EntryKind.SESSION, "the game session has entries"),
    ):
        ids = [entry.id for entry in then.going(kind)]
        if ids and (found := then.staying(then.ledger.standing_with(kind.value, ids, min(ids)))):
            yield Conflict(why, found)
    if arcs := {entry.id for entry in then.going(EntryKind.ARC, EntryKind.ARC_PLAN)}:
        if found := [entry for entry in then.standing(ARC_KINDS) if _arc_named(entry) in arcs]:
            yield Conflict("the arc has been changed or started", found)
    if threads := {entry.id for entry in then.going(EntryKind.THREAD)}:
        entries = then.standing(THREAD_KINDS)
        if found := [entry for entry in entries if _thread_named(entry) in threads]:
            yield Conflict("the thread has notes or changes", found)
    for request in then.going(EntryKind.REQUEST):
        if found := _answers(then, request.id):
            yield Conflict("the request has been answered", found)
    yield from _item_users(then)


def _arc_named(entry: Entry) -> int:
    match entry.facts:
        case payloads.OfArc(arc=arc) | payloads.NewArc(plan=arc):
            return arc
    return 0


def _thread_named(entry: Entry) -> int:
    facts = entry.facts
    return facts.thread if isinstance(facts, payloads.OfThread) else 0


def _answers(then: HypotheticalSnapshot, request: int) -> list[Entry]:
    answers = then.standing((EntryKind.ANSWER,))
    return [entry for entry in answers if entry.read(payloads.Answer).request == request]


def _item_users(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    leaving = (entry.read(payloads.CatalogueItem) for entry in then.going(EntryKind.ITEM))
    unlisted = {item.item for item in leaving if item.is_new}
    if not unlisted:
        return
    found = []
    for entry in then.standing((*STEP_KINDS, EntryKind.ITEM)):
        item = entry.read(payloads.NamedItem).item
        if item in unlisted or item.partition("/")[0] in unlisted:
            found.append(entry)
    if found:
        yield Conflict("what it added to the catalogue is in use", found)


def foundations(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    """What comes back, and has lost what it rests on."""
    if not then.back:
        return
    arcs = {entry.id for entry in then.standing((EntryKind.ARC, EntryKind.ARC_PLAN))}
    for entry in then.back.values():
        for what, key, standing in (
            ("hero", entry.hero, then.heroes),
            ("arc", entry.arc, then.arcs),
            ("game session", entry.session, then.sessions),
            ("arc", _arc_named(entry), arcs),
            ("thread", _thread_named(entry), then.threads),
        ):
            if key and key not in standing:
                yield Conflict(f"its {what} has been undone, and must be brought back first")
        if entry.kind == EntryKind.ANSWER:
            request = entry.read(payloads.Answer).request
            others = [other for other in _answers(then, request) if other.id != entry.id]
            if others or request not in then.requests:
                yield Conflict("the request has since been undone or answered", others)
        if entry.amount and entry.pool not in then.rules.book.pools:
            yield Conflict(f"the rules no longer have {entry.pool}")


def rules(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for entry in then.flipping(EntryKind.RULES):
        later = [
            other
            for other in then.standing((EntryKind.RULES,))
            if other.id > entry.id and other.id not in then.back
        ]
        dropped = then.now.rules.book.pools.keys() - then.rules.book.pools.keys()
        if later:
            yield Conflict("the rules were changed again later", later)
        elif found := then.staying(then.ledger.standing_with("pool", dropped, 1)):
            pool = then.now.rules.pool_name(found[0].pool)
            yield Conflict(f"{pool} would be dropped, and is in use", found)


def story(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    """Two things of one name, and arcs that would overlap."""
    if then.flipping(EntryKind.HERO, EntryKind.HERO_EDIT):
        names = {key: hero.name for key, hero in then.heroes.items()}
        entries = then.standing((EntryKind.HERO, EntryKind.HERO_EDIT))
        namers = {entry.hero: entry for entry in entries if entry.read(payloads.HeroEdit).name}
        yield from _twins(then, "heroes called", names, namers)
    if then.flipping(*ARC_KINDS):
        yield from _arcs(then)
    if then.flipping(EntryKind.SESSION):
        numbers = {key: str(session.number) for key, session in then.sessions.items()}
        added = {entry.id: entry for entry in then.standing((EntryKind.SESSION,))}
        yield from _twins(then, "game sessions numbered", numbers, added)
    if then.flipping(*THREAD_KINDS):
        titles = {key: thread.title for key, thread in then.threads.items()}
        namers = _titlings(then.standing(THREAD_KINDS), _thread_named)
        yield from _twins(then, "threads called", titles, namers)
    if then.flipping(EntryKind.ITEM):
        tops = {key: item.name for key, item in then.rules.items.items() if not item.parent}
        listed = {entry.read(payloads.NamedItem).item: entry for entry in then.item_entries}
        yield from _twins(then, "items called", tops, listed)


def _titlings(entries: list[Entry], named: Callable[[Entry], int]) -> dict[int, Entry]:
    """For each arc or thread, the entry that gave it its title."""
    titled = [entry for entry in entries if getattr(entry.facts, "title", None)]
    return {entry.id: entry for entry in titled} | {named(entry): entry for entry in titled}


def _arcs(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    entries = then.standing(ARC_KINDS)
    starts = {entry.id: entry for entry in of_kind(entries, EntryKind.ARC)}
    titles = {arc.id: arc.title for arc in then.all_arcs}
    yield from _twins(then, "arcs called", titles, _titlings(entries, _arc_named))
    as_played = sorted(arc for arc in then.arcs.values() if not arc.added_late)
    for arc, following in pairwise(as_played):
        if arc.end > following.id:
            why = f"{arc.title} would still be open when {following.title} began"
            yield Conflict(why, [starts[following.id]])
    for first, second in pairwise(of_kind(entries, EntryKind.ARC_CLOSE)):
        if first.facts == second.facts:
            standing = first if second.id in then.back else second
            yield Conflict("the arc would be closed twice", [standing])


def _twins(
    then: HypotheticalSnapshot, what: str, names: Mapping[K, str], namers: Mapping[K, Entry]
) -> Iterator[Conflict]:
    """`namers` has the entry that gave each its name. The later naming is the one in the way."""
    seen: dict[str, K] = {}
    for key, name in names.items():
        twin = seen.setdefault(match_key(name), key)
        namings = [namers[each] for each in (twin, key) if each in namers]
        if twin != key and namings:
            standing = sorted(entry for entry in namings if entry.id not in then.back)
            yield Conflict(f"there would be two {what} {name}", standing[-1:])
