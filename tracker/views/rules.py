"""The prices and limits in force."""

from dataclasses import dataclass

from tracker.campaign.snapshot import Snapshot
from tracker.rules.describe import RuleLine, rule_lines


@dataclass(frozen=True)
class RulesView:
    name: str
    credit: str
    rules: list[RuleLine]


def rules_view(snapshot: Snapshot) -> RulesView:
    book = snapshot.rules.book
    return RulesView(name=book.name, credit=book.credit, rules=rule_lines(snapshot.layers or ()))
