"""Making exported entries again. Each step is judged by today's rules, and marked if it differs."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.campaign import heroes
from tracker.campaign.adjustments import check_can_be_spent
from tracker.campaign.pending import PendingAction
from tracker.exchange.ledger_csv import BUCKETS, Details, HeroDetails
from tracker.exchange.spreadsheets.booking import WHY, meta_of
from tracker.exchange.spreadsheets.context import Context
from tracker.exchange.spreadsheets.questions import Unclear
from tracker.exchange.spreadsheets.records import Progress, Row, reporting
from tracker.exchange.spreadsheets.setting import Setting
from tracker.model import payloads
from tracker.model.errors import Refusal
from tracker.model.heroes import Hero
from tracker.model.holdings import Step, item_from
from tracker.model.kinds import STEP_KINDS, Bucket, EntryKind, Status, Waiver
from tracker.model.text import clean_name, clean_note, match_key, optional_name
from tracker.rules.recorded import breaches_of, is_in_turn, is_one_step, price_due
from tracker.rules.refunds import step_back
from tracker.rules.sheet import Sheet


class Exported(NamedTuple):
    row: Row
    kind: str
    details: Details
    order: tuple[int, int]
    """Its action and row in the ledger that it comes from."""


class Remaking:
    def __init__(self, pending: PendingAction, context: Context) -> None:
        self.draft = PendingAction(pending.snapshot, pending.meta)
        self.setting = Setting(self.draft, context, context.findings, self._enrol)
        self._findings = context.findings
        self._meta = pending.meta
        self._heroes: dict[str, HeroDetails] = {}
        self._built: set[str] = set()

    def write(
        self, new: Sequence[Exported], everything: Sequence[Exported], progress: Progress | None
    ) -> int:
        """Gives how many were written. The story is made in the file's order, and then the
        entries in the order of their ledger, in which each step follows from the last."""
        for item in everything:
            if item.details.hero:
                self._heroes[match_key(item.row.hero)] = item.details.hero
            if item.details.step and item.details.step.creation:
                self._built.add(match_key(item.row.hero))
        titles = list(dict.fromkeys(item.row.arc for item in everything))
        self.setting.make([item.row for item in new], {}, titles)
        written = 0
        previous = None
        for item in reporting(sorted(new, key=lambda item: item.order), "Checking", progress):
            # The two halves of a conversion share a row.
            if item.kind != EntryKind.CONVERT or item.order != previous:
                self.draft.row = self.draft.entries[-1].row + 1 if self.draft.entries else 1
            previous = item.order
            try:
                self._write(item)
                written += 1
            except Refusal as refusal:
                question = Unclear(refusal.message).question("", item.row.line)
                self._findings.questions.append(question)
        self.draft.meta = self._meta
        for name in dict.fromkeys(match_key(item.row.hero) for item in new):
            self._settle(self.draft.heroes[self.setting.heroes[name]], self._heroes.get(name))
        return written

    def _enrol(self, draft: PendingAction, row: Row) -> Hero:
        book = draft.rules.book
        said = self._heroes.get(match_key(row.hero), HeroDetails())
        is_ranked = said.ranks.keys() == book.creation.aspects.keys() and all(
            0 < said.ranks[aspect] <= len(values)
            for aspect, values in draft.rules.rank_rows.values()
        )
        fields = {key: clean_note(text) for key, text in said.fields.items() if key in book.fields}
        new = payloads.NewHero(
            name=row.hero,
            player=optional_name(said.player, "player's name"),
            ranks=said.ranks if said.ranks and is_ranked else None,
            pooled=said.pooled or None,
            fields=fields or None,
            creating=said.status == Status.CREATING or match_key(row.hero) in self._built,
        )
        hero = draft.heroes[draft.add(EntryKind.HERO, new, hero=draft.next_id).id]
        heroes.give_kit(draft, hero, draft.rules.kit)
        return hero

    def _write(self, item: Exported) -> None:
        draft = self.draft
        row = item.row
        hero = self.setting.heroes[match_key(row.hero)]
        draft.filing = self.setting.filings[row.arc, row.session]
        draft.meta = meta_of(self._meta, row.note, row.private, row.date, row.story_date)
        if item.details.step and item.kind in STEP_KINDS:
            self._write_step(hero, item, item.details.step)
        elif item.kind != EntryKind.HERO:
            pool = row.pool or draft.rules.main_pool
            bucket = Bucket.SPENT if item.details.refunds else BUCKETS.get(item.kind, Bucket.SPENT)
            if bucket == Bucket.SPENT:
                check_can_be_spent(draft.rules, pool)
            draft.add(
                item.kind,
                hero=hero,
                pool=pool,
                bucket=bucket,
                amount=row.amount or 0,
                waived=clean_note(item.details.waived),
                reason=clean_note(item.details.reason),
            )

    def _write_step(self, hero: int, item: Exported, stored: payloads.Step) -> None:
        draft = self.draft
        if draft.heroes[hero].creating and not stored.creation:
            self._mark(EntryKind.FINISH, hero)
            draft.next_row()
        step = Step(
            item=item_from(stored)._replace(name=clean_name(stored.name)),
            before=stored.before,
            after=stored.after,
            how=item.kind,
            pool=item.row.pool,
            cost=-(item.row.amount or 0),
            creation=stored.creation,
            arc=draft.filing.arc,
            pick=stored.pick,
            shown=tuple(stored.shown),
        )
        _check_follows(draft.sheet(draft.heroes[hero]), step)
        if item.details.in_catalogue and step.item.id not in draft.rules.items:
            draft.add_item(step.item)
        sheet = draft.sheet(draft.heroes[hero])
        if step.how == EntryKind.REFUND:
            step = step._replace(
                returns=step_back(sheet, sheet.held.stacks[step.item.id][-1]).returns
            )
        waived = [*clean_note(item.details.waived).split(","), *_exceptions(sheet, step)]
        draft.add_step(hero, step, waived, clean_note(item.details.reason) or WHY, step.payload)

    def _mark(self, kind: EntryKind, hero: int, payload: payloads.Payload | None = None) -> None:
        """A change in a hero's standing, which borrows no row's note."""
        meta = self.draft.meta
        self.draft.meta = meta._replace(note="", private=False)
        self.draft.add(kind, payload, hero=hero)
        self.draft.meta = meta

    def _settle(self, hero: Hero, said: HeroDetails | None) -> None:
        """Leaves the hero in the standing, and with any debt, that the export gives them."""
        draft = self.draft
        status = said.status if said else Status.ACTIVE
        if hero.creating and status != Status.CREATING:
            draft.next_row()
            self._mark(EntryKind.FINISH, hero.id)
        for pool, left in draft.sheet(hero).pools().items():
            if left < 0 and draft.moved.get((hero.id, pool), 0) < 0:
                self._allow_debt(hero, pool)
        if status in (Status.RETIRED, Status.DEAD) and not hero.retired:
            draft.next_row()
            self._mark(EntryKind.RETIRE, hero.id, payloads.Retirement(dead=status == Status.DEAD))

    def _allow_debt(self, hero: Hero, pool: str) -> None:
        entries = self.draft.entries
        last = next(it for it in reversed(entries) if it.hero == hero.id and it.pool == pool)
        codes = dict.fromkeys(filter(None, [*last.waived.split(","), Waiver.DEBT.value]))
        entries[last.id - entries[0].id] = last._replace(
            waived=",".join(codes), reason=last.reason or WHY
        )
        said = f"{hero.name} ends below zero in {self.draft.rules.pool_name(pool)}."
        self._findings.notice("debts", said)


def _check_follows(sheet: Sheet, step: Step) -> None:
    item = step.item
    if item.kind not in sheet.rules.book.kinds:
        raise Refusal("unknown-kind", f"these rules have nothing like {item.name}.")
    if step.how == EntryKind.REFUND:
        stack = sheet.held.stacks.get(item.id)
        follows = bool(stack and stack[-1].before == step.after)
    else:
        follows = is_one_step(sheet, step)
    if not (follows and is_in_turn(sheet, step)):
        said = f"this step of {item.name} does not follow from {sheet.hero.name}'s sheet."
        raise Refusal("does-not-follow", said)


def _exceptions(sheet: Sheet, step: Step) -> list[str]:
    """What today's rules would not allow of a step."""
    breaches = [] if step.how == EntryKind.REFUND else breaches_of(sheet, step)
    codes = [breach.code for breach in breaches]
    if price_due(sheet, step) != (step.pool, step.cost):
        codes.append(Waiver.SPECIAL_PRICE)
    return codes
