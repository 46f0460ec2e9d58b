"""Running the command line, in this process or in one of its own."""

import io
import json
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from tracker.cli.main import run

PROJECT = Path(__file__).parent.parent


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)


def _stream():
    return io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True)


def tracker(line, *more):
    """`line` is split as a shell would; `more` is passed as it is."""
    out = _stream()
    err = _stream()
    with redirect_stdout(out), redirect_stderr(err):
        status = run([*shlex.split(line), *map(str, more)])
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def ask(line, *more):
    """The JSON of a command that must succeed."""
    ran = tracker(line, *more, "--json")
    assert ran.status == 0, ran
    return ran.data


def start(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(
        command, cwd=PROJECT, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options
    )
