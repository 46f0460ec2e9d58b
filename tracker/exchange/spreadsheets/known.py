"""Which rows of a file the campaign has already, and which only look new because they were edited."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.spreadsheets.records import Findings, Remark, Row, remark
from tracker.exchange.spreadsheets.spellings import session_label
from tracker.model.entries import Action, Entry, amended
from tracker.model.payloads import ImportedRow
from tracker.model.text import listing, match_key

_FIELDS = ("hero", "date", "amount", "want", "note")
_HERO, _DATE = 0, 1
_SESSION = "session"
Identity = tuple[int | str, str, int | None, str, str]
"""In the order of the fields. A hero is an id, or a folded name until they have one."""


class Known(NamedTuple):
    action: int
    row: int
    imported: Identity
    amended: Identity
    worth: int
    """What it moved of the main pool when it was imported."""
    stands: bool


class Sorting(NamedTuple):
    """By place among the file's rows."""

    already: dict[int, Known]
    edits: dict[int, Remark]


def hero_ids(snapshot: Snapshot) -> dict[str, int]:
    """By every name that a hero has had. Today's names come before former ones."""
    former = {
        match_key(name): hero.id for hero in snapshot.heroes.values() for name in hero.former_names
    }
    return former | {match_key(hero.name): hero.id for hero in snapshot.heroes.values()}


def sort_out(snapshot: Snapshot, rows: Sequence[Row], findings: Findings) -> Sorting:
    known = [
        row
        for action in snapshot.ledger.actions_of_kind("import")
        for row in _rows_of(snapshot, action)
    ]
    if not known:
        return Sorting({}, {})
    ids = hero_ids(snapshot)
    new: dict[int, Identity] = {
        place: (
            ids.get(hero := match_key(row.hero), hero),
            _when(row.date, row.session),
            row.amount,
            match_key(row.want),
            match_key(row.note),
        )
        for place, row in enumerate(rows)
    }
    already: dict[int, Known] = {}
    # Of identical rows, one that stands is matched before one that was undone.
    missing = sorted(known, key=lambda row: not row.stands)
    for version in ("imported", "amended"):
        waiting: dict[Identity, list[Known]] = {}
        for old in reversed(missing):
            waiting.setdefault(getattr(old, version), []).append(old)
        already |= {
            place: twins.pop()
            for place, identity in new.items()
            if (twins := waiting.get(identity))
        }
        new = {place: identity for place, identity in new.items() if place not in already}
        missing = [old for twins in waiting.values() for old in reversed(twins)]
    for place, old in already.items():
        if not old.stands:
            said = f"it was imported as {old.action}.{old.row} and then undone, so it stays out."
            findings.notice("undone", remark(rows[place], said))
    missing, overlap = [old for old in missing if old.stands], _Overlap(already)
    edits, edited = dict[int, Remark](), set[tuple[int, int]]()
    for find in (_edits, partial(_rewordings, snapshot)):
        for place, old, field in list(find(new, missing, overlap)) if new and missing else ():
            edits[place] = remark(rows[place], _edit_text(f"{old.action}.{old.row}", field))
            edited.add(old[:2])
            del new[place]
        missing = [old for old in missing if old[:2] not in edited]
    if gone := [
        f"{old.action}.{old.row}"
        for old in sorted(missing, key=itemgetter(0, 1))
        if old.action in overlap.actions
    ]:
        findings.notice(
            "gone",
            f"Imported earlier and not in this file: {listing(gone)}. They stay unless they are undone.",
        )
    return Sorting(already, edits)


def _rows_of(snapshot: Snapshot, action: Action) -> Iterator[Known]:
    ledger, pool = snapshot.ledger, snapshot.rules.main_pool
    entries = list(ledger.entries(action.first, action.last))
    standing = None
    if any(action.first <= corrected <= action.last for corrected in ledger.corrected_ids()):
        originals = list(ledger.standing_between(action.first, action.last))
        standing = {
            entry.id: entry
            for entry in amended(originals + ledger.amendments(action.first, action.last))
        }
        if not standing:
            return
    for number, run in groupby(
        (e for e in entries if e.row and e.kind != "convert"), attrgetter("row")
    ):
        then = list(run)
        now = (
            then
            if standing is None
            else [standing[entry.id] for entry in then if entry.id in standing]
        )
        worth, facts = _worth(then, pool), then[0].read(ImportedRow)
        imported = current = _identity(then[0], facts.stated if facts.want else worth)
        if now and now != then:
            current = _identity(
                now[0], imported[2] if _worth(now, pool) == worth else _worth(now, pool)
            )
        yield Known(action.number, number, imported, current, worth, bool(now))


def _worth(entries: Sequence[Entry], pool: str) -> int:
    return (
        entries[0].amount
        if len(entries) == 1
        else sum(entry.amount for entry in entries if entry.pool == pool)
    )


def _identity(entry: Entry, stated: int | None) -> Identity:
    when = _when(entry.date, entry.read(ImportedRow).session)
    return entry.hero, when, stated, match_key(entry.read(ImportedRow).want), match_key(entry.note)


def _when(date: str, session: str) -> str:
    """The game session stands in for a missing date."""
    if date or not session:
        return date
    number, title = session_label(session)
    return f"{_SESSION} {match_key(title) if number is None else f'{number:06}'}"


def _edits(
    new: Mapping[int, Identity], missing: list[Known], overlap: "_Overlap"
) -> Iterator[tuple[int, Known, str]]:
    """New rows that differ in one field from an imported row that the file no longer has."""
    taken, left = set(), dict(new)
    for field in reversed(range(len(_FIELDS))):
        alike: dict[object, list[Known]] = {}
        for old in sorted(missing, key=lambda old: old[:2]):
            if overlap.covers(old, field):
                for identity in {old.imported, old.amended}:
                    alike.setdefault(identity[:field] + identity[field + 1 :], []).append(old)
        for place, identity in list(left.items()):
            twins = alike.get(identity[:field] + identity[field + 1 :], [])
            while twins and twins[-1][:2] in taken:
                twins.pop()
            if twins and not (
                field in (_HERO, _DATE) and overlap.moved_on(twins[-1], place, identity)
            ):
                old = twins.pop()
                taken.add(old[:2])
                del left[place]
                yield place, old, _FIELDS[field]


def _rewordings(
    snapshot: Snapshot, new: Mapping[int, Identity], missing: list[Known], overlap: "_Overlap"
) -> Iterator[tuple[int, Known, str]]:
    """New rows that are plainly missing ones, though more than one field differs or the file shares no other row."""
    waiting: dict[tuple[object, ...], list[Known]] = {}
    for old in reversed(missing):
        hero, when, *said = old.imported
        day = when.split("-") if _is_day(when) else None
        guises = [("date", hero, bool(day), *said), ("hero", when, *said)]
        guises += [("date", hero, f"{day[0]}-{day[2]}-{day[1]}", *said)] if day else []
        guises += [("amount", hero, when)] if when and old.action in overlap.actions else []
        for guise in guises:
            waiting.setdefault(guise, []).append(old)
    taken = set()
    for place, (hero, when, *said) in new.items():
        guises = [
            ("amount", hero, when),
            ("date", hero, when, *said),
            ("date", hero, not _is_day(when), *said),
        ]
        for guise in guises + ([("hero", when, *said)] if isinstance(hero, str) else []):
            twins = waiting.get(guise, [])
            while twins and twins[-1][:2] in taken:
                twins.pop()
            if twins and (guise[0] != "hero" or _same_person(snapshot, twins[-1], str(hero))):
                taken.add(twins[-1][:2])
                yield place, twins.pop(), str(guise[0])
                break


def _is_day(when: str) -> bool:
    return bool(when) and not when.startswith(_SESSION)


def _same_person(snapshot: Snapshot, old: Known, name: str) -> bool:
    """Such as Mara and Mara Voss."""
    known = match_key(snapshot.hero_name(int(old.imported[0])))
    return known.startswith(name) or name.startswith(known)


class _Overlap:
    """What a file shares with earlier imports. The same award on another day, or to another hero, is usually new."""

    def __init__(self, already: Mapping[int, Known]) -> None:
        self.actions = {old.action for old in already.values()}
        self.heroes = {old.amended[_HERO] for old in already.values()}
        self.first = min((old[:2] for old in already.values()), default=(0, 0))
        self.last_place = max(already, default=0)
        self.last_day = max((old.amended[1] for old in already.values()), default="")

    def covers(self, old: Known, field: int) -> bool:
        return (
            field not in (_HERO, _DATE)
            or old.action in self.actions
            or old.amended[_HERO] in self.heroes
        )

    def moved_on(self, old: Known, place: int, identity: Identity) -> bool:
        """A later window of the same log has dropped rows from its start, and added others at its end."""
        return old[:2] < self.first and place > self.last_place and identity[1] >= self.last_day


def _edit_text(ref: str, field: str) -> str:
    remedy = (
        f"undo {ref} and buy it afresh"
        if field == "want"
        else f"run `tracker amend {ref} --{field} ...`"
    )
    return (
        f"it looks like an edit of {ref}, which was imported with another {field}. To correct that, {remedy}. "
        "If both are right, keep both rows in the file."
    )
