"""One way of writing numbers, and one of writing days, chosen from all that a file holds."""

import re
from collections.abc import Collection
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from tracker.model import amounts, dates
from tracker.model.text import printable, quoted

_BLANKS = frozenset(("", "-", "--", "–", "—", "−", "n/a", "absent"))
_DRESSING = re.compile(r"^['=]|\s*(e?xp|points?|pts?)\.?$", re.IGNORECASE)
_NEGATIVE = re.compile(r"\(([^+-]+)\)|([^+-]+)-")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](\.[0-9]+)?[eE][+-][0-9]{1,2}")
_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(T[\d:.]+)?")
# A date cell that has lost its format shows a count of days: here 1982 to 2091.
_SERIAL = re.compile(r"([3-6][0-9]{4})([.,][0-9]+)?")
_DAY_ZERO = date(1899, 12, 30)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－．，", "0123456789+-.,")
_NUMBERED = re.compile(
    r"(?:session|sess|game|episode|ep|s)?[ .#]*([0-9]{1,6})(?:[.,]0+)?(?:\s*[:.–—-]?\s+(.*))?", re.I
)
_OTHER = {".": ",", ",": "."}
_LEAP = 30
"""How many times the largest plain amount a doubtful one may be, and still be taken for thousands."""


class Spelling(NamedTuple):
    how: str = ""
    doubt: str = ""
    """A cell that could be read in two ways, where nothing says which."""
    question: str = ""


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def is_number(cell: str) -> bool:
    return any(amounts.reading(_bare(cell), mark) is not None for mark in _OTHER)


def session_label(text: str) -> tuple[int | None, str]:
    """The number, if there is one, and the title."""
    match = _NUMBERED.fullmatch(text)
    return (int(match[1]), match[2] or "") if match else (None, text)


def _bare(cell: str) -> str:
    text = _DRESSING.sub("", printable(cell[:80]).translate(_FULL_WIDTH).strip())
    if _SCIENTIFIC.fullmatch(text):
        return f"{Decimal(text):.6f}"
    return f"-{match[1] or match[2]}" if (match := _NEGATIVE.fullmatch(text)) else text


def read_numbers(cells: Collection[str], decimal: str) -> tuple[dict[str, int], Spelling]:
    """The amount that each readable cell spells."""
    values: dict[str, int] = {}
    doubtful: dict[str, str] = {}
    marks: set[str] = set()
    for cell in cells:
        text = _bare(cell)
        if amounts.is_doubtful(text):
            doubtful[cell] = text
            continue
        readings = {
            mark: amount for mark in _OTHER if (amount := amounts.reading(text, mark)) is not None
        }
        if len(readings) == 1:
            marks |= readings.keys()
        if readings:
            values[cell] = max(readings.values())
    mark = decimal or (
        min(marks) if len(marks) == 1 else "" if marks else _mark_by_size(values, doubtful.values())
    )
    if doubtful and not mark:
        cell = next(iter(doubtful))
        text = doubtful[cell]
        sign = "," if "," in text else "."
        question = (
            f"{quoted(cell)} could be thousands or decimals. "
            f"Give --decimal {_OTHER[sign]} if it is {text.replace(sign, '')}, or --decimal {sign} if not."
        )
        return values, Spelling("", cell, question)
    values |= {
        cell: amount
        for cell, text in doubtful.items()
        if (amount := amounts.reading(text, mark)) is not None
    }
    how = f"Numbers have a decimal {'point' if mark == '.' else 'comma'}" if mark else ""
    example = next(
        (
            f", so {quoted(cell)} is {amounts.plain(values[cell])}"
            for cell in doubtful
            if cell in values
        ),
        "",
    )
    return values, Spelling(how and f"{how}{example}.")


def _mark_by_size(whole: dict[str, int], doubtful: Collection[str]) -> str:
    """Beside 300 and 50, 1,250 is thousands: no one writes three decimals there. Beside 10, 3.333 may be a third."""
    signs = {"," if "," in text else "." for text in doubtful}
    if len(signs) != 1:
        return ""
    sign = signs.pop()
    smallest = min(abs(amounts.reading(text, _OTHER[sign]) or 0) for text in doubtful)
    return _OTHER[sign] if smallest <= _LEAP * max(map(abs, whole.values()), default=0) else ""


def read_days(cells: Collection[str], day_first: bool | None) -> tuple[dict[str, str], Spelling]:
    """The day that each readable cell spells, as year-month-day. A blank cell is undated."""
    both = {cell: ("", "") if is_blank(cell) else _both_ways(cell) for cell in cells}
    telling = [pair for pair in both.values() if pair[0] != pair[1]]
    if day_first is None and telling:
        for_day, for_month = (sum(pair[other] is None for pair in telling) for other in (1, 0))
        doubt = next((cell for cell, pair in both.items() if all(pair) and pair[0] != pair[1]), "")
        if doubt and bool(for_day) == bool(for_month):
            question = f"{quoted(doubt)} could be {' or '.join(map(str, both[doubt]))}."
            clear = {
                cell: one for cell, (one, other) in both.items() if one == other and one is not None
            }
            return clear, Spelling("", doubt, f"{question} Give --day-first or --month-first.")
        day_first = for_day >= for_month
        if cell := _may_be_year_first(
            {cell: pair[not day_first] for cell, pair in both.items() if not is_blank(cell)}
        ):
            question = f"{quoted(cell)} may have its year first. Write the years in full, or give --day-first if not."
            return {}, Spelling("", cell, question)
    days = {cell: day for cell, pair in both.items() if (day := pair[not day_first]) is not None}
    how = [f"Dates have the {'day' if day_first else 'month'} first."] if telling else []
    if serial := next((cell for cell in days if _SERIAL.fullmatch(cell.strip())), ""):
        how.append(
            f"Dates are a spreadsheet's count of days, so {quoted(serial)} is {days[serial]}."
        )
    return days, Spelling(" ".join(how))


def _may_be_year_first(days: dict[str, str | None]) -> str:
    """The first of some dates like 24/01/05 that are in order only when the year is first."""
    short = [re.fullmatch(r"(\d\d)\D(\d\d)\D(\d\d)", cell.strip()) for cell in days]
    other = [
        dates.reading(f"20{match[1]}-{match[2]}-{match[3]}", True) if match else None
        for match in short
    ]

    def in_order(run: list[str]) -> bool:
        return run in (sorted(run), sorted(run, reverse=True))

    doubtful = (
        all(other)
        and in_order(list(map(str, other)))
        and not in_order(list(map(str, days.values())))
    )
    return next(iter(days)) if doubtful else ""


def _both_ways(cell: str) -> tuple[str | None, str | None]:
    if serial := _SERIAL.fullmatch(cell.strip()):
        day = (_DAY_ZERO + timedelta(int(serial[1]))).isoformat()
        return day, day
    text = match[1] if (match := _ISO.fullmatch(cell)) else cell.translate(_FULL_WIDTH)
    one = dates.reading(text, True)
    other = one if match else dates.reading(text, False)
    return one.isoformat() if one else None, other.isoformat() if other else None
