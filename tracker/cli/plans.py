"""The `plan`, `request` and `paste` commands."""

from collections.abc import Iterator
from typing import Any

import click

from tracker.api.plans import Plans
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import command, group, write_command
from tracker.cli.sheets import holdings_text
from tracker.views.plan import PlanView
from tracker.views.sheet import holdings

plan_command = group("plan")
request_command = group("request")
_wish = together(click.argument("hero"), options.wants, options.price, options.pay, options.naming)
_number = click.argument("number", type=int, metavar="N")


@write_command("add", plan_command)
@_wish
def add_goals(cli: CliContext, hero: str, wants: tuple[str, ...], **given: Any) -> None:
    """Add goals to the end of a hero's plan."""
    cli.report(cli.api(Plans).add_goals(hero, *wants, **given, **cli.details))


@command("show", under=plan_command)
@click.argument("hero")
@click.option("--sheet", "with_sheet", is_flag=True, help="Also show the sheet as it would be.")
def show(cli: CliContext, hero: str, with_sheet: bool) -> None:
    """Show what the goals cost, and how far off they are."""
    plan = cli.api(Plans).plan(hero)
    cli.show(plan, _plan_text(plan, with_sheet))


def _plan_text(plan: PlanView, with_sheet: bool) -> Iterator[str]:
    if not plan.goals:
        yield f"{plan.hero} has no goals. Add one with `tracker plan add`."
        return
    rows: list[tuple[object, ...]] = [("", "Goal", "Cost", "Running", "When")]
    for goal in plan.goals:
        if goal.impossible:
            rows.append((goal.goal, goal.want, "", "", f"impossible: {goal.impossible}"))
        else:
            rows.append((goal.goal, goal.want, goal.price, goal.running, goal.when))
        if len(goal.steps) > 1:
            rows += [("", f"  {step.what}", step.price) for step in goal.steps]
    yield from columns(rows, right=(0, 2, 3))
    yield f"{plan.hero}'s plan is {plan.outlook}."
    if with_sheet:
        yield from holdings_text(holdings(plan.after))


@write_command("drop", plan_command)
@click.argument("hero")
@_number
def drop(cli: CliContext, hero: str, number: int) -> None:
    """Drop goal N."""
    cli.report(cli.api(Plans).drop_goal(hero, number, **cli.details))


@write_command("move", plan_command)
@click.argument("hero")
@_number
@click.argument("to", type=int)
def move(cli: CliContext, hero: str, number: int, to: int) -> None:
    """Move goal N to another place in the order."""
    cli.report(cli.api(Plans).move_goal(hero, number, to, **cli.details))


@write_command("buy", plan_command)
@click.argument("hero")
def buy(cli: CliContext, hero: str) -> None:
    """Buy the plan's steps, in order, as far as the points go."""
    cli.report(cli.api(Plans).buy_goals(hero, **cli.details))


@write_command("add", request_command)
@_wish
def add_request(cli: CliContext, hero: str, wants: tuple[str, ...], **given: Any) -> None:
    """Ask for wants. Give the reason with --note."""
    cli.report(cli.api(Plans).request(hero, *wants, **given, **cli.details))


@command("list", under=request_command)
@click.option("--all", "answered", is_flag=True, help="Also those that are answered or met.")
def list_requests(cli: CliContext, answered: bool) -> None:
    """List the waiting requests."""
    found = cli.api(Plans).requests(answered=answered)
    rows = [
        (it.request, it.hero, it.wants, it.price, it.by, it.status, it.note, it.answer, it.reply)
        for it in found
    ]
    titles = ("No.", "Hero", "Asks for", "Price", "By", "Status", "Note", "Your note", "Reply")
    text = columns([titles, *rows], right=(0,)) if found else ["No requests are waiting."]
    cli.show({"requests": found}, text)


@write_command("approve", request_command)
@_number
@options.price
@options.pay
@options.override
def approve(cli: CliContext, **given: Any) -> None:
    """Quote request N afresh, and buy it."""
    cli.report(cli.api(Plans).approve(**given, **cli.details))


@write_command("deny", request_command)
@_number
@click.option("--reply", default="", metavar="TEXT", help="What the player is told.")
def deny(cli: CliContext, **given: Any) -> None:
    """Deny request N. The player sees the --reply, and never the --note."""
    cli.report(cli.api(Plans).deny(**given, **cli.details))


@write_command("withdraw", request_command)
@_number
def withdraw(cli: CliContext, number: int) -> None:
    """Withdraw request N."""
    cli.report(cli.api(Plans).withdraw(number, **cli.details))


@write_command("paste")
@click.argument("line", nargs=-1, required=True)
def paste_command(cli: CliContext, line: tuple[str, ...]) -> None:
    """It becomes goals or a request, as the player chose."""
    cli.report(cli.api(Plans).paste(" ".join(line), **cli.details))
