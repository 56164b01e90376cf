"""`ono99-tui play`."""

from argparse import Namespace

from ono99_tui.frontend.modes import ordinary_game
from ono99_tui.launch.options import Parser, add_display_options, add_seed, add_twist
from ono99_tui.launch.table_options import add_table_options, prepare
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    add_table_options(parser, _("your name; repeat for people sharing the keyboard"))
    add_twist(parser)
    add_seed(parser, _("the deal number, to play the same cards again"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    launcher, table = prepare(args)
    return launcher.play(ordinary_game(table, launcher.people.get_each(table.seated), args.seed))
