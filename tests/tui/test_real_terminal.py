"""The app in a pseudo-terminal, where nothing but its own messages makes it draw."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")


def test_each_key_is_drawn_without_waiting_for_the_next(campaign):
    from tests.benchmarks.timing import drive

    keys = {"down": b"\x1b[B", "Hero": b"2", "next hero": b"\x1b[C", "award": b"a"}

    drawn = drive([sys.executable, "-m", "tracker"], "Mara", keys.items())

    assert drawn.keys() >= keys.keys()
