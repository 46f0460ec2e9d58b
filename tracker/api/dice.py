"""The API: odds, rolls and advice."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from tracker.api.base import Base, Details, check_keywords
from tracker.campaign import plans
from tracker.campaign.pending import PendingAction, Receipt
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.planning import odds, rolls
from tracker.planning.checks import Check, Roll, Throw
from tracker.rules.sheet import Sheet
from tracker.views import dice
from tracker.views.dice import AdviceView, NextStepView, OddsView


class Circumstances(TypedDict, total=False):
    """What the GM says of a check."""

    tn: int | None
    trait: str
    modifier: int
    boost: int
    slow: int
    helper: str | None


class Dice(Base):
    def odds(self, hero: str, skill: str, **circumstances: Unpack[Circumstances]) -> OddsView:
        """`skill` may name a speciality, as "Skill (part)"."""
        sheet = self._sheet_of(hero)
        return dice.odds_view(sheet, self._check(sheet, skill, circumstances))

    def roll(
        self,
        hero: str,
        skill: str,
        *,
        seed: int | None = None,
        dice: str = "",
        effect: str = "",
        effect_dice: str = "",
        effect_number: int | None = None,
        effect_helper: str | None = None,
        quality: int | None = None,
        pace: int | None = None,
        quality_penalty: int = 0,
        pace_penalty: int = 0,
        no_cap: bool = False,
        time: str = "",
        **circumstances: Unpack[Circumstances],
    ) -> Roll:
        """A roll writes nothing."""
        sheet = self._sheet_of(hero)
        throw = Throw(
            seed=seed,
            dice=dice,
            effect=effect,
            effect_dice=effect_dice,
            effect_number=effect_number,
            effect_helper=None if effect_helper is None else self._sheet_of(effect_helper),
            quality=quality,
            pace=pace,
            quality_penalty=quality_penalty,
            pace_penalty=pace_penalty,
            no_cap=no_cap,
            time=time,
        )
        return rolls.roll(sheet, self._check(sheet, skill, circumstances), throw)

    def advise(self, hero: str, *goals: str, budget: Points | None = None) -> AdviceView:
        """The best use of a budget, or of the balance, for goals such as "Driving@7*2"."""
        return dice.advice_view(self._sheet_of(hero), goals, amounts.if_given(budget))

    def next_steps(self, hero: str, *, budget: Points | None = None) -> list[NextStepView]:
        """Every next step, by the chance that it gains for each point."""
        return dice.next_step_views(self._sheet_of(hero), amounts.if_given(budget))

    def adopt_advice(
        self, hero: str, *goals: str, budget: Points | None = None, **details: Unpack[Details]
    ) -> Receipt[AdviceView]:
        """Adds what `advise` says to the hero's goals. If nothing helps, nothing is written."""
        most = amounts.if_given(budget)
        return self._write(lambda pending: _adopt(pending, hero, goals, most), details)

    def _sheet_of(self, hero: str) -> Sheet:
        snapshot = self.snapshot()
        return snapshot.sheet(snapshot.hero(hero))

    def _check(self, sheet: Sheet, skill: str, given: Circumstances) -> Check:
        check_keywords(given, Circumstances)
        helper = given.get("helper")
        return odds.read_check(sheet, skill)._replace(
            tn=given.get("tn"),
            trait=given.get("trait", ""),
            modifier=given.get("modifier", 0),
            boost=given.get("boost", 0),
            slow=given.get("slow", 0),
            helper=None if helper is None else self._sheet_of(helper),
        )


def _adopt(
    pending: PendingAction, hero: str, goals: Sequence[str], budget: int | None
) -> AdviceView:
    best = dice.advice_view(pending.sheet(pending.hero(hero)), goals, budget)
    if best.wants:
        plans.adopt_advice(pending, hero, best.wants)
    return best
