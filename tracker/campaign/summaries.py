"""Entries in words, under today's names."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from tracker.campaign.awards import awarded_text
from tracker.campaign.snapshot import Snapshot
from tracker.model import amounts
from tracker.model.entries import Action, Entry
from tracker.model.holdings import Holdings, step_of
from tracker.model.kinds import STEP_KINDS, Waiver
from tracker.model.story import Hero
from tracker.model.text import listing
from tracker.model.wishes import want_from
from tracker.rules import notation
from tracker.rules.sheet import Sheet


def about(action: Action) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(action.about))
    return {}


def summary(snapshot: Snapshot, entries: Sequence[Entry]) -> str:
    """What some entries of one action did. Only an amendment's holds a note, and none holds a reason."""
    runs = groupby(
        entries, lambda entry: (entry.kind, 0 if entry.kind in ("award", "amend") else entry.hero)
    )
    return "; ".join(phrase for _, run in runs if (phrase := _phrase(snapshot, list(run))))


def marks(entries: Sequence[Entry]) -> list[str]:
    """The GM's exceptions, with their reasons."""
    said: dict[str, str] = {
        Waiver.SPECIAL_PRICE: "special price",
        Waiver.DEBT: "debt allowed",
        Waiver.DIP: "dip below zero",
    }
    waivers = dict.fromkeys((entry.waived, entry.reason) for entry in entries if entry.waived)
    names = (
        (", ".join(said.get(code, f"waived {code}") for code in str(codes).split(",")), why)
        for codes, why in waivers
    )
    return [f"{what}: {why}" if why else what for what, why in names]


def _phrase(snapshot: Snapshot, run: list[Entry]) -> str:
    first, rules = run[0], snapshot.rules
    if not all(entry.readable for entry in run):
        return "(unreadable)"
    if first.kind == "award":
        return awarded_text(snapshot, [(entry.hero, entry.pool, entry.amount) for entry in run])
    who = snapshot.hero_name(first.hero)
    if first.kind in STEP_KINDS:
        steps = [step_of(entry) for entry in run]
        return f"{who} {notation.steps_phrase(Sheet(Hero(first.hero, who), rules, Holdings(steps)), steps)}"
    if first.kind == "start":
        return f"{who} starts with {listing(notation.priced(rules, entry.amount, entry.pool) for entry in run)}"
    if first.kind == "convert":
        return f"{who} turns " + " into ".join(
            notation.priced(rules, abs(entry.amount), entry.pool) for entry in run
        )
    if first.kind == "goal":
        return f"{who} aims for {listing(_want(snapshot, entry.facts['targets']) for entry in run)}"
    word = _WORDS.get(first.kind)
    return "; ".join(dict.fromkeys(word(snapshot, entry, who) for entry in run)) if word else ""


def _want(snapshot: Snapshot, targets: Any) -> str:
    return notation.want_text(snapshot.rules, want_from(targets))


def _size(snapshot: Snapshot, entry: Entry) -> str:
    return notation.priced(snapshot.rules, abs(entry.amount), entry.pool)


def _hero_edit(snapshot: Snapshot, entry: Entry, who: str) -> str:
    facts = entry.facts
    changes = [f"{key} {facts[key] or 'cleared'}" for key in ("name", "player") if key in facts]
    changes += ["ranks"] * ("ranks" in facts) + [
        snapshot.rules.field_name(key).lower() for key in facts.get("fields", {})
    ]
    return f"{who} is edited: {listing(changes)}"


def _session(snapshot: Snapshot, entry: Entry, _: str) -> str:
    facts = entry.facts
    session = snapshot.sessions.get(facts.get("session", entry.id))
    name = session.label if session else f"Session {facts.get('number', '')}".strip()
    absent = listing(map(snapshot.hero_name, facts.get("absent", ())))
    return (
        name
        + (" is edited" if entry.kind == "session-edit" else "")
        + (f" (absent: {absent})" if absent else "")
    )


def _rules(_: Snapshot, entry: Entry, __: str) -> str:
    changes = entry.facts.get("changes")
    if changes is None:
        return "Rules: " + " with ".join(str(layer.get("name")) for layer in entry.facts["layers"])
    return "Rules changed: " + (
        listing((change.rstrip(".") for change in changes), most=3) or "wording only"
    )


def _amend(snapshot: Snapshot, entry: Entry, _: str) -> str:
    def shown(key: str, value: Any) -> str:
        return (
            snapshot.hero_name(value)
            if key == "hero"
            else amounts.shown(abs(value))
            if key == "amount"
            else f'"{value}"'
        )

    was, now = entry.facts["was"], entry.facts["now"]
    return listing(
        f"{key.replace('_', ' ')} {shown(key, was.get(key, 0))} → {shown(key, now[key])}"
        for key in now
    )


_WORDS: dict[str, Callable[[Snapshot, Entry, str], str]] = {
    "campaign": lambda snapshot, e, _: (
        f"Campaign {'begun' if e.action == 1 else 'edited'}: {e.facts.get('title', snapshot.cover.title)}"
    ),
    "rules": _rules,
    "item": lambda _, e, __: (
        f"{e.facts['was']} is renamed {e.facts['name']}"
        if "was" in e.facts
        else f"New {e.facts['kind']}: {e.facts['name']}"
    ),
    "hero": lambda _, e, who: f"{who} {'enters creation' if e.facts.get('creating') else 'joins'}",
    "hero-edit": _hero_edit,
    "finish": lambda _, __, who: f"{who} is finished, and enters play",
    "retire": lambda _, e, who: f"{who} {'dies' if e.facts.get('dead') else 'retires'}",
    "return": lambda _, __, who: f"{who} returns",
    "bequest": lambda snapshot, e, who: f"{who} passes on {_size(snapshot, e)}",
    "adjust": lambda snapshot, e, who: (
        f"{who} is adjusted by {'+' if e.amount > 0 else '-'}{_size(snapshot, e)}"
    ),
    "spend": lambda snapshot, e, who: f"{who} spends {_size(snapshot, e)}",
    "arc": lambda snapshot, e, _: f"Arc begins: {snapshot.arc_title(e.id)}",
    "arc-edit": lambda _, e, __: f"Arc renamed: {e.facts['title']}",
    "arc-close": lambda snapshot, e, _: f"Arc ends: {snapshot.arc_title(e.facts['arc'])}",
    "session": _session,
    "session-edit": _session,
    "goal-drop": lambda _, __, who: f"{who} drops a goal",
    "goal-order": lambda _, __, who: f"{who} reorders their goals",
    "request": lambda snapshot, e, who: (
        f"Request {e.facts['number']}: {who} asks for {listing(_want(snapshot, w) for w in e.facts['wants'])}"
    ),
    "answer": lambda _, e, __: (
        f"Request {e.facts.get('number')} from {e.facts.get('asked_by')} is {e.facts['verdict']} by {e.facts['by']}"
    ),
    "amend": _amend,
}
