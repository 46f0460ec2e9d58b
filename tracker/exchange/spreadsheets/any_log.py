"""Bringing in a GM's own log: its tables, its rows, those that are new, and their booking."""

from collections.abc import Mapping

from tracker.campaign.pending import PendingAction
from tracker.exchange.spreadsheets.booking import Booking
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.known import Sorting, sort_out
from tracker.exchange.spreadsheets.log import Log, read_log
from tracker.exchange.spreadsheets.look_alikes import BY_HAND, DIFFERENT, settle_look_alikes
from tracker.exchange.spreadsheets.outcome import Outcome
from tracker.exchange.spreadsheets.questions import Question
from tracker.exchange.spreadsheets.reading import Options, Reading, about_import
from tracker.exchange.spreadsheets.reconciliation import Reconciliation
from tracker.exchange.spreadsheets.records import Progress, Role, Spreadsheet
from tracker.exchange.spreadsheets.tables import find_tables
from tracker.model.text import match_key


def import_log(
    pending: PendingAction,
    file: Spreadsheet,
    options: Options,
    context: Context,
    progress: Progress | None,
) -> Outcome:
    log = read_log(file, find_tables(file, context), context, progress)
    sorting = sort_out(log.rows, context)
    faulty = settle_look_alikes(log.rows, sorting, context)

    def book() -> Booking:
        booking = Booking(pending, log, context, options.new)
        out = faulty.keys() | sorting.already.keys()
        places = [place for place in range(len(log.rows)) if place not in out]
        booking.write(places, sorting.already, progress)
        return booking

    booking = book()
    sums = _reconciled(log, sorting, booking, context)
    asked = [*context.findings.questions, *booking.findings.questions]
    is_open = bool(asked or faulty or booking.refused)
    skipping = options.skip_problems and all(question.skippable for question in asked)
    # While a row is in doubt, sums that do not add up are no news.
    if skipping or not is_open:
        asked += sums.wrong_totals
        new = {place: it for place, it in sums.wrong_rows.items() if place not in sorting.already}
        found = (new | booking.refused) or dict(booking.overspent())
    else:
        found = booking.refused
    faulty |= found
    # Leaving a row out can change what later ones cost, and what can be paid for.
    while skipping and found:
        booking = book()
        found = booking.refused or dict(booking.overspent())
        faulty |= found

    names = {row.hero for row in log.rows}
    return Outcome(
        draft=booking.draft,
        about=about_import(file, log.tables, _as_settled(context.reading, log)),
        tables=log.tables,
        new=len(booking.worth),
        already=len(sorting.already),
        heroes={booking.setting.heroes.get(match_key(name), 0) for name in names},
        stated=sums.stated,
        problems=_in_order([*asked, *faulty.values()]),
        lines=[*booking.setting.news(), *booking.draft.lines],
        notices=[*booking.findings.notices(), *sums.notices],
    )


def _reconciled(log: Log, sorting: Sorting, booking: Booking, context: Context) -> Reconciliation:
    worths = dict(booking.worth)
    held: dict[tuple[str, str], int] = {}
    if any(table.totals or table.having(Role.BALANCE) for table in log.tables):
        held = _held_besides(log, sorting, context)
        worths |= dict.fromkeys(booking.left_out, 0)
        for place, old in sorting.already.items():
            amount = log.rows[place].amount
            worths[place] = old.worth if amount is None else amount
    return Reconciliation(log, worths, held, context)


def _held_besides(log: Log, sorting: Sorting, context: Context) -> dict[tuple[str, str], int]:
    snapshot = context.snapshot
    held = {
        (hero.name, pool): balance
        for hero in snapshot.heroes.values()
        for pool, balance in snapshot.balances(hero.id).items()
    }
    for place, old in sorting.already.items():
        account = (log.rows[place].hero, log.rows[place].pool)
        if old.stands and account in held:
            held[account] -= old.worth
    return held


def _as_settled(reading: Reading, log: Log) -> Reading:
    return reading.model_copy(
        update={
            "matches": _lasting(reading.matches),
            "decimal": log.formats.numbers.mark,
            "day_first": log.formats.days.day_first,
            "newest_first": log.newest_first,
        }
    )


def _lasting(matches: Mapping[str, str]) -> dict[str, str]:
    """That today's look-alikes are different says nothing of next week's."""
    passing = (match_key(BY_HAND), DIFFERENT)
    return {
        text: meaning
        for text, meaning in matches.items()
        if (match_key(text), match_key(meaning)) != passing
    }


def _in_order(problems: list[Question]) -> list[Question]:
    """Those about the whole file come first."""
    return sorted(dict.fromkeys(problems), key=lambda it: (it.skippable, it.tab, it.row))
