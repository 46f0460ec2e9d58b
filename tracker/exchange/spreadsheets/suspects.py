"""Things in a spreadsheet that read like heroes and are not, and other things worth a second look."""

import re
from collections.abc import Iterator

from tracker.exchange.spreadsheets.records import Findings, Remark, Row, remark
from tracker.exchange.spreadsheets.rows import Table
from tracker.model.text import counted, match_key, quoted

_EVERYONE = re.compile(
    r"all|everyone|everybody|(the|whole)?(party|group|crew)|allpcs|each|ditto|same|[\"'”〃^]+"
)
_JOINER = re.compile(r"[,&/+;]|\band\b")
_WORKING = re.compile(r"\b(spen[dt]|base|total|balance|remaining|earned)\b", re.IGNORECASE)


def helper_columns(table: Table) -> Iterator[Remark]:
    for column, name in table.layout.heroes.items():
        if _WORKING.search(name):
            header = table.layout.label(column)
            remedy = (
                f"Leave it out with --column ignore={header}, or head it with a hero's name alone."
            )
            yield Remark(
                table.tab,
                table.layout.line,
                f"the column {header} does not look like a hero's awards. {remedy}",
            )


def without_groups(rows: list[Row], findings: Findings) -> list[Row]:
    """A row for "everyone", or for several heroes at once, does not say who was meant or whether they shared it."""
    names = {row.hero for row in rows}
    known = {match_key(name) for name in names}
    parts = {
        name: [match_key(part) for part in _JOINER.split(name) if match_key(part)] for name in names
    }
    groups = {
        name
        for name in names
        if _EVERYONE.fullmatch(match_key(name)) or (parts[name][1:] and known >= {*parts[name]})
    }
    if not groups:
        return rows
    for row in rows:
        if row.hero in groups:
            findings.problems.append(
                remark(row, f"{quoted(row.hero)} is not one hero. Write a row for each, by name.")
            )
    return [row for row in rows if row.hero not in groups]


def mention_undated(rows: list[Row], findings: Findings) -> None:
    undated = [row for row in rows if not row.date]
    if 0 < len(undated) < len(rows):
        said = f"it is the first of {counted(len(undated), 'row')} with no date. None is guessed for them."
        findings.notice("dates", remark(undated[0], said))
