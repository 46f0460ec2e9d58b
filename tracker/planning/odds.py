"""The exact chance of a check, whichever dice the game uses."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tracker.model import bounds
from tracker.model.errors import Field, Misuse, Refusal, Remedy
from tracker.model.holdings import Item
from tracker.model.text import listing
from tracker.planning.checks import Check, Mechanic, Odds, Throw, within
from tracker.planning.exploding_pool import Pool
from tracker.planning.roll_under import Under
from tracker.rules.schema import ExplodingPool, RollUnder
from tracker.rules.sheet import Sheet
from tracker.rules.wants import find_item

__all__ = [
    "Check",
    "Odds",
    "check_for",
    "exact",
    "odds",
    "odds_table",
    "percent",
    "read_check",
    "usual_odds",
]

_EVERYWHERE = ("skill", "speciality", "seed", "dice")
_UNSET = Check._field_defaults | Throw._field_defaults


def dice_of(sheet: Sheet) -> ExplodingPool | RollUnder:
    if (dice := sheet.rules.book.dice) is None:
        raise Refusal(
            "no-dice", f"{sheet.rules.book.name} has no dice. Add a [dice] table to the rules."
        )
    return dice


def mechanic_of(sheet: Sheet) -> Mechanic:
    dice = dice_of(sheet)
    return Pool(dice) if isinstance(dice, ExplodingPool) else Under(dice)


def mechanic_for(sheet: Sheet, check: Check, throw: Throw | None = None) -> Mechanic:
    """The game's mechanic, once it is known to have every option that was given."""
    mechanic = mechanic_of(sheet)
    offered = (*mechanic.options, *_EVERYWHERE)
    asked = check._asdict() | (throw._asdict() if throw else {})
    for option, value in asked.items():
        if option not in offered and value != _UNSET[option]:
            has = listing(_in_words(other) for other in asked if other in mechanic.options)
            raise Misuse(
                f"A roll in {sheet.rules.book.name} has no {_in_words(option)}. It has {has}.",
                Remedy(Field(option), "Leave out"),
            )
    within(check.modifier, -bounds.TARGET, bounds.TARGET, "The modifier")
    return mechanic


def _in_words(option: str) -> str:
    return "target number" if option == "tn" else option.replace("_", " ")


def read_check(sheet: Sheet, text: str) -> Check:
    dice = dice_of(sheet)
    rules = sheet.rules
    skill, child = find_item(sheet, text)
    for item, kind in ((skill, dice.skill), (child, dice.speciality)):
        if item and item.kind != kind:
            wanted = listing(
                (rules.kind_name(kind) for kind in (dice.skill, dice.speciality) if kind), "or"
            )
            raise Refusal(
                "not-rolled", f"{item.name} is not something that is rolled. Name a {wanted}."
            )
    return Check(skill, child)


def check_for(sheet: Sheet, item: Item) -> Check | None:
    """The check that a skill or a speciality bears on, if it can be rolled as it stands."""
    dice = sheet.rules.book.dice
    skill = sheet.item(item.family) or item
    if not dice or skill.kind != dice.skill:
        return None
    if item.parent and item.kind != dice.speciality:
        return None
    if isinstance(dice, ExplodingPool) and skill.trait not in sheet.rules.dice_counts:
        return None
    return Check(skill, item if item.parent else None)


def usual_odds(sheet: Sheet, item: Item) -> Odds | None:
    """Of the roll that an item bears on. None where there is none, or it cannot be worked out."""
    try:
        check = check_for(sheet, item)
        return mechanic_of(sheet).odds(sheet, check) if check else None
    except Refusal:
        return None


def odds(sheet: Sheet, check: Check) -> Odds:
    return mechanic_for(sheet, check).odds(sheet, check)


def odds_table(sheet: Sheet, check: Check) -> list[Odds]:
    """From the easiest to the hardest, with the check's own difficulty among them."""
    return mechanic_for(sheet, check).table(sheet, check)


def percent(chance: Fraction) -> str:
    """Only what is certain shows as 100%, and only what is impossible as 0%."""
    return _percent(*chance.as_integer_ratio())


@lru_cache(maxsize=4096)
def _percent(ways: int, throws: int) -> str:
    tenths = round(Fraction(1000 * ways, throws))
    if tenths in (0, 1000) and throws > 1:
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def exact(chance: Fraction) -> str:
    # Python will not print an int of thousands of digits, but it will print a Decimal.
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"
