"""A row with a want: what the quote makes of it, at the price that the row states."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.exchange.spreadsheets.records import Row
from tracker.model.errors import Refusal
from tracker.model.holdings import Step
from tracker.model.text import quoted
from tracker.model.wishes import Target, Want
from tracker.rules import notation
from tracker.rules.quote import SHORT, Quote, Terms, quote
from tracker.rules.sheet import Sheet
from tracker.rules.wants import read_wants


class Purchase(NamedTuple):
    granted: Quote | None
    """The lower levels that the log never bought."""
    bought: Quote
    usual: int
    """What the rules ask for the steps that are bought."""


def purchase_of(sheet: Sheet, row: Row) -> Purchase:
    wants = read_wants(
        sheet, [text for text in row.want.split(";") if text.strip()] or [row.want]
    ).wants
    bought, granted, main = quote(sheet, wants), None, sheet.rules.main_pool
    usual = bought.cost
    if row.amount is not None and bought.steps and (bought.pool == main or row.amount):
        _check_direction(bought, row)
        if opening := _opening(bought, -row.amount):
            granted = quote(sheet, opening, Terms(free=True)).accepted()
            sheet = granted.after
            bought = quote(sheet, wants)
            usual = bought.cost
        if bought.cost != -row.amount or bought.problems_besides(SHORT):
            bought = quote(sheet, wants, Terms(price=-row.amount))
    # The row is its own reason for a special price. Only the main pool may dip, since only it is earned back here.
    short_elsewhere = any(
        cost > 0 > bought.after.balance(pool) for pool, cost in bought.costs.items() if pool != main
    )
    bought.accepted("own-price", *(() if short_elsewhere else (SHORT,)))
    if row.amount is not None and bought.costs.get(main, 0) != -row.amount:
        raise Refusal(
            "bad-amount",
            f"{quoted(row.want)} gives points, and the row takes them. Change its sign.",
        )
    return Purchase(granted, bought, usual)


def _check_direction(usual: Quote, row: Row) -> None:
    rules = usual.after.rules
    if usual.pool != rules.main_pool:
        why = f"{quoted(row.want)} is paid for with {rules.pool_name(usual.pool)}"
        raise Refusal("wrong-pool", f"{why}. Leave its amount blank, and the rules will price it.")
    if (row.amount or 0) > 0 and usual.cost > 0:
        remedy = (
            "Write its price below zero, or if the column holds prices, give --column spent=HEADER."
        )
        raise Refusal(
            "bad-amount", f"{quoted(row.want)} costs points, and the row gives them. {remedy}"
        )


def _opening(usual: Quote, paid: int) -> list[Want]:
    """The lowest levels, until what is left costs no more than was paid. The level named is always bought."""
    tops = {step.item.id: step for step in usual.steps}
    left, given = usual.cost, {}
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
    rules, firsts = usual.after.rules, dict[str, Target]()
    for step in usual.steps:
        if (
            step.item.parent == parent.item.id
            and rules.kind(step.item.kind).included
            and not step.cost
        ):
            firsts.setdefault(step.item.kind, _reached(step))
    return list(firsts.values())


def granted_text(granted: Quote) -> str:
    tops = {step.item.id: step for step in granted.steps}.values()
    return ", ".join(notation.step_text(granted.after.rules, step, granted.after) for step in tops)
