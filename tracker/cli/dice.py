"""The `odds`, `roll` and `advise` commands."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from tracker.api.dice import Dice
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import command, write_command
from tracker.model.errors import Misuse
from tracker.planning.odds import percent
from tracker.views.dice import AdviceView, NextStepView, OddsView

_BAR = 20
_LONGEST_FRACTION = 40

_check = together(
    click.argument("hero"),
    click.argument("skill"),
    click.option("--tn", type=int, metavar="N", help="The target number."),
    click.option("--trait", default="", help="The trait or stat that the GM calls for."),
    click.option("--modifier", type=int, default=0, metavar="N"),
    click.option(
        "--boost",
        "--ki",
        "boost",
        type=int,
        default=0,
        metavar="N",
        help="Points spent to raise the target.",
    ),
    click.option(
        "--slow", type=int, default=0, metavar="N", help="How many times the time taken is doubled."
    ),
    click.option("--helper", metavar="HERO", help="Who helps with the check."),
)


@command("odds")
@_check
def odds_command(cli: CliContext, **given: Any) -> None:
    """SKILL may name a speciality, as "Skill (part)"."""
    found = cli.api(Dice).odds(**given)
    cli.show(found, _odds_text(found))


def _odds_text(found: OddsView) -> Iterator[str]:
    is_short = len(found.exact) < _LONGEST_FRACTION
    yield f"{found.heading} ({found.exact})" if is_short else found.heading
    yield from found.notes
    rows = [(it.against, percent(it.chance), "▇" * round(it.chance * _BAR)) for it in found.table]
    yield from columns(rows, right=(1,), indent="  ")


@command("roll")
@_check
@click.option("--seed", type=int, metavar="N", help="Makes the roll repeatable.")
@click.option(
    "--dice", default="", metavar="8,7", help="The faces thrown; a re-roll follows its die."
)
@click.option("--effect", default="", metavar="3d6", help="A task's effect dice.")
@click.option("--effect-dice", default="", metavar="6,6,7", help="The faces thrown for the effect.")
@click.option("--effect-number", type=int, metavar="N", help="What the effect is divided by.")
@click.option("--effect-helper", metavar="HERO", help="Who helps with the effect.")
@click.option("--quality", type=int, metavar="N", help="Points of the margin for Quality.")
@click.option("--pace", type=int, metavar="N", help="Points of the margin for Pace.")
@click.option("--quality-penalty", type=int, default=0, metavar="N")
@click.option("--pace-penalty", type=int, default=0, metavar="N")
@click.option("--no-cap", is_flag=True, help="The GM lifts the cap on Quality.")
@click.option("--time", default="", metavar='"6 hours"', help="How long the job usually takes.")
def roll_command(cli: CliContext, **given: Any) -> None:
    """A roll writes nothing."""
    rolled = cli.api(Dice).roll(**given)
    cli.show(rolled, rolled.lines)


@write_command("advise")
@click.argument("hero")
@click.option(
    "--goal",
    "goals",
    multiple=True,
    metavar="SKILL@TN[*WEIGHT]",
    help="A check to be good at; may be repeated.",
)
@click.option("--budget", metavar="N", help="[default: the balance]")
@click.option("--plan", "as_goals", is_flag=True, help="Add the answer to the hero's goals.")
def advise_command(
    cli: CliContext, hero: str, goals: tuple[str, ...], budget: str | None, as_goals: bool
) -> None:
    """With no goals, ranks every next step by the chance that it gains for each point."""
    if as_goals and not goals:
        raise Misuse("--plan needs a check to plan for. Name one with --goal.")
    if not goals:
        steps = cli.api(Dice).next_steps(hero, budget=budget)
        cli.show({"steps": steps}, _steps_text(steps))
    elif as_goals:
        receipt = cli.api(Dice).adopt_advice(hero, *goals, budget=budget, **cli.details)
        cli.report(replace(receipt, lines=[*_advice_text(receipt.result), *receipt.lines]))
    else:
        best = cli.api(Dice).advise(hero, *goals, budget=budget)
        cli.show(best, _advice_text(best))


def _advice_text(best: AdviceView) -> Iterator[str]:
    yield f"For {best.price}:" if best.wants else "Nothing within the budget helps."
    yield from (f"  {want}" for want in best.wants)
    chances = [*best.goals, ("Weighted mean", best.before, best.after)]
    rows = [(text, percent(before), "→", percent(after)) for text, before, after in chances]
    yield from columns(rows, right=(1, 3))


def _steps_text(steps: list[NextStepView]) -> Iterator[str]:
    if not steps:
        yield "No next step changes a roll."
        return
    rows = [
        (it.want, it.price, percent(it.before), percent(it.after), f"{float(it.gain):+.1%}")
        for it in steps
    ]
    titles = ("Next step", "Cost", "Before", "After", "A point")
    yield from columns([titles, *rows], right=(1, 2, 3, 4))
