"""A campaign that takes its orders the way they are given at the table. Amounts are in points."""

from contextlib import contextmanager
from decimal import Decimal

import pytest

from tracker.campaign import (
    amend,
    awards,
    heroes,
    house_rules,
    maintenance,
    plans,
    purchases,
    requests,
    story,
    undo,
)
from tracker.campaign.campaign import Campaign, create
from tracker.campaign.log import Log, Query
from tracker.campaign.pending import ActionMeta
from tracker.model.errors import TrackerError
from tracker.rules.quote import Terms
from tracker.rules.wants import Naming


def points(amount):
    return None if amount is None else int(Decimal(str(amount)) * 100)


class Table(Campaign):
    @classmethod
    def new(cls, path, rules="future-imperfect", heroes=()):
        table = cls(create(path, str(rules)).path)
        for name in heroes:
            table.add_hero(name)
        return table

    def do(
        self, operation, *args, note="", private=False, date="", story_date="", by="gm", **options
    ):
        """Records one operation, and gives its action's number. `self.last` is its receipt."""
        self.last = self.record(
            lambda pending: operation(pending, *args, **options),
            ActionMeta(by, note, private, date, story_date),
        )
        return self.last.action

    def add_hero(self, name, xp=None, match="", inherit="", **options):
        return self.do(
            heroes.add_hero, name, start=heroes.Start(points(xp), match, inherit), **options
        )

    def award(
        self,
        amount,
        *to,
        own=None,
        without=(),
        split=False,
        pool="",
        arc=None,
        session=None,
        **meta,
    ):
        shares = awards.Shares(
            points(amount), to, {k: points(n) for k, n in (own or {}).items()}, without, split, pool
        )
        return self.do(
            lambda pending: awards.award(
                pending, shares, awards.occasion(pending.snapshot, arc, session)
            ),
            **meta,
        )

    def adjust(self, hero, amount, note="a correction", **options):
        return self.do(awards.adjust, hero, points(amount), note=note, **options)

    def spend(self, hero, amount, note="something", **options):
        return self.do(awards.spend, hero, points(amount), note=note, **options)

    def buy(self, hero, *wants, price=None, override="", pay="", note="", **naming):
        return self.do(
            purchases.buy,
            hero,
            wants,
            Terms(points(price), override, pay),
            Naming(**naming),
            note=note,
        )

    def grant(self, hero, *wants, override="", note="a gift", **naming):
        return self.do(purchases.grant, hero, wants, override, Naming(**naming), note=note)

    def refund(self, hero, item, to=None, everything=False, price=None, override=""):
        return self.do(purchases.refund, hero, item, to, everything, Terms(points(price), override))

    def start_arc(self, title):
        return self.do(story.start_arc, title)

    def close_arc(self, amount=None, **shares):
        return self.do(story.close_arc, awards.Shares(points(amount), **shares) if amount else None)

    def add_session(self, title="", absent=()):
        return self.do(story.add_session, title, absent)

    def undo(self, action=None, **options):
        return self.do(undo.undo, None if action is None else str(action), **options)

    def redo(self):
        return self.do(undo.redo)

    def amend(self, action, amount=None, **changes):
        return self.do(amend.amend, str(action), amend.Correction(amount=points(amount), **changes))

    def set_rule(self, key, value):
        return self.do(house_rules.set_rule, key, str(value))

    def aim(self, hero, *wants, price=None):
        return self.do(plans.add_goals, hero, wants, Terms(points(price)))

    def request(self, hero, *wants, **meta):
        self.do(requests.add_request, hero, wants, **meta)
        return self.last.data["request"]

    def sheet(self, hero):
        return self.snapshot().sheet(self.snapshot().hero(hero))

    def balance(self, hero, pool=""):
        return self.sheet(hero).balance(pool) / 100

    def earned(self, hero):
        return self.snapshot().totals(self.snapshot().hero(hero)).earned / 100

    def levels(self, hero):
        """Everything held, by id."""
        sheet = self.sheet(hero)
        return {item.id: sheet.level(item.id) for item in sheet.held}

    def plan(self, hero):
        return plans.plan_of(self.snapshot(), self.snapshot().hero(hero))

    def log(self, **query):
        return Log(self.snapshot(), Query(**query)).before()

    def problems(self, seal=""):
        return maintenance.verify(self, seal).problems


@contextmanager
def refused(table, *words):
    """What is done inside is refused, with these words in the message, and writes nothing."""
    before = table.path.read_bytes()
    with pytest.raises(TrackerError) as failure:
        yield
    for word in words:
        assert word in str(failure.value)
    assert table.path.read_bytes() == before
