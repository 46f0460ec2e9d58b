"""`python -m tracker`, and the `tracker` command."""

import gc
import os
import sys


def main() -> None:
    # A command makes no garbage worth collecting, and looking for it would take a quarter of its time.
    gc.disable()
    # Pydantic would search every installed package for plug-ins, and a campaign is no business of theirs.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from tracker.cli.main import run

    status = run(sys.argv[1:])
    # Everything is written and closed by now, and taking the libraries apart again is only a wait.
    for stream in (sys.stdout, sys.stderr):
        stream.flush()
    os._exit(status)


if __name__ == "__main__":
    main()
