"""Work grows no faster than the job. It is counted in calls, which no other program can disturb."""

import cProfile
import pstats

from tests.commands import ask, tracker


def calls_to_refuse_an_undo(purchases):
    ask(f"new paid-for-{purchases}")
    ask("hero add Sid")
    award = ask(f"award {purchases}")["action"]
    for number in range(purchases):
        ask("buy Sid --new", f"Arts (art {number})")
    profile = cProfile.Profile()
    assert profile.runcall(tracker, f"undo {award}").status == 1
    return pstats.Stats(profile).total_calls


def test_undoing_an_award_is_linear_in_the_purchases_that_it_paid_for():
    assert calls_to_refuse_an_undo(120) < 4.5 * calls_to_refuse_an_undo(30)
