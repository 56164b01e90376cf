"""Starts the `ono99-tui` command."""

import gc
import sys


def run() -> int:
    """Run the command, and return its exit status.

    Ctrl+C ends it quietly, even while it is being imported.
    """
    # What the imports make is kept for good, so looking for garbage in it would only delay the launch.
    gc.disable()
    try:
        from ono99_tui.main import main
    except KeyboardInterrupt:
        return 130
    gc.freeze()
    gc.enable()
    return main()


if __name__ == "__main__":
    sys.exit(run())
