"""From a line-up of people and bots to seats with names."""

from collections.abc import Iterator, Sequence
from itertools import count

from ono99_tui.engine.seats import PERSON, Seat
from ono99_tui.table.cast import CHARACTERS

_LONGEST_STEM = 10  # short enough for the number after it to fit in a seat


def take_seats(line_up: Sequence[str], people: Sequence[Seat] = ()) -> tuple[Seat, ...]:
    """Seat the people in order, and give each bot a name that nobody else at the table has."""
    taken = {person.name.casefold() for person in people[: line_up.count(PERSON)]}
    waiting = iter(people)

    def seat(bot: str) -> Seat:
        name = next(name for name in _names_for(bot) if name.casefold() not in taken)
        taken.add(name.casefold())
        return Seat(name, bot)

    return tuple(next(waiting, Seat("")) if who == PERSON else seat(who) for who in line_up)


def _names_for(bot: str) -> Iterator[str]:
    """Names to try, in order. Only a character's can lack a number, so no other bot looks like one."""
    if bot in CHARACTERS:
        yield (stem := CHARACTERS[bot].name)
    else:
        stem = bot.rpartition(":")[2][:_LONGEST_STEM]
    for number in count(2 if bot in CHARACTERS else 1):
        yield f"{stem[:1].upper()}{stem[1:]} {number}"
