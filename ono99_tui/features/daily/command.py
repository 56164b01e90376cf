"""`ono99-tui daily`."""

from argparse import Namespace

from ono99_tui.features.daily import PLACE
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, add_place_options, earlier_day
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    add_place_options(parser)
    parser.add_argument("--date", type=earlier_day, metavar="YYYY-MM-DD", help=_("an earlier day's deal"))
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    return Launcher(args).open_place(PLACE, args.name, args.date)
