"""The local implementation of `Games`. It creates the hosts and files, which front ends never see."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ono99_tui.engine import Card, View
from ono99_tui.engine.record import PRACTICE, Record
from ono99_tui.storage import history, renaming, saves
from ono99_tui.storage.locks import clear_up
from ono99_tui.storage.problems import CannotOpen, Problem, Unreadable
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.summary import Summary
from ono99_tui.table.bot_seats import BotSeats
from ono99_tui.table.cast import DEFAULT_LEVEL
from ono99_tui.table.dealing import new_record, with_set_cards
from ono99_tui.table.games import Setup
from ono99_tui.table.host import Host
from ono99_tui.table.link import Link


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

    def host_record(self, record: Record, file: SaveFile | None = None) -> Link:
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

    def name_person(self, game: Summary, name: str) -> Problem | None:
        return renaming.name_person(game, name)

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        return saves.unfinished()

    def resume(self, game: Summary) -> Link | CannotOpen:
        path = saves.folder() / game.file
        try:
            return self.host_record(*saves.resume(path))
        except Unreadable as why:
            return why.at(path)

    def finished(self) -> list[Summary | CannotOpen]:
        return history.summaries(elsewhere=saves.finished_in_saves())

    def record_of(self, game: Summary) -> Record | CannotOpen:
        path = history.folder() / game.file
        try:
            return read_record(path)
        except Unreadable as why:
            return why.at(path)

    def _run(self, host: Host, seats: Collection[int]) -> Link:
        link = host.link(seats)
        task = asyncio.create_task(host.run())
        self._running.add(task)  # the event loop holds tasks only weakly
        task.add_done_callback(self._running.discard)
        return link
