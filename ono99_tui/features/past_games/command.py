"""`ono99-tui replay FILE`."""

from argparse import Namespace
from pathlib import Path

from ono99_tui.features.past_games import REPLAY
from ono99_tui.frontend.places import OpenPlace
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import Parser, UsageError, add_display_options
from ono99_tui.storage.files import history_folder, read_bytes
from ono99_tui.storage.problems import Unreadable
from ono99_tui.text import _
from ono99_tui.text.names import printable
from ono99_tui.text.problems import reason


def configure(parser: Parser) -> None:
    where = _("finished games are in {folder}").format(folder=history_folder())
    parser.add_argument("file", type=Path, metavar="FILE", help=printable(where).replace("%", "%%"))
    add_display_options(parser)
    parser.set_defaults(run=run)


def run(args: Namespace) -> int:
    from ono99_tui.storage.record_file import from_bytes

    launcher = Launcher(args)
    try:
        record = from_bytes(read_bytes(args.file, or_pipe=True))
    except Unreadable as why:
        message = _("cannot replay {path}: {reason}")
        raise UsageError(message.format(path=args.file, reason=reason(why.at(args.file)))) from None
    return launcher.open_alone(OpenPlace(REPLAY, record))
