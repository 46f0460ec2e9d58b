"""What the parts of an import hand to each other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], object]
"""Is told the stage, how much of it is done, and its size."""

_STRIDE = 5_000


class Options(NamedTuple):
    hero: str = ""
    columns: Mapping[str, str] = {}
    """By role, the header or letter of the column that has it. An empty header gives the role to no column."""
    day_first: bool | None = None
    encoding: str = ""
    skip_problems: bool = False
    decimal: str = ""


class Tab(NamedTuple):
    name: str
    """Empty where the file has only one."""
    lines: list[list[str]]


class Row(NamedTuple):
    """One hero's gain or loss. A line of a grid holds several."""

    tab: str
    line: int
    hero: str
    date: str
    amount: int | None
    """None where a want is left for the rules to price."""
    want: str
    note: str
    arc: str
    session: str
    story_date: str = ""
    player: str = ""
    balance: int | None = None
    """What the file says the hero had afterwards."""
    private: bool = False


class Remark(NamedTuple):
    tab: str
    line: int
    text: str

    def __str__(self) -> str:
        return (
            f"{self.tab}, row {self.line}: {self.text}"
            if self.tab
            else f"Row {self.line}: {self.text}"
        )


def remark(row: Row, text: str) -> Remark:
    return Remark(row.tab, row.line, text)


class Findings:
    """What an import has to say about its file."""

    def __init__(self) -> None:
        self.questions: list[Remark] = []
        """Problems that only an option settles. Skipping cannot."""
        self.problems: list[Remark] = []
        self.notices: dict[str, list[Remark | str]] = {}
        """By topic, so that a flood of one sort cannot hide another."""

    def notice(self, topic: str, said: Remark | str) -> None:
        self.notices.setdefault(topic, []).append(said)


class Reading(NamedTuple):
    """A file as it was understood, before any campaign has a say."""

    name: str
    how: list[str]
    headers: list[str]
    columns: dict[str, str]
    """By role, the header that was taken for it."""
    rows: list[Row]
    absences: dict[tuple[str, str], list[str]]
    """By arc and game session, the heroes whom a grid gives nothing."""
    findings: Findings


def reporting(items: Sequence[T], stage: str, progress: Progress | None) -> Iterator[T]:
    for done in range(0, len(items), _STRIDE):
        if progress:
            progress(stage, done, len(items))
        yield from items[done : done + _STRIDE]
    if progress and items:
        progress(stage, len(items), len(items))
