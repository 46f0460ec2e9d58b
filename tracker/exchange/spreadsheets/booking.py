"""Writing rows as entries, on a pen of their own that can be thrown away."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tracker.campaign import conversions
from tracker.campaign.pending import ActionMeta, PendingAction
from tracker.exchange.spreadsheets.purchases import granted_text, purchase_of
from tracker.exchange.spreadsheets.records import (
    Findings,
    Progress,
    Reading,
    Remark,
    Row,
    remark,
    reporting,
)
from tracker.exchange.spreadsheets.setting import Setting
from tracker.model.errors import Refusal
from tracker.model.kinds import Bucket, Waiver
from tracker.model.payloads import ImportedRow
from tracker.model.text import match_key
from tracker.rules.notation import priced

_WHY = "as the imported log has it"
# A refusal's advice about options of `buy` is no use here.
_ADVICE = re.compile(r"\s*(?<=[.?] )[^.?\"]*(?:--[a-z]|an override)[^.?\"]*\.")
_UNLISTED = ("unknown-item", "no-catalogue")
_AS_SPENDS = " To import the column as named spends, give --column note=HEADER."


class Booking:
    def __init__(
        self,
        pending: PendingAction,
        reading: Reading,
        places: Sequence[int],
        progress: Progress | None,
    ) -> None:
        self.pending = PendingAction(pending.snapshot, pending.meta)
        self.rows, self.pool, self.findings = reading.rows, pending.rules.main_pool, Findings()
        self.worth: dict[int, int] = {}
        """By place, what each row that was written moved."""
        self.refused: dict[int, Remark] = {}
        self.setting = Setting(self.pending, reading.absences, self.findings)
        self.setting.make([self.rows[place] for place in places])
        pending.snapshot.read_all_sums()
        self.balances = {
            hero: self.pending.balance(hero, self.pool) for hero in self.pending.heroes
        }
        self._write(places, progress)

    def _write(self, places: Sequence[int], progress: Progress | None) -> None:
        pending, heroes, filings, meta = (
            self.pending,
            self.setting.heroes,
            self.setting.filings,
            self.pending.meta,
        )
        for place in reporting(places, "Checking", progress):
            row = self.rows[place]
            hero, pending.filing = heroes[match_key(row.hero)], filings[row.arc, row.session]
            pending.meta = ActionMeta(
                meta.by, row.note, meta.private or row.private, row.date, row.story_date
            )
            try:
                self.worth[place] = worth = (
                    self._buy(row, hero) if row.want else self._move(row, hero)
                )
                self.balances[hero] += worth
            except Refusal as refusal:
                self.refused[place] = remark(
                    row, _ADVICE.sub("", refusal.message) + _AS_SPENDS * (refusal.code in _UNLISTED)
                )
        pending.meta = meta
        conversions.convert(pending, max(filings.values(), default=pending.filing))

    def _move(self, row: Row, hero: int) -> int:
        amount = row.amount or 0
        self.pending.next_row()
        if amount >= 0:
            self.pending.add(
                "award", _when(row), hero=hero, pool=self.pool, bucket=Bucket.AWARDED, amount=amount
            )
        else:
            waived = Waiver.DIP if self._dips(row, hero, amount) else ""
            self.pending.add(
                "spend",
                _when(row),
                hero=hero,
                pool=self.pool,
                bucket=Bucket.SPENT,
                amount=amount,
                waived=waived,
                reason=_WHY,
            )
        return amount

    def _buy(self, row: Row, hero: int) -> int:
        pending, name = self.pending, self.pending.heroes[hero].name
        granted, bought, usual = purchase_of(pending.sheet(pending.heroes[hero]), row)
        worth, said = (
            -bought.costs.get(self.pool, 0),
            ImportedRow(want=row.want, stated=row.amount, session=_when(row).session),
        )
        pending.next_row()
        if granted:
            pending.add_steps(granted, one_row=True, first=said)
            told = f"the log never bought the levels below {row.want}, so {name} has {granted_text(granted)}"
            self.findings.notice("opening grants", remark(row, f"{told} as an opening grant."))
        if any(Waiver.SPECIAL_PRICE in codes for codes in bought.waived.values()):
            paid, asked = (priced(pending.rules, cost, self.pool) for cost in (-worth, usual))
            told = f"{name} has {row.want} at a special price of {paid}; the rules say {asked}."
            self.findings.notice("special prices", remark(row, told))
        if worth < 0 and self._dips(row, hero, worth):
            bought.waived.setdefault(len(bought.steps) - 1, []).append(Waiver.DIP)
        pending.add_steps(bought, _WHY, one_row=True, first=None if granted else said)
        return worth

    def _dips(self, row: Row, hero: int, change: int) -> bool:
        left = self.balances[hero] + change
        if left < 0 <= self.balances[hero]:
            low = priced(self.pending.rules, left, self.pool)
            self.findings.notice(
                "dips",
                remark(row, f"{self.pending.heroes[hero].name} dips below zero here, to {low}."),
            )
        return left < 0

    def overspent(self, spared: Mapping[int, Remark]) -> Iterator[tuple[int, Remark]]:
        """The newest spends of each hero who would end below zero, once the rows in `spared` are left out too."""
        left = dict(self.balances)
        for place in spared.keys() & self.worth.keys():
            left[self._hero_at(place)] -= self.worth[place]
        closing = dict(left)
        for place in reversed(self.worth) if min(left.values(), default=0) < 0 else ():
            if (
                self.worth[place] < 0
                and place not in spared
                and left[hero := self._hero_at(place)] < 0
            ):
                left[hero] -= self.worth[place]
                ends = f"{self.pending.heroes[hero].name} would end below zero, at {priced(self.pending.rules, closing[hero])}"
                yield (
                    place,
                    remark(
                        self.rows[place],
                        f"{ends}, and cannot pay for this. Look for a missing award.",
                    ),
                )

    def _hero_at(self, place: int) -> int:
        return self.setting.heroes[match_key(self.rows[place].hero)]


def _when(row: Row) -> ImportedRow:
    """A row with no date is known again by its game session."""
    return ImportedRow(session="" if row.date else row.session)
