"""What players hope for: their goals, and their requests to the GM."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tracker.model.entries import Entry, Facts
from tracker.model.holdings import Item, item_from


class Target(NamedTuple):
    item: Item
    level: int


Want = tuple[Target, ...]
"""A state to reach: an item first, then what goes with it."""


def want_facts(want: Want) -> list[dict[str, Any]]:
    return [target.item.facts | {"level": target.level} for target in want]


def terms_facts(price: int | None, pay: str) -> dict[str, Any]:
    return ({} if price is None else {"price": price}) | ({"pay": pay} if pay else {})


def want_from(targets: Iterable[Facts]) -> Want:
    return tuple(Target(item_from(facts), facts["level"]) for facts in targets)


class Goal(NamedTuple):
    id: int
    want: Want
    price: int | None = None
    pay: str = ""


def fold_goals(entries: Iterable[Entry]) -> list[Goal]:
    goals: dict[int, Goal] = {}
    for entry in entries:
        facts = entry.facts
        if entry.kind == "goal":
            goals[entry.id] = Goal(
                entry.id, want_from(facts["targets"]), facts.get("price"), facts.get("pay", "")
            )
        elif entry.kind == "goal-drop":
            goals.pop(facts["goal"], None)
        else:
            goals = {goal: goals[goal] for goal in facts["goals"] if goal in goals} | goals
    return list(goals.values())


class Request(NamedTuple):
    id: int
    number: int
    hero: int
    wants: tuple[Want, ...]
    costs: Mapping[str, int]
    """What it came to when it was asked for."""
    price: int | None
    pay: str
    by: str
    note: str
    private: bool
    verdict: str = "waiting"
    """waiting, approved, denied or withdrawn"""
    answered_by: str = ""
    answer: str = ""


def fold_requests(entries: Iterable[Entry]) -> dict[int, Request]:
    requests: dict[int, Request] = {}
    for entry in entries:
        facts = entry.facts
        if entry.kind == "request":
            wants = tuple(want_from(targets) for targets in facts["wants"])
            terms = (facts["costs"], facts.get("price"), facts.get("pay", ""))
            asker = (facts["by"], entry.note, bool(entry.private))
            requests[entry.id] = Request(
                entry.id, facts["number"], entry.hero, wants, *terms, *asker
            )
        elif request := requests.get(facts["request"]):
            requests[request.id] = request._replace(
                verdict=facts["verdict"], answered_by=facts["by"], answer=entry.note
            )
    return requests
