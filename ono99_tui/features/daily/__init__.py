"""The daily deal is one short game a day, with the same cards for everyone."""

from argparse import Namespace
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import TYPE_CHECKING

from ono99_tui.app.features import (
    Destination,
    EntryPoint,
    Key,
    LineCommand,
    MenuRow,
    Mode,
    OpenEntry,
    Subcommand,
    Suggestion,
    ordinary_rematch,
)
from ono99_tui.app.session import FrontEnd
from ono99_tui.characters.cast import CAST
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import Parser, add_player_options, day_up_to_today
from ono99_tui.engine.record import PERSON, Record
from ono99_tui.engine.rules import STANDARD
from ono99_tui.features.daily.model import DAILY_KIND, album_part, day_of, first_tries, menu_progress
from ono99_tui.features.ladder.model import climb_of
from ono99_tui.host.games import Setup
from ono99_tui.host.seating import take_seats
from ono99_tui.i18n import N_, _
from ono99_tui.storage.people import Person, player_of
from ono99_tui.storage.summary import Summary

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def daily_deal(player: Person, day: date) -> Setup:
    """Return the setup of a day's deal.

    The cards and the opponents follow from the date, so any two copies of the game agree without a server.
    One opponent is from the weaker half of the cast, and one from the stronger.
    """
    digest, half = sha256(f"O'NO 99 daily deal {day}".encode()).digest(), len(CAST) // 2
    seats = take_seats([PERSON, CAST[digest[0] % half], CAST[half + digest[1] % half]], [player.seat])
    return Setup(
        STANDARD.with_house_rules(tokens=1),
        seats,
        DAILY_KIND,
        int.from_bytes(digest[2:8]),
        mode_data={"day": str(day)},
    )


async def open_daily(front_end: FrontEnd, player: Person, day: date | None = None) -> Destination:
    """Open the deal of a day, which is today by default.

    Only the first try counts. Return its record if it is over, so that the result is shown, and otherwise
    continue or start it.
    """
    session, day = front_end.session, day or date.today()
    games, id = await session.history(), session.people.get(player.id).id
    if finished := first_tries(id, games).get(str(day)):
        return session.notices.or_report(session.games.record_of(finished))
    return session.start_once(lambda game: str(day) in first_tries(id, [game]), MODE, player, day)


def _invite(player: Person, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest today's deal if it is unplayed, but only after a first win on the ladder."""
    if str(date.today()) in first_tries(player.id, games) or not climb_of(player.id, games).beaten:
        return None
    return _todays_deal(player, _("Daily deal"))


def _suggest(record: Record, games: Sequence[Summary]) -> Suggestion | None:
    """Suggest today's deal after an earlier day's, if today's is unplayed.

    The review is not suggested, because the result offers it already.
    """
    player = player_of(record)
    if day_of(record) == str(date.today()) or str(date.today()) in first_tries(player.id, games):
        return None
    return _todays_deal(player, _("Today's deal"))._replace(first=True)


def _todays_deal(player: Person, label: str) -> Suggestion:
    return Suggestion(
        OpenEntry(DAILY, player), _("Today's deal is waiting: the same cards for everyone."), label
    )


async def _show_result(app: "Navigator", record: Record) -> None:
    from ono99_tui.features.daily.screens import show_result

    await show_result(app, record)


async def _tell_result(lines: "LineMode", record: Record) -> None:
    from ono99_tui.features.daily.lines import tell_result

    await tell_result(lines, record)


MODE = Mode(
    DAILY_KIND,
    deal=daily_deal,
    rematch=ordinary_rematch,
    suggest=_suggest,
    invite=_invite,
    result_screen=_show_result,
    result_lines=_tell_result,
    can_delete=False,  # Deleting the game would allow another first try.
    title=N_("Daily deal {day}"),
    short_title=N_("daily"),
    deal_name=day_of,
    saved=N_("the daily deal, round {round}"),
)


def configure(parser: Parser) -> None:
    add_player_options(parser)
    parser.add_argument("--date", type=day_up_to_today, metavar="DAY", help=_("an earlier day's deal"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    return Launcher(args).enter(DAILY, args.name, args.date)


DAILY = EntryPoint(
    "daily",
    open_daily,
    open_daily,
    menu=(MenuRow("today", N_("Daily deal"), progress=menu_progress),),
    album=album_part,
    typed=LineCommand(N_("daily")),
    command=Subcommand(N_("play today's deal, which is the same for everyone"), configure),
    mode=MODE,
)


async def _open_calendar(app: "Navigator", player: Person, day: date | None = None) -> None:
    from ono99_tui.features.daily.screens import open_calendar

    await open_calendar(app, player, day)


async def _choose_day(lines: "LineMode", player: Person) -> Destination:
    from ono99_tui.features.daily.lines import choose_day

    return await choose_day(lines, player)


PUZZLE_KEY = Key("puzzle", "d", at_the_table=False, listed_before="log")
TODAY = EntryPoint(
    "today",
    _open_calendar,
    _choose_day,
    menu=(
        MenuRow(
            "main",
            N_("Today"),
            N_("A new deal and a new puzzle, every day."),
            N_("One short game and one puzzle, with the same cards for everyone."),
            key="t",
        ),
    ),
    typed=LineCommand(N_("calendar")),
    keys=(PUZZLE_KEY,),
)
