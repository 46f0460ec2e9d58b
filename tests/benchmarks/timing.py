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


def run(command, folder=None):
    start = perf_counter()
    peak = _peak(subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, cwd=folder))
    return Cost(perf_counter() - start, peak)


class Slow(NamedTuple):
    """Keys whose work may fall silent before it ends. It is timed until `marker` shows."""

    keys: bytes
    marker: str


def drive(command, marker, keys=(), folder=None):
    """The time until `marker` shows, then for each (name, keys) until their last output."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    start = perf_counter()
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    env = os.environ | {"TERM": "xterm-256color"}
    app = subprocess.Popen(list(map(str, command)), env=env, cwd=folder, **ends)
    try:
        _wait_for(ours, marker)
        times = {"first screen": perf_counter() - start}
        _settle(ours)
        for name, key in keys:
            times[name] = _press(ours, name, key)
        os.write(ours, b"\x11")  # ctrl+q
        _settle(ours)
        peak = _peak(app)
    finally:
        app.kill()
        os.close(ours)
        os.close(theirs)
    return {name: Cost(seconds, peak) for name, seconds in times.items() if name}


def _press(terminal, name, key):
    start = perf_counter()
    if isinstance(key, Slow):
        os.write(terminal, key.keys)
        _wait_for(terminal, key.marker)
    else:
        os.write(terminal, key)
        assert select.select([terminal], [], [], 20)[0], f"{name} drew nothing"
    return _settle(terminal) - start


def _wait_for(terminal, marker):
    screen = b""
    while marker.encode() not in screen:
        assert select.select([terminal], [], [], 60)[0], (marker, screen[-2000:])
        screen += os.read(terminal, 1 << 16)


def _settle(terminal):
    last = perf_counter()
    while select.select([terminal], [], [], QUIET)[0]:
        os.read(terminal, 1 << 16)
        last = perf_counter()
    return last
