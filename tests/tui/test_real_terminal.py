"""The app in a pseudo-terminal, where nothing but its own messages makes it draw."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def test_each_key_is_drawn_and_a_burst_makes_both_awards(campaign):
    from tests.benchmarks.timing import drive

    keys = {"down": b"\x1b[B", "Hero": b"2", "next hero": b"\x1b[C", "burst": b"a12\ra7\r"}

    drawn = drive([sys.executable, "-m", "tracker"], "Mara", keys.items())

    assert drawn.keys() >= keys.keys()
    assert campaign.balance("Sid") == 19
