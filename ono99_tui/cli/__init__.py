"""The `ono99-tui` command. A subcommand imports what it needs only when it runs."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ono99_tui import __version__
from ono99_tui.cli import play
from ono99_tui.cli.options import Parser, UsageError, add_display_options, language_asked_for
from ono99_tui.cli.streams import discard_output, mend_streams
from ono99_tui.text import _
from ono99_tui.text.language import use_language
from ono99_tui.text.names import printable

_MODULES = {
    "play": "play",
    "host": "friends",
    "join": "friends",
    "ladder": "places",
    "lessons": "places",
    "daily": "places",
    "arena": "arena",
    "bots": "bots",
    "replay": "replay",
    "stats": "stats",
}
"""Where each command is."""


def main(argv: Sequence[str] | None = None) -> int:
    # The expert's sums are tiny: more threads would only spin, and cost memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    mend_streams()
    argv = sys.argv[1:] if argv is None else argv
    use_language(language_asked_for(argv))
    parser = Parser(
        prog="ono99-tui", description=_("O'NO 99 in the terminal. With no command, opens the menu.")
    )
    parser.add_argument("--version", action="version", version=f"ono99-tui {__version__}")
    add_display_options(parser)
    parser.set_defaults(run=play.open_menu)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    for module in _modules_for(argv):
        import_module(f"{__name__}.{module}").add_to(commands)
    try:
        args = parser.parse_args(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except UsageError as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has gone, as after `| head`
        discard_output()
        return 1
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # the output has filled its disk
            raise
        discard_output()
        print(f"ono99-tui: {error.strerror}", file=sys.stderr)
        return 1
    return status


def _modules_for(argv: Sequence[str]) -> list[str]:
    """Each command's parser delays the first frame, so a line that needs only one, or none, gets no more."""
    if not argv:
        return []
    return [_MODULES[argv[0]]] if argv[0] in _MODULES else list(dict.fromkeys(_MODULES.values()))
