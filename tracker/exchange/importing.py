"""Bringing a spreadsheet in: reading the file, then writing its new rows as one action."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from tracker.campaign.pen import Pen
from tracker.exchange.spreadsheets.booking import Booking
from tracker.exchange.spreadsheets.headers import ROLES
from tracker.exchange.spreadsheets.known import Sorting, sort_out
from tracker.exchange.spreadsheets.reading import read
from tracker.exchange.spreadsheets.records import Findings, Options, Progress, Reading, Remark, remark
from tracker.exchange.spreadsheets.totals import check_balances
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.text import counted, folded, listing

__all__ = ["ROLES", "ImportProblems", "Options", "Reading", "import_rows", "read_file"]

_MOST_NOTICES = 200


class ImportProblems(Refusal):
    """An import that stops, with the whole of its preview."""

    def __init__(self, pen: Pen, problems: Sequence[Remark], skippable: bool) -> None:
        remedy = "Correct the file, or leave those rows out with --skip-problems." if skippable else ""
        listed = "".join(f"\n  {problem}" for problem in problems)
        message = f"Nothing is imported, because of {counted(len(problems), 'problem')}:{listed}\n{remedy}"
        super().__init__("import-problems", message.strip())
        self.lines, self.notices, self.data = pen.lines, pen.notices, pen.data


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
def import_rows(pen: Pen, reading: Reading, options: Options, progress: Progress | None = None) -> None:
    pen.begin("import")
    pen.about["file"] = reading.name
    findings = Findings()
    sorting = sort_out(pen.books, reading.rows, findings)
    booking, faulty = _book(pen, reading, sorting, options.skip_problems, progress)
    questions = reading.findings.questions + _own_export(pen, reading, sorting)
    problems = sorted({*questions, *reading.findings.problems, *faulty.values()})
    stops = bool(questions or (problems and not options.skip_problems))
    pen.notices += _notices(reading.findings, findings, booking.findings)
    _report(pen, reading, booking, len(sorting.already), problems)
    if stops:
        raise ImportProblems(pen, problems, not questions)
    pen.notices += [f"Skipped. {problem}" for problem in problems]
    pen.entries += booking.pen.entries


def _own_export(pen: Pen, reading: Reading, sorting: Sorting) -> list[Remark]:
    """Our own CSV holds what was entered by hand, which no earlier import knows."""
    if not {"Action", "Row", "Exceptions"} <= set(reading.headers):
        return []
    present = {folded(hero.name) for hero in pen.books.heroes.values()}
    again = (
        row for place, row in enumerate(reading.rows) if place not in sorting.already and folded(row.hero) in present
    )
    why = "this is a tracker's own export, of a hero who is here already. To move a campaign, export it as JSON."
    return [remark(row, why) for row in islice(again, 1)]


def _book(
    pen: Pen, reading: Reading, sorting: Sorting, skipping: bool, progress: Progress | None
) -> tuple[Booking, dict[int, Remark]]:
    """Leaving a row out can change what later ones cost, so skipping goes on until a booking has no fault."""
    faulty, checked = dict(sorting.edits), False
    while True:
        places = [place for place in range(len(reading.rows)) if place not in sorting.already and place not in faulty]
        booking = Booking(pen, reading, places, progress)
        found = booking.refused | ({} if checked else _wrong_balances(pen, reading, sorting, booking))
        found |= dict(booking.overspent(found if skipping else {})) | found
        faulty, checked = faulty | found, True
        if not found or not skipping:
            return booking, faulty


def _wrong_balances(pen: Pen, reading: Reading, sorting: Sorting, booking: Booking) -> dict[int, Remark]:
    if all(row.balance is None for row in reading.rows):
        return {}
    ids, books = booking.setting.heroes, pen.books
    held = Counter({hero.id: books.totals(hero).balance for hero in books.heroes.values()})
    moves = []
    for place, row in enumerate(reading.rows):
        hero, old = ids.get(folded(row.hero), 0), sorting.already.get(place)
        worth = row.amount if row.amount is not None else old.worth if old else booking.worth.get(place, 0)
        held[hero] -= worth if old and old.stands else 0
        moves.append((hero, worth))
    wrong = check_balances(reading.rows, moves, held)
    # Under "Total", some keep all that was ever earned.
    if wrong and "total" in reading.columns.get("balance", "").lower():
        wrong = wrong if check_balances(reading.rows, [(hero, max(0, n)) for hero, n in moves], {}) else {}
    return {place: why for place, why in wrong.items() if place not in sorting.already and place not in sorting.edits}


def _notices(*findings: Findings) -> Iterator[str]:
    for topic, notices in (pair for found in findings for pair in found.notices.items()):
        yield from map(str, notices[:_MOST_NOTICES])
        if len(notices) > _MOST_NOTICES:
            yield f"And {len(notices) - _MOST_NOTICES:,} more of the same sort ({topic})."


def _report(pen: Pen, reading: Reading, booking: Booking, already: int, problems: Sequence[Remark]) -> None:
    ids, draft, pool = booking.setting.heroes, booking.pen, booking.pool
    named = {ids.get(folded(name)) for name in {row.hero for row in reading.rows}}
    closing = {hero.name: draft.balance(hero.id, pool) for hero in draft.heroes.values() if hero.id in named}
    pen.lines += reading.how
    if not reading.findings.questions:
        pen.lines.append(f"{counted(len(booking.worth), 'new row')}; {already:,} already imported.")
    pen.lines += [*booking.setting.news(), *draft.lines]
    if closing:
        balances = listing((f"{name} {amounts.shown(left)}" for name, left in closing.items()), most=len(closing))
        pen.lines.append(f"Closing balances in {pen.rules.pool_name(pool)}: {balances}.")
    pen.data |= {
        "new": len(booking.worth),
        "already": already,
        "heroes": [{"name": name, "balance": amounts.number(left)} for name, left in closing.items()],
        "problems": [_problem_data(problem) for problem in problems],
        "notices": list(pen.notices),
        "columns": reading.columns,
    }


def _problem_data(problem: Remark) -> dict[str, Any]:
    return {"row": problem.line, "message": str(problem)} | ({"tab": problem.tab} if problem.tab else {})
