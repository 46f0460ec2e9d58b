"""Kills writers at random moments, then checks the save: `python -m tests.safety.soak [WRITERS] [SEED]`."""

import os
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.table import Table

HEROES = [f"Hero {number}" for number in range(12)]


def write_until_killed(path, name, acknowledge):
    table = Table(path)
    for count in range(10_000):
        table.award(1, note=f"{name}-{count}")
        os.write(acknowledge, f"{name}-{count}\n".encode())


def soak(path, writers, seed):
    """Gives how many awards were acknowledged, and how many kills left a journal to roll back."""
    chance, acknowledged, journals = random.Random(seed), set(), 0
    Table.new(path, heroes=HEROES)
    for name in range(writers):
        heard, acknowledge = os.pipe()
        # Forked, so that the kill lands among writes and not among imports.
        if not (writer := os.fork()):
            try:
                write_until_killed(path, name, acknowledge)
            finally:
                os._exit(1)
        os.close(acknowledge)
        with os.fdopen(heard) as lines:
            acknowledged.add(lines.readline().strip())
            time.sleep(chance.uniform(0, 0.03))
            os.kill(writer, signal.SIGKILL)
            assert os.waitpid(writer, 0)[1] == signal.SIGKILL, (
                "a writer failed before it was killed"
            )
            acknowledged.update(lines.read().split())
        journals += Path(f"{path}-journal").exists()
    table = Table(path)
    awards = [line for line in table.log() if line.action.kind == "award"]
    assert acknowledged <= {line.lead.note for line in awards}, "an acknowledged award is missing"
    assert all(len(line.entries) == len(HEROES) for line in awards), "an award is partial"
    assert {table.balance(hero) for hero in HEROES} == {len(awards)}
    assert not table.problems()
    return len(acknowledged), journals


if __name__ == "__main__":
    writers, seed = (*map(int, sys.argv[1:]), *(500, 1)[len(sys.argv) - 1 :])
    with tempfile.TemporaryDirectory() as folder:
        acknowledged, journals = soak(Path(folder) / "soak.campaign", writers, seed)
    print(f"{writers} writers killed, {journals} of them in mid-write.")
    print(
        f"All {acknowledged} acknowledged awards are present, none is partial, and verify passes."
    )
