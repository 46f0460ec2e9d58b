"""What would go wrong if some entries were reversed, or brought back."""

from tracker.campaign.conflicts import records, sheets
from tracker.campaign.conflicts.debts import debts
from tracker.campaign.conflicts.hypothetical import Conflict, HypotheticalSnapshot

__all__ = ["Conflict", "HypotheticalSnapshot", "conflicts", "debts"]

_CHECKS = (
    records.amendments,
    records.users,
    records.foundations,
    records.rules,
    records.story,
    sheets.steps,
    sheets.limits_broken,
)


def conflicts(then: HypotheticalSnapshot, allow_debt: bool) -> list[Conflict]:
    """Those of the first check that finds any, since each takes the ones before it as settled."""
    for check in _CHECKS:
        if found := list(check(then)):
            return found
    return [
        conflict
        for conflict in debts(then)
        if not (conflict.debt and (allow_debt or conflict.owed_before))
    ]
