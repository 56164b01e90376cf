"""The games whose table is set for the player: a rung of the ladder, and the daily deal."""

from dataclasses import replace
from datetime import date
from hashlib import sha256

from ono99_tui.engine.record import Kind, Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.engine.seats import LADDER, PERSON
from ono99_tui.table.line_up import take_seats
from ono99_tui.table.seating import new_game


def ladder_match(name: str, opponent: str) -> Record:
    """Two tokens make it about three minutes."""
    record = new_game(STANDARD.with_house_rules(tokens=2), take_seats([PERSON, opponent], [name]))
    return replace(record, kind=Kind.LADDER)


def daily_deal(name: str, day: date) -> Record:
    """All of it follows from the date, so that any two copies of the game agree with no server.

    One opponent is from the lower half of the ladder, and one from the upper.
    """
    digest, half = sha256(f"O'NO 99 daily deal {day}".encode()).digest(), len(LADDER) // 2
    seats = take_seats([PERSON, LADDER[digest[0] % half], LADDER[half + digest[1] % half]], [name])
    record = new_game(STANDARD.with_house_rules(tokens=1), seats, deal=int.from_bytes(digest[2:8]))
    return replace(record, kind=Kind.DAILY, day=day)
