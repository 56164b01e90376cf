"""`ono99-tui stats`."""

import asyncio
import json
from argparse import Namespace
from collections.abc import Sequence

from ono99_tui.features.statistics.lines import tell
from ono99_tui.features.statistics.milestones import milestone_figures, with_other_progress
from ono99_tui.features.statistics.results import players, score, streaks, with_opponents
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, add_display_options
from ono99_tui.plain.console import Console
from ono99_tui.storage.database import Database
from ono99_tui.storage.names import tidy_name
from ono99_tui.storage.people import Person
from ono99_tui.storage.summary import Summary
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    parser.add_argument("--name", help=_("whose statistics to tell"))
    parser.add_argument("--json", action="store_true", help=_("print everyone's figures as JSON"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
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
