"""Keeping a hero's goals. Planning never spends; only `buy_goals` does."""

from collections.abc import Sequence

from tracker.campaign import purchases
from tracker.campaign.pending import PendingAction
from tracker.campaign.purchases import Purchase
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts, payloads
from tracker.model.errors import Misuse, Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import costs_of
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.text import counted, listing
from tracker.model.wishes import Goal, Want, stored_want
from tracker.planning import goals
from tracker.planning.goals import PASSES_WITH_TIME, Plan, Planned
from tracker.rules import notation
from tracker.rules.breach import STANDING
from tracker.rules.quote import ALREADY_HELD, NOT_YET, Quote, Terms, fulfilled, quote
from tracker.rules.wants import Naming, read_wants


def plan_of(snapshot: Snapshot, hero: Hero, foresee: bool = True) -> Plan:
    """With `foresee`, the arcs to go count what the planned arcs are expected to give."""
    expected = snapshot.expected_awards if foresee else ()
    return goals.plan(snapshot.sheet(hero), snapshot.goals(hero), snapshot.pace(hero), expected)


def outlook(plan: Plan) -> str:
    """Such as "30 XP in all: 18 short, about 5 arcs to go"."""
    costs = costs_of(step for goal in plan.goals for step in goal.steps)
    total = notation.costs_text(plan.after.rules, costs or {plan.pool: 0})
    held_up = next((goal for goal in plan.goals if goal.held_up), None)
    if held_up and not plan.shorts:
        return f"{total} in all, but {held_up.text} must wait: {held_up.held_up}"
    if not plan.shorts:
        return f"{total} in all: affordable now"
    short = shorts_text(plan, plan)
    if plan.arcs_to_go is not None:
        short += f", about {counted(plan.arcs_to_go, 'arc')} to go"
    return f"{total} in all: {short}" if costs else short


def shorts_text(plan: Plan, of: Plan | Planned) -> str:
    """A pool is named unless the whole plan is paid from the one that it is counted in."""
    rules = plan.after.rules
    level = (of if isinstance(of, Planned) else plan.goals[-1]).needs_level
    if level is not None:
        return f"{notation.costs_text(rules, of.shorts)} short of {rules.level_name} {level}"
    if all(pool == plan.pool for goal in plan.goals for pool in goal.costs):
        return f"{amounts.shown(of.short)} short"
    return f"{notation.costs_text(rules, of.shorts)} short"


def add_goals(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> None:
    pending.begin(ActionKind.GOAL)
    wished = purchases.wishlist(pending, name, wants, naming)
    set_goals(pending, pending.hero(name), wished.wants, terms)


def adopt_advice(pending: PendingAction, name: str, wants: Sequence[str]) -> None:
    """Makes goals of whatever the advice holds that the hero has not got or planned."""
    hero = pending.hero(name)
    sheet = pending.sheet(hero)
    fresh = [want for want in read_wants(sheet, wants).wants if not fulfilled(sheet, want)]
    if not fresh:
        raise Refusal("no-change", f"There is nothing here to add to {hero.name}'s goals.")
    set_goals(pending, hero, fresh)


def set_goals(
    pending: PendingAction, hero: Hero, wants: Sequence[Want], terms: Terms | None = None
) -> None:
    pending.begin(ActionKind.GOAL)
    terms = terms or Terms()
    if terms.price is not None and len(wants) > 1:
        raise Misuse("A price is for one goal. Add the priced goals one at a time.")
    pay = pending.rules.find_pool(terms.pay) if terms.pay else ""
    sheet = pending.sheet(hero)
    listed = pending.snapshot.goals(hero)
    ahead = goals.plan(sheet, listed, None).after
    # The pool pays for those that it can. If that is none of them, the quote says so.
    paid = [it for it in wants if pay and pay in quote(sheet, [it], Terms(pay=pay)).costs] or wants
    added = []
    for want in wants:
        goal = Goal(pending.next_id, want, price=terms.price, pay=pay if want in paid else "")
        text = notation.want_text(pending.rules, want, sheet)
        if fulfilled(sheet, want):
            # The quote has the words for this refusal.
            goals.quote_goal(sheet, goal).accepted()
        if any(other.want == want for other in listed):
            pending.notices.append(f"{text} is already one of {hero.name}'s goals.")
            continue
        ahead = goals.quote_goal(ahead, goal).accepted(ALREADY_HELD, *PASSES_WITH_TIME).after
        stored = payloads.Goal(targets=stored_want(want), price=terms.price, pay=goal.pay)
        pending.add_row(EntryKind.GOAL, stored, hero.id)
        listed.append(goal)
        added.append(text)
    if not added:
        raise Refusal("already-planned", " ".join(pending.notices))
    # Whoever plans may be a player, so the awards of planned arcs are not counted here.
    plan = goals.plan(sheet, listed, pending.snapshot.pace(hero))
    pending.lines.append(f"{hero.name} aims for {listing(added)}.")
    pending.lines.append(f"The plan is {outlook(plan)}.")


def _numbered(plan: Plan, number: int) -> Planned:
    if not 0 < number <= len(plan.goals):
        has = f"{plan.after.hero.name} has {counted(len(plan.goals), 'goal')}"
        raise Refusal("unknown-goal", f"There is no goal {number}: {has}.")
    return plan.goals[number - 1]


def drop_goal(pending: PendingAction, name: str, number: int) -> None:
    pending.begin(ActionKind.GOAL_DROP)
    hero = pending.hero(name)
    dropped = _numbered(plan_of(pending.snapshot, hero), number)
    pending.add_row(EntryKind.GOAL_DROP, payloads.GoalDrop(goal=dropped.goal.id), hero.id)
    pending.lines.append(f"{hero.name} no longer aims for {dropped.text}.")


def move_goal(pending: PendingAction, name: str, number: int, to: int) -> None:
    pending.begin(ActionKind.GOAL_ORDER)
    hero = pending.hero(name)
    plan = plan_of(pending.snapshot, hero)
    moved = _numbered(plan, number)
    if moved is _numbered(plan, to):
        raise Refusal("no-change", f"{moved.text} is already goal {to}.")
    order = [line.goal.id for line in plan.goals if line is not moved]
    order.insert(to - 1, moved.goal.id)
    pending.add_row(EntryKind.GOAL_ORDER, payloads.GoalOrder(goals=order), hero.id)
    pending.lines.append(f"{moved.text} is now goal {to}.")


def buy_goals(pending: PendingAction, name: str) -> Purchase:
    """Step by step and in order, as far as the points go."""
    pending.begin(ActionKind.BUY)
    hero = pending.hero(name)
    plan = plan_of(pending.snapshot, hero)
    start = pending.sheet(hero)
    bought = Quote(start)
    legal = bought
    for line in plan.goals:
        if line.impossible:
            pending.notices.append(f"Passed over {line.text}: {line.impossible}.")
            continue
        if part := goals.affordable_part(bought.after, line.goal):
            bought = Quote(part.after, bought.steps + part.steps)
            if not goals.breaks_standing(start, bought.after):
                legal = bought
        left = goals.quote_goal(bought.after, line.goal)
        if rest := left.problems_besides(ALREADY_HELD, NOT_YET, STANDING):
            pending.notices.append(f"Stopped at {line.text}: {rest[0].why}.")
            break
    if why := goals.breaks_standing(start, bought.after):
        pending.notices.append(f"Stopped short: {why}.")
    if not legal.steps:
        why = " ".join(pending.notices) or "Add a goal first."
        raise Refusal(
            "too-little" if plan.goals else "no-goals",
            f"{hero.name} can buy nothing of the plan now. {why}",
        )
    return purchases.take(pending, legal)
