"""Defines a guest's link to one game, which checks everything that the host sends."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from ono99_tui.engine import events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.events import Event, Won, seen_by
from ono99_tui.engine.record import Record, Seat
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends.net.protocol import Command, ProtocolError, Start
from ono99_tui.host import link
from ono99_tui.host.bots import tidy_introduction
from ono99_tui.host.games import Games
from ono99_tui.host.link import Finished, Happened, Introduced, PlayCard, StoodIn, Update, Welcome
from ono99_tui.host.local_games import utc_offset_here
from ono99_tui.host.scene import Scene
from ono99_tui.storage.summary import HOSTED


def is_possible(event: Event, scene: Scene, own_seats: tuple[int, ...]) -> bool:
    """Return whether an event from the host could come next in this scene."""
    left = [seat for seat in range(scene.players) if seat not in scene.out]
    between_rounds = scene.showdown or not scene.round
    match event:
        case events.RoundStarted(number, dealer, draw_count):
            fits = (dealer is None or dealer in left) and 0 <= draw_count <= len(scene.rules.deck)
            return fits and between_rounds and number == scene.round + 1 and len(left) > 1
        case events.Won(seat):
            return scene.showdown and scene.winner is None and left == [seat]
    return not between_rounds and getattr(event, "seat", left[0]) in left and _fits(event, scene, own_seats)


def _fits(event: Event, scene: Scene, own_seats: tuple[int, ...]) -> bool:
    """Return whether an event is possible, given that a round is under way and its seat is still in."""
    rules, actor = scene.rules, getattr(event, "seat", None)
    on_turn = scene.in_play and actor == scene.turn.seat
    match event:
        case events.Dealt(seat, hand):
            seen = sum(card is not None for card in hand)
            return (
                not scene.hands[seat] and len(hand) == HAND_SIZE and seen == HAND_SIZE * (seat in own_seats)
            )
        case Turn(seat, direction, owed, next_owes):
            dealt = all(hand or each in scene.out for each, hand in enumerate(scene.hands))
            ready = dealt and not scene.gap and len(scene.out) < scene.players - 1
            if seat in own_seats:
                hand = scene.view(seat).hand
                ready = ready and len(hand) == HAND_SIZE and bool(rules.legal(hand, scene.total))
            return ready and direction in (1, -1) and {owed, next_owes} <= {1, 2}
        case events.Played(seat, slot, card, total):
            held = slot in range(HAND_SIZE) and on_turn and scene.hands[seat][slot] in (card, None)
            return (
                held
                and card in rules.deck
                and not scene.gap
                and total == rules.total_after(scene.total, card)
            )
        case events.Swapped():
            return on_turn and not scene.gap
        case events.Reshuffled(draw_count):
            return scene.in_play and 0 <= draw_count <= len(rules.deck)
        case events.Drew(seat, slot, drawn):
            seen_right = (drawn is not None) == (seat in own_seats)
            return on_turn and slot in range(HAND_SIZE) and seen_right and not rules.busts(scene.total)
        case events.Busted(_, card, total):
            return on_turn and (card, total) == (scene.top_card, scene.total) and rules.busts(total)
        case events.Stuck(seat):
            return not rules.can_bust and bool(scene.hands[seat])
        case events.TokenLost(seat, left):
            return seat == scene.loser and left == scene.tokens[seat] - 1 >= 0
        case events.WentOut(seat):
            return seat == scene.loser and len(scene.out) < scene.players - 1
        case events.RoundEnded(hands):
            sizes = [len(hand) for hand in scene.hands]
            if scene.gap:
                sizes[scene.gap[0]] -= 1
            return list(map(len, hands)) == sizes and scene.loser is not None and bool(scene.discards)
    return False


class RemoteLink:
    """A `RemoteLink` is a guest's link to one game. It checks each event before passing it on."""

    def __init__(self, start: Start, person: int, games: Games, post: Callable[[Command], None]) -> None:
        players = len(start.seats)
        fits = MIN_PLAYERS <= players <= start.rules.max_players and len(start.own_seats) < 2
        people = {number for number, seat in enumerate(start.seats) if seat.bot is None}
        if not (fits and people.issuperset(start.own_seats)):
            raise ProtocolError("not a table")
        self.start, self.game, self._post = start, start.game, post
        self._games = games
        seats = tuple(
            Seat(*seat, person=person if number in start.own_seats else None)
            for number, seat in enumerate(start.seats)
        )
        self.welcome = Welcome(start.rules, seats, start.own_seats, None, HOSTED, start.hints)
        self.finished = False
        self._scene, self._rejoined = Scene.empty(start.rules, players), False
        self._heard: list[Event] = []
        self._notes: set[tuple[type, int]] = set()
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._latest: dict[type, link.Command] = {}
        """This holds the last command of each kind, to send again in case a dropped connection lost it."""

    @property
    def latest_move(self) -> int:
        return self._scene.move

    async def receive(self) -> Update:
        if isinstance(update := await self._updates.get(), Exception):
            raise update
        return update

    def send(self, command: link.Command) -> None:
        self._latest[type(command)] = command
        self._post(Command(self.game, command))

    def save(self) -> bool:
        """Return `True` without saving anything, because the host saves the game."""
        return True

    def close(self) -> None:
        """Do nothing, because the connection stays open for the next game."""

    def rejoin(self) -> None:
        """Note that the guest has reconnected, so the next events will repeat the game from its start."""
        self._rejoined = True

    def stop(self, error: Exception) -> None:
        """Make `receive` raise this error after the updates so far, unless the game has finished."""
        if not self.finished:
            self.finished = True
            self._updates.put_nowait(error)

    def was_rewound(self, update: Happened) -> bool:
        """Return whether the game, as it is sent again after a rejoin, lacks events that came before."""
        return self._rejoined and list(update.events[: len(self._heard)]) != self._heard

    def deliver(self, update: Happened | StoodIn | Introduced) -> None:
        """Check an update from the host, and queue what is new in it for `receive`."""
        if self.finished:
            return
        if isinstance(update, Happened):
            self._take(update.events)
        elif update.seat not in range(self._scene.players):
            raise ProtocolError("no such seat")
        # The host repeats these updates after a rejoin.
        elif (note := (type(update), update.seat)) not in self._notes:
            self._notes.add(note)
            if isinstance(update, Introduced):
                update = update._replace(face=tidy_introduction(update.face, "").face)
            self._updates.put_nowait(update)

    def finish(self, record: Record) -> None:
        """Check the finished game's record, pass on any missed events, and end the link.

        If the guest had a seat, a copy in which every other person is remote goes into their history.
        """
        welcome, own = self.welcome, self.welcome.own_seats
        same_table = (record.rules, record.seats, record.kind) == (
            welcome.rules,
            tuple(Seat(*each) for each in self.start.seats),
            HOSTED,
        )
        if not (same_table and record.ended and record.progress.winner is not None):
            raise ProtocolError("another game's record")
        self._catch_up(tuple(seen_by(event, own) for _game, events in record.replay() for event in events))
        remote = frozenset(record.people) - set(own)
        record = replace(record, seats=welcome.seats, remote=remote, utc_offset=utc_offset_here())
        if own and (problem := self._games.keep(record)):
            self._updates.put_nowait(problem)
        self.finished = True
        self._updates.put_nowait(Finished(record))

    def _take(self, events: tuple[Event, ...]) -> None:
        """Pass on the events that are new.

        After a rejoin the whole game comes again, and commands that may have been lost are repeated.
        """
        if not self._rejoined:
            self._pass_on(events)
            return
        self._rejoined = False
        self._catch_up(events)
        for command in self._latest.values():
            if not isinstance(command, PlayCard) or command.move == self._scene.move:
                self._post(Command(self.game, command))

    def _catch_up(self, whole_game: tuple[Event, ...]) -> None:
        """Check that the whole game starts with the events received so far, and pass on the rest."""
        if list(whole_game[: len(self._heard)]) != self._heard:
            raise ProtocolError("another game's events")
        if news := whole_game[len(self._heard) :]:
            self._pass_on(news)

    def _pass_on(self, events: tuple[Event, ...]) -> None:
        """Apply events to the scene and queue them. Raise `ProtocolError` if they are not possible."""
        for event in events:
            if not is_possible(event, self._scene, self.welcome.own_seats):
                raise ProtocolError("an impossible event")
            self._scene = self._scene.after(event)
        if not (events and isinstance(events[-1], Turn | Won)):
            raise ProtocolError("half a play")
        self._heard += events
        self._updates.put_nowait(Happened(self._scene.move, events))
