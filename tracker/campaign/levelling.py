"""What a change in earnings does to heroes' levels."""

from collections.abc import Iterator

from tracker.campaign.pending import PendingAction
from tracker.model.errors import Field, Refusal, Remedy
from tracker.model.heroes import Hero
from tracker.model.text import listing
from tracker.rules import levels, limits, notation
from tracker.rules.sheet import Sheet


def announce_levels(pending: PendingAction) -> None:
    """Says who went up or down, and what they now have to choose."""
    rule = pending.rules.book.level
    if rule is None:
        return
    pool = pending.rules.level_pool
    alike: dict[tuple[bool, int, str], list[str]] = {}
    for hero in _earners(pending):
        earned = pending.earnings(hero.id).get(pool, 0)
        before = levels.level_at(rule, earned - pending.earned.get((hero.id, pool), 0))
        now = levels.level_at(rule, earned)
        if now != before and not hero.retired:
            choices = waiting_choices(pending.sheet(hero)) if now > before else ""
            alike.setdefault((now > before, now, choices), []).append(hero.name)
    news = [
        _news(names, rose, f"{pending.rules.level_name} {level}", choices)
        for (rose, level, choices), names in alike.items()
    ]
    if news:
        # It matters more than anything else that an award says, after its headline.
        pending.lines.insert(1, " ".join(news))


def _news(names: list[str], rose: bool, level: str, choices: str) -> str:
    one = len(names) == 1
    if not rose:
        return f"{listing(names)} {'falls' if one else 'fall'} to {level}."
    reach = f"{listing(names)} {'reaches' if one else 'reach'} {level}"
    if not choices:
        return f"{reach}."
    return f"{reach}, and {'has' if one else 'each has'} {choices} to choose."


def waiting_choices(sheet: Sheet) -> str:
    """Such as "1 improvement"; or nothing."""
    pools = (key for key, pool in sheet.rules.book.pools.items() if pool.picks)
    left = {pool: sheet.balance(pool) for pool in pools}
    return listing(notation.priced(sheet.rules, n, pool) for pool, n in left.items() if n > 0)


def check_levels_kept(pending: PendingAction, reason: str) -> None:
    """Earnings cannot be taken from under what they allowed, except for a reason."""
    if not pending.rules.reads_points:
        return
    for hero in _earners(pending):
        if hero.id not in pending.snapshot.heroes:
            continue
        before = pending.snapshot.sheet(hero)
        after = pending.sheet(hero)
        known = limits.flags(before)
        for flag in (flag for flag in limits.flags(after) if flag not in known):
            if not reason:
                raise Refusal(
                    "leaves",
                    f"That would leave {hero.name} with {flag}. Undo or refund that first.",
                    Remedy(Field.OVERRIDE, "To let it stand, give a reason with"),
                )
            pending.notices.append(f"{hero.name} keeps {flag}.")


def _earners(pending: PendingAction) -> Iterator[Hero]:
    undone = {entry.reverses for entry in pending.entries}
    for key in dict.fromkeys(hero for hero, _ in pending.earned):
        hero = pending.heroes.get(key)
        if hero and key not in undone:
            yield hero
