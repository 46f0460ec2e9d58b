"""The API: buying, granting and refunding."""

from functools import partial
from typing import Unpack

from tracker.api.base import Base, Details, NewName, WantDetails, filed
from tracker.campaign import purchases
from tracker.campaign.pending import Receipt
from tracker.campaign.purchases import Purchase
from tracker.model import amounts
from tracker.model.amounts import Points
from tracker.rules.quote import Terms
from tracker.rules.wants import Naming


def naming_of(given: NewName) -> Naming:
    return Naming(
        new=given.get("new", False),
        kind=given.get("kind", ""),
        trait=given.get("trait", ""),
        section=given.get("section", ""),
        effect=given.get("effect", ""),
    )


class Purchases(Base):
    def buy(
        self,
        hero: str,
        *wants: str,
        price: Points | None = None,
        part_price: Points | None = None,
        override: str = "",
        pay: str = "",
        arc: str | None = None,
        session: int | None = None,
        **details: Unpack[WantDetails],
    ) -> Receipt[Purchase]:
        """The wants succeed or fail together. Wherever it is filed, it is judged as of today."""
        terms = Terms(
            price=amounts.if_given(price),
            part_price=amounts.if_given(part_price),
            override=override,
            pay=pay,
        )
        buy = partial(purchases.buy, name=hero, wants=wants, terms=terms, naming=naming_of(details))
        return self._write(filed(buy, hero, arc, session), details, WantDetails)

    def quote(
        self,
        hero: str,
        *wants: str,
        price: Points | None = None,
        part_price: Points | None = None,
        override: str = "",
        pay: str = "",
        **naming: Unpack[NewName],
    ) -> Purchase:
        """What `buy` would do. It is refused wherever `buy` would be."""
        return self.buy(
            hero,
            *wants,
            price=price,
            part_price=part_price,
            override=override,
            pay=pay,
            dry_run=True,
            **naming,
        ).result

    def grant(
        self,
        hero: str,
        *wants: str,
        override: str = "",
        arc: str | None = None,
        session: int | None = None,
        **details: Unpack[WantDetails],
    ) -> Receipt[Purchase]:
        """For nothing. It needs a `note`."""
        naming = naming_of(details)
        grant = partial(purchases.grant, name=hero, wants=wants, override=override, naming=naming)
        return self._write(filed(grant, hero, arc, session), details, WantDetails)

    def refund(
        self,
        hero: str,
        item: str,
        *,
        to: int | None = None,
        everything: bool = False,
        price: Points | None = None,
        override: str = "",
        **details: Unpack[Details],
    ) -> Receipt[Purchase]:
        """One step, for what was paid; or back `to` a level; or `everything` of the item."""
        terms = Terms(price=amounts.if_given(price), override=override)
        return self._write(
            lambda pending: purchases.refund(pending, hero, item, to, everything, terms), details
        )
