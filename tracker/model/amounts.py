"""Amounts are whole hundredths of a point, so that sums are exact."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tracker.model import bounds
from tracker.model.errors import Misuse, Refusal
from tracker.model.text import quoted

Points = int | float | Decimal | str

POINT = 100
MOST = bounds.POINTS * POINT

_SIGNS = str.maketrans("−–—\u00a0\u202f\u2009’", "---   '")
_SPELLINGS = {
    point: rf"(?a)([+-]?) ?(\d*|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+)(?:[{point}](\d*))?"
    for point, group in (".,", ",.")
}


def reading(text: str, point: str) -> int | None:
    """The amount that `text` spells where `point` is the decimal mark, if it spells one."""
    if len(text) >= 60:
        return None
    match = re.fullmatch(_SPELLINGS[point], text.translate(_SIGNS).strip())
    if not match or not (match[2] or match[3]):
        return None
    decimals = (match[3] or "").rstrip("0")
    if len(decimals) > 2:
        return None
    size = int(re.sub(r"\D", "", match[2]) or 0) * POINT + int(decimals.ljust(2, "0"))
    return -size if match[1] == "-" else size


def is_doubtful(text: str) -> bool:
    """Whether it is thousands in one country and three decimals in the next."""
    return bool(re.fullmatch(r"\D*[1-9]\d{0,2}[.,]\d{3}", text.strip()))


def parse(text: str) -> int:
    readings = {amount for point in ".," if (amount := reading(text, point)) is not None}
    if readings and is_doubtful(text):
        remedy = f"Type {plain(max(readings, key=abs))}, or a number with two decimals at most."
        raise Refusal(
            "ambiguous-amount", f"{quoted(text)} could be thousands or decimals. {remedy}"
        )
    if not readings:
        if re.fullmatch(r"[+-]?[\d.,]+(e\+?\d+)?", text.strip(), re.IGNORECASE):
            raise Refusal("bad-amount", f"{quoted(text)} is not an amount. {_RANGE}")
        raise Misuse(f"{quoted(text)} is not an amount. Type a number, such as 4 or 2.5.")
    return bounded(readings.pop())


_RANGE = f"Amounts go up to {bounds.POINTS:,}, with two decimals at most."


def of(given: Points) -> int:
    """The amount of so many points, given as a number or as someone typed it."""
    if isinstance(given, str):
        return parse(given)
    number = Decimal(str(given))
    if not number.is_finite() or abs(number) > bounds.POINTS or number * POINT % 1:
        raise Refusal("bad-amount", f"{quoted(str(given))} is not an amount. {_RANGE}")
    return int(number * POINT)


def if_given(given: Points | None) -> int | None:
    return None if given is None else of(given)


def bounded(amount: int) -> int:
    if abs(amount) > MOST:
        raise Refusal("bad-amount", f"{shown(amount)} is too large. {_RANGE}")
    return amount


def positive(amount: int, what: str, remedy: str = "") -> int:
    if amount <= 0:
        raise Refusal(
            "bad-amount",
            f"{what} must be more than 0, and this is {shown(amount)}. {remedy}".strip(),
        )
    return bounded(amount)


def shown(amount: int) -> str:
    whole, hundredths = divmod(abs(amount), POINT)
    sign = "-" if amount < 0 else ""
    decimals = f".{hundredths:02}".rstrip("0") if hundredths else ""
    return f"{sign}{whole:,}{decimals}"


def signed(amount: int) -> str:
    return f"+{shown(amount)}" if amount > 0 else shown(amount)


def plain(amount: int) -> str:
    """As `parse` takes it back."""
    return shown(amount).replace(",", "")


def number(amount: int) -> int | float:
    """For JSON only. Every amount within the limits prints exactly."""
    return amount / POINT if amount % POINT else amount // POINT


def points(amount: int) -> Decimal:
    """An amount as results and views give it."""
    return Decimal(plain(amount))


def spread(amount: int, ways: int) -> Sequence[int]:
    share, over = divmod(amount, ways)
    return [share + 1] * over + [share] * (ways - over)
