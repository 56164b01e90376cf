"""The ladder, in lines."""

from ono99_tui.plain.console import Console
from ono99_tui.storage.ladder import Climb
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.text import _, ladder
from ono99_tui.text.names import bot_description


async def choose_rung(console: Console, climb: Climb, *, tutor: bool) -> str:
    """The next opponent, unless the player names one whom they have beaten."""
    *beaten, bot = climb.open_rungs
    console.say(*(f"{ladder.rung_title(each)}. {ladder.score_against(each, climb)}" for each in beaten))
    console.say(f"{_('Next')}: {ladder.rung_title(bot)}. {bot_description(bot)}")
    console.say(ladder.habit_line(bot), ladder.score_against(bot, climb), ladder.what_climbs(tutor=tutor))
    if not beaten:
        return bot
    by_name = {CHARACTERS[each].name.casefold(): each for each in climb.open_rungs}
    question = _("Press Enter to play {name}, or type an earlier name, new or quit.").format(
        name=CHARACTERS[bot].name
    )
    return by_name.get(await console.ask(question, "yes", *by_name), bot)
