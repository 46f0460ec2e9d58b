"""Bringing a spreadsheet in, as one action.

A file becomes cells, the cells become rows under a reading, and the new rows are booked and set
beside the file's own totals. Whatever is unclear on the way is a question, and while one is open
nothing is written.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.campaign.levelling import check_levels_kept
from tracker.campaign.pending import PendingAction
from tracker.exchange.spreadsheets import files, own_csv
from tracker.exchange.spreadsheets.any_log import import_log
from tracker.exchange.spreadsheets.booking import WHY
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.outcome import ImportReport, report_of
from tracker.exchange.spreadsheets.questions import Question
from tracker.exchange.spreadsheets.reading import (
    Options,
    Reading,
    earlier_reading,
    reading_of,
    with_earlier,
)
from tracker.exchange.spreadsheets.records import Progress, Role, Spreadsheet
from tracker.exchange.spreadsheets.tables import check_columns
from tracker.model.errors import Refusal, Speller, as_keyword, with_remedies
from tracker.model.kinds import ActionKind
from tracker.model.text import counted, quoted

__all__ = ["ROLES", "ImportProblems", "ImportReport", "Options", "import_rows", "read_file"]

ROLES = tuple(role.value for role in Role)
_MOST_SHOWN = 50


class ImportProblems(Refusal):
    """An import with open questions, and the whole of its preview."""

    def __init__(self, pending: PendingAction, report: ImportReport) -> None:
        count = counted(len(report.questions), "question")
        super().__init__("import-problems", f"Nothing is imported, with {count} open.")
        self.lines = pending.lines
        self.notices = pending.notices
        self.report = report
        self.args = (self.explained(as_keyword),)

    def explained(self, spell: Speller) -> str:
        lines = [self.message]
        for question in self.report.questions[:_MOST_SHOWN]:
            lines += ["", asked(question)]
            remedies = (*(answer.remedy for answer in question.answers), *question.remedies)
            lines += [f"  {with_remedies('', [remedy], spell).strip()}" for remedy in remedies]
        if len(self.report.questions) > _MOST_SHOWN:
            lines += ["", f"And {len(self.report.questions) - _MOST_SHOWN:,} more."]
        return "\n".join(lines)


def asked(question: Question) -> str:
    others = question.rows - 1
    return f"{question} (And {counted(others, 'more row')}.)" if others else str(question)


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
def read_file(path: Path, options: Options, progress: Progress | None = None) -> Spreadsheet:
    """The file's cells. Of the options, only the encoding matters here."""
    if progress:
        progress("Opening", 0, 0)
    return files.load(path, options.encoding)


@_uncollected()
def import_rows(
    pending: PendingAction, file: Spreadsheet, options: Options, progress: Progress | None = None
) -> ImportReport:
    pending.begin(ActionKind.IMPORT)
    context = _context(pending, file, options)
    if own_csv.header_line(file):
        outcome = own_csv.import_own_csv(pending, file, context, progress)
    else:
        outcome = import_log(pending, file, options, context, progress)
    problems = outcome.problems
    can_skip = options.skip_problems and all(problem.skippable for problem in problems)
    is_stopped = bool(problems) and not can_skip

    pending.lines += context.findings.how
    if all(problem.skippable for problem in problems):
        counts = f"{counted(outcome.new, 'new row')}; {outcome.already:,} already imported."
        pending.lines.append(counts)
    pending.lines += outcome.lines
    pending.notices += [*context.findings.notices(), *outcome.notices]
    if is_stopped:
        raise ImportProblems(pending, report_of(outcome, is_stopped, pending.notices))

    unused = (text for text in options.matches if not context.glossary.was_used(text))
    pending.notices += [f"The meaning of {quoted(text)} was not needed." for text in unused]
    pending.notices += [f"Skipped. {problem}" for problem in problems]
    pending.about = outcome.about
    pending.absorb(outcome.draft)
    check_levels_kept(pending, WHY)
    return report_of(outcome, is_stopped, pending.notices)


def _context(pending: PendingAction, file: Spreadsheet, options: Options) -> Context:
    given = reading_of(options)
    check_columns(file, given)
    action, earlier = earlier_reading(pending.snapshot, file) or (0, Reading())
    context = Context(pending.snapshot, with_earlier(given, earlier), earlier)
    context.findings.how.append(f"{file.name} is read as {file.form}.")
    if earlier.columns or earlier.matches or earlier.heroes:
        context.findings.how.append(f"Your answers from action {action} still hold.")
    return context
