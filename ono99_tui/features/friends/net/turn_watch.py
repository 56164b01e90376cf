"""Follows a hosted game for its room. It runs the turn clock, and notes what bots play for people."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from enum import IntEnum, auto

from ono99_tui.engine import events
from ono99_tui.engine.cards import NINETY_NINE
from ono99_tui.engine.events import Event
from ono99_tui.features.friends.lobby import Countdown, PlayedFor
from ono99_tui.host.game_loop import Host
from ono99_tui.host.link import Finished, Happened

COUNTDOWN = 10
"""Everyone sees a countdown during this many final seconds of a turn."""
SECOND = 1.0
"""This is the length of the clock's second. Tests change it."""
LONGEST_WAIT = 20
"""The clock waits at most this many seconds for a player's screen to show their turn.

A phone may first show a whole result.
"""
_TO_SEE_A_PLAY, _TO_SEE_A_DEAL = 1, 4
"""If the person is away, or a bot plays for them, the clock starts this long after a play or a deal."""


class _Screen(IntEnum):
    """Says how far a turn has got on its player's screen.

    Within a turn it only rises, so that reconnecting cannot stop the clock.
    """

    ABSENT = auto()
    CATCHING_UP = auto()
    SHOWN = auto()


class TurnWatch:
    """A `TurnWatch` times the turns of one game, and has a bot play for a person whose time is up."""

    def __init__(self, host: Host, changed: Callable[[], None], played: Callable[[int], None]) -> None:
        """Start following the game.

        `changed` is called when the lobby needs sending again. `played` is called with the seat of each
        person who plays a card themselves.
        """
        self.countdown: Countdown | None = None
        self.played_for: dict[int, PlayedFor] = {}
        self._host, self._changed, self._played = host, changed, played
        self._link = host.link(paces=False)  # This link also keeps the game open while nobody is connected.
        self._limits: Mapping[int, int] = {}
        self._connected: Collection[int] = ()
        self._timing: tuple[int, int | None, _Screen] = (-1, None, _Screen.ABSENT)
        """This holds the move, the limit and the screen's state that the timer was set for."""
        self._timer: asyncio.TimerHandle | None = None
        self._moves, self._new_round, self._caught_up = 0, True, False
        host.on_shown = self._time_the_turn
        self._following = asyncio.create_task(self._follow())

    def set_limits(self, limits: Mapping[int, int], connected: Collection[int]) -> None:
        """Set the seconds that each of these seats has for a play. With 0 there is no countdown either."""
        self._limits, self._connected = limits, connected
        self._time_the_turn()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._caught_up = False
        self._following.cancel()
        self._link.close()

    async def _follow(self) -> None:
        while not isinstance(update := await self._link.receive(), Finished):
            if isinstance(update, Happened):
                before = dict(self.played_for)
                for event in update.events:
                    self._note(event)
                self._caught_up = True
                self._time_the_turn()
                if before != self.played_for or any(
                    isinstance(each, events.WentOut) for each in update.events
                ):
                    self._changed()

    def _note(self, event: Event) -> None:
        """Count the moves, and keep `played_for` up to date with this event."""
        match event:
            case events.Played(seat) | events.Swapped(seat):
                earlier = self.played_for.pop(seat, PlayedFor(0, NINETY_NINE, 0))
                if self._host.stood_in(self._moves):
                    card = event.card if isinstance(event, events.Played) else NINETY_NINE
                    self.played_for[seat] = PlayedFor(earlier.cards + 1, card, earlier.rounds_lost)
                elif self._caught_up:
                    self._played(seat)
                self._moves, self._new_round = self._moves + 1, False
            case events.Busted(seat) if played := self.played_for.get(seat):
                self.played_for[seat] = played._replace(rounds_lost=played.rounds_lost + 1)
            case events.RoundStarted():
                self._new_round = True

    def _time_the_turn(self) -> None:
        """Restart the timer if the move, the seat's limit or the state of its screen has changed."""
        seat, move = self._host.turn
        if move != self._moves or not self._caught_up:
            return  # This method is called again once that play has been noted.
        seconds = None if self._host.over else self._limits.get(seat)
        screen = _Screen.CATCHING_UP if seat in self._connected else _Screen.ABSENT
        screen = _Screen.SHOWN if self._host.has_shown_turn() else screen
        if self._timing[0] == move:
            screen = max(screen, self._timing[2])
        if self._timing == (timing := (move, seconds, screen if seconds else _Screen.ABSENT)):
            return
        self._timing = timing
        if self._timer:
            self._timer.cancel()
        self._show(None)
        if seconds and screen is not _Screen.ABSENT:
            self._wait(0 if screen is _Screen.SHOWN else LONGEST_WAIT, seconds)
        elif seconds is not None:
            self._wait(_TO_SEE_A_DEAL if self._new_round else _TO_SEE_A_PLAY, seconds)

    def _wait(self, seconds: int, then_left: int) -> None:
        """Wait `seconds`, and then go on with `then_left` seconds on the clock."""
        self._timer = asyncio.get_running_loop().call_later(seconds * SECOND, self._tick, then_left)

    def _tick(self, left: int) -> None:
        """Advance the clock, which has `left` seconds to go. At 0, have a bot play one card."""
        seat, move = self._host.turn
        if move != self._moves:
            return
        if left > COUNTDOWN:
            self._wait(left - COUNTDOWN, COUNTDOWN)
        elif left:
            self._show(Countdown(seat, left))
            self._wait(1, left - 1)
        else:
            self._host.stand_in_once()

    def _show(self, countdown: Countdown | None) -> None:
        if countdown != self.countdown:
            self.countdown = countdown
            self._changed()
