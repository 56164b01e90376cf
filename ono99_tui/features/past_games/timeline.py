"""Cuts a record into the steps of a replay."""

from collections.abc import Collection, Iterator

from ono99_tui.engine.events import Event, RoundStarted, seen_by
from ono99_tui.engine.record import Record


class Timeline:
    """A `Timeline` cuts a record's events into steps. A step is a deal, or a play with all that it causes."""

    def __init__(self, record: Record) -> None:
        self._steps: list[list[Event]] = []
        self._deals: list[int] = []
        self.step_before: list[int] = []
        """This gives, for each move, the step at which it is about to be played."""
        for _game, happened in record.replay():
            for index, event in enumerate(happened):
                if isinstance(event, RoundStarted):
                    self._deals.append(len(self._steps))
                if index == 0 or isinstance(event, RoundStarted):
                    self._steps.append([])
                self._steps[-1].append(event)
            self.step_before.append(len(self._steps) - 1)
        self.last_step = len(self._steps) - 1

    def events(self, first: int, last: int, face_up: Collection[int]) -> Iterator[Event]:
        """Yield the events of steps `first` to `last` inclusive, with the `face_up` seats' cards showing."""
        for step in self._steps[first : last + 1]:
            for event in step:
                yield seen_by(event, face_up)

    def round_start(self, step: int, direction: int) -> int:
        """Return the step of the nearest deal before `step` if `direction` is negative, or else after it.

        If there is no such deal, return the step at that end of the game.
        """
        if direction < 0:
            return max((deal for deal in self._deals if deal < step), default=0)
        return min((deal for deal in self._deals if deal > step), default=self.last_step)
