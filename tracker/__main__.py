"""`python -m tracker`, and the `tracker` command."""

import gc
import sys


def main() -> None:
    # A command makes no garbage worth collecting, and looking for it would take a quarter of its time.
    gc.disable()
    from tracker.cli.main import run

    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    main()
