"""`ono99-tui rename`."""

from argparse import Namespace

from ono99_tui.features.people.renaming import NotChanged, person_called, rename, undo
from ono99_tui.frontend.places import Failure
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, UsageError, add_display_options
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    parser.add_argument("old", metavar="OLD", nargs="?", help=_("the present name, or You for none"))
    parser.add_argument("new", metavar="NEW", nargs="?", help=_("the new name, which may exist already"))
    parser.add_argument("--undo", action="store_true", help=_("take back the last rename"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    if (args.old is not None) if args.undo else args.new is None:
        raise UsageError(_("give the old name and the new one, or only --undo"))
    session = Launcher(args).bare_session()
    try:
        played = list(session.notices.readable([*session.games.finished(), *session.games.unfinished()]))
        print(
            undo(session)
            if args.undo
            else rename(session, played, person_called(session, args.old), args.new)
        )
    except NotChanged as why:
        raise Failure(why) from None
    return 0
