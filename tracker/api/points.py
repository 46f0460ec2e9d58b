"""The API: awards, adjustments and named spends."""

from collections.abc import Mapping
from functools import partial
from typing import Unpack

from tracker.api.base import Base, Details, Names, filed, names
from tracker.campaign import adjustments, awards
from tracker.campaign.occasions import occasion
from tracker.campaign.pending import PendingAction, Receipt
from tracker.model import amounts
from tracker.model.amounts import Points


def shares_of(
    amount: Points | None,
    to: Names,
    own: Mapping[str, Points] | None,
    without: Names,
    split: bool,
    pool: str,
) -> awards.Shares:
    own = own or {}
    halves = [name for name, share in own.items() if str(share).strip().lower() == awards.HALF]
    return awards.Shares(
        amount=amounts.if_given(amount),
        to=names(to),
        own={name: amounts.of(share) for name, share in own.items() if name not in halves},
        halves=halves,
        without=names(without),
        split=split,
        pool=pool,
    )


class PointsInAndOut(Base):
    def award(
        self,
        amount: Points | None = None,
        *to: str,
        own: Mapping[str, Points] | None = None,
        without: Names = (),
        split: bool = False,
        pool: str = "",
        arc: str | None = None,
        session: int | None = None,
        **details: Unpack[Details],
    ) -> Receipt[awards.Awarded]:
        """To the heroes named, or else to all who are in play and were not absent."""
        shares = shares_of(amount, to, own, without, split, pool)

        def award(pending: PendingAction) -> awards.Awarded:
            return awards.award(pending, shares, occasion(pending.snapshot, arc, session))

        return self._write(award, details)

    def adjust(
        self,
        hero: str,
        amount: Points,
        *,
        pool: str = "",
        override: str = "",
        arc: str | None = None,
        session: int | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """Adds to or takes from what was earned. It needs a `note`."""
        change = amounts.of(amount)

        def adjust(pending: PendingAction) -> None:
            when = occasion(pending.snapshot, arc, session)
            adjustments.adjust(pending, hero, change, pool, override, when)

        return self._write(adjust, details)

    def spend(
        self,
        hero: str,
        amount: Points,
        *,
        pool: str = "",
        arc: str | None = None,
        session: int | None = None,
        **details: Unpack[Details],
    ) -> Receipt[None]:
        """On something that the rules do not list. The `note` says what."""
        cost = amounts.of(amount)
        spend = partial(adjustments.spend, name=hero, amount=cost, pool=pool)
        return self._write(filed(spend, hero, arc, session), details)
