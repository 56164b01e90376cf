"""Describes how a front end starts games and looks them up, without ever opening a file."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from itertools import count
from pathlib import PurePath
from typing import NamedTuple, Protocol

from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine import Card, Rules, View
from ono99_tui.engine.record import ORDINARY, PERSON, ModeData, Record, Seat
from ono99_tui.host.bots import file_and_class
from ono99_tui.host.link import Link
from ono99_tui.storage.problems import CannotOpen, CannotSave
from ono99_tui.storage.summary import Summary


class Setup(NamedTuple):
    """Describes the game that is wanted, before any card is dealt."""

    rules: Rules
    seats: tuple[Seat, ...]
    kind: str = ORDINARY
    deal: int | None = None
    """This is the deal number. With `None`, the deal is random."""
    series: datetime | None = None
    mode_data: ModeData = {}
    started: datetime | None = None
    """This is the game's start time, or `None` for now. A mode that sets it can find its game by it later."""


class FinishedGames(Protocol):
    """Offers queries that stay quick however long the history is.

    `storage.history.History` describes each of them.
    """

    def started_at(self, time: float) -> list[Summary]: ...

    def has_played_alone(self, person: int) -> bool: ...

    def each_outcome(self, person: int, kind: str) -> list[Summary]: ...

    def highest_mode_data(self, person: int, kind: str, count: int) -> list[Summary]: ...


class Games(Protocol):
    """Starts, continues and looks up games for a front end.

    It returns a game in progress only as a link. A record is available once the game is decided.
    """

    trusted_bots: Collection[str]
    """These are the bots in files that the command line named. No other file is ever loaded."""

    def start(self, setup: Setup) -> Link:
        """Start a new game, and return a link to its people's seats. It is saved unless only bots play."""

    def start_once(self, setup: Setup, is_it: Callable[[Summary], bool]) -> Link | CannotOpen:
        """Continue the earliest unfinished game that `is_it` accepts, and start one only if there is none.

        This is for a game that allows one try. Of two windows that ask at once, only one gets it.
        """

    def keep(self, record: Record) -> CannotSave | None:
        """Add a game that was played on someone else's device to the history."""

    def with_people(self, record: Record) -> Record:
        """Return a record, as it is stored, with the ids of its people. They are remembered from then on."""

    def start_scripted(self, setup: Setup, cards: str, plays: Sequence[Card]) -> Link:
        """Start an unsaved game with these cards on top of the deck, in which the bots follow `plays`.

        `plays` is indexed by move, so it has entries for the people's moves too.
        """

    def retry(self, record: Record, view: View) -> Link:
        """Start an unsaved game that continues a record from this view. Bots play for any other people."""

    async def with_bot(self, record: Record, seat: int, bot: str) -> Record:
        """Play a decided game again from the same deal with this bot in this seat, and return the record."""

    def unfinished(self) -> Iterator[Summary | CannotOpen]:
        """Yield the unfinished games, last played first. Those that a window has open are `in_use`."""

    def resume(self, game: Summary) -> Link | CannotOpen: ...

    def discard(self, game: Summary) -> CannotOpen | None:
        """Delete an unfinished game. Return the problem if that fails."""

    def finished(self) -> list[Summary | CannotOpen]:
        """Return the finished games, oldest first, and then the files that cannot be used."""

    def look_up(self) -> FinishedGames:
        """Bring the history up to date, and return the quick queries on it."""

    def record_of(self, game: Summary) -> Record | CannotOpen:
        """Return the record of a finished game, with its people's current names."""


_LONGEST_STEM = 10  # short enough for the number after it to fit in a seat


def take_seats(line_up: Sequence[str], people: Sequence[Seat] = ()) -> tuple[Seat, ...]:
    """Seat the people in order, and give each bot a name that nobody else at the table has."""
    taken = {person.name.casefold() for person in people[: line_up.count(PERSON)]}
    waiting = iter(people)

    def seat(bot: str) -> Seat:
        name = next(name for name in _names_for(bot, line_up) if name.casefold() not in taken)
        taken.add(name.casefold())
        return Seat(name, bot)

    return tuple(next(waiting, Seat("")) if who == PERSON else seat(who) for who in line_up)


def _names_for(bot: str, line_up: Sequence[str]) -> Iterator[str]:
    """Yield the names to try for a bot, in order.

    Only a character's name can lack a number, so no other bot looks like a character.
    """
    if bot in CHARACTERS:
        yield (stem := CHARACTERS[bot].name)
    else:
        rivals = [_stems(other) for other in line_up if other != bot]
        own = _stems(bot)
        stem = next((each for each in own if not any(each in theirs for theirs in rivals)), own[0])
    for number in count(2 if bot in CHARACTERS else 1):
        yield f"{stem[:1].upper()}{stem[1:]} {number}"


def _stems(bot: str) -> list[str]:
    """Return what a bot could be called, best first. For one in a file, that is its class, file or folder."""
    file, class_name = file_and_class(bot)
    words = (
        (class_name, PurePath(file).stem, PurePath(file).parent.name) if file else (bot.rpartition(":")[2],)
    )
    return [word[:_LONGEST_STEM] for word in words if word]
