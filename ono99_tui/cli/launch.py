"""From the command line to a front end: the full screen where there is one, and lines elsewhere."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Coroutine
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ono99_tui.engine.record import Record
from ono99_tui.storage.settings import Settings
from ono99_tui.storage.settings_file import load_settings
from ono99_tui.table import bots
from ono99_tui.text.language import in_english, languages, use_language

if TYPE_CHECKING:
    from datetime import date

    from ono99_tui.front.club import Club
    from ono99_tui.front.gathering import Hosting
    from ono99_tui.front.notices import Notices
    from ono99_tui.plain.console import Console
    from ono99_tui.plain.game import LineMode
    from ono99_tui.table.lobby import ShutOut
    from ono99_tui.ui.app import Ono99App
    from ono99_tui.ui.requests import Place


class Launcher:
    def __init__(self, args: Namespace, trusted: Collection[str] = ()) -> None:
        from ono99_tui.local_club import LocalClub

        remembered, self._problems = load_settings(languages(), bots.find, in_english)
        self.settings = replace(
            remembered,
            speed=getattr(args, "speed", remembered.speed),
            language=getattr(args, "lang", remembered.language),
        )
        use_language(self.settings.language)
        self._club: Club = LocalClub(trusted)
        self._plain = getattr(args, "plain", False) or not _has_full_screen()
        self._ascii_only = getattr(args, "ascii", False) or not _can_draw_boxes()

    def play(self, table: Settings | None = None, deal: int | None = None) -> int:
        """A new game at that table, or else the menu."""
        first_game = partial(self._club.new_game, table, deal) if table else None
        if self._plain:
            return self._run_lines(lambda lines: lines.play(first_game))
        return self._run_app(lambda app: app.play(first_game()) if first_game else app.open_menu())

    def go_to(self, place: "Place", name: str | None, day: "date | None") -> int:
        """Straight to a place on the menu, perhaps as someone other than the settings name."""
        if name is not None:
            self.settings = replace(self.settings, names=self.settings.names_with(0, name))
        if self._plain:
            return self._run_lines(lambda lines: lines.go_to(place, day))
        return self._run_app(lambda app: app.start_at(place, day))

    def host(self, table: Settings, asked: "Hosting") -> int:
        if self._plain:
            return self._run_lines(lambda lines: lines.host(table, asked))
        return self._run_app(lambda app: app.together.host(table, asked))

    def join(self, link: str, name: str | None, *, watch: bool) -> int:
        name = self.settings.first_name if name is None else name
        if self._plain:
            return self._run_lines(lambda lines: lines.join(link, name, watch=watch))
        return self._run_app(lambda app: app.together.join(link, name, watch=watch))

    def replay(self, record: Record) -> int:
        if self._plain:
            from ono99_tui.plain.replay import replay

            replay(self._open_console()[0], record)
            return 0
        return self._run_app(lambda app: app.replay(record))

    def _open_console(self) -> "tuple[Console, Notices]":
        from ono99_tui.front.notices import Notices
        from ono99_tui.plain.console import Console
        from ono99_tui.text.keyboards import number_row

        console = Console(ascii_only=self._ascii_only, number_row=number_row(self.settings.number_row))
        notices = Notices(console.say)
        notices.report(*self._problems)
        return console, notices

    def _run_lines(self, start: "Callable[[LineMode], Coroutine[None, None, None]]") -> int:
        import asyncio

        from ono99_tui.plain.game import LineMode
        from ono99_tui.table.lobby import ShutOut

        try:
            asyncio.run(start(LineMode(*self._open_console(), self._club, self.settings)))
        except ShutOut as error:
            return _shut_out(error)
        except asyncio.CancelledError:  # by SIGTERM, at a table with friends
            return 143
        return 0

    def _run_app(self, start: "Callable[[Ono99App], object]") -> int:
        # Nearly all that start-up makes is kept for good, so looking for garbage in it is wasted time.
        gc.disable()
        from ono99_tui.ui.compat.no_palette import leave_out_the_palette

        leave_out_the_palette()
        from ono99_tui.ui.app import Ono99App

        app = Ono99App(self._club, self.settings, start, problems=self._problems, ascii_only=self._ascii_only)
        app.run(auto_pilot=_collect_garbage_again)
        return _shut_out(app.shut_out) if app.shut_out else app.return_code or 0


def _shut_out(error: "ShutOut") -> int:
    from ono99_tui.text.lobby import why_the_command_failed

    print(f"ono99-tui: {why_the_command_failed(error)}", file=sys.stderr)
    return 1


async def _collect_garbage_again(_pilot: object) -> None:
    """Textual calls this once the app is up."""
    gc.freeze()
    gc.enable()


def _has_full_screen() -> bool:
    served = "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
    return served or (all(each.isatty() for each in streams) and os.environ.get("TERM") != "dumb")


def _can_draw_boxes() -> bool:
    # Python switches to UTF-8 under LC_ALL=C, but the terminal has said that it is not.
    if os.environ.get("LC_ALL") in ("C", "POSIX"):
        return False
    try:
        "╭━█▀→●…".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
