"""The benchmark: `python -m tests.benchmarks [--quick]`. It prints the tables of docs/speed.md."""

import compileall
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.commands import COMMANDS, KEYS
from tests.benchmarks.targets import START_UP, targets
from tests.benchmarks.timing import Cost, drive, run

SEED = 2027
SIZES = ["long", "huge"] if "--quick" in sys.argv else ["long", "huge", "tenfold"]
ROUNDS = {"long": 5, "huge": 5, "tenfold": 1}
PYTHON = [sys.executable]
TRACKER = [*PYTHON, "-m", "tracker"]
PEERS = {
    START_UP: [*PYTHON, "-c", "import sqlmodel"],
    "ledger bal": ["ledger", "-f", "{stem}.journal", "bal"],
    "hledger bal": ["hledger", "-f", "{stem}.journal", "bal"],
    "hledger, the CSV": ["hledger", "-f", "{stem}.csv", "bal"],
    "bean-check -C": [Path(sys.executable).with_name("bean-check"), "-C", "{stem}.beancount"],
}
EMPTY_APP = """
import sqlmodel
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
BUILD = """
import pathlib, sys
from tests.benchmarks.campaigns import SIZES, build
build(pathlib.Path(sys.argv[1]), {}, {})
"""


def measure(folder, size):
    index = ["long", "huge", "tenfold"].index(size)
    # In a process of its own, because a child's peak memory starts at its parent's.
    subprocess.run([*PYTHON, "-c", BUILD.format(f"SIZES[{index}]", SEED), folder], check=True)
    costs = defaultdict(list)
    work = folder / "work"
    places = {"work": work, "stem": folder / size, "line": (folder / f"{size}.line").read_text()}
    os.environ["TRACKER_SAVES"] = str(work)
    os.environ["TRACKER_MIRRORS"] = str(work / "mirrors")
    os.environ["TRACKER_LINKS"] = str(work / "links")
    for round_ in range(ROUNDS[size]):
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        shutil.copy(folder / f"{size}.campaign", work)
        costs["first sight of a save"].append(run([*TRACKER, "list"]))
        costs["empty app"].append(drive([*PYTHON, "-c", EMPTY_APP], "ready")["first screen"])
        for name, cost in drive(TRACKER, "Hero 5", KEYS.items()).items():
            costs[f"app: {name}"].append(cost)
        for place, (name, line) in enumerate(COMMANDS.items()):
            # Most targets are ratios to this, so it is taken all through the round.
            if place % 8 == 0:
                costs[START_UP].append(run(PEERS[START_UP]))
            costs[name].append(
                run([*TRACKER, *(word.format(**places) for word in shlex.split(line))])
            )
        for name, command in PEERS.items():
            slow = name.startswith(("hledger", "bean")) and size != "long"
            if not slow or (size == "huge" and round_ == 0):
                costs[name].append(run([str(word).format(**places) for word in command]))
    return {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}


def report(found):
    print("| What | Target | Measured | Met |\n|---|---|---|---|")
    for target in targets(found):
        print(target.row)
    print(f"\n| Milliseconds (peak MB) | {' | '.join(found)} |\n|---|{'---:|' * len(found)}")
    for name in found["long"]:
        costs = (sized.get(name) for sized in found.values())
        cells = [
            f"{cost.seconds * 1000:,.0f} ({cost.megabytes:,.0f})" if cost else "" for cost in costs
        ]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    if missing := [str(command[0]) for command in PEERS.values() if not shutil.which(command[0])]:
        sys.exit(f"The benchmark needs {', '.join(missing)}. See docs/speed.md.")
    # As an installation would, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(Path(__file__).parents[2] / "tracker", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        report({size: measure(Path(scratch), size) for size in SIZES})
