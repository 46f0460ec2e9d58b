"""What a hero in creation has left to build with."""

from dataclasses import dataclass
from decimal import Decimal

from tracker.model import amounts
from tracker.model.holdings import Item
from tracker.rules.sheet import Sheet


@dataclass(frozen=True)
class Budget:
    name: str
    left: Decimal
    size: Decimal | None
    """Given where the rules set it."""


def budgets(sheet: Sheet) -> list[Budget]:
    """Each pool that holds anything, or that pays for something in creation."""
    rules = sheet.rules
    paying = {rules.tariff(Item("", kind, ""), creating=True).pool for kind in rules.book.kinds}
    return [
        Budget(
            name=rules.pool_name(pool),
            left=amounts.points(left),
            size=amounts.points(sheet.size(pool)) if rules.book.pools[pool].is_allowance else None,
        )
        for pool, left in sheet.pools().items()
        if left or pool in paying
    ]
