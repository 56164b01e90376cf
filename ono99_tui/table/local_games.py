"""The local implementation of `Games`. It creates the hosts and files, which front ends never see."""

import asyncio
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ono99_tui.engine import Card, View
from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.engine.seats import Seat
from ono99_tui.storage import history, saves
from ono99_tui.storage.locks import clear_up
from ono99_tui.storage.problems import CannotOpen, Unreadable
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.renames import load_renames, names_now
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import Summary
from ono99_tui.table.bot_seats import BotSeats
from ono99_tui.table.cast import DEFAULT_LEVEL
from ono99_tui.table.dealing import new_record, with_set_cards
from ono99_tui.table.games import Setup
from ono99_tui.table.host import Host
from ono99_tui.table.link import Link
from ono99_tui.table.local_link import LocalLink


def saving_host(record: Record, trusted_bots: Collection[str], file: SaveFile | None = None) -> Host:
    """A host that keeps the game in that file, or in a new one."""
    return Host(record, file or SaveFile.new(record), BotSeats(record, trusted_bots))


class LocalGames:
    def __init__(self, trusted_bots: Collection[str] = ()) -> None:
        self.trusted_bots = trusted_bots
        self._running: set[asyncio.Task[Record]] = set()
        clear_up()

    def start(self, setup: Setup) -> Link:
        return self.host_record(new_record(setup))

    def host_record(self, record: Record, file: SaveFile | None = None) -> LocalLink:
        return self._run(saving_host(record, self.trusted_bots, file), record.own_seats)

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

    async def with_bot(self, record: Record, seat: int, bot: str) -> Record:
        seats = tuple(each._replace(bot=bot) if at == seat else each for at, each in enumerate(record.seats))
        return await Host(new_record(Setup(record.rules, seats, deal=record.seed))).run()

    def discard(self, game: Summary) -> CannotOpen | None:
        path = saves.folder() / game.file
        try:
            saves.discard(path)
        except Unreadable as why:
            return why.at(path)
        return None

    def renamed(self, record: Record) -> Record:
        renames, own = load_renames(), record.own_seats
        names = names_now(
            [record.seats[seat].name for seat in own],
            record.started.timestamp(),
            () if isinstance(renames, CannotOpen) else renames,
        )
        seats = dict(enumerate(record.seats)) | {
            seat: Seat(name) for seat, name in zip(own, names, strict=True)
        }
        return replace(record, seats=tuple(seats.values()))

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        return _with_present_names(saves.unfinished())

    def resume(self, game: Summary) -> Link | CannotOpen:
        path = saves.folder() / game.file
        try:
            record, file = saves.resume(path)
        except Unreadable as why:
            return why.at(path)
        link = self.host_record(record, file)
        link.welcome = link.welcome._replace(seats=self.renamed(record).seats)
        return link

    def finished(self) -> list[Summary | CannotOpen]:
        return list(_with_present_names(history.summaries(elsewhere=saves.finished_in_saves())))

    def record_of(self, game: Summary) -> Record | CannotOpen:
        path = history.folder() / game.file
        try:
            return self.renamed(read_record(path))
        except Unreadable as why:
            return why.at(path)

    def _run(self, host: Host, seats: Collection[int]) -> LocalLink:
        link = host.link(seats)
        task = asyncio.create_task(host.run())
        self._running.add(task)  # the event loop holds tasks only weakly
        task.add_done_callback(self._running.discard)
        return link


def _with_present_names(games: Iterable[Summary | CannotOpen]) -> Iterator[Summary | CannotOpen]:
    if isinstance(renames := load_renames(), CannotOpen):
        yield renames
        renames = []
    for game in games:
        if (
            isinstance(game, Summary)
            and (names := names_now(game.names, game.started, renames)) != game.names
        ):
            yield game._replace(names=names)
        else:
            yield game
