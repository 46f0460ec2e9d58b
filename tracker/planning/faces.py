"""The faces that dice show, whether the program rolls them or a player threw them."""

import re
from random import Random

from tracker.model.errors import Misuse, Refusal
from tracker.model.text import counted, quoted

Die = list[int]
"""One die's first face, then its re-rolls."""


def throw_dice(count: int, sides: int, explodes: bool, thrown: str, chance: Random) -> list[Die]:
    if not thrown:
        return [_roll(sides, explodes, chance) for _ in range(count)]
    dice = _read(thrown, sides, explodes)
    if len(dice) != count:
        given = counted(len(dice), "die", "dice")
        message = f"This roll takes {count}d{sides}, and {quoted(thrown)} is {given}."
        message += " Give one face for each die."
        if explodes:
            message += f" Each {sides} is followed by its re-roll, which is the same die."
        raise Refusal("wrong-dice", message)
    return dice


def faces_text(dice: list[Die]) -> str:
    return ", ".join("+".join(map(str, die)) for die in dice)


def _roll(sides: int, explodes: bool, chance: Random) -> Die:
    die = [chance.randint(1, sides)]
    while explodes and die[-1] == sides:
        die.append(chance.randint(1, sides))
    return die


def _read(thrown: str, sides: int, explodes: bool) -> list[Die]:
    if not re.fullmatch(r"[0-9]{1,9}(?:[ ,+]+[0-9]{1,9})*", thrown.strip(" ,")):
        raise Misuse(f"{quoted(thrown)} is not a list of faces. Write them with commas, as in 4,2.")
    dice: list[Die] = []
    again = False
    for joint, digits in re.findall(r"([ ,+]*)([0-9]+)", thrown):
        if not 1 <= (face := int(digits)) <= sides:
            remedy = (
                f" Write a re-roll after its {sides}, as in {sides}+1." if explodes and face else ""
            )
            raise Refusal(
                "wrong-dice", f"A d{sides} has no face {face}: it shows 1 to {sides}.{remedy}"
            )
        if again:
            dice[-1].append(face)
        elif "+" in joint:
            raise Refusal(
                "wrong-dice",
                f"A d{sides} that shows {dice[-1][-1]} is not rolled again. Use a comma.",
            )
        else:
            dice.append([face])
        again = explodes and face == sides
    if again:
        raise Refusal(
            "wrong-dice",
            f"The last d{sides} shows {sides}. Roll it again, and give that face after it.",
        )
    return dice
