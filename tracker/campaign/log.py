"""The log, a page at a time: a line for each action, or for each row of one action."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import about, marks, summary
from tracker.model.entries import BLANK, Action, Entry, amended
from tracker.model.kinds import STEP_KINDS
from tracker.model.text import counted, match_key
from tracker.store.search import Filter, Found, Search, Text

DESCRIBED = 24
"""Entries of one action that its line speaks of. Its rows show the rest."""
ALL = 2**62


class Query(NamedTuple):
    hero: str | None = None
    arc: str | None = None
    search: str = ""
    audit: bool = False
    """Shows reversed actions, undos and amendments, and every value as it was first written."""
    action: int | None = None
    """Lists the rows of this one action."""


class Line(NamedTuple):
    action: Action
    row: int | None
    entries: Sequence[Entry]
    summary: str
    undone: bool
    marks: Sequence[str]
    span: tuple[int, int]
    """Where it lies, for asking for the lines before or after it."""

    @property
    def ref(self) -> str:
        return self.action.ref(self.row)

    @property
    def lead(self) -> Entry:
        """The entry whose note and dates the line shows."""
        return self.entries[0]

    @property
    def date(self) -> str:
        return self.lead.date or str(self.action.recorded_at)[:10]


class Log:
    def __init__(self, snapshot: Snapshot, query: Query | None = None) -> None:
        self.snapshot, self.query = snapshot, query or Query()
        hero = None if self.query.hero is None else snapshot.hero(self.query.hero).id
        arc = None if self.query.arc is None else snapshot.arc(self.query.arc).id
        text = (
            _text(snapshot, match_key(self.query.search)) if match_key(self.query.search) else None
        )
        self._search = Search(snapshot.ledger, Filter(hero, arc, text, self.query.audit))
        self._filtered = not (hero is None and arc is None and text is None)

    def before(self, line: Line | None = None, limit: int = ALL) -> list[Line]:
        """The lines just before this one, or the last of all; oldest first."""
        return self._lines(line.span[0] - 1 if line else ALL, -1, limit)[::-1]

    def after(self, line: Line | None = None, limit: int = ALL) -> list[Line]:
        return self._lines(line.span[1] + 1 if line else 1, 1, limit)

    def _lines(self, start: int, step: int, limit: int) -> list[Line]:
        if self.query.action is not None:
            return list(self._rows(self.snapshot.action(self.query.action), start, step, limit))
        start = min(start, self.snapshot.head.number) if step < 0 else start
        found = list(self._search.actions(start, step, limit, DESCRIBED + 1))
        amendments = self._amendments([entry for action in found for entry in action.entries])
        return [self._line(action, amendments) for action in found]

    def _amendments(self, entries: Sequence[Entry]) -> dict[int | None, list[Entry]]:
        ids, by_target = [entry.id for entry in entries], dict[int | None, list[Entry]]()
        for amendment in self.snapshot.ledger.amendments(min(ids), max(ids)) if ids else ():
            by_target.setdefault(amendment.amends, []).append(amendment)
        return by_target

    def _shown(
        self, entries: Sequence[Entry], amendments: dict[int | None, list[Entry]]
    ) -> tuple[list[Entry], list[str]]:
        own = [amendment for entry in entries for amendment in amendments.get(entry.id, ())]
        shown = amended([*entries, *own]) if own and not self.query.audit else list(entries)
        return shown, marks(shown) + ["amended"] * bool(own)

    def _line(self, found: Found, amendments: dict[int | None, list[Entry]]) -> Line:
        action = found.action
        entries, flags = self._shown(found.entries[:DESCRIBED], amendments)
        text = self._heading(action, entries, more=len(found.entries) > DESCRIBED)
        if action.kind == "import":
            # Its rows have their own notes and dates.
            entries, flags = (
                [entries[0]._replace(note="", date="", story_date="", private=0), *entries[1:]],
                [],
            )
        flags += ["partly undone"] * (found.stands and not found.whole)
        return Line(
            action, None, entries, text, not found.stands, flags, (action.number, action.number)
        )

    def _heading(self, action: Action, entries: Sequence[Entry], more: bool) -> str:
        facts = about(action)
        if action.kind in ("undo", "redo"):
            also = f", with {counted(len(facts['also']), 'dependant')}" if facts.get("also") else ""
            return f"{action.kind.title()} of {facts.get('of')}{also}: {facts.get('said', '')}"
        if action.kind == "amend":
            return f"Amendment of {facts.get('of')}: {summary(self.snapshot, entries)}"
        if action.kind == "import":
            return f"Imported {counted(action.rows, 'row')} from {facts.get('file', 'a file')}"
        rest = (
            ""
            if not more
            else "; …"
            if self._filtered
            else f"; … ({counted(action.rows, 'row')} in all)"
        )
        return summary(self.snapshot, entries) + rest

    def _rows(self, action: Action, start: int, step: int, limit: int) -> Iterator[Line]:
        low, high = (
            (max(start, action.first), action.last)
            if step > 0
            else (action.first, min(start, action.last))
        )
        size = min(limit, 1_000) + 500
        while limit > 0 and (page := self._search.entries(low, high, step, size)):
            amendments = self._amendments([entry for entry, _ in page])
            rows = [list(row) for _, row in groupby(page, lambda pair: pair[0].row)]
            # The last row of a full page may go on in the next one.
            for row in (rows[:-1] or rows if len(page) == size else rows)[:limit]:
                entries, flags = self._shown(sorted(entry for entry, _ in row), amendments)
                span, text = (entries[0].id, entries[-1].id), self._row_text(entries)
                yield Line(
                    action,
                    entries[0].row,
                    entries,
                    text,
                    not any(stands for _, stands in row),
                    flags,
                    span,
                )
                low, high = (span[1] + 1, high) if step > 0 else (low, span[0] - 1)
                limit -= 1

    def _row_text(self, entries: list[Entry]) -> str:
        if reversed_ := [entry.reverses for entry in entries[:DESCRIBED] if entry.reverses]:
            return f"Reverses: {summary(self.snapshot, self.snapshot.ledger.fetch(reversed_))}"
        return summary(self.snapshot, entries[:DESCRIBED]) + (
            "; …" if len(entries) > DESCRIBED else ""
        )


def _text(snapshot: Snapshot, needle: str) -> Text:
    renamed = {item.id for item in snapshot.campaign_items if needle in match_key(item.name)}

    @lru_cache(maxsize=4096)
    def matches(text: str) -> bool:
        return needle in match_key(str(text))

    @lru_cache(maxsize=4096)
    def matches_facts(kind: str, payload: str) -> bool:
        facts = BLANK._replace(kind=kind, payload=payload).facts
        if kind in STEP_KINDS and facts:
            return (
                needle == kind
                or facts["item"] in renamed
                or matches(f"{facts['name']} {facts['to']}")
            )
        wished = [
            *facts.get("targets", ()),
            *(target for want in facts.get("wants", ()) for target in want),
        ]
        words = [
            facts.get("name"),
            facts.get("title"),
            *facts.get("changes", ()),
            *(t.get("name") for t in wished),
        ]
        words += [
            facts["now"].get(key) for key in ("note", "story_date") if kind == "amend" and facts
        ]
        return needle == kind or any(matches(word) for word in words if word)

    heroes = [hero.id for hero in snapshot.heroes.values() if needle in match_key(hero.name)]
    return Text(
        matches,
        matches_facts,
        heroes,
        [arc.id for arc in snapshot.arcs.values() if needle in match_key(arc.title)],
    )
