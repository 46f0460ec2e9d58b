"""The shape of a rules file. docs/rulesets.md describes each key."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
)

from tracker.model import bounds
from tracker.model.text import one_line

ASK = "ask"
"""The price that is left for the GM to name."""


OWN = "own"
"""What a formula calls the level that was bought of the item in question."""


class Written(StrEnum):
    PLAIN = "plain"
    SIGNED = "signed"
    DIE = "die"
    PIPS = "pips"


def band(bands: Mapping[int, str], level: int) -> str:
    """What a table gives at a level. Its lowest band also covers all below it."""
    if len(bands) == 1:
        return next(iter(bands.values()))
    return bands[max((start for start in bands if start <= level), default=min(bands))]


def _source(value: Any) -> str:
    if not isinstance(value, str | int | float) or isinstance(value, bool):
        raise ValueError("should be a number, or a formula in quotes")
    return str(value)


def _bands(value: Any) -> dict[Any, Any]:
    return value if isinstance(value, dict) else {-bounds.LEVEL: _source(value)}


def _formula_or_table(value: Any) -> Any:
    return value if isinstance(value, dict) else _source(value)


def _shape(value: Any) -> str:
    return "table" if isinstance(value, dict) else "formula"


def _choice(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


Source = Annotated[str, BeforeValidator(_source)]
Level = Annotated[int, Field(ge=-bounds.LEVEL, le=bounds.LEVEL)]
Words = Annotated[str, Field(max_length=bounds.NOTE), AfterValidator(one_line)]
Name = Annotated[str, Field(max_length=bounds.NAME), AfterValidator(one_line)]
Price = Annotated[dict[Level, Source], BeforeValidator(_bands), Field(min_length=1)]
"""Bands: each key is the first level at that price. A plain formula is one endless band."""
Table = Annotated[dict[Level, Source], Field(min_length=1)]
FormulaOrTable = Annotated[
    Annotated[str, Tag("formula")] | Annotated[Table, Tag("table")],
    Discriminator(_shape),
    BeforeValidator(_formula_or_table),
]
Points = Annotated[int, Field(ge=0, le=bounds.POINTS)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Named(Part):
    name: Name = ""
    aliases: list[Name] = []


class Conversion(Part):
    to: str
    rate: Annotated[int, Field(ge=1, le=bounds.POINTS)]


class Pool(Named):
    one: Name = ""
    start: Source = "0"
    allowance: Source | None = None
    creation: bool = False
    converts: Conversion | None = None
    total: bool = False
    floor: Points = 0
    picks: FormulaOrTable | None = None
    different: bool = False

    @property
    def is_allowance(self) -> bool:
        """Whether the rules give its size, so that nothing is ever awarded to it."""
        return bool(self.allowance or self.picks)


class Levels(Named):
    pool: str = ""
    at: Annotated[list[Points], Field(max_length=1_000)] = []
    every: Annotated[int, Field(ge=1, le=bounds.POINTS)] | None = None
    first: Level = 1
    most: Level | None = None


class SheetField(Named):
    choices: list[Name] = []
    campaign: bool = False


class Prices(Part):
    pool: str = ""
    price: Price | None = None
    learn: Price | None = None
    lower: Price | None = None
    max: Source | None = None


class Gated(Named, Prices):
    start: Level | None = None
    requires: Source | None = None
    gate: Source | None = None
    why: Words = ""
    numbers: dict[str, Level] = {}


class Choice(Part):
    name: Name
    effects: dict[str, Level] | None = None
    max: Source | None = None


Choices = list[Annotated[Choice, BeforeValidator(_choice)]]


class Kind(Gated):
    plural: Name = ""
    parents: list[str] = []
    first: Level = 1
    stride: Annotated[int, Field(ge=1, le=bounds.LEVEL)] = 1
    levels: dict[Level, Name] = {}
    dice: str = ""
    choices: Choices = []
    open: bool = False
    included: bool = False
    granted: bool = False
    gives: bool = False
    star: bool = False
    sign: bool = False
    stacks: bool = False
    slots: Source | None = None
    per_arc: Source | None = None
    once_per: Source | None = None
    free: Annotated[int, Field(ge=0, le=bounds.LEVEL)] = 0
    shows: Source | None = None
    written: Written | None = None
    also: dict[str, Source] = {}
    creation: Prices = Field(default_factory=Prices)

    @property
    def free_count(self) -> int:
        """How many of the kind cost nothing: in all, or under each parent."""
        return self.free or int(self.included)

    @property
    def style(self) -> Written:
        return self.written or (Written.DIE if self.dice else Written.PLAIN)


class Listing(Gated):
    trait: str = ""
    section: Name = ""
    tags: list[Name] = []
    effects: dict[str, Level] = {}
    choices: dict[str, Choices] = {}
    open: list[str] = []


class Limit(Named):
    kinds: list[str]
    most: Source
    when: Source | None = None


class Modifier(Part):
    price: Source
    kinds: list[str] = []
    tag: Name = ""
    when: Source | None = None
    floor: Source = "0"
    order: Level = 0


class Standing(Part):
    rule: Source
    when: Source | None = None
    why: Words = ""
    kinds: list[str] = []
    by: Source = OWN


class Derived(Named):
    value: FormulaOrTable | None = None
    of: Source | None = None
    written: Written | None = None

    @property
    def sources(self) -> list[str]:
        """Every formula that it is worked out from."""
        values = self.value.values() if isinstance(self.value, dict) else [self.value]
        return [source for source in (*values, self.of) if source]


class Creation(Part):
    pooled: Level | None = None
    spend_all: bool = False
    aspects: dict[str, dict[str, list[Source]]] = {}


class Mechanic(Part):
    skill: str
    speciality: str = ""


class ExplodingPool(Mechanic):
    mechanic: Literal["exploding-pool"]
    targets: dict[Annotated[int, Field(ge=1, le=bounds.TARGET)], Name]
    usual: Annotated[int, Field(ge=1, le=bounds.TARGET)]
    pool: Source
    missing_speciality: Level = 0
    untrained_dice: Annotated[int, Field(ge=1, le=bounds.DICE)] = 1
    untrained: Source = "roll + modifier"
    untrained_effect: Source = "roll"
    trained_only: Name = ""
    check_help: Source = "0"
    effect_help: Source = "0"
    effect_explodes: bool = False


class RollUnder(Mechanic):
    mechanic: Literal["roll-under"]
    die: Annotated[int, Field(ge=2, le=bounds.TARGET)]
    target: Source
    boost: str = ""
    most_boost: Level = 0
    most_slow: Annotated[int, Field(ge=0, le=20)] = 0
    quality_cap: Source = "none"
    pace_cap: Source = "none"
    times: dict[Level, Name] = {}


class Rulebook(Part):
    name: Name = "House rules"
    about: Words = ""
    credit: Words = ""
    gm: Name = "GM"
    sections: list[Name] = []
    settings: dict[str, Source] = {}
    pools: dict[str, Pool] = {}
    level: Levels | None = None
    creation: Creation = Field(default_factory=Creation)
    fields: dict[str, SheetField] = {}
    kinds: dict[str, Kind] = {}
    limits: dict[str, Limit] = {}
    standing: dict[str, Standing] = {}
    modifiers: dict[str, Modifier] = {}
    derived: dict[str, Derived] = {}
    dice: Annotated[ExplodingPool | RollUnder, Field(discriminator="mechanic")] | None = None
    items: dict[str, dict[str, Listing]] = {}
