"""Follows a hosted game for its room. It runs the turn clock, and notes what bots play for people."""

import asyncio
from collections.abc import Callable, Mapping

from ono99_tui.engine import events
from ono99_tui.engine.cards import NINETY_NINE
from ono99_tui.engine.events import Event
from ono99_tui.features.friends.lobby import Countdown, PlayedFor
from ono99_tui.table.host import Host
from ono99_tui.table.link import Finished, Happened

COUNTDOWN = 10
"""How many of the last seconds everyone sees."""
SECOND = 1.0
_TO_SEE_A_PLAY, _TO_SEE_A_DEAL = 1, 4
"""Seconds before the clock starts, because the screens first have to show what went before."""


class TurnWatch:
    def __init__(self, host: Host, changed: Callable[[], None], played: Callable[[int], None]) -> None:
        """`played` gets the seat of each person who plays a card themselves."""
        self.countdown: Countdown | None = None
        self.played_for: dict[int, PlayedFor] = {}
        self._host, self._changed, self._played = host, changed, played
        self._link = host.link(paces=False)  # it also keeps the game open while nobody is connected
        self._limits: Mapping[int, int] = {}
        self._timing: tuple[int, int | None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._moves, self._new_round, self._caught_up = 0, True, False
        self._following = asyncio.create_task(self._follow())

    def set_limits(self, limits: Mapping[int, int]) -> None:
        """The seconds that each of these seats has for a play. With 0 there is no countdown either."""
        self._limits = limits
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
                if before != self.played_for:
                    self._changed()

    def _note(self, event: Event) -> None:
        match event:
            case events.Played(seat) | events.Swapped(seat):
                earlier = self.played_for.pop(seat, PlayedFor(0, NINETY_NINE, 0))
                if self._host.stood_in(self._moves):
                    card = event.card if isinstance(event, events.Played) else NINETY_NINE
                    self.played_for[seat] = PlayedFor(earlier.cards + 1, card, earlier.rounds_lost)
                elif self._caught_up:
                    self._played(seat)
                self._moves, self._new_round = self._moves + 1, False
            case events.Busted(seat) | events.Stuck(seat) if played := self.played_for.get(seat):
                self.played_for[seat] = played._replace(rounds_lost=played.rounds_lost + 1)
            case events.RoundStarted():
                self._new_round = True

    def _time_the_turn(self) -> None:
        seat, move = self._host.turn
        if move != self._moves or not self._caught_up:
            return  # it is called again once that play has been noted
        seconds = None if self._host.over else self._limits.get(seat)
        if self._timing != (move, seconds):
            self._timing = (move, seconds)
            if self._timer:
                self._timer.cancel()
            self._show(None)
            if seconds is not None:
                self._wait(_TO_SEE_A_DEAL if self._new_round else _TO_SEE_A_PLAY, seconds)

    def _wait(self, seconds: int, then_left: int) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds * SECOND, self._tick, then_left)

    def _tick(self, left: int) -> None:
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
