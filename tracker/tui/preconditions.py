"""What an action needs. Each gives the reason why it cannot be done now, or nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.model.kinds import Verdict
from tracker.tui.state import NO_HERO
from tracker.views.party import small_pools
from tracker.views.plan import GoalView
from tracker.views.requests import RequestView
from tracker.views.story import ArcView, SessionView, is_planned
from tracker.views.threads import ThreadView

if TYPE_CHECKING:
    from tracker.tui.app import TrackerApp

Precondition = Callable[["TrackerApp"], str]


def _unless(met: object, why_not: str) -> str:
    return "" if met else why_not


def today(app: "TrackerApp") -> str:
    return _unless(not app.state.past, "This is a view of the past. Press esc to return to today.")


def hero(app: "TrackerApp") -> str:
    return _unless(app.state.snapshot.heroes, NO_HERO)


def line(app: "TrackerApp") -> str:
    return _unless(app.tab.chosen is not None, "There is nothing here to choose.")


def goal(app: "TrackerApp") -> str:
    return _unless(isinstance(app.tab.chosen, GoalView), "Move to a goal first.")


def request(app: "TrackerApp") -> str:
    chosen = app.tab.chosen
    waits = isinstance(chosen, RequestView) and chosen.status == Verdict.WAITING
    return _unless(waits, "Move to a waiting request first.")


def any_request(app: "TrackerApp") -> str:
    waits = any(isinstance(item, RequestView) for item in app.tab.table.items)
    return _unless(waits, "No request is waiting.")


def no_request(app: "TrackerApp") -> str:
    is_request = isinstance(app.tab.chosen, RequestView)
    why_not = "That is a request. Press y or d on the Party tab."
    return line(app) or _unless(not is_request, why_not)


def creating(app: "TrackerApp") -> str:
    state = app.state
    return hero(app) or _unless(state.hero.creating, f"{state.hero.name} is not in creation.")


def dice(app: "TrackerApp") -> str:
    return hero(app) or _unless(app.state.snapshot.rules.book.dice, "These rules have no dice.")


def catalogue(app: "TrackerApp") -> str:
    kinds = app.state.snapshot.rules.book.kinds
    return hero(app) or _unless(kinds, "These rules list nothing to buy. Press s to spend.")


def open_arc(app: "TrackerApp") -> str:
    why_not = "No arc is open. Press n on the Story tab to start one."
    return _unless(app.state.snapshot.open_arc, why_not)


def no_open_arc(app: "TrackerApp") -> str:
    why_not = "One arc runs at a time. Press c to close this one first."
    return _unless(not app.state.snapshot.open_arc, why_not)


def house_rule(app: "TrackerApp") -> str:
    return line(app) or _unless(app.tab.chosen.house, "That is not a house rule.")


def missing_actions(app: "TrackerApp") -> str:
    return _unless(app.state.missing, "This save lacks nothing that was done here.")


def missing_campaign(app: "TrackerApp") -> str:
    is_missing = getattr(app.tab.chosen, "missing", False)
    return _unless(is_missing, "Only a campaign whose save is missing can be forgotten.")


def played(app: "TrackerApp") -> str:
    chosen = app.tab.chosen
    is_played = isinstance(chosen, ArcView | SessionView) and not is_planned(chosen)
    return _unless(is_played, "Move to an arc or a game session that has been played.")


def planned_arc(app: "TrackerApp") -> str:
    return _unless(is_planned(app.tab.chosen), "Move to a planned arc first.")


def any_arc(app: "TrackerApp") -> str:
    return _unless(app.state.snapshot.arcs, "There is no arc yet. Press n to start one.")


def thread(app: "TrackerApp") -> str:
    return _unless(isinstance(app.tab.chosen, ThreadView), "Move to a thread first.")


def kinds(app: "TrackerApp") -> str:
    return _unless(app.state.snapshot.rules.book.kinds, "These rules list nothing.")


def small_pool(app: "TrackerApp") -> str:
    why_not = "These rules have no small pool. Press a to award."
    return hero(app) or _unless(small_pools(app.state.snapshot.rules), why_not)


def counted_dice(app: "TrackerApp") -> str:
    item = getattr(app.tab.chosen, "item", None)
    has_dice = item and item.id in app.state.snapshot.rules.dice_counts
    return _unless(has_dice, "Move to a line that is written in dice, such as 2d10.")
