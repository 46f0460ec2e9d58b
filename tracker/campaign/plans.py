"""Keeping a hero's goals. Planning never spends; only `buy_goals` does."""

from collections.abc import Sequence

from tracker.campaign import purchases
from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.errors import Misuse, Refusal
from tracker.model.story import Hero
from tracker.model.text import counted, listing
from tracker.model.wishes import Goal, Want, terms_facts, want_facts
from tracker.planning import goals
from tracker.planning.goals import PASSES_WITH_TIME, Plan, Planned
from tracker.rules import notation
from tracker.rules.quote import ALREADY_HELD, Quote, Terms, fulfilled
from tracker.rules.wants import Naming


def plan_of(snapshot: Snapshot, hero: Hero) -> Plan:
    return goals.plan(snapshot.sheet(hero), snapshot.goals(hero), snapshot.pace(hero))


def outlook(plan: Plan) -> str:
    """Such as "30 XP in all: 18 short, about 5 arcs to go"."""
    total = f"{notation.priced(plan.after.rules, plan.cost, plan.pool)} in all"
    if not plan.short:
        return f"{total}: affordable now"
    wait = "" if plan.arcs_to_go is None else f", about {counted(plan.arcs_to_go, 'arc')} to go"
    return f"{total}: {amounts.shown(plan.short)} short{wait}"


def add_goals(
    pending: PendingAction,
    name: str,
    wants: Sequence[str],
    terms: Terms | None = None,
    naming: Naming | None = None,
) -> None:
    pending.begin("goal")
    set_goals(
        pending, pending.hero(name), purchases.wishlist(pending, name, wants, naming).wants, terms
    )


def set_goals(
    pending: PendingAction, hero: Hero, wants: Sequence[Want], terms: Terms | None = None
) -> None:
    pending.begin("goal")
    price, _, pay, _ = terms or Terms()
    if price is not None and len(wants) > 1:
        raise Misuse("A price is for one goal. Add the priced goals one at a time.")
    sheet, listed = pending.sheet(hero), pending.snapshot.goals(hero)
    pay, ahead = pay and pending.rules.find_pool(pay), goals.plan(sheet, listed, None).after
    added = []
    for want in wants:
        goal, text = (
            Goal(pending.next_id, want, price, pay),
            notation.want_text(pending.rules, want),
        )
        if fulfilled(sheet, want):
            goals.quote_goal(sheet, goal).accepted()
        if any(other.want == want for other in listed):
            pending.notices.append(f"{text} is already one of {hero.name}'s goals.")
            continue
        ahead = goals.quote_goal(ahead, goal).accepted(ALREADY_HELD, *PASSES_WITH_TIME).after
        pending.next_row()
        pending.add("goal", {"targets": want_facts(want), **terms_facts(price, pay)}, hero=hero.id)
        listed.append(goal)
        added.append(text)
    if not added:
        raise Refusal("already-planned", " ".join(pending.notices))
    plan = goals.plan(sheet, listed, pending.snapshot.pace(hero))
    pending.lines += [f"{hero.name} aims for {listing(added)}.", f"The plan is {outlook(plan)}."]


def _numbered(plan: Plan, number: int) -> Planned:
    if not 0 < number <= len(plan.goals):
        has = f"{plan.after.hero.name} has {counted(len(plan.goals), 'goal')}"
        raise Refusal("unknown-goal", f"There is no goal {number}: {has}.")
    return plan.goals[number - 1]


def drop_goal(pending: PendingAction, name: str, number: int) -> None:
    pending.begin("goal-drop")
    hero = pending.hero(name)
    dropped = _numbered(plan_of(pending.snapshot, hero), number)
    pending.next_row()
    pending.add("goal-drop", {"goal": dropped.goal.id}, hero=hero.id)
    pending.lines.append(f"{hero.name} no longer aims for {dropped.text}.")


def move_goal(pending: PendingAction, name: str, number: int, to: int) -> None:
    pending.begin("goal-order")
    hero = pending.hero(name)
    plan = plan_of(pending.snapshot, hero)
    moved, displaced = _numbered(plan, number), _numbered(plan, to)
    if moved is displaced:
        raise Refusal("no-change", f"{moved.text} is already goal {to}.")
    order = [line.goal.id for line in plan.goals if line is not moved]
    order.insert(to - 1, moved.goal.id)
    pending.next_row()
    pending.add("goal-order", {"goals": order}, hero=hero.id)
    pending.lines.append(f"{moved.text} is now goal {to}.")


def buy_goals(pending: PendingAction, name: str) -> None:
    """Step by step and in order, as far as the points go."""
    pending.begin("buy")
    hero = pending.hero(name)
    plan, bought = plan_of(pending.snapshot, hero), Quote(pending.sheet(hero))
    for line in plan.goals:
        if line.impossible:
            pending.notices.append(f"Passed over {line.text}: {line.impossible}.")
            continue
        if part := goals.affordable_part(bought.after, line.goal):
            bought = Quote(part.after, bought.steps + part.steps)
        if rest := goals.quote_goal(bought.after, line.goal).problems_besides(ALREADY_HELD):
            pending.notices.append(f"Stopped at {line.text}: {rest[0].why}.")
            break
    if not bought.steps:
        why = " ".join(pending.notices) or "Add a goal first."
        raise Refusal(
            "too-little" if plan.goals else "no-goals",
            f"{hero.name} can buy nothing of the plan now. {why}",
        )
    purchases.take(pending, bought)
