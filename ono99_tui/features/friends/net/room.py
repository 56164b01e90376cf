"""Runs one game after another, for people who come and go. It uses no sockets."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ono99_tui.app.scores import series_wins
from ono99_tui.characters.portraits import FACES, face_of
from ono99_tui.engine.record import PERSON, Record, Seat
from ono99_tui.engine.rules import MIN_PLAYERS
from ono99_tui.features.friends import MODE
from ono99_tui.features.friends.lobby import (
    NO_SPACE,
    PAUSED,
    Attendee,
    ForHost,
    GuestAction,
    Lobby,
    Presence,
    React,
    Reacted,
    Reason,
    Rename,
    RoomError,
    Sit,
    TakeOver,
    WantAgain,
)
from ono99_tui.features.friends.net.guests import (
    Admission,
    Connection,
    Cover,
    Device,
    Door,
    GuestList,
    Member,
    PendingRequest,
    name_in_room,
)
from ono99_tui.features.friends.net.protocol import Hello
from ono99_tui.features.friends.net.room_files import SavedRoom
from ono99_tui.features.friends.net.turn_watch import TurnWatch
from ono99_tui.features.friends.words import REACTIONS
from ono99_tui.host.game_loop import Host
from ono99_tui.host.games import Games
from ono99_tui.host.local_games import new_record, saving_host
from ono99_tui.host.seating import take_seats
from ono99_tui.host.waiting import ChangeSignal
from ono99_tui.i18n.typed import name_key
from ono99_tui.settings.declarations import Settings
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary, summarise

GRACE = 120
"""Someone who is away keeps their place for this many seconds, or longer if they sat in the latest game."""
REACTION_SECONDS = 2.5
"""A reaction shows for this long. Until it has gone, that person cannot send another."""


class Room:
    """A `Room` holds its members and settings, seats them in each game, and builds their lobbies."""

    def __init__(self, table: Settings, games: Games, player: Person, *, watch: bool, clock: int) -> None:
        self.table, self.hints, self._clock = table, True, clock
        self.members = GuestList(player.name, watch=watch)
        self.members.own.face = face_of(player)
        self._player = player.id
        self._removed_players: list[Member] = []
        """These guests were removed from this game. The host can still give their seats to others."""
        self._last_removed: int | None = None
        self.door = Door(self.members, self._seat_holders)
        self.start_at: int | None = None
        """The first game starts once this many people sit."""
        self.on_change_to_keep: Callable[[], None] = lambda: None
        """This is called when the room needs saving: a game starts or ends, or its seats or clock change."""
        self.changes = ChangeSignal()
        self.host: Host | None = None
        self.game, self.game_hints = "", True
        """These are the latest game's id, and whether that game allows hints."""
        self.paused = False
        self._games = games
        self.series: list[Summary] = []
        self._earlier: tuple[str, Record] | None = None
        self._turn_watch: TurnWatch | None = None
        self._running: asyncio.Task[Record] | None = None

    @property
    def playing(self) -> bool:
        return bool(self.host and not self.host.over)

    @property
    def clock(self) -> int:
        return self._clock

    @property
    def last_finished(self) -> tuple[str, Record] | None:
        """Return the id and record of the last finished game, or `None` if there is none."""
        return (self.game, self.host.record) if self.host and self.host.over else self._earlier

    def series_wins(self, record: Record) -> Counter[int]:
        return series_wins(record, self.series)

    def lobby(self, member: Member) -> Lobby:
        """Return the lobby as this member sees it."""
        watch, players = self._turn_watch if self.playing else None, self._players()
        return Lobby(
            tuple(self._attendee(each, has_seat=each in players) for each in self.members),
            member.id,
            self.table.table_rules,
            tuple(who for who in self._line_up() if who != PERSON),
            self.hints,
            self.playing,
            clock=self._clock,
            countdown=watch.countdown if watch else None,
            played_for_you=watch.played_for.get(member.seat) if watch and member.seat is not None else None,
            paused=self.paused,
            for_host=self._for_host() if member is self.members.own else ForHost(),
        )

    # Coming and going

    def enter(
        self, hello: Hello, device: Device, check_code: Callable[[], None]
    ) -> Admission | PendingRequest:
        """Let a guest in, or ask the host about them. Raise `RoomError` if they are refused."""
        members = self.members
        # A known secret needs no code, so that someone who guesses codes cannot lock a player out.
        if (member := members.known_by(hello)) and member.is_at(device):
            earlier = member.device
            member.watches = member.watches and hello.watch
            if name_in_room(hello.name) and hello.name != member.typed_name:
                members.rename(member, hello.name)
            secret = members.accept(member, hello, device)
            if member.device != earlier:
                self.on_change_to_keep()
            return Admission(member, secret)
        if hello.insist and not member and (why := members.why_sent_away(hello.secret)):
            raise RoomError(why)
        check_code()
        if doubt := self.door.doubt_about(hello, device):
            request = self.door.ask(hello, device, *doubt)
            self.changes.notify()
            return request
        if len(members.players) >= self.table.table_rules.max_players and not (hello.watch or self.playing):
            raise RoomError(Reason.FULL, NO_SPACE if members.is_full else "")
        return self._admit(hello, device)

    def withdraw(self, request: PendingRequest) -> None:
        """Drop the request of a guest who is no longer waiting, because they gave up or have their answer.

        Only now is an answer announced, so that nobody sees a new guest as away before they have arrived.
        """
        self.door.withdraw(request)
        self._update()

    def arrive(self, member: Member, connection: Connection) -> None:
        """Give a member a new connection in place of any earlier one, and stop any bot playing for them."""
        member.disconnect(Reason.REPLACED)
        member.connection, member.cover = connection, Cover.NO
        member.leaving = member.missed_game = False
        self._update()
        self.start_if_enough()

    def disconnect(self, member: Member) -> None:
        """End a member's connection. A player keeps their seat, but an onlooker is forgotten."""
        member.disconnect(Reason.CLOSED)
        if member.watches:
            self._forget(member)
        else:
            self._wait_for(member)
            self._update()

    def leave(self, member: Member) -> None:
        """Let a member leave on purpose.

        During their game a bot plays on for them, and they can come back to their seat until it ends.
        """
        if self._is_in_the_game(member):
            member.leaving, member.cover = True, Cover.FOR_THE_OTHERS
            self.disconnect(member)
        else:
            self._forget(member)

    def act(self, member: Member, action: GuestAction) -> None:
        """Handle what a guest asks for. Any action stops the bot that plays for them."""
        member.cover = Cover.NO
        match action:
            case React(kind) if kind in REACTIONS and not member.reaction:
                member.reactions_sent += 1
                member.reaction = Reacted(kind, member.reactions_sent)
                asyncio.get_running_loop().call_later(REACTION_SECONDS, self._end_reaction, member)
            case Rename(name, face):
                member.face = face if face in FACES else member.face
                if name_in_room(name):
                    self.members.rename(member, name)
            case Sit():
                member.watches = False
            case WantAgain() if not self.playing:
                member.wants_again = True
        self._update()
        self.start_if_enough()

    # What the host decides

    def cover(self, attendee: int) -> None:
        """Let a bot play for this attendee, if they are still in the game."""
        if (member := self.members.get(attendee)) and self._is_still_in(member):
            member.cover = Cover.BY_THE_HOST
            self._update()

    def remove(self, attendee: int) -> None:
        if (guest := self.members.get(attendee)) and guest is not self.members.own:
            if self._is_in_the_game(guest):
                self._removed_players.append(guest)
            self._last_removed = guest.id
            self._forget(guest, Reason.REMOVED)
            self.on_change_to_keep()

    def let_in(self, request_id: int) -> None:
        """Answer a request by letting the guest in as someone new. At a full table they wait for a seat."""
        if request := self.door.get(request_id):
            try:
                self._answer(request, self._admit(request.hello, request.device))
            except RoomError as error:
                self.door.answer(request, error)

    def refuse(self, request_id: int) -> None:
        if request := self.door.get(request_id):
            self.door.refuse(request)
            self.changes.notify()

    def give_seat(self, owner_id: int, guest_id: int) -> None:
        """Give a guest's seat to a request, or to another guest who is not in this game."""
        owner = next((each for each in self._seats_to_give() if each.id == owner_id), None)
        request, guest = self.door.get(guest_id), self.members.get(guest_id)
        if guest in (owner, self.members.own) or (guest and self._is_in_the_game(guest)):
            return
        if (
            not owner
            or not (request or guest)
            or (request and self.members.is_full and owner not in self.members)
        ):
            return
        owner.disconnect(Reason.REPLACED)
        if owner in self._removed_players:
            self._removed_players.remove(owner)
            self.members.take_back(owner)
            self._last_removed = None
        if request:
            owner.typed_name = request.hello.name  # Otherwise their next hello would rename the seat.
            self._answer(request, Admission(owner, self.members.accept(owner, request.hello, request.device)))
        elif guest:
            self.members.put_in_place_of(owner, guest)
            if guest.connection and self.playing:
                guest.connection.reseat()
            self._update()
        self.on_change_to_keep()

    def set_table(self, table: Settings, *, hints: bool, watch: bool) -> None:
        self.table, self.hints, self.members.own.watches = table, hints, watch
        self.changes.notify()
        self.start_if_enough()

    def set_clock(self, seconds: int) -> None:
        self._clock = seconds
        self._update()
        self.on_change_to_keep()

    def start_if_enough(self) -> None:
        """Start the first game if `start_at` is set and that many players are connected."""
        if self.start_at and not self.host and sum(each.here for each in self._players()) >= self.start_at:
            self.start()

    def start(self) -> None:
        """Seat the players and start a game, unless one is being played."""
        if self.playing:
            return
        self._forget_leavers()
        self._removed_players.clear()
        last, players = self.host and self.host.record, self._players()
        # The score is kept by seat, so a series goes on only with the same people in the same seats.
        as_before = last and _in_the_seats_of(last, players)
        players = as_before or players
        seats = take_seats(
            self._line_up(),
            [Seat(each.name, person=self._player if each is self.members.own else None) for each in players],
        )
        same_bots = last and [seat.bot for seat in seats] == [seat.bot for seat in last.seats]
        series = (last.series or last.started) if last and as_before is not None and same_bots else None
        if last:  # The last game may still be sent to a guest who missed its end.
            ended = summarise("", last)
            self.series = [*(game for game in self.series if game.series == ended.series), ended]
        for each in self.members:
            each.seat, each.wants_again = players.index(each) if each in players else None, False
            each.cover, each.missed_game = Cover.NO if each.here else Cover.FOR_THE_OTHERS, not each.here
        remote = frozenset(seat for seat, each in enumerate(players) if each is not self.members.own)
        record = replace(new_record(MODE.deal(self.table.table_rules, seats, series)), remote=remote)
        self._run(
            saving_host(self._games.register_people(record), self._games.trusted_bots), secrets.token_hex(8)
        )

    def reopen(self, host: Host, saved: SavedRoom | None, history: list[Summary]) -> None:
        """Continue a saved game.

        Its guests are away until they return. A bot plays for any with no secret.
        """
        record, own = host.record, self.members.own
        own.watches = not record.own_seats
        self.series = history
        if record.own_seats:
            own.seat = record.own_seats[0]
            own.name = record.seats[own.seat].name
        self.members.someone_was_removed = bool(saved and saved.someone_was_removed)
        for seat in sorted(record.remote):
            guest = self.members.add(record.seats[seat].name, watch=False)
            guest.seat, guest.secret_hash = seat, saved.secret_hashes[seat] if saved else ""
            if saved and (known := saved.guests.get(seat)):
                guest.typed_name, guest.device = known.typed_name, known.device
                guest.name = name_in_room(known.name) or guest.name
            if not guest.secret_hash:
                guest.leaving, guest.cover = True, Cover.FOR_THE_OTHERS
            self._wait_for(guest)
        self._run(host, saved.game if saved else secrets.token_hex(8))

    def close(self) -> None:
        """Refuse the waiting guests and disconnect everyone. An unfinished game is marked as paused."""
        self.paused = self.playing
        for request in self.door.requests:
            self.door.answer(request, RoomError(Reason.CLOSED, PAUSED if self.paused else ""))
        for member in self.members:
            member.disconnect(Reason.CLOSED)
        self.changes.notify()
        if self._turn_watch:
            self._turn_watch.close()

    def _run(self, host: Host, game: str) -> None:
        """Make this the room's game, with the id `game`, and run it in the background."""
        self._earlier = self.last_finished
        self.host, self.game, self.game_hints = host, game, self.hints
        self.on_change_to_keep()
        if self._turn_watch:
            self._turn_watch.close()
        self._turn_watch = TurnWatch(host, self.changes.notify, self._played)
        self._running = asyncio.create_task(host.run())
        self._running.add_done_callback(lambda _task: self._game_stopped())
        self._update()

    def _game_stopped(self) -> None:
        if not self.playing:
            self._forget_leavers()
            self.on_change_to_keep()
        self.changes.notify()

    def _played(self, seat: int) -> None:
        """Stop the bot that plays for this seat, because its person has played a card themselves."""
        for member in self.members:
            if member.seat == seat and member.cover is not Cover.NO:
                self.act(member, TakeOver())

    def _update(self) -> None:
        """Tell the game whom it must not wait for, and everyone what has changed."""
        if self.host and self._turn_watch and self.playing:
            seated, limits = {each.seat: each for each in self.members}, {}
            for seat in self.host.record.people:
                member = seated.get(seat)
                covered = member is None or self._is_covered(member)
                if member and member.here and covered:
                    limits[seat] = 0  # This leaves them a moment in which to play the card themselves.
                elif self._clock and not covered and self._anyone_plays():
                    limits[seat] = self._clock
                self.host.cover(seat, covered=covered and seat not in limits)
            self._turn_watch.set_limits(limits, {seat for seat in limits if seated[seat].here})
        self.changes.notify()

    def _anyone_plays(self) -> bool:
        """Return whether anyone who has a seat is connected.

        If not, the game waits, or bots would finish it with nobody there to see.
        """
        return any(each.here and each.seat is not None for each in self.members)

    def _is_covered(self, member: Member) -> bool:
        """Return whether a bot plays for this member now."""
        automatic = member.cover is Cover.FOR_THE_OTHERS and self._anyone_plays()
        return self._is_still_in(member) and (automatic or member.cover is Cover.BY_THE_HOST)

    def _attendee(self, member: Member, *, has_seat: bool) -> Attendee:
        presence = (
            Presence.COVERED if self._is_covered(member) else Presence.HERE if member.here else Presence.AWAY
        )
        waits = not (has_seat or member.watches)
        return Attendee(
            member.id,
            member.name,
            presence,
            not has_seat,
            member.seat,
            waits,
            member.wants_again,
            member.reaction,
            member.face,
            self._is_in_the_game(member) and not self._is_still_in(member),
        )

    def _for_host(self) -> ForHost:
        """Return the host's part of the lobby: the waiting requests, and the seats that can be given."""
        seats = self._seats_to_give()
        requests = (
            each.for_the_host if each.owner in seats else each.for_the_host._replace(owner=None)
            for each in self.door.requests
        )
        owners = (self._attendee(each, has_seat=True) for each in seats)
        return ForHost(tuple(requests), tuple(owners), self._last_removed)

    def _seat_holders(self) -> list[Member]:
        """Return who has a seat in this game or the next, and who was removed from this game."""
        players = self._players()
        seated = [each for each in self.members if each in players or self._is_in_the_game(each)]
        return [*seated, *(self._removed_players if self.playing else ())]

    def _seats_to_give(self) -> list[Member]:
        return [each for each in self._seat_holders() if each is not self.members.own]

    def _admit(self, hello: Hello, device: Device) -> Admission:
        if self.members.is_full:
            raise RoomError(Reason.FULL, NO_SPACE)
        member = self.members.add(hello.name, watch=hello.watch)
        return Admission(member, self.members.accept(member, hello, device))

    def _answer(self, request: PendingRequest, admission: Admission) -> None:
        """Tell a waiting guest that they are admitted."""
        self._wait_for(admission.member)  # Their connection may have just dropped.
        self.door.answer(request, admission)

    def _wait_for(self, member: Member) -> None:
        """Start the timer that forgets an absent member after `GRACE` seconds.

        It starts again while they have a seat in the current game, or in a finished one that they did not
        miss.
        """

        def time_is_up() -> None:
            if member.seat is not None and (self.playing or not member.missed_game):
                self._wait_for(member)
            else:
                self._forget(member)

        member.timer = asyncio.get_running_loop().call_later(GRACE, time_is_up)

    def _forget_leavers(self) -> None:
        for member in [each for each in self.members if each.leaving]:
            self._forget(member)

    def _forget(self, guest: Member, why: Reason | None = None) -> None:
        self.members.remove(guest, why)
        guest.disconnect(Reason.REMOVED)
        self._update()
        if self._is_in_the_game(guest):
            self.on_change_to_keep()

    def _end_reaction(self, member: Member) -> None:
        member.reaction = None
        self.changes.notify()

    def _is_in_the_game(self, member: Member) -> bool:
        """Return whether a game is being played and this member has a seat in it, even if they are out."""
        return self.playing and member.seat is not None

    def _is_still_in(self, member: Member) -> bool:
        """Return whether this member has a seat in the current game, and is not out."""
        return self._is_in_the_game(member) and self.host is not None and member.seat not in self.host.out

    def _players(self) -> list[Member]:
        """Return the members who would sit in the next game."""
        return self.members.players[: self.table.table_rules.max_players]

    def _line_up(self) -> tuple[str, ...]:
        """Return who fills the next game's seats: the people, and then bots for the seats that are left."""
        people = [PERSON] * len(self._players())
        bots = [who for who in self.table.seats if who != PERSON]
        size = max(len(self.table.seats), len(people), MIN_PLAYERS)
        return replace(self.table, seats=(*people, *bots)).seats_for(size)


def _in_the_seats_of(last: Record, players: list[Member]) -> list[Member] | None:
    """Return the players in their order of the last game, or `None` if they are not the same people.

    A player who left and joined again has no seat, and is matched by name.
    """
    by_seat = {each.seat: each for each in players}
    by_name = {name_key(each.name): each for each in players if each.seat is None and each.name}
    found = [by_seat.get(seat) or by_name.get(name_key(last.seats[seat].name)) for seat in last.people]
    return list(filter(None, found)) if len(found) == len(players) and set(found) == set(players) else None
