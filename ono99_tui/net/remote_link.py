"""A guest's link to a game. It outlives any one connection, so a front end never notices a rejoin."""

import asyncio
from collections.abc import Callable

from ono99_tui.engine import events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.events import Event
from ono99_tui.engine.record import Kind
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.turn import Turn
from ono99_tui.net.codec import Garbled
from ono99_tui.net.messages import Command, Start
from ono99_tui.table import link
from ono99_tui.table.link import Finished, Happened, PlayCard, Update, Welcome
from ono99_tui.table.scene import Scene


class RemoteLink:
    def __init__(self, start: Start, post: Callable[[Command], None]) -> None:
        players = len(start.seats)
        fits = MIN_PLAYERS <= players <= start.rules.max_players and len(start.own_seats) < 2
        if not (fits and set(start.own_seats) <= set(range(players))):
            raise Garbled("not a table")
        self.game, self._post = start.game, post
        self.welcome = Welcome(start.rules, start.seats, start.own_seats, None, Kind.HOSTED, start.hints)
        self.finished = False
        self._scene, self._heard, self._rejoined = Scene.empty(start.rules, players), 0, False
        self._updates: asyncio.Queue[Update] = asyncio.Queue()
        self._latest: dict[type, link.Command] = {}
        """The last command of each kind, which may have been lost with a connection."""

    @property
    def latest_move(self) -> int:
        return self._scene.move

    async def receive(self) -> Update:
        return await self._updates.get()

    def send(self, command: link.Command) -> None:
        self._latest[type(command)] = command
        self._post(Command(self.game, command))

    def save(self) -> bool:
        """The host keeps the game."""
        return True

    def close(self) -> None:
        """The connection is the visit's."""

    def rejoin(self) -> None:
        self._rejoined = True

    def deliver(self, update: Update) -> None:
        if isinstance(update, Happened):
            self._take(update)
        elif getattr(update, "seat", 0) not in range(self._scene.players):
            raise Garbled("no such seat")
        elif not self.finished:
            self.finished = isinstance(update, Finished)
            self._updates.put_nowait(update)

    def _take(self, happened: Happened) -> None:
        """After a rejoin the whole game comes again. What is new goes on, and what was lost goes back."""
        rejoined, self._rejoined = self._rejoined, False
        news = happened.events[self._heard :] if rejoined else happened.events
        for event in news:
            if not _is_possible(event, self._scene, self.welcome.own_seats):
                raise Garbled("an impossible event")
            self._scene, self._heard = self._scene.after(event), self._heard + 1
        if news:
            self._updates.put_nowait(Happened(self._scene.move, news))
        for command in list(self._latest.values()) if rejoined else ():
            if not isinstance(command, PlayCard) or command.move == self._scene.move:
                self._post(Command(self.game, command))


def _is_possible(event: Event, scene: Scene, own_seats: tuple[int, ...]) -> bool:
    """The host is trusted to deal fairly, but whatever it sends must be safe to draw."""
    seats, seat = range(scene.players), getattr(event, "seat", 0)
    if seat not in seats or abs(getattr(event, "total", 0)) > 999:
        return False
    match event:
        case events.RoundStarted(_, dealer, draw_count):
            return (dealer or 0) in seats and draw_count >= 0
        case events.Dealt(_, hand):
            return len(hand) == HAND_SIZE and all(hand) == (seat in own_seats)
        case Turn(_, direction, owed, next_owes):
            hand = scene.hands[seat]
            ready = seat not in scene.out and len(hand) == HAND_SIZE and (seat not in own_seats or all(hand))
            return ready and direction in (1, -1) and {owed, next_owes} <= {1, 2}
        case events.Played(_, slot) | events.Drew(_, slot):
            return slot in range(len(scene.hands[seat]))
        case events.TokenLost(_, left):
            return left == scene.tokens[seat] - 1 >= 0
        case events.WentOut():
            return seat not in scene.out and len(scene.out) < scene.players - 1
        case events.RoundEnded(hands):
            fits = len(hands) == scene.players and max(map(len, hands)) <= HAND_SIZE
            return fits and scene.loser is not None and bool(scene.discards)
        case events.Won():
            return scene.standings[0] == seat and len(scene.out) == scene.players - 1
    return True
