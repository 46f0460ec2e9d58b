"""How a file is to be read: the GM's answers, and those kept from its last import."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice
from pathlib import PurePath

import pydantic

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.spreadsheets.questions import IGNORE, SKIP, Answer, means
from tracker.exchange.spreadsheets.records import Role, Spreadsheet, Table
from tracker.model import payloads
from tracker.model.entries import Action
from tracker.model.errors import Field, Misuse
from tracker.model.kinds import ActionKind
from tracker.model.text import listing, match_key, quoted

DECIMAL_MARKS = {".": ".", "point": ".", ",": ",", "comma": ","}
DAY_FIRST = Answer(Field.DATE_ORDER, "the day comes first", value="day-first")
MONTH_FIRST = Answer(Field.DATE_ORDER, "the month comes first", value="month-first")
NEWEST_FIRST = Answer(Field.DATE_ORDER, "the rows run newest first", value="newest-first")
OLDEST_FIRST = Answer(Field.DATE_ORDER, "the rows run oldest first", value="oldest-first")
WAYS_TO_READ = (
    DAY_FIRST,
    MONTH_FIRST,
    NEWEST_FIRST,
    OLDEST_FIRST,
    Answer(Field.DECIMAL, "numbers have a decimal point", value="point"),
    Answer(Field.DECIMAL, "numbers have a decimal comma", value="comma"),
    Answer(Field.HERO, "name the hero whose log it is, or several", placeholder="NAME"),
    Answer(Field.ENCODING, "name the file's encoding", placeholder="ENCODING"),
    means("hidden rows", IGNORE, "leave out hidden rows"),
    SKIP,
)
"""What can be said of any file, whether or not it is asked."""

_ROLE_ALIASES = {
    "character": Role.HERO,
    "xp": Role.AMOUNT,
    "points": Role.AMOUNT,
    "earned": Role.AWARDED,
    "award": Role.AWARDED,
    "spend": Role.SPENT,
    "cost": Role.SPENT,
    "purchase": Role.WANT,
    "notes": Role.NOTE,
    "kind": Role.TYPE,
}
_LANDMARK_CELLS = 3
_LANDMARK_LINES = 300


@dataclass(frozen=True)
class Options:
    """What the GM says of a file."""

    hero: str | Sequence[str] = ""
    """Whose the rows are that name no one. With several heroes, each gets every row."""
    columns: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    """By role, the headers or letters of its columns. An empty header gives it to no column."""
    day_first: bool | None = None
    encoding: str = ""
    skip_problems: bool = False
    decimal: str = ""
    matches: Mapping[str, str] = field(default_factory=dict)
    """What words in the file mean."""
    new: bool = False
    """Whether unknown items are added to the catalogue."""
    newest_first: bool | None = None

    def answered(self, answer: Answer) -> "Options":
        match answer.field:
            case Field.COLUMN:
                return replace(self, columns=self._columns_with(answer.value, answer.subject))
            case Field.MATCH:
                return replace(self, matches={**self.matches, answer.subject: answer.value})
            case Field.HERO:
                return replace(self, hero=[name.strip() for name in answer.value.split(",")])
            case Field.DECIMAL:
                return replace(self, decimal=answer.value)
            case Field.DATE_ORDER if answer in (NEWEST_FIRST, OLDEST_FIRST):
                return replace(self, newest_first=answer == NEWEST_FIRST)
            case Field.DATE_ORDER:
                return replace(self, day_first=answer == DAY_FIRST)
            case Field.ENCODING:
                return replace(self, encoding=answer.value)
            case Field.NEW:
                return replace(self, new=True)
            case _:
                return replace(self, skip_problems=True)

    def _columns_with(self, role: str, header: str) -> dict[str, list[str]]:
        columns = {
            other: [name for name in _several(names) if name != header]
            for other, names in self.columns.items()
        }
        columns.setdefault(role, []).append(header)
        return columns


def _several(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given


class Reading(payloads.Payload):
    """All that cannot be seen from the file alone."""

    columns: dict[str, Role] = pydantic.Field(default_factory=dict)
    """By header or letter."""
    unused_roles: list[Role] = pydantic.Field(default_factory=list)
    matches: dict[str, str] = pydantic.Field(default_factory=dict)
    heroes: list[str] = pydantic.Field(default_factory=list)
    decimal: str = ""
    day_first: bool | None = None
    newest_first: bool | None = None


class ImportAbout(payloads.About):
    """What an import keeps, so that the same log is read in the same way next time."""

    reading: Reading
    landmarks: list[str] = pydantic.Field(default_factory=list)
    """Digests of the first and last lines under each header."""
    header: str = ""
    """A digest too."""
    has_arcs: bool = False


def reading_of(options: Options) -> Reading:
    if options.decimal and options.decimal not in DECIMAL_MARKS:
        raise Misuse(f"{quoted(options.decimal)} is not a decimal mark. Give point or comma.")
    columns = {}
    unused = []
    for name, headers in options.columns.items():
        role = _role_called(name)
        for header in _several(headers):
            if header.strip():
                columns[header.strip()] = role
            else:
                unused.append(role)
    return Reading(
        columns=columns,
        unused_roles=unused,
        matches={text.strip(): meaning.strip() for text, meaning in options.matches.items()},
        heroes=[name.strip() for name in _several(options.hero) if name.strip()],
        decimal=DECIMAL_MARKS.get(options.decimal, ""),
        day_first=options.day_first,
        newest_first=options.newest_first,
    )


def _role_called(name: str) -> Role:
    key = re.sub(r"[ _]", "-", name.strip().lower())
    with suppress(ValueError):
        return _ROLE_ALIASES.get(key) or Role(key)
    raise Misuse(f"{quoted(name)} is not a role for a column. Choose {listing(Role, 'or', 20)}.")


def with_earlier(given: Reading, earlier: Reading) -> Reading:
    """Today's answers over earlier ones. Formats are left apart: the file may settle them."""
    alone = {Role.HERO, Role.AMOUNT, Role.DATE, Role.ARC}
    replaced = alone.intersection(given.columns.values()).union(given.unused_roles)
    kept = {header: role for header, role in earlier.columns.items() if role not in replaced}
    return given.model_copy(
        update={
            "columns": kept | given.columns,
            "unused_roles": list(dict.fromkeys(earlier.unused_roles + given.unused_roles)),
            "matches": earlier.matches | given.matches,
            "heroes": given.heroes or earlier.heroes,
        }
    )


def about_of(action: Action) -> ImportAbout | None:
    """None for an import that kept no reading."""
    with suppress(ValueError):
        return ImportAbout.read(action.about)
    return None


def earlier_reading(snapshot: Snapshot, file: Spreadsheet) -> tuple[int, Reading] | None:
    """The latest import of the same log, and its reading.

    It is the same log if it still has a line of that one, or has its name and its header.
    """
    imports = snapshot.ledger.actions_of_kind(ActionKind.IMPORT)
    digests = set(_end_digests(file)) if imports else set()
    for action in reversed(imports):
        about = about_of(action)
        if about is None:
            continue
        same_name = _stem(about.file) == _stem(file.name)
        shares_a_line = not digests.isdisjoint(about.landmarks)
        if not (shares_a_line or (same_name and about.header in digests)):
            continue
        if not _stands(snapshot, action):
            continue
        # Two heroes' own logs can look alike, so whose it is takes more to carry over.
        if same_name and shares_a_line:
            return action.number, about.reading
        return action.number, about.reading.model_copy(update={"heroes": []})
    return None


def _stands(snapshot: Snapshot, action: Action) -> bool:
    return next(snapshot.ledger.standing_between(action.first, action.last), None) is not None


def _stem(name: str) -> str:
    """Without the numbers that dates, weeks and second downloads add to it."""
    return re.sub(r"[\d\W_]+", "", PurePath(name).stem).casefold()


def _end_digests(file: Spreadsheet) -> Iterator[str]:
    for tab in file.tabs:
        yield from map(_digest, tab.lines[:_LANDMARK_LINES] + tab.lines[-_LANDMARK_LINES:])


def _digest(cells: Sequence[str]) -> str:
    """Of the first few cells only, so that a column can be added."""
    first = islice(filter(None, map(match_key, cells)), _LANDMARK_CELLS)
    return sha256("\n".join(first).encode()).hexdigest()[:12]


def about_import(file: Spreadsheet, tables: Sequence[Table], reading: Reading) -> ImportAbout:
    ends = [line for table in tables for line in table.lines[:1] + table.lines[-1:]]
    return ImportAbout(
        file=file.name,
        reading=reading,
        landmarks=[_digest(cells) for _, cells in ends],
        header=_digest([column.header for column in tables[0].columns]),
        has_arcs=any(table.having(Role.ARC) for table in tables),
    )


class Glossary:
    """What the GM has said that words in the file mean."""

    def __init__(self, matches: Mapping[str, str]) -> None:
        self._meanings = {match_key(text): meaning for text, meaning in matches.items()}
        self._used: set[str] = set()

    def meaning(self, text: str) -> str:
        """Empty where nothing was said."""
        if not self._meanings:
            return ""
        self._used.add(match_key(text))
        return self._meanings.get(match_key(text), "")

    def says(self, text: str, meaning: str) -> bool:
        return match_key(self.meaning(text)) == meaning

    def was_used(self, text: str) -> bool:
        return match_key(text) in self._used
