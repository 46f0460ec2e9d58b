"""What the benchmark holds the program to. Each is a ratio of two costs from the same run."""

from typing import NamedTuple

from tests.benchmarks.commands import COMMANDS, KEYS
from tests.benchmarks.release import ITS_KEYS

START_UP = "import sqlmodel"
EVERYDAY = ["award", "buy", "undo", "sheet", "log"]
QUESTIONS = ["statement", "skills", "pace", "story"]
PARTY_WIDE = ["to Skills", "to Pace"]
"""They compare every hero."""
BOTH = ("long", "huge")


class Target(NamedTuple):
    what: str
    measured: float
    figure: float
    faster: bool = False
    """Whether the figure is the least that will do, and not the most."""

    @property
    def row(self):
        met = self.measured >= self.figure if self.faster else self.measured <= self.figure
        target = f"{self.figure}× faster" if self.faster else f"at most {self.figure}×"
        return f"| {self.what} | {target} | {self.measured:.2f}× | {'yes' if met else '**no**'} |"


def targets(found):
    """`found` has each cost, by size of campaign and then by name."""

    def ratio(name, other, sizes=("huge",)):
        return max(found[size][name].seconds / found[size][other].seconds for size in sizes)

    def slowest(names, other, sizes=("huge",)):
        return max((ratio(name, other, sizes), name) for name in names)

    def growth(names, larger, smaller, field="seconds"):
        return max(
            (getattr(found[larger][name], field) / getattr(found[smaller][name], field), name)
            for name in names
        )

    yield Target("`party`, huge, against `ledger bal`", ratio("ledger bal", "party"), 2, True)
    verify = ratio("bean-check -C", "verify")
    yield Target("`verify`, huge, against `bean-check -C`", verify, 6, True)
    imported = ratio("hledger, the CSV", "import")
    yield Target("Import of 100,000 rows, against hledger", imported, 2, True)
    worst, name = slowest(EVERYDAY, START_UP, BOTH)
    yield Target(f"Slowest everyday command (`{name}`), to `{START_UP}`", worst, 1.3)
    worst, name = slowest(QUESTIONS, START_UP)
    yield Target(f"Slowest of the GM's questions (`{name}`), huge, to the same", worst, 2)
    first_write = ratio("first write of the day", START_UP)
    yield Target("The day's first write, huge, to the same", first_write, 2)
    yield Target("A rules change, huge, to the same", ratio("rules set", START_UP), 2)
    yield Target("`--help`, to the same", ratio("--help", START_UP, BOTH), 0.25)
    first_screen = ratio("app: first screen", "empty app", BOTH)
    yield Target("The app's first screen, to an empty app", first_screen, 1.5)
    screens = ["app: to Story", "app: to Skills", "app: to Pace", "app: statement"]
    worst, name = slowest(screens, "app: to Hero")
    yield Target(f"Slowest screen of a question ({name[5:]}), huge, to the Hero tab", worst, 3)
    worst, name = growth([f"app: {key}" for key in KEYS if key not in PARTY_WIDE], "huge", "long")
    yield Target(f"Worst key but Skills and Pace ({name[5:]}), huge to long", worst, 1.5)
    worst, name = growth([f"app: {key}" for key in PARTY_WIDE], "huge", "long")
    yield Target(f"Worse of those two ({name[5:]}), huge to long", worst, 1.5)
    yield Target("`advise`, 10 goals and 200 XP, to `sheet`", ratio("advise", "sheet", BOTH), 1.5)
    if "tenfold" in found:
        lasting = [*EVERYDAY, "party", "app: first screen"]
        worst, name = growth(lasting, "tenfold", "long", "megabytes")
        yield Target(f"Worst memory ({name.partition(':')[0]}), tenfold to long", worst, 1.5)
        whole = ["verify", "import", "search", *(name for name in COMMANDS if "export" in name)]
        worst, name = growth(whole, "tenfold", "huge")
        yield Target(f"Worst growth in time ({name}), tenfold to huge", worst, 12)
    if "release: party" in found["huge"]:
        yield from _beside_the_release(found)


def _beside_the_release(found):
    def ratio(name, size="huge", field="seconds"):
        ours, theirs = (getattr(found[size][it], field) for it in (name, f"release: {name}"))
        return ours / theirs

    def worst(keys):
        return max((ratio(f"app: {key}", size), key) for key in keys for size in BOTH)

    for name in ("party", "verify", "import"):
        yield Target(f"`{name}`, huge, to the last release", ratio(name), 1.1)
    yield Target("The party's page, huge, against the same", 1 / ratio("export html"), 3, True)
    if "tenfold" in found:
        memory = ratio("export html", "tenfold", "megabytes")
        yield Target("That page's memory, tenfold, to the same", memory, 0.5)
    screens = [key for key in ITS_KEYS if key.startswith(("to ", "award"))]
    measured, key = worst(screens)
    yield Target(f"Worst tab or dialog ({key}), to the same", measured, 2)
    measured, key = worst(key for key in ITS_KEYS if key not in screens)
    yield Target(f"Worst move in a list ({key}), to the same", measured, 3)
