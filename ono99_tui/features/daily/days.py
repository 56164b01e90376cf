"""How each day stands in a person's calendar."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import NamedTuple, Self

from ono99_tui.features.daily.streak import days_in_a_row, first_tries, played_on_the_day
from ono99_tui.features.puzzles.progress import Progress, Result
from ono99_tui.frontend.session import Session
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary


class Day(NamedTuple):
    date: date
    begun: bool
    place: int | None
    """Where the person finished, once the game is over."""
    on_the_day: bool
    puzzle: Result


class Days:
    def __init__(
        self,
        database: Database,
        person: int,
        finished: list[Summary],
        unfinished: Iterable[Summary],
        today: date,
    ) -> None:
        self.today, self.streak = today, days_in_a_row(person, finished, today)
        self._tries = first_tries(person, unfinished) | first_tries(person, finished)
        self._on_the_day = played_on_the_day(self._tries)
        self._puzzle_on = cache(Progress(database, person).on)

    @classmethod
    async def of(cls, session: Session, player: Person) -> Self:
        finished = await session.history()
        unfinished = session.notices.readable(session.games.unfinished())
        return cls(session.database, session.people.get(player.id).id, finished, unfinished, date.today())

    def __getitem__(self, day: date) -> Day:
        game = self._tries.get(str(day))
        return Day(
            day,
            game is not None,
            game.place if game else None,
            str(day) in self._on_the_day,
            self._puzzle_on(day),
        )
