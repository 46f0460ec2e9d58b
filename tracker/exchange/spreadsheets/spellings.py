"""One way of writing numbers, and one of writing days, chosen from all that a file holds."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from tracker.model import amounts, dates
from tracker.model.text import printable

NO_VALUE = "#NO VALUE in"
"""Stands, with the cell's name, for a formula whose result is not in the file."""

_DASHES = frozenset(("-", "--", "---", "–", "—", "−", "n/a"))
ABSENT_WORDS = frozenset(("absent", "abs", "abs.", "away", "missed", "no show"))
_ABSENT = _DASHES | ABSENT_WORDS
_ERROR = re.compile(rf"{NO_VALUE} \w+|#N/A|#[A-Z/0]{{3,7}}[!?]")

_DRESSING = re.compile(r"^['=]|\s*(e?xp|points?|pts?|karma)\.?$", re.IGNORECASE)
_NEGATIVE = re.compile(r"\(([^+-]+)\)|([^+-]+)-")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](\.[0-9]+)?[eE][+-][0-9]{1,2}")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９＋－．，", "0123456789+-.,")
_OTHER_MARK = {".": ",", ",": "."}
_LEAP = 30
"""How many times the largest plain amount a doubtful one may be, and be taken for thousands."""

_ISO = re.compile(r"(\d{4}-\d\d-\d\d)(T[\d:.]+)?")
# A date cell that has lost its format shows a count of days: here 1982 to 2091.
_SERIAL = re.compile(r"([3-6][0-9]{4})([.,][0-9]+)?")
_DAY_ZERO = date(1899, 12, 30)
_DOTTED = re.compile(r"\s*\d{1,2}\. ?\d{1,2}\. ?\d")
_SHORT_DATE = re.compile(r"(\d\d)\D(\d\d)\D(\d\d)")
_NUMBERED = re.compile(
    r"(?:session|sess|game|episode|ep|week|s)?[ .#]*([0-9]{1,6})(?:[.,]0+)?"
    r"(?:\s*[:.–—-]?\s+(.*))?",
    re.IGNORECASE,
)


def is_blank(cell: str) -> bool:
    return not cell.strip() or cell.strip().lower() in _DASHES


def is_absence(cell: str) -> bool:
    return cell.strip().lower() in _ABSENT


def is_error(cell: str) -> bool:
    """Whether a formula left no result here."""
    return bool(_ERROR.fullmatch(cell.strip()))


def is_number(cell: str) -> bool:
    return rough_amount(cell) is not None


def rough_amount(cell: str) -> int | None:
    """For comparing cells before the file's decimal mark is known."""
    readings = (_amount(cell, mark) for mark in _OTHER_MARK)
    return next((amount for amount in readings if amount is not None), None)


def is_day(cell: str) -> bool:
    return any(_both_ways(cell))


@lru_cache(maxsize=8192)
def session_label(text: str) -> tuple[int | None, str]:
    """The number, if there is one, and the title."""
    match = _NUMBERED.fullmatch(text)
    return (int(match[1]), match[2] or "") if match else (None, text)


@dataclass
class Numbers:
    values: dict[str, int] = field(default_factory=dict)
    """By cell."""
    mark: str = ""
    doubtful: list[str] = field(default_factory=list)
    """The cells that are thousands in one country, and decimals in the next."""

    @property
    def rounded(self) -> list[str]:
        return [cell for cell in self.values if _is_rounded(cell, self.mark)]


def read_numbers(cells: Collection[str], given: str, last_time: str) -> Numbers:
    """Doubtful cells are left without a value if nothing settles the decimal mark."""
    numbers = Numbers()
    marks: set[str] = set()
    for cell in cells:
        readings = {mark: _amount(cell, mark) for mark in _OTHER_MARK}
        possible = {mark: amount for mark, amount in readings.items() if amount is not None}
        if len(set(possible.values())) > 1:
            numbers.doubtful.append(cell)
        elif possible:
            numbers.values[cell] = max(possible.values())
        if len(possible) == 1:
            marks |= possible.keys()
    if given or len(marks) == 1:
        numbers.mark = given or marks.pop()
    else:
        numbers.mark = last_time or ("" if marks else _mark_by_size(numbers))
    if numbers.mark:
        numbers.values |= {cell: _amount(cell, numbers.mark) or 0 for cell in numbers.doubtful}
    return numbers


def _mark_by_size(numbers: Numbers) -> str:
    """Beside 300 and 50, 1,250 is thousands. Beside 10, 3.333 may be a third."""
    signs = {"," if "," in cell else "." for cell in numbers.doubtful}
    if len(signs) != 1:
        return ""
    mark = _OTHER_MARK[signs.pop()]
    smallest = min(abs(_amount(cell, mark) or 0) for cell in numbers.doubtful)
    largest_plain = max(map(abs, numbers.values.values()), default=0)
    return mark if smallest <= _LEAP * largest_plain else ""


def _bare(cell: str) -> str:
    text = _DRESSING.sub("", printable(cell).translate(_FULL_WIDTH).strip())
    if _SCIENTIFIC.fullmatch(text):
        return f"{Decimal(text):.6f}"
    match = _NEGATIVE.fullmatch(text)
    return f"-{match[1] or match[2]}" if match else text


@lru_cache(maxsize=8192)
def _amount(cell: str, mark: str) -> int | None:
    """Of a number, or of a sum such as 2+1."""
    if len(cell) > 80:
        return None
    total = 0
    for term in _bare(cell).removeprefix("+").split("+"):
        amount = amounts.reading(term, mark)
        if amount is None and re.fullmatch(rf"-?[0-9]{{1,9}}[{mark}][0-9]+", term.strip()):
            exact = Decimal(term.replace(",", ".")) * amounts.POINT
            amount = int(exact.to_integral_value(ROUND_HALF_UP))
        if amount is None:
            return None
        total += amount
    return total


def _is_rounded(cell: str, mark: str) -> bool:
    return bool(mark and re.search(rf"[{mark}]\d\d0*[1-9]", _bare(cell)))


@dataclass
class Days:
    values: dict[str, str] = field(default_factory=dict)
    """By cell, as year-month-day."""
    day_first: bool | None = None
    """None where it makes no difference, or is in doubt."""
    doubt: str = ""
    """A cell that could be more than one day, where nothing says which."""
    could_be: str = ""
    likelier_day_first: bool = True

    @property
    def serial(self) -> str:
        return next((cell for cell in self.values if _SERIAL.fullmatch(cell.strip())), "")


def read_days(cells: Collection[str], given: bool | None, last_time: bool | None) -> Days:
    both = {cell: _both_ways(cell) for cell in cells}
    telling = {cell: pair for cell, pair in both.items() if pair[0] != pair[1]}
    days = Days()
    if telling:
        days.day_first = _order_shown(telling, last_time) if given is None else given
    if telling and days.day_first is None:
        days.doubt = next(cell for cell, pair in telling.items() if all(pair))
        days.could_be = " or ".join(telling[days.doubt])
        day_first, month_first = zip(*telling.values(), strict=True)
        days.likelier_day_first = _span(day_first) <= _span(month_first)
    chosen = 1 if days.day_first is False else 0
    days.values = {cell: pair[chosen] for cell, pair in both.items() if pair[chosen]}
    if telling and given is None and last_time is None and _may_be_year_first(days.values):
        days.doubt = next(iter(days.values))
        days.could_be = "written with its year first, which must be written in full"
    return days


def _order_shown(telling: Mapping[str, tuple[str, str]], last_time: bool | None) -> bool | None:
    """Whether the day comes first. None if a cell could be either, and nothing says."""
    only_day_first = sum(not month_first for _, month_first in telling.values())
    only_month_first = sum(not day_first for day_first, _ in telling.values())
    if bool(only_day_first) != bool(only_month_first) or not any(map(all, telling.values())):
        return only_day_first >= only_month_first
    if last_time is None and not only_month_first and all(map(_DOTTED.match, telling)):
        return True
    return last_time


def _span(days: Collection[str]) -> timedelta:
    known = [date.fromisoformat(day) for day in days if day]
    return max(known) - min(known)


def _may_be_year_first(days: Mapping[str, str]) -> bool:
    """Whether dates like 24/01/05 are in order only when the year is first."""
    year_first = []
    for cell in days:
        match = _SHORT_DATE.fullmatch(cell.strip())
        day = dates.reading(f"20{match[1]}-{match[2]}-{match[3]}", True) if match else None
        if day is None:
            return False
        year_first.append(day.isoformat())
    return _in_order(year_first) and not _in_order(list(days.values()))


def _in_order(days: list[str]) -> bool:
    return days in (sorted(days), sorted(days, reverse=True))


def _both_ways(cell: str) -> tuple[str, str]:
    """With the day first, and with the month first. What is no day is empty."""
    if serial := _SERIAL.fullmatch(cell.strip()):
        day = (_DAY_ZERO + timedelta(int(serial[1]))).isoformat()
        return day, day
    if iso := _ISO.fullmatch(cell):
        day = _day(iso[1], True)
        return day, day
    text = cell.translate(_FULL_WIDTH)
    return _day(text, True), _day(text, False)


def _day(text: str, day_first: bool) -> str:
    day = dates.reading(text, day_first)
    return day.isoformat() if day else ""
