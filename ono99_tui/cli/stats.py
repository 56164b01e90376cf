"""`ono99-tui stats`."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ono99_tui.cli.options import add_display_options
from ono99_tui.storage.settings_file import load_settings
from ono99_tui.table import bots
from ono99_tui.text import _
from ono99_tui.text.language import in_english, languages, use_language

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands
    from ono99_tui.storage.summary import Summary


def add_to(commands: "Commands") -> None:
    summary = _("tell how you have done so far")
    parser = commands.add_parser("stats", help=summary, description=summary)
    parser.add_argument("--name", help=_("whose statistics to tell"))
    parser.add_argument("--json", action="store_true", help=_("print everyone's figures as JSON"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    from ono99_tui.front.notices import Notices
    from ono99_tui.local_club import LocalClub
    from ono99_tui.plain.console import Console
    from ono99_tui.plain.statistics import statistics

    settings, problems = load_settings(languages(), bots.find, in_english)
    use_language(getattr(args, "lang", settings.language))
    club, notices = LocalClub(), Notices(lambda words: print(words, file=sys.stderr))
    notices.report(*problems)
    games = list(notices.readable(club.finished()))
    if args.json:
        print(json.dumps(_figures(games)))
        return 0
    console = Console(ascii_only=getattr(args, "ascii", False), number_row={})
    for line in statistics(games, club, notices, settings.first_name if args.name is None else args.name):
        console.say(line)
    return 0


def _figures(games: "Sequence[Summary]") -> dict[str, object]:
    from ono99_tui.storage.statistics import against_bots, people, score, streaks

    together = against_bots(games)
    streak, best_streak = streaks(together)
    return score(together)._asdict() | {
        "streak": streak,
        "best_streak": best_streak,
        "people": [{"name": each.name} | each.score._asdict() for each in people(games)],
    }
