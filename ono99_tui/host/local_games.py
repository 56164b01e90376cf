"""Starts, continues and looks up the games on this computer. It creates the hosts and their files."""

import asyncio
import random
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from operator import attrgetter

from ono99_tui.characters.cast import DEFAULT_LEVEL
from ono99_tui.engine import Card, View
from ono99_tui.engine.record import PRACTICE, Record, Seat
from ono99_tui.host.bot_seats import BotSeats
from ono99_tui.host.game_loop import Host, LocalLink
from ono99_tui.host.games import Setup
from ono99_tui.host.link import Link
from ono99_tui.storage import saves
from ono99_tui.storage.database import Database
from ono99_tui.storage.files import history_folder, saves_folder
from ono99_tui.storage.history import History
from ono99_tui.storage.locks import clear_up, locked
from ono99_tui.storage.people import People
from ono99_tui.storage.problems import CannotOpen, CannotSave, Cause, Unreadable
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import Summary, game_key


def new_record(setup: Setup) -> Record:
    """Return the record of a game that has not started, with a random deal unless the setup names one."""
    # A random deal number is short enough to read out to a friend.
    seed = random.randrange(1, 1_000_000) if setup.deal is None else setup.deal
    return Record(
        setup.rules,
        setup.seats,
        seed,
        setup.started or datetime.now(UTC),
        kind=setup.kind,
        series=setup.series,
        utc_offset=utc_offset_here(),
        mode_data=setup.mode_data,
    )


def utc_offset_here() -> int:
    """Return how many minutes this device's clock is ahead of UTC."""
    return (datetime.now(UTC).astimezone().utcoffset() or timedelta()) // timedelta(minutes=1)


def with_set_cards(record: Record, codes: str) -> Record:
    """Return the record with seat 0 to start, and with these cards on top of the deck.

    `codes` lists each seat's hand, and then the draws.
    """
    top, rest = [Card(code) for code in codes.split()], list(record.rules.deck)
    for card in top:
        rest.remove(card)
    return replace(record, dealer=len(record.seats) - 1, shuffles=((*top, *rest),))


def saving_host(record: Record, trusted_bots: Collection[str], file: SaveFile | None = None) -> Host:
    """Return a host that saves the game in `file`, or in a new file."""
    return Host(record, file or SaveFile.new(record), BotSeats(record, trusted_bots))


class LocalGames:
    """Implements `Games` with this computer's files and database. That protocol describes its methods."""

    def __init__(self, database: Database, trusted_bots: Collection[str] = ()) -> None:
        self.trusted_bots = trusted_bots
        self._people, self._history = People(database), History(database)
        self._running: set[asyncio.Task[Record]] = set()
        clear_up()

    def start(self, setup: Setup) -> Link:
        record = new_record(setup)
        if not record.people:  # Nobody could continue such a game, and it counts for nobody.
            return self._run(Host(record, bots=BotSeats(record, self.trusted_bots)), ())
        return self.host_record(self._people.with_current_names(record))

    def start_once(self, setup: Setup, is_it: Callable[[Summary], bool]) -> Link | CannotOpen:
        try:
            # There is no such file. Its lock makes two windows take turns.
            with locked(saves_folder() / "starting.json"):
                begun = [game for game in self.unfinished() if isinstance(game, Summary) and is_it(game)]
                return self.resume(min(begun, key=attrgetter("started"))) if begun else self.start(setup)
        except TimeoutError:
            return CannotOpen(saves_folder(), Cause.IN_USE)

    def host_record(self, record: Record, file: SaveFile | None = None) -> LocalLink:
        """Run a game from its record, and return a link to this device's seats.

        The file keeps the names that the game started with, while the link has the people's current names.
        """
        record = self.register_people(record)
        link = self._run(saving_host(record, self.trusted_bots, file), record.own_seats)
        link.welcome = link.welcome._replace(seats=self._people.with_current_names(record).seats)
        return link

    def keep(self, record: Record) -> CannotSave | None:
        with closing(SaveFile.new(record)) as file:
            return file.save(self.register_people(record))

    def register_people(self, record: Record) -> Record:
        own = record.own_seats
        ids = self._people.ids_in_game(game_key(record), [record.seats[seat] for seat in own])
        by_seat = dict(zip(own, ids, strict=True))
        seats = (seat._replace(person=by_seat.get(number)) for number, seat in enumerate(record.seats))
        return replace(record, seats=tuple(seats))

    def start_scripted(self, setup: Setup, cards: str, plays: Sequence[Card]) -> Link:
        record = with_set_cards(new_record(setup), cards)
        return self._run(Host(record, bots=BotSeats(record, script=plays)), record.people)

    def retry(self, record: Record, view: View) -> Link:
        seats = tuple(
            each if each.bot or at == view.seat else each._replace(bot=DEFAULT_LEVEL)
            for at, each in enumerate(record.seats)
        )
        record = replace(record, kind=PRACTICE, seats=seats, plays=record.plays[: view.move])
        # A later shuffle of the discards would not hold the cards that are played this time.
        record = replace(record, shuffles=record.shuffles[: record.progress.shuffles_used])
        return self._run(Host(record, bots=BotSeats(record, self.trusted_bots)), [view.seat])

    async def replay_with_bot(self, record: Record, seat: int, bot: str) -> Record:
        seats = tuple(each._replace(bot=bot) if at == seat else each for at, each in enumerate(record.seats))
        return await Host(new_record(Setup(record.rules, seats, deal=record.seed))).run()

    def discard(self, game: Summary) -> CannotOpen | None:
        path = saves_folder() / game.file
        try:
            saves.discard(path)
        except Unreadable as why:
            return why.at(path)
        self._history.forget_seats(game.key)
        return None

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        for game in saves.unfinished():
            if isinstance(game, Summary):
                ids = self._people.ids_in_game(game.key, [Seat(name) for name in game.names])
                yield game.with_people(self._people.current(ids))
            else:
                yield game

    def resume(self, game: Summary) -> Link | CannotOpen:
        path = saves_folder() / game.file
        try:
            record, file = saves.resume(path)
        except Unreadable as why:
            return why.at(path)
        return self.host_record(record, file)

    def finished(self) -> list[Summary | CannotOpen]:
        return self._history.all()

    def look_up(self) -> History:
        self._history.catch_up()
        return self._history

    def record_of(self, game: Summary) -> Record | CannotOpen:
        path = history_folder() / game.file
        try:
            return self._people.with_current_names(self.register_people(read_record(path)))
        except Unreadable as why:
            return why.at(path)

    def _run(self, host: Host, seats: Collection[int]) -> LocalLink:
        """Start the host in the background, and return a link that plays these seats."""
        link = host.link(seats)
        task = asyncio.create_task(host.run())
        self._running.add(task)  # the event loop holds tasks only weakly
        task.add_done_callback(self._running.discard)
        return link
