"""Random play through creation, conversions, inheritance, amendments and private marks.

After every step the save verifies, no point has come from nothing, and no private text has
reached a player.
"""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.table import Table, refused
from tracker import Refusal

RULES = """
[pools.xp]
[pools.beats]
converts = { to = "xp", rate = 5 }
[pools.build]
allowance = 6
creation = true

[kinds.skill]
price = 2
creation = { pool = "build", price = 2 }
[kinds.flaw]
max = 1
price = 4
gives = true
creation = { pool = "build" }

[items.skill]
riding = {}
[items.flaw]
limp = {}
"""
RATE = 5
BUDGET = 6
WORTH = {"xp": RATE, "beats": 1}
"""In beats."""

CHOICE = st.integers(0, 999)
POOLS = st.sampled_from(["xp", "beats", "beats"])
OVERRIDES = st.sampled_from(["", "SECRET reason"])


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        folder = Path(self.folder.name)
        (folder / "game.toml").write_text(RULES)
        self.table = Table.new(
            folder / "play.campaign", folder / "game.toml", heroes=["Ann", "Bob"]
        )
        self.table.add_hero("Nova", creating=True)
        self.first = self.table.award(12, pool="beats", note="Word 0 ends").action
        self.notes = {self.first: "Word 0 ends"}
        self.hidden_by = {}
        """By note, the action that made it private; None for one that always was."""
        self.debts_allowed = False

    def teardown(self):
        self.folder.cleanup()

    def hero(self, choice):
        heroes = self.table.party().heroes
        return heroes[choice % len(heroes)].name

    def action(self, choice):
        """A recent one, more often than not."""
        latest = self.table.snapshot().head.number
        return latest - choice % min(6 if choice % 3 else 99, latest - self.first + 1)

    def noted(self, write, *arguments, private=False, **keywords):
        note = f"Word {self.table.snapshot().head.number} ends"
        with suppress(Refusal):
            self.notes[write(*arguments, note=note, private=private, **keywords).action] = note
            if private:
                self.hidden_by[note] = None

    @rule(amount=st.integers(1, 12), pool=POOLS, private=st.booleans())
    def award(self, amount, pool, private):
        self.noted(self.table.award, amount, pool=pool, private=private)

    @rule(hero=CHOICE, amount=st.integers(1, 7), pool=POOLS, override=OVERRIDES)
    def take_back(self, hero, amount, pool, override):
        self.debts_allowed |= bool(override)
        self.noted(self.table.adjust, self.hero(hero), -amount, pool=pool, override=override)

    @rule(hero=CHOICE, want=st.sampled_from(["riding", "limp", "riding 5"]), private=st.booleans())
    def buy(self, hero, want, private):
        self.noted(self.table.buy, self.hero(hero), want, private=private)

    @rule(flawed=st.booleans())
    def build_and_finish(self, flawed):
        with suppress(Refusal):
            if flawed:
                self.table.buy("Nova", "limp")
            self.table.buy("Nova", "riding 5" if flawed else "riding 3")
            self.table.finish_hero("Nova")

    @rule(hero=CHOICE, item=st.sampled_from(["riding", "limp"]))
    def refund(self, hero, item):
        self.noted(self.table.refund, self.hero(hero), item)

    @rule(hero=CHOICE)
    @precondition(lambda self: len(self.table.party().heroes) < 5)
    def inherit(self, hero):
        giver = self.hero(hero)
        with suppress(Refusal):
            retired = self.table.retire_hero(giver)
            self.table.add_hero(f"Heir {retired.action}", inherit=giver)

    @rule(action=CHOICE, amount=st.integers(1, 30), hero=st.none() | CHOICE, override=OVERRIDES)
    def amend(self, action, amount, hero, override):
        self.debts_allowed |= bool(override)
        whose = None if hero is None else self.hero(hero)
        with suppress(Refusal):
            self.table.amend(self.action(action), amount, hero=whose, override=override)

    @rule(choice=CHOICE)
    def make_private(self, choice):
        action = sorted(self.notes)[-1 - choice % len(self.notes)]
        with suppress(Refusal):
            amendment = self.table.amend(action, private=True).action
            self.hidden_by.setdefault(self.notes[action], amendment)

    @rule(action=CHOICE, row=st.sampled_from(["", "", ".1", ".2"]), override=OVERRIDES)
    def undo(self, action, row, override):
        number = self.action(action)
        self.debts_allowed |= bool(override)
        with suppress(Refusal):
            self.table.undo(f"{number}{row}", cascade=True, override=override)
            # Whoever undoes the amendment itself means the note to be seen again.
            self.hidden_by = {note: by for note, by in self.hidden_by.items() if by != number}

    @rule()
    def redo(self):
        with suppress(Refusal):
            self.table.redo(cascade=True)

    @invariant()
    def it_verifies(self):
        assert not self.table.problems()

    @invariant()
    def no_point_comes_from_nothing(self):
        snapshot = self.table.snapshot()
        moved = Counter()
        for entry in snapshot.whole_history():
            moved[entry.kind] += entry.amount * WORTH.get(entry.pool, 0)
        assert moved["start"] + moved["bequest"] == 0
        assert moved["convert"] == 0
        held = 0
        for hero in snapshot.heroes.values():
            balances = snapshot.balances(hero.id)
            held += sum(balances.get(pool, 0) * worth for pool, worth in WORTH.items())
            assert BUDGET * 100 + balances.get("build", 0) >= 0
            assert self.debts_allowed or min(balances.get(pool, 0) for pool in WORTH) >= 0
            made = sum(
                entry.amount
                for entry in snapshot.history(hero)
                if (entry.kind, entry.pool) == ("convert", "xp")
            )
            assert made >= 0
            assert made == 0 or balances["beats"] >= 0, "XP was made of beats that are not there"
        assert held == moved.total()

    @invariant()
    def no_private_text_reaches_a_player(self):
        whose = [None, *(hero.name for hero in self.table.party().heroes[:2])]
        got = self.table.export("html") + self.table.export("chronicle")
        got += "".join(self.table.export("markdown", hero=hero) for hero in whose)
        assert [note for note in ("SECRET", *self.hidden_by) if note in got] == []


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=8, stateful_step_count=25)


def test_giving_up_a_gift_returns_no_other_items_price(saves):
    fate = Table.new(saves / "fate.campaign", "fate", heroes=["Ann"])
    fate.buy("Ann", "One", "Two", "Three", "Four", kind="stunt")
    fate.grant("Ann", "Five", kind="stunt")

    fate.refund("Ann", "Five")

    assert fate.balance("Ann", "refresh") == 2
    assert fate.problems() == []


def test_an_amendment_keeps_to_a_pools_floor(saves):
    fate = Table.new(saves / "fate.campaign", "fate", heroes=["Ann"])
    spent = fate.spend("Ann", 1, pool="refresh")

    with refused(fate, "cannot fall below 1"):
        fate.amend(spent, amount=3)
