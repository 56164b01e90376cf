"""Passes a game's events to the table's widgets, no faster than the eye can follow."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from time import monotonic
from typing import NamedTuple

from ono99_tui.app.moments import SUSPENSE, Moment, moments
from ono99_tui.app.remarks import Banter, Said
from ono99_tui.app.scores import STRANGER
from ono99_tui.characters.portraits import FACES, USUAL_FACE
from ono99_tui.engine import Rules
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Seat
from ono99_tui.host.scene import Scene
from ono99_tui.settings.declarations import TEMPO, Settings
from ono99_tui.text.narrator import Narrator


class Beat(NamedTuple):
    """A `Beat` names the event being shown, the scene before it, and the moment that its animation is in."""

    event: Event | None
    """This is the event that is being shown, or `None` when the whole scene has been replaced."""
    before: Scene
    moment: Moment | None = None
    """This is the step of the event's animation that is showing, or `None` once it has finished."""


class Feed:
    """A `Feed` holds the animation state of the whole table, and tells its listeners of each change.

    The table's widgets have no timers, and draw what they find here.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        own_seats: Sequence[int],
        *,
        remarks: bool = True,
        face_at: Callable[[Seat], str] = lambda _seat: USUAL_FACE,
    ) -> None:
        self.seats, self.own_seats = seats, own_seats
        self.faces: dict[int, str] = {seat: face_at(seats[seat]) for seat in own_seats}
        """This maps each person's seat to the id of the face that they have chosen."""
        self.supplied_faces: dict[int, str] = {}
        """This maps an outside bot's seat to the characters that the bot supplied as its face."""
        self.narrator = Narrator(seats, own_seats)
        self.scene = Scene.empty(rules, len(seats))
        self.beat = Beat(None, self.scene)
        self.progress = 1.0
        """This says how far the beat's moment has come, from 0 to 1."""
        self.story: list[tuple[Event | Said, str]] = []
        """This is the log: each event so far that has a sentence, and each remark, with its text."""
        self.caption = ""
        self.nearest = own_seats[0] if own_seats else 0
        """This is the seat beside the hand widget.

        It never changes, so that nobody has to find their seat again.
        """
        self.holder = self.nearest
        """This is the seat whose cards are in the hand widget."""
        self.rivalry = STRANGER
        self._remarks = remarks
        self._banter = self._banter_before = Banter()
        self._untold = False
        self._listeners: list[Callable[[Beat], None]] = []

    def subscribe(self, listener: Callable[[Beat], None]) -> None:
        """Have the listener called for each new beat, and again for each frame of its moment."""
        self._listeners.append(listener)

    def unsubscribe(self, listener: Callable[[Beat], None]) -> None:
        self._listeners.remove(listener)

    def publish(self, event: Event, moment: Moment | None = None) -> None:
        """Apply an event to the scene, and show the start of `moment`, or the result if it is `None`."""
        self._take(event)
        self.advance(moment, 0)

    def advance(self, moment: Moment | None, progress: float = 1) -> None:
        """Show the current event at this moment and progress. A moment of `None` ends its animation."""
        if moment is not self.beat.moment:
            self.beat = self.beat._replace(moment=moment)
        self.progress = progress if moment else 1
        if moment not in SUSPENSE:
            self._tell()
        for listener in self._listeners:
            listener(self.beat)

    def jump(self, events: Iterable[Event]) -> None:
        """Go straight to the scene that these events lead to, from the start of the game."""
        self.scene, self.story, self._untold = Scene.empty(self.scene.rules, self.scene.players), [], False
        self._banter = Banter()
        for event in events:
            self._take(event)
        self.hand_to(self.holder)

    def hand_to(self, seat: int) -> None:
        """Make the hand widget show this seat's cards, and have every widget drawn afresh."""
        self._tell()
        self.holder, self.beat = seat, Beat(None, self.scene)
        self.advance(None)

    def set_faces(self, faces: Mapping[int, str]) -> None:
        """Change the faces of these seats. An id that this version does not know gives the usual face."""
        merged = self.faces | {seat: face if face in FACES else USUAL_FACE for seat, face in faces.items()}
        if merged != self.faces:
            self.faces, self.beat = merged, self.beat._replace()  # Widgets redraw only for a new beat.
            self.advance(self.beat.moment, self.progress)

    def place_of(self, seat: int) -> int:
        """Return the seat's index in `FloorPlan.seats`."""
        return (seat - self.nearest) % len(self.seats)

    @property
    def hand_needs_a_name(self) -> bool:
        """Return whether the cards in the hand widget could be mistaken for someone else's."""
        return list(self.own_seats) != [self.holder]

    def during(self, moment: Moment) -> float | None:
        """Return the progress of that moment if it is the one being shown, or else `None`."""
        return self.progress if self.beat.moment is moment else None

    @property
    def settled_scene(self) -> Scene:
        """Return the scene that text and seats should show.

        It leaves out the current event while a card is still moving or the total is still being counted.
        """
        return self.beat.before if self._result_is_pending else self.scene

    @property
    def remark(self) -> Said | None:
        """Return the remark to show, if any. Like `settled_scene`, it waits for the current animation."""
        return (self._banter_before if self._result_is_pending else self._banter).showing

    @property
    def hands_scene(self) -> Scene:
        """Return the scene that the hands should show.

        A played card leaves its hand at once, but a drawn card appears only when it lands.
        """
        return self.beat.before if self.beat.moment is Moment.DRAW else self.scene

    @property
    def counted(self) -> int:
        """Return the total to show, which moves from the old total to the new one during the count."""
        start = self.settled_scene.total
        return start + int((self.scene.total - start) * (self.during(Moment.COUNT) or 0))

    @property
    def _result_is_pending(self) -> bool:
        """Return whether a card is still moving or the total is still being counted."""
        return self.beat.moment in (*SUSPENSE, Moment.DRAW, Moment.DOUBLING)

    def _take(self, event: Event) -> None:
        """Make this the current event, and update the scene and the remarks. The listeners are not called."""
        self._tell()
        if self._remarks:
            self._banter_before, self._banter = (
                self._banter,
                self._banter.after(event, self.scene, self.seats, self.rivalry),
            )
        self.beat, self.scene, self._untold = Beat(event, self.scene), self.scene.after(event), True

    def _tell(self) -> None:
        """Add the current event and its remark to the story, and set the caption, unless that is done."""
        event, before, _moment = self.beat
        if self._untold and event is not None:
            if sentence := self.narrator.tell(event, before):
                self.story.append((event, sentence))
            if said := self._banter.fresh:
                self.story.append((said, said.line(self.narrator.names)))
            self.caption = self.narrator.caption(event, before) or self.caption
        self._untold = False


_FRAME_SECONDS = 1 / 30


class Pacer:
    """A `Pacer` publishes events on a `Feed` one frame at a time, at the speed in the settings."""

    def __init__(
        self,
        feed: Feed,
        settings: Callable[[], Settings],
        watched: Callable[[], bool] = lambda: True,
        behind: Callable[[], bool] | None = None,
    ) -> None:
        """Make a pacer that waits between events for as long as `watched` says the table is out of view.

        Pass `behind` for a hosted game. The pacer then skips animations while `behind` returns true, and
        dialogs do not pause it.
        """
        self._behind = behind
        self.skipping = False
        self._feed, self._settings, self._watched = feed, settings, watched
        self._changed = asyncio.Event()
        self._overrun = 0.0

    @property
    def tempo(self) -> float:
        """Return the factor by which to multiply a duration. It is 0 while skipping or catching up."""
        return 0 if self.skipping or (self._behind and self._behind()) else TEMPO[self._settings().speed]

    def look_again(self) -> None:
        """Make `until_watched` check again. Call this when the table may have come back into view."""
        self._changed.set()

    async def show(self, event: Event) -> None:
        """Animate an event, and return when it has been shown.

        With reduced motion the result shows at once, and stays for as long as the event's moments would take.
        """
        script = moments(event, self._feed.scene) if self.tempo else []
        if not script or self._settings().reduced_motion:
            self._feed.publish(event)
            await self.pause(sum(seconds for _moment, seconds in script))
            return
        self._feed.publish(event, script[0][0])
        for moment, seconds in script:
            async for progress in self._frames(seconds):
                self._feed.advance(moment, progress)
        self._feed.advance(None)
        await self.pause(0)

    async def pause(self, seconds: float) -> None:
        """Wait that long at the current speed.

        Unless the game is hosted, then also wait for as long as the table is out of view.
        """
        async for _progress in self._frames(seconds):
            pass
        if not self._behind:
            await self.until_watched()

    async def until_watched(self) -> None:
        """Wait until the table is in view."""
        while not self._watched():
            self._changed.clear()
            await self._changed.wait()

    async def _frames(self, seconds: float) -> AsyncIterator[float]:
        """Yield each frame's progress by the clock, so that a slow machine drops frames and keeps pace."""
        start = monotonic() - self._overrun
        while (length := seconds * self.tempo) and (passed := monotonic() - start) < length:
            yield passed / length
            await asyncio.sleep(min(_FRAME_SECONDS, length - passed))
        if length:
            self._overrun = min(monotonic() - start - length, _FRAME_SECONDS)
