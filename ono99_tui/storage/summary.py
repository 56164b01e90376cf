"""Reduces a stored game to a few facts, which are enough to list and count it and show none of its cards."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple

from ono99_tui.engine.record import PRACTICE, ModeData, Record
from ono99_tui.storage.people import Person

HOSTED = "hosted"
"""Several devices follow a game of this kind. Its deal is secret until the end, and nobody can pause it."""

_EARLIEST, _LATEST = 86_400.0, 32_503_680_000.0
"""These are 2 January 1970 and the year 3000. Every system can show a local time between them."""


class Summary(NamedTuple):
    """Holds the facts about a record that lists and statistics use. Its times are Unix times."""

    file: str
    """This is the file's name in its folder, or a whole path for a finished game that is among the saves."""
    started: float
    """This is the start, moved into the range of times that every system can show."""
    ended: float
    """This is when the game ended, or the record's start if it has no end."""
    seed: int
    edition: str
    players: int
    round: int
    decided: bool
    kind: str
    mode_data: ModeData
    series: float
    """This is when the first game of the series started, which may be this game."""
    names: tuple[str, ...]
    """These are the names of the people at this keyboard."""
    people: tuple[int | None, ...]
    """This has the id of each of those people, or `None` if the seat counts for nobody."""
    key: str
    """This is the game's `game_key`."""
    winner: int
    """This is the winner's index in `names`, or -1 if none of those people won."""
    winning_seat: int
    """This is the winner's seat, or -1 if the game has no winner yet."""
    winning_bot: str
    """This names the bot that won. It is empty if no bot has won."""
    helped_people: tuple[bool, ...]
    bots: tuple[str, ...]
    plays: int
    identity: str
    """This hash is the same for every copy of a finished game.

    The exception is a hosted game, where the copies that different people keep have different hashes.
    """
    opponents: tuple[str, ...]
    """These are the names of the bots, and of the people on other devices."""
    place: int | None
    """This is where the first person at this keyboard finished, once that is known."""
    utc_offset: int | None
    twist: str
    even: bool
    """This says whether no seat had a kit, such as pockets or its own tokens. Only such games are scored."""
    in_use: bool = False
    """This says whether a window has this unfinished game open."""

    def with_people(self, people: Sequence[Person | None]) -> "Summary":
        """Return the summary with each person's id and current name. `None` keeps the record's name."""
        return self._replace(
            names=tuple(each.name if each else name for each, name in zip(people, self.names, strict=True)),
            people=tuple(each.id if each else None for each in people),
        )

    def belongs_to(self, person: int) -> bool:
        """Return whether a person plays in this game, or nobody at this keyboard does."""
        return person in self.people or not self.people

    def index_of(self, person: int) -> int | None:
        """Return a person's index in `people`, or `None` if they did not play."""
        return self.people.index(person) if person in self.people else None

    @property
    def won(self) -> bool:
        """Return whether the winner was a person at this keyboard."""
        return self.winner >= 0

    @property
    def helped(self) -> bool:
        return any(self.helped_people)

    @property
    def practice(self) -> bool:
        return self.kind == PRACTICE

    @property
    def scored(self) -> bool:
        """Return whether this game is in a person's count of games: it is over, and no seat had a kit."""
        return self.decided and self.even

    @property
    def has_secret_deal(self) -> bool:
        return self.kind == HOSTED and not self.decided

    @property
    def has_opponents(self) -> bool:
        """Return whether people at this keyboard played against anyone else, so that "you" won or lost."""
        return 0 < len(self.names) < self.players


def including(games: Iterable[Summary], game: Summary) -> list[Summary]:
    """Return the games with this one last, whether or not the history has it yet."""
    return [*(each for each in games if each.identity != game.identity), game]


def summarise(file: str, record: Record) -> Summary:
    own, winner = record.own_seats, record.progress.winner
    bots = tuple(seat.bot for seat in record.seats if seat.bot is not None)
    return Summary(
        file=file,
        started=start_time(record.started),
        ended=(record.ended or record.started).timestamp(),
        seed=0 if record.kind == HOSTED and not record.decided else record.seed,
        edition=record.rules.name,
        players=len(record.seats),
        round=record.progress.round,
        decided=record.decided,
        kind=record.kind,
        mode_data=record.mode_data,
        series=(record.series or record.started).timestamp(),
        names=tuple(record.seats[seat].name for seat in own),
        people=tuple(record.seats[seat].person for seat in own),
        key=game_key(record),
        winner=own.index(winner) if winner in own else -1,
        winning_seat=-1 if winner is None else winner,
        winning_bot="" if winner is None else record.seats[winner].bot or "",
        helped_people=tuple(seat in record.helped for seat in own),
        bots=bots,
        plays=len(record.plays),
        identity=_identity(record),
        opponents=tuple(seat.name for number, seat in enumerate(record.seats) if number not in own),
        place=record.place_of(own[0]) if own else None,
        utc_offset=record.utc_offset,
        twist=record.rules.twist,
        even=not record.rules.kits,
    )


def start_time(started: datetime) -> float:
    """Return a record's `started` as its summary has it."""
    return min(max(started.timestamp(), _EARLIEST), _LATEST)


def game_key(record: Record) -> str:
    """Return the key under which the database knows who sat in a game. Playing never changes it.

    It depends on the names that the game was started with, so give it the record as it is stored.
    """
    own = [(seat, record.seats[seat].name) for seat in record.own_seats]
    return blake2b(ascii((record.started.isoformat(), record.seed, own)).encode(), digest_size=8).hexdigest()


def _identity(record: Record) -> str:
    """Return a hash of the game. It omits the plays after the last person is out, which a copy may lack."""
    plays, people = record.plays, record.people
    moves = [move for move, play in enumerate(plays) if play.seat in people]
    end = max(moves, default=-1) + 1 if record.only_bots_left else len(plays)
    rules = record.rules
    table = (
        rules.twist or rules.name,
        rules.tokens,
        rules.stops_at_zero,
        rules.has_pass_double,
        [seat.bot for seat in record.seats],
    )
    cards = " ".join([play.card for play in plays[:end]])
    return blake2b(
        ascii((record.started.isoformat(), record.seed, table, cards, *sorted(record.remote))).encode(),
        digest_size=8,
    ).hexdigest()
