"""Tells a daily deal's result, and lets the player choose a day, in line mode."""

from datetime import date, timedelta

from ono99_tui.app.features import Destination, OpenEntry
from ono99_tui.engine.record import Record
from ono99_tui.features.daily import open_daily
from ono99_tui.features.daily.model import Days, day_name, how_it_went, streak_words
from ono99_tui.features.daily.result import daily_result
from ono99_tui.features.puzzles import OF_THE_DAY
from ono99_tui.features.puzzles.progress import day_progress
from ono99_tui.i18n import _
from ono99_tui.line_mode.app import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.text.dates import read_day

_RECENT_DAYS = 7


async def tell_result(lines: LineMode, record: Record) -> None:
    result = await daily_result(lines.session.games, record, await lines.session.history())
    lines.console.say(result.headline, *result.facts, _("One line for a friend. It gives no card away."))
    lines.console.say(result.line_to_share, _("Type copy to copy it, or calendar for other days."))
    lines.console.offer_to_copy(result.line_to_share)


async def choose_day(lines: LineMode, player: Person) -> Destination:
    """List the last seven days, and open the deal or the puzzle of any day that the player types."""
    console, days = lines.console, await Days.load(lines.session, player)
    recent = {str(ago + 1): days.today - timedelta(days=ago) for ago in range(_RECENT_DAYS)}
    for number, each in recent.items():
        deal, puzzle_words = how_it_went(days[each]), day_progress(days[each].puzzle)
        console.say(f"{number}. {day_name(each, days.today)}: {deal}. {puzzle_words}.")
    if days.streak:
        console.say(streak_words(days.streak))
    console.say(_("For a day's puzzle, type puzzle and then its number or date."))
    question = _("Which day? Type its number or a date, no later than {today}.")
    while True:
        console.say(question.format(today=date.today()))
        answer = await console.hear() or "1"
        if await console.obey(answer):
            continue
        first, _space, rest = answer.partition(" ")
        wanted = (rest or "1") if (puzzle := first in ("puzzle", _("puzzle"))) else answer
        try:
            day = recent.get(wanted) or read_day(wanted)
        except ValueError as why:
            console.say(f"{why}.")
            continue
        if days.today != date.today() and wanted in recent:  # The numbers were listed before midnight.
            return await choose_day(lines, player)
        return OpenEntry(OF_THE_DAY, player, day) if puzzle else await open_daily(lines, player, day)
