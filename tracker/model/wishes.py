"""What players hope for: their goals, and their requests to the GM."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.model import payloads
from tracker.model.entries import Entry
from tracker.model.holdings import Item, item_from
from tracker.model.kinds import Verdict


class Target(NamedTuple):
    item: Item
    level: int


Want = tuple[Target, ...]
"""A state to reach: an item first, then what goes with it."""


def stored_want(want: Want) -> list[payloads.Target]:
    return [payloads.Target(**target.item.stored_fields, level=target.level) for target in want]


def want_from(targets: Iterable[payloads.Target]) -> Want:
    return tuple(Target(item_from(target), target.level) for target in targets)


class Goal(NamedTuple):
    id: int
    want: Want
    price: int | None = None
    pay: str = ""


def fold_goals(entries: Iterable[Entry]) -> list[Goal]:
    goals: dict[int, Goal] = {}
    for entry in entries:
        match entry.facts:
            case payloads.Goal() as new:
                want = want_from(new.targets)
                goals[entry.id] = Goal(entry.id, want, price=new.price, pay=new.pay)
            case payloads.GoalDrop(goal=dropped):
                goals.pop(dropped, None)
            case payloads.GoalOrder(goals=order):
                goals = {key: goals[key] for key in order if key in goals} | goals
    return list(goals.values())


class Request(NamedTuple):
    id: int
    action: int
    number: int
    hero: int
    wants: tuple[Want, ...]
    costs: Mapping[str, int]
    """What it came to when it was asked for."""
    price: int | None
    pay: str
    by: str
    note: str
    verdict: Verdict = Verdict.WAITING
    answered_by: str = ""
    answer: str = ""
    """The GM's own note."""
    reply: str = ""


def fold_requests(entries: Iterable[Entry]) -> dict[int, Request]:
    requests: dict[int, Request] = {}
    for entry in entries:
        match entry.facts:
            case payloads.Request() as asked:
                requests[entry.id] = _request(entry, asked)
            case payloads.Answer() as answer if answer.request in requests:
                requests[answer.request] = requests[answer.request]._replace(
                    verdict=answer.verdict,
                    answered_by=answer.by,
                    answer=entry.note,
                    reply=answer.reply,
                )
    return requests


def _request(entry: Entry, asked: payloads.Request) -> Request:
    return Request(
        id=entry.id,
        action=entry.action,
        number=asked.number,
        hero=entry.hero,
        wants=tuple(want_from(targets) for targets in asked.wants),
        costs=asked.costs,
        price=asked.price,
        pay=asked.pay,
        by=asked.by,
        note=entry.note,
    )
