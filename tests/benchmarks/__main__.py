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

from tests.benchmarks.commands import COMMANDS
from tests.benchmarks.timing import Cost, drive, run

SEED = 2027
SIZES = ["long", "huge"] if "--quick" in sys.argv else ["long", "huge", "tenfold"]
ROUNDS = {"long": 5, "huge": 5, "tenfold": 1}
PYTHON, TRACKER = [sys.executable], [sys.executable, "-m", "tracker"]
PEERS = {
    "import sqlmodel": [*PYTHON, "-c", "import sqlmodel"],
    "ledger bal": ["ledger", "-f", "{stem}.journal", "bal"],
    "hledger bal": ["hledger", "-f", "{stem}.journal", "bal"],
    "hledger, the CSV": ["hledger", "-f", "{stem}.csv", "bal"],
    "bean-check -C": [Path(sys.executable).with_name("bean-check"), "-C", "{stem}.beancount"],
}
DOWN, END, HOME, PAGE_UP, RIGHT = b"\x1b[B", b"\x1b[F", b"\x1b[H", b"\x1b[5~", b"\x1b[C"
KEYS = {
    "Party: down": DOWN,
    "Party: End": END,
    "to Hero": b"2",
    "Hero: down": DOWN,
    "Hero: next hero": RIGHT,
    "to Story": b"3",
    "Story: move": HOME + DOWN,
    "to Ledger": b"4",
    "Ledger: page up": PAGE_UP,
    "Ledger: Home": HOME,
    "Ledger: End": END,
    "Ledger: audit": b"A",
    "to Plan": b"5",
    "to Rules": b"6",
    "Rules: down": DOWN,
    "to Party": b"1",
    "award dialog": b"a",
    "award: a digit": b"4",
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
BUILD = "import sys, pathlib; from tests.benchmarks.campaigns import *; build(pathlib.Path(sys.argv[1]), {}, {})"


def measure(folder, size):
    index = ["long", "huge", "tenfold"].index(size)
    # Built in a process of its own, so that this one stays small: a child's peak memory starts at its parent's.
    subprocess.run([*PYTHON, "-c", BUILD.format(f"SIZES[{index}]", SEED), folder], check=True)
    costs, work = defaultdict(list), folder / "work"
    places = {"work": work, "stem": folder / size, "line": (folder / f"{size}.line").read_text()}
    os.environ["TRACKER_SAVES"] = str(work)
    os.environ["TRACKER_MIRRORS"] = str(work / "mirrors")
    os.environ["TRACKER_LINKS"] = str(work / "links")
    for round_ in range(ROUNDS[size]):
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        shutil.copy(folder / f"{size}.campaign", work)
        costs["empty app"].append(drive([*PYTHON, "-c", EMPTY_APP], "ready")["first screen"])
        for name, cost in drive(TRACKER, "Hero 5", KEYS.items()).items():
            costs[f"app: {name}"].append(cost)
        for name, line in COMMANDS.items():
            costs[name].append(
                run([*TRACKER, *(word.format(**places) for word in shlex.split(line))])
            )
        for name, command in PEERS.items():
            slow = name.startswith(("hledger", "bean")) and size != "long"
            if not slow or (size == "huge" and round_ < 2):
                costs[name].append(run([str(word).format(**places) for word in command]))
    return {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}


def targets(found):
    """Each as (what, the ratio measured, "faster" for at least or "at most", the figure to meet)."""

    def ratio(name, other, sizes=("huge",)):
        return max(found[size][name].seconds / found[size][other].seconds for size in sizes)

    def growth(names, larger, smaller, field="seconds"):
        return max(
            (getattr(found[larger][n], field) / getattr(found[smaller][n], field), n) for n in names
        )

    both, everyday = ("long", "huge"), ["award", "buy", "undo", "sheet", "log"]
    yield "`party`, huge, against `ledger bal`", ratio("ledger bal", "party"), "faster", 2
    yield "`verify`, huge, against `bean-check -C`", ratio("bean-check -C", "verify"), "faster", 5
    yield (
        "Import of 100,000 rows, against hledger",
        ratio("hledger, the CSV", "import"),
        "faster",
        2,
    )
    worst, name = max((ratio(name, "import sqlmodel", both), name) for name in everyday)
    yield f"Slowest everyday command (`{name}`), to `import sqlmodel`", worst, "at most", 1.3
    yield (
        "The day's first write, huge, to the same",
        ratio("first write of the day", "import sqlmodel"),
        "at most",
        4,
    )
    yield "`--help`, to the same", ratio("--help", "import sqlmodel", both), "at most", 0.25
    yield (
        "The app's first screen, to an empty app",
        ratio("app: first screen", "empty app", both),
        "at most",
        1.5,
    )
    worst, name = growth([f"app: {key}" for key in KEYS], "huge", "long")
    yield f"Worst key ({name[5:]}), huge to long", worst, "at most", 1.5
    yield (
        "`advise`, 10 goals and 200 XP, to `sheet`",
        ratio("advise", "sheet", both),
        "at most",
        1.5,
    )
    if "tenfold" in found:
        worst, name = growth(
            [*everyday, "party", "app: first screen"], "tenfold", "long", "megabytes"
        )
        yield f"Worst memory ({name.partition(':')[0]}), tenfold to long", worst, "at most", 1.5
        worst, name = growth(
            ["verify", "import", "search", *(n for n in COMMANDS if "export" in n)],
            "tenfold",
            "huge",
        )
        yield f"Worst growth in time ({name}), tenfold to huge", worst, "at most", 12
    from tests.benchmarks.odds import ROUTES, time_odds_tables

    for route in ROUTES:
        ours, theirs = time_odds_tables(route)
        yield f"A full odds table, against icepool's `{route}`", theirs / ours, "faster", 10


def report(found):
    print("| What | Target | Measured | Met |\n|---|---|---|---|")
    for what, measured, sense, figure in targets(found):
        met = measured >= figure if sense == "faster" else measured <= figure
        target = f"{figure}× faster" if sense == "faster" else f"at most {figure}×"
        print(f"| {what} | {target} | {measured:.2f}× | {'yes' if met else '**no**'} |")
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
