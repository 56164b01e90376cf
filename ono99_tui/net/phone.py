"""Passes a place at the table on to a browser."""

from ono99_tui.net.limits import Line
from ono99_tui.net.room import Place


async def attend_phone(place: Place, line: Line, languages: str) -> None:
    raise NotImplementedError
