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
from textual.binding import ActiveBinding, Binding
from textual.color import Color
from textual.filter import LineFilter, Monochrome, NoColor
from textual.timer import Timer
from textual.widgets import Input

from ono99_tui.text.ascii import to_ascii
from ono99_tui.text.keyboards import AZERTY_DIGITS
from ono99_tui.ui.keys import CARDS, QUIT, Keymap, bind
from ono99_tui.ui.look import Look, too_small
from ono99_tui.ui.repeat_guard import RepeatGuard, Verdict

_COMMITTING = {"confirm", "select", "back", "rematch", *CARDS, *(f"digit_{digit}" for digit in range(10))}
_EMERGENCY = [bind("interrupt", "quit"), bind("suspend", "suspend_process")]
"""These work whatever has the focus."""
_ALWAYS = {"quit", "interrupt", "suspend"}


class AsciiOnly(LineFilter):
    """One filter on all that the app draws, so that no widget can forget it."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class TerminalApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [QUIT]

    def __init__(self, *, ascii_only: bool) -> None:
        self.ascii_only = ascii_only
        self._extra_filters: list[LineFilter] = [AsciiOnly()] if ascii_only else []
        super().__init__()
        if self.no_color:
            self._extra_filters.append(NoColor())  # Textual's own choice would still send greys
        self._guard = RepeatGuard()
        self._unsure: tuple[str, float, Timer] | None = None

    @property
    def look(self) -> Look:
        return Look(self.theme, self.ascii_only)

    @property
    def keymap(self) -> Keymap:
        return self._keymap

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
        if isinstance(event, events.Key):
            await self._on_key_press(event)
        elif not isinstance(event, events.AppBlur | events.AppFocus):  # which would move the focus
            await super().on_event(event)

    async def _on_key_press(self, event: events.Key) -> None:
        """Keys act here, in the order that they came. Textual would pass each through several queues."""
        if isinstance(self.focused, Input) and event.is_printable and not too_small(self.size):
            self.focused.insert_text_at_cursor(event.character or "")
            return
        key = AZERTY_DIGITS.get(event.character or "", event.key)
        verdict = self._guard.judge(key, event.time)
        await self._settle(pressed=verdict is not Verdict.HELD)
        active = self._binding_for(key)
        if verdict is Verdict.PRESSED or (active and active.binding.id not in _COMMITTING):
            await self._act(key, event.time)
        elif verdict is Verdict.UNSURE:
            self._unsure = (key, event.time, self.set_timer(self._guard.REPEAT_GAP, self._settle))

    async def _settle(self, pressed: bool = True) -> None:
        """Act on, or drop, the key that was waiting for a verdict."""
        if self._unsure:
            (key, time, timer), self._unsure = self._unsure, None
            timer.stop()
            if pressed:
                await self._act(key, time)

    async def _act(self, key: str, time: float) -> None:
        active = self._binding_for(key)
        if active is None:
            return
        unseen = (
            not self.screen.is_mounted or too_small(self.size) or time < getattr(active.node, "ready_at", 0)
        )
        if active.binding.id in _ALWAYS or not unseen:
            await self.run_action(active.binding.action, active.node)

    def _binding_for(self, key: str) -> ActiveBinding | None:
        for binding in Binding.make_bindings(_EMERGENCY):
            if binding.key == key:
                return ActiveBinding(self, binding, True)
        return self.screen.active_bindings.get(key)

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
