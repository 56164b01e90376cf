"""The events of a table, at the pace of the eye, for the widgets that subscribe to them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.seats import Seat
from ono99_tui.table.scene import Scene
from ono99_tui.text.narrator import Narrator


class Beat(NamedTuple):
    event: Event | None
    """`None` when the whole scene has been replaced."""
    before: Scene
    tempo: float
    """What to multiply an animation's length by. At 0 there is none."""


class Feed:
    def __init__(self, rules: Rules, seats: Sequence[Seat], own_seats: Sequence[int]) -> None:
        self.seats = seats
        self.narrator = Narrator(seats, own_seats)
        self.scene = Scene.empty(rules, len(seats))
        self.story: list[tuple[Event, str]] = []
        """Each event so far that has a sentence."""
        self.bottom_seat = own_seats[0] if own_seats else 0
        self.holder = self.bottom_seat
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

    def hand_to(self, seat: int) -> None:
        self.holder = seat
        self._announce(Beat(None, self.scene, 0))

    def _take(self, event: Event) -> None:
        if sentence := self.narrator.tell(event, self.scene):
            self.story.append((event, sentence))
        self.scene = self.scene.after(event)

    def _announce(self, beat: Beat) -> None:
        for listener in self._listeners:
            listener(beat)
