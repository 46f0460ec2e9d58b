"""A full table of odds, ours against icepool's: python -m tests.benchmarks.odds"""

import gc
from time import perf_counter

import icepool

from tests.sheets import sheet_of
from tracker.planning.exploding_pool import chance_to_reach
from tracker.planning.odds import odds_table, read_check
from tracker.rules.ruleset import Ruleset

SIDES, COUNTS, TARGETS = (4, 6, 8, 10, 12), range(1, 13), range(1, 31)
# Icepool has a shortcut for keeping one die, which is far quicker than its general pool.
ROUTES = {
    "Die.highest": lambda die, count: die.highest(count),
    "Pool.highest": lambda die, count: die.pool(count).highest(1).sum(),
}


def icepool_die(sides, highest):
    """An exploding die that is exact for every result up to `highest`."""
    return icepool.d(sides).explode(depth=highest // sides + 1)


def driver(count, sides):
    """A hero who rolls this pool for Driving, and is untrained in Climbing."""
    return sheet_of(
        "future-imperfect", f"Driving {count - 1}", *[f"Dexterity d{sides}"] * (sides != 6)
    )


def time_odds_tables(route="Die.highest"):
    """Seconds for our table and for icepool's, each from cold: d4 to d12, 1 to 12 dice, TN 1 to 30."""
    pools = [(count, sides) for sides in SIDES for count in COUNTS]
    sheets = [driver(count, sides) for count, sides in pools]
    book = sheets[0].rules.book
    wide = book.dice.model_copy(update={"targets": dict.fromkeys(TARGETS, "")})
    rules = Ruleset(book.model_copy(update={"dice": wide}))
    sheets = [sheet.under_rules(rules) for sheet in sheets]
    check = read_check(sheets[0], "Driving")
    chance_to_reach.cache_clear()
    gc.disable()  # one collection would outweigh either table
    start = perf_counter()
    ours = [[column.chance for column in odds_table(sheet, check)] for sheet in sheets]
    middle = perf_counter()
    dice = {sides: icepool_die(sides, max(TARGETS)) for sides in SIDES}
    highest = [ROUTES[route](dice[sides], count) for count, sides in pools]
    theirs = [[die.probability(">=", tn) for tn in TARGETS] for die in highest]
    end = perf_counter()
    gc.enable()
    assert ours == theirs
    return middle - start, end - middle


if __name__ == "__main__":
    for route in ROUTES:
        ours, theirs = time_odds_tables(route)
        print(f"ours {ours:.4f} s, icepool's {route} {theirs:.4f} s: {theirs / ours:.1f}x")
