"""Bringing a spreadsheet in: reading the file, then writing its new rows as one action."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from pathlib import Path

from tracker.campaign.pending import PendingAction
from tracker.exchange.spreadsheets.booking import Booking
from tracker.exchange.spreadsheets.headers import ROLES
from tracker.exchange.spreadsheets.known import Sorting, sort_out
from tracker.exchange.spreadsheets.reading import read
from tracker.exchange.spreadsheets.records import (
    Findings,
    Options,
    Progress,
    Reading,
    Remark,
    remark,
)
from tracker.exchange.spreadsheets.totals import check_balances
from tracker.model import amounts, payloads
from tracker.model.errors import Refusal
from tracker.model.kinds import ActionKind
from tracker.model.results import IF_GIVEN
from tracker.model.text import counted, listing, match_key

__all__ = ["ROLES", "ImportProblems", "Options", "Reading", "import_rows", "read_file"]

_MOST_NOTICES = 200


@dataclass(frozen=True)
class ClosingBalance:
    name: str
    balance: Decimal


@dataclass(frozen=True)
class RowProblem:
    row: int
    message: str
    tab: str | None = field(metadata=IF_GIVEN)


@dataclass(frozen=True)
class ImportReport:
    new: int
    already: int
    heroes: list[ClosingBalance]
    problems: list[RowProblem]
    notices: list[str]
    columns: dict[str, str]


class ImportProblems(Refusal):
    """An import that stops, with the whole of its preview."""

    def __init__(
        self,
        pending: PendingAction,
        report: ImportReport,
        problems: Sequence[Remark],
        skippable: bool,
    ) -> None:
        remedy = (
            "Correct the file, or leave those rows out with --skip-problems." if skippable else ""
        )
        listed = "".join(f"\n  {problem}" for problem in problems)
        message = f"Nothing is imported, because of {counted(len(problems), 'problem')}:{listed}\n{remedy}"
        super().__init__("import-problems", message.strip())
        self.lines = pending.lines
        self.notices = pending.notices
        self.report = report


@contextmanager
def _uncollected() -> Iterator[None]:
    """Rows hold no cycles, and searching a million of them for some would double the time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
def read_file(path: Path, options: Options, progress: Progress | None = None) -> Reading:
    return read(path, options, progress)


@_uncollected()
def import_rows(
    pending: PendingAction, reading: Reading, options: Options, progress: Progress | None = None
) -> ImportReport:
    pending.begin(ActionKind.IMPORT)
    pending.about = payloads.About(file=reading.name)
    findings = Findings()
    sorting = sort_out(pending.snapshot, reading.rows, findings)
    booking, faulty = _book(pending, reading, sorting, options.skip_problems, progress)
    questions = reading.findings.questions + _own_export(pending, reading, sorting)
    problems = sorted({*questions, *reading.findings.problems, *faulty.values()})
    stops = bool(questions or (problems and not options.skip_problems))
    pending.notices += _notices(reading.findings, findings, booking.findings)
    report = _report(pending, reading, booking, len(sorting.already), problems)
    if stops:
        raise ImportProblems(pending, report, problems, not questions)
    pending.notices += [f"Skipped. {problem}" for problem in problems]
    pending.entries += booking.pending.entries
    return report


def _own_export(pending: PendingAction, reading: Reading, sorting: Sorting) -> list[Remark]:
    """Our own CSV holds what was entered by hand, which no earlier import knows."""
    if not {"Action", "Row", "Exceptions"} <= set(reading.headers):
        return []
    present = {match_key(hero.name) for hero in pending.snapshot.heroes.values()}
    again = (
        row
        for place, row in enumerate(reading.rows)
        if place not in sorting.already and match_key(row.hero) in present
    )
    why = "this is a tracker's own export, of a hero who is here already. To move a campaign, export it as JSON."
    return [remark(row, why) for row in islice(again, 1)]


def _book(
    pending: PendingAction,
    reading: Reading,
    sorting: Sorting,
    skipping: bool,
    progress: Progress | None,
) -> tuple[Booking, dict[int, Remark]]:
    """Leaving a row out can change what later ones cost, so skipping goes on until a booking has no fault."""
    faulty, checked = dict(sorting.edits), False
    while True:
        places = [
            place
            for place in range(len(reading.rows))
            if place not in sorting.already and place not in faulty
        ]
        booking = Booking(pending, reading, places, progress)
        found = booking.refused | (
            {} if checked else _wrong_balances(pending, reading, sorting, booking)
        )
        found |= dict(booking.overspent(found if skipping else {})) | found
        faulty, checked = faulty | found, True
        if not found or not skipping:
            return booking, faulty


def _wrong_balances(
    pending: PendingAction, reading: Reading, sorting: Sorting, booking: Booking
) -> dict[int, Remark]:
    if all(row.balance is None for row in reading.rows):
        return {}
    ids, snapshot = booking.setting.heroes, pending.snapshot
    held = Counter({hero.id: snapshot.totals(hero).balance for hero in snapshot.heroes.values()})
    moves = []
    for place, row in enumerate(reading.rows):
        hero, old = ids.get(match_key(row.hero), 0), sorting.already.get(place)
        worth = (
            row.amount
            if row.amount is not None
            else old.worth
            if old
            else booking.worth.get(place, 0)
        )
        held[hero] -= worth if old and old.stands else 0
        moves.append((hero, worth))
    wrong = check_balances(reading.rows, moves, held)
    # Under "Total", some keep all that was ever earned.
    if wrong and "total" in reading.columns.get("balance", "").lower():
        wrong = (
            wrong
            if check_balances(reading.rows, [(hero, max(0, n)) for hero, n in moves], {})
            else {}
        )
    return {
        place: why
        for place, why in wrong.items()
        if place not in sorting.already and place not in sorting.edits
    }


def _notices(*findings: Findings) -> Iterator[str]:
    for topic, notices in (pair for found in findings for pair in found.notices.items()):
        yield from map(str, notices[:_MOST_NOTICES])
        if len(notices) > _MOST_NOTICES:
            yield f"And {len(notices) - _MOST_NOTICES:,} more of the same sort ({topic})."


def _report(
    pending: PendingAction,
    reading: Reading,
    booking: Booking,
    already: int,
    problems: Sequence[Remark],
) -> ImportReport:
    ids, draft, pool = booking.setting.heroes, booking.pending, booking.pool
    named = {ids.get(match_key(name)) for name in {row.hero for row in reading.rows}}
    closing = {
        hero.name: draft.balance(hero.id, pool)
        for hero in draft.heroes.values()
        if hero.id in named
    }
    pending.lines += reading.how
    if not reading.findings.questions:
        pending.lines.append(
            f"{counted(len(booking.worth), 'new row')}; {already:,} already imported."
        )
    pending.lines += [*booking.setting.news(), *draft.lines]
    if closing:
        balances = listing(
            (f"{name} {amounts.shown(left)}" for name, left in closing.items()), most=len(closing)
        )
        pending.lines.append(f"Closing balances in {pending.rules.pool_name(pool)}: {balances}.")
    return ImportReport(
        new=len(booking.worth),
        already=already,
        heroes=[ClosingBalance(name, amounts.points(left)) for name, left in closing.items()],
        problems=[RowProblem(it.line, str(it), it.tab or None) for it in problems],
        notices=list(pending.notices),
        columns=reading.columns,
    )
