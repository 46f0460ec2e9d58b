"""The `plan`, `request` and `paste` commands."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.campaign import plans, requests
from tracker.campaign.purchases import steps_data
from tracker.campaign.snapshot import Snapshot
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import command, group, write_command
from tracker.cli.sheets import holdings
from tracker.model import amounts
from tracker.model.wishes import Request
from tracker.planning.goals import Plan
from tracker.rules import notation
from tracker.rules.quote import Terms
from tracker.rules.wants import Naming

plan_command, request_command = group("plan"), group("request")
_wish = together(click.argument("hero"), options.wants, options.price, options.pay, options.naming)
_number = click.argument("number", type=int, metavar="N")


@write_command("add", plan_command)
@_wish
def add_goals(
    cli: CliContext, hero: str, wants: tuple[str, ...], price: int | None, pay: str, **naming: Any
) -> None:
    """Add goals to the end of a hero's plan."""
    cli.write(
        lambda pending: plans.add_goals(
            pending, hero, wants, Terms(price, pay=pay), Naming(**naming)
        )
    )


@command("show", under=plan_command)
@click.argument("hero")
@click.option("--sheet", "with_sheet", is_flag=True, help="Also show the sheet as it would be.")
def show(cli: CliContext, hero: str, with_sheet: bool) -> None:
    """Show what the goals cost, and how far off they are."""
    plan = plans.plan_of(cli.snapshot, cli.snapshot.hero(hero))
    steps, running = [step for line in plan.goals for step in line.steps], 0
    data = steps_data(plan.after, steps)
    for step, said in zip(steps, data, strict=True):
        running += step.cost * (step.pool == plan.pool)
        said["running"] = amounts.number(running)
    goals = [
        {
            "goal": line.number,
            "want": line.text,
            "cost": amounts.number(line.costs.get(plan.pool, 0)),
        }
        | {"arcs_to_go": line.arcs_to_go, "impossible": line.impossible or None}
        for line in plan.goals
    ]
    totals = {
        "cost": amounts.number(plan.cost),
        "short": amounts.number(plan.short),
        "arcs_to_go": plan.arcs_to_go,
    }
    cli.show(totals | {"steps": data, "goals": goals}, _plan(plan, with_sheet))


def _plan(plan: Plan, with_sheet: bool) -> Iterator[str]:
    sheet, rules = plan.after, plan.after.rules
    if not plan.goals:
        yield f"{sheet.hero.name} has no goals. Add one with `tracker plan add`."
        return
    rows: list[tuple[object, ...]] = [("", "Goal", "Cost", "Running", "When")]
    for line in plan.goals:
        wait = "" if line.arcs_to_go is None else f", arcs to go: {line.arcs_to_go}"
        when = f"{amounts.shown(line.short)} short{wait}" if line.short else "now"
        priced = (notation.costs_text(rules, line.costs), amounts.shown(line.running), when)
        rows.append(
            (
                line.number,
                line.text,
                *(("", "", f"impossible: {line.impossible}") if line.impossible else priced),
            )
        )
        for step in line.steps if len(line.steps) > 1 else ():
            rows.append(
                (
                    "",
                    f"  {notation.step_text(rules, step, sheet)}",
                    notation.priced(rules, step.cost, step.pool),
                )
            )
    yield from columns(rows, right=(0, 2, 3))
    yield f"{sheet.hero.name}'s plan is {plans.outlook(plan)}."
    if with_sheet:
        yield from holdings(sheet)


@write_command("drop", plan_command)
@click.argument("hero")
@_number
def drop(cli: CliContext, hero: str, number: int) -> None:
    """Drop goal N."""
    cli.write(lambda pending: plans.drop_goal(pending, hero, number))


@write_command("move", plan_command)
@click.argument("hero")
@_number
@click.argument("to", type=int)
def move(cli: CliContext, hero: str, number: int, to: int) -> None:
    """Move goal N to another place in the order."""
    cli.write(lambda pending: plans.move_goal(pending, hero, number, to))


@write_command("buy", plan_command)
@click.argument("hero")
def buy(cli: CliContext, hero: str) -> None:
    """Buy the plan's steps, in order, as far as the points go."""
    cli.write(lambda pending: plans.buy_goals(pending, hero))


@write_command("add", request_command)
@_wish
def add_request(
    cli: CliContext, hero: str, wants: tuple[str, ...], price: int | None, pay: str, **naming: Any
) -> None:
    """Ask for wants. Give the reason with --note."""
    cli.write(
        lambda pending: requests.add_request(
            pending, hero, wants, Terms(price, pay=pay), Naming(**naming)
        )
    )


@command("list", under=request_command)
@click.option("--all", "answered", is_flag=True, help="Also those that have been answered.")
def list_requests(cli: CliContext, answered: bool) -> None:
    """List the waiting requests."""
    snapshot = cli.snapshot
    found = [
        _request(snapshot, request)
        for request in (snapshot.requests.values() if answered else requests.waiting(snapshot))
    ]
    keys = ("request", "hero", "wants", "price", "by", "status", "note", "answer")
    table = columns([[request[key] for key in keys] for request in found], right=(0,))
    cli.show({"requests": found}, table if found else ["No requests are waiting."])


def _request(snapshot: Snapshot, request: Request) -> dict[str, Any]:
    return {
        "request": request.number,
        "hero": snapshot.hero_name(request.hero),
        "wants": requests.request_text(snapshot, request),
        "cost": amounts.number(request.costs.get(snapshot.rules.main_pool, 0)),
        "price": notation.costs_text(snapshot.rules, request.costs),
        "by": request.by,
        "note": request.note,
        "status": request.verdict,
        "answer": request.answer,
    }


@write_command("approve", request_command)
@_number
@options.price
@options.override
def approve(cli: CliContext, number: int, price: int | None, override: str) -> None:
    """Quote request N afresh, and buy it."""
    cli.write(lambda pending: requests.approve(pending, number, price, override))


@write_command("deny", request_command)
@_number
def deny(cli: CliContext, number: int) -> None:
    """Deny request N. Give the reason with --note."""
    cli.write(lambda pending: requests.deny(pending, number))


@write_command("withdraw", request_command)
@_number
def withdraw(cli: CliContext, number: int) -> None:
    """Withdraw request N."""
    cli.write(lambda pending: requests.withdraw(pending, number))


@write_command("paste")
@click.argument("line", nargs=-1, required=True)
def paste_command(cli: CliContext, line: tuple[str, ...]) -> None:
    """It becomes goals or a request, as the player chose."""
    from tracker.exchange.line import paste

    cli.write(lambda pending: paste(pending, " ".join(line)))
