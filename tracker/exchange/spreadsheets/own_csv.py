"""Bringing in the tracker's own CSV, which says exactly what each entry was."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.campaign.pending import PendingAction
from tracker.exchange import ledger_csv
from tracker.exchange.ledger_csv import Details, unguarded
from tracker.exchange.spreadsheets.booking import make_private
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.formats import Formats
from tracker.exchange.spreadsheets.outcome import Outcome
from tracker.exchange.spreadsheets.questions import (
    IGNORE,
    Unclear,
    has_role,
    leave_out,
    means,
)
from tracker.exchange.spreadsheets.reading import about_import
from tracker.exchange.spreadsheets.records import (
    Effect,
    Measure,
    Progress,
    Role,
    Row,
    Spreadsheet,
    Table,
    reporting,
)
from tracker.exchange.spreadsheets.remaking import Exported, Remaking
from tracker.exchange.spreadsheets.rows import is_ticked, name_in, note_in
from tracker.exchange.spreadsheets.tables import table_under
from tracker.model import amounts, payloads
from tracker.model.entries import Entry
from tracker.model.errors import Misuse, Refusal
from tracker.model.kinds import STEP_KINDS, EntryKind
from tracker.model.text import clean_name, joined, match_key, quoted
from tracker.views.audience import DEALINGS

_NEEDED = {match_key(header) for header in ledger_csv.HEADER[: ledger_csv.HEADER.index("By")]}
_ROLES = {
    "date": Role.DATE,
    "storydate": Role.STORY_DATE,
    "arc": Role.ARC,
    "session": Role.SESSION,
    "hero": Role.HERO,
    "kind": Role.TYPE,
    "what": Role.WANT,
    "amount": Role.AMOUNT,
    "balance": Role.BALANCE,
    "otheramount": Role.AMOUNT,
    "otherpool": Role.TYPE,
    "note": Role.NOTE,
    "private": Role.PRIVATE,
}
_PURCHASES = "purchases"


class Mark(NamedTuple):
    """What an entry is known by in another campaign."""

    date: str
    pool: str
    amount: int
    item: str
    level: int | None


def header_line(file: Spreadsheet) -> int:
    """Of the tracker's own header, or 0 if the file is anything else."""
    lines = file.tabs[0].lines[:10] if len(file.tabs) == 1 else []
    own = (n for n, cells in enumerate(lines, 1) if _NEEDED.issubset(map(match_key, cells)))
    return next(own, 0)


def import_own_csv(
    pending: PendingAction, file: Spreadsheet, context: Context, progress: Progress | None
) -> Outcome:
    table = table_under(file.tabs[0], header_line(file), context)
    for column in table.columns:
        column.role = _ROLES.get(match_key(column.header), Role.IGNORE)
    context.findings.how.append("It is a tracker's own export.")
    reader = _Reader(table, context)
    exported = list(reader.read(progress))
    stated = reader.check_balances(exported)
    new, already = _new_among(exported, context)
    remaking = Remaking(pending, context)
    written = remaking.write(new, exported, progress)
    make_private(remaking.draft, _now_private(exported, context))
    return Outcome(
        draft=remaking.draft,
        about=about_import(file, [table], context.reading),
        tables=[table],
        new=written,
        already=already,
        heroes={remaking.setting.heroes.get(hero, 0) for hero in stated},
        stated={hero: {Measure.BALANCE: balance} for hero, balance in stated.items()},
        problems=list(dict.fromkeys(context.findings.questions)),
        lines=[*remaking.setting.news(), *remaking.draft.lines],
        notices=[],
    )


class _Reader:
    def __init__(self, table: Table, context: Context) -> None:
        self._table = table
        self._context = context
        self._formats = Formats([table], context)
        self._balances: dict[str, tuple[int, int]] = {}

    def read(self, progress: Progress | None) -> Iterator[Exported]:
        headers = [match_key(column.header) for column in self._table.columns]
        lines = self._table.lines if self._formats.is_settled else []
        for line, cells in reporting(lines, "Reading", progress):
            try:
                if exported := self._exported(line, dict(zip(headers, cells, strict=False))):
                    yield exported
            except (Unclear, Refusal, Misuse) as error:
                unclear = error if isinstance(error, Unclear) else Unclear(error.message)
                self._context.findings.questions.append(unclear.question("", line))

    def _exported(self, line: int, cells: dict[str, str]) -> Exported | None:
        hero = name_in(cells["hero"], "hero's name")
        hero = clean_name(self._context.glossary.meaning(hero) or hero, "hero's name")
        if match_key(hero) == IGNORE or not self._is_wanted(cells["hero"]):
            return None
        details = _details(cells.get("details", ""))
        main = self._formats.number(cells["amount"]) or 0
        other = self._formats.number(cells["otheramount"]) or 0
        if main and other:
            raise Unclear("it has both an amount and another amount.")
        balance = self._formats.number(cells["balance"])
        if balance is not None:
            self._balances[match_key(hero)] = (line, balance)
        session = name_in(cells["session"], "game session")
        title = name_in(cells.get("sessiontitle", ""), "title") if session else ""
        pool = self._main_pool if main else self._pool(unguarded(cells["otherpool"]), details)
        row = Row(
            line=line,
            hero=hero,
            date=self._formats.day(cells["date"], self._table),
            amount=main or other,
            note=note_in(cells["note"]),
            arc=name_in(cells["arc"], "arc's title"),
            session=joined(": ", session, title),
            story_date=note_in(cells["storydate"]),
            private=is_ticked(cells["private"]),
            pool=pool,
        )
        order = (_whole(cells["action"]), _whole(cells["row"]))
        exported = Exported(row=row, kind=_kind(cells["kind"], row), details=details, order=order)
        if exported.kind in STEP_KINDS and details.step is None:
            return self._as_points(exported, note_in(cells["what"]))
        return exported

    def _is_wanted(self, hero: str) -> bool:
        """Where heroes are named, only theirs are taken."""
        named = self._context.reading.heroes
        return not named or match_key(unguarded(hero)) in map(match_key, named)

    @property
    def _main_pool(self) -> str:
        return self._context.rules.main_pool

    def _pool(self, name: str, details: Details) -> str:
        rules = self._context.rules
        if details.pool == "" or details.pool in rules.book.pools:
            return details.pool or ""
        name = name or details.pool or ""
        try:
            return rules.find_pool(self._context.glossary.meaning(name) or name)
        except Refusal:
            pools = (
                means(name, pool, f"it is {rules.pool_name(pool)}") for pool in rules.book.pools
            )
            raise Unclear(f"these rules have no pool called {quoted(name)}.", *pools) from None

    def _as_points(self, exported: Exported, what: str) -> Exported | None:
        """An export with no column of details does not say what a purchase did to the sheet."""
        if not self._context.glossary.says(_PURCHASES, Effect.SPEND):
            raise Unclear(
                "this export does not say what its purchases did to the sheets. "
                "To keep the sheets, export the campaign again.",
                means(_PURCHASES, Effect.SPEND, "keep only their points, as named spends"),
            )
        row = exported.row
        if not row.amount or self._context.rules.book.pools[row.pool].is_allowance:
            return None
        return exported._replace(
            row=row._replace(note=note_in(joined(": ", what, row.note))),
            kind=EntryKind.SPEND if row.amount < 0 else EntryKind.ADJUST,
            details=Details(refunds=row.amount > 0),
        )

    def check_balances(self, exported: Sequence[Exported]) -> dict[str, int]:
        """Gives each hero's last balance, by folded name."""
        sums: Counter[str] = Counter()
        for row in (it.row for it in exported if it.row.pool == self._main_pool):
            sums[match_key(row.hero)] += row.amount or 0
        column = self._table.having(Role.BALANCE)[0]
        ignored = (name for name, role in self._context.reading.columns.items() if role == IGNORE)
        is_checked = match_key(column.name) not in map(match_key, ignored)
        # While a row is in doubt, sums that do not add up are no news.
        is_checked = is_checked and not self._context.findings.questions
        for hero, (line, balance) in self._balances.items():
            if is_checked and sums[hero] != balance:
                said = (
                    f"the balance is {amounts.shown(balance)}, but the hero's rows come to "
                    f"{amounts.shown(sums[hero])}. The export may be of one arc only."
                )
                self._context.findings.ask("", line, said, has_role(column, Role.IGNORE))
        return {hero: balance for hero, (_, balance) in self._balances.items()}


def _details(cell: str) -> Details:
    try:
        return Details.read(unguarded(cell)) if cell.strip() else Details()
    except ValueError:
        raise Unclear("its details have been changed, and cannot be read.") from None


def _whole(cell: str) -> int:
    """A row that was typed in has no number, and comes last."""
    return int(cell) if cell.isascii() and cell.isdigit() and len(cell) < 12 else 10**12


def _kind(cell: str, row: Row) -> str:
    kind = cell.strip().lower()
    amount = row.amount or 0
    if not kind:
        return EntryKind.AWARD if amount >= 0 else EntryKind.SPEND
    if kind not in DEALINGS and kind != EntryKind.HERO:
        raise Unclear(f"{quoted(cell)} is not a kind of entry.")
    if (kind == EntryKind.AWARD and amount < 0) or (kind == EntryKind.SPEND and amount > 0):
        raise Unclear(f"its {kind} has the wrong sign.")
    return kind


def _new_among(exported: Sequence[Exported], context: Context) -> tuple[list[Exported], int]:
    """Those that the campaign lacks, and how many it has."""
    snapshot = context.snapshot
    by_hero: dict[str, list[Exported]] = {}
    for item in exported:
        by_hero.setdefault(match_key(item.row.hero), []).append(item)
    new = []
    already = 0
    for key, items in by_hero.items():
        if key not in context.hero_ids:
            new += items
            continue
        history = snapshot.history(snapshot.heroes[context.hero_ids[key]])
        held = Counter(_mark_of_entry(entry) for entry in history if entry.kind in DEALINGS)
        lacking = []
        for item in (item for item in items if item.kind != EntryKind.HERO):
            mark = _mark_of_row(item)
            held[mark] -= 1
            if held[mark] < 0:
                lacking.append(item)
        if lacking and +held:
            _ask_about_namesake(items[0].row, context)
        else:
            new += lacking
            already += len(items) - len(lacking)
    return sorted(new, key=lambda item: item.row.line), already


def _now_private(exported: Sequence[Exported], context: Context) -> list[str]:
    """The campaign's rows whose notes are public, and which the file marks private."""
    snapshot = context.snapshot
    secrets: dict[int, Counter[tuple[Mark, str]]] = {}
    for item in exported:
        if item.row.private and (hero := context.hero_ids.get(match_key(item.row.hero))):
            secrets.setdefault(hero, Counter())[_mark_of_row(item), item.row.note] += 1
    refs = []
    for hero, marked in secrets.items():
        # Of rows that are alike, those that are private already are counted off first.
        for entry in sorted(snapshot.history(snapshot.heroes[hero]), key=lambda it: not it.private):
            key = (_mark_of_entry(entry), entry.note)
            marked[key] -= 1
            if marked[key] >= 0 and entry.row and not entry.private:
                refs.append(f"{entry.action}.{entry.row}")
    return list(dict.fromkeys(refs))


def _ask_about_namesake(row: Row, context: Context) -> None:
    other = f"{row.hero} 2"
    answers = [means(row.hero, other, f"bring this one in as {other}"), leave_out(row.hero)]
    said = f"{row.hero} is here already, with a history that the export does not have."
    context.findings.ask("", row.line, said, answers)


def _mark_of_row(item: Exported) -> Mark:
    return _mark(item.kind, item.row.date, item.row.pool, item.row.amount or 0, item.details.step)


def _mark_of_entry(entry: Entry) -> Mark:
    step = entry.read(payloads.Step) if entry.kind in STEP_KINDS else None
    return _mark(entry.kind, entry.date, entry.pool, entry.amount, step)


def _mark(kind: str, date: str, pool: str, amount: int, step: payloads.Step | None) -> Mark:
    return Mark(
        # A hero who was added by hand has their starting points already, from another day.
        date="" if kind == EntryKind.START else date,
        pool=pool,
        amount=amount,
        item=step.item if step else "",
        level=step.after if step else None,
    )
