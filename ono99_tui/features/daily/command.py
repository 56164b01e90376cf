"""`ono99-tui daily`."""

from argparse import ArgumentTypeError, Namespace
from datetime import date

from ono99_tui.features.daily import PLACE
from ono99_tui.features.daily.days import playable_day
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, add_place_options
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    add_place_options(parser)
    parser.add_argument("--date", type=_earlier_day, metavar="YYYY-MM-DD", help=_("an earlier day's deal"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    return Launcher(args).open_place(PLACE, args.name, args.date)


def _earlier_day(text: str) -> date:
    if day := playable_day(text):
        return day
    message = _("{text!r} is not allowed: choose a date as YYYY-MM-DD, no later than {today}")
    raise ArgumentTypeError(message.format(text=text, today=date.today()))
