"""Playing the ledger again, to check each step against the prices and limits of its day."""

from collections.abc import Sequence

from tracker.campaign.snapshot import items_of, layers_of, of_kind
from tracker.model.cover import fold_cover
from tracker.model.entries import Action, Entry, amended
from tracker.model.errors import Refusal
from tracker.model.heroes import fold_heroes
from tracker.model.holdings import Step, step_of, steps_of
from tracker.model.kinds import (
    HERO_KINDS,
    HOLDING_KINDS,
    POINT_KINDS,
    SETTING_KINDS,
    STEP_KINDS,
    ActionKind,
    Bucket,
    EntryKind,
    Waiver,
)
from tracker.rules import limits, notation
from tracker.rules.breach import STANDING
from tracker.rules.layers import rulebook
from tracker.rules.recorded import breaches_of, is_in_turn, is_one_step, price_due
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.store.ledger import Ledger
from tracker.store.soundness import Flaw

MOST_FLAWS = 20
# Plain sets of plain text, because every entry of the ledger is looked up in them.
_POINT_KINDS = frozenset(kind.value for kind in POINT_KINDS)
_STEP_KINDS = frozenset(kind.value for kind in STEP_KINDS)
_SPENT = Bucket.SPENT.value
_SIGNS: dict[str, int] = {EntryKind.AWARD.value: 1, EntryKind.SPEND.value: -1}


class ReplayError(Exception):
    """An entry that the rules of its day would not have allowed."""


class Replay:
    def __init__(self, ledger: Ledger) -> None:
        self.flaws: list[Flaw] = []
        self._corrected = ledger.corrected_ids()
        self._remembered: dict[int, Entry] = {}
        self._cancelled: set[int] = set()
        self._setting: list[Entry] = []
        self._rules: Ruleset | None = None
        self._fields: dict[str, str] = {}
        self._sheets: dict[int, Sheet] = {}
        self._lives: dict[int, list[Entry]] = {}
        # By hero and family of items, so that a correction refolds one skill only.
        self._steps: dict[tuple[int, str], list[Step]] = {}
        self._amendments: dict[int, list[Entry]] = {}
        self._before: dict[tuple[int, str], int] = {}
        """By hero and pool, each sum that is below zero during this action, as it was before."""
        self._excused: set[tuple[int, str]] = set()
        self._stood: dict[int, Sheet | None] = {}
        """Each sheet before this action's steps, for the standing rules. None if waived."""

    def follow(self, action: Action, entries: Sequence[Entry]) -> None:
        for entry in entries:
            try:
                self._play(entry)
            except (ReplayError, Refusal) as wrong:
                self._flaw(action, str(wrong))
            except (KeyError, TypeError, ValueError, AttributeError, IndexError):
                self._flaw(action, f"entry {entry.id} makes no sense where it stands")
        if (self._before or self._excused or self._stood) and entries[-1].id == action.last:
            self._check_balances(action)
            self._check_standing(action)

    def _flaw(self, action: Action, why: str) -> None:
        if len(self.flaws) < MOST_FLAWS:
            self.flaws.append(
                Flaw(action.number, f"Action {action.number} is wrong: {why.rstrip('.')}.")
            )

    def _play(self, entry: Entry) -> None:
        if entry.id in self._corrected:
            self._remembered[entry.id] = entry
        if entry.amount:
            self._move_points(entry)
        kind = entry.kind
        if kind in _POINT_KINDS:
            if entry.amount * _SIGNS.get(kind, 0) < 0:
                raise ReplayError(f"its {kind} has the wrong sign")
        elif kind in _STEP_KINDS:
            self._step(entry)
        else:
            self._play_other(entry)

    def _move_points(self, entry: Entry) -> None:
        pool = entry.pool
        amount = entry.amount
        sheet = self._sheets[entry.hero]
        before = sheet.sums.get(pool, 0)
        after = sheet.sums[pool] = before + amount
        if entry.bucket != _SPENT:
            sheet.earned[pool] = sheet.earned.get(pool, 0) + amount
        if before < 0 or after < 0:
            self._before.setdefault((entry.hero, pool), before)
        if entry.waived and (Waiver.DEBT in entry.waived or Waiver.DIP in entry.waived):
            self._excused.add((entry.hero, pool))

    def _play_other(self, entry: Entry) -> None:
        if not entry.readable:
            raise ReplayError(f"entry {entry.id} cannot be read")
        if entry.kind == EntryKind.REVERSAL:
            self._reverse(entry)
        elif entry.kind == EntryKind.AMEND:
            self._amendments.setdefault(entry.amends or 0, []).append(entry)
            self._refold(self._remembered[entry.amends or 0])
        elif entry.kind == EntryKind.KIT:
            for step in steps_of(entry):
                self._hold(entry.hero, step)
        elif entry.kind in HERO_KINDS:
            self._lives.setdefault(entry.hero, []).append(entry)
            self._refold_hero(entry.hero)
        elif entry.kind in SETTING_KINDS:
            self._setting.append(entry)
            self._refold_setting()

    def _hold(self, hero: int, step: Step) -> None:
        self._steps.setdefault((hero, step.item.family), []).append(step)
        self._sheets[hero].held.apply(step)

    def _step(self, entry: Entry) -> None:
        step = step_of(entry)
        sheet = self._sheets[entry.hero]
        sheet.arc = entry.arc
        if sheet.rules.book.standing:
            self._stood.setdefault(entry.hero, sheet.copy())
            if STANDING in entry.waived:
                self._stood[entry.hero] = None
        why = _fault(sheet, step, entry.waived.split(",") if entry.waived else ())
        self._hold(entry.hero, step)
        if why:
            raise ReplayError(
                f"{sheet.hero.name}'s {notation.step_text(sheet.rules, step, sheet)} {why}"
            )

    def _reverse(self, entry: Entry) -> None:
        target = self._remembered[entry.reverses or 0]
        expected = target.amount if target.id in self._cancelled else -target.amount
        same_account = (
            entry.hero == target.hero
            and entry.pool == target.pool
            and entry.bucket == target.bucket
        )
        if entry.amount != expected or not same_account:
            raise ReplayError(f"it does not return what entry {target.id} moved")
        self._cancelled ^= {target.id}
        self._refold(self._remembered[target.amends] if target.amends else target)

    def _standing(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.id not in self._cancelled]

    def _refold(self, changed: Entry) -> None:
        if changed.kind in HOLDING_KINDS:
            for family in {step.item.family for step in steps_of(changed)}:
                self._refold_family(changed.hero, family)
        elif changed.kind in HERO_KINDS:
            self._refold_hero(changed.hero)
        elif changed.kind in SETTING_KINDS:
            self._refold_setting()

    def _refold_family(self, hero: int, family: str) -> None:
        held = self._sheets[hero].held
        held.forget(family)
        for step in self._steps[hero, family]:
            if step.entry not in self._cancelled:
                held.apply(self._as_amended(step) if step.entry in self._amendments else step)

    def _refold_hero(self, key: int) -> None:
        hero = fold_heroes(self._standing(self._lives[key])).get(key)
        if hero and self._rules:
            blank = Sheet(hero, self._rules, campaign_fields=self._fields)
            self._sheets.setdefault(key, blank).hero = hero

    def _as_amended(self, step: Step) -> Step:
        corrections = self._standing(self._amendments[step.entry])
        [entry] = amended([self._remembered[step.entry], *corrections])
        return step._replace(cost=-entry.amount, arc=entry.arc)

    def _refold_setting(self) -> None:
        standing = self._standing(self._setting)
        self._fields.clear()
        self._fields.update(fold_cover(of_kind(standing, EntryKind.CAMPAIGN)).fields)
        stored = of_kind(standing, EntryKind.RULES)
        if not stored:
            return
        layers = layers_of(stored[-1])
        if layers is None:
            raise ReplayError("its rules cannot be read")
        self._rules = Ruleset(rulebook(layers), items_of(of_kind(standing, EntryKind.ITEM)))
        for sheet in self._sheets.values():
            sheet.rules = self._rules

    def _check_balances(self, action: Action) -> None:
        for (hero, pool), before in self._before.items():
            sheet = self._sheets[hero]
            now = sheet.sums[pool]
            if now >= 0 or now >= before or (hero, pool) in self._excused:
                continue
            if sheet.pools().get(pool, 0) < 0:
                left = notation.priced(sheet.rules, sheet.balance(pool), pool)
                self._flaw(action, f"it leaves {sheet.hero.name} with {left}")
        self._before.clear()
        self._excused.clear()

    def _check_standing(self, action: Action) -> None:
        for hero, before in self._stood.items():
            after = self._sheets[hero]
            # An import is many purchases, and the end of creation changes which rules stand.
            if not before or action.kind == ActionKind.IMPORT or before.hero != after.hero:
                continue
            for breach in limits.new_standing_breaches(before, after):
                self._flaw(action, f"it breaks a rule: {breach.why}")
        self._stood.clear()


def _fault(sheet: Sheet, step: Step, waived: Sequence[str]) -> str:
    """What is wrong with a stored step, asked of the same rules that the quote asks."""
    if not is_in_turn(sheet, step):
        return "does not follow from the sheet before it"
    if step.how != EntryKind.REFUND:
        if not is_one_step(sheet, step):
            return "skips a level, or lacks what it belongs to"
        for breach in breaches_of(sheet, step):
            if breach.code not in waived:
                return f"breaks a rule: {breach.why}"
    if Waiver.MATCHED in waived:
        return "moves points, which matching a sheet never does" if step.cost else ""
    pool, price = price_due(sheet, step)
    if (pool, price) == (step.pool, step.cost) or Waiver.SPECIAL_PRICE in waived:
        return ""
    paid = notation.priced(sheet.rules, step.cost, step.pool)
    return f"was charged {paid}, where the rules said {notation.priced(sheet.rules, price, pool)}"
