"""Heroes on paper, for tests of the rules that need no ledger."""

from tracker.model.heroes import Hero
from tracker.model.holdings import Holdings, Step
from tracker.rules.check import checked
from tracker.rules.layers import read_layers
from tracker.rules.quote import Terms, quote
from tracker.rules.ruleset import Ruleset
from tracker.rules.sheet import Sheet
from tracker.rules.wants import read_wants


def sheet_of(game, *has, xp=0, name="Sid", **hero):
    """A hero with the game's starting kit, who was granted `has` and holds `xp` whole points."""
    rules = Ruleset(checked(read_layers(str(game))))
    kit = Holdings(Step(item, None, level, "kit") for item, level in rules.kit)
    sheet = Sheet(Hero(1, name, **hero), rules, kit, {rules.main_pool: xp * 100})
    return quote(sheet, read_wants(sheet, has).wants, Terms(free=True)).accepted().after
