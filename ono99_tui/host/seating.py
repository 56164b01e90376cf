"""Seats the people and the bots of a new game, and gives each bot a name of its own."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePath

from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.record import PERSON, Seat
from ono99_tui.host.bots import file_and_class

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
