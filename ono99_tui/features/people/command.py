"""`ono99-tui rename`."""

import sys
from argparse import Namespace

from ono99_tui.frontend.places import Failure
from ono99_tui.launch.options import Parser, UsageError, add_display_options
from ono99_tui.text import _


def configure(parser: Parser) -> None:
    parser.add_argument("old", metavar="OLD", nargs="?", help=_("the present name, or You for none"))
    parser.add_argument("new", metavar="NEW", nargs="?", help=_("the new name, which may exist already"))
    parser.add_argument("--undo", action="store_true", help=_("take back the last rename"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    from ono99_tui.features.people.renaming import NotRenamed, rename, undo
    from ono99_tui.frontend.notices import Notices
    from ono99_tui.frontend.session import Session
    from ono99_tui.settings.file import load_settings, save_settings
    from ono99_tui.settings.preferences import Preferences
    from ono99_tui.table.local_games import LocalGames
    from ono99_tui.text.language import use_language

    if (args.old is not None) if args.undo else args.new is None:
        raise UsageError(_("give the old name and the new one, or only --undo"))
    settings, problems = load_settings()
    use_language(getattr(args, "lang", settings.language))
    games, notices = LocalGames(), Notices(lambda words: print(words, file=sys.stderr))
    notices.report(*problems)
    preferences = Preferences(settings, lambda changes: notices.report(save_settings(changes)))
    session = Session(games, args.features, preferences, notices)
    try:
        played = list(notices.readable([*games.finished(), *games.unfinished()]))
        print(undo(session) if args.undo else rename(session, played, args.old, args.new))
    except NotRenamed as why:
        raise Failure(why) from None
    return 0
