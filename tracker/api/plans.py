"""The API: goals and requests."""

from typing import TYPE_CHECKING, Unpack

from tracker.api.base import Base, Details, WantDetails
from tracker.api.purchases import naming_of
from tracker.campaign import plans, requests
from tracker.campaign.pending import Receipt
from tracker.campaign.purchases import Purchase
from tracker.campaign.requests import Answered, Approved, Requested
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.rules.quote import Terms
from tracker.views.plan import PlanView, plan_view
from tracker.views.requests import RequestView, request_views

if TYPE_CHECKING:
    from tracker.exchange.line import Pasted


class Plans(Base):
    def plan(self, hero: str) -> PlanView:
        snapshot = self.snapshot()
        return plan_view(snapshot, snapshot.hero(hero))

    def add_goals(
        self,
        hero: str,
        *wants: str,
        price: Points | None = None,
        pay: str = "",
        **details: Unpack[WantDetails],
    ) -> Receipt[None]:
        terms = Terms(price=amounts.if_given(price), pay=pay)
        return self._write(
            lambda pending: plans.add_goals(pending, hero, wants, terms, naming_of(details)),
            details,
            WantDetails,
        )

    def drop_goal(self, hero: str, number: int, **details: Unpack[Details]) -> Receipt[None]:
        return self._write(lambda pending: plans.drop_goal(pending, hero, number), details)

    def move_goal(
        self, hero: str, number: int, to: int, **details: Unpack[Details]
    ) -> Receipt[None]:
        return self._write(lambda pending: plans.move_goal(pending, hero, number, to), details)

    def buy_goals(self, hero: str, **details: Unpack[Details]) -> Receipt[Purchase]:
        """Step by step and in order, as far as the points go."""
        return self._write(lambda pending: plans.buy_goals(pending, hero), details)

    def requests(self, *, answered: bool = False) -> list[RequestView]:
        """Those that wait; and with `answered`, the rest too."""
        return request_views(self.snapshot(), answered=answered)

    def request(
        self,
        hero: str,
        *wants: str,
        price: Points | None = None,
        pay: str = "",
        **details: Unpack[WantDetails],
    ) -> Receipt[Requested]:
        terms = Terms(price=amounts.if_given(price), pay=pay)
        return self._write(
            lambda pending: requests.add_request(pending, hero, wants, terms, naming_of(details)),
            details,
            WantDetails,
        )

    def approve(
        self,
        number: int,
        *,
        price: Points | None = None,
        override: str = "",
        pay: str = "",
        **details: Unpack[Details],
    ) -> Receipt[Approved]:
        """Quotes the request afresh, and buys it."""
        named = amounts.if_given(price)
        return self._write(
            lambda pending: requests.approve(pending, number, named, override, pay), details
        )

    def deny(
        self, number: int, *, reply: str = "", **details: Unpack[Details]
    ) -> Receipt[Answered]:
        """It needs a `reply`, which the player sees, or a `note`, which they do not."""
        return self._write(lambda pending: requests.deny(pending, number, reply), details)

    def withdraw(self, number: int, **details: Unpack[Details]) -> Receipt[Answered]:
        return self._write(lambda pending: requests.withdraw(pending, number), details)

    def paste(self, line: str, **details: Unpack[Details]) -> "Receipt[Pasted]":
        """A line from the players' page becomes goals or a request, as the player chose."""
        from tracker.exchange.line import paste

        return self._write(lambda pending: paste(pending, line), details)
