"""From the lines under a header to rows: each line becomes rows, a total to check, a notice or a problem."""

import re
from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from tracker.exchange.spreadsheets.headers import Layout
from tracker.exchange.spreadsheets.records import Findings, Progress, Remark, Row, reporting
from tracker.exchange.spreadsheets.spellings import is_blank
from tracker.exchange.spreadsheets.totals import (
    Line,
    Total,
    check_totals,
    repeats_the_sums,
    set_totals_apart,
)
from tracker.model import amounts
from tracker.model.errors import Refusal
from tracker.model.text import clean_name, clean_note, listing, match_key, one_line, quoted

_TEXTS = ("hero", "date", "want", "note", "arc", "session", "story-date", "player", "private")
_FIGURES = ("amount", "awarded", "spent", "balance")
_SPENDING = re.compile(
    r"spen[dt]|purchase|buy|bought|expense|debit|cost|paid|out$|used?$|loss|lost|deduct|penalt"
)
_EARNING = re.compile(
    r"$|-|award|earn|gain|reward|session|bonus|credit|in$|income|recei|give|grant|start|carr|open"
)
_NO = ("no", "n", "false", "0", "public")
# A spreadsheet's way of saying that what follows is text and not a formula.
_TEXT_MARK = re.compile(r"^'(?=[=+@-])")


def _is(sort: re.Pattern[str], word: str) -> bool:
    return bool(sort.match(match_key(word).removeprefix("xp")))


class Table(NamedTuple):
    """A tab's lines, each as wide as its header and one blank more, which stands for any column that it lacks."""

    tab: str
    layout: Layout
    lines: list[Line]
    totals: list[Total]
    titles: list[str]
    """What stands above the header."""


def table_of(tab: str, all_lines: list[list[str]], layout: Layout, findings: Findings) -> Table:
    width, header, lines = (
        len(layout.headers),
        all_lines[layout.line - 1] if layout.line else None,
        [],
    )
    for number, cells in enumerate(all_lines[layout.line :], layout.line + 1):
        if not "".join(cells).strip():
            continue
        if cells == header:
            findings.notice("left out", Remark(tab, number, "the header again, left out."))
        elif len(cells) > width and "".join(cells[width:]).strip():
            why = "it has more cells than the header. Put quotation marks around any cell that holds the separator."
            findings.problems.append(Remark(tab, number, why))
        else:
            cells[width:] = [""] * max(1, width + 1 - len(cells))
            lines.append((number, cells))
    titles = [title for cells in all_lines[: max(0, layout.line - 1)] if (title := _said(cells))]
    return Table(tab, layout, *set_totals_apart(lines, layout), titles)


def _said(cells: list[str]) -> str:
    text = ", ".join(cell for cell in cells if cell.strip())
    return text and quoted(text)


@lru_cache(maxsize=8192)
def _name(cell: str, what: str) -> str:
    return (
        clean_name(_TEXT_MARK.sub("", cell.strip()), what)
        if match_key(cell[:1_000]) and not is_blank(cell)
        else ""
    )


@lru_cache(maxsize=8192)
def _note(cell: str) -> str:
    return clean_note(_TEXT_MARK.sub("", cell))


class RowReader:
    def __init__(
        self,
        table: Table,
        hero: str,
        numbers: Mapping[str, int],
        days: Mapping[str, str],
        findings: Findings,
    ) -> None:
        self.table, self.hero, self.numbers, self.days = table, hero, numbers, days
        self.findings = findings
        self.absences: dict[tuple[str, str], list[str]] = {}
        roles = table.layout.roles
        self._texts = itemgetter(*(roles.get(role, -1) for role in _TEXTS))
        self._figures = itemgetter(*(roles.get(role, -1) for role in _FIGURES))
        self._arc = ""
        spent = (
            [numbers.get(cells[roles["spent"]], 0) for _, cells in table.lines]
            if "spent" in roles
            else []
        )
        self._spent_sign = -1 if sum(n < 0 for n in spent) > sum(n > 0 for n in spent) else 1

    def read(self, progress: Progress | None) -> list[Row]:
        tab, layout, findings, rows = self.table.tab, self.table.layout, self.findings, []
        rows_of = (
            self._grid_rows
            if layout.heroes
            else self._hero_rows
            if layout.sessions
            else self._log_rows
        )
        lines, totals = self.table.lines, self.table.totals
        if repeats_the_sums(lines, layout, self.numbers):
            lines, totals = lines[:-1], [*totals, Total(*lines[-1], "")]
        self._check_types()
        for line, cells in reporting(lines, "Reading", progress):
            try:
                if found := rows_of(line, cells):
                    rows += found
                else:
                    findings.notice(
                        "left out",
                        Remark(tab, line, f"{_said(cells)} has no amount, and is left out."),
                    )
            except Refusal as refusal:
                findings.problems.append(Remark(tab, line, refusal.message))
        check_totals(tab, layout, lines, totals, self.numbers, findings)
        return rows

    def _check_types(self) -> None:
        """Where no amount has a sign, a type that is neither a gain nor a spend leaves its direction open."""
        layout, lines = self.table.layout, self.table.lines
        kind, amount = layout.roles.get("type"), layout.roles.get("amount")
        if (
            kind is None
            or amount is None
            or any(self.numbers.get(cells[amount], 0) < 0 for _, cells in lines)
        ):
            return
        words = {
            cells[kind].strip(): line
            for line, cells in reversed(lines)
            if self.numbers.get(cells[amount])
        }
        unknown = {
            word: line
            for word, line in words.items()
            if not (_is(_SPENDING, word) or _is(_EARNING, word))
        }
        if unknown:
            why = f"it is not clear whether {listing(map(quoted, reversed(unknown)), 'or')} gains points or spends them"
            remedy = "Put a minus sign on each spend; or if all are awards, give --column type= to leave the column out."
            self.findings.questions.append(
                Remark(self.table.tab, min(unknown.values()), f"{why}. {remedy}")
            )

    def _row(
        self, line: int, cells: list[str], amount: int | None, balance: int | None = None
    ) -> Row:
        hero, day, want, note, _, session, story_date, player, private = self._texts(cells)
        if (date := self.days.get(day)) is None:
            remedy = "Write it as year-month-day. For a column of in-story dates, give --column story-date=HEADER."
            raise Refusal(
                "bad-date",
                f"{quoted(day)} is not a day of the calendar, written like the rest. {remedy}",
            )
        return Row(
            self.table.tab,
            line,
            _name(hero, "hero's name") or self.hero,
            date,
            amount,
            want and ("" if is_blank(want) else one_line(want)),
            _note(note),
            self._arc,
            session and _name(session, "game session"),
            story_date and _note(story_date),
            player and _name(player, "player's name"),
            balance,
            bool(private) and not is_blank(private) and match_key(private) not in _NO,
        )

    def _follow_arc(self, cells: list[str]) -> None:
        """An arc is often written once, at the top of its rows."""
        if title := cells[self.table.layout.roles.get("arc", -1)]:
            self._arc = _name(title, "arc's title") or self._arc

    def _number(self, cell: str) -> int | None:
        if (amount := self.numbers.get(cell)) is not None:
            return amounts.bounded(amount)
        if is_blank(cell):
            return None
        raise Refusal(
            "bad-amount",
            f"{quoted(cell)} is not an amount. Write a number with two decimals at most.",
        )

    def _grid_rows(self, line: int, cells: list[str]) -> list[Row]:
        self._follow_arc(cells)
        heroes, rows = self.table.layout.heroes, []
        away = [hero for column, hero in heroes.items() if is_blank(cells[column])]
        if len(away) == len(heroes):
            return []
        shared = self._row(line, cells, None)
        self.absences.setdefault((shared.arc, shared.session), away)
        for column, hero in heroes.items():
            try:
                if (amount := self._number(cells[column])) is not None:
                    rows.append(
                        Row(
                            shared.tab,
                            line,
                            _name(hero, "hero's name"),
                            shared.date,
                            amount,
                            *shared[5:],
                        )
                    )
            except Refusal as refusal:
                self.findings.problems.append(
                    Remark(shared.tab, line, f"For {hero}, {refusal.message}")
                )
        return rows

    def _hero_rows(self, line: int, cells: list[str]) -> list[Row]:
        self._follow_arc(cells)
        given = (
            (session, self._number(cells[column]))
            for column, session in self.table.layout.sessions.items()
        )
        rows = [
            self._named(line, cells, n)._replace(session=session)
            for session, n in given
            if n is not None
        ]
        total = self._number(cells[self.table.layout.roles.get("balance", -1)])
        return rows and [*rows[:-1], rows[-1]._replace(balance=total)]

    def _named(
        self, line: int, cells: list[str], amount: int | None, balance: int | None = None
    ) -> Row:
        if not (row := self._row(line, cells, amount, balance)).hero:
            raise Refusal(
                "no-hero", "it names no hero. Write one in, or give --hero for all such rows."
            )
        return row

    def _log_rows(self, line: int, cells: list[str]) -> list[Row]:
        self._follow_arc(cells)
        signed, awarded, spent, balance = [
            self._number(cell) if cell else None for cell in self._figures(cells)
        ]
        roles = self.table.layout.roles
        if (
            signed is None
            and awarded is None
            and spent is None
            and is_blank(cells[roles.get("want", -1)])
        ):
            nobody = "hero" in roles and is_blank(cells[roles["hero"]]) and not self.hero
            if nobody or sum(bool(cell.strip()) for cell in cells) == 1:
                return []
            raise Refusal(
                "no-amount", "it has no amount, and a blank is not taken for 0. Write a number."
            )
        if signed and "type" in roles and _is(_SPENDING, cells[roles["type"]]):
            signed = -abs(signed)
        row = self._named(line, cells, signed, balance)
        return [row] if awarded is None and spent is None else self._apart(row, awarded, spent)

    def _apart(self, row: Row, awarded: int | None, spent: int | None) -> list[Row]:
        """A line with both an award and a spend is two rows, the award first."""
        if spent and spent * self._spent_sign < 0:
            why = f"{amounts.shown(spent)} has the other sign from the rest of what is spent"
            raise Refusal(
                "bad-amount",
                f"{why}. Change its sign, or if points came back, enter it as awarded.",
            )
        if awarded and awarded < 0 and spent:
            raise Refusal(
                "bad-amount",
                "it takes points away under both awarded and spent. Keep one of the two.",
            )
        if not spent and (not row.want or (awarded or 0) < 0):
            return [row._replace(amount=awarded or 0)]
        if awarded and spent is None:
            remedy = "Write what was spent; or if nothing was bought, give --column want= to leave the column out."
            raise Refusal(
                "no-amount", f"it has an award and names {quoted(row.want)}, but no price. {remedy}"
            )
        spending = row._replace(amount=spent and -abs(spent))
        return (
            [row._replace(amount=awarded, want="", balance=None), spending]
            if awarded
            else [spending]
        )
