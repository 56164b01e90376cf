"""Defines the `Host`, which runs one game and alone holds its hidden cards, and the links to it."""

import asyncio
import contextlib
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from ono99_tui.engine.cards import HAND_SIZE
from ono99_tui.engine.events import Event, seen_by
from ono99_tui.engine.record import Play, Record, last_person_is_out
from ono99_tui.host.bot_seats import BotSeats
from ono99_tui.host.link import (
    Command,
    Finished,
    Happened,
    PlayCard,
    Refused,
    Shown,
    Update,
    UsedHelp,
    Welcome,
)
from ono99_tui.host.waiting import ChangeSignal
from ono99_tui.storage.problems import CannotSave
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import HOSTED


class LocalLink:
    """A `LocalLink` is a link to a host in this process.

    The host only ever adds to the link's queue, so no front end can hold up or break the host.
    """

    def __init__(
        self,
        welcome: Welcome,
        on_command: Callable[["LocalLink", Command], None],
        save: Callable[[], bool],
        on_close: Callable[["LocalLink"], None],
    ) -> None:
        self.welcome, self.save = welcome, save
        self._on_command, self._on_close = on_command, on_close
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._closed = False
        self.latest_move = 0

    def deliver(self, update: Update | Exception) -> None:
        """Queue an update for `receive`. An exception is raised there, after all earlier updates."""
        if isinstance(update, Happened):
            self.latest_move = update.move
        self._updates.put_nowait(update)

    async def receive(self) -> Update:
        update = await self._updates.get()
        if isinstance(update, Exception):
            raise update
        return update

    def send(self, command: Command) -> None:
        if not self._closed:
            self._on_command(self, command)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._on_close(self)


PATIENCE = 1.5
"""The bots wait this many seconds for the other links, once one link has shown the last play."""


class Host:
    """Runs a game from the end of its record, saves it, and sends its events to every link.

    When the last link closes, the host stops and the game stays saved.
    """

    def __init__(self, record: Record, file: SaveFile | None = None, bots: BotSeats | None = None) -> None:
        steps = list(record.replay())
        self._game = steps[-1][0]
        self._events = [event for _game, happened in steps for event in happened]
        self._plays = list(record.plays)
        self._record = record
        self._file = file
        self._bots = bots or BotSeats(record)
        self._shown: dict[LocalLink, int] = {}
        """This maps each open link to the last move that it has shown."""
        self._lagging: set[LocalLink] = set()
        """These links ran out of time, so the bots do not wait for them until they catch up."""
        self._non_pacing: set[LocalLink] = set()
        """The bots never wait for these links."""
        self._covered: set[int] = set()
        """A bot plays these people's seats until they take them back."""
        self._stand_in_move: int | None = None
        """A bot makes this one move for a person."""
        self._save_problem: CannotSave | None = None
        self._changes = ChangeSignal()
        self._closed = False
        self.on_shown: Callable[[], None] = lambda: None
        """The host calls this whenever a link says that it has shown a move."""
        self._save()

    @property
    def record(self) -> Record:
        """Return the record of the game so far, hidden cards included."""
        return replace(
            self._record,
            dealer=self._game.dealer,
            shuffles=tuple(self._game.shuffler.shuffles),
            plays=tuple(self._plays),
        )

    @property
    def over(self) -> bool:
        return self._game.winner is not None

    @property
    def turn(self) -> tuple[int, int]:
        """Return the seat that is to play, and the number of that move."""
        return self._game.turn.seat, self._game.move

    @property
    def out(self) -> frozenset[int]:
        return self._game.out

    def has_shown_turn(self) -> bool:
        """Return whether the screen of the seat that is to play has shown that it is their turn."""
        seat, move = self.turn
        return any(seat in link.welcome.own_seats and shown == move for link, shown in self._shown.items())

    def stood_in(self, move: int) -> bool:
        """Return whether a stand-in bot made this move."""
        return move in self._record.stand_in_moves

    def stand_in_once(self) -> None:
        """Let a bot make this one play for the person whose turn it is."""
        self._stand_in_move = self._game.move
        self._changes.notify()

    def cover(self, seat: int, *, covered: bool) -> None:
        """Let a bot play for a person, or give them their seat back."""
        self._covered = self._covered | {seat} if covered else self._covered - {seat}
        self._changes.notify()

    def link(self, seats: Collection[int] = (), *, hints: bool = True, paces: bool = True) -> LocalLink:
        """Return a new link that plays these seats, or only watches if there are none.

        If `paces` is true, the bots wait for the link to show each play.
        """
        taken = {seat for link in self._shown for seat in link.welcome.own_seats}
        if not set(seats) <= set(self._record.people) - taken:
            raise ValueError("a link can take only the free seats of people")
        record = self._record
        deal = None if record.kind == HOSTED else record.seed
        own, new = tuple(sorted(seats)), not record.shuffles
        welcome = Welcome(record.rules, record.seats, own, deal, record.kind, hints, new, record.mode_data)
        link = LocalLink(welcome, self._handle_command, self._ensure_saved, self._remove_link)
        self._shown[link] = -1
        if not paces:
            self._non_pacing.add(link)
        if self._save_problem:
            link.deliver(self._save_problem)
        for stood_in in self._bots.stand_ins.values():
            link.deliver(stood_in)
        for face in self._bots.faces():
            link.deliver(face)
        self._tell_events(link, self._events)
        if self._game.winner is not None:
            link.deliver(Finished(self.record))
        return link

    async def run(self) -> Record:
        """Run the turn loop until the game ends or the last link closes, and return the record."""
        try:
            while self._game.winner is None and not self._closed:
                if self._waits_for_a_person():
                    await self._until(lambda: not self._waits_for_a_person())
                else:
                    await self._bots_turn()
        except Exception as error:
            for link in self._shown:
                link.deliver(error)  # otherwise the links would wait for ever
            raise
        finally:
            self._bots.dismiss()
            if self._game.winner is None or not self._shown:
                self._close()
        return self.record

    def _waits_for_a_person(self) -> bool:
        seat, move = self.turn
        is_persons = seat in self._record.people and seat not in self._covered
        return is_persons and move != self._stand_in_move and not self.over

    async def _bots_turn(self) -> None:
        move = self._game.move
        # A lost game is played out at once, so that leaving cannot undo it.
        if not self._only_bots_left and move != self._stand_in_move:
            await self._let_links_catch_up()
        if self._closed or self._game.move != move:
            return
        view = self._game.view(self._game.turn.seat)
        card = await self._bots.choose(view, lambda: self.record, self._tell_all)
        if self._closed or self._game.move != move or self._waits_for_a_person():
            return  # the game has closed or moved on, or the person has their seat back
        if view.seat in self._record.people or view.seat in self._bots.stand_ins:
            self._record = replace(self._record, stand_in_moves=self._record.stand_in_moves | {view.move})
        self._play(view.hand.index(card))

    async def _let_links_catch_up(self) -> None:
        """Wait for the links to show the last play. One that timed out is skipped until it catches up."""

        def behind() -> set[LocalLink]:
            return {link for link, move in self._shown.items() if move < self._game.move} - self._non_pacing

        await self._until(lambda: not self._shown or bool(self._shown.keys() - self._non_pacing - behind()))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await self._until(lambda: behind() <= self._lagging)
        self._lagging = behind()

    async def _until(self, condition: Callable[[], bool]) -> None:
        """Wait until the condition is true, or the game has been closed."""
        await self._changes.until(lambda: condition() or self._closed)

    def _handle_command(self, link: LocalLink, command: Command) -> None:
        match command:
            case Shown(move):
                self._shown[link] = min(move, self._game.move)
                self.on_shown()
            case PlayCard(seat) | UsedHelp(seat) if seat not in link.welcome.own_seats:
                link.deliver(Refused.NOT_YOUR_SEAT)
            case UsedHelp(seat) if seat not in self._record.helped and self._game.winner is None:
                self._record = replace(self._record, helped=self._record.helped | {seat})
                self._save()
            case PlayCard(seat, move, slot):
                view = self._game.view(seat)
                if move != view.move or not view.legal:
                    link.deliver(Refused.NOT_YOUR_TURN)
                elif (
                    type(slot) is not int or slot not in range(HAND_SIZE) or view.hand[slot] not in view.legal
                ):
                    link.deliver(Refused.NOT_THAT_CARD)
                else:
                    self._play(slot)
        self._changes.notify()

    def _play(self, slot: int) -> None:
        game, seat = self._game, self._game.turn.seat
        card, was_lost = game.hands[seat][slot], self._only_bots_left
        happened = game.play(game.move, card, slot)
        self._plays.append(Play(seat, card, slot))
        self._events += happened
        won = game.winner is not None
        if (won or self._only_bots_left) and not self._record.ended:
            self._record = replace(self._record, ended=datetime.now(UTC))
        if won or not was_lost:  # once only bots are left, only the last play needs saving
            self._save()
        for link in self._shown:
            self._tell_events(link, happened)
        if won:
            self._tell_all(Finished(self.record))

    @property
    def _only_bots_left(self) -> bool:
        return last_person_is_out(self._record.seats, self._game.out)

    def _save(self) -> None:
        """Save the game. The links are told when saving starts to fail, and play goes on."""
        if self._file:
            earlier, self._save_problem = self._save_problem, self._file.save(self.record)
            if self._save_problem and not earlier:
                self._tell_all(self._save_problem)

    def _ensure_saved(self) -> bool:
        """Save again, as the last save may have failed or been deleted. Return whether the game is stored."""
        filed = self._game.winner is not None and not self._save_problem
        if not filed and not self._closed:
            self._save()
        return not self._save_problem

    def _tell_events(self, link: LocalLink, events: Iterable[Event]) -> None:
        face_up = link.welcome.face_up
        seen = tuple(seen_by(event, face_up) for event in events)
        link.deliver(Happened(self._game.move, seen))

    def _tell_all(self, update: Update) -> None:
        for link in self._shown:
            link.deliver(update)

    def _remove_link(self, link: LocalLink) -> None:
        del self._shown[link]
        self._lagging.discard(link)
        self._non_pacing.discard(link)
        if not self._shown:
            self._close()
        self._changes.notify()

    def _close(self) -> None:
        if not self._closed:
            self._ensure_saved()
            self._closed = True
            self._bots.dismiss()
            if self._file:
                self._file.close()
