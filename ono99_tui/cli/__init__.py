"""The `ono99-tui` command. A subcommand imports what it needs only when it runs."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from ono99_tui import __version__
from ono99_tui.cli.features import FEATURES
from ono99_tui.cli.streams import discard_output, is_closed_pipe, mend_streams
from ono99_tui.frontend.places import Failure, Place
from ono99_tui.launch.launcher import Launcher
from ono99_tui.launch.options import (
    Parser,
    UsageError,
    add_display_options,
    add_place_options,
    language_asked_for,
)
from ono99_tui.text import _, translate
from ono99_tui.text.language import use_language
from ono99_tui.text.names import printable


def main(argv: Sequence[str] | None = None) -> int:
    # The expert's matrices are tiny, so more BLAS threads would only cost CPU time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    mend_streams()
    argv = sys.argv[1:] if argv is None else argv
    use_language(language_asked_for(argv))
    parser = Parser(
        prog="ono99-tui", description=_("O'NO 99 in the terminal. With no command, opens the menu.")
    )
    parser.add_argument("--version", action="version", version=f"ono99-tui {__version__}")
    add_display_options(parser)
    parser.set_defaults(run=lambda args: Launcher(args).open_menu(), features=FEATURES)
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND")
    for place in _places_for(argv):
        assert place.command
        summary = translate(place.command.summary)
        command = commands.add_parser(place.name, help=summary, description=summary)
        command.set_defaults(run=_open_place, place=place)
        (place.command.configure or add_place_options)(command)
    try:
        try:
            args = parser.parse_args(argv)
            status: int = args.run(args)
        finally:
            sys.stdout.flush()  # also after --help, which exits
    except UsageError as error:
        print(printable(f"ono99-tui: {error}"), file=sys.stderr)
        return 2
    except Failure as error:
        print(f"ono99-tui: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # the output has filled its disk
            print(f"ono99-tui: {error.strerror}", file=sys.stderr)
        elif not is_closed_pipe(error):
            raise
        discard_output()
        return 1
    return status


def _places_for(argv: Sequence[str]) -> list[Place]:
    """The places that need a parser. Parsers delay the first frame, so skip those that `argv` cannot use."""
    places = [place for place in FEATURES.places if place.command]
    return [place for place in places if place.name == argv[0]] or places if argv else []


def _open_place(args: Namespace) -> int:
    return Launcher(args).open_place(args.place, args.name)
