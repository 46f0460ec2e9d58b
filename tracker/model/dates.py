"""Days as people spell them."""

import re
from datetime import date

from tracker.model.errors import Refusal
from tracker.model.text import quoted

_MONTHS = "january february march april may june july august september october november december"
_TIME = r"[t,\s]+\d{1,2}:\d\d(:\d\d(\.\d+)?)?\s*([ap]\.?m\.?)?\s*(z|utc|[+-]\d\d(:?\d\d)?)?$"
_FILLER = r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?<=\d)(st|nd|rd|th)\b|\bof\b"


def reading(text: str, day_first: bool) -> date | None:
    """The day that `text` spells, if it spells a whole one.

    `day_first` settles only 03/04/2024 and its like.
    """
    bare = re.sub(_FILLER, " ", re.sub(_TIME, "", text[:80].strip().lower()))
    if re.fullmatch(r"\d{8}", bare):
        bare = f"{bare[:4]}-{bare[4:6]}-{bare[6:]}"
    parts = re.findall(r"[0-9]+|[^\W\d_]+", bare)
    if len(parts) != 3:
        return None
    months = [
        str(n)
        for part in parts
        for n, name in enumerate(_MONTHS.split(), 1)
        if _abbreviates(part, name)
    ]
    if months:
        parts = [part for part in parts if part.isdigit()]
        parts.insert(1, months[0])
    if len(parts) != 3 or not all(part.isascii() and part.isdigit() for part in parts):
        return None
    if len(parts[0]) == 4:
        year, month, day = parts
    elif day_first or months:
        day, month, year = parts
    else:
        month, day, year = parts
    if len(year) == 2:
        year = ("19" if year >= "69" else "20") + year
    try:
        return date(int(year), int(month), int(day)) if len(year) == 4 else None
    except (ValueError, OverflowError):
        return None


def _abbreviates(word: str, name: str) -> bool:
    return len(word) >= 3 and name.startswith(word)


def parse(text: str) -> str:
    readings = sorted({day.isoformat() for first in (True, False) if (day := reading(text, first))})
    if len(readings) > 1:
        raise Refusal(
            "ambiguous-date",
            f"{quoted(text)} could be {' or '.join(readings)}. Type the one that you mean.",
        )
    if not readings:
        raise Refusal(
            "bad-date", f"{quoted(text)} is not a day of the calendar. Type it as year-month-day."
        )
    return readings[0]
