"""Textual believes a stale COLUMNS over the terminal, and takes an empty NO_COLOR as set."""

import os


def tidy_environment() -> None:
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]
    try:
        knows_its_size = all(os.get_terminal_size(1))
    except OSError:
        knows_its_size = False
    if knows_its_size:
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)
