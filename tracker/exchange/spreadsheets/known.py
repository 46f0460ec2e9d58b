"""Which rows of a file the campaign has already."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.reading import about_of
from tracker.exchange.spreadsheets.records import Row
from tracker.exchange.spreadsheets.spellings import session_label
from tracker.model.entries import Action, Entry, amended
from tracker.model.kinds import ActionKind, EntryKind
from tracker.model.payloads import ImportedRow
from tracker.model.text import match_key


class Identity(NamedTuple):
    """What a row is known by."""

    hero: int | str
    """An id, or a folded name until they have one."""
    date: str
    session: str
    """Only for a row with no date."""
    arc: int | str
    """The same. It is 0 where the file has no arcs."""
    pool: str
    amount: int | None
    want: str
    note: str

    @property
    def when(self) -> tuple[str, str, int | str]:
        return self.date, self.session, self.arc


class Known(NamedTuple):
    """A row of the ledger."""

    action: int
    row: int
    imported: Identity
    amended: Identity
    worth: int
    stands: bool
    private: bool
    has_reading: bool = True

    @property
    def ref(self) -> str:
        return f"{self.action}.{self.row}"


@dataclass
class Sorting:
    """By place among the file's rows."""

    already: dict[int, Known] = field(default_factory=dict)
    new: dict[int, Identity] = field(default_factory=dict)
    """Empty for a campaign that has nothing to compare them with."""
    missing: list[Known] = field(default_factory=list)
    """Imported rows that the file does not have."""

    def pair_off(
        self,
        key_of_old: Callable[[Known], Identity],
        key_of_new: Callable[[Identity], Identity],
        fits: Callable[[Known, Identity], bool] = lambda old, new: True,
    ) -> None:
        """Identical rows are paired one for one."""
        if not self.missing or not self.new:
            return
        waiting: dict[Identity, list[Known]] = {}
        for old in reversed(self.missing):
            waiting.setdefault(key_of_old(old), []).append(old)
        for place, identity in list(self.new.items()):
            twins = waiting.get(key_of_new(identity))
            if twins and fits(twins[-1], identity):
                self.already[place] = twins.pop()
                del self.new[place]
        left = [old for twins in waiting.values() for old in twins]
        self.missing = sorted(left, key=_standing_first)


def _standing_first(old: Known) -> tuple[bool, int, int]:
    return not old.stands, old.action, old.row


def identities(rows: Sequence[Row], context: Context) -> dict[int, Identity]:
    heroes = context.hero_ids
    arcs = context.arc_ids | {"": 0}
    return {
        place: Identity(
            hero=heroes.get(match_key(row.hero), match_key(row.hero)),
            date=row.date,
            session="" if row.date else session_key(row.session),
            arc=0 if row.date else arcs.get(match_key(row.arc), row.arc),
            pool=row.pool,
            amount=row.amount,
            want=match_key(row.want),
            note=match_key(row.note),
        )
        for place, row in enumerate(rows)
    }


@lru_cache(maxsize=8192)
def session_key(session: str) -> str:
    number, title = session_label(session)
    return match_key(title) if number is None else f"{number:06}"


def sort_out(rows: Sequence[Row], context: Context) -> Sorting:
    snapshot = context.snapshot
    if not snapshot.heroes:
        return Sorting()
    imports = snapshot.ledger.actions_of_kind(ActionKind.IMPORT)
    known = [old for action in imports for old in _rows_of(snapshot, action)]
    sorting = Sorting(new=identities(rows, context), missing=sorted(known, key=_standing_first))
    sorting.pair_off(attrgetter("imported"), lambda new: new)
    sorting.pair_off(attrgetter("amended"), lambda new: new)
    # A column of arcs may have been added to the file since, or taken from it.
    sorting.pair_off(attrgetter("imported"), lambda new: new._replace(arc=0))
    sorting.pair_off(lambda old: old.imported._replace(arc=0), lambda new: new)
    sorting.pair_off(lambda old: _without_note(old.imported), _without_note, _had_other_notes)
    return sorting


def _without_note(row: Identity) -> Identity:
    return row._replace(note="")


def _had_other_notes(old: Known, new: Identity) -> bool:
    """An import that kept no reading took one column of notes, and put a grid's on every row."""
    if old.has_reading:
        # A second column of notes has been added.
        return new.note.startswith(f"{old.imported.note};")
    return old.imported.note in new.note or not new.note


def _rows_of(snapshot: Snapshot, action: Action) -> Iterator[Known]:
    ledger = snapshot.ledger
    entries = list(ledger.entries(action.first, action.last))
    current = None
    if any(action.first <= corrected <= action.last for corrected in ledger.corrected_ids()):
        standing = list(ledger.standing_between(action.first, action.last))
        if not standing:
            return
        corrections = ledger.amendments(action.first, action.last)
        current = {entry.id: entry for entry in amended(standing + corrections)}
    about = about_of(action)
    has_arcs = about.has_arcs if about else any(entry.kind == EntryKind.ARC for entry in entries)
    no_rows = (EntryKind.CONVERT, EntryKind.AMEND, EntryKind.SESSION_EDIT)
    dealings = (entry for entry in entries if entry.row and entry.kind not in no_rows)
    for number, run in groupby(dealings, attrgetter("row")):
        then = list(run)
        now = then if current is None else [current[it.id] for it in then if it.id in current]
        facts = then[0].read(ImportedRow)
        pool = _pool(then, facts, snapshot.rules.main_pool)
        worth = _worth(then, pool)
        stated = facts.stated if facts.want else worth
        imported = as_amended = _identity(then[0], pool, stated, has_arcs)
        if now and now != then:
            stated = stated if _worth(now, pool) == worth else _worth(now, pool)
            as_amended = _identity(now[0], pool, stated, has_arcs)
        yield Known(
            action=action.number,
            row=number,
            imported=imported,
            amended=as_amended,
            worth=worth,
            stands=bool(now),
            private=bool(now[0].private) if now else True,
            has_reading=about is not None,
        )


def _pool(entries: Sequence[Entry], facts: ImportedRow, main_pool: str) -> str:
    """The one that the file's amount was in."""
    if facts.want and not facts.stated:
        return main_pool
    return next((entry.pool for entry in entries if entry.amount), entries[0].pool)


def _worth(entries: Sequence[Entry], pool: str) -> int:
    return sum([entry.amount for entry in entries if entry.pool == pool])


def _identity(entry: Entry, pool: str, stated: int | None, has_arcs: bool) -> Identity:
    facts = entry.read(ImportedRow)
    note = entry.note
    if facts.want and entry.kind in (EntryKind.SPEND, EntryKind.ADJUST):
        # A want that was kept as a named spend opens its note.
        note = note.removeprefix(facts.want).removeprefix(": ")
    return Identity(
        hero=entry.hero,
        date=entry.date,
        session="" if entry.date else session_key(facts.session),
        arc=entry.arc if has_arcs and not entry.date else 0,
        pool=pool,
        amount=stated,
        want=match_key(facts.want),
        note=match_key(note),
    )
