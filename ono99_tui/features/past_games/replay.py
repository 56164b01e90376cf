"""Cuts a record into the steps of a replay, and tells them in line mode."""

from collections.abc import Collection, Iterator

from ono99_tui.engine.events import Event, Played, RoundStarted, seen_by
from ono99_tui.engine.record import Record
from ono99_tui.features.coach.review import comparison, lesson_in, mistakes_by_move
from ono99_tui.host.scene import Scene
from ono99_tui.i18n import _
from ono99_tui.line_mode import reports
from ono99_tui.line_mode.app import LineMode
from ono99_tui.text.narrator import Narrator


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


async def replay(lines: LineMode, record: Record, step: int = 0) -> None:
    """Tell the game from this step on in line mode, and point out each mistake after its play."""
    console = lines.console
    narrator, scene = Narrator(record.seats, record.own_seats), Scene.empty(record.rules, len(record.seats))
    timeline, mistakes = Timeline(record), mistakes_by_move(record)
    scene = scene.after_all(timeline.events(0, step - 1, face_up=()))
    if step:
        console.say(_("Step {number} of {count}").format(number=step, count=timeline.last_step) + ".")
    for event in timeline.events(step, timeline.last_step, face_up=()):
        console.say(*reports.tell(narrator, event, scene))
        if isinstance(event, Played) and (mistake := mistakes.get(scene.move)):
            console.say(f"{_('A mistake.')} {comparison(mistake)} {lesson_in(mistake)}".rstrip())
        scene = scene.after(event)
