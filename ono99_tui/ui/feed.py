"""The events of a table, at the pace of the eye, for the widgets that subscribe to them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Seat
from ono99_tui.table.scene import Scene
from ono99_tui.text.narrator import Narrator


class Beat(NamedTuple):
    event: Event | None
    """`None` when the whole scene has been replaced."""
    before: Scene
    tempo: float
    """What to multiply an animation's length by. At 0 there is none."""


class Feed:
    def __init__(self, rules: Rules, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self.narrator = Narrator(seats)
        self.scene = Scene.empty(rules, len(seats))
        self.story: list[tuple[Event, str]] = []
        """Each event so far that has a sentence."""
        self.home = next((number for number, seat in enumerate(seats) if seat.bot is None), 0)
        """The seat at the bottom of the screen."""
        self.holder = self.home
        """The seat whose cards are in the hand widget."""
        self._listeners: list[Callable[[Beat], None]] = []

    def subscribe(self, listener: Callable[[Beat], None]) -> None:
        self._listeners.append(listener)

    def publish(self, event: Event, tempo: float) -> None:
        before = self.scene
        self._take(event)
        self._announce(Beat(event, before, tempo))

    def jump(self, events: Iterable[Event]) -> None:
        """Go straight to the scene that these events make, from the start of the game."""
        before = self.scene
        self.scene, self.story = Scene.empty(before.rules, before.players), []
        for event in events:
            self._take(event)
        self._announce(Beat(None, before, 0))

    def _take(self, event: Event) -> None:
        if sentence := self.narrator.tell(event, self.scene):
            self.story.append((event, sentence))
        self.scene = self.scene.after(event)

    def _announce(self, beat: Beat) -> None:
        for listener in self._listeners:
            listener(beat)
