"""The ladder, in lines."""

from ono99_tui.engine.record import Record
from ono99_tui.features.ladder import words
from ono99_tui.features.ladder.climb import Climb, climb_of, reaches_the_top
from ono99_tui.features.ladder.mode import MODE
from ono99_tui.frontend.rivalry import Rivalry, rivalry_of
from ono99_tui.plain.console import Console
from ono99_tui.plain.line_mode import LineMode
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import summarise
from ono99_tui.table.cast import CHARACTERS
from ono99_tui.table.link import Link
from ono99_tui.text import _
from ono99_tui.text.names import bot_description


async def choose_rung(lines: LineMode, player: Person) -> Link:
    session, games = lines.session, await lines.session.history()
    climb = climb_of(player.id, games)
    tutor = session.settings.for_person(player).tutor
    opponent = await _opponent(lines.console, climb, rivalry_of(player.id, games), tutor=tutor)
    return session.start(MODE, player, opponent)


async def tell_result(lines: LineMode, record: Record) -> None:
    if reaches_the_top(summarise("", record)):
        climb = climb_of(record.own_person or 0, await lines.session.history())
        lines.console.say(_("You are the champion!"), *words.summit(climb))


async def _opponent(console: Console, climb: Climb, rivalry: Rivalry, *, tutor: bool) -> str:
    """The next opponent, unless the player names one whom they have beaten."""
    *beaten, bot = climb.open_rungs
    console.say(*(f"{words.rung_title(each)}. {words.score_against(each, rivalry)}" for each in beaten))
    console.say(f"{_('Next')}: {words.rung_title(bot)}. {bot_description(bot)}")
    console.say(words.habit_line(bot), words.score_against(bot, rivalry), words.what_climbs(tutor=tutor))
    if not beaten:
        return bot
    by_name = {CHARACTERS[each].name.casefold(): each for each in climb.open_rungs}
    question = _("Press Enter to play {name}, or type an earlier name, new or quit.").format(
        name=CHARACTERS[bot].name
    )
    return by_name.get(await console.ask(question, "yes", *by_name), bot)
