"""Adapts the app to the terminal: its colours, its size, and the order and repeats of keys."""

import asyncio
import os
import re
import sys
from collections.abc import Sequence
from functools import lru_cache

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import constants, events
from textual.binding import ActiveBinding
from textual.color import Color
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter, Monochrome, NoColor
from textual.screen import Screen
from textual.timer import Timer

from ono99_tui.i18n.keyboards import number_row
from ono99_tui.settings.declarations import Settings
from ono99_tui.tui.compat.before_import import tidy_environment
from ono99_tui.tui.compat.mirror import MirroredApp
from ono99_tui.tui.compat.rendering import (
    ThriftyScreen,
    cancel_click,
    paint_now,
    release_dead_widgets,
    render_only_what_shows,
    suspend_job,
)
from ono99_tui.tui.context import too_small
from ono99_tui.tui.keys import (
    ANY_KEY,
    CARDS,
    QUIT,
    Keymap,
    RepeatGuard,
    Verdict,
    bind,
    plain_key,
    rebind,
)
from ono99_tui.tui.palette import Glyphs, Look, StandIns, depth_of


class NoBoldBlack(LineFilter):
    """Takes bold off black text, which a 16-colour terminal may otherwise show as grey."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text, style and _unbolded(style), control) for text, style, control in segments]


@lru_cache(maxsize=256)
def _unbolded(style: Style) -> Style:
    is_black = style.color and style.color.triplet == (0, 0, 0)
    return style + Style(bold=False) if is_black else style


_COMMITTING = {"confirm", "select", "hold", "back", "rematch", *CARDS, *(f"digit_{n}" for n in range(10))}
"""The keys with these ids must not act again by being held down."""
_EMERGENCY = [bind("interrupt", "quit"), bind("suspend", "suspend"), bind("redraw", "redraw")]
"""These bindings work whatever has the focus."""
_ALWAYS = {"quit", "interrupt", "suspend", "redraw"}
"""The keys with these ids act even while the screen is not ready or the window is too small."""
_RAISING_SECONDS = 0.25
"""A click this soon after the window got the focus is the one that gave it the focus."""
_FULL_COLOUR_XTERM = 331


def _recognise_xterm() -> None:
    """Turn on full colour in a recent xterm, whose TERM promises few colours but whose version tells more.

    A query would be answered only after the first frame, and every colour would then visibly change.
    """
    version = re.fullmatch(r"XTerm\((\d{1,6})\)", os.environ.get("XTERM_VERSION", ""))
    if os.environ.get("TERM") == "xterm" and version and int(version[1]) >= _FULL_COLOUR_XTERM:
        os.environ.setdefault("COLORTERM", "truecolor")


class TerminalApp(MirroredApp, inherit_bindings=False):
    """`TerminalApp` is the app's base class. It adapts the output to the terminal, and filters input."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [QUIT]

    def __init__(self, settings: Settings, keymap: Keymap, *, ascii_only: bool) -> None:
        tidy_environment()
        _recognise_xterm()
        self._glyphs = glyphs = Glyphs.here(ascii_only=ascii_only)
        self._extra_filters: list[LineFilter] = [] if glyphs is Glyphs.ALL else [StandIns(glyphs)]
        super().__init__()
        self.colour_depth = depth_of(self.console.color_system)
        if self.colour_depth == "16":
            self._extra_filters.append(NoBoldBlack())
        if self.no_color:
            self._extra_filters.append(NoColor())  # Textual's own choice would still send greys.
        keymap.number_row = number_row(settings.number_row)
        self.keymap, self.keymap_complaints = keymap, rebind(keymap, settings.keys)
        self._guard = RepeatGuard()
        self._unsure: tuple[str, float, Timer] | None = None
        self._clicks_count_from = 0.0

    @property
    def look(self) -> Look:
        return Look(self.theme, self.colour_depth, self._glyphs, not self.no_color)

    def get_default_screen(self) -> Screen[None]:
        return ThriftyScreen(id="_default")

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or constants.DRIVER:
            return super().get_driver_class()
        from ono99_tui.tui.compat.posix_driver import PosixDriver

        return PosixDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The palettes give every colour in RGB, so converting each line to it would only take time.
        usual = [
            each for each in super().get_line_filters() if not isinstance(each, Monochrome | ANSIToTruecolor)
        ]
        return usual + self._extra_filters

    def panic(self, *renderables: RenderableType) -> None:
        self.exit(return_code=1)  # Textual would end this kind of crash with status 0.
        super().panic(*renderables)

    def on_load(self) -> None:
        """Make new tasks start at the event loop's next pass, on every version of Python.

        From 3.12 Textual starts a task at once, so a screen would mount before its style sheet has been read.
        """
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        self.set_keymap(self.keymap.chosen)
        self.app_resume_signal.subscribe(self, lambda _app: self.action_redraw())
        self.screen_change_signal.subscribe(self, lambda _screen: self._screen_changed())
        self._screen_changed()

    def _screen_changed(self) -> None:
        release_dead_widgets()
        for screen in self.screen_stack:
            render_only_what_shows(screen)

    def action_suspend(self) -> None:
        suspend_job(self)

    async def on_event(self, event: events.Event) -> None:
        # Keep window focus events and mouse events outside the screen from Textual, which would unfocus the
        # focused widget.
        match event:
            case events.Key():
                await self._on_key_press(event)
            case events.AppBlur():
                self._clicks_count_from = float("inf")
            case events.AppFocus():
                self._clicks_count_from = min(self._clicks_count_from, event.time + _RAISING_SECONDS)
            case events.MouseDown() if not event.is_forwarded and event.time < self._clicks_count_from:
                self._clicks_count_from = 0
                cancel_click(self)
            case events.MouseEvent() if not event.is_forwarded and not self._can_take(event):
                pass
            case _:
                await super().on_event(event)

    def _can_take(self, event: events.MouseEvent) -> bool:
        """Return whether the screen is mounted, and the mouse event lies inside it."""
        return self.screen.is_mounted and self.screen.size.contains_point(event.screen_offset)

    async def _on_key_press(self, event: events.Key) -> None:
        """Type a key into the focused input or run its binding. A held key in `_COMMITTING` acts once.

        Keys act here, in the order in which they came. Textual would pass each through several queues.
        """
        # This avoids `isinstance`, because importing `Input` would delay the first frame.
        type_in = getattr(self.focused, "insert_text_at_cursor", None)
        is_text = self.focused and self.focused.check_consume_key(event.key, event.character)
        if type_in and is_text and not too_small(self.size):
            type_in(event.character or "")
            return
        key = plain_key(event.key, event.character, self.keymap.number_row)
        verdict = self._guard.judge(key, event.time)
        await self._settle(pressed=verdict is not Verdict.HELD)
        active = self._binding_for(key)
        if active and (verdict is Verdict.PRESSED or active.binding.id not in _COMMITTING):
            await self._act(active, event.time)
        elif verdict is Verdict.UNSURE:
            self._unsure = (key, event.time, self.set_timer(self._guard.REPEAT_GAP, self._settle))

    async def _settle(self, pressed: bool = True) -> None:
        """Run the key that was waiting for a verdict if it was `pressed`, or else drop it."""
        if self._unsure:
            (key, time, timer), self._unsure = self._unsure, None
            timer.stop()
            if pressed and (active := self._binding_for(key)):
                await self._act(active, time)

    async def _act(self, active: ActiveBinding, time: float) -> None:
        """Run a binding, unless the key was pressed before the widget's `ready_at` time."""
        early = time < getattr(active.node, "ready_at", 0)
        if active.binding.id in _ALWAYS or (
            self.screen.is_mounted and not too_small(self.size) and not early
        ):
            screen = self.screen
            await self.run_action(active.binding.action, active.node)
            paint_now(screen)

    def _binding_for(self, key: str) -> ActiveBinding | None:
        for binding in _EMERGENCY:
            if key in self.keymap.keys_of(str(binding.id)):
                return ActiveBinding(self, binding, True)
        bindings = self.screen.active_bindings
        return bindings.get(key) or bindings.get(ANY_KEY)
