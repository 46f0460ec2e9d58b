"""The last release, in the same round, for the targets that name it.

It builds its own campaign from the same seed, as it cannot read today's rules files.
"""

import os
import shutil

from tests.benchmarks.commands import COMMANDS, KEYS, TRACKER, words_of
from tests.benchmarks.timing import drive, run

TIMED = ["party", "verify", "export csv", "export html", "new", "use", "import"]
_SINCE_THEN = ("Skills", "Pace", "statement", "leaving")
ITS_KEYS = {name: key for name, key in KEYS.items() if not any(it in name for it in _SINCE_THEN)}


def release_costs(checkout, save, places):
    work = places["work"] / "release"
    work.mkdir()
    shutil.copy(save, work)
    ours = os.environ["TRACKER_SAVES"]
    os.environ["TRACKER_SAVES"] = str(work)
    try:
        for name, cost in drive(TRACKER, "Hero 5", ITS_KEYS.items(), checkout).items():
            yield f"release: app: {name}", cost
        for name in TIMED:
            words = words_of(COMMANDS[name], places | {"work": work})
            yield f"release: {name}", run([*TRACKER, *words], checkout)
    finally:
        os.environ["TRACKER_SAVES"] = ours
