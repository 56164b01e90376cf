"""The statistics show what each person's finished games add up to."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ono99_tui.app.album import AlbumPart
from ono99_tui.app.features import EntryPoint, LineCommand, MenuRow, Subcommand
from ono99_tui.cli.options import Parser, add_display_options
from ono99_tui.i18n import N_, _
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary

if TYPE_CHECKING:
    from ono99_tui.line_mode.app import LineMode
    from ono99_tui.tui.navigator import Navigator


def configure(parser: Parser) -> None:
    """Add the options of the `stats` command to its parser."""
    parser.add_argument("--name", help=_("whose statistics to tell"))
    parser.add_argument("--json", action="store_true", help=_("print everyone's figures as JSON"))
    add_display_options(parser)
    parser.set_defaults(run=_print_statistics)


def _print_statistics(args: Namespace) -> int:
    from ono99_tui.features.statistics.lines import print_statistics

    return print_statistics(args)


async def _tell_statistics(lines: "LineMode", player: Person) -> None:
    from ono99_tui.features.statistics.lines import tell_statistics

    await tell_statistics(lines, player)


async def _open_statistics(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.statistics.screens import open_statistics

    await open_statistics(app, player)


def _album_part(_database: Database, games: Sequence[Summary], person: Person) -> AlbumPart:
    from ono99_tui.features.statistics.model import player_for, players

    played, won = player_for(person, players(games)).score
    return AlbumPart(_("Games"), _("{wins} of {games} won").format(wins=won, games=played), begun=played > 0)


STATISTICS = EntryPoint(
    "stats",
    _open_statistics,
    _tell_statistics,
    menu=(MenuRow("album", N_("Statistics")),),
    album=_album_part,
    typed=LineCommand(N_("stats"), leaves_game=False),
    command=Subcommand(N_("tell how you have done so far"), configure),
)
