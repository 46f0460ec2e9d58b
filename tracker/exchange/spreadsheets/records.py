"""What the stages of an import hand to each other: cells, then tables, then rows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], object]
"""Is told the stage, how much of it is done, and its size."""

_STRIDE = 5_000


@dataclass
class Tab:
    name: str
    """Empty where the file has only one."""
    lines: list[list[str]]
    hidden_lines: list[range] = field(default_factory=list)
    merged_numbers: list[tuple[int, int]] = field(default_factory=list)
    """By line and column, the cells that hold a number only because they are merged with one."""


@dataclass(frozen=True)
class Spreadsheet:
    """A file's cells as text. Nothing changes them, so one file can be read in several ways."""

    name: str
    form: str
    tabs: list[Tab]
    most_rows: int
    hidden_tabs: Sequence[str] = ()


class Role(StrEnum):
    HERO = "hero"
    AMOUNT = "amount"
    AWARDED = "awarded"
    SPENT = "spent"
    REFUNDED = "refunded"
    GRID = "grid"
    TYPE = "type"
    WANT = "want"
    NOTE = "note"
    GM_NOTE = "gm-note"
    DATE = "date"
    STORY_DATE = "story-date"
    ARC = "arc"
    SESSION = "session"
    BALANCE = "balance"
    PLAYER = "player"
    PRIVATE = "private"
    IGNORE = "ignore"


POINT_ROLES = (Role.AMOUNT, Role.AWARDED, Role.SPENT, Role.REFUNDED)


class Effect(StrEnum):
    AWARD = "award"
    SPEND = "spend"
    REFUND = "refund"


class Measure(StrEnum):
    """What a file's own total is a total of."""

    BALANCE = "balance"
    EARNED = "earned"
    SPENT = "spent"
    ANY = "total"


@dataclass
class Column:
    place: int
    header: str
    role: Role | None = None
    """None while it is an open question."""
    pool: str = ""
    hero: str = ""
    """In a grid, whose column it is."""
    session: str = ""
    """In a grid with a row for each hero, the game session that it is for."""
    measure: Measure = Measure.ANY
    why_left_out: str = ""

    @property
    def name(self) -> str:
        """What an answer calls it."""
        return self.header or column_letters(self.place)

    def leave_out(self, why: str) -> None:
        self.role = Role.IGNORE
        self.why_left_out = why


Line = tuple[int, list[str]]


class Total(NamedTuple):
    """A line of sums. It is checked, and never imported."""

    line: int
    cells: list[str]
    label: str
    hero: str = ""


@dataclass
class Table:
    """What is under a tab's header. Each line has one blank cell more than there are columns."""

    tab: Tab
    header_line: int
    columns: list[Column]
    lines: list[Line]
    totals: list[Total] = field(default_factory=list)
    owners: Sequence[str] = ()
    """The heroes of the rows that name none."""

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def place(self, role: Role) -> int:
        """Of the first column with this role, or else of the blank cell."""
        return next((column.place for column in self.having(role)), -1)

    def texts(self, column: Column) -> list[str]:
        """Each different thing that a column holds, from the top down."""
        cells = dict.fromkeys(map(itemgetter(column.place), map(itemgetter(1), self.lines)))
        return [cell for cell in cells if cell.strip()]

    @property
    def is_grid(self) -> bool:
        return any(column.hero for column in self.having(*POINT_ROLES))


class Row(NamedTuple):
    """One hero's gain or loss. A line may hold several, which differ in the first six fields."""

    hero: str = ""
    session: str = ""
    amount: int | None = None
    """What it does to the balance. None where the rules are to price a want."""
    pool: str = ""
    effect: Effect = Effect.AWARD
    column: int = -1
    tab: str = ""
    line: int = 0
    date: str = ""
    arc: str = ""
    note: str = ""
    story_date: str = ""
    player: str = ""
    private: bool = False
    want: str = ""
    stated: Sequence[tuple[Column, int]] = ()
    """What the balance columns say once this row is counted."""


SessionKey = tuple[str, str]
"""An arc and a game session, as the file spells them."""


@dataclass
class SessionFacts:
    """What a file says of a game session itself."""

    summary: str = ""
    prep: str = ""
    withheld: list[str] = field(default_factory=list)
    """The notes that are marked private. They are in the prep too."""
    present: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    blank: list[str] = field(default_factory=list)
    """Heroes with an empty cell: absent if they had joined by then."""


def column_letters(place: int) -> str:
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_place(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def reporting(items: Sequence[T], stage: str, progress: Progress | None) -> Iterator[T]:
    for done in range(0, len(items), _STRIDE):
        if progress:
            progress(stage, done, len(items))
        yield from items[done : done + _STRIDE]
    if progress and items:
        progress(stage, len(items), len(items))
