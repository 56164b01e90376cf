"""`ono99-tui tour`."""

from argparse import Namespace

from ono99_tui.features.tour import PLACE
from ono99_tui.features.tour.stored_runs import Runs
from ono99_tui.features.tour.tables import STAKES
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, UsageError, add_place_options, add_seed, whole_number
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    add_place_options(parser)
    add_seed(parser, _("the same seed gives the same tables and rewards"))
    parser.add_argument(
        "--stake", type=whole_number(1, len(STAKES)), metavar="N", help=_("how hard, from 1 to your highest")
    )
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    launcher = Launcher(args)
    runs = Runs(launcher.database, launcher.choose_player(args.name).id)
    if (args.stake or 1) > (top := runs.top_stake()):
        message = _("stake {stake} is not open yet: first clear stake {top}")
        raise UsageError(message.format(stake=args.stake, top=top))
    if (begun := runs.unfinished()) and (
        args.seed not in (None, begun.seed) or args.stake not in (None, begun.stake)
    ):
        raise UsageError(_("another run is going: leave out --seed and --stake, and finish it or give it up"))
    return launcher.open_place(PLACE, args.name, args.seed, args.stake)
