"""The GM's log, a page at a time: a line for each action, or for each row of one action."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypedDict

from tracker.campaign.snapshot import Snapshot
from tracker.campaign.summaries import DESCRIBED, brief, marks, summary
from tracker.model import payloads
from tracker.model.entries import Action, Entry, amended
from tracker.model.holdings import changed_item
from tracker.model.kinds import STEP_KINDS, ActionKind
from tracker.model.results import IF_GIVEN, NOT_IN_JSON
from tracker.model.text import counted, match_key
from tracker.store.search import Filter, Found, Search, Text

ALL = 2**62
IMPORTED_ROWS = 20
"""Of an import's rows, how many are listed under it."""

_FORWARD = 1
_BACK = -1
_ROWS_AT_ONCE = 1_000
_ROW_MARGIN = 500
"""Entries read beyond a page of rows, since one row may hold many."""

_ENDINGS = ("", "s", "ed")
"""The log says "Awarded" and "buys", and people search for what they see."""
_WRITTEN = ("name", "title", "summary", "prep", "text", "reply")
"""The fields of other payloads that hold someone's words."""

Amendments = dict[int | None, list[Entry]]


class Query(NamedTuple):
    hero: str | None = None
    arc: str | None = None
    search: str = ""
    audit: bool = False
    """Shows reversed actions, undos and amendments, and every value as it was first written."""
    action: int | None = None
    """Lists the rows of this one action."""


@dataclass(frozen=True)
class Line:
    row: int | None = field(metadata=IF_GIVEN)
    action: int
    kind: str
    by: str
    recorded_at: str
    date: str
    story_date: str
    note: str
    private: bool
    summary: str
    marks: list[str]
    undone: bool
    entries: list[Entry] = field(metadata=NOT_IN_JSON, repr=False)
    """The first of those that it speaks of."""
    size: int = field(metadata=NOT_IN_JSON)
    """How many rows its action has."""
    span: tuple[int, int] = field(metadata=NOT_IN_JSON, repr=False)
    """Where it lies, for asking for the lines before or after it."""
    rows: "list[Line] | None" = field(default=None, metadata=IF_GIVEN)
    """The last rows of an import, where they were asked for."""

    @property
    def all_marks(self) -> list[str]:
        return ["undone", *self.marks] if self.undone else self.marks

    @property
    def ref(self) -> str:
        return f"{self.action}" if self.row is None else f"{self.action}.{self.row}"


def latest_lines(snapshot: Snapshot, query: Query, limit: int) -> list[Line]:
    """The end of the log, with the last rows of each import. A limit of 0 gives all."""
    lines = Log(snapshot, query).before(limit=limit or ALL)
    most = min(limit, IMPORTED_ROWS) or ALL
    for place, line in enumerate(lines):
        if line.kind == ActionKind.IMPORT and line.row is None:
            rows = Log(snapshot, query._replace(action=line.action)).before(limit=most)
            lines[place] = replace(line, rows=[row for row in rows if row.row])
    return lines


class Log:
    def __init__(self, snapshot: Snapshot, query: Query | None = None) -> None:
        self.snapshot = snapshot
        self.query = query = query or Query()
        needle = match_key(query.search)
        only = Filter(
            hero=None if query.hero is None else snapshot.hero(query.hero).id,
            arc=None if query.arc is None else snapshot.arc(query.arc).id,
            text=_text_filter(snapshot, needle) if needle else None,
            audit=query.audit,
        )
        self._search = Search(snapshot.ledger, only)

    def before(self, line: Line | None = None, limit: int = ALL) -> list[Line]:
        """The lines just before this one, or the last of all; oldest first."""
        start = line.span[0] - 1 if line else ALL
        return self._lines(start, _BACK, limit)[::-1]

    def after(self, line: Line | None = None, limit: int = ALL) -> list[Line]:
        start = line.span[1] + 1 if line else 1
        return self._lines(start, _FORWARD, limit)

    def _lines(self, start: int, step: int, limit: int) -> list[Line]:
        if self.query.action is not None:
            return list(self._rows(self.snapshot.action(self.query.action), start, step, limit))
        if step == _BACK:
            start = min(start, self.snapshot.head.number)
        found = [self._whole(it) for it in self._search.actions(start, step, limit, DESCRIBED + 1)]
        amendments = self._amendments([entry for action in found for entry in action.entries])
        return [self._action_line(action, amendments) for action in found]

    def _whole(self, found: Found) -> Found:
        """A long purchase is read to its end, or its levels and price would be told wrong."""
        action = found.action
        cut_in_purchase = len(found.entries) > DESCRIBED and found.entries[-1].kind in STEP_KINDS
        if not cut_in_purchase or action.kind == ActionKind.IMPORT:
            return found
        rows = self._search.entries(action.first, action.last, _FORWARD, ALL)
        return found._replace(entries=[entry for entry, _ in rows])

    def _amendments(self, entries: Sequence[Entry]) -> Amendments:
        by_target: Amendments = {}
        if ids := [entry.id for entry in entries]:
            for amendment in self.snapshot.ledger.amendments(min(ids), max(ids)):
                by_target.setdefault(amendment.amends, []).append(amendment)
        return by_target

    def _shown(self, entries: list[Entry], amendments: Amendments) -> tuple[list[Entry], list[str]]:
        """The entries as this log shows them, and their marks."""
        own = [amendment for entry in entries for amendment in amendments.get(entry.id, ())]
        if not own:
            return entries, marks(entries)
        shown = entries if self.query.audit else amended([*entries, *own])
        return shown, [*marks(shown), "amended"]

    def _action_line(self, found: Found, amendments: Amendments) -> Line:
        action = found.action
        entries, flags = self._shown(found.entries, amendments)
        lead = entries[0]
        if action.kind == ActionKind.IMPORT:
            # Its rows have their own notes, dates and marks.
            lead = Entry()
            flags = []
        if found.stands and not found.whole:
            flags.append("partly undone")
        return Line(
            **_who_and_when(action, lead),
            row=None,
            summary=self._heading(action, entries),
            marks=flags,
            undone=not found.stands,
            entries=entries,
            span=(action.number, action.number),
        )

    def _heading(self, action: Action, entries: Sequence[Entry]) -> str:
        if action.kind == ActionKind.IMPORT:
            return f"Imported {counted(action.rows, 'row')} from {action.details.file or 'a file'}"
        if action.kind == ActionKind.AMEND:
            return f"Amendment of {action.details.of}: {summary(self.snapshot, entries)}"
        if action.kind in (ActionKind.UNDO, ActionKind.REDO):
            about = action.details
            also = f", with {counted(len(about.also), 'dependant')}" if about.also else ""
            return f"{action.kind.title()} of {about.of}{also}: {about.said}"
        return brief(self.snapshot, entries, action.rows)

    def _rows(self, action: Action, start: int, step: int, limit: int) -> Iterator[Line]:
        low = max(start, action.first) if step == _FORWARD else action.first
        high = action.last if step == _FORWARD else min(start, action.last)
        size = min(limit, _ROWS_AT_ONCE) + _ROW_MARGIN
        while limit > 0 and (page := self._search.entries(low, high, step, size)):
            amendments = self._amendments([entry for entry, _ in page])
            rows = [list(row) for _, row in groupby(page, lambda pair: pair[0].row)]
            # The last row of a full page may go on in the next one.
            if len(page) == size and len(rows) > 1:
                rows.pop()
            for row in rows[:limit]:
                line = self._row_line(action, row, amendments)
                yield line
                limit -= 1
                if step == _FORWARD:
                    low = line.span[1] + 1
                else:
                    high = line.span[0] - 1

    def _row_line(
        self, action: Action, row: list[tuple[Entry, bool]], amendments: Amendments
    ) -> Line:
        entries, flags = self._shown(sorted(entry for entry, _ in row), amendments)
        if originals := [entry.reverses for entry in entries if entry.reverses]:
            text = f"Reverses: {brief(self.snapshot, self.snapshot.ledger.fetch(originals))}"
        else:
            text = brief(self.snapshot, entries)
        return Line(
            **_who_and_when(action, entries[0]),
            row=entries[0].row,
            summary=text,
            marks=flags,
            undone=not any(stands for _, stands in row),
            entries=entries,
            span=(entries[0].id, entries[-1].id),
        )


class _WhoAndWhen(TypedDict):
    action: int
    kind: str
    by: str
    recorded_at: str
    size: int
    date: str
    story_date: str
    note: str
    private: bool


def _who_and_when(action: Action, lead: Entry) -> _WhoAndWhen:
    return _WhoAndWhen(
        action=action.number,
        kind=action.kind,
        by=action.by,
        recorded_at=action.recorded_at,
        size=action.rows,
        date=lead.date or action.local_day,
        story_date=lead.story_date,
        note=lead.note,
        private=bool(lead.private),
    )


def _text_filter(snapshot: Snapshot, needle: str) -> Text:
    items = map(changed_item, snapshot.campaign_items)
    renamed = {item.id for item in items if needle in match_key(item.name)}

    @lru_cache(maxsize=4096)
    def matches(text: str) -> bool:
        return needle in match_key(str(text))

    @lru_cache(maxsize=4096)
    def matches_facts(kind: str, payload: str) -> bool:
        facts = Entry(kind=kind, payload=payload).facts
        if needle in (kind + ending for ending in _ENDINGS):
            return True
        if isinstance(facts, payloads.Step) and facts.item in renamed:
            return True
        return any(matches(words) for words in _searchable(facts) if words)

    return Text(
        matches=matches,
        matches_facts=matches_facts,
        heroes=[hero.id for hero in snapshot.heroes.values() if matches(hero.name)],
        arcs=[arc.id for arc in snapshot.arcs.values() if matches(arc.title)],
    )


def _searchable(facts: payloads.Payload | None) -> Sequence[str | None]:
    match facts:
        case payloads.Step():
            return [f"{facts.name} {facts.after}"]
        case payloads.Goal():
            return [target.name for target in facts.targets]
        case payloads.Request():
            return [target.name for want in facts.wants for target in want]
        case payloads.Rules():
            return facts.changes or []
        case payloads.Amendment():
            return [facts.now.note, facts.now.story_date]
    return [getattr(facts, text, None) for text in _WRITTEN]
