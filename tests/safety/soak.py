"""Kills writers, then deletes the saves folder: `python -m tests.safety.soak [WRITERS] [SEED]`."""

import os
import random
import shutil
import signal
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from tests.table import Table
from tracker.campaign import restoring
from tracker.store import files, locations
from tracker.store.mirror import Mirror, mirrors_at

HEROES = [f"Hero {number}" for number in range(12)]


@dataclass
class Tally:
    reported: set[str] = field(default_factory=set)
    """The notes of the awards that their writers saw succeed."""
    in_mid_write: int = 0
    before_the_mirror: int = 0


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def write_until_killed(path, name, report, dies_before_mirror):
    table = Table(path)
    for count in range(10_000):
        note = f"{name}-{count}"
        table.award(1, note=note)
        os.write(report, f"{note}\n".encode())
        if dies_before_mirror:
            Mirror.catch_up = die


def kill_a_writer(path, name, delay):
    """Gives what it reported. With no delay, it dies between a commit and the mirror."""
    heard, report = os.pipe()
    # Forked, so that the kill lands among writes and not among imports.
    writer = os.fork()
    if not writer:
        try:
            write_until_killed(path, name, report, dies_before_mirror=delay is None)
        finally:
            os._exit(1)
    os.close(report)
    with os.fdopen(heard) as lines:
        reported = [lines.readline().strip()]
        if delay is not None:
            time.sleep(delay)
            os.kill(writer, signal.SIGKILL)
        assert os.waitpid(writer, 0)[1] == signal.SIGKILL, "a writer failed before it was killed"
        return reported + lines.read().split()


def check(path, reported):
    table = Table(path)
    awards = [line for line in table.log(limit=0) if line.kind == "award"]
    assert reported <= {line.note for line in awards}, "a reported award is missing"
    assert all(len(line.entries) == len(HEROES) for line in awards), "an award is partial"
    assert {table.balance(hero) for hero in HEROES} == {len(awards)}
    assert not table.problems()


def soak(writers, seed):
    chance = random.Random(seed)
    tally = Tally()
    path = locations.path_for("soak")
    Table.new(path, heroes=HEROES)
    (mirror,) = mirrors_at(path)
    for name in range(writers):
        delay = None if name % 5 == 4 else chance.uniform(0, 0.05)
        reported = kill_a_writer(path, name, delay)
        tally.reported.update(reported)
        # Looked at on copies, so that any rolling back is left to the next writer.
        tally.in_mid_write += files.journal_of(path).exists()
        saved = last_notes(path)
        mirrored = last_notes(mirror.path)
        assert reported[-1] in mirrored, "a reported award is not in the mirror"
        tally.before_the_mirror += saved != mirrored
    check(path, tally.reported)
    shutil.rmtree(locations.folder())
    restoring.restore_campaign(None, restoring.restore_target())
    check(path, tally.reported)
    return tally


def last_notes(path):
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{path.name}*"):
            shutil.copy(file, folder)
        ledger = Table(Path(folder) / path.name).snapshot().ledger
        return [entry.note for entry in ledger.entries(ledger.head.last - 2 * len(HEROES))]


def main(writers=500, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRACKER_SAVES"] = str(Path(folder) / "saves")
        os.environ["TRACKER_MIRRORS"] = str(Path(folder) / "mirrors")
        tally = soak(writers, seed)
    print(
        f"{writers} writers killed: {tally.in_mid_write} in mid-write,"
        f" and {tally.before_the_mirror} between the commit and the mirror."
    )
    print(
        f"All {len(tally.reported)} reported awards are present, none is partial, and verify"
        " passes. The same holds after the saves folder is deleted and the campaign restored."
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
