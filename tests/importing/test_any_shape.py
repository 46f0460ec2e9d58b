"""However a true history is written down, the import is right or asks."""

import random

from tests.importing.histories import Writer, history, truth
from tracker.exchange.importing import ImportProblems, Options
from tracker.model.text import match_key

HISTORIES = 300
MOST_QUESTIONS = 10


def imported(gm, writer):
    """The closing figures, and how many questions it took to come to them."""
    file = writer.file()
    options = Options()
    for asked in range(MOST_QUESTIONS):
        try:
            heroes = gm.previews(file, **vars(options)).result.heroes
            return {match_key(hero.name): (hero.earned, hero.balance) for hero in heroes}, asked
        except ImportProblems as stopped:
            options = options.answered(writer.answer(stopped.report.questions[0]))
    raise AssertionError(f"It keeps asking of:\n{file}")


def test_every_history_gives_its_true_earnings_and_balances(gm):
    unasked = 0
    for seed in range(HISTORIES):
        dice = random.Random(seed)
        writer = Writer(dice, history(dice))

        figures, asked = imported(gm, writer)

        true = {match_key(hero): sums for hero, sums in truth(writer.events).items()}
        assert figures == true, f"seed {seed}"
        unasked += not asked
    assert unasked > HISTORIES / 5
