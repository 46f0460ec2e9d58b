"""Telling a table's lines of sums from its awards."""

import re
from collections.abc import Mapping

from tracker.exchange.spreadsheets.reading import Glossary
from tracker.exchange.spreadsheets.records import POINT_ROLES, Effect, Line, Role, Table, Total
from tracker.model.text import match_key

_WORD = (
    r"(?:grand |sub-? ?)?totals?|sum|summe|gesamt|(?:closing |final |current )?balance"
    r"|remaining|unspent"
)
_ALONE = re.compile(
    rf"\W*(?:xp )?(?:{_WORD})(?: (?:xp|points|earned|awarded|spent))*\W*", re.IGNORECASE
)
_OF_SOMEONE = re.compile(
    r"(?:sub)?totals?(?: for|:)? (.+)|(.+?)(?:'s)? (?:sub)?totals?:?", re.IGNORECASE
)
_FIGURE = rf"{_WORD}|earned|awarded|spent|average|mean|current|available|left|cumulative|level"
_AROUND = r"xp|points|running|party|so far|to date|all|after|for|of|(?:arc|session|season) ?\d*"
# Where a date, a game session or an arc should be, these words can only head a sum.
_HEADING = re.compile(
    rf"\W*(?:(?:{_AROUND})\W+)*(?:{_FIGURE})(?:\W+(?:{_FIGURE}|{_AROUND}))*\W*"
    r"|.+\W(?:sub)?totals?\W*",
    re.IGNORECASE,
)
_ANY = re.compile(_FIGURE, re.IGNORECASE)
_LONGEST_LABEL = 200
UNLABELLED = "unlabelled total"


def set_totals_apart(table: Table, numbers: Mapping[str, int], glossary: Glossary) -> None:
    """Moves them from the table's lines to its totals."""
    labels = [it.place for it in table.columns if it.role not in (*POINT_ROLES, Role.BALANCE)]
    suspects = {
        cell
        for place in labels
        for cell in table.texts(table.columns[place])
        if len(cell) < _LONGEST_LABEL and _ANY.search(cell) and not _is_booked(cell, glossary)
    }
    if suspects:
        hero = table.place(Role.HERO)
        firsts = {match_key(cells[hero]): number for number, cells in reversed(table.lines)}
        openings = set(firsts.values())
        marked = (line for line in table.lines if not suspects.isdisjoint(line[1]))
        found = (_total(table, line, labels, line[0] in openings) for line in marked)
        table.totals = [total for total in found if total]
    if not table.totals and _ends_in_bare_sums(table, labels, numbers):
        if not _is_booked(UNLABELLED, glossary):
            table.totals = [Total(*table.lines[-1], label=UNLABELLED)]
    if taken := {total.line for total in table.totals}:
        table.lines = [line for line in table.lines if line[0] not in taken]


def _is_booked(label: str, glossary: Glossary) -> bool:
    return match_key(glossary.meaning(label)) in list(Effect)


def _total(table: Table, line: Line, labels: list[int], opens: bool) -> Total | None:
    """None for a line that only happens to use such a word. It `opens` if it is a hero's first."""
    number, cells = line
    hero_place = table.place(Role.HERO)
    hero = cells[hero_place].strip()[:_LONGEST_LABEL]
    others = [cells[place].strip() for place in labels if place != hero_place]
    said = [text for text in others if text]
    if _ALONE.fullmatch(hero):
        return Total(number, cells, label=hero)
    if match := _OF_SOMEONE.fullmatch(hero):
        return None if said else Total(number, cells, label=hero, hero=match[1] or match[2])
    for role in (Role.DATE, Role.SESSION, Role.ARC):
        text = cells[table.place(role)].strip()[:_LONGEST_LABEL]
        names_an_occasion = role is not Role.DATE and cells[table.place(Role.DATE)][:1].isdigit()
        if _HEADING.fullmatch(text) and (_ALONE.fullmatch(text) or not names_an_occasion):
            return Total(number, cells, label=text, hero=hero)
    if len(said) != 1 or not _ALONE.fullmatch(said[0]) or cells[table.place(Role.WANT)].strip():
        return None
    # In a note, "Balance" may be a skill, or what a hero brought along.
    amount = cells[table.place(Role.AMOUNT)].strip()
    spends = cells[table.place(Role.SPENT)].strip() or amount.startswith("-")
    if hero and "total" not in said[0].lower() and (opens or spends):
        return None
    return Total(number, cells, label=said[0], hero=hero)


def _ends_in_bare_sums(table: Table, labels: list[int], numbers: Mapping[str, int]) -> bool:
    """Numbers with nothing beside them, under lines that say what they are."""
    lines = [cells for _, cells in table.lines]
    if len(lines) < 3 or any(lines[-1][place].strip() for place in labels):
        return False
    above = lines[:-1]
    labelled = [any(cells[place].strip() for place in labels) for cells in above]
    adds_up = all(
        numbers.get(lines[-1][it.place], 0) == sum(numbers.get(c[it.place], 0) for c in above)
        for it in table.having(*POINT_ROLES)
    )
    return all(labelled) or (any(labelled) and adds_up)
