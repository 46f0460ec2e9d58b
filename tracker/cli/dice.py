"""The `odds`, `roll` and `advise` commands."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import click

from tracker.campaign import plans
from tracker.campaign.pending import PendingAction
from tracker.cli.columns import columns
from tracker.cli.context import CliContext, together
from tracker.cli.options import POINTS, command
from tracker.model import amounts
from tracker.planning import advice
from tracker.planning.odds import Check, exact, odds, odds_table, percent, read_check
from tracker.planning.rolls import Throw, roll
from tracker.rules.notation import priced
from tracker.rules.sheet import Sheet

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


def _sheet(cli: CliContext, name: str) -> Sheet:
    return cli.snapshot.sheet(cli.snapshot.hero(name))


def _read(cli: CliContext, sheet: Sheet, skill: str, asked: dict[str, Any]) -> Check:
    """Takes the check's own options out of `asked`."""
    for helper in ("helper", "effect_helper"):
        if asked.get(helper) is not None:
            asked[helper] = _sheet(cli, asked[helper])
    return read_check(sheet, skill)._replace(
        **{name: asked.pop(name) for name in Check._fields if name in asked}
    )


def _bar(chance: Fraction) -> str:
    return "▇" * round(chance * 20)


@command("odds")
@_check
def odds_command(cli: CliContext, hero: str, skill: str, **asked: Any) -> None:
    """SKILL may name a speciality, as "Skill (part)"."""
    sheet = _sheet(cli, hero)
    check = _read(cli, sheet, skill, asked)
    found, table = odds(sheet, check), odds_table(sheet, check)
    fraction = exact(found.chance)
    shown = f"{sheet.hero.name}, {check.skill.name}: {found.label}, {found.against}: {percent(found.chance)}"
    rows = [(row.against, percent(row.chance), _bar(row.chance)) for row in table]
    lines = [
        shown + (f" ({fraction})" if len(fraction) < 40 else ""),
        *found.notes,
        *columns(rows, (1,), "  "),
    ]
    across = [{"against": row.against, "chance": float(row.chance)} for row in table]
    cli.show(
        {
            "chance": float(found.chance),
            "exact": fraction,
            **found.data,
            "notes": found.notes,
            "table": across,
        },
        lines,
    )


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
def roll_command(cli: CliContext, hero: str, skill: str, **asked: Any) -> None:
    """A roll writes nothing."""
    sheet = _sheet(cli, hero)
    rolled = roll(sheet, _read(cli, sheet, skill, asked), Throw(**asked))
    cli.show({**rolled.data, "result": rolled.result, "success": rolled.success}, rolled.lines)


@command("advise")
@click.argument("hero")
@click.option(
    "--goal",
    "goals",
    multiple=True,
    metavar="SKILL@TN[*WEIGHT]",
    help="A check to be good at; may be repeated.",
)
@click.option("--budget", type=POINTS, help="[default: the balance]")
@click.option("--plan", "as_goals", is_flag=True, help="Add the answer to the hero's goals.")
def advise_command(
    cli: CliContext, hero: str, goals: tuple[str, ...], budget: int | None, as_goals: bool
) -> None:
    """With no goals, ranks every next step by the chance that it gains for each point."""
    sheet = _sheet(cli, hero)
    if not goals:
        return _rank(cli, sheet, budget)
    best = advice.advise(sheet, goals, budget)
    chances = {"before": float(best.before), "after": float(best.after)}
    data = {"wants": best.wants, "cost": amounts.number(best.cost), **chances}
    if not (as_goals and best.wants):
        return cli.show(data, _advice(sheet, best))

    def plan(pending: PendingAction) -> None:
        pending.lines += _advice(sheet, best)
        pending.data |= data
        plans.add_goals(pending, hero, best.wants)

    return cli.write(plan)


def _advice(sheet: Sheet, best: advice.Advice) -> Iterator[str]:
    yield (
        f"For {priced(sheet.rules, best.cost, best.pool)}:"
        if best.wants
        else "Nothing within the budget helps."
    )
    yield from (f"  {want}" for want in best.wants)
    chances = [*best.lines, ("Weighted mean", best.before, best.after)]
    yield from columns(
        [(text, percent(before), "→", percent(after)) for text, before, after in chances],
        right=(1, 3),
    )


def _rank(cli: CliContext, sheet: Sheet, budget: int | None) -> None:
    steps = [step for step in advice.next_steps(sheet) if budget is None or step.cost <= budget]
    data = [
        {
            "want": s.want,
            "cost": amounts.number(s.cost),
            "before": float(s.before),
            "after": float(s.after),
            "gain": float(s.gain),
        }
        for s in steps
    ]
    rows = [
        (
            s.want,
            priced(sheet.rules, s.cost, s.pool),
            percent(s.before),
            percent(s.after),
            f"{float(s.gain):+.1%}",
        )
        for s in steps
    ]
    table = columns(
        [("Next step", "Cost", "Before", "After", "A point"), *rows], right=(1, 2, 3, 4)
    )
    cli.show({"steps": data}, table if rows else ["No next step changes a roll."])
