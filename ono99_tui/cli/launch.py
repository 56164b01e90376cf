"""From the command line to a front end."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from ono99_tui.cli.options import UsageError
from ono99_tui.storage.settings import Settings, load_settings
from ono99_tui.text import _
from ono99_tui.text.language import use_language

if TYPE_CHECKING:
    from ono99_tui.ui.app import Ono99App


def settings_for(args: Namespace) -> tuple[Settings, list[str]]:
    """The remembered settings under this run's flags, and what is wrong in their file."""
    settings, complaints = load_settings()
    settings = replace(
        settings,
        speed=getattr(args, "speed", settings.speed),
        language=getattr(args, "lang", settings.language),
    )
    use_language(settings.language)
    return settings, [complaint() for complaint in complaints]


def has_full_screen() -> bool:
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
    return served or (all(each and each.isatty() for each in streams) and os.environ.get("TERM") != "dumb")


def run_app(
    args: Namespace,
    settings: Settings,
    warnings: list[str],
    start: Callable[["Ono99App"], object] | None = None,
    trusted: Collection[str] = (),
) -> int:
    if not has_full_screen():
        raise UsageError(_("this needs a terminal that can draw a full screen"))
    from ono99_tui.ui.app import Ono99App

    ascii_only = getattr(args, "ascii", False) or not _can_draw_boxes()
    app = Ono99App(settings, start, warnings=warnings, trusted=trusted, ascii_only=ascii_only)
    app.run()
    return app.return_code or 0


def _can_draw_boxes() -> bool:
    # Python switches to UTF-8 under LC_ALL=C, but the terminal has said that it is not.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        "╭━█▀→●…".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True
