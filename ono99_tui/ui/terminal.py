"""Good manners towards the terminal: held keys, signals, odd keyboards, and a terminal that closes."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.color import Color
from textual.filter import LineFilter, Monochrome, NoColor
from textual.geometry import Size
from textual.timer import Timer

from ono99_tui.text.ascii import to_ascii
from ono99_tui.text.keyboards import AZERTY_DIGITS
from ono99_tui.ui.keys import RepeatGuard, Verdict

MIN_SIZE = Size(80, 24)
_COMMITTING_KEYS = {"enter", "space", "escape", "r", *"0123456789"}
_QUITTING_KEYS = {"q", "ctrl+c", "ctrl+q", "ctrl+z"}


class AsciiOnly(LineFilter):
    """One filter on all that the app draws, so that no widget can forget it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class TerminalApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("q", "quit"),
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(self, *, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self._extra_filters: list[LineFilter] = [AsciiOnly()] if ascii_only else []
        super().__init__()
        if self.no_color:
            self._extra_filters.append(NoColor())  # Textual's own choice would still send greys
        self._guard = RepeatGuard()
        self._unsure: tuple[events.Key, Timer] | None = None

    @property
    def too_small(self) -> bool:
        return self.size.width < MIN_SIZE.width or self.size.height < MIN_SIZE.height

    def get_line_filters(self) -> Sequence[LineFilter]:
        usual = [each for each in super().get_line_filters() if not isinstance(each, Monochrome)]
        return usual + self._extra_filters

    def on_mount(self) -> None:
        if self.is_headless or self.is_web or sys.platform == "win32":
            return
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, self._leave)
        self.set_interval(0.5, self._check_terminal)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        if self.too_small and event.key not in _QUITTING_KEYS:
            return
        typing = bool(self.focused and self.focused.check_consume_key(event.key, event.character))
        if not typing and (digit := AZERTY_DIGITS.get(event.character or "")):
            event.key = event.character = digit
        verdict = self._guard.judge(event.key, event.time)
        await self._settle(pressed=verdict is not Verdict.HELD)
        if typing or event.key not in _COMMITTING_KEYS or verdict is Verdict.PRESSED:
            await super().on_event(event)
        elif verdict is Verdict.UNSURE:
            self._unsure = (event, self.set_timer(self._guard.REPEAT_GAP, self._settle))

    async def _settle(self, pressed: bool = True) -> None:
        """Pass on, or drop, the key that was waiting for a verdict."""
        if self._unsure:
            (event, timer), self._unsure = self._unsure, None
            timer.stop()
            if pressed:
                await super().on_event(event)

    def _check_terminal(self) -> None:
        # Textual would spin for ever on a terminal that closed without a SIGHUP.
        if not os.isatty(0):
            self._leave()

    def _leave(self) -> None:
        # Restoring a terminal that has gone can block. The game is already on disk.
        last_resort = threading.Timer(1.5, os._exit, [1])
        last_resort.daemon = True
        last_resort.start()
        self.exit()
