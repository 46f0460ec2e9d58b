"""Random play, checked against a model that shares no code with the tracker."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.table import Table
from tracker.model.errors import Refusal

HEROES = st.sampled_from(["Sid", "Mara"])
SKILLS = st.sampled_from(["driving", "climbing"])


class Impossible(Exception):
    pass


def fold(deeds):
    """Each hero's balance and earnings, and each skill as the (price, deed) of each level."""
    balance, earned, skills = {"Sid": 0, "Mara": 0}, {"Sid": 0, "Mara": 0}, {}
    for number, (what, hero, *rest) in sorted(deeds.items()):
        if what == "award":
            balance[hero] += rest[0]
            earned[hero] += rest[0]
            continue
        steps = skills.setdefault((hero, rest[0]), [])
        if what == "refund":
            if not steps or (len(steps), steps[-1][1]) != rest[1]:
                raise Impossible
            balance[hero] += steps.pop()[0]
            continue
        if len(steps) != rest[1]:
            raise Impossible
        for level in range(rest[1], rest[2] + 1):
            steps.append((level + 1 if what == "buy" else 0, number))
            balance[hero] -= steps[-1][0]
    return balance, earned, skills


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table.new(Path(self.folder.name) / "play.campaign", heroes=["Sid", "Mara"])
        self.deeds, self.undone, self.overridden = {}, {}, set()
        self.balances_before = {}

    def teardown(self):
        assert not self.table.problems()
        self.folder.cleanup()

    def attempt(self, act, deeds, debt_allowed=False, undoing=None):
        """Does it, and holds the tracker to the model's verdict on the resulting `deeds`."""
        head = self.table.snapshot().head
        self.balances_before[head.number + 1] = fold(self.deeds)[0]
        try:
            after = fold(deeds)[0]
            allowed = debt_allowed or all(
                after[hero] >= self.floor(hero, deeds, undoing) for hero in after
            )
        except Impossible:
            allowed = False
        try:
            act()
        except Refusal:
            assert not allowed
            assert self.table.snapshot().head == head
            return False
        assert allowed
        self.deeds = deeds
        return True

    def floor(self, hero, deeds, undoing):
        """A debt may deepen only to what it was before the undone action, never by spending."""
        now = fold(self.deeds)[0][hero]
        back = [
            deed for number, deed in deeds.items() if number not in self.deeds and deed[1] == hero
        ]
        if undoing and now < 0 and not any(deed[0] == "buy" for deed in back):
            return min(now, self.balances_before[undoing][hero])
        return min(0, now)

    def do(self, act, *deed, **options):
        return self.attempt(
            act, self.deeds | {self.table.snapshot().head.number + 1: deed}, **options
        )

    def steps(self, hero, skill):
        return fold(self.deeds)[2].get((hero, skill), [])

    @rule(hero=HEROES, amount=st.integers(1, 9))
    def award(self, hero, amount):
        self.do(lambda: self.table.award(amount, hero), "award", hero, amount)

    @rule(hero=HEROES, amount=st.integers(1, 4), override=st.booleans())
    def take_back(self, hero, amount, override):
        act = lambda: self.table.adjust(hero, -amount, override="why" * override)  # noqa: E731
        if self.do(act, "award", hero, -amount, debt_allowed=override) and override:
            self.overridden.add(hero)

    @rule(
        hero=HEROES,
        skill=SKILLS,
        levels=st.integers(1, 3),
        how=st.sampled_from(["buy", "buy", "grant"]),
    )
    def advance(self, hero, skill, levels, how):
        held = len(self.steps(hero, skill))
        top = held + levels - 1
        self.do(
            lambda: getattr(self.table, how)(hero, f"{skill} {top}"), how, hero, skill, held, top
        )

    @rule(hero=HEROES, skill=SKILLS)
    def refund(self, hero, skill):
        steps = self.steps(hero, skill)
        self.do(
            lambda: self.table.refund(hero, skill),
            "refund",
            hero,
            skill,
            steps and (len(steps), steps[-1][1]),
        )

    @rule(choice=st.integers(0, 99))
    def undo(self, choice):
        if self.deeds:
            number = sorted(self.deeds)[-1 - choice % len(self.deeds)]
            deed, rest = (
                self.deeds[number],
                {n: deed for n, deed in self.deeds.items() if n != number},
            )
            if self.attempt(lambda: self.table.undo(number), rest, undoing=number):
                self.undone[self.table.last.action] = {number: deed}

    @rule(choice=st.integers(0, 99))
    def cascade(self, choice):
        """The tracker chooses which actions go, and what is left must hold together."""
        if self.deeds:
            number = sorted(self.deeds)[choice % len(self.deeds)]
            self.balances_before[self.table.snapshot().head.number + 1] = fold(self.deeds)[0]
            floors = {hero: self.floor(hero, {}, number) for hero in ("Sid", "Mara")}
            try:
                action = self.table.undo(number, cascade=True).action
            except Refusal:
                return
            self.undone[action] = {
                number: self.deeds.pop(number) for number in self.table.last.result.undone
            }
            assert all(left >= floors[hero] for hero, left in fold(self.deeds)[0].items())

    @rule(choice=st.integers(0, 99))
    def redo(self, choice):
        if self.undone:
            action = sorted(self.undone)[choice % len(self.undone)]
            if self.attempt(
                lambda: self.table.undo(action), self.deeds | self.undone[action], undoing=action
            ):
                del self.undone[action]

    @invariant()
    def the_sheets_agree(self):
        balance, earned, skills = fold(self.deeds)
        for hero in balance:
            assert (self.table.balance(hero), self.table.earned(hero)) == (
                balance[hero],
                earned[hero],
            )
            assert balance[hero] >= 0 or hero in self.overridden
            for skill in ("driving", "climbing"):
                assert (
                    self.table.levels(hero).get(skill, -1) == len(skills.get((hero, skill), [])) - 1
                )


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=25, stateful_step_count=30)
