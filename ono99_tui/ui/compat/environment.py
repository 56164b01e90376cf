"""Removes two settings from the environment that Textual would misread.

It trusts a stale COLUMNS or LINES over the terminal, and so draws the game at the wrong size. It also turns
colour off for an empty NO_COLOR, which by convention means the same as none.
"""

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
