"""Writing rows as entries, in a draft that can be thrown away."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from tracker.campaign import amend, conversions
from tracker.campaign.adjustments import check_can_be_spent
from tracker.campaign.pending import ActionMeta, PendingAction
from tracker.campaign.purchases import refund_quote
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.known import Known
from tracker.exchange.spreadsheets.log import Log
from tracker.exchange.spreadsheets.purchases import COSTS_POINTS, granted_text, row_purchase
from tracker.exchange.spreadsheets.questions import Findings, Question, Unclear, at, has_role
from tracker.exchange.spreadsheets.records import Effect, Progress, Role, Row, reporting
from tracker.exchange.spreadsheets.setting import Setting
from tracker.exchange.spreadsheets.wants import LeftOut, NamedSpend, WantReader, other_ways
from tracker.model.errors import Misuse, Refusal
from tracker.model.heroes import Hero
from tracker.model.kinds import Bucket, EntryKind, Waiver
from tracker.model.payloads import ImportedRow
from tracker.model.text import clean_note, counted, joined, match_key, quoted
from tracker.rules.notation import floor_text, priced
from tracker.rules.quote import Terms

WHY = "as the imported log has it"


@lru_cache(maxsize=1024)
def meta_of(whole: ActionMeta, note: str, private: bool, date: str, story_date: str) -> ActionMeta:
    """A row's own details, within those of the whole import."""
    private = whole.private or private
    return ActionMeta(by=whole.by, note=note, private=private, date=date, story_date=story_date)


def make_private(draft: PendingAction, refs: Sequence[str]) -> None:
    """For rows that have been marked private in the file since they were imported."""
    lines = list(draft.lines)
    for ref in refs:
        amend.amend(draft, ref, amend.Correction(private=True))
    if refs:
        draft.lines = [*lines, f"Now private, as in the file: {counted(len(refs), 'row')}."]


class Booking:
    def __init__(self, pending: PendingAction, log: Log, context: Context, new: bool) -> None:
        self.draft = PendingAction(pending.snapshot, pending.meta)
        self.findings = Findings()
        self.setting = Setting(self.draft, context, self.findings)
        self.worth: dict[int, int] = {}
        """By place, what each row that was written moved."""
        self.refused: dict[int, Question] = {}
        self.left_out: set[int] = set()
        self._log = log
        self._meta = pending.meta
        self._wants = WantReader(self.draft, context, self.findings, new)

    def write(
        self, places: Sequence[int], already: Mapping[int, Known], progress: Progress | None
    ) -> None:
        draft = self.draft
        rows = self._log.rows
        meta = self._meta
        draft.snapshot.read_all_sums()
        titles = list(dict.fromkeys([row.arc for row in rows]))
        self.setting.make([rows[place] for place in places], self._log.sessions, titles)
        kept = [rows[place] for place, old in already.items() if old.has_reading and old.stands]
        self.setting.update_notes(kept, self._log.sessions)
        for place in reporting(places, "Checking", progress):
            row = rows[place]
            draft.filing = self.setting.filings[row.arc, row.session]
            draft.meta = meta_of(meta, row.note, row.private, row.date, row.story_date)
            if row.want:
                self._write_want(place, row)
            else:
                self._write_points(place, row)
        draft.meta = meta
        conversions.convert(draft, draft.filing)
        now_private = (old for place, old in already.items() if rows[place].private)
        make_private(draft, [old.ref for old in now_private if not old.private])

    def hero_of(self, row: Row) -> int:
        return self.setting.heroes[match_key(row.hero)]

    def _write_points(self, place: int, row: Row) -> None:
        try:
            self.worth[place] = self._move(row)
        except Refusal as refusal:
            table = next(it for it in self._log.tables if it.tab.name == row.tab)
            answers = has_role(table.columns[row.column], Role.AWARDED)
            self.refused[place] = Unclear(refusal.message, *answers).question(row.tab, row.line)

    def _move(self, row: Row) -> int:
        amount = row.amount or 0
        hero = self.hero_of(row)
        if row.effect is Effect.AWARD:
            bucket = Bucket.AWARDED
            kind = EntryKind.AWARD if amount >= 0 else EntryKind.ADJUST
        else:
            check_can_be_spent(self.draft.rules, row.pool)
            bucket = Bucket.SPENT
            kind = EntryKind.SPEND if amount <= 0 else EntryKind.ADJUST
        self.draft.next_row()
        self.draft.add(
            kind,
            _facts(row),
            hero=hero,
            pool=row.pool,
            bucket=bucket,
            amount=amount,
            waived=Waiver.DIP if amount < 0 and self._dips(row, hero, amount) else "",
            reason=WHY,
        )
        return amount

    def _write_want(self, place: int, row: Row) -> None:
        try:
            self.worth[place] = self._trade(row)
        except LeftOut:
            self.left_out.add(place)
        except Unclear as unclear:
            self.refused[place] = unclear.question(row.tab, row.line)
        except (Refusal, Misuse) as refusal:
            answers = list(other_ways(row))
            if refusal.code == COSTS_POINTS:
                table = next(it for it in self._log.tables if it.tab.name == row.tab)
                answers[:0] = has_role(table.having(Role.WANT)[0], Role.NOTE)
                answers[1:1] = has_role(table.columns[row.column], Role.SPENT)
            self.refused[place] = Unclear(refusal.message, *answers).question(row.tab, row.line)

    def _trade(self, row: Row) -> int:
        hero = self.draft.heroes[self.hero_of(row)]
        try:
            return self._refund(row, hero) if row.effect is Effect.REFUND else self._buy(row, hero)
        except NamedSpend:
            if row.amount is None:
                raise Refusal("needs-price", f"{quoted(row.want)} has no price.") from None
        note = clean_note(joined(": ", row.want, row.note))
        self.draft.meta = self.draft.meta._replace(note=note)
        return self._move(row)

    def _buy(self, row: Row, hero: Hero) -> int:
        draft = self.draft
        wants = self._wants.read(hero, row)
        granted, bought, usual = row_purchase(draft.sheet(hero), wants, row)
        worth = -bought.costs.get(row.pool, 0)
        draft.next_row()
        if granted:
            draft.add_steps(granted, one_row=True, first=_facts(row))
            said = (
                f"the log never bought the levels below {row.want}, so {hero.name} has "
                f"{granted_text(granted)} as an opening grant."
            )
            self.findings.notice("opening grants", at(row.tab, row.line, said))
        if any(Waiver.SPECIAL_PRICE in codes for codes in bought.waived.values()):
            said = (
                f"{hero.name} has {row.want} at a special price of "
                f"{priced(draft.rules, -worth, row.pool)}; "
                f"the rules say {priced(draft.rules, usual, row.pool)}."
            )
            self.findings.notice("special prices", at(row.tab, row.line, said))
        if worth < 0 and self._dips(row, hero.id, worth):
            bought.waived.setdefault(len(bought.steps) - 1, []).append(Waiver.DIP)
        draft.add_steps(bought, WHY, one_row=True, first=None if granted else _facts(row))
        return worth

    def _refund(self, row: Row, hero: Hero) -> int:
        text = "; ".join(self._wants.texts(row))
        sheet = self.draft.sheet(hero)
        given_up = refund_quote(sheet, text, Terms()).accepted()
        if row.amount is not None and row.amount != -given_up.cost:
            given_up = refund_quote(sheet, text, Terms(price=row.amount, override=WHY)).accepted()
        worth = -given_up.costs.get(row.pool, 0)
        if row.amount not in (None, worth):
            raise Refusal("bad-amount", f"giving up {quoted(row.want)} does not return that.")
        self.draft.next_row()
        self.draft.add_steps(given_up, WHY, one_row=True, first=_facts(row))
        return worth

    def _dips(self, row: Row, hero: int, change: int) -> bool:
        before = self.draft.balance(hero, row.pool)
        if before + change < 0 <= before:
            low = priced(self.draft.rules, before + change, row.pool)
            said = f"{row.hero} dips below zero here, to {low}."
            self.findings.notice("dips", at(row.tab, row.line, said))
        return before + change < 0

    def overspent(self) -> Iterator[tuple[int, Question]]:
        """The newest spends of each hero who would end below zero, or below a pool's floor."""
        rules = self.draft.rules
        closing = {account: self.draft.balance(*account) for account in self.draft.moved}
        owed = {account: rules.floor(account[1]) - left for account, left in closing.items()}
        if max(owed.values(), default=0) <= 0:
            return
        for place in reversed(self.worth):
            row = self._log.rows[place]
            account = (self.hero_of(row), row.pool)
            if self.worth[place] < 0 and owed.get(account, 0) > 0:
                owed[account] += self.worth[place]
                low = priced(rules, closing[account], row.pool)
                said = f"{row.hero} would end below zero, at {low}, and cannot pay for this."
                if closing[account] >= 0:
                    said = f"{row.hero} would end at {low}, and {floor_text(rules, row.pool)}."
                said += " Look for a missing award."
                yield place, Unclear(said).question(row.tab, row.line)


def _facts(row: Row) -> ImportedRow | None:
    """What the entry's columns do not say. A row with no date is known by its game session."""
    session = "" if row.date else row.session
    if row.want:
        return ImportedRow(want=row.want, stated=row.amount, session=session)
    return ImportedRow(session=session) if session else None
