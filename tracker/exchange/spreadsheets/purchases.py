"""A row with a want: what the quote makes of it, at the price that the row states."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.exchange.spreadsheets.records import Row
from tracker.model.errors import Refusal
from tracker.model.holdings import Step, last_steps
from tracker.model.text import quoted
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.quote import SHORT, Quote, Terms, quote
from tracker.rules.sheet import Sheet

COSTS_POINTS = "costs-points"


class RowPurchase(NamedTuple):
    granted: Quote | None
    """The lower levels that the log never bought."""
    bought: Quote
    usual: int
    """What the rules ask for the steps that are bought."""


def row_purchase(sheet: Sheet, wants: Sequence[Want], row: Row) -> RowPurchase:
    bought = quote(sheet, wants)
    granted = None
    usual = bought.cost
    if row.amount is not None and bought.steps and (bought.pool == row.pool or row.amount):
        _check_pool(bought, row)
        if row.amount > 0 and bought.cost > 0:
            raise Refusal(COSTS_POINTS, f"{quoted(row.want)} costs points, and the row gives them.")
        if opening := _opening(bought, -row.amount):
            granted = quote(sheet, opening, Terms(free=True)).accepted()
            sheet = granted.after
            bought = quote(sheet, wants)
            usual = bought.cost
        if bought.cost != -row.amount or bought.problems_besides(SHORT):
            bought = quote(sheet, wants, Terms(price=-row.amount))
    # The row is its own reason for a special price. Its pool may dip, as later rows can refill it.
    short_elsewhere = any(
        cost > 0 > bought.after.balance(pool)
        for pool, cost in bought.costs.items()
        if pool != row.pool
    )
    excused = ["own-price"] if short_elsewhere else ["own-price", SHORT]
    bought.accepted(*excused)
    if row.amount is not None and bought.costs.get(row.pool, 0) != -row.amount:
        raise Refusal("bad-amount", f"{quoted(row.want)} gives points, and the row takes them.")
    return RowPurchase(granted=granted, bought=bought, usual=usual)


def _check_pool(usual: Quote, row: Row) -> None:
    rules = usual.after.rules
    if usual.pool != row.pool:
        raise Refusal(
            "wrong-pool",
            f"{quoted(row.want)} is paid for with {rules.pool_name(usual.pool)}, "
            f"and the row's amount is in {rules.pool_name(row.pool)}.",
        )


def _opening(usual: Quote, paid: int) -> list[Want]:
    """The lowest levels, until the rest cost no more than was paid. The top one is bought."""
    tops = {step.item.id: step for step in usual.steps}
    left = usual.cost
    given = {}
    for step in usual.steps:
        if (
            left > paid
            and step.cost >= 0
            and step.rises
            and not step.item.parent
            and step is not tops[step.item.id]
        ):
            left -= step.cost
            given[step.item.id] = step
    return [(_reached(step), *_first_children(usual, step)) for step in given.values()]


def _reached(step: Step) -> Target:
    return Target(step.item, step.after or 0)


def _first_children(usual: Quote, parent: Step) -> Sequence[Target]:
    """What comes with learning a skill is granted with it."""
    rules = usual.after.rules
    firsts: dict[str, Target] = {}
    for step in usual.steps:
        if (
            step.item.parent == parent.item.id
            and rules.kind(step.item.kind).included
            and not step.cost
        ):
            firsts.setdefault(step.item.kind, _reached(step))
    return list(firsts.values())


def granted_text(granted: Quote) -> str:
    tops = last_steps(granted.steps)
    return ", ".join(notation.step_text(granted.after.rules, step, granted.after) for step in tops)
