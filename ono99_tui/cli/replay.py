"""`ono99-tui replay FILE`."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ono99_tui.cli.launch import Launcher
from ono99_tui.cli.options import UsageError, add_display_options
from ono99_tui.storage.files import data_folder, read_bytes
from ono99_tui.storage.problems import Unreadable
from ono99_tui.text import _
from ono99_tui.text.names import printable
from ono99_tui.text.problems import reason

if TYPE_CHECKING:
    from ono99_tui.cli.options import Commands


def add_to(commands: "Commands") -> None:
    summary = _("step through the record of a game")
    parser = commands.add_parser("replay", help=summary, description=summary)
    where = _("finished games are in {folder}").format(folder=data_folder() / "history")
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
    return launcher.replay(record)
