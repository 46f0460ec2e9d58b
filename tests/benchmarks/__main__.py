"""The benchmark: `python -m tests.benchmarks`. It prints the tables of docs/speed.md."""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import chain
from pathlib import Path
from statistics import median

from tests.benchmarks.building import SIZES, build
from tests.benchmarks.commands import COMMANDS, KEYS, TRACKER, screens, words_of
from tests.benchmarks.release import release_costs
from tests.benchmarks.targets import START_UP, targets
from tests.benchmarks.timing import Cost, drive, run

ROUNDS = {"long": 5, "huge": 5, "tenfold": 1}
PYTHON = [sys.executable]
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


def measure(folder, size, release):
    build(folder, size)
    if release:
        build(folder / "release", size, release)
    save = folder / f"{size}.campaign"
    work = folder / "work"
    places = {"work": work, "stem": folder / size, "line": (folder / f"{size}.line").read_text()}
    os.environ["TRACKER_SAVES"] = str(work)
    os.environ["TRACKER_MIRRORS"] = str(work / "mirrors")
    os.environ["TRACKER_LINKS"] = str(work / "links")
    costs = defaultdict(list)
    for round_ in range(ROUNDS[size]):
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        shutil.copy(save, work)
        parts = [key_costs(), command_costs(places), screen_costs(save), call_costs(size)]
        if release:
            parts.insert(1, release_costs(release, folder / "release" / save.name, places))
        parts.append(peer_costs(size, places, is_first=round_ == 0))
        for name, cost in chain(*parts):
            costs[name].append(cost)
    return {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}


def key_costs():
    yield "first sight of a save", run([*TRACKER, "list"])
    yield "empty app", drive([*PYTHON, "-c", EMPTY_APP], "ready")["first screen"]
    for name, cost in drive(TRACKER, "Hero 5", KEYS.items()).items():
        yield f"app: {name}", cost


def command_costs(places):
    for place, (name, line) in enumerate(COMMANDS.items()):
        # Most targets are ratios to this, so it is taken all through the round.
        if place % 8 == 0:
            yield START_UP, run(PEERS[START_UP])
        yield name, run([*TRACKER, *words_of(line, places)])


def screen_costs(save):
    tracker = [*TRACKER, "-c", save.stem]
    run([*tracker, "hero", "add", "Vex", "--ranks", "skills=5,edges=4,race=3,psi=2,traits=1"])
    run([*tracker, "arc", "start", "Encore"])
    costs = drive(tracker, "Hero 5", screens(save.with_suffix(".csv")))
    del costs["first screen"]
    for name, cost in costs.items():
        yield f"app: {name}", cost


def call_costs(size):
    printed = subprocess.check_output([*PYTHON, "-m", "tests.benchmarks.calls", size])
    for name, seconds in json.loads(printed).items():
        yield f"api: {name}", Cost(seconds, 0)


def peer_costs(size, places, is_first):
    for name, command in PEERS.items():
        slow = name.startswith(("hledger", "bean")) and size != "long"
        if not slow or (size == "huge" and is_first):
            yield name, run([str(word).format(**places) for word in command])


def cell(cost):
    if cost is None:
        return ""
    memory = f" ({cost.megabytes:,.0f})" if cost.megabytes else ""
    return f"{cost.seconds * 1000:,.0f}{memory}"


def report(found):
    print("| What | Target | Measured | Met |\n|---|---|---|---|")
    for target in targets(found):
        print(target.row)
    print(f"\n| Milliseconds (peak MB) | {' | '.join(found)} |\n|---|{'---:|' * len(found)}")
    for name in found["long"]:
        cells = [cell(sized.get(name)) for sized in found.values()]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true", help="leave out the largest campaign")
    parser.add_argument("--beside", type=Path, help="a checkout of the last release, to time too")
    asked = parser.parse_args()
    if missing := [str(command[0]) for command in PEERS.values() if not shutil.which(command[0])]:
        sys.exit(f"The benchmark needs {', '.join(missing)}. See docs/speed.md.")
    # As an installation would, whatever PYTHONDONTWRITEBYTECODE says.
    for checkout in filter(None, [Path(__file__).parents[2], asked.beside]):
        compileall.compile_dir(checkout / "tracker", quiet=1)
    sizes = SIZES[:2] if asked.quick else SIZES
    with tempfile.TemporaryDirectory() as scratch:
        report({size: measure(Path(scratch), size, asked.beside) for size in sizes})
