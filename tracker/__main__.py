"""`python -m tracker`, and the `tracker` command."""

import gc
import os
import sys


def main() -> None:
    # A command makes no garbage worth collecting, and looking would take a quarter of its time.
    # Whatever runs for long, as the terminal app does, turns the collector on again.
    gc.disable()
    # Pydantic would search every installed package for plug-ins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from tracker.cli.main import run

    status = run(sys.argv[1:])
    # Spares the collection that Python makes as it exits.
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
