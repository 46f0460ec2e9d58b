"""Building a campaign in a process of its own, as a child's peak memory starts at its parent's."""

import subprocess
import sys

SEED = 2027
SIZES = ["long", "huge", "tenfold"]
_BUILD = """
import pathlib, sys
from tests.benchmarks.campaigns import SIZES, build
build(pathlib.Path(sys.argv[1]), SIZES[{}], {})
"""


def build(folder, size, checkout=None):
    folder.mkdir(exist_ok=True)
    program = _BUILD.format(SIZES.index(size), SEED)
    subprocess.run([sys.executable, "-c", program, folder], check=True, cwd=checkout)
