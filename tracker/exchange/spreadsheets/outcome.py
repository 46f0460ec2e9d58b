"""What came of booking a file, and how it is reported."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from tracker.campaign.pending import PendingAction
from tracker.campaign.snapshot import Totals
from tracker.exchange.spreadsheets.questions import SKIP, Question
from tracker.exchange.spreadsheets.reading import ImportAbout
from tracker.exchange.spreadsheets.records import Measure, Role, Table
from tracker.model import amounts
from tracker.model.kinds import Bucket
from tracker.model.results import IF_GIVEN, NOT_IN_JSON
from tracker.model.text import match_key

_SAMPLE_LINES = 20


@dataclass
class Outcome:
    draft: PendingAction
    about: ImportAbout
    tables: Sequence[Table]
    new: int
    already: int
    heroes: Collection[int]
    stated: Mapping[str, Mapping[Measure, int]]
    """By folded name, the file's own totals."""
    problems: Sequence[Question]
    lines: Sequence[str]
    notices: Sequence[str]


@dataclass(frozen=True)
class FileTotals:
    """None where the file keeps no such total."""

    earned: Decimal | None
    spent: Decimal | None
    balance: Decimal | None


@dataclass(frozen=True)
class ClosingBalance:
    """A hero's main pool as the import leaves it."""

    name: str
    balance: Decimal
    earned: Decimal
    spent: Decimal
    pools: dict[str, Decimal]
    """The balance of each other pool that the import changes."""
    file: FileTotals


@dataclass(frozen=True)
class RowProblem:
    row: int
    message: str
    tab: str | None = field(metadata=IF_GIVEN)
    question: Question = field(metadata=NOT_IN_JSON)


@dataclass(frozen=True)
class ColumnRole:
    name: str
    role: Role | None
    """None while it is an open question."""
    hero: str
    cells: list[str] = field(metadata=NOT_IN_JSON)
    """The first few."""


@dataclass(frozen=True)
class ImportReport:
    new: int
    already: int
    heroes: list[ClosingBalance]
    problems: list[RowProblem]
    """One for each row, also where it was skipped."""
    questions: list[Question]
    """Those that are open, each once."""
    notices: list[str]
    columns: dict[str, str]
    """By role, the header of the first column that has it."""
    roles: list[ColumnRole]
    """Every column of the first tab."""


def report_of(outcome: Outcome, is_stopped: bool, notices: Sequence[str]) -> ImportReport:
    table = outcome.tables[0]
    read = [it for it in table.columns if it.role not in (None, Role.IGNORE) and not it.hero]
    return ImportReport(
        new=outcome.new,
        already=outcome.already,
        heroes=list(_closing_balances(outcome)),
        problems=[
            RowProblem(row=it.row, message=str(it), tab=it.tab or None, question=it)
            for it in outcome.problems
        ],
        questions=_open_questions(outcome.problems) if is_stopped else [],
        notices=list(notices),
        columns={str(column.role): column.header for column in reversed(read)},
        roles=[
            ColumnRole(
                name=column.name,
                role=column.role,
                hero=column.hero,
                cells=[cells[column.place] for _, cells in table.lines[:_SAMPLE_LINES]],
            )
            for column in table.columns
        ],
    )


def _open_questions(problems: Sequence[Question]) -> list[Question]:
    alike: dict[object, list[Question]] = {}
    for problem in problems:
        alike.setdefault((problem.text, problem.answers), []).append(problem)
    questions = []
    for first, *others in alike.values():
        answers = (*first.answers, SKIP) if first.skippable else first.answers
        questions.append(replace(first, answers=answers, rows=1 + len(others)))
    return questions


def _closing_balances(outcome: Outcome) -> Iterator[ClosingBalance]:
    draft = outcome.draft
    main_pool = draft.rules.main_pool
    spent: dict[int, int] = {}
    for entry in draft.entries:
        if entry.bucket == Bucket.SPENT and entry.pool == main_pool:
            spent[entry.hero] = spent.get(entry.hero, 0) - entry.amount
    for hero in draft.heroes.values():
        if hero.id not in outcome.heroes:
            continue
        before = draft.snapshot.totals(hero) if hero.id in draft.snapshot.heroes else Totals()
        balance = draft.balance(hero.id, main_pool)
        all_spent = before.spent + spent.get(hero.id, 0)
        totals = Totals(earned=balance + all_spent, spent=all_spent)
        stated = outcome.stated.get(match_key(hero.name), {})
        yield ClosingBalance(
            name=hero.name,
            balance=amounts.points(balance),
            earned=amounts.points(totals.earned),
            spent=amounts.points(totals.spent),
            pools={
                pool: amounts.points(draft.balance(hero.id, pool))
                for pool, rule in draft.rules.book.pools.items()
                if (hero.id, pool) in draft.moved and pool != main_pool and not rule.is_allowance
            },
            file=FileTotals(
                earned=_points(stated.get(Measure.EARNED)),
                spent=_points(stated.get(Measure.SPENT)),
                balance=_points(stated.get(Measure.BALANCE)),
            ),
        )


def _points(amount: int | None) -> Decimal | None:
    return None if amount is None else amounts.points(amount)


def reconciliation_table(heroes: Sequence[ClosingBalance]) -> list[list[str]]:
    """A header, and a line for each hero. The file's own figures stand beside the ledger's."""
    pools = list(dict.fromkeys(pool for hero in heroes for pool in hero.pools))
    lines = [["Hero", "Earned", "Spent", "Balance", *pools]]
    for hero in heroes:
        figures = [
            _beside(hero.earned, hero.file.earned),
            _beside(hero.spent, hero.file.spent),
            _beside(hero.balance, hero.file.balance),
        ]
        others = [f"{hero.pools[pool]:,}" if pool in hero.pools else "" for pool in pools]
        lines.append([hero.name, *figures, *others])
    return lines


def _beside(figure: Decimal, in_file: Decimal | None) -> str:
    return f"{figure:,}" if in_file is None else f"{figure:,} (file: {in_file:,})"
