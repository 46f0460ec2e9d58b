"""Conflicts on a hero's sheet: steps that would not follow, and limits that would be broken."""

from collections.abc import Iterator

from tracker.campaign.conflicts.hypothetical import Conflict, HypotheticalSnapshot
from tracker.campaign.snapshot import Snapshot
from tracker.model import payloads
from tracker.model.entries import STILL, Entry
from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, Step, steps_of
from tracker.model.kinds import EntryKind
from tracker.rules import limits, notation
from tracker.rules.breach import Breach
from tracker.rules.sheet import Sheet


def steps(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for hero in then.heroes_changed.values():
        known = {entry.id for entry, _ in _misfits(then.now, hero)}
        for entry, why in _misfits(then, hero):
            if entry.id not in known:
                yield Conflict(why, [entry])


def _phases(snapshot: Snapshot, hero: Hero) -> list[Entry]:
    return snapshot.standing((EntryKind.HERO, EntryKind.FINISH), hero.id)


def creation_end(snapshot: Snapshot, hero: Hero) -> int:
    """The id of the entry with which the hero came into play."""
    for entry in _phases(snapshot, hero):
        if entry.kind == EntryKind.FINISH or not entry.read(payloads.NewHero).creating:
            return entry.id
    return STILL


def _misfits(snapshot: Snapshot, hero: Hero) -> Iterator[tuple[Entry, str]]:
    """The hero's steps that do not follow from those before them."""
    for entry in _phases(snapshot, hero)[2:]:
        yield entry, f"{hero.name} would be finished twice"
    held = Holdings()
    finished = creation_end(snapshot, hero)
    for entry in snapshot.holding_entries(hero.id):
        for step in steps_of(entry):
            if why := _misfit(held, step, creating=entry.id < finished, waived=bool(entry.waived)):
                yield entry, f"{hero.name}'s {notation.step_text(snapshot.rules, step)} {why}"
            else:
                held.apply(step)


def _misfit(held: Holdings, step: Step, creating: bool, waived: bool) -> str:
    item = step.item
    if held.level(item.id) != step.before:
        if step.before is None:
            return "would be there twice"
        return "would lose the level that it builds on"
    if item.parent and item.parent not in held.stacks:
        return "would lose what it belongs to"
    if step.after is None and held.under.get(item.id):
        return "would be given up with parts still under it"
    if step.how != EntryKind.KIT and step.creation != creating:
        return "belongs to creation" if step.creation else "belongs to play, after creation"
    if step.how == EntryKind.REFUND and not _was_paid(held, step, waived):
        return "was refunded, and would return a price that was never paid"
    return ""


def _was_paid(held: Holdings, refund: Step, waived: bool) -> bool:
    siblings = held.ids(refund.item.kind, refund.item.parent)
    tops = (held.stacks[key][-1] for key in siblings)
    return any(top.entry == refund.returns and (waived or top.cost == -refund.cost) for top in tops)


def limits_broken(then: HypotheticalSnapshot) -> Iterator[Conflict]:
    for hero in then.heroes_changed.values():
        after = then.sheet(hero)
        new = [breach for breach in _breaches_since(then.now, after) if not breach.whole_hero]
        if not new:
            continue
        # What was outside the rules before the action, by a waiver or a rule change, may be again.
        for breach in _breaches_since(then.earlier, after):
            if breach in new:
                stack = after.held.stacks.get(breach.latest or breach.item)
                last = then.ledger.fetch([stack[-1].entry]) if stack else []
                why = f"it would leave {hero.name} {limits.left_with(after, breach)}"
                yield Conflict(why, [entry for entry in last if entry.kind != EntryKind.KIT])


def _breaches_since(snapshot: Snapshot, after: Sheet) -> list[Breach]:
    if hero := snapshot.heroes.get(after.hero.id):
        return limits.new_breaches(snapshot.sheet(hero).under_rules(after.rules), after)
    return limits.new_breaches(Sheet(after.hero, after.rules), after)
