"""Declares the ladder, on which a person meets the twelve characters head to head, one after another."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ono99_tui.app.features import (
    EntryPoint,
    LineCommand,
    MenuRow,
    Mode,
    OpenEntry,
    Subcommand,
    Suggestion,
    suggest_rematch,
)
from ono99_tui.app.scores import Rivalry, rivalry_of
from ono99_tui.characters.cast import CHARACTERS
from ono99_tui.engine.record import PERSON, Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.ladder.model import (
    LADDER_KIND,
    Climb,
    album_part,
    climb_of,
    climbs,
    habit_line,
    menu_progress,
    reaches_the_top,
    rung_title,
    score_against,
    summit,
    what_climbs,
)
from ono99_tui.host.games import Setup
from ono99_tui.host.link import Link
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person, player_of
from ono99_tui.storage.summary import Summary, including, summarise
from ono99_tui.text.names import bot_description, bot_name

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.line_mode.console import Console
    from ono99_tui.tui.navigator import Navigator


async def choose_rung(lines: "LineMode", player: Person) -> Link:
    """Ask in line mode which opponent to play on the ladder, and start that game."""
    session, games = lines.session, await lines.session.history()
    climb = climb_of(player.id, games)
    tutor = session.settings.for_person(player).tutor
    opponent = await _opponent(lines.console, climb, rivalry_of(player.id, games), tutor=tutor)
    return session.start(MODE, player, opponent)


async def tell_result(lines: "LineMode", record: Record) -> None:
    """Congratulate the player in line mode if this game beat the last rung. Otherwise say nothing."""
    if reaches_the_top(summarise("", record)):
        climb = climb_of(record.own_person or 0, await lines.session.history())
        lines.console.say(_("You are the champion!"), *summit(climb))


async def _opponent(console: "Console", climb: Climb, rivalry: Rivalry, *, tutor: bool) -> str:
    """Describe the open rungs, and return the next opponent, or a beaten one whom the player names."""
    *beaten, bot = climb.open_rungs
    console.say(*(f"{rung_title(each)}. {score_against(each, rivalry)}" for each in beaten))
    console.say(f"{_('Next')}: {rung_title(bot)}. {bot_description(bot)}")
    console.say(habit_line(bot), score_against(bot, rivalry), what_climbs(tutor=tutor))
    if not beaten:
        return bot
    by_name = {CHARACTERS[each].name.casefold(): each for each in climb.open_rungs}
    question = _("Press Enter to play {name}, or type an earlier name, new or quit.").format(
        name=CHARACTERS[bot].name
    )
    return by_name.get(await console.ask(question, "yes", *by_name), bot)


async def _open_summit(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.ladder.screens import open_summit

    await open_summit(app, player)


_SUMMIT = EntryPoint("summit", _open_summit, choose_rung)


def ladder_match(player: Person, opponent: str) -> Setup:
    """Return the setup of a head-to-head game. With two tokens each, it takes about three minutes."""
    return Setup(STANDARD.with_house_rules(tokens=2), take_seats([PERSON, opponent], [player.seat]))


def _suggest(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest the champion's screen, the next rung or a rematch. Return `None` if no rung was at stake."""
    this, player = summarise("", record), player_of(record)
    climb = climb_of(player.id, including(games, this))
    if reaches_the_top(this):
        return Suggestion(
            OpenEntry(_SUMMIT, player), _("There is nobody left to beat!"), _("To the top"), first=True
        )
    if climb.at_the_top or (not climbs(this) and this.bots[0] != climb.open_rungs[-1]):
        return None
    if climbs(this):
        words = _("Next on the ladder: {name}.").format(name=bot_name(climb.open_rungs[-1]))
        return Suggestion(OpenEntry(LADDER, player), words, _("Climb on"), first=True)
    words = _("A win with help earns no rung. Now try without!") if this.won else _("Beat {name} to climb.")
    return suggest_rematch(words.format(name=bot_name(this.bots[0])))


def _invite(player: Person, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest the next rung after a game of another mode, unless the player has beaten them all."""
    if (climb := climb_of(player.id, games)).at_the_top:
        return None
    words = _("{name} is waiting for you on the ladder.").format(name=bot_name(climb.open_rungs[-1]))
    return Suggestion(OpenEntry(LADDER, player), words, _("Ladder"))


MODE = Mode(
    LADDER_KIND,
    deal=ladder_match,
    suggest=_suggest,
    invite=_invite,
    result_lines=tell_result,
    title=N_("Ladder"),
    short_title=N_("ladder"),
    saved=N_("the ladder, round {round}"),
    hint_cost=N_("With a hint, a win does not move you up the ladder."),
)


async def _open_ladder(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.ladder.screens import open_ladder

    await open_ladder(app, player)


LADDER = EntryPoint(
    "ladder",
    _open_ladder,
    choose_rung,
    menu=(
        MenuRow(
            "main",
            N_("Ladder"),
            N_("Twelve opponents. How far will you get?"),
            N_("Meet them head to head. Each win opens the next rung."),
            key="l",
            progress=menu_progress,
        ),
    ),
    typed=LineCommand(N_("ladder")),
    command=Subcommand(N_("meet the twelve characters, one by one")),
    mode=MODE,
    album=album_part,
)
