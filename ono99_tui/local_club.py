"""The club on this machine: it puts hosts and files together, out of the front ends' reach."""

import asyncio
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from functools import partial

from ono99_tui.engine import View
from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import DEFAULT_LEVEL, PERSON
from ono99_tui.front.gathering import Gathering, Hosting, OwnGathering
from ono99_tui.storage import history, saves
from ono99_tui.storage.locks import clear_up
from ono99_tui.storage.problems import CannotOpen, Problem, Unreadable
from ono99_tui.storage.record_file import read_record
from ono99_tui.storage.saves import SaveFile
from ono99_tui.storage.settings import Settings
from ono99_tui.storage.summary import Summary
from ono99_tui.table import seating, set_games
from ono99_tui.table.bot_seats import BotSeats
from ono99_tui.table.host import Host
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.link import Link


class LocalClub:
    def __init__(self, trusted: Collection[str] = ()) -> None:
        self._trusted = trusted
        self._running: set[asyncio.Task[Record]] = set()
        clear_up()

    def start(self, record: Record, file: SaveFile | None = None) -> Link:
        return self._run(self._host_for(record, file), record.own_seats)

    def new_game(self, table: Settings, deal: int | None = None) -> Link:
        seats = take_seats(table.seats, table.names)
        return self.start(seating.new_game(table.table_rules, seats, deal))

    def rematch(self, last: Record) -> Link:
        kind = Kind.LADDER if last.kind is Kind.LADDER else Kind.ORDINARY
        return self.start(replace(seating.rematch(last), kind=kind))

    def same_deal(self, record: Record) -> Link:
        return self.start(seating.new_game(record.rules, record.seats, record.seed))

    def at_level(self, last: Record, level: str) -> Link:
        line_up = Settings(seats=tuple(seat.bot or PERSON for seat in last.seats)).seats_at(level)
        seats = take_seats(line_up, [last.seats[seat].name for seat in last.people])
        return self.start(seating.new_game(last.rules, seats))

    def ladder_match(self, name: str, opponent: str) -> Link:
        return self.start(set_games.ladder_match(name, opponent))

    def daily_deal(self, name: str, day: date) -> Link:
        return self.start(set_games.daily_deal(name, day))

    async def with_the_expert(self, record: Record, seat: int) -> Record:
        seats = tuple(
            each._replace(bot="expert") if at == seat else each for at, each in enumerate(record.seats)
        )
        return await Host(seating.new_game(record.rules, seats, record.seed)).run()

    async def host(self, table: Settings, asked: Hosting) -> OwnGathering:
        from ono99_tui.net.hosted import HostedTable

        return await HostedTable.open(table, asked, self._host_for)

    async def host_again(self, game: Summary, settings: Settings) -> OwnGathering | CannotOpen:
        from ono99_tui.net.hosted import HostedTable

        path = saves.folder() / game.file
        try:
            record, file = saves.resume(path)
        except Unreadable as why:
            return why.at(path)
        try:
            return await HostedTable.reopen(
                record, partial(self._host_for, record, file), settings, self._host_for
            )
        except BaseException:
            file.close()
            raise

    async def join(self, link: str, name: str, *, watch: bool) -> Gathering:
        from ono99_tui.net.visit import Visit

        return await Visit.begin(link, name, watch=watch)

    def tutorial(self, name: str) -> Link:
        from ono99_tui.front import tutorial  # and with it the coach, which the menu does not need

        record = seating.new_game(STANDARD, take_seats(tutorial.LINE_UP, [name]), deal=0)
        record = seating.with_set_cards(record, tutorial.CARDS)
        script = [step.card for step in tutorial.steps()]
        return self._run(Host(record, bots=BotSeats(record, script=script)), record.people)

    def retry(self, record: Record, view: View) -> Link:
        """Bots play for any other people. The host has no file, so nothing is stored."""
        seats = tuple(
            each if each.bot or at == view.seat else each._replace(bot=DEFAULT_LEVEL)
            for at, each in enumerate(record.seats)
        )
        record = replace(record, seats=seats, plays=record.plays[: view.move])
        # A later shuffle of the discards would not hold the cards that are played this time.
        record = replace(record, shuffles=record.shuffles[: record.progress.shuffles_used])
        return self._run(Host(record, bots=BotSeats(record, self._trusted)), [view.seat])

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        return saves.unfinished()

    def resume(self, game: Summary) -> Link | CannotOpen:
        path = saves.folder() / game.file
        try:
            return self.start(*saves.resume(path))
        except Unreadable as why:
            return why.at(path)

    def discard(self, game: Summary) -> CannotOpen | None:
        from ono99_tui.storage.rooms import forget_room

        path = saves.folder() / game.file
        try:
            forget_room(saves.discard(path))
        except Unreadable as why:
            return why.at(path)
        return None

    def finished(self) -> list[Summary | CannotOpen]:
        return history.summaries(elsewhere=saves.stranded())

    def record_of(self, game: Summary) -> Record | CannotOpen:
        path = history.folder() / game.file
        try:
            return read_record(path)
        except Unreadable as why:
            return why.at(path)

    def claim(self, name: str) -> tuple[int, list[Problem]]:
        from ono99_tui.storage.claiming import claim

        return claim(name)

    def _host_for(self, record: Record, file: SaveFile | None = None) -> Host:
        return Host(record, file or SaveFile.new(record), BotSeats(record, self._trusted))

    def _run(self, host: Host, seats: Collection[int]) -> Link:
        link = host.link(seats)
        task = asyncio.create_task(host.run())
        self._running.add(task)  # the event loop holds tasks only weakly
        task.add_done_callback(self._running.discard)
        return link
