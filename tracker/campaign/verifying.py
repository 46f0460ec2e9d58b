"""Checking a save: the file, its hash chain, a seal, and every price that was paid."""

import re
from dataclasses import dataclass

from tracker.campaign.campaign import Campaign
from tracker.campaign.replay import Replay
from tracker.model.errors import FileError, Misuse
from tracker.model.text import quoted
from tracker.store.faults import LOST
from tracker.store.ledger import Ledger, latest
from tracker.store.save import Save
from tracker.store.soundness import Flaw, checkable_copy, flaws

_SEAL = re.compile(r"\W*(?:seal\W*)?([0-9]{1,15})-([0-9a-f]{8,64})\W*")


@dataclass(frozen=True)
class Verification:
    seal: str
    actions: int
    problems: list[Flaw]
    """The first action that is wrong comes first."""


def verify(campaign: Campaign, seal: str = "") -> Verification:
    with checkable_copy(campaign.save) as copy:
        return verify_copy(copy, seal)


def verify_copy(copy: Save, seal: str = "") -> Verification:
    try:
        ledger = latest(copy)
        replay = Replay(ledger)
    except FileError as error:
        if error.code not in LOST:
            raise
        return Verification(seal="", actions=0, problems=flaws(copy))
    problems = _seal_flaws(ledger, seal) if seal else []
    problems += flaws(copy, replay.follow)
    problems += replay.flaws
    last = ledger.head.number + 1
    problems.sort(key=lambda flaw: flaw.action if type(flaw.action) is int else last)
    return Verification(seal=ledger.head.seal, actions=ledger.head.number, problems=problems)


def _seal_flaws(ledger: Ledger, seal: str) -> list[Flaw]:
    match = _SEAL.fullmatch(seal.lower())
    if not match:
        raise Misuse(f"{quoted(seal)} is not a seal. A seal looks like {ledger.head.seal}.")
    number = int(match[1])
    action = ledger.action(number)
    if action is None:
        why = "which this save lacks: its history was cut short"
        return [Flaw(number, f"The seal is of action {number}, {why}.")]
    if not str(action.hash).startswith(match[2]):
        why = "the history up to it is not the one sealed"
        return [Flaw(number, f"Action {number} does not match the seal: {why}.")]
    return []
