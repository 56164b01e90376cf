"""Runs a guest's side of a table. It checks what the host sends, and reconnects by itself."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Self

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ono99_tui.characters.portraits import face_of
from ono99_tui.engine import events
from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.events import Event, Won, seen_by
from ono99_tui.engine.record import Record, Seat
from ono99_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from ono99_tui.engine.turn import Turn
from ono99_tui.features.friends.lobby import (
    GuestAction,
    Interrupted,
    Lobby,
    Reason,
    Rename,
    Sit,
    TableError,
    TableLink,
    read_link,
)
from ono99_tui.features.friends.net.encryption import SUBPROTOCOL, EncryptedSocket, Socket, guest_context
from ono99_tui.features.friends.net.guests import MOST_ATTENDEES, table_name
from ono99_tui.features.friends.net.protocol import (
    VERSION,
    Admitted,
    Command,
    End,
    Farewell,
    FromHost,
    Hello,
    Leave,
    ProtocolError,
    Start,
    Waiting,
    decode_if_known,
    encode,
)
from ono99_tui.features.friends.net.server import CONNECTION
from ono99_tui.features.friends.net.table_files import load_secret, save_secret
from ono99_tui.host import link
from ono99_tui.host.bots import tidy_introduction
from ono99_tui.host.games import Games
from ono99_tui.host.link import Finished, Happened, Introduced, Link, PlayCard, StoodIn, Update, Welcome
from ono99_tui.host.local_games import utc_offset_here
from ono99_tui.host.scene import Scene
from ono99_tui.host.waiting import ChangeSignal, first_of
from ono99_tui.i18n.typed import LONGEST_NAME
from ono99_tui.storage.people import Person
from ono99_tui.storage.problems import Unreadable
from ono99_tui.storage.record_file import from_json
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


_PAUSES = (0.1, 0.3, 1, *[2] * 1800)
"""These are the seconds to wait before each try to reconnect. They add up to an hour."""
_MESSAGE_BYTES = 8 * 2**20
_LOBBY_SECONDS = 10


class TableClient:
    """A `TableClient` is a guest's `TableConnection`. It reconnects whenever its socket drops."""

    def __init__(
        self, link: TableLink, player: Person, games: Games, *, watch: bool, on_waiting: Callable[[], object]
    ) -> None:
        """Start connecting.

        The secret is made and stored before the first hello, so that the host recognises the guest if that
        hello has to be sent twice.
        """
        self._table, self._player, self._games = link, player, games
        name, face = player.name, face_of(player)
        stored = None if watch else load_secret(link.code, name)
        self._hello = Hello(VERSION, link.code, name[:LONGEST_NAME], watch, None, False, None, face)
        self._on_waiting = on_waiting
        self._names = {name}
        """These are all the guest's names at this table. The secret is stored under each of them."""
        self._use_secret(stored or secrets.token_urlsafe(32))
        self._changes = ChangeSignal()
        self._lobby: Lobby | None = None
        self._link: RemoteLink | None = None
        self._given: RemoteLink | None = None
        self._series: tuple[int, Counter[int]] | None = None
        """This holds the deal number of the last finished game, and each seat's wins up to then."""
        self._over: TableError | None = None
        self._leaving = False
        self._outbox: asyncio.Queue[object] = asyncio.Queue()
        self._staying = asyncio.create_task(self._stay())

    @classmethod
    async def connect(
        cls, link: str, player: Person, games: Games, *, watch: bool, on_waiting: Callable[[], object]
    ) -> Self:
        """Join a table, or raise `TableError`.

        If the host has to be asked, call `on_waiting` and wait for their answer.
        """
        self = cls(read_link(link), player, games, watch=watch, on_waiting=on_waiting)
        try:
            await self._changes.until(lambda: self._lobby or self._over)
        except asyncio.CancelledError:
            self.close()
            raise
        if self._over and not self._lobby:
            raise self._over
        return self

    def lobbies(self) -> AsyncIterator[Lobby]:
        return self._changes.follow(lambda: None if self._over else self._lobby)

    async def next_game(self) -> Link:
        await self._changes.until(lambda: self._link is not self._given or self._over)
        if self._over and self._link is self._given:
            raise self._over
        assert self._link
        self._given = self._link
        return self._link

    def series_wins(self, record: Record) -> Counter[int]:
        return self._series[1] if self._series and self._series[0] == record.seed else Counter()

    def act(self, action: GuestAction) -> None:
        if isinstance(action, Rename):
            action = action._replace(name=action.name[:LONGEST_NAME])
            self._names.add(name := action.name or self._hello.name)
            self._hello = self._hello._replace(name=name, face=action.face or self._hello.face)
        elif isinstance(action, Sit):
            self._hello = self._hello._replace(watch=False)
        if isinstance(action, Rename | Sit):
            self._use_secret(self._hello.secret)
        self._outbox.put_nowait(action)

    def close(self) -> None:
        self._leaving = True
        if self._connected:
            self._outbox.put_nowait(Leave())
        else:
            self._staying.cancel()

    async def left(self) -> None:
        """Wait up to a second after `close`, so that the host can be told."""
        await asyncio.wait([self._staying], timeout=1)

    @property
    def _connected(self) -> bool:
        return bool(self._lobby and self._lobby.connected)

    def _use_secret(self, secret: str | None) -> None:
        """Put a secret in the hello and store it, or forget it if it is `None`.

        An onlooker's secret is not stored, because it would overwrite the secret of a seat.
        """
        self._hello = self._hello._replace(secret=secret)
        for name in () if self._hello.watch else self._names:
            save_secret(self._table.code, name, secret)

    async def _stay(self) -> None:
        """Keep connected until the guest leaves or a `TableError` ends it, and then note the reason."""
        try:
            await self._connect()
            while not self._leaving:
                await self._come_back()
            self._over = TableError(Reason.CLOSED)
        except TableError as error:
            self._over = error
            if error.why in (Reason.CLOSED, Reason.WRONG_CODE, Reason.REMOVED, Reason.FULL):
                self._use_secret(None)
            if self._link:
                self._link.stop(error)
        self._changes.notify()

    async def _come_back(self) -> None:
        """Try to reconnect for about an hour. Return when a connection that worked has ended."""
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                return await self._connect()
            except TableError as error:
                if error.why not in (Reason.UNREACHABLE, Reason.LIMIT):
                    raise
        raise TableError(Reason.UNREACHABLE, self._table.place)

    async def _connect(self) -> None:
        """Connect, and exchange messages until the connection ends.

        Raise `TableError` if the table cannot be reached, breaks the protocol or sends a farewell.
        """
        place = self._table.place
        try:
            # By default `https_proxy` is obeyed even in the same room, and a full queue delays closing.
            opening = connect(
                self._table.socket,
                subprotocols=[SUBPROTOCOL],
                proxy=None,
                max_size=_MESSAGE_BYTES,
                max_queue=None,
                **CONNECTION,
            )
            async with opening as connection:
                # Never fall back to plain text, or anyone on the network could force that.
                if connection.subprotocol != SUBPROTOCOL:
                    raise TableError(Reason.VERSION)
                socket = await asyncio.wait_for(
                    EncryptedSocket.start(connection, guest_context()), _LOBBY_SECONDS
                )
                self._outbox = asyncio.Queue()  # The link repeats the commands that still matter.
                await socket.send(encode(self._hello))
                await first_of(self._listen(socket), self._speak(socket))
        except InvalidStatus as error:
            raise TableError(_meaning_of(error.response.status_code), place) from None
        except (ProtocolError, Unreadable):
            raise TableError(Reason.NOT_A_TABLE, place) from None
        except (OSError, WebSocketException, ValueError, EOFError):
            if not self._connected:
                raise TableError(Reason.UNREACHABLE, place) from None
        finally:
            self._lobby = self._lobby and self._lobby._replace(connected=False)
            self._changes.notify()

    async def _speak(self, socket: Socket) -> None:
        """Send the queued messages, up to and including a `Leave`."""
        while not isinstance(message := await self._outbox.get(), Leave):
            with suppress(ConnectionClosed):  # A farewell may still be waiting to be read.
                await socket.send(encode(message))
        await socket.send(encode(message))
        if not (self._link and self._link.welcome.own_seats and not self._link.finished):
            self._use_secret(None)  # The guest has no seat to come back to.

    async def _listen(self, socket: Socket) -> None:
        """Handle the host's messages. Time out if the host goes quiet before the first lobby arrives."""
        asked = False
        async with asyncio.timeout(_LOBBY_SECONDS) as patience:
            while not self._connected:
                if not isinstance(message := decode_if_known(await socket.recv(), FromHost), Waiting):
                    self._hear(message)
                    continue
                patience.reschedule(asyncio.get_running_loop().time() + 2 * _LOBBY_SECONDS)
                if not asked:
                    self._on_waiting()
                asked = True
        while True:
            self._hear(decode_if_known(await socket.recv(), FromHost))

    def _hear(self, message: FromHost | None) -> None:
        link = self._link
        match message:
            case None | Waiting():
                pass
            case Farewell(why, detail):
                raise TableError(why, detail)
            case Admitted(secret):
                self._hello = self._hello._replace(insist=True)
                if secret != self._hello.secret:
                    self._use_secret(secret)
            case Lobby():
                self._lobby = _checked(message)
                self._changes.notify()
            case Start() if link and link.start == message:
                link.rejoin()
            case Start(game):
                self._follow(message, Interrupted("seated" if link and link.game == game else "missed"))
            case Happened() if link and link.was_rewound(message):
                self._follow(link.start, Interrupted("rewound")).deliver(message)
            case End():
                self._end(message)
            case _ if link:
                link.deliver(message)
            case _:
                raise ProtocolError("no game")

    def _follow(self, start: Start, interruption: Interrupted) -> RemoteLink:
        """Create the link to a game, and stop any unfinished earlier link with `interruption`."""
        if self._link:
            self._link.stop(interruption)
        self._link = RemoteLink(
            start, self._player.id, self._games, lambda command: self._outbox.put_nowait(command)
        )
        self._changes.notify()
        return self._link

    def _end(self, end: End) -> None:
        """Finish the current link with its record, or interrupt it if the guest has missed its end."""
        link = self._link
        if link and link.game == end.game and not link.finished:
            link.finish(record := from_json(end.record))
            self._series = (record.seed, +Counter(dict(enumerate(end.series[: len(record.seats)]))))
        elif link and self._lobby and not self._lobby.playing:
            link.stop(Interrupted("missed"))  # A later game has been played, and has ended too.


def _meaning_of(status: int) -> Reason:
    """Return the reason to report for the HTTP status of a refused WebSocket handshake."""
    if status in (HTTPStatus.UPGRADE_REQUIRED, HTTPStatus.HTTP_VERSION_NOT_SUPPORTED):
        return Reason.PROXY  # A proxy has dropped the upgrade. nginx also falls back to HTTP/1.0.
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Reason.LIMIT
    # A proxy answers 5xx while the host behind it is down.
    return Reason.UNREACHABLE if status >= HTTPStatus.INTERNAL_SERVER_ERROR else Reason.NOT_A_TABLE


def _checked(lobby: Lobby) -> Lobby:
    """Return the host's lobby with its names tidied, or raise `ProtocolError` if it is not possible."""
    ids = [each.id for each in lobby.attendees]
    fits = len(set(ids)) == len(ids) <= MOST_ATTENDEES and len(lobby.bots) <= lobby.rules.max_players
    if not (
        fits and lobby.you in ids and all(0 <= (each.seat or 0) < MAX_PLAYERS for each in lobby.attendees)
    ):
        raise ProtocolError("not a lobby")
    attendees = tuple(each._replace(name=table_name(each.name)) for each in lobby.attendees)
    return lobby._replace(attendees=attendees, connected=True)
