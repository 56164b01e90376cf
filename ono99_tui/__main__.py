"""Starts the `ono99-tui` command."""

import sys


def run() -> int:
    """Run the command, and return its exit status.

    Ctrl+C ends it quietly, even while it is being imported.
    """
    try:
        from ono99_tui.main import main
    except KeyboardInterrupt:
        return 130
    return main()


if __name__ == "__main__":
    sys.exit(run())
