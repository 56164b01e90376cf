"""From the command line to a front end: the full screen where there is one, and lines elsewhere."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from ono99_tui.engine.record import Record
from ono99_tui.plain.console import Console
from ono99_tui.storage.settings import load_settings
from ono99_tui.text.language import use_language

if TYPE_CHECKING:
    from ono99_tui.ui.app import Ono99App


class Launcher:
    def __init__(self, args: Namespace) -> None:
        remembered, complaints = load_settings()
        self.settings = replace(
            remembered,
            speed=getattr(args, "speed", remembered.speed),
            language=getattr(args, "lang", remembered.language),
        )
        use_language(self.settings.language)
        self._warnings = [complaint() for complaint in complaints]
        self._plain = getattr(args, "plain", False) or not _has_full_screen()
        self._ascii_only = getattr(args, "ascii", False) or not _can_draw_boxes()

    def play(self, record: Record | None = None, trusted: Collection[str] = ()) -> int:
        """A new game from its record, or else the menu."""
        if self._plain:
            from ono99_tui.plain.game import play

            play(self._console(), self.settings, record, trusted)
            return 0
        return self._run_app((lambda app: app.play(record)) if record else None, trusted)

    def replay(self, record: Record) -> int:
        if self._plain:
            from ono99_tui.plain.game import replay

            replay(self._console(), record)
            return 0
        from ono99_tui.ui.screens.replay import ReplayScreen

        return self._run_app(lambda app: app.show(ReplayScreen(record)))

    def _console(self) -> Console:
        console = Console(ascii_only=self._ascii_only)
        console.say(*self._warnings)
        return console

    def _run_app(self, start: "Callable[[Ono99App], object] | None", trusted: Collection[str] = ()) -> int:
        # Nearly all that start-up makes is kept for good, so looking for garbage in it is wasted time.
        gc.disable()
        from ono99_tui.ui.app import Ono99App

        app = Ono99App(
            self.settings, start, warnings=self._warnings, trusted=trusted, ascii_only=self._ascii_only
        )
        app.run(auto_pilot=_collect_garbage_again)
        return app.return_code or 0


async def _collect_garbage_again(_pilot: object) -> None:
    """Textual calls this once the app is up."""
    gc.freeze()
    gc.enable()


def _has_full_screen() -> bool:
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
    return served or (all(each and each.isatty() for each in streams) and os.environ.get("TERM") != "dumb")


def _can_draw_boxes() -> bool:
    # Python switches to UTF-8 under LC_ALL=C, but the terminal has said that it is not.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        "╭━█▀→●…".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
