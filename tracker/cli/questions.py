"""The `statement`, `skills` and `pace` commands."""

from collections.abc import Iterator

import click

from tracker.api.questions import Questions
from tracker.cli import options
from tracker.cli.columns import columns
from tracker.cli.context import CliContext
from tracker.cli.options import command
from tracker.model.text import counted, joined, listing
from tracker.views.charts import sparklines
from tracker.views.pace import ARCS_AHEAD, PaceView
from tracker.views.skills import SkillRow, SkillsView
from tracker.views.statement import StatementView

SIDE_BY_SIDE = 10
"""With more heroes than this, each skill names only its best."""


@command("statement")
@click.argument("hero")
@options.pool
def statement_command(cli: CliContext, hero: str, pool: str) -> None:
    statement = cli.api(Questions).statement(hero, pool=pool)
    cli.show(statement, _statement_text(statement))


def _statement_text(statement: StatementView) -> Iterator[str]:
    rows = [
        (
            row.date,
            row.arc or "",
            "" if row.session is None else row.session,
            f"{row.change:+,}" if row.change else "",
            row.balance,
            joined(" ", row.what, *(f"[{mark}]" for mark in row.marks)),
        )
        for row in statement.rows
    ]
    if rows:
        titles = ("Date", "Arc", "Session", "Change", "Balance", "What")
        yield from columns([titles, *rows], right=(2, 3, 4))
    yield f"{statement.hero} has {statement.balance:,} {statement.pool}."


@command("skills")
@click.argument("search", default="", metavar="[TEXT]")
@click.option("--kind", default="", help="Compare another kind of item, such as traits.")
def skills_command(cli: CliContext, search: str, kind: str) -> None:
    """TEXT narrows it to the skills with that in their name, trait or section."""
    skills = cli.api(Questions).skills(search, kind=kind)
    cli.show(skills, _skills_text(skills))


def _skills_text(skills: SkillsView) -> Iterator[str]:
    if not (skills.rows or skills.gaps):
        yield f"No {skills.what} match."
    if len(skills.heroes) > SIDE_BY_SIDE:
        best = [(it.name, it.shown(it.best[0]), listing(it.best, most=4)) for it in skills.rows]
        yield from columns(best, right=(1,))
    elif skills.rows:
        grid = [(row.name, *(_cell(row, hero) for hero in skills.heroes)) for row in skills.rows]
        yield from columns([("", *skills.heroes), *grid])
        yield "* marks the best."
    if skills.gaps:
        yield f"No one has {listing(skills.gaps, 'or', most=len(skills.gaps))}."


def _cell(row: SkillRow, hero: str) -> str:
    return f"{row.shown(hero)}*" if row.stands_out(hero) else row.shown(hero) or "·"


@command("pace")
@click.option(
    "--arcs",
    type=int,
    default=ARCS_AHEAD,
    metavar="N",
    help=f"How far to look ahead. [default: {ARCS_AHEAD}]",
)
def pace_command(cli: CliContext, arcs: int) -> None:
    pace = cli.api(Questions).pace(arcs)
    cli.show(pace, _pace_text(pace))


def _pace_text(pace: PaceView) -> Iterator[str]:
    if not pace.heroes:
        yield "No hero is in play."
        return
    ahead = f"In {counted(pace.arcs, 'arc')}"
    rows = [
        (
            hero.name,
            hero.earned,
            hero.per_arc_text,
            f"{hero.attended}/{hero.sessions}",
            hero.forecast_text,
            chart,
            f"{hero.behind:,} behind: {hero.why}" if hero.behind else "",
        )
        for hero, chart in zip(pace.heroes, sparklines(pace), strict=True)
    ]
    titles = ("Hero", "Earned", "An arc", "Attended", ahead, "Past┊forecast")
    yield from columns([titles, *rows], right=(1, 2, 3, 4))
    if pace.caveat:
        yield pace.caveat
