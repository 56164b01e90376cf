"""Reads a day as people type it, in English or Dutch."""

import re
from contextlib import suppress
from datetime import date

from ono99_tui.i18n import _, languages

_LONGEST = 40


def playable_day(text: str) -> date | None:
    """Return the day of an ISO 8601 date, or `None` if it is not one or is in the future."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) <= date.today():
            return day
    return None


def read_day(text: str) -> date:
    """Return the day that was typed, such as "yesterday", "25-12-2026" or "5 June".

    Raise `ValueError`, with a message for the player, if the day is unclear or in the future.
    """
    days = {day} if (day := playable_day(text)) else _meanings(text.strip())
    days = {day for day in days if day <= date.today()}
    if len(days) > 1:
        message = _("{text!r} could be {one} or {other}: type one of those")
        raise ValueError(message.format(text=text, one=min(days), other=max(days)))
    if not days:
        message = _("{text!r} is not allowed: choose a date as YYYY-MM-DD, no later than {today}")
        raise ValueError(message.format(text=text[:_LONGEST], today=date.today()))
    return days.pop()


def _meanings(text: str) -> set[date]:
    """Return each day that the text could mean. A date that starts with its year has its month next."""
    if len(text) > _LONGEST or text.isdecimal() or re.match(r"\d{4}\D(1[3-9]|[2-9]\d)", text):
        return set()
    import dateparser  # This takes a third of a second.

    year_first = re.match(r"\d{4}", text)
    readings = (
        dateparser.parse(
            text,
            languages=list(languages()),
            settings={"DATE_ORDER": order, "PREFER_DATES_FROM": "past", "REQUIRE_PARTS": ["day", "month"]},
        )
        for order in (["YMD"] if year_first else ["DMY", "MDY"])
    )
    return {reading.date() for reading in readings if reading}
