"""What each kind of entry says besides its columns.

Fields are stored in the order in which they stand here, and a default is left out.
"""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from tracker.model.kinds import EntryKind, Verdict

VERSION = 1
EMPTY = "{}"


class Payload(BaseModel):
    # Most commands read only a few kinds, so each validator is built on its first use.
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True, validate_by_name=True)

    def stored(self) -> str:
        return self.model_dump_json(by_alias=True, exclude_defaults=True)

    @classmethod
    def read(cls, stored: str) -> Self:
        return cls.model_validate_json(stored)


class Nothing(Payload):
    pass


class Cover(Payload):
    """The campaign's title and fields. None leaves a thing as it was."""

    title: str | None = None
    fields: dict[str, str] = {}
    sample: bool = False


class RulesLayer(Payload):
    name: str
    text: str


class Rules(Payload):
    layers: list[RulesLayer]
    changes: list[str] | None = None
    """In words. The rules that a campaign begins with have none."""


class NamedItem(Payload):
    item: str
    kind: str
    name: str


class Item(NamedItem):
    effects: dict[str, int] = {}
    trait: str = ""
    section: str = ""


class CatalogueItem(Item):
    was: str | None = None
    """Its name until now, if this is a renaming."""
    edited: bool = False
    """Whether this gives a listed item its trait, section and aliases afresh."""
    aliases: list[str] = []
    removed: bool = False

    @property
    def is_new(self) -> bool:
        return self.was is None and not self.edited and not self.removed


class Target(Item):
    level: int


class Step(Item):
    before: int | None = Field(validation_alias="from", serialization_alias="from")
    after: int | None = Field(validation_alias="to", serialization_alias="to")
    creation: bool = False
    returns: int = 0
    pick: int | None = None
    shown: list[int] = []


class ImportedRow(Payload):
    """What an import needs to know one of its rows again."""

    want: str = ""
    stated: int | None = None
    session: str = ""


class ImportedStep(Step):
    """The first step of an imported row."""

    want: str
    stated: int | None
    session: str = ""


class KitItem(NamedItem):
    level: int
    effects: dict[str, int] = {}


class Kit(Payload):
    items: list[KitItem]


class NewHero(Payload):
    name: str
    player: str = ""
    ranks: dict[str, int] | None = None
    pooled: bool | None = None
    fields: dict[str, str] | None = None
    creating: bool = False


class HeroEdit(Payload):
    """None leaves a thing as it was."""

    ranks: dict[str, int] | None = None
    pooled: bool | None = None
    fields: dict[str, str] | None = None
    name: str | None = None
    player: str | None = None


class Retirement(Payload):
    dead: bool = False


class Bequest(Payload):
    to: int = 0


class NewArc(Payload):
    title: str
    before: int = 0
    """The arc that it comes before. With 0 it comes last."""
    plan: int = 0
    """The planned arc that it takes the place of."""


class ArcPlan(Payload):
    title: str
    prep: str = ""
    award: int | None = None


class OfArc(Payload):
    arc: int


class ArcEdit(OfArc):
    """Of an arc or a planned one. None leaves a thing as it was."""

    title: str | None = None
    summary: str | None = None
    prep: str | None = None
    award: int | None = None
    before: int | None = None


class ArcClose(OfArc):
    pass


class ArcDrop(OfArc):
    pass


class NewSession(Payload):
    number: int
    title: str
    absent: list[int]
    summary: str = ""
    prep: str = ""


class SessionEdit(Payload):
    """None leaves a thing as it was."""

    session: int
    title: str | None = None
    date: str | None = None
    absent: list[int] | None = None
    summary: str | None = None
    prep: str | None = None


class NewThread(Payload):
    title: str
    summary: str = ""
    heroes: list[int] = []


class OfThread(Payload):
    thread: int


class ThreadEdit(OfThread):
    """None leaves a thing as it was."""

    title: str | None = None
    summary: str | None = None
    heroes: list[int] | None = None
    reopened: bool = False


class ThreadNote(OfThread):
    text: str


class ThreadClose(OfThread):
    pass


class Goal(Payload):
    targets: list[Target]
    price: int | None = None
    pay: str = ""


class GoalDrop(Payload):
    goal: int


class GoalOrder(Payload):
    goals: list[int]


class Request(Payload):
    number: int
    wants: list[list[Target]]
    costs: dict[str, int]
    by: str
    price: int | None = None
    pay: str = ""


class Answer(Payload):
    request: int
    number: int
    verdict: Verdict
    by: str
    asked_by: str
    reply: str = ""
    """For the player, which the entry's note is not."""


class Columns(Payload):
    """The columns that an amendment can change. None is one that it leaves alone."""

    note: str | None = None
    date: str | None = None
    story_date: str | None = None
    private: int | None = None
    amount: int | None = None
    hero: int | None = None
    arc: int | None = None
    session: int | None = None

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class Amendment(Payload):
    was: Columns
    now: Columns


class About(Payload):
    """What an action says of itself, for display."""

    of: str = ""
    """The action that an undo or an amendment is of."""
    said: str = ""
    """What was undone, in the words of that day."""
    also: list[int] = []
    """The dependants that went with it."""
    split: bool = False
    file: str = ""
    player: int = 0
    """The hero whose player did this, through their link."""
    form: str = ""
    """A digest of the form that they sent."""


TYPES: Mapping[str, type[Payload]] = {
    EntryKind.CAMPAIGN: Cover,
    EntryKind.RULES: Rules,
    EntryKind.ITEM: CatalogueItem,
    EntryKind.HERO: NewHero,
    EntryKind.HERO_EDIT: HeroEdit,
    EntryKind.FINISH: Nothing,
    EntryKind.RETIRE: Retirement,
    EntryKind.RETURN: Nothing,
    EntryKind.KIT: Kit,
    EntryKind.BUY: Step,
    EntryKind.GRANT: Step,
    EntryKind.REFUND: Step,
    EntryKind.START: Nothing,
    EntryKind.AWARD: Nothing,
    EntryKind.ADJUST: Nothing,
    EntryKind.SPEND: Nothing,
    EntryKind.CONVERT: Nothing,
    EntryKind.BEQUEST: Bequest,
    EntryKind.ARC: NewArc,
    EntryKind.ARC_EDIT: ArcEdit,
    EntryKind.ARC_CLOSE: ArcClose,
    EntryKind.ARC_PLAN: ArcPlan,
    EntryKind.ARC_DROP: ArcDrop,
    EntryKind.THREAD: NewThread,
    EntryKind.THREAD_EDIT: ThreadEdit,
    EntryKind.THREAD_NOTE: ThreadNote,
    EntryKind.THREAD_CLOSE: ThreadClose,
    EntryKind.SESSION: NewSession,
    EntryKind.SESSION_EDIT: SessionEdit,
    EntryKind.GOAL: Goal,
    EntryKind.GOAL_DROP: GoalDrop,
    EntryKind.GOAL_ORDER: GoalOrder,
    EntryKind.REQUEST: Request,
    EntryKind.ANSWER: Answer,
    EntryKind.AMEND: Amendment,
    EntryKind.REVERSAL: Nothing,
}
