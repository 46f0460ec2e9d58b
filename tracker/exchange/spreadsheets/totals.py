"""The sums that a spreadsheet keeps of itself. They are checked, and never imported."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from typing import NamedTuple

from tracker.exchange.spreadsheets.headers import Layout
from tracker.exchange.spreadsheets.records import Findings, Remark, Row, remark
from tracker.exchange.spreadsheets.spellings import is_blank
from tracker.model import amounts
from tracker.model.text import match_key, quoted

Line = tuple[int, list[str]]

_WORD = r"(?:grand |sub-? ?)?totals?|sum|summe|gesamt|(?:closing |final |current )?balance|remaining|unspent"
_ALONE = re.compile(
    rf"\W*(?:xp )?(?:{_WORD})(?: (?:xp|points|earned|awarded|spent))*\W*", re.IGNORECASE
)
_OF_SOMEONE = re.compile(
    r"(?:sub)?totals?(?: for|:)? (.+)|(.+?)(?:'s)? (?:sub)?totals?:?", re.IGNORECASE
)
_FIGURE = rf"{_WORD}|earned|awarded|spent|average|mean|current|available|left|cumulative"
_AROUND = r"xp|points|running|party|so far|to date|all|after|for|of|(?:arc|session|season) ?\d*"
# Where a date, a game session or an arc should be, these words can only head a sum.
_HEADING = re.compile(
    rf"\W*(?:(?:{_AROUND})\W+)*(?:{_FIGURE})(?:\W+(?:{_FIGURE}|{_AROUND}))*\W*|.+\W(?:sub)?totals?\W*",
    re.IGNORECASE,
)
_ANY = re.compile(_FIGURE, re.IGNORECASE)


class Total(NamedTuple):
    line: int
    cells: list[str]
    whose: str
    """The hero, folded, or nothing for everyone."""


def set_totals_apart(lines: list[Line], layout: Layout) -> tuple[list[Line], list[Total]]:
    labels = [column for column in range(len(layout.headers)) if column not in layout.numbers]
    suspects = set()
    for column in labels:
        suspects |= {
            cell
            for cell in {cells[column] for _, cells in lines}
            if len(cell) < 200 and _ANY.search(cell)
        }
    marked = (line for line in lines if not suspects.isdisjoint(line[1])) if suspects else ()
    hero = layout.roles.get("hero", -1)
    firsts = {match_key(cells[hero]): line for line, cells in reversed(lines)} if suspects else {}
    found = (
        (line, _whose_total(line[1], labels, layout, firsts[match_key(line[1][hero])] == line[0]))
        for line in marked
    )
    totals = [Total(*line, whose) for line, whose in found if whose is not None]
    taken = {total.line for total in totals}
    if len(lines) > 2 and not taken and _is_bare_total(lines, labels):
        return lines[:-1], [Total(*lines[-1], "")]
    return [line for line in lines if line[0] not in taken] if taken else lines, totals


def _is_bare_total(lines: list[Line], labels: list[int]) -> bool:
    """Numbers with nothing beside them, under rows that all say what they are."""
    bare = (not any(cells[column].strip() for column in labels) for _, cells in reversed(lines))
    return next(bare) and not any(bare)


def _whose_total(cells: list[str], labels: list[int], layout: Layout, opens: bool) -> str | None:
    """None for a row that only happens to use such a word."""
    hero_column = layout.roles.get("hero", -1)
    hero, others = (
        cells[hero_column].strip(),
        [cells[c].strip() for c in labels if c != hero_column],
    )
    if _ALONE.fullmatch(hero):
        return ""
    if match := _OF_SOMEONE.fullmatch(hero[:200]):
        return None if any(others) else match_key(match[1] or match[2])
    leading = [cells[layout.roles.get(role, -1)].strip() for role in ("date", "session", "arc")]
    if any(_HEADING.fullmatch(text[:200]) for text in leading):
        return match_key(hero)
    # In a note, "Balance" may be a skill, or what a hero brought along.
    said = [text for text in others if text]
    alone = (
        len(said) == 1
        and _ALONE.fullmatch(said[0])
        and not cells[layout.roles.get("want", -1)].strip()
    )
    spends = cells[layout.roles.get("spent", -1)].strip() or cells[
        layout.roles.get("amount", -1)
    ].strip().startswith("-")
    return (
        match_key(hero)
        if alone and (not hero or "total" in said[0].lower() or not (opens or spends))
        else None
    )


def repeats_the_sums(lines: list[Line], layout: Layout, numbers: Mapping[str, int]) -> bool:
    """Whether the last line is an unlabelled sum, in a tab where some other lines have no label either."""
    labels = [column for column in range(len(layout.headers)) if column not in layout.numbers]
    if len(lines) < 3 or any(lines[-1][1][column].strip() for column in labels):
        return False
    last, above = lines[-1][1], [cells for _, cells in lines[:-1]]
    sums = (
        numbers.get(last[c], 0) == sum(numbers.get(cells[c], 0) for cells in above)
        for c in layout.numbers
    )
    return all(sums) and any(cells[column].strip() for cells in above for column in labels)


def check_totals(
    tab: str,
    layout: Layout,
    lines: list[Line],
    totals: list[Total],
    numbers: Mapping[str, int],
    findings: Findings,
) -> None:
    """A total may be of the whole tab, of all above it, or of the rows since the last one."""
    if not totals:
        return
    hero, columns = layout.roles.get("hero", -1), layout.numbers
    sums: Counter[tuple[str, int]] = Counter()
    above: dict[int, dict[int, int]] = {}
    owners = {total.line: total.whose for total in totals}
    for line, cells in merge(lines, (total[:2] for total in totals)):
        if line in owners:
            above[line] = {column: sums[owners[line], column] for column in columns}
        else:
            for whose in {"", match_key(cells[hero])}:
                for column in columns:
                    sums[whose, column] += numbers.get(cells[column], 0)
    earlier: dict[str, dict[int, int]] = {}
    for total in totals:
        here, before = above[total.line], earlier.get(total.whose, {})
        whole = {column: sums[total.whose, column] for column in columns}
        since = {column: here[column] - before.get(column, 0) for column in columns}
        earlier[total.whose] = here
        if wrong := list(
            _disagreements(
                total, layout, numbers, (here if any(here.values()) else whole, whole, since)
            )
        ):
            findings.problems += [Remark(tab, total.line, why) for why in wrong]
        else:
            findings.notice(
                "totals", Remark(tab, total.line, "a totals row. It agrees, and is not added.")
            )


def _disagreements(
    total: Total, layout: Layout, numbers: Mapping[str, int], scopes: Sequence[Mapping[int, int]]
) -> Iterator[str]:
    roles = layout.roles
    for column in layout.numbers:
        if is_blank(cell := total.cells[column]):
            continue
        due = [scope[column] for scope in scopes] if column != roles.get("balance") else []
        if layout.sessions:
            due = due or [sum(scope[session] for session in layout.sessions) for scope in scopes]
        for scope in () if layout.heroes or layout.sessions else scopes:
            gained, spent = (scope.get(roles.get(role, -1), 0) for role in ("awarded", "spent"))
            due.append(scope.get(roles.get("amount", -1), 0) + gained - abs(spent))
        if numbers.get(cell) not in due:
            yield (
                f"the total under {layout.label(column)} is {quoted(cell)}, but the rows come to "
                f"{amounts.shown(due[0])}. Look for a missing or mistyped row."
            )


def check_balances(
    rows: Sequence[Row], moves: Sequence[tuple[int, int]], held: Mapping[int, int]
) -> dict[int, Remark]:
    """The rows, by place, whose balance column disagrees.

    `moves` has each row's hero and worth. A column may count from nothing, or from what the hero `held` besides these
    rows. After a slip it may carry on from the slip, which is told once.
    """
    running: Counter[int] = Counter()
    slips: dict[int, int] = {}
    wrong = {}
    for place, (row, (hero, worth)) in enumerate(zip(rows, moves, strict=True)):
        running[hero] += worth
        if row.balance is None:
            continue
        if row.balance - running[hero] not in (0, held.get(hero, 0), slips.get(hero, 0)):
            said = f"the balance column gives {row.hero} {amounts.shown(row.balance)}"
            why = (
                f"{said}, but the rows come to {amounts.shown(running[hero] + slips.get(hero, 0))}"
            )
            wrong[place] = remark(
                row, f"{why}. Correct it, or give --column balance= to leave the column unchecked."
            )
            slips[hero] = row.balance - running[hero]
    return wrong
