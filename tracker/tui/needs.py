"""What an action needs. Each gives the reason why it cannot be done now, or nothing."""

from collections.abc import Callable

from tracker.model.wishes import Request
from tracker.planning.goals import Planned
from tracker.tui.desk import Desk

Need = Callable[[Desk], str]


def _unless(met: object, why: str) -> str:
    return "" if met else why


def today(desk: Desk) -> str:
    return _unless(
        not (desk.path and desk.snapshot.past),
        "This is a view of the past. Press esc to return to today.",
    )


def hero(desk: Desk) -> str:
    return _unless(
        desk.snapshot.heroes, "There is no hero yet. Press n on the Party tab to add one."
    )


def line(desk: Desk) -> str:
    return _unless(desk.chosen is not None, "There is nothing here to choose.")


def goal(desk: Desk) -> str:
    return _unless(isinstance(desk.chosen, Planned), "Move to a goal first.")


def request(desk: Desk) -> str:
    waits = isinstance(desk.chosen, Request) and desk.chosen.verdict == "waiting"
    return _unless(waits, "Move to a waiting request first.")


def no_request(desk: Desk) -> str:
    return line(desk) or _unless(
        not isinstance(desk.chosen, Request), "That is a request. Press y or d on the Party tab."
    )


def creating(desk: Desk) -> str:
    return hero(desk) or _unless(desk.hero.creating, f"{desk.hero.name} is not in creation.")


def dice(desk: Desk) -> str:
    return hero(desk) or _unless(desk.snapshot.rules.book.dice, "These rules have no dice.")


def catalogue(desk: Desk) -> str:
    return hero(desk) or _unless(
        desk.snapshot.rules.book.kinds, "These rules list nothing to buy. Press s to spend."
    )


def open_arc(desk: Desk) -> str:
    return _unless(desk.snapshot.open_arc, "No arc is open. Press n on the Story tab to start one.")


def no_open_arc(desk: Desk) -> str:
    return _unless(
        not desk.snapshot.open_arc, "One arc runs at a time. Press c to close this one first."
    )


def house_rule(desk: Desk) -> str:
    return line(desk) or _unless(desk.chosen.house, "That is not a house rule.")
