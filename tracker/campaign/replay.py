"""Playing the ledger again, to check each stored step against the prices and limits then in force."""

from collections.abc import Sequence

from tracker.campaign.snapshot import layers_of
from tracker.model import story
from tracker.model.entries import Action, Entry, amended
from tracker.model.errors import Refusal
from tracker.model.holdings import Step, item_from, step_of, steps_of
from tracker.model.kinds import HERO_KINDS, HOLDING_KINDS, STEP_KINDS, Waiver
from tracker.rules import limits, notation
from tracker.rules.layers import rulebook
from tracker.rules.prices import price_of
from tracker.rules.refunds import step_back
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.store.ledger import Ledger
from tracker.store.soundness import Flaw

MOST_FLAWS = 20
_SETTING = ("rules", "item", "campaign")
_POINTS_ONLY = frozenset(("award", "spend", "adjust", "start", "convert", "bequest"))


class Wrong(Exception):
    pass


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
        # By hero and family of items, so that a correction refolds one skill and not the whole sheet.
        self._steps: dict[tuple[int, str], list[Step]] = {}
        self._amendments: dict[int, list[Entry]] = {}
        self._moved: dict[tuple[int, str], int] = {}
        self._excused: set[tuple[int, str]] = set()

    def follow(self, action: Action, entries: Sequence[Entry]) -> None:
        for entry in entries:
            try:
                self._play(entry)
            except (Wrong, Refusal) as wrong:
                self._flaw(action, str(wrong))
            except (KeyError, TypeError, ValueError, AttributeError, IndexError):
                self._flaw(action, f"entry {entry.id} makes no sense where it stands")
        if entries[-1].id == action.last and self._moved:
            self._check_balances(action)

    def _flaw(self, action: Action, why: str) -> None:
        if len(self.flaws) < MOST_FLAWS:
            self.flaws.append(
                Flaw(action.number, f"Action {action.number} is wrong: {why.rstrip('.')}.")
            )

    def _play(self, entry: Entry) -> None:
        kind = entry.kind
        if entry.id in self._corrected:
            self._remembered[entry.id] = entry
        if amount := entry.amount:
            sums, key = self._sheets[entry.hero].sums, (entry.hero, entry.pool)
            sums[entry.pool] = sums.get(entry.pool, 0) + amount
            self._moved[key] = self._moved.get(key, 0) + amount
            if entry.waived and (Waiver.DEBT in entry.waived or Waiver.DIP in entry.waived):
                self._excused.add(key)
        if kind in _POINTS_ONLY:
            if (kind == "award" and amount < 0) or (kind == "spend" and amount > 0):
                raise Wrong(f"its {kind} has the wrong sign")
        elif kind in STEP_KINDS:
            self._step(entry)
        elif not entry.readable:
            raise Wrong(f"entry {entry.id} cannot be read")
        elif kind == "reversal":
            self._reverse(entry)
        elif kind == "amend":
            self._amendments.setdefault(entry.amends or 0, []).append(entry)
            self._refold(self._remembered[entry.amends or 0])
        elif kind == "kit":
            for step in steps_of(entry):
                self._hold(entry.hero, step)
        elif kind in HERO_KINDS or kind in _SETTING:
            (self._setting if kind in _SETTING else self._lives.setdefault(entry.hero, [])).append(
                entry
            )
            self._refold(entry)

    def _hold(self, hero: int, step: Step) -> None:
        self._steps.setdefault((hero, step.item.family), []).append(step)
        self._sheets[hero].held.apply(step)

    def _step(self, entry: Entry) -> None:
        step, sheet = step_of(entry), self._sheets[entry.hero]
        sheet.arc = entry.arc
        why = _fault(sheet, step, entry.waived.split(",") if entry.waived else ())
        self._hold(entry.hero, step)
        if why:
            raise Wrong(f"{sheet.hero.name}'s {notation.step_text(sheet.rules, step, sheet)} {why}")

    def _reverse(self, entry: Entry) -> None:
        target = self._remembered[entry.reverses or 0]
        expected = target.amount if target.id in self._cancelled else -target.amount
        if (entry.amount, entry.hero, entry.pool, entry.bucket) != (
            expected,
            target.hero,
            target.pool,
            target.bucket,
        ):
            raise Wrong(f"it does not return what entry {target.id} moved")
        self._cancelled ^= {target.id}
        self._refold(self._remembered[target.amends] if target.amends else target)

    def _standing(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.id not in self._cancelled]

    def _refold(self, changed: Entry) -> None:
        if changed.kind in HOLDING_KINDS:
            held = self._sheets[changed.hero].held
            for family in {step.item.family for step in steps_of(changed)}:
                held.forget(family)
                for step in self._steps[changed.hero, family]:
                    if step.entry not in self._cancelled:
                        held.apply(self._repriced(step) if step.entry in self._amendments else step)
        elif changed.kind in HERO_KINDS and self._rules:
            if hero := story.fold_heroes(self._standing(self._lives[changed.hero])).get(
                changed.hero
            ):
                self._sheets.setdefault(
                    hero.id, Sheet(hero, self._rules, campaign_fields=self._fields)
                ).hero = hero
        elif changed.kind in _SETTING:
            self._refold_setting()

    def _repriced(self, step: Step) -> Step:
        corrections = self._standing(self._amendments[step.entry])
        return step._replace(cost=-amended([self._remembered[step.entry], *corrections])[0].amount)

    def _refold_setting(self) -> None:
        standing = self._standing(self._setting)
        self._fields.clear()
        self._fields.update(
            story.fold_cover(entry for entry in standing if entry.kind == "campaign").fields
        )
        if stored := [entry for entry in standing if entry.kind == "rules"]:
            if (layers := layers_of(stored[-1])) is None:
                raise Wrong("its rules cannot be read")
            self._rules = Ruleset(
                rulebook(layers), [item_from(e.facts) for e in standing if e.kind == "item"]
            )
            for sheet in self._sheets.values():
                sheet.rules = self._rules

    def _check_balances(self, action: Action) -> None:
        for (hero, pool), change in self._moved.items():
            if (
                change < 0
                and (sheet := self._sheets[hero]).sums[pool] < 0
                and (hero, pool) not in self._excused
            ):
                if sheet.pools().get(pool, 0) < 0:
                    left = notation.priced(sheet.rules, sheet.balance(pool), pool)
                    self._flaw(action, f"it leaves {sheet.hero.name} with {left}")
        self._moved.clear()
        self._excused.clear()


def _fault(sheet: Sheet, step: Step, waived: Sequence[str]) -> str:
    """What is wrong with a stored step, asked of the same rules that the quote asks."""
    item, held = step.item, sheet.held
    if (
        held.level(item.id) != step.before
        or step.creation != sheet.hero.creating
        or sheet.hero.retired
    ):
        return "does not follow from the sheet before it"
    if step.how == "refund":
        due = step_back(sheet, held.stacks[item.id][-1])
        pool, price = due.pool, due.cost
    else:
        stride = sheet.rules.kind(item.kind).stride
        expected = (
            (sheet.rules.kind(item.kind).first,)
            if step.before is None
            else (step.before + stride, step.before - stride)
        )
        if (
            step.after is None
            or step.after not in expected
            or ("/" in item.id and item.parent not in held.stacks)
        ):
            return "skips a level, or lacks what it belongs to"
        for breach in limits.step_breaches(sheet, step):
            if breach.code not in waived:
                return f"breaks a rule: {breach.why}"
        gift = step.how == "grant" or sheet.rules.kind(item.kind).granted
        pool, listed = (
            ("", 0) if gift else price_of(sheet, item, step.before, step.after, step.pool)
        )
        price = step.cost if listed is None else listed
    if (pool, price) != (step.pool, step.cost) and Waiver.SPECIAL_PRICE not in waived:
        paid, due_text = (
            notation.priced(sheet.rules, step.cost, step.pool),
            notation.priced(sheet.rules, price, pool),
        )
        return f"was charged {paid}, where the rules said {due_text}"
    return ""
