"""How something asked of the tracker can fail, and what would put it right."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import NamedTuple


class Field(StrEnum):
    """What a remedy points to. Each front end has its own spelling for it."""

    # Something more to give with the same request.
    # Those of the dice are found by the name of their option.
    AMOUNT = auto()
    ARC = auto()
    AWARD = auto()
    BOOST = auto()
    CAMPAIGN = auto()
    CASCADE = auto()
    COLUMN = auto()
    DATE_ORDER = auto()
    DECIMAL = auto()
    DICE = auto()
    EFFECT = auto()
    EFFECT_DICE = auto()
    EFFECT_HELPER = auto()
    EFFECT_NUMBER = auto()
    ENCODING = auto()
    EVERYTHING = auto()
    FILE = auto()
    FORCE = auto()
    HELPER = auto()
    HERO = auto()
    KIND = auto()
    MATCH = auto()
    MODIFIER = auto()
    NEW = auto()
    NO_CAP = auto()
    NOTE = auto()
    OVERRIDE = auto()
    PACE = auto()
    PACE_PENALTY = auto()
    PART_PRICE = auto()
    PAY = auto()
    PORT = auto()
    PRICE = auto()
    QUALITY = auto()
    QUALITY_PENALTY = auto()
    SECTION = auto()
    SKIP_PROBLEMS = auto()
    SLOW = auto()
    TIME = auto()
    TN = auto()
    TRAIT = auto()

    # Something else to do first.
    ACCEPT = auto()
    ADD_ARC = auto()
    AMEND = auto()
    CHOOSE = auto()
    CREATE = auto()
    FORGET = auto()
    RESTORE = auto()
    SAMPLE = auto()


class Remedy(NamedTuple):
    """A sentence with a gap in it, where a front end names the field in its own way."""

    field: Field
    before: str
    after: str = "."
    value: str = ""
    """What to put in the field, where that is known."""

    def sentence(self, spelling: str) -> str:
        return f"{self.before} {spelling}{self.after}".lstrip()


Speller = Callable[[Remedy], str | None]
"""Names a remedy's field, or gives None where the front end has no such field."""


def as_keyword(remedy: Remedy) -> str:
    """The spelling of the Python API."""
    return f"{remedy.field}={remedy.value!r}" if remedy.value else f"`{remedy.field}`"


def with_remedies(message: str, remedies: Iterable[Remedy], spell: Speller = as_keyword) -> str:
    """A message, followed by each remedy that the front end can offer."""
    advice = [remedy.sentence(spelling) for remedy in remedies if (spelling := spell(remedy))]
    if not advice:
        return message
    separator = "\n" if "\n" in message else " "
    return message + separator + " ".join(dict.fromkeys(advice))


class TrackerError(Exception):
    """A failure as data: a code for programs, a message for people, and its remedies."""

    status = 1

    def __init__(self, code: str, message: str, *remedies: Remedy) -> None:
        super().__init__(with_remedies(message, remedies))
        self.code = code
        self.message = message
        self.remedies = remedies

    def explained(self, spell: Speller) -> str:
        return with_remedies(self.message, self.remedies, spell)


class Refusal(TrackerError):
    """The rules say no, or a check failed."""


class Misuse(TrackerError):
    """The request itself makes no sense."""

    status = 2

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__("usage", message, *remedies)


class FileError(TrackerError):
    """A file cannot be used."""

    status = 3
