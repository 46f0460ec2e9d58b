"""Buying and refunding on a paper sheet, in whole points."""

from dataclasses import replace
from pathlib import Path

import pytest

from tracker.model.errors import Refusal
from tracker.rules.check import checked
from tracker.rules.house import with_change
from tracker.rules.layers import read_layers
from tracker.rules.quote import Terms, quote
from tracker.rules.refunds import refund
from tracker.rules.ruleset import Ruleset
from tracker.rules.wants import Naming, find_item, read_wants

FUTURE, CHAOS = "future-imperfect", "chaos"
GAMES = Path(__file__).parent / "games"


def _terms(price=None, override="", pay="", free=False):
    return Terms(None if price is None else price * 100, override, pay, free)


def quoted(sheet, *wants, **options):
    naming = Naming(**{key: options.pop(key) for key in Naming._fields if key in options})
    wishlist = read_wants(sheet, wants, naming)
    if wishlist.added:
        sheet = sheet.under_rules(
            Ruleset(sheet.rules.book, [*sheet.rules.items.values(), *wishlist.added])
        )
    return quote(sheet, wishlist.wants, _terms(**options))


def cost(sheet, *wants, **options):
    return quoted(sheet, *wants, **options).accepted().cost / 100


def buy(sheet, *wants, **options):
    """The sheet afterwards. Steps are numbered as the ledger would number them."""
    bought = quoted(sheet, *wants, **options).accepted()
    after = sheet.under_rules(bought.after.rules)
    for step in bought.steps:
        last = max(
            (held.entry for stack in after.held.stacks.values() for held in stack), default=0
        )
        after.apply(step._replace(entry=last + 1))
    return after


def give_up(sheet, text, to=None, everything=False, **terms):
    item, child = find_item(sheet, text)
    return refund(sheet, child or item, _terms(**terms), to, everything).accepted().after


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value


def left(sheet, pool=""):
    return sheet.balance(pool) / 100


def finished(sheet):
    return replace(sheet.copy(), hero=sheet.hero._replace(status="active"))


def house_ruled(sheet, game, key, value):
    return sheet.under_rules(Ruleset(checked(with_change(read_layers(str(game)), key, value))))
