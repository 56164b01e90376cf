"""Days and streaks in words."""

from datetime import date

from ono99_tui.features.daily.days import Day
from ono99_tui.text import _, ngettext
from ono99_tui.text.names import ordinal


def month_name(day: date) -> str:
    """From the catalogue, because `strftime` follows the system's language, and not the game's."""
    months = _("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def weekdays() -> list[str]:
    return _("Mon Tue Wed Thu Fri Sat Sun").split()


def day_name(day: date, today: date) -> str:
    if day == today:
        return _("Today")
    return f"{weekdays()[day.weekday()]} {day.day} {month_name(day)}"


def how_it_went(day: Day) -> str:
    if not day.place:
        return _("begun") if day.begun else _("not played")
    outcome = _("won") if day.place == 1 else ordinal(day.place)
    words = _("{outcome}, on the day") if day.on_the_day else _("{outcome}, played later")
    return words.format(outcome=outcome)


def streak_words(streak: int) -> str:
    words = ngettext("Your streak: {count} day.", "Your streak: {count} days in a row.", streak)
    return words.format(count=streak)
