"""The statistics show what each person's finished games add up to."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ono99_tui.app.features import EntryPoint, LineCommand, MenuRow, Subcommand
from ono99_tui.cli.launcher import Launcher
from ono99_tui.cli.options import Parser, add_display_options
from ono99_tui.features.statistics.lines import tell, tell_statistics
from ono99_tui.features.statistics.model import (
    milestone_figures,
    players,
    score,
    streaks,
    with_opponents,
    with_other_progress,
)
from ono99_tui.i18n import N_, _
from ono99_tui.line_mode.console import Console
from ono99_tui.storage.database import Database
from ono99_tui.storage.people import Person, tidy_name
from ono99_tui.storage.summary import Summary

if TYPE_CHECKING:
    from ono99_tui.tui.navigator import Navigator


def configure(parser: Parser) -> None:
    """Add the options of the `stats` command to its parser."""
    parser.add_argument("--name", help=_("whose statistics to tell"))
    parser.add_argument("--json", action="store_true", help=_("print everyone's figures as JSON"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    """Print one person's statistics, or everyone's figures with `--json`. Return the exit status."""
    session = Launcher(args).bare_session()
    games = list(session.notices.readable(session.games.finished()))
    if args.json:
        print(json.dumps(_figures(games, session.database)))
        return 0
    console = Console(ascii_only=getattr(args, "ascii", False), number_row={})
    whose = (
        session.player()
        if args.name is None
        else session.people.find(args.name) or Person(0, tidy_name(args.name))
    )
    asyncio.run(tell(console, games, session, whose, asked_for=args.name is not None))
    return 0


def _figures(games: Sequence[Summary], database: Database) -> dict[str, object]:
    """Return the data that `stats --json` prints."""
    together, everyone = with_opponents(games), with_other_progress(players(games), database)
    streak, best_streak = streaks(together)
    return score(together)._asdict() | {
        "streak": streak,
        "best_streak": best_streak,
        "people": [
            {"name": each.name} | each.score._asdict() | figures
            for each, figures in zip(everyone, milestone_figures(everyone, database), strict=True)
        ],
    }


async def _open_statistics(app: "Navigator", player: Person) -> None:
    from ono99_tui.features.statistics.screens import open_statistics

    await open_statistics(app, player)


STATISTICS = EntryPoint(
    "stats",
    _open_statistics,
    tell_statistics,
    menu=(MenuRow("games", N_("Statistics"), N_("How you have done so far."), key="s"),),
    typed=LineCommand(N_("stats"), leaves_game=False),
    command=Subcommand(N_("tell how you have done so far"), configure),
)
