"""What an import must ask before it writes, and what it only mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tracker.exchange.spreadsheets.records import Column, Role, column_letters
from tracker.model.errors import Field, Remedy
from tracker.model.results import NOT_IN_JSON
from tracker.model.text import listing, sentence

IGNORE = "ignore"
MOST_NOTICES = 200

_ROLE_LABELS = {
    Role.HERO: "it names the hero",
    Role.AMOUNT: "it alone holds the points",
    Role.AWARDED: "it holds awards",
    Role.SPENT: "it holds spends",
    Role.REFUNDED: "it holds refunds",
    Role.GRID: "it is a hero's own column",
    Role.TYPE: "it says what each amount is",
    Role.WANT: "it holds purchases",
    Role.NOTE: "it holds notes",
    Role.GM_NOTE: "it holds notes for the GM only",
    Role.DATE: "it holds the days played",
    Role.STORY_DATE: "the column holds dates in the story",
    Role.ARC: "it names the arc",
    Role.SESSION: "it gives the game session",
    Role.BALANCE: "it is a running total",
    Role.PLAYER: "it names the player",
    Role.PRIVATE: "it marks private rows",
    Role.IGNORE: "leave the column out",
}


@dataclass(frozen=True)
class Answer:
    field: Field
    label: str
    subject: str = ""
    """The column or the word that it is about."""
    value: str = ""
    placeholder: str = ""
    """Where the GM must supply the value, what sort of thing it is."""

    @property
    def remedy(self) -> Remedy:
        value = self.value or self.placeholder
        if self.field is Field.COLUMN:
            value = f"{value}={self.subject}"
        elif self.field is Field.MATCH:
            value = f"{self.subject}={value}"
        return Remedy(self.field, f"{sentence(self.label)}:", "", value)


SKIP = Answer(Field.SKIP_PROBLEMS, "leave out every row that has a problem")


def means(text: str, meaning: str, label: str) -> Answer:
    return Answer(Field.MATCH, label, subject=text.strip(), value=meaning)


def means_other(text: str, placeholder: str, label: str) -> Answer:
    return Answer(Field.MATCH, label, subject=text.strip(), placeholder=placeholder)


def leave_out(text: str) -> Answer:
    return means(text, IGNORE, "leave it out")


def has_role(column: Column, *roles: Role) -> list[Answer]:
    return roles_for(column.name, *roles)


def all_heroes(columns: Sequence[Column]) -> Answer:
    label = f"{listing([column.name for column in columns])} are heroes, with a column each"
    names = (column_letters(it.place) if "," in it.name else it.name for it in columns)
    return Answer(Field.COLUMN, label, ",".join(names), Role.GRID.value)


def roles_for(name: str, *roles: Role) -> list[Answer]:
    return [Answer(Field.COLUMN, _ROLE_LABELS[role], name, role.value) for role in roles]


@dataclass(frozen=True)
class Question:
    tab: str
    row: int
    text: str
    answers: tuple[Answer, ...] = ()
    """The likeliest comes first."""
    skippable: bool = False
    """Whether it is about one row, which can be left out."""
    rows: int = 1
    """How many rows it is about. `row` is the first."""
    remedies: tuple[Remedy, ...] = field(default=(), metadata=NOT_IN_JSON)
    """What could be done outside the import."""

    def __str__(self) -> str:
        return at(self.tab, self.row, self.text)


class Unclear(Exception):
    """A row that cannot be taken as it stands."""

    def __init__(self, text: str, *answers: Answer) -> None:
        super().__init__(text)
        self.text = text
        self.answers = answers

    def question(self, tab: str, line: int) -> Question:
        return Question(tab, line, self.text, self.answers, skippable=True)


def at(tab: str, line: int, text: str) -> str:
    return f"{tab}, row {line}: {text}" if tab else f"Row {line}: {text}"


class Findings:
    """What an import has to say about its file."""

    def __init__(self) -> None:
        self.how: list[str] = []
        self.questions: list[Question] = []
        # By topic, so that a flood of one sort cannot hide another.
        self._notices: dict[str, list[str]] = {}

    def ask(self, tab: str, line: int, text: str, answers: Sequence[Answer]) -> None:
        """A question that leaving out rows cannot settle."""
        self.questions.append(Question(tab, line, text, tuple(answers)))

    def notice(self, topic: str, text: str) -> None:
        self._notices.setdefault(topic, []).append(text)

    def notices(self) -> Iterator[str]:
        for topic, texts in self._notices.items():
            yield from texts[:MOST_NOTICES]
            if len(texts) > MOST_NOTICES:
                yield f"And {len(texts) - MOST_NOTICES:,} more of the same sort ({topic})."
