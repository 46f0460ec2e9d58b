"""New rows that may not be new: edits of imported rows, and what was typed in by hand."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, pairwise

from tracker.campaign.snapshot import Snapshot
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.known import Identity, Known, Sorting, session_key
from tracker.exchange.spreadsheets.questions import Question, at, means
from tracker.exchange.spreadsheets.records import Row
from tracker.model.entries import Entry
from tracker.model.errors import Field, Remedy
from tracker.model.kinds import AMOUNT_KINDS, STEP_KINDS, ActionKind
from tracker.model.text import listing

BY_HAND = "by hand"
SAME = "same"
DIFFERENT = "different"

Key = Callable[[Identity], Hashable]


def settle_look_alikes(
    rows: Sequence[Row], sorting: Sorting, context: Context
) -> dict[int, Question]:
    """Counts as known those that the GM says are the same. Gives the open questions, by place."""
    for place, old in sorting.already.items():
        if not old.stands:
            said = f"it was imported as {old.ref} and then undone, so it stays out."
            context.findings.notice("undone", at(rows[place].tab, rows[place].line, said))
    questions = {}
    edits = _Edits(sorting)
    for place, old, what in edits.find():
        subject = f"action {old.ref}"
        if context.glossary.says(subject, SAME):
            sorting.already[place] = old
        elif not context.glossary.says(subject, DIFFERENT):
            questions[place] = _edit_question(rows[place], old, what)
    for place, old in _typed_twins(rows, sorting, context.snapshot):
        verdict = context.glossary.meaning(f"action {old.ref}") or context.glossary.meaning(BY_HAND)
        if verdict.lower() == SAME:
            sorting.already[place] = old
        elif verdict.lower() != DIFFERENT:
            questions[place] = _twin_question(rows[place], old)
    if gone := edits.gone():
        said = f"Imported earlier and not in this file: {listing(gone)}. They stay unless undone."
        context.findings.notice("gone", said)
    return questions


def _edit_question(row: Row, old: Known, what: str) -> Question:
    subject = f"action {old.ref}"
    return Question(
        tab=row.tab,
        row=row.line,
        text=f"it looks like an edit of {old.ref}, which was imported with another {what}.",
        answers=(
            means(subject, SAME, "it is the same row, and the campaign stays as it is"),
            means(subject, DIFFERENT, "it is another row, to be added"),
        ),
        skippable=True,
        remedies=(
            Remedy(Field.AMEND, f"To correct the {what} in the campaign, use", ".", old.ref),
        ),
    )


def _twin_question(row: Row, old: Known) -> Question:
    subject = f"action {old.ref}"
    return Question(
        tab=row.tab,
        row=row.line,
        text=f"{old.ref} was entered by hand for {row.hero}, with the same "
        f"{'date' if row.date else 'game session'} and amount. Are they the same?",
        answers=(
            means(BY_HAND, SAME, "all such rows are here already"),
            means(BY_HAND, DIFFERENT, "all such rows are to be added"),
            means(subject, SAME, "this one is here already"),
            means(subject, DIFFERENT, "this one is to be added"),
        ),
        skippable=True,
    )


class _Edits:
    """Pairs new rows with imported rows that the file no longer has."""

    def __init__(self, sorting: Sorting) -> None:
        self._new = sorting.new
        self._missing = [old for old in sorting.missing if old.stands]
        shared = list(sorting.already.values()) if self._missing else []
        self._actions = {old.action for old in shared}
        self._heroes = {old.amended.hero for old in shared}
        self._first = min(((old.action, old.row) for old in shared), default=(0, 0))
        self._last_place = max(sorting.already, default=0)
        self._last_moment = max((old.amended.when[:2] for old in shared), default=("", ""))

    def gone(self) -> list[str]:
        return [old.ref for old in self._missing if old.action in self._actions]

    def find(self) -> Iterator[tuple[int, Known, str]]:
        """Each with what differs."""
        yield from self._pairs("note", lambda row: row._replace(note=""))
        yield from self._pairs("want", lambda row: row._replace(want=""))
        yield from self._pairs("amount", lambda row: row._replace(amount=0))
        # The same award on another day, or to another hero, is usually a new one.
        yield from self._pairs("date", _undated, self._is_amid_shared_rows)
        yield from self._pairs("hero", lambda row: row._replace(hero=0), self._is_amid_shared_rows)
        yield from self._pairs("amount", _occasion, lambda old, _: old.action in self._actions)
        yield from self._pairs("date", _either_way_round)
        yield from self._pairs("date", _undated, self._has_gained_or_lost_its_date)

    def _pairs(
        self, what: str, key: Key, fits: Callable[[Known, int], bool] = lambda old, place: True
    ) -> Iterator[tuple[int, Known, str]]:
        if not self._new or not self._missing:
            return
        alike: dict[Hashable, list[Known]] = {}
        for old in self._missing:
            for version in {key(old.imported), key(old.amended)} - {None}:
                alike.setdefault(version, []).append(old)
        taken: set[str] = set()
        for place, identity in list(self._new.items()):
            twins = alike.get(key(identity), [])
            while twins and twins[-1].ref in taken:
                twins.pop()
            if twins and fits(twins[-1], place):
                taken.add(twins[-1].ref)
                del self._new[place]
                yield place, twins.pop(), what
        self._missing = [old for old in self._missing if old.ref not in taken]

    def _is_amid_shared_rows(self, old: Known, place: int) -> bool:
        if old.action not in self._actions and old.amended.hero not in self._heroes:
            return False
        # A later window of the same log has dropped rows from its start, and added some at its end.
        was_dropped = (old.action, old.row) < self._first
        is_later = place > self._last_place and self._new[place].when[:2] >= self._last_moment
        return not (was_dropped and is_later)

    def _has_gained_or_lost_its_date(self, old: Known, place: int) -> bool:
        return bool(old.imported.date) != bool(self._new[place].date)


def _undated(row: Identity) -> Identity:
    return row._replace(date="", session="", arc=0)


def _occasion(row: Identity) -> Hashable:
    return (row.hero, row.pool, row.when) if row.date or row.session else None


def _either_way_round(row: Identity) -> Hashable:
    if not row.date:
        return None
    year, *month_and_day = row.date.split("-")
    return _undated(row), year, frozenset(month_and_day)


def _typed_twins(
    rows: Sequence[Row], sorting: Sorting, snapshot: Snapshot
) -> Iterator[tuple[int, Known]]:
    """New rows with the hero, the amount, and the day or game session of something typed in."""
    if not sorting.new:
        return
    typed: dict[Hashable, list[Known]] = {}
    for old in reversed(list(_typed_rows(snapshot))):
        said = old.amended
        for when in {said.date, said.session} - {""}:
            typed.setdefault((said.hero, said.pool, said.amount, when), []).append(old)
    taken: set[str] = set()
    if not typed:
        return
    for place, new in sorting.new.items():
        for when in (new.date, session_key(rows[place].session)):
            twins = typed.get((new.hero, new.pool, new.amount, when), [])
            while twins and twins[-1].ref in taken:
                twins.pop()
            if twins:
                taken.add(twins[-1].ref)
                yield place, twins.pop()
                break


def _typed_rows(snapshot: Snapshot) -> Iterator[Known]:
    """What each action that is no import moved for each hero."""
    ledger = snapshot.ledger
    imports = [(it.first, it.last) for it in ledger.actions_of_kind(ActionKind.IMPORT)]
    end = snapshot.head.last + 1
    entries: list[Entry] = []
    for (_, last), (first, _) in pairwise([(0, 0), *imports, (end, end)]):
        between = ledger.standing_between(last + 1, first - 1)
        entries += (it for it in between if it.kind in (*AMOUNT_KINDS, *STEP_KINDS) and it.pool)
    for _, run in groupby(snapshot.settled(entries), lambda it: (it.action, it.hero, it.pool)):
        parts = list(run)
        entry = parts[0]
        session = snapshot.sessions.get(entry.session)
        worth = sum(part.amount for part in parts)
        identity = Identity(
            hero=entry.hero,
            date=entry.date,
            session=session_key(str(session.number)) if session else "",
            arc=0,
            pool=entry.pool,
            amount=worth,
            want="",
            note="",
        )
        yield Known(
            action=entry.action,
            row=entry.row,
            imported=identity,
            amended=identity,
            worth=worth,
            stands=True,
            private=bool(entry.private),
        )
