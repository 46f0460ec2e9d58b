"""Timing whole programs from outside: commands, and the terminal app in a pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from time import perf_counter
from typing import NamedTuple

QUIET = 0.12
"""Seconds without output after which a screen counts as drawn."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def _peak(process):
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, process.args
    return usage.ru_maxrss / 1024


def run(command):
    start = perf_counter()
    peak = _peak(subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL))
    return Cost(perf_counter() - start, peak)


def drive(command, marker, keys=()):
    """The time until `marker` shows, then for each (name, bytes) key until its last output."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    start = perf_counter()
    screen = b""
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    app = subprocess.Popen(
        list(map(str, command)), env=os.environ | {"TERM": "xterm-256color"}, **ends
    )
    while marker.encode() not in screen:
        assert select.select([ours], [], [], 60)[0], screen[-2000:]
        screen += os.read(ours, 1 << 16)
    times = {"first screen": perf_counter() - start}
    _settle(ours)
    for name, key in keys:
        start = perf_counter()
        os.write(ours, key)
        assert select.select([ours], [], [], 20)[0], f"{name} drew nothing"
        times[name] = _settle(ours) - start
    os.write(ours, b"\x11")  # ctrl+q
    _settle(ours)
    peak = _peak(app)
    os.close(ours)
    os.close(theirs)
    return {name: Cost(seconds, peak) for name, seconds in times.items() if name}


def _settle(terminal):
    last = perf_counter()
    while select.select([terminal], [], [], QUIET)[0]:
        os.read(terminal, 1 << 16)
        last = perf_counter()
    return last
